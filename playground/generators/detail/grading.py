"""Generated roads, cut and filled so that they are level from side to side."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Field, Floats, Points
from playground.core.resampling import bilinear
from playground.core.shapes import relaxed
from playground.core.threads import in_bands
from playground.generators.terrain.channels import nearest_channel
from playground.generators.terrain.ground import Ground
from playground.generators.terrain.rivers import segments
from playground.recipe.sections.settlements import Towns

# In metres × `road_scale`: the level verge beside a road, and the slope from that to the land.
_VERGE, _EMBANKMENT = 0.6, 3.0
CUTTING = _VERGE + _EMBANKMENT
"""How far beyond a road's edge the ground may change."""
# How many times a road's heights are averaged with their neighbours'.
_SMOOTHING_PASSES = 4


def grade_roads(
    heights: Field, movable: Field, lines: Sequence[Points], towns: Towns, ground: Ground
) -> None:
    """In place. `movable` says for each sample, from 0 to 1, how far it may move."""
    cell, step = ground.spacing, (len(heights) - 1) // len(ground.dry)
    half_width = towns.road_width / 2 + _VERGE * towns.road_scale
    courses = tuple(_course(line, half_width, ground) for line in lines if len(line) > 1)
    pieces = segments(courses, ground.dry.shape[1] if ground.wrap else 0)
    side = max(_EMBANKMENT * towns.road_scale / cell, 1 / step)

    def band(first: int, stop: int) -> None:
        land, origin, spacing = heights[first:stop].ravel(), (0, first / step), (1 / step, 1 / step)
        distances, level = nearest_channel(pieces, origin, spacing, heights[first:stop].shape, side)
        near = np.flatnonzero(distances < np.float32(side))
        along = (distances.take(near) / np.float32(side)).clip(0, 1)
        weights = (1 - along * along * (3 - 2 * along)) * movable[first:stop].take(near)
        land[near] += (level.take(near) - land[near]) * weights

    in_bands(band, len(heights), heights.shape[1], least=32)


def _course(line: Points, half_width: float, ground: Ground) -> Floats:
    """A road in the form of a river's course: rows of x, y, level and half width, in cells."""
    levels = bilinear(ground.heights, ground.on_map(line) / ground.spacing)
    widths = np.full(len(line), half_width / ground.spacing)
    return np.column_stack([line / ground.spacing, relaxed(levels, _SMOOTHING_PASSES), widths])
