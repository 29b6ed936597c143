"""The ground's fine light and dark: shade in gullies, beds in rock, and mottling seen from near."""

import math

import numpy as np

from playground.core.arrays import Field, Floats, Packed
from playground.core.compiling import inlined, kernel
from playground.core.pixels import as_channel, channel
from playground.core.random import draw, uniform
from playground.core.threads import banded, in_bands
from playground.render.canvas import Canvas
from playground.render.viewport import Viewport

# The depth, in working cells, at which a gully is darkest, and how much darker it then is.
_DEEP, _SHADE = 0.35, 0.16
# Bands of colour in one bed of rock, and how far they lighten and darken it.
_BANDS, _BANDING = 7, 0.3
# In metres: the widest mottle. Then the octaves, and how many pixels each needs to show.
_MOTTLE, _OCTAVES, _LEAST_PIXELS = 2.0, 4, 2.5
_MOTTLING = 0.075


def add_texture(ground: Packed, rock: Field, canvas: Canvas) -> None:
    pipeline, viewport = canvas.pipeline, canvas.viewport
    erosion, erosion_depth = pipeline.recipe.erosion, canvas.erosion_depth
    is_near = canvas.is_fine and viewport.pixel * _LEAST_PIXELS < _MOTTLE
    if erosion_depth is None and not (erosion.strata or is_near):
        return
    if erosion_depth is None:
        tones = np.ones(ground.shape, np.float32)
    else:
        per_unit = np.float32(pipeline.height_scale / pipeline.cell_width / _DEEP)
        tones = gully_tones(erosion_depth, per_unit)
    if erosion.strata:
        bands = canvas.heights * np.float32(_BANDS * pipeline.height_scale / erosion.bed_thickness)
        _band(bands.ravel(), rock.ravel(), np.float32(_BANDING * erosion.strata), tones.ravel())
    if is_near:
        mottle(tones, rock, viewport)
    tint(ground, tones)


def mottle(tones: Field, rock: Field, viewport: Viewport) -> None:
    frame = np.array(viewport.frame)

    def band(first: int, stop: int) -> None:
        _mottle_rows(frame, rock, np.empty((2, viewport.columns)), tones, first, stop)

    in_bands(band, *viewport.shape)


def tint(ground: Packed, tones: Field) -> None:
    in_bands(
        lambda first, stop: _tint(ground[first:stop].ravel(), tones[first:stop].ravel()),
        *ground.shape,
    )


@banded
def gully_tones(depths: Field, per_unit: np.float32) -> Field:
    return np.asarray(1 - np.float32(_SHADE) * (depths * per_unit).clip(-0.5, 1))


@inlined
def value_noise(key: np.uint32, at: float) -> float:
    """From −½ to ½, with a new value at each whole number."""
    before = math.floor(at)
    along, first = at - before, uniform(key, before)
    return float(first + (uniform(key, before + 1) - first) * along * along * (3 - 2 * along) - 0.5)


@kernel
def _band(bands: Field, rock: Field, strength: np.float32, tones: Field) -> None:
    for at in range(len(tones)):
        tones[at] += 2 * strength * (0.2 + 0.8 * rock[at]) * value_noise(np.uint32(1), bands[at])


@kernel
def _mottle_rows(
    frame: Floats, rock: Field, noise: Floats, tones: Field, first: int, stop: int
) -> None:
    """`noise` is room for the two lines that a row lies between, which several rows share."""
    left, top, across, down = frame
    for size in range(_OCTAVES):
        width = _MOTTLE / 2.3**size
        strength = _MOTTLING * min(width / across / _LEAST_PIXELS - 1, 1)
        filled = math.floor((top + first * down) / width) - 1
        for row in range(first, stop if strength > 0 else first):
            y = (top + (row + 0.5) * down) / width
            line, along = math.floor(y), y - math.floor(y)
            for number in range(max(line, filled + 1), line + 2):
                _fill_line(noise[number % 2], draw(np.uint32(size), number), left, across, width)
            filled = line + 1
            above, below, stone, tone = noise[line % 2], noise[filled % 2], rock[row], tones[row]
            for column in range(len(tone)):
                one, other = above[column], below[column]
                value = one + (other - one) * along * along * (3 - 2 * along)
                tone[column] += strength * (1 + stone[column]) * value


@inlined
def _fill_line(line: Floats, key: np.uint32, left: float, across: float, width: float) -> None:
    for column in range(len(line)):
        line[column] = value_noise(key, (left + (column + 0.5) * across) / width)


@kernel
def _tint(pixels: Packed, tones: Field) -> None:
    for at in range(len(pixels)):
        pixel, tone = pixels[at], tones[at]
        red = as_channel(channel(pixel, 0) * tone, 0)
        green = as_channel(channel(pixel, 8) * tone, 8)
        pixels[at] = red | green | as_channel(channel(pixel, 16) * tone, 16) | np.uint32(0xFF000000)
