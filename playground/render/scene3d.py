"""A world as `gl/scene3d.js` takes it, for the app and for the exported page."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from playground.core.arrays import Field, Floats
from playground.pipeline.pipeline import Pipeline
from playground.render.canvas import Canvas
from playground.render.viewport import Viewport
from playground.scene.boxes import Boxes
from playground.scene.forms import FORMS, HOUSE
from playground.scene.instances import figures_of, house_boxes
from playground.scene.meshes import flat_mesh
from playground.scene.models import figure_model
from playground.scene.objects import Objects, Shape
from playground.scene.ruins import standing_stones
from playground.scene.scenery import scenery_boxes
from playground.scene.water import surface_level

Things = dict[str, Floats]
"""Rows for each of the renderer's batches. A row starts with x, y and z."""

SHAPES = Shape.TREE, Shape.PROP, Shape.HOUSE
_MOST_BILLBOARDS = 400_000
# In metres: the depth that rivers are given, and the limits of depth on land and in water.
_RIVER_DEPTH, _DRY, _DEEP = 0.5, 0.5, 2
# The gradient of a river's bed beside its bank.
_SHELVING = 0.6


def surface_mesh(pipeline: Pipeline, grid: Viewport, is_fine: bool = False) -> tuple[Field, Canvas]:
    """At each corner of the grid's pixels: the surface, and the open water's depth, in metres."""
    corners = grid.part(-0.5, -0.5, grid.columns + 1, grid.rows + 1)
    canvas = Canvas(pipeline, corners, is_fine=is_fine, is_draft=not is_fine)
    depth = (canvas.apparent_level - canvas.heights) * np.float32(pipeline.height_scale)
    mesh = mesh_of(canvas.surface * pipeline.height_scale, depth, canvas.rivers, corners.pixel)
    if canvas.ice is not None:
        mesh[canvas.ice >= 0.5, 1] = -_DRY
    return mesh, canvas


def mesh_of(surface: Field, depth: Field, to_banks: Field, pixel: float) -> Field:
    """`depth` is of still water. `to_banks` is in pixels, and all else in metres."""
    inside = to_banks * np.float32(-pixel * _SHELVING)
    depth = np.maximum(depth, np.where(to_banks < 1, inside.clip(-_DRY, _RIVER_DEPTH), -_DRY))
    return np.dstack([surface, np.minimum(depth, _DEEP)]).astype(np.float32)


@cache
def billboard_models() -> list[Field]:
    """Each form's triangles, which the browser renders once to make its billboards.

    A vertex is a position, a normal, and 1 if it is wood or else 0.
    """
    models = []
    for form in FORMS.values():
        rows = []
        for mesh, is_solid, colours in figure_model(form, is_detailed=True):
            shown = flat_mesh(mesh.vertices[mesh.faces]) if is_solid else mesh
            is_wood = np.full(len(shown.vertices), bool(colours))
            rows.append(np.column_stack([shown.vertices, shown.normals, is_wood])[shown.faces])
        models.append(np.concatenate(rows, dtype=np.float32).ravel())
    return models


def geometry_of(pipeline: Pipeline, samples: int, is_natural: bool) -> dict[str, Any]:
    """The mesh has `samples` along its longer side. Only land in natural colours has objects."""
    things = [things_of(pipeline, shape) for shape in SHAPES if is_natural]
    return geometry_with(pipeline, samples, is_natural, things)


def geometry_with(
    pipeline: Pipeline, samples: int, is_natural: bool, things: Sequence[Things]
) -> dict[str, Any]:
    """The same, with these things on the land."""
    mesh, _ = surface_mesh(pipeline, Viewport.whole(pipeline.recipe.extent, samples - 1))
    return geometry(pipeline.recipe.extent, mesh, is_natural, things)


def geometry(
    extent: Sequence[float], mesh: Field, is_natural: bool, things: Sequence[Things]
) -> dict[str, Any]:
    batches = {
        name: [np.empty(0), *(each[name].ravel() for each in things if name in each)]
        for name in ("figures", "walls", "roofs", "blocks")
    }
    return {
        "extent": list(extent),
        "heights": [float(mesh[..., 0].min()), float(np.median(mesh[..., 0]))],
        "mesh": mesh,
        "is_natural": is_natural,
        **{name: np.concatenate(rows, dtype=np.float32) for name, rows in batches.items()},
    }


def things_of(pipeline: Pipeline, shape: Shape) -> Things:
    """The houses bring the scenery and the ruins with them."""
    if shape is not Shape.HOUSE:
        return {"figures": _billboards(pipeline, shape)}
    walls, roofs, doors = house_boxes(pipeline, *HOUSE)
    blocks = Boxes.joined(doors, standing_stones(pipeline), scenery_boxes(pipeline))
    return {"walls": _rows(walls), "roofs": _rows(roofs), "blocks": _rows(blocks)}


def _billboards(pipeline: Pipeline, shape: Shape) -> Floats:
    """What stands in water is shown on top of it, since the water here is opaque."""
    objects, colours = figures_of(pipeline, shape)
    objects, colours = objects.where(slice(_MOST_BILLBOARDS)), colours[:_MOST_BILLBOARDS]
    return billboards(objects, surface_level(pipeline, objects.points), colours)


def billboards(objects: Objects, feet: Floats, colours: Floats) -> Floats:
    radii, heights = objects.sizes[:, 0] / 2, objects.sizes[:, 2]
    return np.column_stack([objects.points, feet, radii, heights, objects.variants, colours])


def _rows(boxes: Boxes) -> Floats:
    return np.column_stack([boxes.centres, boxes.axes.reshape(-1, 9), boxes.colours])
