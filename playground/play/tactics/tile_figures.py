"""The working grid's cells, summed up tile by tile."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices, Mask
from playground.core.lazy import cached_property
from playground.core.text import marked
from playground.core.tiling import Tiling
from playground.generators.terrain.biomes import NO_BIOME, Biomes
from playground.generators.terrain.ground import Ground, any_corner
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.waters import Waters
from playground.play.tactics.movement import Movement

WATERS = ("land", marked("lake"), marked("coast"), marked("ocean"))
LAND, LAKE, COAST, OCEAN = range(4)
# In tiles. Enclosed water at sea level is a lake up to this size, and beyond it an inland sea.
_LARGEST_POOL = 12


@dataclass(frozen=True, eq=False)
class TileFigures:
    """Each result is rows × columns."""

    tiling: Tiling
    ground: Ground

    @cached_property
    def _tile_of_cell(self) -> Indices:
        y, x = ((np.arange(count) + 0.5) / WORKING_SIZE for count in self.ground.dry.shape)
        rows, columns = self.tiling.tile_at(x[None], y[:, None])
        return (rows * self.tiling.columns + columns).ravel()

    @cached_property
    def _cell_counts(self) -> Floats:
        return self.total(np.ones(self.ground.dry.shape))

    @cached_property
    def twins(self) -> NDArray[np.intp]:
        """For each tile, its twin's number in reading order."""
        return self.ground.symmetry.scaled(1 / self.ground.tile_width).twin_tiles(self.tiling)

    @cached_property
    def _originals(self) -> NDArray[np.intp]:
        """For each tile, the number of whichever is farther west of it and its twin."""
        own = np.arange(self.twins.size).reshape(self.twins.shape)
        order = self.tiling.centres()[..., 0] * own.size * 2 + own
        return np.where(order <= order.flat[self.twins], own, self.twins)

    def _as_originals(self, values: np.ndarray) -> np.ndarray:
        """Give twin tiles the same value, since cells on a border fall differently for each."""
        return np.asarray(values[self._originals])

    def total(self, cells: np.ndarray) -> Floats:
        totals = np.bincount(self._tile_of_cell, cells.ravel())
        return self._as_originals(np.asarray(totals, np.float64))

    def mean(self, cells: np.ndarray) -> Floats:
        return self.total(cells) / self._cell_counts

    def water(self, waters: Waters) -> Indices:
        """One of `WATERS`, by what most of the tile is. The coast is the sea beside land."""
        wet = self.ground.at_sea(waters)
        is_land = self.mean(wet) <= 0.5
        is_lake = 2 * self.total(wet & any_corner(waters.in_lake())) > self.total(wet)
        bodies, rim = self.regions(~is_land), np.ones_like(is_land)
        rim[1:-1, slice(None) if self.tiling.wrap else slice(1, -1)] = False
        is_lake |= (np.bincount(bodies.ravel())[bodies] <= _LARGEST_POOL) & ~np.isin(
            bodies, bodies[rim]
        )
        kinds = np.select([is_land, is_lake], [LAND, LAKE], OCEAN).astype(np.int32)
        for row, column in np.argwhere(is_land).tolist():
            for tile in self.tiling.neighbours(row, column):
                kinds[tile] = COAST if kinds[tile] == OCEAN else kinds[tile]
        return kinds

    def biome(self, biomes: Biomes, waters: Waters, is_land: Mask) -> Indices:
        """The commonest biome on a land tile's land, or on any other tile's water."""
        is_own = waters.wet[:-1, :-1].ravel() != is_land.ravel()[self._tile_of_cell]
        kinds = int(biomes.max()) + 1 - NO_BIOME
        pairs = self._tile_of_cell * kinds + (biomes[:-1, :-1].ravel() - NO_BIOME)
        # The other samples count for next to nothing, but decide if there are no others.
        counts = np.bincount(pairs, is_own + 2.0**-12, is_land.size * kinds)
        commonest = counts.reshape(-1, kinds).argmax(axis=1) + NO_BIOME
        return self._as_originals(commonest.astype(np.int32))

    def regions(self, tiles: Mask) -> Indices:
        """These tiles' connected parts, numbered from 1 with the largest first. The rest are 0."""
        parts: list[list[tuple[int, int]]] = []
        unseen = tiles.copy()
        for row, column in np.argwhere(tiles).tolist():
            if unseen[row, column]:
                unseen[row, column] = False
                parts.append(part := [(row, column)])
                for tile in part:
                    for other in self.tiling.neighbours(*tile):
                        if unseen[other]:
                            unseen[other] = False
                            part.append(other)
        numbers = np.zeros(tiles.shape, np.int32)
        for number, part in enumerate(sorted(parts, key=len, reverse=True), 1):
            numbers[tuple(np.transpose(part))] = number
        return numbers

    def crossing_seconds(self, movement: Movement) -> Floats:
        """At the mean pace of its open cells. Infinite if most of it cannot be crossed."""
        is_open = self.mean(movement.passable)
        steps = self.mean(np.where(movement.passable, movement.costs, 0)) / is_open.clip(0.5)
        return np.where(is_open >= 0.5, steps * movement.step * WORKING_SIZE, np.inf)
