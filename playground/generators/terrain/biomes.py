"""Which biome each sample has, and how biomes blend at their borders."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Mask, Scalar
from playground.core.random import Stream, derive
from playground.core.threads import banded
from playground.generators.symmetric_grids import copied
from playground.generators.terrain.brushing import Brush
from playground.generators.terrain.noise import noise
from playground.recipe.rules.fields import asks_for_water
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.biomes import Biome
from playground.recipe.sections.land import Layout
from playground.recipe.sections.painting import BiomeStroke

Biomes = NDArray[np.int8]
"""For each sample, an index into the recipe's list of biomes."""

NO_BIOME = -1
BLEND_REACH = 3
# In tiles: how far noise displaces the border of a painted biome.
_BORDER_WARP = 0.11


def classify(
    biomes: Sequence[Biome], holds: Callable[[Rule], Mask], painted: Biomes, wet: Mask
) -> Biomes:
    """For each sample, the painted biome, or else the first whose rules hold.

    Paint covers water only if the biome's rules ask for water, and land only if they allow it.
    """
    found = np.full(wet.shape, NO_BIOME, np.int8)
    unclaimed = np.ones(wet.shape, np.bool_)
    for number, biome in enumerate(biomes):
        claimed = unclaimed.copy()
        for rule in biome.rules:
            assert isinstance(rule, Rule)
            if claimed.any():
                claimed &= holds(rule)
        found += claimed.view(np.int8) * np.int8(number - NO_BIOME)
        unclaimed ^= claimed
    if (is_painted := painted != NO_BIOME).any():
        on_water = by_biome([asks_for_water(each.rules) for each in biomes], False)[painted]
        on_land = by_biome([not needs_water(each) for each in biomes], True)[painted]
        np.copyto(found, painted, where=is_painted & np.where(wet, on_water, on_land))
    return found


def needs_water(biome: Biome) -> bool:
    """Whether its rules leave it no dry ground."""
    about_depth = (rule for rule in biome.rules if isinstance(rule, Rule) and rule.name == "depth")
    return not all(rule.holds(np.zeros(())) for rule in about_depth)


def paint_biomes(
    strokes: Sequence[BiomeStroke], names: Sequence[str], layout: Layout, seed: int, size: int
) -> Biomes:
    """`NO_BIOME` where nothing is painted. Strokes of biomes not in `names` are skipped."""
    if not strokes:
        return np.full((1, 1), NO_BIOME, np.int8)
    down, across = (
        noise(derive(seed, Stream.BIOMES, axis), layout.tiling, 0.8, size=size) for axis in range(2)
    )
    painted, symmetry = np.full(down.shape, NO_BIOME, np.int8), layout.symmetry_in_tiles
    numbers = {name.casefold(): number for number, name in enumerate(names)} | {"": NO_BIOME}
    brush = Brush.over(painted.shape, symmetry)
    for stroke in strokes:
        if (number := numbers.get(stroke.biome.casefold())) is not None:
            rows, is_touched = brush.touched(stroke)
            painted[rows][is_touched] = number
    rows_at, columns_at = np.indices(painted.shape, np.int32) + np.rint(
        np.stack([down, across]) * np.float32(_BORDER_WARP * size)
    ).astype(np.int32)
    last_row, last_column = np.subtract(painted.shape, 1)
    columns_at = columns_at % last_column if layout.wrap else columns_at.clip(0, last_column)
    return copied(painted[rows_at.clip(0, last_row), columns_at], symmetry)


def by_biome(values: Sequence[float], otherwise: float) -> np.ndarray:
    """A look-up table to index with biomes. `NO_BIOME` is -1, so it finds `otherwise`."""
    table = np.array([*values, otherwise])
    return table if table.dtype == np.bool_ else table.astype(np.float32)


@banded
def looked_up(found: Biomes, *, table: np.ndarray) -> np.ndarray:
    """Each sample's entry in a table from `by_biome`."""
    return np.asarray(table.take(found))


def among(found: Biomes, numbers: Iterable[int]) -> Mask:
    """Where any of these biomes lies. A few comparisons cost far less than a look-up in a table."""
    is_among = np.zeros(found.shape, np.bool_)
    for number in numbers:
        is_among |= found == number
    return is_among


def frozen_samples(biomes: Sequence[Biome], found: Biomes) -> Mask:
    return among(found, (number for number, biome in enumerate(biomes) if biome.frozen))


def with_margin(grid: NDArray[Scalar], wrap: bool) -> NDArray[Scalar]:
    """With `BLEND_REACH` more samples on each side."""
    around = np.pad(grid, BLEND_REACH, "edge")
    if wrap:
        steps = np.arange(-BLEND_REACH, BLEND_REACH + 1)
        beside = around[:, BLEND_REACH + steps % (grid.shape[1] - 1)]
        around[:, :BLEND_REACH], around[:, -1 - BLEND_REACH :] = np.hsplit(beside, [BLEND_REACH])
    return around


def blended(values: Field, wrap: bool) -> Field:
    """Blend a per-biome value across borders, with a separable 1, 2, 3, 4, 3, 2, 1 filter."""
    return _filtered(with_margin(values, wrap))


@banded
def _filtered(around: Field) -> Field:
    for step in (1, 2, 1, 2):
        around = around[step:] + around[:-step]
        around = around[:, step:] + around[:, :-step]
    return np.asarray(around * np.float32(1 / 256))
