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
from playground.generators.terrain.noise import upsampled

# In pixels. Beyond this, the land looks blurred.
_MAX_SAMPLE_SPACING = 1.9
_MAX_DOUBLINGS = 5
# The noise that a doubling adds: as a gradient, and with no gullies also as a share of the slope.
_GRAIN, _CRAGS = 0.035, 0.14


@dataclass(frozen=True, eq=False)
class Relief:
    """Heights on a grid whose first sample is `top` rows and `left` columns into the map."""

    heights: Field
    spacing: float
    erosion_depth: Field | None = None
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
        erosion_depth = None if self.erosion_depth is None else self.erosion_depth[cut]
        top, left = self.top + int(rows[0]), self.left + int(columns[0])
        return type(self)(self.heights[cut], self.spacing, erosion_depth, top, left), cut


def doublings(spacing: float, pixel: float) -> int:
    """How many doublings of detail a picture can show, if its pixels are `pixel` metres wide."""
    return min(max(math.ceil(math.log2(spacing / pixel / _MAX_SAMPLE_SPACING)), 0), _MAX_DOUBLINGS)


def zoom_in(
    land: Relief, erodible: Field, gullies: float, level: Level, box: Box, times: int
) -> Relief:
    """Add `times` more levels of noise and erosion to a part of the map that is already cut out."""
    level = replace(level, wrap=False)
    for _ in range(times):
        land, cut = land.around(box, wrap=False)
        level = replace(level, top=land.top, left=land.left).doubled()
        erodible = doubled(erodible[cut])
        heights = upsampled(land.heights, len(erodible), wrap=False)
        grain = erodible * (np.float32(_GRAIN) / level.steepness)
        if land.erosion_depth is None:
            grain += erodible * gradients(heights, _CRAGS, wrap=False)
        _roughen(heights, grain, derive(level.key, level.number), *level.places(erodible.shape))
        erosion_depth = None
        if land.erosion_depth is not None:
            strength = erodible * np.float32(gullies)
            eroded = weather_level(heights, strength, level, np.zeros_like(erodible))
            heights, erosion_depth = eroded, doubled(land.erosion_depth) + heights - eroded
        land = Relief(heights, land.spacing / 2, erosion_depth, level.top, level.left)
    return land


@kernel
def _roughen(heights: Field, grain: Field, key: Key, rows: Indices, columns: Indices) -> None:
    for row in range(len(heights)):
        row_key = draw(key, rows[row])
        for column in range(heights.shape[1]):
            bump = np.float32(2) * uniform(row_key, columns[column]) - np.float32(1)
            heights[row, column] += grain[row, column] * bump
