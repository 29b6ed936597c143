"""The promises of features that could not be kept, and what would mend each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Indices, Mask, Points
from playground.core.text import tr
from playground.generators.features.drawing import Drawing, Passage
from playground.generators.features.lines import line_of
from playground.generators.features.patches import Samples
from playground.generators.features.site import WATER, Mark, Survey
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.ground import Ground, any_corner, gradient_of
from playground.generators.terrain.smoothing import unjoined
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe

# In metres: ground that strays farther is not as it was laid.
_TOLERANCE = 0.05
# In cells: a cliff as high as the slope limit climbs in so many is steeper than that all round.
_SURE_CLIFF = 4.2


class Fault(NamedTuple):
    feature: int
    """Its place in the recipe."""
    text: str
    position: tuple[float, float]
    """In metres."""


@dataclass(frozen=True, eq=False)
class Inspection:
    recipe: Recipe
    drawing: Drawing
    passage: Passage
    ground: Ground

    def faults(self) -> Iterator[Fault]:
        """At most one for each feature. A twin has the same, and is left out."""
        found = dict(self._off_the_map())
        for survey in self.drawing.surveys:
            if len(survey.samples) and (fault := next(self._of(survey), None)):
                found.setdefault(survey.trace.number, fault)
        for number, (text, (x, y)) in sorted(found.items()):
            name = tr(
                "“{name}”, feature {number}",
                name=item_label("features", self.recipe.features[number].name),
                number=number + 1,
            )
            yield Fault(number, f"{name}: {text}", (float(x), float(y)))

    def _off_the_map(self) -> Iterator[tuple[int, tuple[str, Points]]]:
        extent = np.array(self.recipe.extent)
        for number, feature in enumerate(self.recipe.features):
            points = line_of(feature, 1) * self.recipe.scale.tile_width
            is_beyond = (points.max(axis=0) < 0) | (points.min(axis=0) > extent)
            if is_beyond[self.ground.wrap :].any():
                at = self.ground.on_map(points[0]).clip(0, extent)
                yield number, (tr("it lies off the map. Move or delete it."), at)

    def _of(self, survey: Survey) -> Iterator[tuple[str, Points]]:
        kind, samples = survey.trace.feature.kind, survey.samples
        marks, points = self._at(self.drawing.marks, samples), self._positions(samples)
        is_wet = marks & np.uint16(WATER) != 0
        if kind in ("plateau", "clearing", "ramp") and is_wet.any():
            yield tr("a drawn river or lake cuts into it. Move them apart."), points[is_wet][0]
        if kind == "plateau":
            yield from self._of_plateau(survey)
        elif kind == "clearing":
            heights = self._at(self.drawing.land, samples) * self.recipe.scale.height
            is_off = (abs(heights - np.median(heights)) > _TOLERANCE) & (
                marks & np.uint16(Mark.RAMP) == 0
            )
            if is_off.any():
                yield (
                    tr("it is not level, since it meets a cliff or a ramp. Move them apart."),
                    points[is_off][0],
                )
        elif kind == "ramp":
            yield from self._of_ramp(survey, marks, points)
        elif (is_barred := self.passage.cliffs[self.ground.cells_at(points)]).any():
            yield tr("a cliff bars it. Draw a ramp there, or lead it round."), points[is_barred][0]
        elif kind != "road" and is_wet[[0, -1]].any():
            yield tr("it finds no bank. Turn it across the water."), points[0 if is_wet[0] else -1]

    def _of_plateau(self, survey: Survey) -> Iterator[tuple[str, Points]]:
        top, foot = (
            self._regions[self.ground.cells_at(self._positions(each))]
            for each in (survey.samples, survey.foot)
        )
        if (leaks := np.isin(foot, top[top > 0])).any():
            limit = min(self.recipe.travel.max_slope, 80)
            metres = max(
                _SURE_CLIFF * self.ground.spacing * float(gradient_of(limit)),
                1.25 * survey.trace.feature.height,
            )
            text = tr(
                "its cliff is closed to travel here, but is not steeper than {degrees:g}° all "
                "round, so an engine may let units climb it. Raise it to {metres:,} m.",
                degrees=limit,
                metres=math.ceil(metres),
            )
            yield text, self._positions(survey.foot[leaks])[0]

    def _of_ramp(
        self, survey: Survey, marks: np.ndarray, points: Points
    ) -> Iterator[tuple[str, Points]]:
        scale, limit = self.recipe.scale.height, self.recipe.travel.max_slope
        rise = abs(survey.heights[-1] - survey.heights[0]) * scale
        length, middle = survey.trace.travelled[-1] * self.ground.spacing, points[len(points) // 2]
        if length < (needed := rise / float(gradient_of(limit))):
            text = tr(
                "it climbs {rise:,.0f} m in {length:,.0f} m, which is steeper than {degrees:g}°. "
                "Make it at least {needed:,} m long.",
                rise=rise,
                length=length,
                degrees=limit,
                needed=math.ceil(needed),
            )
            yield text, middle
        for end in (0, -1):
            if marks[end] & np.uint16(Mark.CLIFF):
                yield tr("it ends on a cliff's face. Lengthen it past the cliff."), points[end]
        is_off = (
            abs(self._at(self.drawing.land, survey.samples) - survey.heights) * scale > _TOLERANCE
        )
        if is_off.any():
            yield (
                tr("another ramp crosses it at another height. Move them apart."),
                points[is_off][0],
            )

    @cached_property
    def _regions(self) -> Indices:
        """Of the ground that is gentle enough to walk, and is neither on a ramp nor beside one."""
        limit = min(self.recipe.travel.max_slope, 80)
        ramps = any_corner(self.drawing.has(Mark.RAMP))
        beside = ramps.copy()
        for axis, step in ((0, 1), (0, -1), (1, 1), (1, -1)):
            beside |= np.roll(ramps, step, axis)
        is_open: Mask = self.ground.no_steeper_than(limit) & self.ground.dry & ~beside
        return label_regions(is_open, self.ground.wrap)

    def _at(self, grid: np.ndarray, samples: Samples) -> np.ndarray:
        return unjoined(grid, self.ground.wrap).take(samples)

    def _positions(self, samples: Samples) -> Points:
        rows, columns = np.divmod(samples, self.drawing.land.shape[1] - self.ground.wrap)
        return np.asarray(np.column_stack([columns, rows]) * self.ground.spacing)
