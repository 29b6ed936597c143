"""What stands on the land as crowns, boxes and prisms, for the flat picture and the 3D one."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.random import uniform_at
from playground.core.shapes import lengths, on_circle, turned
from playground.images import ramp
from playground.objects.kinds import KINDS
from playground.objects.model import Objects, Shape
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.scatter.roads import HALF_WIDTH
from playground.scatter.ruins import STONES, SUNK, THICKNESS

ROOFS = ("#b5543a", "#c9714a", "#9c4636", "#7c6a66", "#b98a55")
WALLS = ("#eadfc6", "#d8c7a5", "#f1ead9")
STONE = ("#cfcab9", "#a9ab98")
TIMBER = "#7a5637"
_LEAVES = np.array([(70, 118, 52), (42, 92, 66), (122, 156, 66)], np.float64)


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
    parts = [kind.place(world) for kind in KINDS if kind.shape is shape]
    arrays = ((each.points, each.headings, each.sizes, each.variants) for each in parts)
    points, turns, sizes, variants = map(np.concatenate, zip(*arrays, strict=True))
    return Objects(points, turns, sizes, variants)


def leaf_colours(crowns: Objects) -> Floats:
    """No two trees are quite alike."""
    shades = (crowns.headings[:, None] / 360 - 0.5) * (34, 24, 6)
    return np.asarray(_LEAVES[crowns.variants] + shades)


def blocks(world: PlayStages) -> Solids:
    """The rings' stones, and every object that is a plain box."""
    parts = [stones(world)]
    for kind in KINDS:
        if kind.shape is Shape.BOX:
            boxes = kind.place(world)
            half_height = boxes.sizes[:, 2] / 2
            centres = _raised(boxes.points, world.elevation(boxes.points) + half_height)
            axes = np.stack([*_level_axes(boxes), _raised(0 * boxes.points, half_height)], axis=1)
            parts.append(Solids(centres, axes, _colours((kind.colour,), 0 * half_height)))
    arrays = ((each.centres, each.axes, each.colours) for each in parts)
    return Solids(*map(np.concatenate, zip(*arrays, strict=True)))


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
