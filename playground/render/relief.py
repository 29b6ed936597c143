"""Light and water over coloured ground."""

import math
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from playground.core.arrays import Field, Packed, read_only
from playground.core.compiling import kernel
from playground.core.images import ramp
from playground.core.pixels import as_channel, channel, packed
from playground.core.threads import in_bands
from playground.generators.terrain.noise import padded
from playground.render.sun import Sun

DEEPEST = 0.16
_SHADES = 1024
# In cells: the strip of bank that hides the edge of a river's bed.
_LEVEL_BANK = 0.5
# As shares of `DEEPEST`: the depth that a very wide river tends to, and that which hides the bed.
_RIVER_DEPTH, _OPAQUE = 0.42, 0.045


@dataclass(frozen=True)
class Gradient:
    """Colours at places from 0 to 1."""

    stops: tuple[tuple[float, str], ...]

    @cache  # noqa: B019 - there are only a few, and they last as long as the process
    def table(self) -> Packed:
        places, colours = zip(*self.stops, strict=True)
        return packed(ramp(colours, np.linspace(0, 1, _SHADES), places))

    def colour(self, values: Field, low: float, high: float) -> Packed:
        """Each value's colour, with the gradient stretched from `low` to `high`."""
        scaled = (values - np.float32(low)) * np.float32((_SHADES - 1) / (high - low))
        return self.table().take(scaled.clip(0, _SHADES - 1, out=scaled).astype(np.int32))


SEA = Gradient(
    ((0, "#b5e3dc"), (0.02, "#72bfcb"), (0.14, "#52a6c4"), (0.45, "#3d86b1"), (1, "#2f6596"))
)


def light(
    ground: Packed,
    heights: Field,
    steepness: float,
    sun: Sun,
    shade: Field | None = None,
    rivers: Field | None = None,
    pixel: float = 1,
) -> None:
    """Light the colours in place. `steepness` turns a step between pixels into a gradient.

    Rivers, where `rivers` < 0, are lit as if level, or each change of slope would show as a band.
    The slope returns over their banks. `pixel` is the pixels' width in cells.
    """
    around = padded(heights, 1, wrap=False)
    shade = np.zeros_like(heights) if shade is None else shade
    rivers = np.ones_like(heights) if rivers is None else rivers
    scales = np.float32(steepness), np.float32(min(pixel / _LEVEL_BANK, 1))
    band = partial(_light_rows, ground, around, scales, sun.uniforms, shade, rivers)
    in_bands(band, *ground.shape)


def flood(
    ground: Packed,
    heights: Field,
    level: Field,
    rivers: Field,
    pixel: float,
    sea: Gradient = SEA,
    midstream: Field | None = None,
    is_clear: bool = False,
) -> None:
    """Paint water in place, darker with depth. The ground shows through clear shallows.

    `rivers` is the distance from the nearest bank in pixels. `pixel` is their width in cells.
    `midstream` is as a `RiverField` has it.
    """
    midstream = np.empty((0, 0), np.float32) if midstream is None else midstream
    fields = read_only(heights), read_only(level), rivers, midstream
    band = partial(_flood_rows, ground, *fields, float(pixel), is_clear, sea.table())
    in_bands(band, *ground.shape)


@kernel
def _light_rows(
    ground: Packed,
    around: Field,
    scales: tuple[np.float32, np.float32],
    sun: Field,
    shade: Field,
    rivers: Field,
    first: int,
    stop: int,
) -> None:
    one, (steepness, per_pixel) = np.float32(1), scales
    east, southward, up = sun[0]
    red, green, blue = sun[1]
    sky_red, sky_green, sky_blue = sun[2]
    for row in range(first, stop):
        north, line, south = around[row], around[row + 1], around[row + 2]
        pixels, shaded, beyond = ground[row], shade[row], rivers[row]
        for column in range(len(pixels)):
            ashore = min(max(beyond[column] * per_pixel, np.float32(0)), one)
            scale = steepness * np.float32(0.5) * ashore * ashore
            across = (line[column + 2] - line[column]) * scale
            down = (south[column + 1] - north[column + 1]) * scale
            gradient = math.sqrt(across * across + down * down)
            upright = one / math.sqrt(one + gradient * gradient)
            # Gentle slopes are exaggerated, or plains would show no shape at all.
            boost = np.float32(0.8) + np.float32(0.16) / (gradient + np.float32(0.16))
            facing = max((up - boost * (across * east + down * southward)) * upright, np.float32(0))
            facing *= one - np.float32(0.8) * shaded[column]
            # Steep ground sees less of the sky, which gives it shape in shadow too.
            sky = np.float32(0.8) + np.float32(0.2) * upright
            pixel = pixels[column]
            pixels[column] = (
                as_channel(channel(pixel, 0) * (sky * sky_red + facing * red), 0)
                | as_channel(channel(pixel, 8) * (sky * sky_green + facing * green), 8)
                | as_channel(channel(pixel, 16) * (sky * sky_blue + facing * blue), 16)
                | pixel & np.uint32(0xFF000000)
            )


@kernel
def _flood_rows(
    ground: Packed,
    heights: Field,
    level: Field,
    rivers: Field,
    midstream: Field,
    pixel: float,
    is_clear: bool,
    sea: Packed,
    first: int,
    stop: int,
) -> None:
    rows, columns = ground.shape
    for row in range(first, stop):
        below = heights[row + 1 if row + 1 < rows else max(row - 1, 0)]
        for column in range(columns):
            height = heights[row, column]
            depth, river = level[row, column] - height, rivers[row, column]
            beside = heights[row, min(column + 1, columns - 1)]
            rise = abs(beside - height) + abs(below[column] - height)
            if depth < -rise and river > 0.5:
                continue
            # The share of the pixel under water, which keeps the shore from stair-stepping.
            share = 1.0
            if depth < rise + 1e-9:
                share = min(max(0.5 + depth / (rise + 1e-9), 0.5 - river, 0), 1)
            shade = max(depth / DEEPEST, 0)
            # A river deepens from its banks. In still water it has none, and its depth fades out.
            inside = pixel * max(0.5 - river, 0.0)
            if len(midstream):
                inside = min(midstream[row, column], inside + 30 * shade)
            elif inside > 0:
                # From afar, the narrowest stream must still be blue, and deep water hides a river.
                inside = min(pixel, 0.2) + 0.6 * inside
                inside *= min(max((0.09 - shade) / 0.065, 0), 1)
            if inside > 0:
                own = _RIVER_DEPTH * inside / (inside + 1.1)
                shade = math.sqrt(shade * shade + own * own)
            if is_clear and shade < _OPAQUE:
                clearness = 1 - shade / _OPAQUE
                share *= 1 - 0.72 * clearness * clearness
            water = sea[np.uint64(min(shade, 1) * (_SHADES - 1))]
            if share < 1:
                land, mixed = ground[row, column], np.uint32(0)
                for place in (0, 8, 16, 24):
                    dry = channel(land, place)
                    mixed |= as_channel(
                        np.float32(dry + (channel(water, place) - dry) * share), place
                    )
                water = mixed
            ground[row, column] = water
