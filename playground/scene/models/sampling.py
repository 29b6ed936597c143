"""Points on a model's surface, and small pictures of the model that are made from them."""

import numpy as np

from playground.core.arrays import Floats, Picture
from playground.core.shapes import lengths
from playground.scene.models.model import Model

# For each layer of surface that a pixel sees through, and for all of them.
_SAMPLES_A_LAYER, _SAMPLES_A_PIXEL = 9, 60


def _areas(model: Model, view: Floats) -> list[Floats]:
    """Of each part's triangles, as the view shows them."""
    corners = ((each.mesh.vertices @ view.T)[each.mesh.faces] for each in model.parts)
    sides = (each[:, 1:] - each[:, :1] for each in corners)
    return [lengths(np.cross(each[:, 0], each[:, 1])) / 2 + 1e-12 for each in sides]


def surface_samples(model: Model, count: int) -> tuple[Floats, Floats, Floats]:
    """About so many points spread evenly over its surface, with their normals and colours."""
    return _samples(model, count, _areas(model, np.eye(3)))


def _samples(model: Model, count: float, areas: list[Floats]) -> tuple[Floats, Floats, Floats]:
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


def rasterise(model: Model, view: Floats, side: int) -> tuple[Picture, Floats]:
    """RGBA and each pixel's normal. `view` takes a point to right, down and toward the eye.

    The picture spans −½ to ½ of the first two.
    """
    areas = _areas(model, view * [[1], [1], [0]])
    samples = min(_SAMPLES_A_LAYER * sum(map(np.sum, areas)), _SAMPLES_A_PIXEL)
    points, normals, colours = _samples(model, samples * side**2, areas)
    seen = points @ view.T
    order = seen[:, 2].argsort()
    x, y = ((seen[order, :2] + 0.5) * side).astype(np.intp).clip(0, side - 1).T
    picture, facing = np.zeros((side, side, 4), np.uint8), np.zeros((side, side, 3))
    # Of several writes to a pixel the last is kept, and that is the nearest.
    picture[y, x] = np.insert(colours[order], 3, 255, axis=1)
    facing[y, x] = normals[order]
    return picture, facing
