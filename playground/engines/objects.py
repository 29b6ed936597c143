"""Everything that stands on the map, as one table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Points
from playground.core.shapes import headings
from playground.core.tables import rows_of
from playground.engines.axes import Axes
from playground.engines.landscape import Landscape
from playground.scatter.forest import SPECIES
from playground.scatter.ruins import SUNK
from playground.world import World

COLUMNS = ("kind", "variant", "x", "y", "z", "rotation", "width", "depth", "height")
_PART = 8192


@dataclass(frozen=True, eq=False)
class Objects:
    """All of one kind."""

    kind: str
    variants: NDArray[np.str_]
    """A tree's species, a house's town, a flag's player or 0, and for the rest their number."""
    points: Points
    headings: Floats
    sizes: Floats
    """Shape (n, 3): width, depth and height in metres. 0 for a mere marker."""

    def in_parts(self) -> Iterator["Objects"]:
        """So that what is worked out for each takes little memory."""
        for first in range(0, len(self.points), _PART):
            part = slice(first, first + _PART)
            yield Objects(
                self.kind,
                self.variants[part],
                self.points[part],
                self.headings[part],
                self.sizes[part],
            )


def all_objects(world: World) -> list[Objects]:
    forest, rings, towns = world.forest, world.rings, world.towns
    crowns = np.column_stack([2 * forest.sizes, 2 * forest.sizes, forest.heights])
    houses = [np.column_stack([2 * town.house_sizes, town.house_heights]) for town in towns]
    in_towns = _labels(np.arange(len(towns)).repeat([len(town.houses) for town in towns]))
    on_map = ((rings.points >= 0) & (rings.points <= world.recipe.extent)).all(axis=1)
    ring = np.array([2, 0.26, 2 - SUNK]) * rings.radius
    numbers = _labels(np.flatnonzero(on_map))
    return [
        Objects(
            "tree",
            np.array(SPECIES)[forest.species],
            forest.points,
            forest.rotations,
            crowns,
        ),
        Objects(
            "house",
            in_towns,
            world.houses,
            world.house_rotations,
            np.concatenate([np.empty((0, 3)), *houses]),
        ),
        Objects(
            "ruin",
            numbers,
            rings.points[on_map],
            headings(rings.directions[on_map]),
            np.tile(ring, (len(numbers), 1)),
        ),
        _markers("entrance", world.entrances),
        _markers("start", world.starts),
        _markers("resource", world.resources),
        replace(
            _markers("flag", world.flags),
            variants=_labels(world.supply.holders),
        ),
    ]


def object_rows(landscape: Landscape, axes: Axes) -> Iterator[tuple[Any, ...]]:
    """A row of `COLUMNS` for each object, standing on the exported ground."""
    length = landscape.world.recipe.extent[1]
    for kind in all_objects(landscape.world):
        for each in kind.in_parts():
            places = axes.place(each.points, landscape.elevation(each.points), length)
            numbers = np.column_stack([places, axes.turned(each.headings), each.sizes * axes.scale])
            yield from rows_of(np.full(len(places), each.kind), each.variants, *numbers.round(4).T)


def _markers(kind: str, points: Points) -> Objects:
    numbers = _labels(np.arange(len(points)))
    return Objects(kind, numbers, points, np.zeros(len(points)), np.zeros((len(points), 3)))


def _labels(indices: np.ndarray) -> NDArray[np.str_]:
    """Numbered from 1."""
    return np.asarray(indices + 1, str)
