"""The part of endless land that a map is cut from, on the map's own grids."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats
from playground.generators.endless import model as m
from playground.generators.endless.settings import field_numbers
from playground.generators.endless.units import COARSEST, FINEST
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL
from playground.generators.terrain.waters import GivenWaters
from playground.pipeline.chunks import Chunk, ChunkMaker, joined
from playground.pipeline.mosaics import mosaic, nearest_at, smooth_at
from playground.recipe.endless import ground_inputs
from playground.recipe.model import Recipe

_SMOOTH = m.RAIN, m.MOISTURE, m.WARMTH, m.TEMPERATURE, m.SUITABILITY
# In working cells: that of a map's narrowest stream.
_LEAST_HALF_WIDTH = 0.25


def cut_inputs(recipe: Recipe) -> Hashable:
    is_cut = recipe.terrain.method == "endless"
    return is_cut and (ground_inputs(recipe), recipe.endless, recipe.layout, recipe.base_size)


@dataclass(frozen=True, eq=False)
class Cut:
    heights: Field
    gully_depths: Field
    """These two are in units, at the recipe's base size. The other grids are working ones."""
    waters: GivenWaters
    area_names: tuple[str, ...]
    areas: tuple[Field, ...]
    rain: Field
    moisture: Field
    warmth: Field
    temperature: Field
    suitability: Field
    """For trees."""

    @classmethod
    def of(cls, recipe: Recipe, working_size: int) -> Self:
        areas = {name: at for name, at in field_numbers(recipe).items() if at >= m.FIELD_COUNT}
        wanted = m.HEIGHT, m.GULLY_DEPTH, m.STILL_LEVEL, *_SMOOTH, *areas.values()
        size, sea = recipe.base_size, np.float32(recipe.water.sea_level)
        land, at = _under(recipe, size, wanted), _positions(recipe, working_size)
        fields, scale = land.made.fields, np.float32(recipe.scale.height)
        still = nearest_at(land, fields[m.STILL_LEVEL], *at)
        level = np.where(still > sea * scale, still / scale, sea)
        return cls(
            _heights_of(land, recipe, size),
            smooth_at(land, fields[m.GULLY_DEPTH], *_positions(recipe, size)),
            GivenWaters(level, _courses(land, recipe, working_size)),
            tuple(areas),
            tuple(nearest_at(land, fields[each], *at) for each in areas.values()),
            *(smooth_at(land, fields[each], *at) for each in _SMOOTH),
        )


def cut_heights(recipe: Recipe, size: int) -> Field:
    return _heights_of(_under(recipe, size, [m.HEIGHT]), recipe, size)


def _positions(recipe: Recipe, size: int) -> tuple[Floats, Floats]:
    """On the land, in metres: the x of each of the map's columns and the y of each row."""
    (rows, columns), spacing = recipe.layout.tiling.samples(size), recipe.scale.tile_width / size
    place = recipe.endless
    return place.x + np.arange(columns) * spacing, place.y + np.arange(rows) * spacing


def _under(recipe: Recipe, size: int, fields: Sequence[int]) -> Chunk:
    """From the level whose samples are about as far apart as the map's."""
    maker, (x, y) = ChunkMaker(recipe, is_bare=True), _positions(recipe, size)
    level = min(max(round(math.log2((x[1] - x[0]) / maker.spacing(0))), FINEST), COARSEST)
    return mosaic(maker, (x[0], y[0], x[-1], y[-1]), level, fields, is_aligned=False)


def _heights_of(land: Chunk, recipe: Recipe, size: int) -> Field:
    metres = smooth_at(land, land.heights, *_positions(recipe, size))
    return np.asarray(metres / np.float32(recipe.scale.height))


def _courses(land: Chunk, recipe: Recipe, working_size: int) -> tuple[Floats, ...]:
    """In working cells. As on any map, they stop at the edge, and a step into still water."""
    segments, cell = land.made.segments, recipe.scale.tile_width / working_size
    ends = segments[..., :LEVEL] - (recipe.endless.x, recipe.endless.y)
    is_inside = np.asarray(((ends >= 0) & (ends <= recipe.extent)).all(axis=2))
    samples = np.rint(segments[..., :LEVEL] / land.spacing).astype(np.intp) - (land.left, land.top)
    columns, rows = samples.clip(0, np.subtract(land.heights.shape[::-1], 1)).T
    still = land.made.fields[m.STILL_LEVEL][rows, columns].T
    is_afloat = (still > land.heights[rows, columns].T) & (segments[..., LEVEL] <= still + 0.01)
    courses = []
    for line in joined(segments[is_inside.any(axis=1) & ~is_afloat.all(axis=1)]):
        points = (line[:, :LEVEL] - (recipe.endless.x, recipe.endless.y)).clip(0, recipe.extent)
        levels, halves = line[:, LEVEL] / recipe.scale.height, line[:, HALF_WIDTH] / cell
        courses.append(np.column_stack([points / cell, levels, halves.clip(_LEAST_HALF_WIDTH)]))
    return tuple(courses)
