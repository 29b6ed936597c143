"""Warmth from the latitude, and rain that the wind carries in from the sea."""

import numpy as np

from playground.core.arrays import Field, read_only
from playground.core.compiling import kernel
from playground.core.random import Stream, derive
from playground.core.resampling import stretched
from playground.core.threads import banded
from playground.core.tiling import Tiling
from playground.generators.terrain.noise import noise
from playground.generators.terrain.smoothing import blur
from playground.recipe.sections.climate import TEMPERATE_LATITUDE, Climate

# Tables by degrees from the equator: °C on the plains; rainfall, which is low in the subtropics and
# near the poles; and the share of the prevailing wind that is from the west.
WARMTH = ((0, 28), (15, 27), (30, 21), (45, 13), (60, 3), (75, -11), (90, -24))
RAIN_BELTS = ((0, 1.7), (9, 1.5), (17, 0.8), (24, 0.25), (31, 0.35), (43, 1), (58, 1.1), (90, 0.4))
_WESTERLY = ((27, 0), (35, 1), (62, 1), (70, 0))
TEMPERATE = dict(WARMTH)[int(TEMPERATE_LATITUDE)]

_SAMPLES_A_TILE = 4
# In tiles: how far air travels to regain most of its humidity, over the sea and over land.
_OVER_SEA, _OVER_LAND = 2.5, 8.0
# The humidity that air keeps far inland, and that which gives ordinary rain. The sea's air has 1.
_INLAND_HUMIDITY, _ORDINARY_HUMIDITY = 0.62, 0.64
# For a unit of height climbed: the humidity lost, and the extra rain if the climb takes a tile.
_HUMIDITY_LOSS, _OROGRAPHIC_RAIN = 2.2, 3.5
# A wrapped map is repeated this far upwind, so that the air's first humidity has no effect.
_WARM_UP_TILES = 48


def latitudes(tiling: Tiling, climate: Climate, seed: int, size: int) -> Field:
    """Degrees from the equator. The parallels wander by a tile or so, as real zones do."""
    wander = noise(derive(seed, Stream.CLIMATE), tiling, 0.6, breadth=1, size=size)
    southward = np.linspace(0, 1, len(wander), dtype=np.float32)[:, None]
    northward = 0.5 - southward + wander * np.float32(0.7 / tiling.height)
    return np.asarray(np.minimum(abs(climate.latitude + climate.span * northward), 90))


def plains_temperature(latitude: Field) -> Field:
    """In °C."""
    return _by_latitude(latitude, WARMTH)


def temperatures(surface: Field, warmth: Field, climate: Climate, plains: float) -> Field:
    """In °C. `warmth` is what the latitude adds to a temperate map's."""
    cooling = np.float32(climate.cooling) * np.maximum(surface - np.float32(plains), 0)
    return np.asarray(warmth + TEMPERATE - cooling)


def wind_direction(climate: Climate) -> tuple[float, float]:
    """The unit vector toward which it blows in the middle of the map."""
    is_westerly = np.interp(abs(climate.latitude), *np.transpose(_WESTERLY)) >= 0.5
    wind = ("west" if is_westerly else "east") if climate.wind == "prevailing" else climate.wind
    return {"west": (1, 0), "east": (-1, 0), "north": (0, 1), "south": (0, -1)}[wind]


def rainfall(above_sea: Field, latitude: Field, tiling: Tiling, climate: Climate) -> Field:
    """1 is ordinary. It is worked out on a coarse grid, since weather has no fine detail."""
    shape = [max(round(side * _SAMPLES_A_TILE), 2) + 1 for side in (tiling.height, tiling.width)]
    land, latitude = (stretched(field, tuple(shape)) for field in (above_sea, latitude))
    if climate.wind == "prevailing":
        westerly = _by_latitude(latitude, _WESTERLY)
        shares = {"west": westerly, "east": 1 - westerly}
        rain = sum(
            share * _rain_from_wind(land, wind, tiling.wrap)
            for wind, share in shares.items()
            if share.any()
        )
    else:
        rain = _rain_from_wind(land, climate.wind, tiling.wrap)
    change = blur(rain * _by_latitude(latitude, RAIN_BELTS), 1, tiling.wrap) - 1
    return 1 + stretched(np.float32(climate.rain_contrast) * change, above_sea.shape)


@banded
def _by_latitude(latitude: Field, table: tuple[tuple[float, float], ...]) -> Field:
    degrees, values = np.transpose(table)
    return np.asarray(np.interp(latitude, degrees, values), np.float32)


def _rain_from_wind(land: Field, wind: str, wrap: bool) -> Field:
    """The rain of a wind from this side."""
    columns, margin = land.shape[1], _WARM_UP_TILES * _SAMPLES_A_TILE * wrap
    if wrap:
        land = np.pad(land[:, :-1], ((0, 0), (margin, margin + 1)), "wrap")
    # Rotated so that the wind blows down the rows.
    turns = ("north", "east", "south", "west").index(wind)
    rotated = read_only(np.rot90(land, turns))
    rain = np.empty(rotated.shape, np.float32)
    _advect(rotated, np.empty((2, rotated.shape[1] + 2), np.float32), rain)
    return np.rot90(rain, -turns)[:, margin : margin + columns]


@kernel
def _advect(land: Field, air: Field, rain: Field) -> None:
    """Carry humidity downwind. Air rains most where it climbs, and leaves a rain shadow."""
    before, now, columns = air[0], air[1], land.shape[1]
    for column in range(columns):
        before[column + 1] = _ORDINARY_HUMIDITY if land[0, column] > 0 else 1
    for row in range(len(land)):
        line, upwind = land[row], land[max(row - 1, 0)]
        before[0], before[columns + 1] = before[1], before[columns]
        for column in range(columns):
            # It mixes with the air beside it, or each peak would leave a streak.
            humidity = 0.3 * (before[column] + before[column + 2]) + 0.4 * before[column + 1]
            climb = max(line[column], 0.0) - max(upwind[column], 0.0)
            lift = min(max(_OROGRAPHIC_RAIN * _SAMPLES_A_TILE * climb, -0.4), 1.5)
            rain[row, column] = humidity * (1 + lift) / _ORDINARY_HUMIDITY
            humidity *= max(1 - _HUMIDITY_LOSS * max(climb, 0.0), 0.0)
            full, tiles = (_INLAND_HUMIDITY, _OVER_LAND) if line[column] > 0 else (1.0, _OVER_SEA)
            now[column + 1] = humidity + (full - humidity) / (tiles * _SAMPLES_A_TILE)
        before, now = now, before
