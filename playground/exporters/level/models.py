"""Simple models to stand in for a game's art. Each is 1 every way, and faces z."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Floats
from playground.core.random import uniform_at
from playground.core.shapes import on_circle
from playground.core.tables import rows_of
from playground.exporters.content.bedding import feet_of, matrices_of
from playground.exporters.content.landscape import Landscape
from playground.scene import solids
from playground.scene.forms import FORMS, HOUSE_BASE, Base, Profile
from playground.scene.kinds import Kind, kinds_of
from playground.scene.meshes import Mesh, box, boxes_mesh, flat_mesh, lattice, smooth_mesh
from playground.scene.model import Objects, Shape
from playground.world import World

MOST_FIGURES = 500_000
"""Trees and props in one scene."""
_CROWN_SIDES, _TRUNK_SIDES, _BLADES = 5, 4, 7
# A ring of a profile that is so narrow is one point.
_POINT = 0.02
_SOLID_FORMS, _BLADED_FORMS = ("cactus", "boulder", "crystal", "stump"), ("reed", "tuft")
_SPIKE = np.array([(0, 1, 2), (1, 0, 3), (2, 1, 3), (0, 2, 3)])
# How much lighter or darker one object may be than its model.
_VARIETY = 0.12


class Part(NamedTuple):
    mesh: Mesh
    colour: str
    is_solid: bool
    """It stops a walker, as leaves do not."""


@dataclass(frozen=True, eq=False)
class Group:
    """Objects that share a model. A marker's has no parts."""

    kind: Kind
    name: str
    objects: Objects
    parts: tuple[Part, ...]

    @property
    def model(self) -> Mesh:
        return Mesh.joined(each.mesh.painted(ImageColor.getrgb(each.colour)) for each in self.parts)


def groups_of(landscape: Landscape) -> Iterator[Group]:
    for kind in kinds_of(landscape.world.recipe):
        objects = kind.place(landscape.world.pipeline)
        if not len(objects.points):
            continue
        if kind.shape is Shape.RING:
            yield from _rings(landscape, kind, objects)
        elif kind.shape is Shape.CROWN:
            for variant in np.unique(objects.variants):
                species, own = objects.variant_names[variant], objects.variants == variant
                yield Group(
                    kind, species, objects.where(own), _figure(species, FORMS[species].leaves)
                )
        elif kind.shape is Shape.PROP:
            form = objects.variant_names[objects.variants[0]]
            yield Group(kind, f"{kind.name} ({form})", objects, _figure(form, kind.colour))
        elif kind.shape is Shape.HOUSE:
            yield Group(kind, kind.name, objects, _house())
        else:
            yield Group(kind, kind.name, _as_they_are(objects), ())


def figure_count(world: World) -> int:
    return len(world.trees) + sum(map(len, world.props.values()))


def fits_a_scene(world: World, group: Group) -> bool:
    is_figure = group.kind.shape in (Shape.CROWN, Shape.PROP)
    return not is_figure or figure_count(world) <= MOST_FIGURES


def node_matrices(landscape: Landscape, shape: Shape, objects: Objects) -> Iterator[list[float]]:
    """Each object's, as glTF lists a matrix."""
    for some in objects.in_parts():
        matrices = np.tile(np.eye(4), (len(some.points), 1, 1))
        matrices[:, :3] = matrices_of(landscape, shape, some)
        yield from (matrix for (matrix,) in rows_of(matrices.swapaxes(1, 2).reshape(-1, 16)))


def copies_of(part: Part, objects: Objects, matrices: Floats) -> Mesh:
    shades = 1 + _VARIETY * (2 * uniform_at(np.uint32(0), objects.points) - 1)
    return part.mesh.copies(matrices, np.outer(shades, ImageColor.getrgb(part.colour)))


def _as_they_are(objects: Objects) -> Objects:
    """With no scale and no turn: facing south, as a model does."""
    sizes, headings = np.ones_like(objects.sizes), np.full_like(objects.headings, 90)
    return replace(objects, sizes=sizes, headings=headings)


