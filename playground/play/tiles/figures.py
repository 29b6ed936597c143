"""The working grid's cells, summed up tile by tile."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, read_only, with_border
from playground.core.compiling import kernel
from playground.core.lazy import cached_property
from playground.core.symmetry import Symmetry
from playground.core.text import marked
from playground.core.threads import banded
from playground.core.tiling import Tiling
from playground.generators.terrain.biomes import NO_BIOME, Biomes
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.ground import Ground, any_corner
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.sea import sea_among
from playground.generators.terrain.waters import Waters
from playground.play.tactics.movement import Movement

WATERS = ("land", marked("lake"), marked("coast"), marked("ocean"))
LAND, LAKE, COAST, OCEAN = range(4)


@dataclass(frozen=True, eq=False)
class TileFigures:
    """Each result is rows × columns."""

    tiling: Tiling
    ground: Ground

    @cached_property
    def tile_of_cell(self) -> Indices:
        y, x = ((np.arange(count) + 0.5) / WORKING_SIZE for count in self.ground.dry.shape)
        return read_only(
            _tile_numbers(np.broadcast_to(y[:, None], (len(y), len(x))), x=x, tiling=self.tiling)
        )

    @cached_property
    def _cell_counts(self) -> Floats:
        return self.total(np.ones_like(self.ground.dry))

    @cached_property
    def symmetry(self) -> Symmetry:
        """In tile widths. Square tiles have none if there are three or six copies."""
        symmetry = self.ground.symmetry
        fits = symmetry.is_exact or self.tiling.is_hex
        return Symmetry.of(symmetry.kind if fits else "none", self.tiling)

    @cached_property
    def _originals(self) -> NDArray[np.intp]:
        """For each tile, the number of whichever is farthest west of it and its twins."""
        twins = self.symmetry.twin_tiles(self.tiling)
        order = self.tiling.centres()[..., 0] * twins[0].size * 2 + twins[0]
        return np.asarray(np.take_along_axis(twins, order.take(twins).argmin(axis=0)[None], 0)[0])

    def _as_originals(self, values: np.ndarray) -> np.ndarray:
        """Give twin tiles the same value, since cells on a border fall differently for each."""
        return np.asarray(values[self._originals])

    def total(self, cells: np.ndarray) -> Floats:
        totals = np.zeros(self._originals.size)
        _add_up(
            self.tile_of_cell.ravel(),
            read_only(cells.astype(np.float32, copy=False)).ravel(),
            totals,
        )
        return self._as_originals(totals)

    def mean(self, cells: np.ndarray) -> Floats:
        return self.total(cells) / self._cell_counts

    def water(self, waters: Waters) -> Indices:
        """One of `WATERS`, by what most of the tile is. The coast is the sea beside land."""
        wet = self.ground.at_sea(waters)
        is_land = self.mean(wet) <= 0.5
        is_lake = 2 * self.total(wet & any_corner(waters.lakes())) > self.total(wet)
        # A bay whose mouth is too narrow for a tile of water is enclosed, in a tile game.
        is_lake |= ~sea_among(self.regions(~is_land), 1, self.tiling.wrap)
        around = with_border(self._as_bricks(is_land), self.tiling.wrap)
        beside = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
        is_coast = self._as_tiles(beside)
        return np.select([is_land, is_lake, is_coast], [LAND, LAKE, COAST], OCEAN).astype(np.int32)

    def biome(self, biomes: Biomes, waters: Waters, is_land: Mask) -> Indices:
        """The commonest biome on a land tile's land, or on any other tile's water."""
        kinds = int(biomes.max()) + 1 - NO_BIOME
        pairs, weights = _votes(
            self.tile_of_cell, biomes[:-1, :-1], waters.wet[:-1, :-1], is_land=is_land, kinds=kinds
        )
        counts = np.zeros(is_land.size * kinds)
        _add_up(read_only(pairs).ravel(), read_only(weights).ravel(), counts)
        commonest = counts.reshape(-1, kinds).argmax(axis=1) + NO_BIOME
        return self._as_originals(commonest.astype(np.int32))

    def regions(self, tiles: Mask) -> Indices:
        """These tiles' connected parts, numbered from 1 with the largest first. The rest are 0."""
        labels = self._as_tiles(label_regions(self._as_bricks(tiles), self.tiling.wrap))
        _, firsts, parts, sizes = np.unique_all(labels[tiles])
        numbers = np.zeros(tiles.shape, np.int32)
        numbers[tiles] = np.lexsort((firsts, -sizes)).argsort()[parts] + 1
        return numbers

    @cached_property
    def _bricks(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """For each tile, the row and the two columns that it fills in a brick wall.

        Bricks touch along their sides just as the tiles do, whether those are squares or hexes.
        """
        rows, columns, halves = np.indices((self.tiling.rows, self.tiling.columns, 2))
        columns = 2 * columns + halves + rows % 2 * self.tiling.is_hex
        return rows, columns % (2 * self.tiling.columns) if self.tiling.wrap else columns

    def _as_bricks(self, tiles: Mask) -> Mask:
        wall = np.zeros((len(tiles), self._bricks[1].max() + 1), np.bool_)
        wall[self._bricks] = tiles[..., None]
        return wall

    def _as_tiles(self, wall: np.ndarray) -> np.ndarray:
        return np.asarray(wall[self._bricks].max(axis=2))

    def crossing_seconds(self, movement: Movement, counted: Mask | None = None) -> Floats:
        """At the mean pace of its open cells, of all or of these. Infinite if most are closed."""
        is_open = movement.passable if counted is None else movement.passable & counted
        open_cells = self.total(is_open)
        cells = self._cell_counts if counted is None else self.total(counted)
        steps = self.total(np.where(is_open, movement.costs, 0)) / open_cells.clip(1)
        return np.where(
            2 * open_cells >= cells.clip(1), steps * movement.step * WORKING_SIZE, np.inf
        )


@banded
def _tile_numbers(y: Floats, *, x: Floats, tiling: Tiling) -> Indices:
    rows, columns = tiling.tile_at(x[None], y[:, :1])
    return rows * tiling.columns + columns


@banded
def _votes(
    tiles: Indices, biomes: Biomes, wet: Mask, *, is_land: Mask, kinds: int
) -> tuple[Indices, Field]:
    """Each sample's pair of tile and biome, and its weight."""
    # Water on a land tile, or the reverse, counts for next to nothing, but decides if it is all.
    weights = (wet != is_land.take(tiles)) + np.float32(2**-12)
    return tiles * kinds + (biomes - NO_BIOME), weights


@kernel
def _add_up(bins: Indices, values: Field, totals: Floats) -> None:
    """As `np.bincount` does, but with no wider copies of the arrays."""
    current, total = np.uint32(0), 0.0
    for at in range(len(bins)):
        if bins[at] != current:
            totals[current], current = total, np.uint32(bins[at])
            total = totals[current]
        total += values[at]
    totals[current] = total
