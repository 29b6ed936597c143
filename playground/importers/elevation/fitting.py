"""The grid, the scale and the settings that suit a piece of land."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.core.checks import MAX_SAMPLES
from playground.generators.terrain.climate import TEMPERATE, plains_temperature
from playground.generators.terrain.cover import SNOW_LINE_RISE
from playground.importers.elevation.raster import Latitudes
from playground.recipe.model import Recipe, parameters
from playground.recipe.scaling import Factors
from playground.recipe.sections.climate import TEMPERATE_LATITUDE
from playground.recipe.sections.land import PLAIN_HEIGHT

Changes = dict[str, Any]

_DEFAULT = Recipe()
_FEWEST_TILES, _DEFAULT_TILES, _MOST_TILES = 8, 16, 256
# Land wider than this many metres gets more tiles, so that its working cells stay small.
_WIDE_LAND, _TILES_OF_WIDE_LAND = 4000, 32
# Land that must be scaled down anyway gets no more tiles than keep the sliders quick.
_TILES_OF_REDUCED_LAND = 64
# Up to this many, spare samples cost too little to matter.
_CHEAP_SAMPLES = 2048**2
# In metres by latitude: about where snow lies all summer, and how far below that the woods end.
_SNOW_LINES = ((0, 4900), (30, 4900), (46, 2900), (62, 1500), (72, 800), (90, 0))
_TREE_LINE_DROP = 850
_SNOWY_LATITUDE = 62
# In °C: the snow line is so much colder than the plains even where those are frozen.
_LEAST_COOLING = 4
_REAL_BEACH = 4.0
# Trees and houses keep their true size on land up to about this many metres wide. On wider land
# they grow with it, so that they can still be seen and do not become too many.
_TRUE_SIZE_WIDTH = 3000
GRID_PATHS = ("layout.columns", "layout.rows", "scale.tile_width")
HEIGHT_PATHS = (
    *("scale.height", "climate.cooling", "heightmap.lowest", "heightmap.highest"),
    *("water.sea_level", "cover.plains", "cover.beach", "cover.tree_line", "cover.snow_line"),
)
PLACE_PATHS = ("climate.latitude", "climate.span")
SHAPING_PATHS = ("water.rivers", "water.lakes", "towns.levelling")
"""The steps that would reshape the ground. They are set to 0 for land that must stay exact."""


@dataclass(frozen=True)
class Dimensions:
    """In metres. The size and the heights are each None if they are not known."""

    size: tuple[float, float] | None = None
    span: tuple[float, float] | None = None
    """The lowest ground and the highest."""
    shore: float | None = None
    is_real: bool = False
    latitudes: Latitudes | None = None
    """None unless it is a real place that says where it lies."""
    must_stay_exact: bool = False
    """A real place or an exported map already has its river beds and its levelled ground."""
    factor: float = 1
    """The factor by which the size and the heights were scaled to fit a recipe's ranges."""


def within_ranges(land: Dimensions) -> Dimensions:
    """Scaled evenly, if a recipe could not hold it."""
    widest, tallest = _highest("scale.tile_width"), _highest("scale.height")
    factor, side = 1.0, max(land.size or (_FEWEST_TILES,))
    if side > _MOST_TILES * widest:
        factor = _TILES_OF_REDUCED_LAND * widest / side
    elif side < _FEWEST_TILES:
        factor = _FEWEST_TILES / side
    farthest = max(abs(height) for height in (*(land.span or ()), land.shore or 0, 1))
    factor = min(factor, tallest * _highest("heightmap.highest") / farthest)

    def scaled(pair: tuple[float, float] | None) -> tuple[float, float] | None:
        return pair and (pair[0] * factor, pair[1] * factor)

    shore = land.shore and land.shore * factor
    return replace(land, size=scaled(land.size), span=scaled(land.span), shore=shore, factor=factor)


def changes_for(shape: tuple[int, ...], land: Dimensions, recipe: Recipe) -> Changes:
    """The changes that fit a recipe to the land. Where the land says nothing, the recipe stays."""
    land = within_ranges(land)
    changes = _grid_changes(shape, land.size)
    if land.latitudes:
        degrees = (round(each, 2) for each in land.latitudes)
        changes |= _clamped(dict(zip(PLACE_PATHS, degrees, strict=True)))
        # Nothing is farmed where even the plains are frozen.
        if TEMPERATE + _warmth(changes["climate.latitude"]) < 0:
            changes["towns.field_reach"] = 0
    if land.span:
        changes |= _height_changes(land.span, land.shore or 0, land)
    elif land.shore is not None:
        changes["water.sea_level"] = land.shore / recipe.scale.height
    if land.must_stay_exact:
        changes |= dict.fromkeys(SHAPING_PATHS, 0)
    return changes


def _grid_changes(shape: tuple[int, ...], size: tuple[float, float] | None) -> Changes:
    """Square tiles in the land's proportions, and the detail to hold its samples."""
    intervals = max(shape[1] - 1, 1), max(shape[0] - 1, 1)
    if size is None:
        columns, rows, detail = _fit(intervals, intervals, _FEWEST_TILES, _DEFAULT_TILES)
        scale = {}
    else:
        side = max(size)
        fewest = max(math.ceil(round(side / _highest("scale.tile_width"), 6)), _FEWEST_TILES)
        preferred = _TILES_OF_WIDE_LAND if side > _WIDE_LAND else min(_DEFAULT_TILES, int(side))
        columns, rows, detail = _fit(intervals, size, fewest, preferred)
        scale = _clamped({"scale.tile_width": round(side / max(columns, rows), 6)})
    return scale | {
        "terrain": {"method": "imported", "tile_size": detail, "base_size": detail},
        "layout": {"grid": "square", "wrap": False, "symmetry": "none"},
        "layout.columns": columns,
        "layout.rows": rows,
    }


