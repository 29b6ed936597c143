"""The sea, lakes and rivers, decided on the working grid."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.core.arrays import Field, Floats, Mask
from playground.core.random import Stream, derive
from playground.core.shapes import lengths
from playground.core.symmetry import Symmetry
from playground.generators.terrain.channels import nearest_channel
from playground.generators.terrain.drainage import gathered_rain
from playground.generators.terrain.lakes import place_lakes
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL, X, segments, trace_courses
from playground.generators.terrain.smoothing import blur, joined, unjoined
from playground.generators.terrain.twin_drainage import one_of_each_pair
from playground.recipe.sections.water import Water

# Any point of a cell is within 0.71 of a corner, so this marks a corner of every cell crossed.
RIVER_MARGIN = 0.75
# In units: the height of a wall while water finds its way, and of a causeway over its lake.
_WALL, _CAUSEWAY = 0.01, 0.004


@dataclass(frozen=True, eq=False)
class Waters:
    heights: Field
    """The land, with each hollow that holds no lake silted up."""
    wet: Mask
    """Under the sea or a lake."""
    level: Field
    """A lake's surface on it, and the sea's everywhere else."""
    by_river: Mask
    courses: tuple[Floats, ...]
    segments: Field

    @property
    def share(self) -> float:
        """How much of the map is under the sea, a lake or a river."""
        run, width = self._reaches()
        return min(float(self.wet.sum() + (run * width).sum()) / self.wet.size, 1)

    @property
    def river_length(self) -> float:
        return float(self._reaches()[0].sum())

    def _reaches(self) -> tuple[Floats, Floats]:
        """The length and width of each straight piece of river, with no copies past the join."""
        x = self.segments[:, 0, X]
        pieces = self.segments[(x >= 0) & (x < self.wet.shape[1] - 1)].astype(np.float64)
        widths = pieces[..., HALF_WIDTH].sum(axis=1)
        return lengths(pieces[:, 1, :LEVEL] - pieces[:, 0, :LEVEL]), widths

    def any_water(self) -> Mask:
        """Under the sea or a lake, or by a river."""
        return self.wet | self.by_river

    def in_lake(self) -> Mask:
        return np.asarray(self.level > self.level.min())

    def fresh(self) -> Mask:
        """Under a lake, or by a river."""
        return self.by_river | (self.in_lake() & self.wet)

    def by_lake(self, wrap: bool) -> Field:
        """1 on and beside a lake, whose shore is so nearly level that any detail would fray it."""
        return np.minimum(5 * blur(self.in_lake().astype(np.float32), 1, wrap), 1)

    def cell_levels(self) -> Field:
        """For each cell between samples, the highest level at its corners."""
        level = np.maximum(self.level[1:], self.level[:-1])
        return np.maximum(level[:, 1:], level[:, :-1])


@dataclass(frozen=True, eq=False)
class Plan:
    """What the user has decided, which natural water must fit round."""

    level: Field
    """Of the drawn lakes, and elsewhere of the sea."""
    courses: tuple[Floats, ...]
    outlets: Mask
    """Where streams end."""
    walled: Mask
    """Where they neither rise nor pass."""
    kept: Mask
    """Where no hollow is filled."""
    graded: Mask
    """What stays above a natural lake."""

    def unjoined(self, wrap: bool) -> "Plan":
        arrays: dict[str, Any] = {
            name: unjoined(each, wrap) for name, each in vars(self).items() if name != "courses"
        }
        return replace(self, **arrays)

    def restore(self, drawn: Field, land: Field, level: Field) -> None:
        """In place, once the hollows are settled."""
        np.copyto(land, drawn, where=self.kept)
        np.copyto(level, self.level, where=self.kept)
        flooded = self.graded & (level > self.level)
        land[flooded], level[flooded] = level[flooded] + _CAUSEWAY, self.level[flooded]


def find_waters(
    heights: Field,
    rain: Field,
    plan: Plan | None,
    water: Water,
    symmetry: Symmetry,
    seed: int,
    step: int = 1,
) -> Waters:
    """The symmetry's unit is a cell of `heights`, which is `step` working cells wide."""
    wrap = symmetry.wrap
    land, rain, plan = unjoined(heights, wrap), unjoined(rain, wrap), plan and plan.unjoined(wrap)
    level = plan.level if plan else np.full(land.shape, water.sea_level, np.float32)
    courses: tuple[Floats, ...] = ()
    if water.rivers or water.lakes:
        drawn, outlets = land, plan.outlets if plan else False
        if plan:
            land, rain = np.where(plan.walled, land + np.float32(_WALL), land), rain * ~plan.walled
        land, level, drainage = place_lakes(land, level, outlets, water, symmetry, step)
        ends = land < level
        if plan:
            plan.restore(drawn, land, level)
            ends = (land < level) | plan.outlets | plan.walled
        if symmetry:
            samples = joined(np.arange(land.size, dtype=np.int32).reshape(land.shape), wrap)
            drainage = one_of_each_pair(drainage, symmetry.flipped(samples)[:, : land.shape[1]])
        key, flow = derive(seed, Stream.RIVERS), gathered_rain(drainage, rain)
        courses = trace_courses(drainage, flow, ends, level, water.rivers, wrap, key, step)
        courses += tuple(map(symmetry.twin, courses)) if symmetry else ()
    courses = (plan.courses if plan else ()) + courses
    pieces = segments(courses, land.shape[1] if wrap else 0)
    beyond, _ = nearest_channel(pieces, (0, 0), (1, 1), land.shape, 1)
    return Waters(
        heights=joined(land, wrap),
        wet=joined(land < level, wrap),
        level=joined(level, wrap),
        by_river=symmetry.copied(joined(beyond < RIVER_MARGIN, wrap)),
        courses=courses,
        segments=pieces,
    )
