"""The land's broad shapes and its weather, which follow from a position alone.

Positions are in nodes. `finest` is the shortest wavelength that is wanted.
"""

import math

from playground.core.arrays import Floats
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.fading import ramp
from playground.core.random import Key, draw, uniform
from playground.generators.endless.model import Shapes, Weather
from playground.generators.endless.noise import finer_octaves, fractal
from playground.generators.endless.units import BASIN_PITCH

COAST = 0.315
"""The height at which the continents' noise turns from sea to land."""
# Wavelengths.
_CONTINENTS, _RANGES, _RIDGES, _CLIMATES, _WARP = 384.0, 160.0, 24.0, 900.0, 128.0
_BROAD = 9.0
# How far a basin's middle strays from the lattice, as a share of its pitch.
_JITTER = 0.22
# How far upwind a range casts its rain shadow.
_SHADOW = 28.0


@subkernel
def basin_at(key: Key, x: float, y: float) -> tuple[int, int, float]:
    """The column and row of the basin that holds a position, and about how far its rim is.

    Basins are the cells of a warped Voronoi diagram. No water crosses from one to another.
    """
    east = (x + 44 * fractal(draw(key, 0), x, y, _WARP, 8.0, 0.48)) / BASIN_PITCH
    south = (y + 44 * fractal(draw(key, 1), x, y, _WARP, 8.0, 0.48)) / BASIN_PITCH
    nearest, second, found = 9.0, 9.0, (0, 0)
    for row in range(math.floor(south) - 1, math.floor(south) + 2):
        for column in range(math.floor(east) - 1, math.floor(east) + 2):
            own = draw(draw(draw(key, 2), row), column)
            across = column + 0.5 + _JITTER * (2 * float(uniform(own, 0)) - 1) - east
            down = row + 0.5 + _JITTER * (2 * float(uniform(own, 1)) - 1) - south
            square = across * across + down * down
            second = min(second, max(square, nearest))
            if square < nearest:
                nearest, found = square, (column, row)
    return found[0], found[1], (math.sqrt(second) - math.sqrt(nearest)) * (BASIN_PITCH / 2)


@inlined
def _landness(key: Key, x: float, y: float, wanted: tuple[float, float]) -> float:
    return finer_octaves(draw(key, 3), x, y, _CONTINENTS, wanted, 0.54)


@inlined
def _ranges(key: Key, x: float, y: float, finest: float) -> tuple[float, float]:
    massifs = fractal(draw(key, 4), x, y, _RANGES, finest, 0.5)
    return massifs, fractal(draw(key, 5), x, y, 1.3 * _RANGES, finest, 0.42)


@inlined
def _ruggedness(ranges: tuple[float, float], to_rim: float) -> float:
    """High in ranges, which are long. Some follow the rims of basins, as divides do."""
    (massifs, folds), divide = ranges, 1 - ramp(to_rim, -14, 34)
    return (
        0.62 * massifs + 0.75 * (1 - ramp(abs(folds), -0.2, 0.4)) + divide * (0.42 + 0.5 * massifs)
    )


@subkernel
def broad_noises(key: Key, x: float, y: float) -> tuple[float, float, float]:
    """Those that are smooth enough to be interpolated between every few nodes."""
    massifs, folds = _ranges(key, x, y, _BROAD)
    return _landness(key, x, y, (math.inf, _BROAD)), massifs, folds


@kernel
def sample_noises(key: Key, noises: Floats) -> None:
    """The noises of the continents and of the ranges at scattered places, for their quantiles."""
    for at in range(len(noises)):
        x, y = 1e5 * float(uniform(key, 2 * at)), 1e5 * float(uniform(key, 2 * at + 1))
        noises[at, 0] = _landness(key, x, y, (math.inf, 2.0))
        noises[at, 1] = _ruggedness(_ranges(key, x, y, _BROAD), basin_at(key, x, y)[2])


