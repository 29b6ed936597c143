"""How objects are tilted and sunk, so that none floats on a slope. x is east, y up and z south."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.shapes import lengths, on_circle
from playground.core.tables import rows_of
from playground.exporters.content.axes import GLTF
from playground.exporters.content.landscape import Landscape
from playground.scene.forms import FORMS, HOUSE_BASE, Base
from playground.scene.objects import Objects, Shape

_FEWEST_SAMPLES, _MOST_SAMPLES = 10, 60


class Poses(NamedTuple):
    ups: Floats
    """Shape (n, 3): where each model's own up points."""
    sinks: Floats
    """In metres: how far each origin lies under the ground."""


def poses_of(landscape: Landscape, shape: Shape, objects: Objects, may_tilt: bool = True) -> Poses:
    poses = Poses(np.tile((0.0, 1, 0), (len(objects.points), 1)), np.zeros(len(objects.points)))
    for base, which in _bases(shape, objects):
        some = objects.where(which)
        if may_tilt and base.lean:
            poses.ups[which] = _ups(landscape, some, base)
        poses.sinks[which] = _sinks(landscape, some, base, poses.ups[which])
    return poses


def matrices_of(landscape: Landscape, shape: Shape, objects: Objects) -> Floats:
    """Shape (n, 3, 4): each scales a model, turns it, tilts it and sinks it into the ground."""
    ups, sinks = poses_of(landscape, shape, objects)
    origins = feet_of(landscape, objects) - np.outer(sinks, (0, 1, 0))
    return np.dstack([_axes(objects, ups), origins])


def node_matrices(landscape: Landscape, shape: Shape, objects: Objects) -> Iterator[list[float]]:
    """Each object's, as glTF lists a matrix."""
    for batch in objects.batches():
        matrices = np.tile(np.eye(4), (len(batch.points), 1, 1))
        matrices[:, :3] = matrices_of(landscape, shape, batch)
        yield from (matrix for (matrix,) in rows_of(matrices.swapaxes(1, 2).reshape(-1, 16)))


def rims_of(landscape: Landscape, shape: Shape, objects: Objects) -> Iterator[Floats]:
    """Shape (n, samples, 3): points round the bases of the placed objects, a batch at a time."""
    for part in objects.batches():
        matrices = matrices_of(landscape, shape, part)
        for base, which in _bases(shape, part):
            yield from (
                rims for _, rims in _rims(landscape, part.where(which), base, matrices[which])
            )


def feet_of(landscape: Landscape, objects: Objects) -> Floats:
    return GLTF.place(objects.points, landscape.elevation(objects.points), 0)


def _bases(shape: Shape, objects: Objects) -> list[tuple[Base, np.ndarray]]:
    """Each base, and which objects have it. Ruins are already sunk, and markers have no model."""
    if shape is Shape.HOUSE:
        return [(HOUSE_BASE, np.arange(len(objects.points)))] * bool(len(objects.points))
    if shape in (Shape.TREE, Shape.PROP):
        return [
            (FORMS[objects.variant_names[form]].base, objects.variants == form)
            for form in np.unique(objects.variants)
        ]
    return []


def _axes(objects: Objects, ups: Floats) -> Floats:
    """A model's three axes as columns: turned about y, and then tilted the shortest way."""
    cos, sin = on_circle(GLTF.yaws(objects.headings) / 360).T
    level = np.column_stack([cos, 0 * cos, -sin]), np.column_stack([sin, 0 * cos, cos])
    halfway = (ups + np.array([0, 1, 0])) / (1 + ups[:, 1:2])
    right, front = (each - halfway * (each * ups).sum(axis=1, keepdims=True) for each in level)
    return np.asarray(np.dstack([right, ups, front]) * objects.sizes[:, None, [0, 2, 1]])


def _ups(landscape: Landscape, objects: Objects, base: Base) -> Floats:
    """Each object's up, from the plane that best fits the ground round it."""
    ring, radii = on_circle(np.arange(8) / 8), objects.sizes[:, :1] * base.radius
    heights = landscape.elevation(objects.points[:, None] + radii[..., None] * ring)
    east, south = (base.lean * (heights[..., None] * -ring).mean(axis=1) * 2 / radii).T
    ups = np.column_stack([east, np.ones(len(east)), south])
    return ups / lengths(ups)[:, None]


def _sinks(landscape: Landscape, objects: Objects, base: Base, ups: Floats) -> Floats:
    """The depth that buries each whole rim, whichever way an engine triangulates its cells."""
    origins, gaps = feet_of(landscape, objects), np.empty(len(ups))
    for which, rims in _rims(landscape, objects, base, np.dstack([_axes(objects, ups), origins])):
        gaps[which] = (rims[..., 1] - _lowest(landscape, rims[..., ::2])).max(axis=1)
    return np.asarray(np.maximum(gaps, 0).round(4))


def _rims(
    landscape: Landscape, objects: Objects, base: Base, matrices: Floats
) -> Iterator[tuple[Mask, Floats]]:
    """Points round each base. Wider objects get more, so they are grouped by that count."""
    cells = base.radius * objects.sizes[:, 0] / min(landscape.spacing)
    counts = (np.ceil(1.5 * cells) * _FEWEST_SAMPLES).clip(_FEWEST_SAMPLES, _MOST_SAMPLES)
    for count in np.unique(counts):
        x, z = on_circle(np.arange(count) / count).T * base.radius
        rim, which = np.array([x, np.full(len(x), base.level), z, np.ones(len(x))]), counts == count
        yield which, (matrices[which] @ rim).swapaxes(1, 2)


def _lowest(landscape: Landscape, points: Points) -> Floats:
    """The ground, with each cell split along its lower diagonal."""
    heights, last = landscape.heights, np.subtract(landscape.shape[::-1], 1)
    at = (points / landscape.spacing).clip(0, last)
    corners = np.minimum(at.astype(np.intp), last - 1)
    (x, z), (east, south) = np.moveaxis(corners, -1, 0), np.moveaxis(at - corners, -1, 0)
    own, beside, below = heights[z, x], heights[z, x + 1], heights[z + 1, x]
    twist = own - beside - below + heights[z + 1, x + 1]
    shares = np.where(twist < 0, np.minimum(east, south), np.maximum(east + south - 1, 0))
    return np.asarray(own + (beside - own) * east + (below - own) * south + twist * shares)
