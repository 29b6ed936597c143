"""Travel on a coarse grid, where dozens of possible starts cost as much as one on a large map."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from playground.core.arrays import Field, Indices, Points
from playground.core.lazy import cached_property
from playground.core.threads import banded, in_parallel
from playground.generators.pathfinding import CostGrid
from playground.play.tactics.blocks import Blocks
from playground.play.tactics.movement import Movement

# Travel is timed on at most this many blocks, and territory is counted in parcels of blocks.
_BLOCKS, _PARCEL = 256**2, 4


class Reach(NamedTuple):
    """What some places can reach. The first three are over the parcels that any of them can."""

    times: Field
    """For each place, the seconds to each parcel."""
    parcels: Indices
    """Each place's own."""
    assets: list[Indices]
    to_targets: Field


@dataclass(frozen=True, eq=False)
class CoarseMap:
    movement: Movement
    blocks: Blocks
    costs: Field
    _seconds: dict[int, Field] = field(default_factory=dict)

    @classmethod
    def of(cls, movement: Movement) -> Self:
        rows, columns = movement.costs.shape
        blocks = Blocks.over((rows, columns), math.ceil(math.sqrt(_BLOCKS * columns / rows)))
        # A way through a block takes its quicker cells, so those weigh more. The sum is of whole
        # numbers, which is the same in any order.
        counts, squares = in_parallel(blocks.sums, [movement.passable, _squares(movement.costs)])
        means = np.sqrt(2**24 * counts / squares.clip(1))
        return cls(movement, blocks, np.where(counts, means, np.inf).astype(np.float32))

    @property
    def step(self) -> float:
        """The seconds that it takes to cross a block at the highest speed."""
        return float(self.movement.step * self.movement.costs.shape[1] / self.costs.shape[1])

    def blocks_at(self, points: Points) -> Indices:
        return self.blocks.numbers_of(*self.movement.ground.cells_at(points))

    def blocks_of(self, cells: np.ndarray) -> Indices:
        return self.blocks.numbers_of(*np.divmod(cells, self.movement.costs.shape[1]))

    @cached_property
    def _grid(self) -> CostGrid:
        return CostGrid(self.costs, self.movement.ground.wrap)

    def seconds_from(self, block: int) -> Field:
        if block not in self._seconds:
            self._seconds[block] = self._grid.times_from(np.array([block], np.int32), self.step)
        return self._seconds[block]

    def reach(self, places: Indices, targets: Indices, assets: Sequence[np.ndarray]) -> Reach:
        """The places and targets are blocks. The assets have a value for each cell."""
        width = self.costs.shape[1]
        parcels = Blocks.over(self.costs.shape, max(width // _PARCEL, 1))
        times = np.empty((len(places), *parcels.shape), np.float32)
        to_targets = np.empty((len(places), len(targets)), np.float32)

        def time_place(place: int) -> None:
            own = self.seconds_from(int(places[place]))
            times[place], to_targets[place] = parcels.minima(own), own.take(targets)

        in_parallel(time_place, range(len(places)))
        reached = np.isfinite(times).any(axis=0)
        own = parcels.numbers_of(*np.divmod(places, width))
        by_block = in_parallel(self.blocks.sums, assets)
        return Reach(
            times[:, reached],
            np.searchsorted(np.flatnonzero(reached), own).astype(np.int32),
            [parcels.sums(each)[reached].astype(np.int32) for each in by_block],
            to_targets,
        )


@banded
def _squares(costs: Field) -> Field:
    """Of the speeds."""
    return np.asarray(np.floor(2**24 / np.square(costs)))
