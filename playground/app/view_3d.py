"""What the 3D view is sent. While it is hidden, that is nothing."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.app import heightmap_view, play_view
from playground.app.scene import Layer, Scene
from playground.core.arrays import Field
from playground.render import scenery, solids
from playground.render.canvas import Canvas
from playground.render.lines import draw_grid
from playground.render.relief import unpacked
from playground.render.viewport import Viewport
from playground.render.views import VIEWS, lit_ground
from playground.world import World

# Along the map's longer side, as a draft and in full.
_MESH, _TEXTURE = (257, 513), (640, 1792)
_MOST_TREES = 400_000


def layers(scene: Scene) -> Iterator[Layer]:
    recipe, focus = scene.recipe, scene.focus
    yield Layer("in-3d", focus.in_3d, lambda: focus.in_3d, has_draft=False)
    if focus.in_3d:
        shape = World.forest.key(recipe), recipe.terrain, _is_dressed(scene)
        yield Layer("3d-shape", shape, lambda: _shape(scene))
        looks = heightmap_view.appearance(scene), play_view.appearance(scene), focus.hour
        yield Layer("3d-light", (looks, shape), lambda: _light(scene))


def _is_dressed(scene: Scene) -> bool:
    """Trees and houses would hide a legend's colours, or an overlay."""
    return scene.focus.view == "ground" and scene.analysis is None


def _shape(scene: Scene) -> dict[str, Any]:
    world, (width, height) = scene.world, scene.recipe.extent
    grid = Viewport.whole((width, height), _MESH[not scene.draft] - 1)
    # A pixel's centre on each vertex, the rim's included.
    across, down = grid.pixel / 2, grid.pixel_height / 2
    canvas = Canvas(
        world,
        Viewport(-across, -down, width + across, height + down, grid.columns + 1, grid.rows + 1),
    )
    mesh = np.dstack([canvas.surface * world.height_scale, canvas.surface > canvas.heights])
    forest, (walls, roofs) = world.forest, canvas.houses
    trees = forest.points, world.elevation(forest.points), forest.sizes, forest.heights
    things = {
        "trees": np.column_stack([*trees, forest.species, scenery.leaf_colours(world)])[
            :_MOST_TREES
        ],
        "walls": _instances(walls),
        "roofs": _instances(roofs),
        "stones": np.vstack([_instances(canvas.stones), _instances(solids.bridges(world))]),
    }
    shown = slice(None if _is_dressed(scene) else 0)
    return {
        "extent": [width, height],
        "heights": [float(mesh[..., 0].min()), float(np.median(mesh[..., 0]))],
        "mesh": mesh.astype(np.float32),
        **{name: rows[shown].astype(np.float32).ravel() for name, rows in things.items()},
    }


def _instances(boxes: solids.Solids) -> Field:
    return np.column_stack([boxes.centres, boxes.axes.reshape(-1, 9), boxes.colours])


def _light(scene: Scene) -> dict[str, Any]:
    """The flat view's own lit ground is the texture, so the two always agree."""
    focus = scene.focus
    canvas = Canvas(
        scene.world, Viewport.whole(scene.recipe.extent, _TEXTURE[not scene.draft]), focus.hour
    )
    colours = lit_ground if focus.view == "ground" else VIEWS[focus.view].colours
    picture = unpacked(colours(canvas))
    if focus.grid:
        draw_grid(picture, canvas)
    play_view.drape(picture, canvas, scene)
    # The alpha tells what stands on the ground whether the land shades it.
    picture[..., 3] = 255 * (1 - canvas.shade)
    return {"texture": picture, "sun": canvas.sun.numbers.ravel(), "darkness": canvas.sun.darkness}
