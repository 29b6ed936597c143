"""The full-detail heights and water, made to agree with the working grid."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Mask, read_only
from playground.core.compiling import kernel
from playground.core.threads import in_bands
from playground.generators.terrain.channels import Pair, nearest_channel
from playground.generators.terrain.ground import Ground, any_corner
from playground.generators.terrain.waters import Waters

CLEARANCE = 1e-4
_BANK_WIDTH = 1.3
"""In working cells."""
# In samples. A river as wide as a sample's diagonal is unbroken at any detail.
_MIN_HALF_WIDTH = 0.71


@dataclass(frozen=True, eq=False)
class Surface:
    heights: Field
    water: Mask


class Beds(NamedTuple):
    """How rivers are cut into the land, in units."""

    depth: float = 0.004
    kept_rise: float = 0.0
    """If above 0: a deeper bed is kept, and so is a bank that rises by less than this a cell."""


def finish_surface(
    heights: Field, waters: Waters, wrap: bool, conform: bool, beds: Beds
) -> Surface:
    """Flood the land and cut the rivers' beds.

    With `conform`, detail may shape the shore only between a wet working sample and a dry one.
    Everywhere else the heights are held on their side of the water.
    """
    rows, columns = heights.shape
    step = (columns - 1) // (waters.wet.shape[1] - 1)
    surface = Surface(np.empty_like(heights), np.empty(heights.shape, np.bool_))
    heights, wet, level = read_only(heights), read_only(waters.wet), read_only(waters.level)

    def band(first: int, stop: int) -> None:
        land, water = surface.heights[first:stop], surface.water[first:stop]
        _flood(heights[first:stop], first, step.bit_length() - 1, wet, level, conform, land, water)
        origin, spacing = (0, first / step), (1 / step, 1 / step)
        channel = nearest_channel(
            waters.segments, origin, spacing, land.shape, _BANK_WIDTH, _MIN_HALF_WIDTH / step
        )
        _cut_beds(*channel, beds, land, water)

    in_bands(band, rows, columns, least=32)
    if wrap:
        surface.heights[:, -1], surface.water[:, -1] = surface.heights[:, 0], surface.water[:, 0]
    return surface


def with_beds(land: Field, segments: Field, origin: Pair, step: float) -> Field:
    """A grid of heights with the rivers' beds cut. Its origin and step are in working cells."""
    land = land.astype(np.float32)
    channel = nearest_channel(
        segments, origin, (step, step), land.shape, _BANK_WIDTH, _MIN_HALF_WIDTH * step
    )
    _cut_beds(*channel, Beds(), land, np.zeros(land.shape, np.bool_))
    return land


def keep_dry(surface: Surface, ground: Ground, sea_level: float) -> None:
    """Fill the pools that added detail has made in dry cells, where things already stand."""
    step = (len(surface.water) - 1) // len(ground.dry)
    dry = np.pad(ground.dry.repeat(step, 0).repeat(step, 1), ((1, 1), (0, 0)))
    dry = np.pad(dry, ((0, 0), (1, 1)), "wrap" if ground.wrap else "constant")
    flooded = surface.water & any_corner(dry)
    surface.heights[flooded] = np.maximum(surface.heights[flooded], sea_level + CLEARANCE)
    surface.water[flooded] = False


@kernel
def _flood(
    heights: Field,
    first: int,
    shift: int,
    wet: Mask,
    level: Field,
    conform: bool,
    land: Field,
    water: Mask,
) -> None:
    """Each sample looks at the one, two or four working samples that it lies between."""
    last = (1 << shift) - 1
    for row in range(len(heights)):
        north, south = (first + row) >> shift, (first + row + last) >> shift
        for half_step in range(2 * wet.shape[1] - 1):
            west, east = np.uint64(half_step >> 1), np.uint64((half_step + 1) >> 1)
            count = wet[north, west] + wet[north, east] + wet[south, west] + wet[south, east]
            surface = max(
                level[north, west], level[north, east], level[south, west], level[south, east]
            )
            low = surface + np.float32(CLEARANCE) if conform and count == 0 else np.float32(-np.inf)
            high = surface - np.float32(CLEARANCE) if conform and count == 4 else np.float32(np.inf)
            start = (half_step >> 1 << shift) + (half_step & 1)
            for column in range(
                np.uint64(start), np.uint64(start + (last if half_step & 1 else 1))
            ):
                land[row, column] = height = min(max(heights[row, column], low), high)
                water[row, column] = height < surface


@kernel
def _cut_beds(distances: Field, level: Field, beds: Beds, land: Field, water: Mask) -> None:
    """A flat bed under the river's level, and banks that ease back up to the land."""
    for row in range(len(land)):
        for column in range(land.shape[1]):
            distance, height = distances[row, column], land[row, column]
            if distance >= np.float32(_BANK_WIDTH):
                continue
            surface = level[row, column]
            if distance < 0:
                bed = surface - beds.depth * min(0.3 - 3 * distance, 1)
                land[row, column] = (
                    min(height, bed) if water[row, column] or beds.kept_rise else bed
                )
                water[row, column] = True
            elif not water[row, column]:
                along = distance / _BANK_WIDTH
                edge = surface + CLEARANCE
                eased = edge + (height - edge) * along * (2 - along)
                kept = min(height, edge + beds.kept_rise * distance)
                land[row, column] = max(eased, kept) if beds.kept_rise else eased
