"""The colour of the ground that biomes give, on the working grid."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Mask, Picture
from playground.images import ramp
from playground.recipe.biomes import Biome
from playground.terrain.biomes import (
    BLEND_REACH,
    NO_BIOME,
    Biomes,
    by_biome,
    spread,
    with_margin,
)
from playground.terrain.cover import COVERS, DRY_GRASS, GRASS, LUSH_FROM, LUSH_TO, SLOPE_DRIES

_SHADES = 32


def soil_colours(
    biomes: Sequence[Biome], found: Biomes, wet: Mask, moisture: Field, gradient: Field, wrap: bool
) -> Picture:
    """Its alpha is the biomes' opacity. Where there is no biome it has the colours of grass."""
    is_open = wet
    if (is_frozen := by_biome([each.frozen for each in biomes], False)).any():
        is_open = wet & ~is_frozen.take(found)
    lushness = (moisture - np.float32(SLOPE_DRIES) * gradient - np.float32(LUSH_FROM)) * np.float32(
        _SHADES / (LUSH_TO - LUSH_FROM)
    )
    shades = lushness.clip(0, _SHADES - 1).astype(np.int16)
    shades += (_with_shores_grown(found, is_open, wrap) - NO_BIOME).astype(np.int16) * _SHADES
    looks = tuple((each.dry_colour, each.colour, each.opacity) for each in biomes)
    # Four channels of 16 bits add up as one number, and the high byte of each sum is its mean.
    sums = spread(_table(looks).take(with_margin(shades, wrap)))
    return np.ascontiguousarray(sums[..., None].view(np.uint8)[..., 1::2])


def _with_shores_grown(found: Biomes, is_open_water: Mask, wrap: bool) -> Biomes:
    """Water takes a biome from the land near it, so that its own colour does not blend ashore."""
    below_all = np.int8(NO_BIOME - 1)
    grown = with_margin(np.where(is_open_water, below_all, found), wrap)
    for step in (1, 2, BLEND_REACH):
        grown = np.maximum(grown[step:], grown[:-step])
        grown = np.maximum(grown[:, step:], grown[:, :-step])
    return np.where(is_open_water & (grown != below_all), grown, found)


@lru_cache(maxsize=8)
def _table(looks: tuple[tuple[str, str, float], ...]) -> NDArray[np.uint64]:
    """For no biome and then each in turn, its shades from dry to damp."""
    along = (np.arange(_SHADES) + 0.5) / _SHADES
    rows = []
    for dry, damp, opacity in ((COVERS[DRY_GRASS].colour, COVERS[GRASS].colour, 0), *looks):
        rows.append(ramp([dry, damp], along * along * (3 - 2 * along)))
        rows[-1][:, 3] = round(255 * opacity)
    return np.vstack(rows).astype(np.uint16).view(np.uint64).ravel()
