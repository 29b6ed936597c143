"""Simple shapes that stand for any model: for collision, in the distance, and from above."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, Picture
from playground.core.shapes import lengths, on_circle
from playground.scene.meshes import Mesh, loft
from playground.scene.models.model import Model, Part

_SIDES = 5
# As shares of its surface: how much of a model lies below each ring of its far mesh.
_RINGS = 0, 0.04, 0.2, 0.7, 1
# For each layer of surface that a pixel sees through, and for all of them.
_SAMPLES_A_LAYER, _SAMPLES_A_PIXEL = 9, 60


def _areas(model: Model, view: Floats) -> list[Floats]:
    """Of each part's triangles, as the view shows them."""
    corners = ((each.mesh.vertices @ view.T)[each.mesh.faces] for each in model.parts)
    sides = (each[:, 1:] - each[:, :1] for each in corners)
    return [lengths(np.cross(each[:, 0], each[:, 1])) / 2 + 1e-12 for each in sides]


def specks(model: Model, count: int) -> tuple[Floats, Floats, Floats]:
    """About so many points spread evenly over its surface, with their normals and colours."""
    return _specks(model, count, _areas(model, np.eye(3)))


def _specks(model: Model, count: float, areas: list[Floats]) -> tuple[Floats, Floats, Floats]:
    random, total, found = np.random.default_rng(0), sum(map(np.sum, areas)), []
    for (mesh, material), own in zip(model.parts, areas, strict=True):
        # Each triangle gets at least one, so that no part is lost.
        faces = mesh.faces.repeat(np.ceil(own * count / total).astype(np.intp), axis=0)
        shares = random.dirichlet((1, 1, 1), len(faces))[:, None]
        points, normals, uvs = (
            (shares @ each[faces])[:, 0] for each in (mesh.vertices, mesh.normals, mesh.uvs)
        )
        colours = material.colours_at(uvs)
        is_there = colours[:, 3] >= (128 if (colours[:, 3] >= 128).any() else 0)
        found.append(np.column_stack([points, normals, colours[:, :3]])[is_there])
    rows = np.vstack(found)
    return rows[:, :3], rows[:, 3:6], rows[:, 6:]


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
    points, _, colours = specks(model, 3000)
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


def portrait(model: Model, view: Floats, side: int) -> tuple[Picture, Floats]:
    """RGBA and each pixel's normal. `view` takes a point to right, down and toward the eye.

    The picture spans −½ to ½ of the first two.
    """
    areas = _areas(model, view * [[1], [1], [0]])
    samples = min(_SAMPLES_A_LAYER * sum(map(np.sum, areas)), _SAMPLES_A_PIXEL)
    points, normals, colours = _specks(model, samples * side**2, areas)
    seen = points @ view.T
    order = seen[:, 2].argsort()
    x, y = ((seen[order, :2] + 0.5) * side).astype(np.intp).clip(0, side - 1).T
    picture, facing = np.zeros((side, side, 4), np.uint8), np.zeros((side, side, 3))
    # Of several writes to a pixel the last is kept, and that is the nearest.
    picture[y, x] = np.insert(colours[order], 3, 255, axis=1)
    facing[y, x] = normals[order]
    return picture, facing
