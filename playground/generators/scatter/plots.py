"""One town's ground, and the streets, wall and houses that are built on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points, runs_of
from playground.core.random import Key, derive, uniform_at
from playground.core.rasterising import cover_strokes
from playground.core.resampling import bilinear
from playground.core.shapes import (
    as_strokes,
    lengths,
    nearest_strokes,
    on_circle,
    polygon_distances,
    strokes_near,
    subdivided,
)
from playground.core.symmetry import Symmetry
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.scatter.lanes import PIXEL, Growth, Line, TownGrids, grow_streets
from playground.generators.scatter.quays import find_quay
from playground.generators.scatter.roads import Roads
from playground.generators.scatter.streets import SQUARE, grid_streets, market_streets
from playground.generators.scatter.walls import WALL_HEIGHT, build_wall
from playground.generators.terrain.ground import Ground

# In house spacings. A house fits in a circle of radius `FOOTPRINT`, so no two can touch.
FOOTPRINT = 0.46
_STREET_HALF_WIDTH = 0.12
# How far from a street's edge a row of houses stands, and houses with no street to stand by.
_FRONTAGE, _BACKLAND = 0.72, 2.0
_MAX_PIXELS = 600
_NO_STROKES = np.empty((0, 2, 3))
_GROWTH = {
    "hamlet": Growth(spread=1.7, gap=3.0, chance=0.3, generations=1, longest=4, margin=0.5),
    "village": Growth(spread=1.35, gap=3.2, chance=0.7, generations=1, longest=6, margin=0.4),
    "walled": Growth(spread=1.2, gap=2.4, chance=1.0, generations=1000, longest=12, margin=1.1),
}
# In house spacings: how far apart a hamlet's houses stand.
_LOOSE = 1.3


@dataclass(frozen=True, eq=False)
class Town:
    kind: str
    """Its plan: hamlet, village, walled, market or grid."""
    outline: Points
    streets: Floats
    """Strokes: two ends of x, y and half width."""
    square: Floats
    """A stroke of no length, if it has a market square."""
    quay: Floats
    """The strokes of a wharf and a pier, if it has them."""
    wall: Floats
    """The strokes of its wall, if it has one. A tower is a stroke of no length."""
    wall_height: float
    houses: Points
    facing: Points
    """A unit vector from each house toward its street."""
    house_sizes: Floats
    """Each one's half width along the street and half depth, in metres."""

    @property
    def house_heights(self) -> Floats:
        return 2.4 * self.house_sizes[:, 1]

    def twin(self, symmetry: Symmetry, copy: int) -> "Town":
        placed = "outline", "streets", "square", "quay", "wall", "houses"
        images = {name: symmetry.images(getattr(self, name))[copy] for name in placed}
        return replace(self, facing=symmetry.turned(self.facing)[copy], **images)


class _Plan(NamedTuple):
    streets: Floats = _NO_STROKES
    square: Floats = _NO_STROKES
    quay: Floats = _NO_STROKES


