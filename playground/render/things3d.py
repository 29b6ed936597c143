"""The scene's models and their places, as the 3D view takes them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.shapes import Box
from playground.pipeline.pipeline import Pipeline
from playground.scene.instances import (
    Instances,
    bare_entrances,
    by_variant,
    of_objects,
    of_scenery,
    portals,
)
from playground.scene.kinds import kinds_of
from playground.scene.looks import Look
from playground.scene.models.model import Model, Part
from playground.scene.objects import Objects, Shape
from playground.scene.placement import HeightGrid, upright_matrices
from playground.scene.scenery import SCENERY
from playground.scene.water import surface_level

# The houses bring the scenery with them.
_SHAPES = Shape.TREE, Shape.PROP, Shape.HOUSE
ROW = 13
"""A thing is its origin, its three axes and its model's number. x is east, y up and z south."""
_MOST_OF_A_SHAPE = 400_000
# In metres: how far outside a box the ground is needed, to bed what stands in it.
_MARGIN = 32


@lru_cache(maxsize=2)
def models_of(looks: tuple[Look, ...]) -> dict[str, Any]:
    pictures: dict[str, bytes] = {}

    def described(part: Part) -> dict[str, Any]:
        mesh, material = part
        pictures[material.picture_name] = material.picture
        return {
            "vertices": np.hstack(
                [mesh.vertices, mesh.normals, mesh.uvs], dtype=np.float32
            ).ravel(),
            "faces": mesh.faces.astype(np.uint32).ravel(),
            "picture": material.picture_name,
            "is_cutout": material.is_cutout,
            "is_two_sided": material.is_two_sided,
            "glows": material.glows,
        }

    models = [
        {
            "number": look.number_of(variant),
            "parts": list(map(described, model.parts)),
            "far": list(map(described, model.far)),
            **_bounds(model),
        }
        for look in looks
        for variant, model in enumerate(look.models)
    ]
    return {"models": models, "pictures": pictures}


def _bounds(model: Model) -> dict[str, Any]:
    points, solid = model.vertices, model.solid.vertices if model.solid else None
    return {
        "radius": float(np.hypot(points[:, 0], points[:, 2]).max()),
        "top": float(points[:, 1].max()),
        "solid": None
        if solid is None
        else [solid.min(axis=0).tolist(), solid.max(axis=0).tolist()],
    }


def rows_of(instances: Iterable[Instances], origin: tuple[float, float] = (0, 0)) -> Field:
    """Shape (n, `ROW`), measured from this point of the land."""
    found = [np.empty((0, ROW), np.float32)]
    for each in instances:
        rows = np.empty((len(each.matrices), ROW), np.float32)
        rows[:, :3] = each.matrices[..., 3] - (origin[0], 0, origin[1])
        rows[:, 3:12] = each.matrices[..., :3].swapaxes(1, 2).reshape(-1, 9)
        rows[:, 12] = each.look.number_of(each.variant)
        found.append(rows)
    return np.concatenate(found)


def things_in(pipeline: Pipeline, box: Box, grid: HeightGrid | None = None) -> Field:
    """All in the box. They are bedded as an export's are, or else in the `grid` that is given."""
    grid, entrances = grid or _grid_around(pipeline, box), bare_entrances(pipeline)
    found = [each for shape in _SHAPES for each in _near(pipeline, shape, box, grid)]
    return rows_of([*found, *portals(pipeline.recipe, entrances[is_inside(entrances, box)], grid)])


def all_things(pipeline: Pipeline) -> list[Field]:
    """As they look from afar."""
    return [things_of(pipeline, shape) for shape in _SHAPES]


def things_of(pipeline: Pipeline, shape: Shape, box: Box | None = None) -> Field:
    """In a box they are bedded as an export's are.

    Without a box they are all, but only as they look from afar.
    """
    if box is None:
        return rows_of(_far(pipeline, shape))
    return rows_of(_near(pipeline, shape, box, _grid_around(pipeline, box)))


def _objects(pipeline: Pipeline, shape: Shape, box: Box | None = None) -> Iterator[Objects]:
    room = _MOST_OF_A_SHAPE
    for kind in (each for each in kinds_of(pipeline.recipe) if each.shape is shape):
        objects = kind.place(pipeline)
        shown = objects.where(
            np.flatnonzero(is_inside(objects.points, box))[:room] if box else slice(room)
        )
        room -= len(shown.points)
        yield shown


def _far(pipeline: Pipeline, shape: Shape) -> Iterator[Instances]:
    """What stands in water is shown on top of it, since the water is opaque from afar."""
    for objects in _objects(pipeline, shape):
        yield from unbedded(objects, surface_level(pipeline, objects.points))
    for scenery in SCENERY if shape is Shape.HOUSE else ():
        yield from of_scenery(scenery, scenery.boxes(pipeline))


def unbedded(objects: Objects, levels: Floats) -> Iterator[Instances]:
    matrices = upright_matrices(objects, levels)
    for look, which in objects.look_masks():
        variants = look.variants_of(objects.headings[which], objects.sizes[which, 0])
        yield from by_variant("", look, variants, matrices[which])


def _near(pipeline: Pipeline, shape: Shape, box: Box, grid: HeightGrid) -> Iterator[Instances]:
    for objects in _objects(pipeline, shape, box):
        yield from of_objects("", objects, grid)
    for scenery in SCENERY if shape is Shape.HOUSE else ():
        pieces = scenery.pieces(pipeline, near=box)
        yield from of_scenery(scenery, pieces.where(is_inside(pieces.centres[:, :2], box)))


def is_inside(points: Points, box: Box) -> Mask:
    return np.asarray(((points >= box[:2]) & (points <= box[2:])).all(axis=1))


def _grid_around(pipeline: Pipeline, box: Box) -> HeightGrid:
    relief = pipeline.heightfield.relief()
    cell = relief.spacing
    left, top = (max(int((side - _MARGIN) / cell), 0) for side in box[:2])
    right, bottom = (int((side + _MARGIN) / cell) + 2 for side in box[2:])
    heights = relief.heights[top:bottom, left:right] * np.float32(pipeline.height_scale)
    return HeightGrid(heights, (cell, cell), (left * cell, top * cell))
