"""How long it takes to cross the land."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.shapes import lengths
from playground.core.threads import banded
from playground.generators.features.drawing import Passage
from playground.generators.pathfinding import MAX_COST, CostGrid, Paths, cheapest_paths
from playground.generators.symmetric_grids import snapped
from playground.generators.terrain.ground import Ground, any_corner, gradient_of
from playground.generators.terrain.smoothing import smooth
from playground.generators.terrain.waters import Waters
from playground.recipe.sections.play import Travel

# Trees per square of their spacing.
_DENSE_WOODS = 0.4
_USABLE_SLOPE = 15.0
# In a ford, as a share of the speed on open ground.
_WADING = 0.5


@dataclass(frozen=True, eq=False)
class Route:
    points: Points
    """On a wrapped map x runs on past the edge where it crosses the join."""
    seconds: float

    @property
    def length(self) -> float:
        return float(lengths(np.diff(self.points, axis=0)).sum())


@dataclass(frozen=True, eq=False)
class Movement:
    """On the cells of the working grid. `CostGrid` says how a step is taken."""

    ground: Ground
    costs: Field
    """The time to cross each cell, in steps. Infinite where it cannot be crossed."""
    step: float
    """The seconds that it takes to cross a cell at the highest speed."""
    habitable: Mask
    at_sea: Mask

    @property
    def passable(self) -> Mask:
        return np.isfinite(self.costs)

    @property
    def usable(self) -> Mask:
        """Dry land that is level and habitable enough to build on."""
        is_level = self.ground.no_steeper_than(_USABLE_SLOPE)
        return self.passable & self.ground.dry & is_level & self.habitable

    @property
    def speeds(self) -> Field:
        """In metres a second."""
        return np.float32(self.ground.spacing / self.step) / self.costs

    def paths_from(self, cells: Indices) -> Paths:
        return cheapest_paths(self.costs, cells, self.ground.wrap)

    def times_from(self, cells: Indices) -> Field:
        """Seconds to each cell from the nearest of these, which are numbered in reading order."""
        return CostGrid(self.costs, self.ground.wrap).times_from(cells, self.step)

    def nearest_passable(self, points: Points) -> Points:
        """Each point, or else the nearest cell that is passable in every copy. Empty if none is."""
        ground, passable = self.ground, self.passable
        points = points.clip(0, ground.extent)
        if not passable.any():
            return points[:0]
        is_fine = ground.at_every_twin(passable, points) & ground.symmetry.in_play(points)
        for index in np.flatnonzero(~is_fine):
            middles = ground.with_twins_on(passable, ground.middles(np.flatnonzero(passable)))
            if not len(middles):
                return middles
            points[index] = middles[ground.distances(points[index], middles).argmin()]
        return points

    def route(self, start: Points, end: Points) -> Route | None:
        """The quickest, or None if there is none."""
        first, last = self.ground.numbers_at(np.array([start, end]))
        return self.route_along(self.paths_from(np.array([first])), int(last))

    def route_along(self, paths: Paths, cell: int) -> Route | None:
        if not math.isfinite(paths.cost.flat[cell] + self.costs.flat[cell]):
            return None
        points = self.ground.middles(np.array(paths.path_from(cell)[::-1]))
        if self.ground.wrap:
            points[:, 0] = np.unwrap(points[:, 0], period=self.ground.period)
        return Route(points, float(paths.cost.flat[cell] * self.step))


class Modifiers(NamedTuple):
    """How woods, biomes and props affect each cell."""

    woods: Field
    speed: Field
    """A factor on the speed off the roads."""
    frozen: Mask
    habitable: Mask


def build_movement(
    ground: Ground, waters: Waters, ways: Floats, cells: Modifiers, passage: Passage, travel: Travel
) -> Movement:
    """`ways` are the strokes of roads and streets."""
    at_sea, in_river = ground.at_sea(waters), any_corner(waters.by_river)
    on_way = ground.touched_by([ways])
    speeds = cell_speeds(
        ground.gradient, cells.woods, cells.speed, cells.frozen, in_river, on_way, at_sea, travel
    )
    speeds[passage.forded] = max(travel.river_speed, _WADING * travel.open_speed)
    speeds[passage.bridged], speeds[passage.closed] = travel.road_speed, 0

    y, x = ((np.arange(cells) + 0.5) * ground.spacing for cells in speeds.shape)
    speeds = snapped(speeds, ground.symmetry)
    speeds *= ground.symmetry.to_rim(x, y[:, None]) > 0
    fastest = max(speeds.max(), np.float32(1e-9))
    costs = _costs(speeds, fastest)
    return Movement(ground, costs, ground.spacing / float(fastest), cells.habitable, at_sea)


@banded
def cell_speeds(
    gradient: Field,
    woods: Field,
    factor: Field,
    frozen: Mask,
    in_river: Mask,
    on_way: Mask,
    at_sea: Mask,
    travel: Travel,
) -> Field:
    speeds = travel.open_speed + (travel.forest_speed - travel.open_speed) * woods
    speeds *= gradient <= gradient_of(travel.max_slope)
    speeds[in_river & (speeds > 0)] = travel.river_speed
    speeds *= factor
    speeds[on_way] = travel.road_speed
    steepness = gradient / max(gradient_of(travel.half_speed_slope), np.float32(1e-9))
    speeds /= 1 + steepness * steepness
    on_water = np.where(frozen, np.float32(travel.open_speed), np.float32(travel.water_speed))
    return np.where(at_sea, on_water * factor, speeds)


@banded
def _costs(speeds: Field, fastest: np.float32) -> Field:
    costs = fastest / speeds.clip(fastest / np.float32(MAX_COST), np.inf)
    costs[speeds <= 0] = np.inf
    return np.asarray(costs)


def wooded(ground: Ground, trees: Points, spacing: float) -> Field:
    """From 0 in the open to 1 in dense woods."""
    counts = np.zeros(ground.dry.shape, np.float32)
    np.add.at(counts.ravel(), ground.numbers_at(trees), np.float32(1))
    reach = min(math.ceil(0.75 * spacing / ground.spacing), max(ground.dry.shape))
    density = smooth(counts, reach)
    density *= np.float32((spacing / ground.spacing) ** 2 / _DENSE_WOODS)
    return density.clip(0, 1, out=density)
