"""A town's streets and houses."""

from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.random import Key, Stream, derive, uniform_at
from playground.core.shapes import (
    as_strokes,
    cover_strokes,
    lengths,
    nearest_strokes,
    on_circle,
    polygon_distances,
    strokes_near,
)
from playground.core.symmetry import Symmetry
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.scatter.quays import find_quay
from playground.generators.scatter.roads import Roads
from playground.generators.scatter.streets import SQUARE, grid_streets, market_streets
from playground.generators.symmetric_grids import in_every_copy
from playground.generators.terrain.ground import Ground
from playground.recipe.sections.settlements import Towns

STEEPEST = 18.0
# In house spacings. A house fits in a circle of radius `FOOTPRINT`, so no two can touch.
FOOTPRINT = 0.46
_STREET_HALF_WIDTH = 0.12
# How far from a street's edge a row of houses stands, and houses with no street to stand by.
_FRONTAGE, _BACKLAND = 0.72, 2.0
_MAX_PIXELS = 600
_NO_STROKES = np.empty((0, 2, 3))


@dataclass(frozen=True, eq=False)
class Town:
    outline: Points
    streets: Floats
    """Strokes: two ends of x, y and half width."""
    square: Floats
    """A stroke of no length, if it has a market square."""
    quay: Floats
    """The strokes of a wharf and a pier, if it has them."""
    houses: Points
    facing: Points
    """A unit vector from each house toward its street."""
    house_sizes: Floats
    """Each one's half width along the street and half depth, in metres."""

    @property
    def house_heights(self) -> Floats:
        return 2.4 * self.house_sizes[:, 1]

    def twin(self, symmetry: Symmetry, copy: int) -> "Town":
        placed = self.outline, self.streets, self.square, self.quay, self.houses
        outline, streets, square, quay, houses = (symmetry.images(each)[copy] for each in placed)
        facing = symmetry.turned(self.facing)[copy]
        return Town(outline, streets, square, quay, houses, facing, self.house_sizes)


class _Plan(NamedTuple):
    streets: Floats = _NO_STROKES
    square: Floats = _NO_STROKES
    quay: Floats = _NO_STROKES


def build_towns(
    ground: Ground,
    outlines: tuple[Points, ...],
    roads: Roads,
    ruined: Mask,
    open_water: Mask,
    towns: Towns,
    seed: int,
) -> tuple[Town, ...]:
    """Where two outlines overlap, the earlier town has the ground."""
    symmetry, plots, plans = ground.symmetry, [], []
    buildable = in_every_copy(ground.dry & ground.no_steeper_than(STEEPEST) & ~ruined, symmetry)
    originals = len(outlines) // symmetry.copies
    for number, (outline, square) in enumerate(
        zip(outlines[:originals], roads.squares, strict=False)
    ):
        key = derive(seed, Stream.HOUSES, number)
        earlier = tuple(each for at, each in enumerate(outlines) if at % originals < number)
        plot = _Plot(ground, buildable, outline, earlier, towns.house_spacing)
        plans.append(plot.plan(square, towns.plan, open_water, key))
        plots.append((plot, key))
    ways = np.concatenate([roads.strokes, *map(symmetry.repeated, chain.from_iterable(plans))])
    built = tuple(
        plot.town(plan, ways, towns.plan == "market", key)
        for (plot, key), plan in zip(plots, plans, strict=True)
    )
    copies = range(1, symmetry.copies)
    return built + tuple(town.twin(symmetry, copy) for copy in copies for town in built)


