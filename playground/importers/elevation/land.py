"""A heightmap with its voids filled, and its size as the file or the user gives it."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from playground.core import checks
from playground.core.arrays import Field, Mask
from playground.core.text import tr
from playground.importers.elevation import repairs
from playground.importers.elevation.files import RawLayout, read_source
from playground.importers.elevation.fitting import Dimensions, within_ranges
from playground.importers.elevation.raster import FARTHEST, Raster
from playground.importers.elevation.reading import Decoded, decode, no_data_refusal
from playground.recipe.model import Recipe
from playground.recipe.sections.heightmaps import rounded_to_16_bits

_ASSUMED_SPACING = 30.0
# Land that comes within so many metres of 0 has a coast, and its large voids are the sea.
_COASTAL = 5.0
# If this share of the samples are exactly 0, they are the sea: many datasets have no depths.
_FLAT_SEA = 0.001


@dataclass(frozen=True, eq=False)
class Land:
    heights: Field
    """In any unit, since the recipe stretches them between two heights of its own."""
    dimensions: Dimensions
    assumptions: tuple[str, ...] = ()
    unknown_units: tuple[str, str] = ("", "")
    """The names of its grid's unit and its heights' unit, where those are not recognised."""

    @property
    def notes(self) -> list[str]:
        """What the user must be told. Options are named between backquotes."""
        factor = within_ranges(self.dimensions).factor
        if factor == 1:
            return list(self.assumptions)
        ratio = 1 / factor
        scaling = (
            tr(
                "The land is too large for a map, so it is scaled down evenly, 1 to {ratio:,.1f}.",
                ratio=ratio,
            )
            if factor < 1
            else tr(
                "The land is too small for a map, so it is scaled up evenly, {factor:,.1f} to 1.",
                factor=factor,
            )
        )
        return [*self.assumptions, scaling]

    @property
    def terrace_notes(self) -> list[str]:
        """A real place in whole metres has steps too, but they are small beside its samples."""
        if self.dimensions.is_real or not repairs.terrace_step(self.heights):
            return []
        return [tr("Its 8 bits of height will show as terraces. `smooth_terraces` mends that.")]

    def smoothed(self) -> "Land":
        if not (step := repairs.terrace_step(self.heights)):
            return self
        heights = repairs.without_terraces(self.heights, step)
        return replace(
            self, heights=rounded_to_16_bits((heights - heights.min()) / np.ptp(heights))
        )

    def measured(
        self,
        recipe: Recipe,
        metres_wide: float | None = None,
        lowest: float | None = None,
        highest: float | None = None,
        shore: float | None = None,
    ) -> "Land":
        """With the user's figures in place of the file's."""
        self._check_units(metres_wide, lowest, highest)
        known, assumptions, (rows, columns) = self.dimensions, self.assumptions, self.heights.shape
        if metres_wide is None and known.size is None and known.span is not None:
            metres_wide = _ASSUMED_SPACING * max(columns - 1, 1)
            assumptions += (
                tr(
                    "It does not say how wide it is, so {metres_wide:,.0f} m is taken. To "
                    "correct that, set `metres_wide`.",
                    metres_wide=metres_wide,
                ),
            )
        if metres_wide is not None:
            across, down = known.size or (max(columns - 1, 1), max(rows - 1, 1))
            wide = checks.number("`metres_wide`", metres_wide, 0.001, FARTHEST)
            known = replace(known, size=(wide, wide * down / across))
        if shore is not None:
            known = replace(known, shore=_height("shore", shore))
            assumptions = tuple(each for each in assumptions if "`shore`" not in each)
        if (lowest, highest) != (None, None):
            low, high = known.span or span_in(recipe)
            low = low if lowest is None else _height("lowest", lowest)
            high = high if highest is None else _height("highest", highest)
            if low > high:
                raise ValueError(
                    tr(
                        "`lowest` is {low:g} m, which is above `highest`, {high:g} m.",
                        low=low,
                        high=high,
                    )
                )
            known = replace(known, span=(low, high), shore=known.shore or 0.0)
        return Land(self.heights, known, assumptions)

    def _check_units(self, metres_wide: float | None, *span: float | None) -> None:
        (of_grid, of_heights), faults = self.unknown_units, []
        if of_grid and metres_wide is None:
            faults.append(
                tr(
                    "Its grid is in “{unit}”, which is not a known unit. Set `metres_wide`.",
                    unit=of_grid,
                )
            )
        if of_heights and None in span:
            low, high = self.dimensions.span or (0, 0)
            faults.append(
                tr(
                    "Its heights run from {low:g} to {high:g} in “{unit}”, which is not a known "
                    "unit. Set `lowest` and `highest`.",
                    low=low,
                    high=high,
                    unit=of_heights,
                )
            )
        if faults:
            raise ValueError(" ".join(faults))


def _height(name: str, value: float) -> float:
    return checks.number(f"`{name}`", value, -FARTHEST, FARTHEST)


def span_in(recipe: Recipe) -> tuple[float, float]:
    """The lowest and highest ground, in metres, that land with no scale of its own gets."""
    scale = recipe.scale.height
    return recipe.heightmap.lowest * scale, recipe.heightmap.highest * scale


def read_land(
    path: Path, layout: RawLayout, flip: bool | None, fill_no_data: bool, encoding: str | None
) -> Land:
    decoded = decode(read_source(path, layout), path.name, encoding, flip)
    raster, heights = decoded.raster, decoded.heights
    down, across = (max(count - 1, 1) for count in heights.shape)
    size = raster.spacing and (raster.spacing[0] * across, raster.spacing[1] * down)
    if raster.to_metres and raster.to_metres[0] < 0:  # It holds depths.
        heights = 1 - heights
    must_stay_exact = raster.is_real or raster.shore is not None
    known = Dimensions(
        size, *_span_and_shore(decoded), raster.is_real, raster.latitudes, must_stay_exact
    )
    land = Land(
        heights, known, raster.notes, (raster.unknown_grid_unit, raster.unknown_height_unit)
    )
    if not decoded.missing.any():
        return land
    large = repairs.large_voids(decoded.missing)
    if large.any() and not fill_no_data:
        raise no_data_refusal(path.name, large)
    return _filled(land, decoded, large)


def _span_and_shore(decoded: Decoded) -> tuple[tuple[float, float] | None, float | None]:
    raster = decoded.raster
    if raster.to_metres is None:
        return None, None
    (gain, offset), samples = raster.to_metres, raster.samples[..., 0][~decoded.missing]
    low, high = sorted(float(each) * gain + offset for each in (samples.min(), samples.max()))
    if raster.shore is not None:
        return (low, high), raster.shore
    has_flat_sea = gain > 0 and np.mean(samples == -offset / gain) > _FLAT_SEA
    return (low, high), _over_flat_sea(raster) if has_flat_sea else 0.0


def _over_flat_sea(raster: Raster) -> float:
    """A shore just high enough to cover ground at 0: half a level, or a few centimetres."""
    if raster.to_metres and raster.samples.dtype.kind in "iu":
        return min(raster.to_metres[0] / 2, 0.5)
    return 0.05


def _filled(land: Land, decoded: Decoded, large: Mask) -> Land:
    heights, known, kind = land.heights, land.dimensions, decoded.raster.samples.dtype
    if large.any():
        valid, (low, high) = heights[~decoded.missing], known.span or (0, 0)
        floor = float(valid.min())
        if known.is_real and 0 <= low <= _COASTAL < high:
            floor -= low * float(np.ptp(valid)) / (high - low)
            known = replace(known, span=(0, high), shore=_over_flat_sea(decoded.raster))
        heights = np.where(large, np.float32(floor), heights)
    if (small := decoded.missing & ~large).any():
        heights = repairs.filled_from_surroundings(heights, small)
    # 16-bit heights take half the space in a recipe.
    if kind.kind in "iu" and kind.itemsize <= 2:
        heights = rounded_to_16_bits(heights)
    return replace(land, heights=heights, dimensions=known)
