"""What stands on the land as figures, boxes and prisms, for the flat picture and the 3D one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Floats, Points
from playground.core.random import uniform_at
from playground.core.shapes import lengths, on_circle, turned
from playground.images import ramp
from playground.objects.forms import FORMS
from playground.objects.kinds import kinds_of
from playground.objects.model import Objects, Shape
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.scatter.roads import HALF_WIDTH
from playground.scatter.ruins import STONES, SUNK, THICKNESS

ROOFS = ("#b5543a", "#c9714a", "#9c4636", "#7c6a66", "#b98a55")
WALLS = ("#eadfc6", "#d8c7a5", "#f1ead9")
STONE = ("#cfcab9", "#a9ab98")
TIMBER = "#7a5637"
_LEAVES = np.array([ImageColor.getrgb(form.leaves) for form in FORMS.values() if form.leaves])


class Figures(NamedTuple):
    """Trees or props, whose variants are their forms."""

    objects: Objects
    colours: Floats


@dataclass(frozen=True, eq=False)
class Solids:
    """In metres east, south and up."""

    centres: Floats
    axes: Floats
    """Shape (n, 3, 3): three vectors from the centre to the middle of a face."""
    colours: Floats

    def corners(self, signs: list[tuple[float, float, float]]) -> Floats:
        """Shape (n, len(signs), 3): the points so far along each axis."""
        return np.asarray(self.centres[:, None] + np.array(signs) @ self.axes)


def of_shape(world: PlayStages, shape: Shape) -> Objects:
    """The objects of all kinds that have this shape."""
    parts = [Objects.alike(np.empty((0, 2)))]
    parts += [kind.place(world) for kind in kinds_of(world.recipe) if kind.shape is shape]
    arrays = ((each.points, each.headings, each.sizes, each.variants) for each in parts)
    points, turns, sizes, variants = map(np.concatenate, zip(*arrays, strict=True))
    return Objects(points, turns, sizes, variants)


def trees(world: PlayStages) -> Figures:
    """No two are quite alike."""
    objects = of_shape(world, Shape.CROWN)
    shades = (objects.headings[:, None] / 360 - 0.5) * (34, 24, 6)
    return Figures(objects, _LEAVES[objects.variants] + shades)


def props(world: PlayStages) -> Figures:
    objects = of_shape(world, Shape.PROP)
    colours = np.reshape([ImageColor.getrgb(prop.colour) for prop in world.recipe.props], (-1, 3))
    each_own = colours.repeat([len(layer.points) for layer in world.prop_layers], axis=0)
    return Figures(objects, each_own * (0.9 + 0.2 / 360 * objects.headings[:, None]))


def _level_axes(objects: Objects) -> tuple[Floats, Floats]:
    facing, halves = on_circle(objects.headings / 360), objects.sizes / 2
    return _raised(turned(facing) * halves[:, :1]), _raised(facing * halves[:, 1:2])


def houses(world: PlayStages) -> tuple[Solids, Solids]:
    """Their walls, and their roofs, whose ridges run along the first axis."""
    objects = of_shape(world, Shape.HOUSE)
    points, level = objects.points, _level_axes(objects)
    ground, depth = world.elevation(points), objects.sizes[:, 1] / 2
    up = _raised(0 * points, depth)
    chance = uniform_at(np.uint32(0), points)
    # The walls go on below the ground, so that none floats where it slopes.
    walls = Solids(
        _raised(points, ground + 0.45 * depth),
        np.stack([*level, up], axis=1),
        _colours(WALLS, chance),
    )
    roof_axes = np.stack([1.06 * level[0], 1.12 * level[1], 0.5 * up], axis=1)
    return walls, Solids(
        _raised(points, ground + 1.9 * depth), roof_axes, _colours(ROOFS, chance * 7 % 1)
    )


def stones(world: PlaceStages) -> Solids:
    """The axes run round the ring, through it, and outward."""
    rings = world.rings
    ring, stone = np.nonzero(rings.standing)
    down, aside = on_circle((stone + 0.5) / STONES).T
    across = turned(rings.directions)[ring]
    outward, onward = (
        _raised(across * aside[:, None], -down),
        _raised(across * down[:, None], aside),
    )
    middle = rings.radius * (1 - THICKNESS / 2)
    hubs = _raised(rings.points, world.elevation(rings.points) + (1 - SUNK) * rings.radius)[ring]
    chance = uniform_at(np.uint32(0), np.column_stack([ring, stone]).astype(np.float64))
    girth = (THICKNESS * rings.radius / 2 * (1 - 0.16 * chance))[:, None]
    axes = (
        onward * rings.radius * np.pi / STONES,
        _raised(rings.directions[ring]) * 1.2 * girth,
        outward * girth,
    )
    return Solids(hubs + middle * outward, np.stack(axes, axis=1), _colours(STONE, chance))


def bridges(world: PlaceStages) -> Solids:
    ends = world.roads.bridges
    ends = ends[lengths(ends[:, 1] - ends[:, 0]) > 0]
    half = (ends[:, 1] - ends[:, 0]) / 2
    middles = ends.mean(axis=1) % (world.recipe.extent[0], np.inf)
    banks = world.elevation(np.stack([middles - half, middles + half]))
    aside = turned(half) / lengths(half)[:, None] * 1.25 * HALF_WIDTH
    axes = _raised(half, (banks[1] - banks[0]) / 2), _raised(aside), _raised(0 * half, 0.35)
    return Solids(
        _raised(middles, banks.mean(axis=0) + 0.3),
        np.stack(axes, axis=1),
        _colours((TIMBER,), 0 * banks[0]),
    )


def _raised(level: Points, up: Floats | float = 0) -> Floats:
    return np.column_stack([level, np.broadcast_to(up, len(level))])


def _colours(shades: tuple[str, ...], at: Floats) -> Floats:
    return ramp(shades, at)[:, :3].astype(np.float64)
