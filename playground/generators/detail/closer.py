"""A small part of the land in more detail than the map has, for a view from near."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from playground.core.arrays import Field, Indices
from playground.core.compiling import kernel
from playground.core.random import Key, derive, draw, uniform
from playground.core.shapes import Box
from playground.generators.detail.gullies import MARGIN, weather_level
from playground.generators.detail.levels import Level, doubled
from playground.generators.terrain.ground import gradients
from playground.generators.terrain.noise import enlarged

# In pixels: samples may lie so far apart before the land looks soft.
_WIDEST_STEP = 1.9
_MOST_DOUBLINGS = 5
# The bumps that each doubling adds: as a gradient, and where no gullies follow as a share of slope.
_GRAIN, _CRAGS = 0.035, 0.14


@dataclass(frozen=True, eq=False)
class Relief:
    """The land on a grid that starts at the map's corner, or so many samples from it."""

    heights: Field
    spacing: float
    shelter: Field | None = None
    """In units: how far gullies have lowered the ground, or below 0 crests have raised it."""
    top: int = 0
    left: int = 0

    def around(self, box: Box, wrap: bool) -> tuple[Self, tuple[Indices, Indices]]:
        """The part in and near a box of metres, and the index that cuts it out."""
        spans = []
        for axis, origin in ((1, self.top), (0, self.left)):
            first = math.floor(box[axis] / self.spacing) - MARGIN - origin
            last = math.ceil(box[axis + 2] / self.spacing) + MARGIN - origin
            if axis or not wrap:
                first, last = max(first, 0), min(last, self.heights.shape[1 - axis] - 1)
            spans.append(np.arange(first, last + 1, dtype=np.int32))
        rows, columns = spans
        cut = rows[:, None], columns % (self.heights.shape[1] - 1) if wrap else columns
        shelter = None if self.shelter is None else self.shelter[cut]
        corner = self.top + int(rows[0]), self.left + int(columns[0])
        return type(self)(self.heights[cut], self.spacing, shelter, *corner), cut


def doublings(spacing: float, pixel: float) -> int:
    """How many a picture with pixels of so many metres can show."""
    return min(max(math.ceil(math.log2(spacing / pixel / _WIDEST_STEP)), 0), _MOST_DOUBLINGS)


def closer(land: Relief, room: Field, gullies: float, level: Level, box: Box, times: int) -> Relief:
    """The same work as gave the map its detail, carried on in a part that is already cut out."""
    level = replace(level, wrap=False)
    for _ in range(times):
        land, cut = land.around(box, wrap=False)
        level, room = replace(level, top=land.top, left=land.left).doubled(), doubled(room[cut])
        heights = enlarged(land.heights, len(room), wrap=False)
        grain = room * (np.float32(_GRAIN) / level.steepness)
        if land.shelter is None:
            grain += room * gradients(heights, _CRAGS, wrap=False)
        _roughen(heights, grain, derive(level.key, level.number), *level.places(room.shape))
        shelter = None
        if land.shelter is not None:
            worn = weather_level(heights, room * np.float32(gullies), level, np.zeros_like(room))
            heights, shelter = worn, doubled(land.shelter) + heights - worn
        land = Relief(heights, land.spacing / 2, shelter, level.top, level.left)
    return land


@kernel
def _roughen(heights: Field, grain: Field, key: Key, rows: Indices, columns: Indices) -> None:
    for row in range(len(heights)):
        row_key = draw(key, rows[row])
        for column in range(heights.shape[1]):
            chance = np.float32(2) * uniform(row_key, columns[column]) - np.float32(1)
            heights[row, column] += grain[row, column] * chance
