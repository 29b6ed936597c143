"""The user's models, fitted to what they stand for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from playground.core.arrays import Floats
from playground.core.shapes import lengths
from playground.recipe.sections.embedded import Surface, size_of
from playground.scene.meshes import Mesh, box, unit
from playground.scene.models.builder import post
from playground.scene.models.hulls import with_solid
from playground.scene.models.model import Material, Model, Part

Fit = Literal["height", "plot", "stretch"]
"""A tree is as tall as its box, and a prop or a house fits its plot. Both keep their shapes."""

# As a share of its height: how much of a model is its foot.
_FOOT = 0.06


def own_model(surfaces: Sequence[Surface], size: Floats, fit: Fit, is_solid: bool) -> Model:
    """`size` gives the proportions of the box that the unit cube will be stretched to."""
    scales = size / size_of(surfaces)
    even = {"height": scales[1], "plot": scales[::2].min(), "stretch": scales}[fit]
    scale, points = even / size, np.vstack([each.vertices[:, :3] for each in surfaces], dtype=float)
    # A tree may lean, so it is its trunk that stands on the origin.
    foot = _foot(points)
    shift = (foot.min(axis=0) + foot.max(axis=0)) / 2 * (1, 0, 1) * (fit == "height")
    parts = []
    for rows, faces, picture, is_cutout, is_two_sided in surfaces:
        vertices, normals = (rows[:, :3] - shift) * scale, unit(rows[:, 3:6] / scale)
        mesh = Mesh(vertices, normals, faces.astype(np.intp), rows[:, 6:].astype(np.float64))
        parts.append(Part(mesh, Material(picture, is_cutout, is_two_sided)))
    model = Model(tuple(parts))
    if not is_solid:
        return model
    if fit == "height":
        return replace(model, solid=post(min(foot_radius(model), 0.1), 0, 0.6))
    return replace(model, solid=box((0, 0.5, 0), 0.5)) if fit == "stretch" else with_solid(model)


def _foot(points: Floats) -> Floats:
    return points.compress(
        points[:, 1] <= points[:, 1].min() + _FOOT * np.ptp(points[:, 1]), axis=0
    )


def foot_radius(model: Model) -> float:
    return max(float(lengths(_foot(model.vertices)[:, ::2]).max()), 0.01)