@inlined
def _base_and_relief(shapes: Shapes, ruggedness: float) -> tuple[float, float]:
    """Those of the tile types, each fading into the next."""
    low, base, relief = shapes.types[0, 0], shapes.types[0, 1], shapes.types[0, 2]
    for at in range(1, 4):
        high, next_base, next_relief = shapes.types[at, 0], shapes.types[at, 1], shapes.types[at, 2]
        share = min(max((ruggedness - low) / (high - low + 1e-9), 0.0), 1.0)
        base, relief = base + (next_base - base) * share, relief + (next_relief - relief) * share
        low = high
    return base, relief


@subkernel
def uplift_at(shapes: Shapes, x: float, y: float, finest: float) -> tuple[float, float]:
    """The height in units, and how much of it is rise that erosion will work on."""
    key, broad = shapes.layout_key, max(finest, _BROAD)
    inland = _landness(key, x, y, (math.inf, finest)) - shapes.shore
    if inland <= 0:
        return _sea_bed(inland), 0.0
    ruggedness = _ruggedness(_ranges(key, x, y, broad), basin_at(key, x, y)[2])
    return _land(shapes, x, y, inland, ruggedness, finest)


@subkernel
def node_uplift(
    shapes: Shapes, x: float, y: float, to_rim: float, broad: tuple[float, float, float]
) -> tuple[float, float]:
    """The same at a node, given its `broad_noises`."""
    inland = broad[0] + _landness(shapes.layout_key, x, y, (_BROAD, 2.0)) - shapes.shore
    if inland <= 0:
        return _sea_bed(inland), 0.0
    return _land(shapes, x, y, inland, _ruggedness(broad[1:], to_rim), 2.0)


@inlined
def _sea_bed(inland: float) -> float:
    """A shelf, and then the deep."""
    return COAST + 0.8 * inland / (1 - 16 * inland) - 0.13 * ramp(-inland, 0.05, 0.3)


@subkernel
def _land(
    shapes: Shapes, x: float, y: float, inland: float, ruggedness: float, finest: float
) -> tuple[float, float]:
    base, relief = _base_and_relief(shapes, ruggedness)
    rolling = fractal(draw(shapes.relief_key, 0), x, y, _RIDGES, finest, shapes.roughness)
    rise = base - COAST + relief * shapes.amplitude * rolling
    rise *= inland * inland / (inland * inland + 0.008)
    rise += 0.1 * inland / (1 + 2 * inland) + 0.008 * inland / (inland + 0.012)
    return COAST + rise, max(rise, 0.0)


@inlined
def _by_latitude(table: Floats, degrees: float, column: int) -> float:
    whole = min(int(degrees), len(table) - 2)
    low, high = table[whole, column], table[whole + 1, column]
    return float(low + (high - low) * (degrees - whole))


@subkernel
def weather_at(weather: Weather, layout_key: Key, x: float, y: float) -> tuple[float, float]:
    """How many °C warmer the plains are than a temperate map's, and the rain, of which 1 is usual.

    With no poles to lie between, the latitude wanders within the climate's span.
    """
    wander = fractal(draw(weather.key, 0), x, y, _CLIMATES, 48.0, 0.42)
    degrees = min(abs(weather.latitude + weather.span * 0.62 * wander / (0.5 + abs(wander))), 90.0)
    upwind = x - _SHADOW * weather.wind[0], y - _SHADOW * weather.wind[1]
    climb = _ruggedness(_ranges(layout_key, x, y, 80.0), 99.0)
    climb -= _ruggedness(_ranges(layout_key, upwind[0], upwind[1], 80.0), 99.0)
    showers = fractal(draw(weather.key, 1), x, y, 256.0, 64.0, 0.5)
    rain = _by_latitude(weather.by_latitude, degrees, 1) * max(1 + 0.45 * (climb + showers), 0.1)
    return _by_latitude(weather.by_latitude, degrees, 0), 1 + weather.rain_contrast * (rain - 1)