@dataclass(frozen=True, eq=False)
class Plot:
    ground: Ground
    buildable: Mask
    outline: Points
    earlier: tuple[Points, ...]
    spacing: float
    heights: Field
    """In metres, of the land before it was levelled."""
    kind: str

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

    def plan(self, square: Points | None, roads: Roads, open_water: Mask, key: Key) -> _Plan:
        if square is None:
            return _Plan()
        reach = lengths(np.array(self.bounds) - square).max() * 1.2 / self.spacing
        holds = partial(self.holds, margin=0)
        if self.kind == "grid":
            return _Plan(self._strokes(grid_streets(square, reach, self.spacing, holds, key)))
        if self.kind == "market":
            ends = market_streets(square, self.outline, reach, self.spacing, holds, key)
        else:
            ends = self._grown_streets(square, roads, key)
        if self.kind == "hamlet":
            return _Plan(self._strokes(ends))
        starts = np.vstack([square, ends[:, 1]])
        quay = find_quay(self.ground, self.buildable, open_water, starts, self.spacing)
        streets = self._strokes(np.concatenate([ends, quay.lane[None]]) if quay else ends)
        return _Plan(streets, self._square(square), quay.decks if quay else _NO_STROKES)

    def _grown_streets(self, square: Points, roads: Roads, key: Key) -> Floats:
        ground, spacing = self.ground, self.spacing
        low, high = self.bounds + np.array([[-2], [2]]) * spacing
        columns, rows = np.ceil((high - low) / (PIXEL * spacing)).astype(int)
        spots = low + (np.argwhere(np.ones((rows, columns)))[:, ::-1] + 0.5) * PIXEL * spacing
        depths = -polygon_distances(spots, self.outline) / spacing
        is_outside = (depths <= 0) & ground.holds(spots) & self.buildable[ground.cells_at(spots)]
        depths[~(self.holds(spots, 0) | is_outside)] = -np.inf
        heights = bilinear(self.heights, spots / ground.spacing) / spacing
        site = TownGrids(depths.reshape(rows, columns), heights.reshape(rows, columns))

        def local(points: Points) -> Line:
            return np.asarray((points - low) / spacing).view(np.complex128).ravel()

        lines = [
            local(each)
            for line in roads.lines
            for each in _stretches_within(line, low, high, 0.8 * spacing)
        ]
        segments = grow_streets(site, lines, local(square)[0], _GROWTH[self.kind], derive(key, 3))
        ends = segments.view(np.float64).reshape(-1, 2, 2)
        return np.asarray(low + spacing * ends)

    def _wall(self, ways: Floats, ruined: Mask) -> Floats:
        ground = self.ground

        def is_firm(points: Points) -> Mask:
            is_free = ground.holds(points) & ground.at_every_twin(ground.dry & ~ruined, points)
            twins = ground.symmetry.images(self.outline)[1:]
            for other in (*self.earlier, *twins):
                is_free &= polygon_distances(points, other) > 0
            return is_free

        return build_wall(self.outline, ways, is_firm, self.spacing)

    def _strokes(self, ends: Floats) -> Floats:
        return as_strokes(ends, _STREET_HALF_WIDTH * self.spacing)

    def _square(self, middle: Points) -> Floats:
        """The widest market square that leaves room for houses around it, if any does."""
        for radius in SQUARE * self.spacing * np.array([1, 0.75, 0.5]):
            rim = middle + radius * on_circle(np.arange(12) / 12)
            if self.holds(rim, self.spacing).all():
                return np.array([[(*middle, radius)] * 2])
        return _NO_STROKES

    def town(self, plan: _Plan, all_ways: Floats, ruined: Mask, key: Key) -> Town:
        (low, high), clearance = self.bounds, FOOTPRINT * self.spacing
        reach = 4 * self.spacing + self.ground.spacing
        is_near = (all_ways[:, 0, :2] > low - reach) & (all_ways[:, 0, :2] < high + reach)
        # On a grid every house has a way close by. In other plans its nearest may be far off.
        ways = all_ways[is_near.all(axis=1)] if self.kind == "grid" else all_ways
        wall = self._wall(ways, ruined) if self.kind == "walled" else _NO_STROKES
        houses = self._houses(ways, wall, clearance, key)
        distances, facing = nearest_strokes(houses, ways, 1.5 * self.spacing, np.inf)
        # The mask is only as exact as its pixels, so test each house again.
        around = houses[:, None] + clearance * on_circle(np.arange(8) / 8)
        fits = self.holds(houses, clearance) & (distances >= clearance)
        fits &= self.buildable[self.ground.cells_at(around)].all(axis=1)
        fits &= nearest_strokes(houses, wall, clearance)[0] >= clearance
        houses = houses[fits]
        facing = facing[fits] if len(ways) else np.tile([0.0, 1.0], (len(houses), 1))
        shapes = np.column_stack([uniform_at(derive(key, use), houses) for use in (1, 2)])
        sizes = self.spacing * ((0.32, 0.22) + shapes * (0.06, 0.035))
        return Town(
            self.kind,
            self.outline,
            *plan,
            wall,
            WALL_HEIGHT * self.spacing,
            houses,
            facing / lengths(facing)[:, None],
            sizes,
        )

    def _houses(self, ways: Floats, wall: Floats, clearance: float, key: Key) -> Points:
        low, high = self.bounds
        size = high - low
        if size.min() <= 2 * clearance:
            return np.empty((0, 2))
        columns, rows = np.ceil(size / self.spacing * 5).clip(max=_MAX_PIXELS).astype(int)
        pixel = size / (columns, rows)
        ways = strokes_near(ways, low, high, _BACKLAND * self.spacing + 2 * pixel.max())

        def is_beyond(distance: float, strokes: Floats = ways) -> Mask:
            cover = np.zeros((rows, columns), np.float32)
            widened = strokes + np.array([0, 0, distance])
            return cover_strokes(cover, widened, (*low, *pixel)) < 0.4

        free = is_beyond(clearance, np.concatenate([ways, wall]))
        frontage = max(_FRONTAGE * self.spacing, clearance + pixel.max())
        if self.kind in ("market", "walled"):
            free &= ~is_beyond(frontage) | is_beyond(_BACKLAND * self.spacing)
        elif self.kind != "grid" and len(ways):
            free &= ~is_beyond(frontage * (1.5 if self.kind == "hamlet" else 1))
        centres = low + (np.argwhere(free)[:, ::-1] + 0.5) * pixel
        free[free] = self.holds(centres, clearance + pixel[0] / 3)
        (width, height), apart = size, self.spacing * (_LOOSE if self.kind == "hamlet" else 1)
        return low + poisson_disk(width, height, apart, seed=int(key), mask=free)


def _stretches_within(line: Points, low: Points, high: Points, step: float) -> Iterator[Points]:
    """The parts of a line that lie in a box, with points a step apart."""
    if (line.max(axis=0) < low).any() or (line.min(axis=0) > high).any():
        return
    points = subdivided(line, step)
    is_in = np.asarray(((points > low) & (points < high)).all(axis=1))
    for first, stop in runs_of(is_in):
        yield points[first:stop]
