"""Points on the map that the Edit tool can take hold of."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Mask, Points
from playground.core.lazy import cached_property
from playground.core.shapes import lengths, nearest_strokes, polygon_distances, strokes_along
from playground.recipe.model import Recipe

STEPS_A_LINE = 64
# In pixels: a shorter side has no handle for a new point, which would hide its ends.
_SHORTEST_SIDE = 30


@dataclass(frozen=True, eq=False)
class EditableShape:
    """A landform, feature, town or ruins' curve, in metres. Twins follow it."""

    group: Literal["landforms", "features", "towns", "ruins"]
    number: int
    points: Points
    line: Points
    """As it is drawn. An outline's ends where it starts."""
    colour: str
    is_outline: bool = False
    half_width: float = 0
    is_disc: bool = False
    """Its points are its centre, and one on its rim."""
    is_generated: bool = False
    """By an arena, so it is in no list of the recipe."""
    bounds: tuple[float, float] | None = None
    """The map's size, if only what lies on the map is shown and can be taken hold of."""

    @property
    def item(self) -> tuple[str, int] | None:
        """Its list in the recipe and its place there, if it has settings of its own."""
        is_listed = self.group in ("landforms", "features") and not self.is_generated
        return (self.group, self.number) if is_listed else None

    @property
    def handles(self) -> list[int]:
        """The points that can be moved alone."""
        is_shown = self._is_shown(self.points)
        return [number for number in range(self.is_disc, len(self.points)) if is_shown[number]]

    @property
    def area(self) -> float:
        """Roughly."""
        if self.is_outline or self.is_disc:
            return float(np.ptp(self.line, axis=0).prod())
        return float(2 * self.half_width * lengths(np.diff(self.line, axis=0)).sum())

    @property
    def fewest_points(self) -> int:
        return 4 if self.group == "ruins" else 2 + self.is_outline

    @cached_property
    def centre(self) -> Points:
        """Where the whole of it can be taken hold of."""
        if self.is_disc:
            return np.asarray(self.points[0])
        if self.is_outline:
            return self._within_bounds(self.points.mean(axis=0))
        # Off the middle, where a line of two points has the handle for a third.
        return self._within_bounds(self.line[len(self.line) // 4])

    def middles(self, pixel: float) -> dict[int, Points]:
        """Where a point can be added, by the place that it would take."""
        ends = np.vstack([self.points, self.points[: self.is_outline]])
        middles = (ends[1:] + ends[:-1]) / 2
        is_long = lengths(np.diff(ends, axis=0)) >= _SHORTEST_SIDE * pixel
        if not self.is_outline:
            middles = self.line[lengths(middles[:, None] - self.line).argmin(axis=1)]
        sides = np.flatnonzero(is_long & self._is_shown(middles))
        return (
            {}
            if self.group == "ruins" or self.is_disc
            else {int(side) + 1: middles[side] for side in sides}
        )

    def shown(self, line: Points) -> Points:
        """Its line or a twin's, led along the bounds where it would pass them."""
        if self.bounds is None or self._is_shown(line).all():
            return line
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = (np.array([[(0, 0)], [self.bounds]]) - line[:-1]) / np.diff(line, axis=0)
        is_crossing, numbers = (shares > 0) & (shares < 1), np.arange(len(line))
        along = np.union1d(numbers, np.nonzero(is_crossing)[1] + shares[is_crossing])
        return self._within_bounds(
            np.column_stack([np.interp(along, numbers, each) for each in line.T])
        )

    def _within_bounds(self, points: Points) -> Points:
        return points if self.bounds is None else points.clip(0, self.bounds)

    def _is_shown(self, points: Points) -> Mask:
        return np.asarray((self._within_bounds(points) == points).all(axis=-1))

    def distance(self, at: Points) -> float:
        """From its body: 0 inside an outline, or within a line's width."""
        if not self._is_shown(at):
            return np.inf
        if self.is_outline or self.is_disc:
            return max(float(polygon_distances(at[None], self.line)[0]), 0)
        strokes = strokes_along([self.line], self.half_width)
        return max(float(nearest_strokes(at[None], strokes, np.inf)[0][0]), 0)


def closed(corners: Points) -> Points:
    return np.vstack([corners, corners[:1]])


def in_tiles(recipe: Recipe, points: ArrayLike) -> Any:
    """What lies past the map's edge is kept, for when it is dragged back or the map grows."""
    return np.divide(points, recipe.scale.tile_width).round(4).tolist()