@dataclass(frozen=True, eq=False)
class _Plot:
    ground: Ground
    buildable: Mask
    outline: Points
    earlier: tuple[Points, ...]
    spacing: float

    @property
    def bounds(self) -> tuple[Points, Points]:
        """The corners of the part that lies on the map."""
        on_map = self.outline.clip(0, self.ground.extent)
        return on_map.min(axis=0), on_map.max(axis=0)

    def holds(self, points: Points, margin: float) -> Mask:
        """Which points lie on buildable ground, at least `margin` inside this town alone."""
        low, high = self.bounds
        inside = np.asarray(((points >= low + margin) & (points <= high - margin)).all(axis=1))
        inside &= self.buildable[self.ground.cells_at(points)]
        inside[inside] = polygon_distances(points[inside], self.outline) <= -margin
        for outline in self.earlier:
            gaps = np.maximum(outline.min(axis=0) - high, low - outline.max(axis=0))
            if gaps.max() < self.spacing:
                inside[inside] = polygon_distances(points[inside], outline) > margin
        if symmetry := self.ground.symmetry:
            inside &= symmetry.in_play(points)
            # Where a town overlaps its own twins, each keeps to its side of the seam.
            at_seam = inside & (symmetry.depth(points) < margin)
            for twin in symmetry.images(self.outline)[1:] if at_seam.any() else ():
                inside[at_seam] &= polygon_distances(points[at_seam], twin) > margin
        return inside

    def plan(self, square: Points | None, kind: str, open_water: Mask, key: Key) -> _Plan:
        if square is None:
            return _Plan()
        reach = lengths(np.array(self.bounds) - square).max() * 1.2 / self.spacing
        holds = partial(self.holds, margin=0)
        if kind == "grid":
            return _Plan(self._strokes(grid_streets(square, reach, self.spacing, holds, key)))
        ends = market_streets(square, self.outline, reach, self.spacing, holds, key)
        starts = np.vstack([square, ends[:, 1]])
        quay = find_quay(self.ground, self.buildable, open_water, starts, self.spacing)
        streets = self._strokes(np.concatenate([ends, quay.lane[None]]) if quay else ends)
        return _Plan(streets, self._square(square), quay.decks if quay else _NO_STROKES)

    def _strokes(self, ends: Floats) -> Floats:
        return as_strokes(ends, _STREET_HALF_WIDTH * self.spacing)

    def _square(self, middle: Points) -> Floats:
        """The widest market square that leaves room for houses around it, if any does."""
        for radius in SQUARE * self.spacing * np.array([1, 0.75, 0.5]):
            rim = middle + radius * on_circle(np.arange(12) / 12)
            if self.holds(rim, self.spacing).all():
                return np.array([[(*middle, radius)] * 2])
        return _NO_STROKES

    def town(self, plan: _Plan, all_ways: Floats, in_rows: bool, key: Key) -> Town:
        (low, high), clearance = self.bounds, FOOTPRINT * self.spacing
        reach = 4 * self.spacing + self.ground.spacing
        is_near = (all_ways[:, 0, :2] > low - reach) & (all_ways[:, 0, :2] < high + reach)
        # A grid passes near every house. Pruned streets may not.
        ways = all_ways if in_rows else all_ways[is_near.all(axis=1)]
        houses = self._houses(ways, clearance, in_rows, key)
        distances, facing = nearest_strokes(houses, ways, 1.5 * self.spacing, np.inf)
        # The mask is only as exact as its pixels, so test each house again.
        around = houses[:, None] + clearance * on_circle(np.arange(8) / 8)
        fits = self.holds(houses, clearance) & (distances >= clearance)
        fits &= self.buildable[self.ground.cells_at(around)].all(axis=1)
        houses = houses[fits]
        facing = facing[fits] if len(ways) else np.tile([0.0, 1.0], (len(houses), 1))
        shapes = np.column_stack([uniform_at(derive(key, use), houses) for use in (1, 2)])
        sizes = self.spacing * ((0.32, 0.22) + shapes * (0.06, 0.035))
        return Town(self.outline, *plan, houses, facing / lengths(facing)[:, None], sizes)

    def _houses(self, ways: Floats, clearance: float, in_rows: bool, key: Key) -> Points:
        low, high = self.bounds
        size = high - low
        if size.min() <= 2 * clearance:
            return np.empty((0, 2))
        columns, rows = np.ceil(size / self.spacing * 5).clip(max=_MAX_PIXELS).astype(int)
        pixel = size / (columns, rows)
        ways = strokes_near(ways, low, high, _BACKLAND * self.spacing + 2 * pixel.max())

        def is_beyond(distance: float) -> Mask:
            cover = np.zeros((rows, columns), np.float32)
            widened = ways + np.array([0, 0, distance])
            return cover_strokes(cover, widened, (*low, *pixel)) < 0.4

        free = is_beyond(clearance)
        if in_rows:
            frontage = max(_FRONTAGE * self.spacing, clearance + pixel.max())
            free &= ~is_beyond(frontage) | is_beyond(_BACKLAND * self.spacing)
        centres = low + (np.argwhere(free)[:, ::-1] + 0.5) * pixel
        free[free] = self.holds(centres, clearance + pixel[0] / 3)
        width, height = size
        return low + poisson_disk(width, height, self.spacing, seed=int(key), mask=free)