def _rings(landscape: Landscape, kind: Kind, objects: Objects) -> Iterator[Group]:
    """No two have lost the same stones, so each is a model of its own, in metres."""
    stones = solids.stones(landscape.world.pipeline)
    firsts = np.cumsum([0, *landscape.world.rings.standing.sum(axis=1)])
    for number, (ring, foot) in enumerate(
        zip(objects.variants, feet_of(landscape, objects), strict=True)
    ):
        mesh = boxes_mesh(stones, slice(firsts[ring], firsts[ring + 1])).moved(-foot)
        parts = (Part(mesh, solids.STONE[0], is_solid=True),) if len(mesh.faces) else ()
        one = _as_they_are(objects.where(slice(number, number + 1)))
        yield Group(kind, f"{kind.name} {ring + 1}", one, parts)


def _figure(name: str, colour: str) -> tuple[Part, ...]:
    form = FORMS[name]
    if name in _BLADED_FORMS:
        return (Part(_blades(form.base), colour, is_solid=False),)
    body = Part(_lathe(form.profile, _CROWN_SIDES), colour, name in _SOLID_FORMS)
    if not form.trunk:
        return (body,)
    trunk = _lathe((form.base[:2], (form.trunk + 0.02, 0.035)), _TRUNK_SIDES)
    return Part(trunk, solids.TIMBER, is_solid=True), body


def _lathe(profile: Profile, sides: int) -> Mesh:
    """It is closed. Every other ring is half a side round, which looks rounder."""
    rings, numbers, first = [], [], 0
    for level, (up, radius) in enumerate(profile):
        x, z = on_circle((np.arange(sides) - level / 2) / sides).T * radius
        ring = np.column_stack([x, np.full(sides, up), z]) if radius > _POINT else [(0, up, 0)]
        numbers.append(first + np.arange(sides + 1) % len(ring))
        rings.append(ring)
        first += len(ring)
    # A ring that is drawn together at one of its own corners is a flat cap.
    numbers = [np.full(sides + 1, numbers[0][0]), *numbers, np.full(sides + 1, numbers[-1][0])]
    faces = np.ravel(numbers)[lattice(len(numbers), sides + 1)]
    return smooth_mesh(np.vstack(rings), faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)])


def _blades(base: Base) -> Mesh:
    """Each is a thin spike, lit as the ground is."""
    turns = np.arange(_BLADES)[:, None] / _BLADES + (-0.05, 0.05, 0, 0.03)
    radii = base.radius, base.radius, base.radius / 2, 0.5
    x, z = np.moveaxis(on_circle(turns) * np.array(radii)[:, None], 2, 0)
    tips = 1 - 0.15 * (np.arange(_BLADES) % 3)
    up = np.column_stack([np.full((_BLADES, 3), base.level), tips])
    faces = _SPIKE + 4 * np.arange(_BLADES)[:, None, None]
    mesh = smooth_mesh(np.dstack([x, up, z]).reshape(-1, 3), faces.reshape(-1, 3))
    return replace(mesh, normals=np.broadcast_to((0.0, 1, 0), mesh.vertices.shape))


def _house() -> tuple[Part, ...]:
    walls = (0, (0.6 + HOUSE_BASE.level) / 2, 0), (0.5, (0.6 - HOUSE_BASE.level) / 2, 0.5)
    west, east = (np.array([(x, 0.58, 0.56), (x, 1, 0), (x, 0.58, -0.56)]) for x in (-0.53, 0.53))
    slopes = [(west[one], east[one], east[one - 2], west[one - 2]) for one in range(3)]
    roof = Mesh.joined([flat_mesh(np.array(slopes)), flat_mesh(np.array([west, east[::-1]]))])
    return (
        Part(box(*walls), solids.WALLS[0], is_solid=True),
        Part(roof, solids.ROOFS[1], is_solid=True),
        Part(box((0, 0.1, 0.5), (0.09, 0.3, 0.01)), solids.TIMBER, is_solid=False),
    )
