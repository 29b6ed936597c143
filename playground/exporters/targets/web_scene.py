"""What the exported pages' 3D view is given."""

import math
from typing import Any

import numpy as np
from PIL import Image

from playground.core.images import encode_webp
from playground.exporters.formats.packing import Rounded
from playground.recipe.model import Recipe
from playground.render.canvas import Canvas
from playground.render.dungeon3d import floor_of
from playground.render.ground_maps import ground_maps
from playground.render.scene3d import corners_of, geometry, surface_mesh, ways_in
from playground.render.things3d import ROW, models_of, things_in
from playground.render.viewport import Viewport
from playground.scene.dungeons import BuiltFloor
from playground.scene.looks import Look
from playground.scene.materials import material_strips, material_table, materials_of
from playground.scene.placement import HeightGrid
from playground.world import World

# Along the map's longer side, at the most.
_CELLS = 1024
# What is kept of a model's unit cube, and in metres of a dungeon.
_MODEL_STEP, _FLOOR_STEP = 2**-12, 2**-8
# In metres: water this deep hides its bed, so its depth is kept only in steps of the second.
_OPAQUE, _DEEP_STEP = 4, 0.25


def packed_models(looks: tuple[Look, ...]) -> dict[str, Any]:
    def part(whole: dict[str, Any]) -> dict[str, Any]:
        return whole | {"vertices": Rounded(whole["vertices"], 8, _MODEL_STEP)}

    layer = models_of(looks)
    shapes = (
        {name: list(map(part, each[name])) for name in ("parts", "far")} for each in layer["models"]
    )
    return layer | {
        "models": [each | own for each, own in zip(layer["models"], shapes, strict=True)]
    }


def packed_materials(recipe: Recipe) -> dict[str, Any]:
    materials = materials_of(recipe)
    pictures = {
        name: encode_webp(strip, quality=60) for name, strip in material_strips(materials).items()
    }
    return {"pictures": pictures, **material_table(materials)}


def _grid(world: World) -> Viewport:
    return Viewport.whole(world.recipe.extent, min(max(world.heights.shape) - 1, _CELLS))


def packed_land(world: World) -> dict[str, Any]:
    """All of it is near land. Things stand on the page's own mesh, which may be coarser."""
    pipeline, grid = world.pipeline, _grid(world)
    mesh = surface_mesh(pipeline, corners_of(grid))
    ground = HeightGrid(mesh[..., 0] - mesh[..., 1].clip(0), (grid.pixel, grid.pixel_height))
    step = min(2.0 ** math.floor(math.log2(grid.pixel / 128)), 1)
    depth = mesh[..., 1]
    np.copyto(depth, (depth / _DEEP_STEP).round() * _DEEP_STEP, where=depth > _OPAQUE)
    return geometry(world.recipe.extent, mesh, True, []) | {
        "wraps": world.recipe.layout.wrap,
        "mesh": Rounded(mesh, 2, step, width=mesh.shape[1]),
        "things": Rounded(things_in(pipeline, grid.box, ground).ravel(), ROW, step),
        **ways_in(pipeline, grid.box),
    }


def packed_maps(world: World) -> dict[str, Any]:
    """The colours and the ways keep a pixel for each cell. The others change slowly."""
    maps = ground_maps(
        Canvas(world.pipeline, Viewport.whole(world.recipe.extent, _CELLS), is_draft=True),
        world.pipeline,
    )
    halved = (np.asarray(Image.fromarray(each).reduce(2)) for each in maps[2:])
    files = [encode_webp(maps[0]), encode_webp(maps[1], quality=None), *map(encode_webp, halved)]
    return {"pictures": dict(enumerate(files))}


def packed_floor(world: World, entrance: int, number: int) -> dict[str, Any]:
    floor = floor_of(BuiltFloor(world.dungeons[entrance].floors[number], world.recipe), entrance)
    return floor | {"things": Rounded(floor["things"], ROW, _FLOOR_STEP)}
