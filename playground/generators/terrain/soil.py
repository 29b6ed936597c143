"""The colour of the ground that biomes give, on the working grid."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Mask, Packed, Picture, read_only
from playground.core.compiling import inlined, kernel
from playground.core.images import ramp, rgba
from playground.core.pixels import as_channel, channel, packed
from playground.generators.terrain.biomes import (
    BLEND_REACH,
    NO_BIOME,
    Biomes,
    frozen_samples,
    with_margin,
)
from playground.generators.terrain.cover import (
    COVERS,
    DRY_GRASS,
    GRASS,
    LUSH_FROM,
    LUSH_TO,
    ROCK,
    SAND,
    SLOPE_DRIES,
    SNOW,
)
from playground.recipe.sections.biomes import Biome

SHADES = 32
"""Of each biome, from dry to damp."""
COVER_COLOURS = np.array([rgba(cover.colour) for cover in COVERS], np.float32)
# The filter of `biomes.blended`. In two dimensions its weights add up to 256.
_WEIGHTS, _SPAN = np.array([1, 2, 3, 4, 3, 2, 1], np.uint16), 2 * BLEND_REACH + 1


def soil_colours(
    biomes: Sequence[Biome], found: Biomes, wet: Mask, moisture: Field, gradient: Field, wrap: bool
) -> Picture:
    """Its alpha is the biomes' opacity. Where there is no biome it has the colours of grass."""
    is_open, shades = wet & ~frozen_samples(biomes, found), np.empty(found.shape, np.uint16)
    ashore = _dilated_into_water(found, is_open, wrap).ravel()
    _choose_shades(ashore, read_only(moisture).ravel(), read_only(gradient).ravel(), shades.ravel())
    table = _table(_looks(biomes))
    around, soil = with_margin(shades, wrap), np.empty((*found.shape, 4), np.uint8)
    lines = np.empty((_SPAN + 1, around.shape[1]), np.uint64)
    _blend(table, around, lines, lines.view(np.uint16), soil.reshape(len(soil), -1))
    return soil


def soil_shades(biomes: Sequence[Biome]) -> Packed:
    """The table of colours that `shade_of` indexes."""
    return packed(_table(_looks(biomes)).view(np.uint16).astype(np.uint8).reshape(-1, 4))


def _looks(biomes: Sequence[Biome]) -> tuple[tuple[str, str, float], ...]:
    return tuple((each.dry_colour, each.colour, each.opacity) for each in biomes)


def _dilated_into_water(found: Biomes, is_open_water: Mask, wrap: bool) -> Biomes:
    """Dilate the land's biomes into the water, so that the water's colour does not bleed ashore."""
    below_all = np.int8(NO_BIOME - 1)
    dilated = with_margin(np.where(is_open_water, below_all, found), wrap)
    for step in (1, 2, BLEND_REACH):
        dilated = np.maximum(dilated[step:], dilated[:-step])
        dilated = np.maximum(dilated[:, step:], dilated[:, :-step])
    return np.where(is_open_water & (dilated != below_all), dilated, found)


@lru_cache(maxsize=8)
def _table(colours: tuple[tuple[str, str, float], ...]) -> NDArray[np.uint64]:
    """For no biome and then each in turn, its shades from dry to damp."""
    along = (np.arange(SHADES) + 0.5) / SHADES
    rows = []
    for dry, damp, opacity in ((COVERS[DRY_GRASS].colour, COVERS[GRASS].colour, 0), *colours):
        rows.append(ramp([dry, damp], along * along * (3 - 2 * along)))
        rows[-1][:, 3] = round(255 * opacity)
    return np.vstack(rows).astype(np.uint16).view(np.uint64).ravel()


@kernel
def _choose_shades(
    biomes: Biomes, moisture: Field, gradient: Field, shades: NDArray[np.uint16]
) -> None:
    for at in range(len(shades)):
        shades[at] = shade_of(biomes[at], moisture[at], gradient[at])


@inlined
def shade_of(biome: np.int8, moisture: np.float32, gradient: np.float32) -> int:
    """Its index in the table of colours."""
    lushness = moisture - np.float32(SLOPE_DRIES) * gradient - np.float32(LUSH_FROM)
    lushness *= np.float32(SHADES / (LUSH_TO - LUSH_FROM))
    shade = np.int32(min(max(lushness, np.float32(0)), np.float32(SHADES - 1)))
    return int(shade + (biome - NO_BIOME) * SHADES)


@kernel
def _blend(
    table: NDArray[np.uint64],
    around: NDArray[np.uint16],
    lines: NDArray[np.uint64],
    channels: NDArray[np.uint16],
    soil: NDArray[np.uint8],
) -> None:
    """`lines` holds the last seven rows' colours and their sum. `channels` is a view of it."""
    for row in range(len(around)):
        line, shades = lines[row % _SPAN], around[row]
        for column in range(len(line)):
            line[column] = table[shades[column]]
        first = row + 1 - _SPAN
        if first < 0:
            continue
        sums, means = channels[_SPAN], soil[first]
        sums[:] = 0
        for tap in range(_SPAN):
            values, weight = channels[(first + tap) % _SPAN], _WEIGHTS[tap]
            for at in range(len(sums)):
                sums[at] += weight * values[at]
        for at in range(len(means)):
            total = np.uint16(0)
            for tap in range(_SPAN):
                total = np.uint16(total + _WEIGHTS[tap] * sums[at + 4 * tap])
            means[at] = total >> 8


@kernel
def mix_rows(
    weights: Field,
    colours: Field,
    soil: Packed,
    moisture: Field,
    ground: Packed,
    first: int,
    stop: int,
) -> None:
    """The biome's colour replaces the grass. It also hides sand, rock and snow by its opacity."""
    one = np.float32(1)
    for row in range(first, stop):
        pixels, wetness, biome = ground[row], moisture[row], soil[row]
        for column in range(len(pixels)):
            showing = one - channel(biome[column], 24) * np.float32(1 / 255)
            sand, rock = showing * weights[SAND, row, column], showing * weights[ROCK, row, column]
            snow = showing * weights[SNOW, row, column]
            # Grass goes on darkening where the ground is wetter still.
            wet = min(max(wetness[column], np.float32(0)), np.float32(1.3))
            change = (
                showing * weights[GRASS, row, column] * (np.float32(0.15) - np.float32(0.22) * wet)
            )
            own, pixel = one - sand - rock - snow + change, np.uint32(0xFF000000)
            for place in range(3):
                value = own * channel(biome[column], 8 * place) + sand * colours[SAND, place]
                value += rock * colours[ROCK, place] + snow * colours[SNOW, place]
                pixel |= as_channel(value, 8 * place)
            pixels[column] = pixel
