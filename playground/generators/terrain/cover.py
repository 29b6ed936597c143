"""Ground cover: what grows or lies on the land, as weights that sum to 1."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, read_only
from playground.core.compiling import kernel
from playground.core.random import Stream, derive
from playground.core.text import marked
from playground.core.threads import banded, in_bands
from playground.core.tiling import Tiling
from playground.generators.terrain.noise import WORKING_SIZE, noise, padded
from playground.generators.terrain.smoothing import blur, smoothstep
from playground.generators.terrain.waters import Waters
from playground.recipe.model import Recipe
from playground.recipe.sections.water import BEACH, TREE_LINE, Cover


class GroundCover(NamedTuple):
    name: str
    """In exports."""
    label: str
    colour: str


COVERS = (
    GroundCover("sand", marked("sand"), "#e3d6a8"),
    GroundCover("grass", marked("grass"), "#669c58"),
    GroundCover("dry grass", marked("dry grass"), "#abb26e"),
    GroundCover("rock", marked("rock"), "#8d867d"),
    GroundCover("snow", marked("snow"), "#e4e8ee"),
)
"""In the order of their weights."""
SAND, GRASS, DRY_GRASS, ROCK, SNOW = range(len(COVERS))
COVER_NAMES = tuple(cover.name for cover in COVERS)
# With the usual tree line, rock shows on ever gentler slopes above this height.
_ROCK_LINE = 0.48
# Dry grass turns green between these moistures. Each unit of gradient takes some moisture away.
LUSH_FROM, LUSH_TO, SLOPE_DRIES = 0.1, 0.8, 0.25
# The moisture that ordinary rain brings, and how far the snow line rises for each °C.
_FROM_RAIN, SNOW_LINE_RISE = 0.8, 1 / 40
# How far the snow line rises for each unit of gradient, and falls in a gully one cell deep.
_SNOW_SLIDE, _SNOW_DRIFT = 0.1, 0.5
# The most that it rises on a crest, and falls in a gully.
_MAX_CREST_RISE, _MAX_GULLY_FALL = 0.05, 0.16


def moisture_noise(tiling: Tiling, seed: int, size: int) -> Field:
    return noise(derive(seed, Stream.MOISTURE), tiling, 0.68, breadth=1, size=size)


def spread_moisture(
    waters: Waters, patches: Field, rain: Field, tiling: Tiling, cover: Cover, size: int
) -> Field:
    """From about 0 to 1: high in rain, near fresh water and in hollows, and low on the heights."""
    step = WORKING_SIZE / size
    fresh = waters.by_river | waters.in_lake()
    near_water = blur(fresh.astype(np.float32), round(5 / step), tiling.wrap)
    around = blur(waters.heights, round(3 / step), tiling.wrap)
    return _moisture(waters.heights, around, near_water, patches, rain, cover)


@banded
def _moisture(
    heights: Field, around: Field, near_water: Field, patches: Field, rain: Field, cover: Cover
) -> Field:
    near_water, hollow = np.sqrt(near_water.clip(0)), around - heights
    wetness = 0.75 * near_water + 0.15 * patches + 14 * hollow - 0.8 * (heights - cover.plains)
    return np.asarray(wetness + np.float32(1.6 * cover.moisture - 0.33) + _FROM_RAIN * (rain - 1))


def cover_weights(
    heights: Field,
    moisture: Field,
    warmth: Field,
    erosion_depth: Field | None,
    steepness: float,
    recipe: Recipe,
) -> Field:
    """Shape (5, rows, columns). `steepness` turns a step between neighbours into a gradient.

    `warmth` is in °C above a temperate map's, and may be a single row that serves for all.
    `erosion_depth` is the depth of any gullies.
    """
    weights = np.empty((len(COVERS), *heights.shape), np.float32)
    params = cover_parameters(recipe, steepness, has_gullies=erosion_depth is not None)
    if erosion_depth is None:
        erosion_depth = np.zeros((1, heights.shape[1]), np.float32)
    around = padded(heights, 1, wrap=False)
    moisture, warmth, erosion_depth = map(read_only, (moisture, warmth, erosion_depth))
    cover_rows = partial(weigh_covers, around, moisture, warmth, erosion_depth, params, weights)
    in_bands(cover_rows, *heights.shape)
    return weights


def cover_parameters(recipe: Recipe, steepness: float, has_gullies: bool) -> Field:
    """As `weigh_covers` takes them."""
    cover, sea_level = recipe.cover, recipe.water.sea_level
    rock_line, narrowing = _ROCK_LINE + (cover.tree_line - TREE_LINE), BEACH / cover.beach
    # Snow on smooth land slides off all that is steep. Among gullies it gathers in them instead.
    sliding = _SNOW_SLIDE * (1 - 0.7 * recipe.erosion.gullies * has_gullies)
    per_cell = WORKING_SIZE * recipe.scale.height / recipe.scale.tile_width
    # Endless land is so high that the usual edge would be a haze, and wet valleys would have snow.
    share = 0.28 if recipe.terrain.method == "endless" else 1
    snow = cover.snow_line, 0.025 * share, 0.07 * share, sliding
    return np.array([steepness, sea_level, narrowing, rock_line, *snow, per_cell], np.float32)


@kernel
def weigh_covers(
    around: Field,
    moisture: Field,
    warmth: Field,
    erosion_depth: Field,
    params: Field,
    weights: Field,
    first: int,
    stop: int,
) -> None:
    """Snow is weighed first, then rock, then sand. Moisture splits the rest between grasses."""
    steepness, sea_level, narrowing, rock_line = params[:4]
    snow_line, snow_edge, wet_snow, sliding, per_cell = params[4:]
    one = np.float32(1)
    for row in range(first, stop):
        north, line, south, wetness = around[row], around[row + 1], around[row + 2], moisture[row]
        sand, grass, dry_grass = weights[0, row], weights[1, row], weights[2, row]
        rock, snow = weights[3, row], weights[4, row]
        # One short loop for each, since a loop that writes to five arrays does not vectorise.
        gradient, warmer = dry_grass, warmth[min(row, len(warmth) - 1)]
        eroded = erosion_depth[min(row, len(erosion_depth) - 1)]
        for at in range(len(wetness)):
            across, down = line[at + 2] - line[at], south[at + 1] - north[at + 1]
            gradient[at] = math.sqrt(across * across + down * down) * steepness * np.float32(0.5)
        for at in range(len(wetness)):
            snow_bias = wet_snow * wetness[at] - sliding * (gradient[at] - one)
            drift = np.float32(_SNOW_DRIFT) * per_cell * eroded[at]
            snow_bias += min(max(drift, np.float32(-_MAX_CREST_RISE)), np.float32(_MAX_GULLY_FALL))
            snow_bias -= np.float32(SNOW_LINE_RISE) * warmer[at]
            snow[at] = smoothstep(line[at + 1] - snow_line + snow_bias, -snow_edge, snow_edge)
        for at in range(len(wetness)):
            altitude = np.float32(2.4) * max(line[at + 1] - rock_line, np.float32(0))
            rock[at] = (one - snow[at]) * smoothstep(gradient[at] + altitude, 0.7, 1.25)
        for at in range(len(wetness)):
            above_beach = (line[at + 1] - sea_level) * narrowing + np.float32(0.006) * wetness[at]
            is_soil = smoothstep(above_beach, 0.009, BEACH) * smoothstep(wetness[at], -0.75, -0.15)
            sand[at] = (one - snow[at] - rock[at]) * (one - is_soil)
        for at in range(len(wetness)):
            green = max(one - snow[at] - rock[at] - sand[at], np.float32(0))
            lush = green * smoothstep(
                wetness[at] - np.float32(SLOPE_DRIES) * gradient[at], LUSH_FROM, LUSH_TO
            )
            grass[at], dry_grass[at] = lush, green - lush
