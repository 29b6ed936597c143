"""Finds drawn features that did not come out as intended, and says how to fix each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Indices, Mask, Points
from playground.core.lazy import cached_property
from playground.core.text import tr
from playground.generators.features.drawing import Drawing, Passage
from playground.generators.features.lines import line_of
from playground.generators.features.patches import Samples
from playground.generators.features.platforms import sure_cliff
from playground.generators.features.site import WATER, FeatureCheck, Mark
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.ground import Ground, any_corner, gradient_of
from playground.generators.terrain.smoothing import drop_seam
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe

# In metres: how far ground may be from its intended height.
_TOLERANCE = 0.05
# A ramp across a symmetry's seam gets its other half from its twin, whose ends differ a little.
_RAMP_TOLERANCE = 0.25


class Fault(NamedTuple):
    feature: int
    """Its index in the recipe."""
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
        for check in self.drawing.checks:
            if len(check.samples) and (fault := next(self._faults_of(check), None)):
                found.setdefault(check.trace.number, fault)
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

    def _faults_of(self, check: FeatureCheck) -> Iterator[tuple[str, Points]]:
        kind, samples = check.trace.feature.kind, check.samples
        marks, points = self._at(self.drawing.marks, samples), self._positions(samples)
        is_wet = marks & np.uint16(WATER) != 0
        if kind in ("plateau", "clearing", "ramp") and is_wet.any():
            yield tr("a drawn river or lake cuts into it. Move them apart."), points[is_wet][0]
        if kind == "plateau":
            yield from self._plateau_faults(check)
        elif kind == "clearing":
            heights = self._at(self.drawing.land, samples) * self.recipe.scale.height
            is_off = abs(heights - np.median(heights)) > _TOLERANCE
            is_off &= marks & np.uint16(Mark.RAMP) == 0
            if is_off.any():
                text = tr("it is not level, since it meets a cliff or a ramp. Move them apart.")
                yield text, points[is_off][0]
        elif kind == "ramp":
            yield from self._ramp_faults(check, marks, points)
        elif (is_barred := self.passage.cliffs[self.ground.cells_at(points)]).any():
            yield tr("a cliff bars it. Draw a ramp there, or lead it round."), points[is_barred][0]
        elif kind != "road" and is_wet[[0, -1]].any():
            yield tr("it finds no bank. Turn it across the water."), points[0 if is_wet[0] else -1]

    def _plateau_faults(self, check: FeatureCheck) -> Iterator[tuple[str, Points]]:
        # A later feature may have covered some of its foot.
        brink = check.heights[0] - check.trace.height / 2
        feet = check.foot[self._at(self.drawing.land, check.foot) < brink]
        top, foot = (
            self._regions[self.ground.cells_at(self._positions(each))]
            for each in (check.samples, feet)
        )
        if (leaks := np.isin(foot, top[top > 0])).any():
            limit = min(self.recipe.travel.max_slope, 80)
            metres = max(
                sure_cliff(self.ground.spacing, limit),
                1.25 * check.trace.feature.height,
            )
            text = tr(
                "its cliff is closed to travel here, but is not steeper than {degrees:g}° all "
                "round, so an engine may let units climb it. Raise it to {metres:,} m.",
                degrees=limit,
                metres=math.ceil(metres),
            )
            yield text, self._positions(feet[leaks])[0]

    def _ramp_faults(
        self, check: FeatureCheck, marks: np.ndarray, points: Points
    ) -> Iterator[tuple[str, Points]]:
        scale, limit = self.recipe.scale.height, self.recipe.travel.max_slope
        rise = abs(check.heights[-1] - check.heights[0]) * scale
        length, middle = check.trace.travelled[-1] * self.ground.spacing, points[len(points) // 2]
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
        error = abs(self._at(self.drawing.land, check.samples) - check.heights) * scale
        if (is_off := error > _RAMP_TOLERANCE).any():
            text = tr("another ramp crosses it at another height. Move them apart.")
            yield text, points[is_off][0]

    @cached_property
    def _regions(self) -> Indices:
        """The connected regions of walkable ground, leaving out ramps and the cells beside them."""
        limit = min(self.recipe.travel.max_slope, 80)
        ramps = any_corner(self.drawing.has(Mark.RAMP))
        beside = ramps.copy()
        for axis, step in ((0, 1), (0, -1), (1, 1), (1, -1)):
            beside |= np.roll(ramps, step, axis)
        is_open: Mask = self.ground.no_steeper_than(limit) & self.ground.dry & ~beside
        return label_regions(is_open, self.ground.wrap)

    def _at(self, grid: np.ndarray, samples: Samples) -> np.ndarray:
        return drop_seam(grid, self.ground.wrap).take(samples)

    def _positions(self, samples: Samples) -> Points:
        rows, columns = np.divmod(samples, self.drawing.land.shape[1] - self.ground.wrap)
        return np.asarray(np.column_stack([columns, rows]) * self.ground.spacing)
