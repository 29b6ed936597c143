"""The sea, lakes and rivers, decided on the working grid."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from playground.core.arrays import Field, Floats, Mask
from playground.core.random import Stream, derive
from playground.core.shapes import lengths
from playground.core.symmetry import Symmetry
from playground.generators.symmetric_grids import snapped
from playground.generators.terrain.channels import nearest_channel
from playground.generators.terrain.drainage import accumulate_rain
from playground.generators.terrain.lakes import place_lakes
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL, X, segments, trace_courses
from playground.generators.terrain.sea import find_sea
from playground.generators.terrain.smoothing import add_seam, blur, drop_seam
from playground.generators.terrain.twin_drainage import without_twins
from playground.recipe.sections.water import Water

# Any point of a cell is within 0.71 of a corner, so this marks a corner of every cell crossed.
RIVER_MARGIN = 0.75
# In units: how far walled ground is raised while flow is routed, and a causeway above its lake.
_WALL, _CAUSEWAY = 0.01, 0.004


@dataclass(frozen=True, eq=False)
class Waters:
    heights: Field
    """The land, with each depression that holds no lake silted up."""
    wet: Mask
    """Under the sea or a lake."""
    sea: Mask
    """Under the sea. A small hollow below sea level holds a lake."""
    level: Field
    """A lake's surface on it, and the sea's everywhere else."""
    by_river: Mask
    courses: tuple[Floats, ...]
    segments: Field

    @property
    def share(self) -> float:
        """How much of the map is under the sea, a lake or a river."""
        run, width = self._segment_sizes()
        return min(float(self.wet.sum() + (run * width).sum()) / self.wet.size, 1)

    @property
    def river_length(self) -> float:
        return float(self._segment_sizes()[0].sum())

    def _segment_sizes(self) -> tuple[Floats, Floats]:
        """The length and width of each segment of river, without the copies for wrapping."""
        x = self.segments[:, 0, X]
        pieces = self.segments[(x >= 0) & (x < self.wet.shape[1] - 1)].astype(np.float64)
        widths = pieces[..., HALF_WIDTH].sum(axis=1)
        return lengths(pieces[:, 1, :LEVEL] - pieces[:, 0, :LEVEL]), widths

    def any_water(self) -> Mask:
        """Under the sea or a lake, or by a river."""
        return self.wet | self.by_river

    def in_lake(self) -> Mask:
        """In a lake that has a level of its own, above the sea's."""
        return np.asarray(self.level > self.level.min())

    def lakes(self) -> Mask:
        """Under any lake, even one at sea level."""
        return self.wet & ~self.sea

    def fresh(self) -> Mask:
        """Under a lake, or by a river."""
        return self.by_river | self.lakes()

    def by_lake(self, wrap: bool) -> Field:
        """1 on and beside a lake, whose shore is so nearly level that any detail would fray it."""
        return np.minimum(5 * blur(self.in_lake().astype(np.float32), 1, wrap), 1)

    def cell_levels(self) -> Field:
        """For each cell between samples, the highest level at its corners."""
        level = np.maximum(self.level[1:], self.level[:-1])
        return np.maximum(level[:, 1:], level[:, :-1])


@dataclass(frozen=True, eq=False)
class WaterConstraints:
    """What the user has drawn, which natural water must fit around."""

    level: Field
    """Of the drawn lakes, and elsewhere of the sea."""
    courses: tuple[Floats, ...]
    outlets: Mask
    """Where streams end."""
    walled: Mask
    """Where streams neither start nor pass."""
    kept: Mask
    """Where no depression is filled."""
    graded: Mask
    """What stays above a natural lake."""

    def drop_seam(self, wrap: bool) -> "WaterConstraints":
        arrays: dict[str, Any] = {
            name: drop_seam(each, wrap) for name, each in vars(self).items() if name != "courses"
        }
        return replace(self, **arrays)

    def restore(self, drawn: Field, land: Field, level: Field) -> None:
        """Restore the drawn ground and levels in place, after the depressions are filled."""
        np.copyto(land, drawn, where=self.kept)
        np.copyto(level, self.level, where=self.kept)
        flooded = self.graded & (level > self.level)
        land[flooded], level[flooded] = level[flooded] + _CAUSEWAY, self.level[flooded]


@dataclass(frozen=True, eq=False)
class GivenWaters:
    """Lakes and rivers that come with the land, in place of those that it would make."""

    level: Field
    courses: tuple[Floats, ...]


def find_waters(
    heights: Field,
    rain: Field,
    fixed: WaterConstraints | None,
    water: Water,
    symmetry: Symmetry,
    seed: int,
    step: int = 1,
    given: GivenWaters | None = None,
) -> Waters:
    """The symmetry's unit is a cell of `heights`, which is `step` working cells wide."""
    wrap = symmetry.wrap
    land, rain = drop_seam(heights, wrap), drop_seam(rain, wrap)
    fixed = fixed and fixed.drop_seam(wrap)
    level = fixed.level if fixed else np.full(land.shape, water.sea_level, np.float32)
    courses: tuple[Floats, ...] = ()
    if given:
        level = np.where(land < given.level, np.maximum(level, given.level), level)
        land, courses = land.copy(), given.courses
        if fixed:
            fixed.restore(heights, land, level)
    elif water.rivers or water.lakes:
        drawn, outlets = land, fixed.outlets if fixed else False
        if fixed:
            land = np.where(fixed.walled, land + np.float32(_WALL), land)
            rain = rain * ~fixed.walled
        land, level, drainage = place_lakes(land, level, outlets, water, symmetry, step)
        ends = land < level
        if fixed:
            fixed.restore(drawn, land, level)
            ends = (land < level) | fixed.outlets | fixed.walled
        if symmetry:
            drainage = without_twins(drainage, symmetry)
        key, flow = derive(seed, Stream.RIVERS), accumulate_rain(drainage, rain)
        courses = trace_courses(drainage, flow, ends, level, water.rivers, wrap, key, step)
        courses = tuple(chain(*zip(*map(symmetry.images, courses), strict=True)))
    courses = (fixed.courses if fixed else ()) + courses
    pieces = segments(courses, land.shape[1] if wrap else 0)
    distances, _ = nearest_channel(pieces, (0, 0), (1, 1), land.shape, 1)
    wet, level = add_seam(land < level, wrap), add_seam(level, wrap)
    return Waters(
        heights=add_seam(land, wrap),
        wet=wet,
        sea=find_sea(wet & (level <= np.float32(water.sea_level)), WORKING_SIZE // step, wrap),
        level=level,
        by_river=snapped(add_seam(distances < RIVER_MARGIN, wrap), symmetry),
        courses=courses,
        segments=pieces,
    )
