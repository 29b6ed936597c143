"""Rivers as they are seen from near: smooth curves with uneven banks and flared mouths.

Lengths are in working cells. No bank moves by as much as the margin that is kept clear beside it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Floats, Indices, Mask
from playground.core.random import uniform_at
from playground.core.shapes import lengths, perpendicular
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL, X, Y
from playground.pipeline.pipeline import Pipeline

# The columns that follow those of a course: the distance from the source; the gradient of the
# water; the curvature, positive in a right turn; and from 0 to 1 the nearness of still water.
TRAVELLED, FALL, BEND, MOUTH = range(4, 8)
COLUMNS = 8

# How far each bank wanders, and how far it opens at a mouth, on a river two cells wide or more.
_RAGGED, _FLARE = 0.13, 0.42
# Rounds of smoothing along a river.
_EASING, _SPREADING = 2, 8


@dataclass(frozen=True, eq=False)
class RiverCurves:
    """Quadratic B-splines, with the control points of every river in one table."""

    points: Floats
    before: Indices
    """The point upstream of each, or itself at a source."""
    after: Indices
    period: float
    """The width of a wrapped map, or 0."""

    @classmethod
    def of(cls, pipeline: Pipeline, courses: Sequence[Floats]) -> Self:
        """Of one or more of the map's rivers. None depends on the others."""
        waters = pipeline.land.waters
        stops = np.cumsum([len(course) for course in courses], dtype=np.int32)
        points = np.zeros((stops[-1], COLUMNS))
        np.concatenate(courses, out=points[:, :TRAVELLED])
        before, after = (np.arange(len(points), dtype=np.int32) + way for way in (-1, 1))
        before[0], before[stops[:-1]], after[stops - 1] = 0, stops[:-1], stops - 1
        curves = cls(points, before, after, (waters.wet.shape[1] - 1) * pipeline.recipe.layout.wrap)
        curves._describe(waters.wet, pipeline.height_scale / pipeline.cell_width)
        return curves

    def _smoothed(self, values: Floats, rounds: int) -> Floats:
        for _ in range(rounds):
            values = (values[self.before] + 2 * values + values[self.after]) / 4
        return values

    def _describe(self, wet: Mask, steepness: float) -> None:
        points, before, after, period = self.points, self.before, self.after, self.period
        at, half_widths = points[:, :LEVEL], points[:, HALF_WIDTH]
        on_map = np.column_stack([at[:, X] % period if period else at[:, X], at[:, Y]])
        is_inner = (after - before == 2)[:, None]
        np.copyto(at, self._smoothed(at, _EASING), where=is_inner)
        spans = lengths(at[after] - at[before]).clip(1e-6)
        onward = (at[after] - at[before]) / spans[:, None]
        right, size = perpendicular(onward), half_widths.clip(max=1)
        travelled = lengths(at - at[before]).cumsum()
        is_source = before == np.arange(len(at))
        points[:, TRAVELLED] = travelled - np.maximum.accumulate(travelled * is_source)
        fall = (points[before, LEVEL] - points[after, LEVEL]) / spans * steepness
        # Foam is carried a little way downstream.
        points[:, FALL] = self._smoothed(np.maximum(fall, 0.7 * fall[before][before]), _EASING)
        bend: Floats = np.sum((onward[after] - onward[before]) * right, axis=1) / spans
        points[:, BEND] = self._smoothed(bend, _SPREADING)
        samples = np.ravel_multi_index(on_map.round().astype(np.intp).T[::-1], wet.shape, "clip")
        is_wet = np.asarray(wet.take(samples), np.float64)
        points[:, MOUTH] = self._smoothed(np.maximum(self._smoothed(is_wet, _SPREADING), is_wet), 1)
        left_bank, right_bank = (
            self._smoothed(4 * uniform_at(np.uint32(side), 8 * on_map) - 2, 1) * _RAGGED * size
            for side in range(2)
        )
        at += right * ((right_bank - left_bank) / 2)[:, None]
        flare = (2 * points[:, MOUTH]).clip(max=1) ** 2
        half_widths += (left_bank + right_bank) / 2 + _FLARE * flare * np.sqrt(size)

    def traced(self, steps: int, chosen: Mask) -> Floats:
        """Shape (n, steps + 1, columns): the stretch of curve that each chosen point governs."""
        along = np.linspace(0, 1, steps + 1)[:, None]
        own = self.points[chosen, None]
        back, ahead = (self.points[each[chosen], None] - own for each in (self.before, self.after))
        return np.asarray(own + back * (1 - along) ** 2 / 2 + ahead * along**2 / 2)
