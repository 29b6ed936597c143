"""What the 3D view is sent. While it is hidden, that is nothing."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.app.state.frame import Frame, Layer, Priority
from playground.app.state.plan import Scope
from playground.app.views import analysis, drafts, heightmap
from playground.core.arrays import Field, Picture
from playground.core.pixels import unpacked
from playground.core.resampling import bilinear
from playground.pipeline.detail import DetailStages
from playground.pipeline.land import LandStages
from playground.render.canvas import Canvas
from playground.render.ground import lit_ground
from playground.render.lines import draw_grid
from playground.render.scene3d import billboard_models, geometry_of, geometry_with, surface_mesh
from playground.render.styles import STYLES
from playground.render.sun import Sun
from playground.render.top_down import TopDown
from playground.render.viewport import Viewport
from playground.scene.kinds import placed_key

# Along the map's longer side, as a draft and in full.
_MESH, _TEXTURE = (193, 513), (480, 1792)
# With no graphics card a draft is only the land, since each triangle and each tree takes time.
_ROUGH_MESH, _ROUGH_TEXTURE = 49, 224
_NEAR_MESH, _NEAR_TEXTURE = 449, 1408
# As a share of its side: the rim over which the near mesh eases into the whole one.
_NEAR_RIM = 0.05


def mode_layers(frame: Frame) -> Iterator[Layer]:
    is_shown = frame.view_state.in_3d
    yield Layer("in-3d", is_shown, lambda: is_shown, has_draft=False)
    if is_shown:
        yield Layer("3d-models", (), billboard_models, has_draft=False)


def layers(frame: Frame) -> Iterator[Layer]:
    recipe, view_state = frame.recipe, frame.view_state
    yield from mode_layers(frame)
    if view_state.in_3d:
        shape = (
            placed_key(recipe),
            DetailStages.heights.key(recipe),
            LandStages.ice.key(recipe),
            _is_natural(frame),
        )
        yield Layer("3d-shape", shape, lambda: _shape(frame))
        draped = _is_draped(frame) and analysis.appearance(frame)
        looks = heightmap.appearance(frame), draped, view_state.hour
        version = {"version": str(hash((looks, shape)))}
        yield Layer("3d-light", (looks, shape), lambda: _light(frame) | version)
        near = view_state.focus and (view_state.focus, looks, shape)
        yield Layer("3d-near", near, lambda: _near(frame, version), priority=Priority.LATE)


def _is_natural(frame: Frame) -> bool:
    """Trees and houses would hide a legend's colours, or an overlay."""
    return frame.view_state.view == "ground" and frame.analysis in (None, "watch")


def is_rough(frame: Frame) -> bool:
    return frame.draft and not frame.camera.has_gpu


def mesh_samples(frame: Frame) -> int:
    return _ROUGH_MESH if is_rough(frame) else _MESH[not frame.draft]


def _is_draped(frame: Frame) -> bool:
    """An overlay needs the whole map, which a quick draft may not make."""
    return frame.plan.scope >= Scope.DRAFT


def _shape(frame: Frame) -> dict[str, Any]:
    pipeline, is_natural = frame.plan.pipeline, _is_natural(frame)
    samples = mesh_samples(frame)
    if not frame.draft:
        return geometry_of(pipeline, samples, is_natural)
    if is_rough(frame):
        return geometry_with(pipeline, samples, is_natural, []) | {"is_rough": True}
    return geometry_with(pipeline, samples, is_natural, drafts.things(frame) if is_natural else [])


def _near(frame: Frame, version: dict[str, str]) -> dict[str, Any] | None:
    world, focus, extent = frame.world, frame.view_state.focus, frame.recipe.extent
    if not (focus and (grid := Viewport.of(focus, _NEAR_MESH - 1).within(extent))):
        return None
    whole = Viewport.whole(extent, _MESH[1] - 1)
    mesh, canvas = surface_mesh(world.pipeline, grid, is_fine=True)
    x, y = canvas.viewport.pixel_centres()
    at = np.dstack(np.meshgrid(x / whole.pixel, y / whole.pixel_height)).clip(0)
    coarse = bilinear(surface_mesh(world.pipeline, whole)[0][..., 0], at)
    down, across = (1 - abs(np.linspace(-1, 1, side)) for side in coarse.shape)
    own_share = (np.minimum.outer(down, across) / (2 * _NEAR_RIM)).clip(0, 1)
    mesh[..., 0] = coarse + (mesh[..., 0] - coarse) * own_share
    canvas = Canvas(
        world.pipeline, Viewport.of(grid.box, _NEAR_TEXTURE), frame.view_state.hour, is_fine=True
    )
    return {
        "box": grid.box,
        "mesh": mesh,
        "texture": _shaded(_texture(frame, canvas), canvas.shade),
        **version,
    }


def _light(frame: Frame) -> dict[str, Any]:
    size = _ROUGH_TEXTURE if is_rough(frame) else _TEXTURE[not frame.draft]
    viewport = Viewport.whole(frame.recipe.extent, size)
    canvas = Canvas(frame.plan.pipeline, viewport, frame.view_state.hour, is_draft=frame.draft)
    return light_of(_texture(frame, canvas), canvas.shade, canvas.sun)


def light_of(picture: Picture, shade: Field, sun: Sun) -> dict[str, Any]:
    return {
        "texture": _shaded(picture, shade),
        "sun": sun.uniforms.ravel(),
        "darkness": sun.darkness,
    }


def _shaded(picture: Picture, shade: Field) -> Picture:
    """In place. The alpha tells what stands on the ground whether the land shades it."""
    picture[..., 3] = 255 * (1 - shade)
    return picture


def _texture(frame: Frame, canvas: Canvas) -> Picture:
    """It is the flat view's own lit ground, so the two always agree."""
    view_state = frame.view_state
    if view_state.view == "ground" and frame.draft:
        # It shows the trees and houses too, which a rough draft does not stand on it.
        picture = drafts.ground(frame, canvas)
    elif view_state.view == "ground":
        picture = unpacked(lit_ground(TopDown.of(canvas)))
    else:
        picture = unpacked(STYLES[view_state.view].colours(canvas))
    if view_state.grid:
        draw_grid(picture, canvas)
    if _is_draped(frame):
        analysis.drape(picture, canvas, frame)
    return picture
