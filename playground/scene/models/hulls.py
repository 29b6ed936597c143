"""Simple shapes that stand for any model: for collision, and in the distance."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.shapes import on_circle
from playground.scene.meshes import Mesh, loft
from playground.scene.models.model import Model, Part
from playground.scene.models.sampling import surface_samples

_SIDES = 5
# As shares of its surface: how much of a model lies below each ring of its far mesh.
_RINGS = 0, 0.04, 0.2, 0.7, 1


def _ring(points: Floats, level: float) -> Floats:
    """A polygon that reaches about as far as these points do, each way."""
    directions = on_circle(np.arange(_SIDES) / _SIDES)
    middle = (points.min(axis=0) + points.max(axis=0))[::2] / 2
    reach = ((points[:, ::2] - middle) @ directions.T).max(axis=0).clip(0.01)
    return np.asarray(np.insert(middle + directions * reach[:, None], 1, level, axis=1))


def with_solid(model: Model) -> Model:
    """All of it stops a walker, as a prism."""
    points = model.vertices
    rings = [_ring(points, level) for level in (points[:, 1].min(), points[:, 1].max() + 1e-3)]
    return replace(model, solid=loft(np.stack(rings)))


def far_model(model: Model) -> Model:
    """For an engine, which has no billboards: its outline and colours at a few heights."""
    if model.far:
        return Model(model.far)
    points, _, colours = surface_samples(model, 3000)
    # Most of the surface is a crown's, so most of the rings are too. No two may be at one height.
    levels = np.quantile(points[:, 1], _RINGS) + 1e-3 * np.arange(len(_RINGS))
    rings, shades = [], []
    for level in levels:
        nearest = abs(points[:, 1] - level).argsort()[
            : max(len(points) // (25 if level < levels[-1] else 200), 1)
        ]
        rings.append(_ring(points[nearest], level))
        shades.append(colours[nearest].mean(axis=0))
    mesh: Mesh = loft(np.stack(rings))
    # The palette cannot be blended, so each face takes one colour.
    corners = mesh.vertices[mesh.faces]
    upper = np.array(shades)[abs(corners[..., 1].max(axis=1)[:, None] - levels).argmin(axis=1)]
    faces = np.arange(mesh.faces.size).reshape(-1, 3)
    apart = Mesh(corners.reshape(-1, 3), mesh.normals[mesh.faces.ravel()], faces, upper)
    return Model((Part(apart.painted(upper.repeat(3, axis=0))),))
