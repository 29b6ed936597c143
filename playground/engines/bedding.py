"""How objects are tilted and sunk, so that none floats on a slope. x is east, y up and z south."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.shapes import lengths, on_circle
from playground.engines.axes import GLTF
from playground.engines.landscape import Landscape
from playground.objects.forms import FORMS, HOUSE_BASE, Base
from playground.objects.model import Objects, Shape

_FEWEST_PROBES, _MOST_PROBES = 10, 60
# In metres: so much of a mesh's error would not show under a rim.
_UNSEEN = 0.1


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
    """Shape (n, 3, 4): each sizes a model, turns it, tilts it and beds it in the ground."""
    ups, sinks = poses_of(landscape, shape, objects)
    origins = feet_of(landscape, objects) - np.outer(sinks, (0, 1, 0))
    return np.dstack([_axes(objects, ups), origins])


def feet_of(landscape: Landscape, objects: Objects) -> Floats:
    return GLTF.place(objects.points, landscape.elevation(objects.points), 0)


def _bases(shape: Shape, objects: Objects) -> list[tuple[Base, np.ndarray]]:
    """A ruin is built into the ground, and a marker has no model."""
    if shape is Shape.HOUSE:
        return [(HOUSE_BASE, np.arange(len(objects.points)))] * bool(len(objects.points))
    if shape in (Shape.CROWN, Shape.PROP):
        return [
            (FORMS[objects.variant_names[form]].base, objects.variants == form)
            for form in np.unique(objects.variants)
        ]
    return []


def _axes(objects: Objects, ups: Floats) -> Floats:
    """A model's three axes as columns: turned about y, and then tilted the shortest way."""
    cos, sin = on_circle(GLTF.turned(objects.headings) / 360).T
    level = np.column_stack([cos, 0 * cos, -sin]), np.column_stack([sin, 0 * cos, cos])
    halfway = (ups + np.array([0, 1, 0])) / (1 + ups[:, 1:2])
    right, front = (each - halfway * (each * ups).sum(axis=1, keepdims=True) for each in level)
    return np.asarray(np.dstack([right, ups, front]) * objects.sizes[:, None, [0, 2, 1]])


def _ups(landscape: Landscape, objects: Objects, base: Base) -> Floats:
    """From the plane that best fits the ground round each."""
    ring, radii = on_circle(np.arange(8) / 8), objects.sizes[:, :1] * base.radius
    heights = landscape.elevation(objects.points[:, None] + radii[..., None] * ring)
    east, south = (base.lean * (heights[..., None] * -ring).mean(axis=1) * 2 / radii).T
    ups = np.column_stack([east, np.ones(len(east)), south])
    return ups / lengths(ups)[:, None]


def _sinks(landscape: Landscape, objects: Objects, base: Base, ups: Floats) -> Floats:
    """Enough to put the whole rim under the ground, even where that is simplified."""
    cells = base.radius * objects.sizes[:, 0] / min(landscape.spacing)
    # The count must not depend on which objects are asked about together.
    counts = (np.ceil(1.5 * cells) * _FEWEST_PROBES).clip(_FEWEST_PROBES, _MOST_PROBES)
    feet, axes, gaps = feet_of(landscape, objects), _axes(objects, ups), np.empty(len(cells))
    for count in np.unique(counts):
        x, z = on_circle(np.arange(count) / count).T * base.radius
        rim, which = np.array([x, np.full(len(x), base.level), z]), counts == count
        rims = feet[which, None] + (axes[which] @ rim).swapaxes(1, 2)
        gaps[which] = (rims[..., 1] - landscape.elevation(rims[..., ::2])).max(axis=1)
    # A level's ground passes through each foot, and strays from the heights further out.
    doubt = max(landscape.mesh_error - _UNSEEN, 0) * np.minimum(2 * cells, 1)
    return np.asarray(np.maximum(gaps + doubt, 0).round(4))
