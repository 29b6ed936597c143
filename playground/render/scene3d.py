"""A world as `gl/scene3d.js` takes it, for the app and for the exported page."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from playground.core.arrays import Field, Picture
from playground.core.images import encode_jpeg
from playground.core.shapes import Box
from playground.pipeline.pipeline import Pipeline
from playground.recipe.model import Recipe
from playground.render.canvas import Canvas
from playground.render.sun import Sun
from playground.render.things3d import ROW
from playground.render.viewport import Viewport
from playground.scene.materials import GroundMaterial, material_strips, material_table

# In metres: the least depth of a brook's middle, and how far above the water the land is followed.
_BROOK, _DRY = 0.15, 1.5
# The gradient of a river's bed beside its bank.
_SHELVING = 0.6
# In metres a second: the step in which travel speeds are sent.
_SPEED_STEP = 0.1


def surface_mesh(pipeline: Pipeline, vertices: Viewport) -> Field:
    """At each pixel: the surface, and the open water's depth, in metres."""
    canvas = Canvas(pipeline, vertices, is_draft=True)
    scale = np.float32(pipeline.height_scale)
    levels = canvas.heights, canvas.water_level, canvas.river_field.level
    ground, still, river = (each * scale for each in levels)
    mesh = mesh_of(ground, still, river, canvas.rivers, vertices.pixel)
    np.maximum(mesh[..., 1], canvas.apparent_level * scale - ground, out=mesh[..., 1])
    if canvas.ice is not None:
        mesh[canvas.ice >= 0.5, 1] = -_DRY
    return mesh


def corners_of(grid: Viewport) -> Viewport:
    """It has a pixel round each corner of the grid's own."""
    return grid.part(-0.5, -0.5, grid.columns + 1, grid.rows + 1)


def mesh_of(ground: Field, still: Field, river: Field, to_banks: Field, pixel: float) -> Field:
    """From the levels of the ground, still water and rivers. `to_banks` is in pixels.

    On land the depth is negative, so that the water's own sheet runs on under the shore.
    """
    inside = (to_banks * np.float32(-pixel * _SHELVING)).clip(-_DRY, _BROOK)
    flowing = np.where(to_banks < 0, np.maximum(river - ground, inside), inside)
    depth = np.maximum(still - ground, np.where(to_banks < 1, flowing, np.float32(-_DRY)))
    return np.dstack([ground + depth.clip(0), depth]).astype(np.float32)


def on_samples(box: Box, spacing: float, most: int) -> Viewport:
    """The box grown to whole samples. A cell spans one, or several if there are over `most`."""
    cell = spacing * math.ceil(max(box[2] - box[0], box[3] - box[1]) / spacing / most)
    left, top = (math.floor(side / cell) for side in box[:2])
    right, bottom = (math.ceil(side / cell) for side in box[2:])
    return Viewport(
        left * cell, top * cell, right * cell, bottom * cell, right - left, bottom - top
    )


def geometry_of(
    pipeline: Pipeline, samples: int, is_natural: bool, things: Sequence[Field]
) -> dict[str, Any]:
    """The mesh has `samples` along its longer side."""
    recipe = pipeline.recipe
    mesh = surface_mesh(pipeline, corners_of(Viewport.whole(recipe.extent, samples - 1)))
    return geometry(recipe.extent, mesh, is_natural, things) | {"wraps": recipe.layout.wrap}


def geometry(
    extent: Sequence[float], mesh: Field, is_natural: bool, things: Sequence[Field]
) -> dict[str, Any]:
    return {
        "extent": list(extent),
        "heights": [float(mesh[..., 0].min()), float(np.median(mesh[..., 0]))],
        "mesh": mesh,
        "is_natural": is_natural,
        "things": joined(things),
    }


def joined(things: Iterable[Field]) -> Field:
    return np.concatenate([np.empty((0, ROW), np.float32), *things]).ravel()


def light_of(sun: Sun) -> dict[str, Any]:
    """Its direction is east, up and south."""
    toward, direct, ambient = sun.uniforms
    return {
        "sun": np.concatenate([toward[[0, 2, 1]], direct, ambient]).tolist(),
        "darkness": sun.darkness,
    }


def grid_of(recipe: Recipe) -> list[float]:
    """Its tiles, as `gl/land_shaders.js` takes them."""
    tiling = recipe.layout.tiling
    return [recipe.scale.tile_width, tiling.is_hex / 2, tiling.row_pitch, tiling.first_row]


def shaded(picture: Picture, shade: Field) -> Picture:
    """In place. The alpha tells what stands on the ground whether the land shades it."""
    picture[..., 3] = 255 * (1 - shade)
    return picture


@lru_cache(maxsize=2)
def materials_for(materials: tuple[GroundMaterial, ...]) -> dict[str, Any]:
    strips = material_strips(list(materials))
    pictures = {
        name: encode_jpeg(np.insert(strip, 3, 255, axis=2)) for name, strip in strips.items()
    }
    return {"pictures": pictures, **material_table(list(materials))}


def ways_in(pipeline: Pipeline, box: Box) -> dict[str, Any]:
    """Where a walker can go: the travel model's speeds under the box, and all the entrances."""
    movement, entrances = pipeline.access.movement, pipeline.relations.entrances.tolist()
    cells = on_samples(box, movement.ground.spacing, most=2**31)
    left, top = (round(side / cells.pixel) for side in cells.box[:2])
    # A column west of a wrapped map's seam has a negative number.
    columns = np.arange(left, min(left + cells.columns, movement.speeds.shape[1]))
    speeds = movement.speeds[top : top + cells.rows].take(columns, axis=1)
    return {
        "speeds": speed_grid(speeds, cells.box[:2], cells.pixel),
        "entrances": [[*point, number] for number, point in enumerate(entrances)],
    }


def speed_grid(speeds: Field, corner: Sequence[float], cell: float) -> dict[str, Any]:
    """Only a cell that cannot be crossed becomes 0."""
    steps = np.ceil(speeds / _SPEED_STEP).clip(0, 255).astype(np.uint8)
    return {"cells": steps, "corner": list(corner), "cell": cell, "step": _SPEED_STEP}