def _fit(
    intervals: tuple[int, int], size: tuple[float, float], fewest: int, preferred: int
) -> tuple[int, int, int]:
    """Columns and rows of tiles, and a tile size: exact if possible, or else the closest."""
    # Along the longer side, if the same number of samples were spaced evenly each way.
    needed = round(max(size) * math.sqrt(math.prod(intervals) / math.prod(size)))
    choices = []
    for tiles in range(fewest, _MOST_TILES + 1):
        columns, rows = [max(round(tiles * side / max(size)), 1) for side in size]
        distortion = abs(rows * size[0] / (columns * size[1]) - 1)
        for detail in parameters()["terrain.tile_size"].choices:
            if (rows * detail + 1) * (columns * detail + 1) <= MAX_SAMPLES:
                is_exact = (columns * detail, rows * detail) == intervals and tiles <= 64
                penalties = (
                    not (is_exact and distortion < 0.003),
                    max(distortion, 0.003 * max(tiles / 48, 1)),
                    max(1 - tiles * detail / needed, 0),
                    max(columns * rows * detail**2, 2 * math.prod(intervals), _CHEAP_SAMPLES),
                    abs(tiles - preferred),
                    detail,
                )
                choices.append((penalties, (columns, rows, detail)))
    return min(choices)[1]


def _height_changes(span: tuple[float, float], shore: float, land: Dimensions) -> Changes:
    """Heights keep the land's own metres, at a scale that gives the default relief in units."""
    lowest, highest = span
    foot = min(max(lowest, shore), highest)
    relief = (highest - foot) / (_DEFAULT.heightmap.highest - _DEFAULT.water.sea_level)
    reach = max(abs(lowest), abs(highest), abs(shore)) / (0.9 * _highest("heightmap.highest"))
    scale = _clamped({"scale.height": _rounded(max(relief, reach, 1))})["scale.height"]
    plains = foot / scale + (PLAIN_HEIGHT - _DEFAULT.water.sea_level)
    cover = {
        "plains": plains,
        "beach": _DEFAULT.cover.beach,
        "tree_line": plains + (_DEFAULT.cover.tree_line - PLAIN_HEIGHT),
        "snow_line": plains + (_DEFAULT.cover.snow_line - PLAIN_HEIGHT),
    }
    middle, breadth = (round(each, 2) for each in land.latitudes or (TEMPERATE_LATITUDE, 0))
    if land.is_real:
        snow = _snow_line(middle)
        cover["snow_line"] = snow * land.factor / scale
        cover["tree_line"] = (snow - _TREE_LINE_DROP) * land.factor / scale
        cover["beach"] = min(_REAL_BEACH * land.factor / scale, cover["beach"])
    # The snow line stays as cold as the default map's, so that the biomes keep to the belts.
    colder = _DEFAULT.climate.cooling * (_DEFAULT.cover.snow_line - PLAIN_HEIGHT) + _warmth(middle)
    cooling = max(colder, _LEAST_COOLING) / max(cover["snow_line"] - plains, 1e-3)
    if land.latitudes:
        # The recipe stores a temperate snow line, which the latitude then moves. Land that spans
        # many latitudes is fitted near 62°, where an error would put whole lowlands under snow.
        at = float(np.clip(_SNOWY_LATITUDE, abs(middle) - breadth / 2, abs(middle) + breadth / 2))
        cover["snow_line"] = _snow_line(at) * land.factor / scale - SNOW_LINE_RISE * _warmth(at)
    return _clamped(
        {
            "scale.height": scale,
            "climate.cooling": _rounded(cooling),
            "heightmap.lowest": lowest / scale,
            "heightmap.highest": highest / scale,
            "water.sea_level": round(shore / scale, 7),
            **{f"cover.{name}": round(value, 4) for name, value in cover.items()},
        }
    )


def _snow_line(latitude: float) -> float:
    """In metres. It is rounded, as `_warmth` is, to hide last bits that differ between machines."""
    return round(float(np.interp(abs(latitude), *np.transpose(_SNOW_LINES))), 3)


def _warmth(latitude: float) -> float:
    """In °C above a temperate map's."""
    return round(float(plains_temperature(np.abs([latitude]))[0]) - TEMPERATE, 3)


def size_factors(old_grid: Changes, new_grid: Changes) -> Factors:
    """How a recipe's lengths follow a change of the values at `GRID_PATHS`.

    Each factor is a power of two. Land of a similar size thus keeps its settings, and the next
    import can undo the scaling exactly. Heights stay, since they are in the land's own metres.
    """
    old, new = (
        grid["layout.columns"] * grid["layout.rows"] * grid["scale.tile_width"] ** 2
        for grid in (old_grid, new_grid)
    )
    distance = _side_ratio(new / old)
    objects = _side_ratio(max(new, _TRUE_SIZE_WIDTH**2) / max(old, _TRUE_SIZE_WIDTH**2))
    return {"distance": distance, "height": 1, "object": objects, "site": min(distance, objects)}


def _side_ratio(area_ratio: float) -> float:
    """Its square root, to the nearest power of two. A logarithm would differ between machines.

    >>> _side_ratio(1.9), _side_ratio(15), _side_ratio(0.2)
    (1.0, 4.0, 0.5)
    """
    return math.ldexp(1, math.frexp(area_ratio)[1] // 2)


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")


def _highest(path: str) -> float:
    return float(parameters()[path].hints.high or 0)


def _clamped(changes: dict[str, float]) -> Changes:
    return {path: parameters()[path].hints.clamped(value) for path, value in changes.items()}
