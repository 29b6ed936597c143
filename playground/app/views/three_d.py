"""What the 3D view is sent. While it is hidden, that is nothing."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.app.state.scene import Layer, Scene
from playground.app.views import analysis, heightmap
from playground.core.arrays import Field, Floats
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
_MOST_CARDS = 400_000


def layers(scene: Scene) -> Iterator[Layer]:
    recipe, view_state = scene.recipe, scene.view_state
    yield Layer("in-3d", view_state.in_3d, lambda: view_state.in_3d, has_draft=False)
    if view_state.in_3d:
        shape = placed_key(recipe), recipe.terrain, World.ice.key(recipe), _is_dressed(scene)
        yield Layer("3d-shape", shape, lambda: _shape(scene))
        looks = heightmap.appearance(scene), analysis.appearance(scene), view_state.hour
        yield Layer("3d-light", (looks, shape), lambda: _light(scene))


def _is_dressed(scene: Scene) -> bool:
    """Trees and houses would hide a legend's colours, or an overlay."""
    return scene.view_state.view == "ground" and scene.analysis is None


def _shape(scene: Scene) -> dict[str, Any]:
    world, (width, height) = scene.world, scene.recipe.extent
    grid = Viewport.whole((width, height), _MESH[not scene.draft] - 1)
    # A pixel's centre on each vertex, the rim's included.
    across, down = grid.pixel / 2, grid.pixel_height / 2
    canvas = Canvas(
        world,
        Viewport(-across, -down, width + across, height + down, grid.columns + 1, grid.rows + 1),
    )
    is_water = (canvas.surface > canvas.heights) & (canvas.ice is None or canvas.ice < 0.5)
    mesh = np.dstack([canvas.surface * world.height_scale, is_water])
    scenery = Scenery(world, canvas)
    walls, roofs = scenery.houses
    blocks = scenery.blocks, solids.bridges(world), solids.stepping_stones(world)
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
        "mesh": mesh.astype(np.float32),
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
    """The flat view's own lit ground is the texture, so the two always agree."""
    view_state = scene.view_state
    canvas = Canvas(
        scene.world, Viewport.whole(scene.recipe.extent, _TEXTURE[not scene.draft]), view_state.hour
    )
    if view_state.view == "ground":
        picture = unpacked(lit_ground(Scenery.on(canvas)))
    else:
        picture = unpacked(STYLES[view_state.view].colours(canvas))
    if view_state.grid:
        draw_grid(picture, canvas)
    analysis.drape(picture, canvas, scene)
    # The alpha tells what stands on the ground whether the land shades it.
    picture[..., 3] = 255 * (1 - canvas.shade)
    return {"texture": picture, "sun": canvas.sun.numbers.ravel(), "darkness": canvas.sun.darkness}
