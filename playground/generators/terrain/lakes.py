"""Fills the land's sinks (closed depressions) with lakes or with silt."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from playground.core.arrays import Field, Mask, with_border
from playground.core.symmetry import Symmetry
from playground.generators.symmetric_grids import image_numbers, images_of, snapped
from playground.generators.terrain.drainage import Drainage, drain
from playground.generators.terrain.smoothing import add_seam, blur, drop_seam
from playground.recipe.sections.water import Water

_LAKE_DEPTH, _SHORE_RISE = 0.025, 0.004
# A depression this large and deep would drown whole tiles if it filled to its brim.
_BASIN_CELLS, _BASIN_DEPTH = 400, 0.012
_NESTED_BASINS = 3


@dataclass(frozen=True, eq=False)
class _Sinks:
    inside: Mask
    labels: NDArray[np.intp]
    """For each sample inside, the index of its depression."""
    count: int

    @classmethod
    def of(cls, land: Field, filled: Field) -> Self:
        inside = filled > land
        # Each depression has its own spill height, so that identifies it.
        brims, labels = np.unique(filled[inside], return_inverse=True)
        return cls(inside, labels, len(brims))

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(self.labels, values, self.count)

    def greatest(self, values: Field) -> Field:
        greatest = np.zeros(self.count, np.float32)
        np.maximum.at(greatest, self.labels, values)
        return greatest


def place_lakes(
    land: Field, level: Field, outlets: Mask | bool, water: Water, symmetry: Symmetry, step: int
) -> tuple[Field, Field, Drainage]:
    """The land with its depressions filled, the water's level, and the drainage.

    Each sample stands for `step` × `step` of the working grid's.
    """
    natural, land, level = land, land.copy(), level.copy()
    sea_level = np.float32(water.sea_level)
    wrap = symmetry.wrap
    amount = water.lakes

    def exact(field: Field) -> Field:
        return drop_seam(snapped(add_seam(field, wrap), symmetry), wrap) if symmetry else field

    def symmetric(land: Field, level: Field) -> tuple[Field, Field]:
        """Rounding and ties would otherwise break the symmetry."""
        if symmetry.is_exact:
            return exact(land), exact(level)
        return _with_all_twins(natural, land, level, symmetry)

    # A puddle below sea level is not an outlet, or a large river might end in it.
    in_sea = land < sea_level
    open_sea = in_sea & (exact(_blurred(in_sea.astype(np.float32), 3 // step, wrap)) > 0.5)
    for nesting in range(_NESTED_BASINS + 1):
        drainage = drain(land, open_sea | outlets | (level > sea_level), wrap)
        sinks = _Sinks.of(np.maximum(land, level), drainage.filled)
        area, volume = sinks.total(), sinks.total((drainage.filled - land)[sinks.inside])
        is_basin = (area * step**2 > _BASIN_CELLS) & (volume > _BASIN_DEPTH * area)
        if nesting == _NESTED_BASINS or not is_basin.any():
            break
        _add_closed_lakes(land, level, sinks, is_basin, amount, wrap, step)
        land, level = symmetric(land, level)
    _fill_to_brims(land, level, drainage.filled, sinks, amount, wrap, step)
    return *symmetric(land, level), drainage


def _with_all_twins(
    natural: Field, land: Field, level: Field, symmetry: Symmetry
) -> tuple[Field, Field]:
    """Each copy gets every lake that any has. Copying one part could cut a lake off at a seam."""
    twins = image_numbers(land.shape, symmetry)
    is_changed = (land != natural).take(twins).any(axis=0)
    land = np.where(is_changed, images_of(land, symmetry).min(axis=0), land)
    around = sliding_window_view(with_border(level.take(twins).max(axis=0), False), land.shape)
    highest = around.max(axis=(0, 1))
    return land, np.where(is_changed & (land < highest), highest, level)


def _add_closed_lakes(
    land: Field, level: Field, sinks: _Sinks, is_basin: Mask, amount: float, wrap: bool, step: int
) -> None:
    """Give each basin an endorheic lake, with no outflow, on the lowest part of its floor."""
    chosen = is_basin[sinks.labels]
    samples, basin = np.flatnonzero(sinks.inside)[chosen], sinks.labels[chosen]
    floor = _blurred(land, 3 // step, wrap).ravel()[samples]
    order = np.lexsort((floor, basin))
    for part in np.split(order, np.flatnonzero(np.diff(basin[order])) + 1):
        lake = part[: int(math.ceil(30 / step**2) + 0.14 * amount * len(part))]
        surface = floor[lake[-1]]
        # The shore is levelled too, or water would spill over what the blur had hidden.
        shore, above = samples[part[len(lake) :]], floor[part[len(lake) :]] - surface
        land.flat[shore] = np.maximum(
            land.flat[shore], surface + _SHORE_RISE * above / (above + _SHORE_RISE / 8)
        )
        depth = surface - floor[lake]
        land.flat[samples[lake]] = surface - depth * max(_LAKE_DEPTH / (depth[0] + 1e-9), 1) - 1e-5
        level.flat[samples[lake]] = np.maximum(level.flat[samples[lake]], surface)


def _fill_to_brims(
    land: Field, level: Field, filled: Field, sinks: _Sinks, amount: float, wrap: bool, step: int
) -> None:
    """Keep a lake in the deep part of each large depression, and silt up the rest.

    Silt lies a little above the brim, in the shape of the old bottom, so it is never dead flat.
    """
    inside, labels = sinks.inside, sinks.labels
    depth = np.minimum(_blurred(filled - land, 1, wrap), 4 * (filled - land))[inside]
    deepest = sinks.greatest(depth)
    shore = np.float32(0.7 - 0.6 * amount) * deepest
    # Times `step`, not its square: a coarse grid dams valleys, and would dot them with lakes.
    is_large = sinks.total(depth > shore[labels]) * step >= 8 + 120 * (1 - amount)
    is_lake = is_large & (deepest > 0.001 + 0.004 * (1 - amount)) & (amount > 0)
    # A shallow lake is dug deeper, so that its shore is a clear line.
    digging = np.maximum(_LAKE_DEPTH / (deepest - shore + 1e-9), 1)[labels]
    below_shore = (np.where(is_lake, shore, np.inf)[labels] - depth) * digging
    land[inside] = filled[inside] + np.minimum(depth.clip(0, _BASIN_DEPTH) / 3, below_shore)
    np.copyto(level, filled, where=inside & (land < filled))


def _blurred(field: Field, reach: int, wrap: bool) -> Field:
    """Blurred, so that a shore does not run up every gully."""
    return drop_seam(blur(add_seam(field, wrap), reach, wrap), wrap)
