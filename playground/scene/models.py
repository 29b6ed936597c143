"""The forms as meshes, which stand in for a game's own art."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats
from playground.core.shapes import on_circle
from playground.scene.forms import HOUSE, TIMBER, Colours, Form
from playground.scene.meshes import Mesh, box, loft, prism, smooth_mesh, unit

_BODY_SIDES, _TRUNK_SIDES, _LIMB_SIDES, _DETAILED_SIDES = 5, 4, 3, 32
_BRANCHES = 3
# Three waves make the lumps. They are skewed, or the lumps would lie in rows.
_LUMP_WAVES = np.array([(3, -1.2, 1.6), (1.7, 3.1, -2.4), (-0.9, 1.9, 2.8)])


class Part(NamedTuple):
    mesh: Mesh
    is_solid: bool
    """It stops a walker, as leaves do not."""
    colours: Colours = ()
    """With none, it has the colour of its species or prop."""


Model = tuple[Part, ...]


def house_model() -> Model:
    return tuple(
        Part(
            (prism if each.is_ridged else box)(each.centre, each.halves),
            each.is_solid,
            each.colours,
        )
        for each in HOUSE
    )


def figure_model(form: Form, is_detailed: bool = False) -> Model:
    """A tree or a prop. In detail it is smooth and lumpy, but a lobed solid keeps its facets."""
    parts, body = [], []
    if form.trunk:
        parts.append(Part(_tubes(form.trunk, 1, _TRUNK_SIDES), True, (TIMBER,)))
    if form.branch:
        parts.append(Part(_tubes(form.branch, _BRANCHES, _LIMB_SIDES), False, (TIMBER,)))
    if form.profile:
        is_faceted = not is_detailed or (form.is_solid and form.lobes)
        body.append(_lathe(form.profile, _BODY_SIDES) if is_faceted else _smooth_body(form))
    if form.limb:
        body.append(_limbs(form, is_detailed))
    return *parts, Part(Mesh.joined(body), form.is_solid)


def girth_of(model: Model) -> float:
    """The radius of what is solid in it, as a share of its width."""
    solid = (abs(each.mesh.vertices[:, ::2]).max() for each in model if each.is_solid)
    return round(float(max(solid, default=0)), 3)


def _smooth_body(form: Form) -> Mesh:
    """Solids and cones keep their sharp edges, and any other body is rounded."""
    profile = form.profile if form.is_solid or form.pointedness > 0.5 else _rounded(form.profile)
    mesh = _lathe(profile, _DETAILED_SIDES)
    lumps = np.sin(form.lobes * mesh.vertices @ _LUMP_WAVES).sum(axis=1, keepdims=True)
    return smooth_mesh(mesh.vertices + 0.3 * form.ragged * (lumps - 0.6) * mesh.normals, mesh.faces)


def _limbs(form: Form, is_detailed: bool) -> Mesh:
    if form.is_solid:
        return _tubes(form.limb, form.lobes, _TRUNK_SIDES)
    mesh = _tubes(_rounded(form.limb) if is_detailed else form.limb, form.lobes, _LIMB_SIDES)
    # The normals of thin leaves lean upward, or half of them would be black.
    return replace(mesh, normals=unit(mesh.normals + np.array([0, 0.5, 0])))


def _rounded(line: ArrayLike) -> Floats:
    """Two steps of Chaikin's corner cutting."""
    points = np.asarray(line)
    for _ in range(2):
        cuts = points[:-1, None] + np.diff(points, axis=0)[:, None] * [[0.25], [0.75]]
        points = np.vstack([points[0], *cuts, points[-1]])
    return points


def _lathe(profile: ArrayLike, sides: int) -> Mesh:
    """Each ring is turned half a side from the last, which looks rounder."""
    heights, radii = np.transpose(profile)[..., None]
    turns = (np.arange(sides) - np.arange(len(radii))[:, None] / 2) / sides
    x, z = np.moveaxis(on_circle(turns), 2, 0) * radii
    return loft(np.dstack([x, np.broadcast_to(heights, x.shape), z]))


def _tubes(path: ArrayLike, count: int, sides: int) -> Mesh:
    """Copies round the y axis, some of which droop. Each starts with a level ring."""
    heights, radii, distances = np.transpose(path)[..., None]
    across, aside = on_circle(np.arange(sides) / sides).T[:, None] * radii
    tubes = []
    for number, (cos, sin) in enumerate(on_circle(np.arange(count) / count)):
        up = heights - 0.28 * (number % 3) * (distances - distances[0])
        tilts = np.arctan2(np.gradient(distances, axis=0), np.gradient(up, axis=0))
        tilts[0] = 0
        out, y = distances + across * np.cos(tilts), up - across * np.sin(tilts)
        tubes.append(loft(np.dstack([out * cos - aside * sin, y, out * sin + aside * cos])))
    return Mesh.joined(tubes)
