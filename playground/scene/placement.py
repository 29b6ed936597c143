"""How objects are tilted and sunk, so that none floats on a slope. x is east, y up and z south."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.resampling import bilinear
from playground.core.shapes import lengths, on_circle
from playground.scene.forms import Base
from playground.scene.objects import Objects

_FEWEST_SAMPLES, _MOST_SAMPLES = 10, 60


@dataclass(frozen=True, eq=False)
class HeightGrid:
    """The ground that objects stand on, in metres."""

    heights: Field
    spacing: tuple[float, float]
    corner: tuple[float, float] = (0, 0)
    """Where its first sample lies."""

    def in_cells(self, points: Points) -> Points:
        return np.asarray((points - self.corner) / self.spacing)

    def elevation(self, points: Points) -> Floats:
        return bilinear(self.heights, self.in_cells(points))

    def feet(self, points: Points) -> Floats:
        return np.insert(points, 1, self.elevation(points), axis=1)


class Poses(NamedTuple):
    ups: Floats
    """Shape (n, 3): where each model's own up points."""
    sinks: Floats
    """In metres: how far each origin lies under the ground."""


def poses_of(grid: HeightGrid, objects: Objects, may_tilt: bool = True) -> Poses:
    poses = Poses(np.tile((0.0, 1, 0), (len(objects.points), 1)), np.zeros(len(objects.points)))
    for base, which in _bases(objects):
        some = objects.where(which)
        if may_tilt and base.lean:
            poses.ups[which] = _ups(grid, some, base)
        poses.sinks[which] = _sinks(grid, some, base, poses.ups[which])
    return poses


def matrices_of(grid: HeightGrid, objects: Objects) -> Floats:
    """Shape (n, 3, 4): each scales a model, turns it, tilts it and sinks it into the ground."""
    ups, sinks = poses_of(grid, objects)
    origins = grid.feet(objects.points) - np.outer(sinks, (0, 1, 0))
    return np.dstack([_axes(objects, ups), origins])


def rims_of(grid: HeightGrid, objects: Objects) -> Iterator[Floats]:
    """Shape (n, samples, 3): points round the bases of the placed objects, a batch at a time."""
    for part in objects.batches():
        matrices = matrices_of(grid, part)
        for base, which in _bases(part):
            yield from (rims for _, rims in _rims(grid, part.where(which), base, matrices[which]))


def _bases(objects: Objects) -> list[tuple[Base, Mask]]:
    """Each base, and which objects have it. Markers have none."""
    return [(look.base, which) for look, which in objects.look_masks()]


def upright_matrices(objects: Objects, levels: Floats) -> Floats:
    """The same as `matrices_of`, for a view from too far away to show the bedding."""
    axes = _axes(objects, np.broadcast_to((0.0, 1, 0), (len(levels), 3)))
    return np.dstack([axes, np.insert(objects.points, 1, levels, axis=1)])


def _axes(objects: Objects, ups: Floats) -> Floats:
    """A model's three axes as columns: turned about y, and then tilted the shortest way."""
    cos, sin = on_circle((90 - objects.headings) % 360 / 360).T
    level = np.column_stack([cos, 0 * cos, -sin]), np.column_stack([sin, 0 * cos, cos])
    halfway = (ups + np.array([0, 1, 0])) / (1 + ups[:, 1:2])
    right, front = (each - halfway * (each * ups).sum(axis=1, keepdims=True) for each in level)
    return np.asarray(np.dstack([right, ups, front]) * objects.sizes[:, None, [0, 2, 1]])


def _ups(grid: HeightGrid, objects: Objects, base: Base) -> Floats:
    """Each object's up, from the plane that best fits the ground round it."""
    ring, radii = on_circle(np.arange(8) / 8), objects.sizes[:, :1] * base.radius
    heights = grid.elevation(objects.points[:, None] + radii[..., None] * ring)
    east, south = (base.lean * (heights[..., None] * -ring).mean(axis=1) * 2 / radii).T
    ups = np.column_stack([east, np.ones(len(east)), south])
    return ups / lengths(ups)[:, None]


def _sinks(grid: HeightGrid, objects: Objects, base: Base, ups: Floats) -> Floats:
    """The depth that buries each whole rim, whichever way an engine triangulates its cells."""
    origins, gaps = grid.feet(objects.points), np.empty(len(ups))
    for which, rims in _rims(grid, objects, base, np.dstack([_axes(objects, ups), origins])):
        gaps[which] = (rims[..., 1] - _lowest(grid, rims[..., ::2])).max(axis=1)
    return np.asarray(np.maximum(gaps, 0).round(4))


def _rims(
    grid: HeightGrid, objects: Objects, base: Base, matrices: Floats
) -> Iterator[tuple[Mask, Floats]]:
    """Points round each base. Wider objects get more, so they are grouped by that count."""
    cells = base.radius * objects.sizes[:, 0] / min(grid.spacing)
    counts = (np.ceil(1.5 * cells) * _FEWEST_SAMPLES).clip(_FEWEST_SAMPLES, _MOST_SAMPLES)
    for count in np.unique(counts):
        x, z = on_circle(np.arange(count) / count).T * base.radius
        rim, which = np.array([x, np.full(len(x), base.level), z, np.ones(len(x))]), counts == count
        yield which, (matrices[which] @ rim).swapaxes(1, 2)


def _lowest(grid: HeightGrid, points: Points) -> Floats:
    """The ground, with each cell split along its lower diagonal."""
    heights, last = grid.heights, np.subtract(grid.heights.shape[::-1], 1)
    at = grid.in_cells(points).clip(0, last)
    corners = np.minimum(at.astype(np.intp), last - 1)
    (x, z), (east, south) = np.moveaxis(corners, -1, 0), np.moveaxis(at - corners, -1, 0)
    own, beside, below = heights[z, x], heights[z, x + 1], heights[z + 1, x]
    twist = own - beside - below + heights[z + 1, x + 1]
    shares = np.where(twist < 0, np.minimum(east, south), np.maximum(east + south - 1, 0))
    return np.asarray(own + (beside - own) * east + (below - own) * south + twist * shares)
