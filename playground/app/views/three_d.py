"""What the 3D view is sent. While it is hidden, that is nothing."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.app.state.scene import Layer, Scene
from playground.app.views import analysis, heightmap
from playground.core.arrays import Field, Floats, Picture, bilinear
from playground.objects.kinds import placed_key
from playground.render import solids
from playground.render.canvas import Canvas
from playground.render.ground import lit_ground
from playground.render.lines import draw_grid
from playground.render.relief import unpacked
from playground.render.scenery import Scenery
from playground.render.styles import STYLES
from playground.render.viewport import Viewport
from playground.world import World

# Along the map's longer side, as a draft and in full.
_MESH, _TEXTURE = (257, 513), (640, 1792)
_NEAR_MESH, _NEAR_TEXTURE = 449, 1408
# As a share of its side: the rim over which the near mesh eases into the whole one.
_NEAR_RIM = 0.05
_MOST_CARDS = 400_000
# In metres: how deep a river is shown, and how far above the water land counts at most.
_RIVER_DEPTH, _HIGH_AND_DRY = 0.5, 0.5


def layers(scene: Scene) -> Iterator[Layer]:
    recipe, view_state = scene.recipe, scene.view_state
    yield Layer("in-3d", view_state.in_3d, lambda: view_state.in_3d, has_draft=False)
    if view_state.in_3d:
        shape = (
            placed_key(recipe),
            World.heights.key(recipe),
            World.ice.key(recipe),
            _is_dressed(scene),
        )
        yield Layer("3d-shape", shape, lambda: _shape(scene))
        looks = heightmap.appearance(scene), analysis.appearance(scene), view_state.hour
        version = {"version": str(hash((looks, shape)))}
        yield Layer("3d-light", (looks, shape), lambda: _light(scene) | version)
        near = view_state.focus and (view_state.focus, looks, shape)
        yield Layer("3d-near", near, lambda: _near(scene, version), is_late=True)


def _is_dressed(scene: Scene) -> bool:
    """Trees and houses would hide a legend's colours, or an overlay."""
    return scene.view_state.view == "ground" and scene.analysis in (None, "watch")


def _mesh(world: World, grid: Viewport, is_fine: bool = False) -> tuple[Field, Canvas]:
    """At each corner of the grid's pixels: the surface, and the open water's depth, in metres."""
    across, down = grid.pixel / 2, grid.pixel_height / 2
    box = grid.left - across, grid.top - down, grid.right + across, grid.bottom + down
    canvas = Canvas(world, Viewport(*box, grid.columns + 1, grid.rows + 1), is_fine=is_fine)
    depth = (canvas.apparent_level - canvas.heights) * np.float32(world.height_scale)
    depth = np.maximum(depth, np.where(canvas.rivers < 0, _RIVER_DEPTH, -_HIGH_AND_DRY))
    if canvas.ice is not None:
        depth[canvas.ice >= 0.5] = -_HIGH_AND_DRY
    return np.dstack([canvas.surface * world.height_scale, depth]).astype(np.float32), canvas


def _near(scene: Scene, version: dict[str, str]) -> dict[str, Any] | None:
    world, focus, extent = scene.world, scene.view_state.focus, scene.recipe.extent
    if not (focus and (grid := Viewport.of(focus, _NEAR_MESH - 1).within(extent))):
        return None
    whole = Viewport.whole(extent, _MESH[1] - 1)
    mesh, canvas = _mesh(world, grid, is_fine=True)
    x, y = canvas.viewport.pixel_centres()
    at = np.dstack(np.meshgrid(x / whole.pixel, y / whole.pixel_height)).clip(0)
    coarse = bilinear(_mesh(world, whole)[0][..., 0], at)
    down, across = (1 - abs(np.linspace(-1, 1, side)) for side in coarse.shape)
    own_share = (np.minimum.outer(down, across) / (2 * _NEAR_RIM)).clip(0, 1)
    mesh[..., 0] = coarse + (mesh[..., 0] - coarse) * own_share
    canvas = Canvas(
        world, Viewport.of(grid.box, _NEAR_TEXTURE), scene.view_state.hour, is_fine=True
    )
    return {"box": grid.box, "mesh": mesh, "texture": _texture(scene, canvas), **version}


def _shape(scene: Scene) -> dict[str, Any]:
    world, (width, height) = scene.world, scene.recipe.extent
    mesh, canvas = _mesh(world, Viewport.whole((width, height), _MESH[not scene.draft] - 1))
    scenery = Scenery(world, canvas)
    walls, roofs = scenery.houses
    blocks: tuple[solids.Solids, ...] = (
        scenery.blocks,
        solids.bridges(world),
        solids.stepping_stones(world),
    )
    blocks += solids.quays(world), solids.hedges(world), scenery.rubble
    things: dict[str, np.ndarray] = {
        "figures": np.vstack([_cards(world, scenery.trees), _cards(world, scenery.props)]),
        "walls": _instances(walls),
        "roofs": _instances(roofs),
        "blocks": np.vstack([*map(_instances, blocks)]),
    }
    shown = slice(None if _is_dressed(scene) else 0)
    return {
        "extent": [width, height],
        "heights": [float(mesh[..., 0].min()), float(np.median(mesh[..., 0]))],
        "mesh": mesh,
        "is_dressed": _is_dressed(scene),
        **{name: rows[shown].astype(np.float32).ravel() for name, rows in things.items()},
    }


def _cards(world: World, figures: solids.Figures) -> Floats:
    """What stands in water is shown on it, since the water here is opaque."""
    objects, colours = figures.objects.where(slice(_MOST_CARDS)), figures.colours[:_MOST_CARDS]
    feet = np.maximum(world.elevation(objects.points), world.water_level(objects.points))
    forms = objects.sizes[:, 0] / 2, objects.sizes[:, 2], objects.variants
    return np.column_stack([objects.points, feet, *forms, colours])


def _instances(boxes: solids.Solids) -> Field:
    return np.column_stack([boxes.centres, boxes.axes.reshape(-1, 9), boxes.colours])


def _light(scene: Scene) -> dict[str, Any]:
    viewport = Viewport.whole(scene.recipe.extent, _TEXTURE[not scene.draft])
    canvas = Canvas(scene.world, viewport, scene.view_state.hour)
    sun = canvas.sun
    return {
        "texture": _texture(scene, canvas),
        "sun": sun.numbers.ravel(),
        "darkness": sun.darkness,
    }


def _texture(scene: Scene, canvas: Canvas) -> Picture:
    """It is the flat view's own lit ground, so the two always agree."""
    view_state = scene.view_state
    if view_state.view == "ground":
        picture = unpacked(lit_ground(Scenery.on(canvas)))
    else:
        picture = unpacked(STYLES[view_state.view].colours(canvas))
    if view_state.grid:
        draw_grid(picture, canvas)
    analysis.drape(picture, canvas, scene)
    # The alpha tells what stands on the ground whether the land shades it.
    picture[..., 3] = 255 * (1 - canvas.shade)
    return picture
