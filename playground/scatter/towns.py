"""A town's streets and houses."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.random import Key, Stream, derive, uniform_at, uniform_grid
from playground.core.shapes import (
    cover_strokes,
    lengths,
    nearest_strokes,
    on_circle,
    polygon_distances,
    turned,
)
from playground.core.symmetry import Symmetry
from playground.poisson.sampling import poisson_disk
from playground.recipe.settlements import Towns
from playground.scatter.roads import Roads
from playground.terrain.ground import Ground

STEEPEST = 18.0
# In house spacings. A house fits in a circle of radius `FOOTPRINT`, so no two can touch.
FOOTPRINT = 0.46
_BLOCK = (2.45, 5.2)
_STREET_HALF_WIDTH = 0.12
_MOST_PIXELS = 600


@dataclass(frozen=True, eq=False)
class Town:
    outline: Points
    streets: Floats
    """Strokes: two ends of x, y and half width."""
    houses: Points
    facing: Points
    """A unit vector from each house toward its street."""
    house_sizes: Floats
    """Each one's half width along the street and half depth, in metres."""

    @property
    def house_heights(self) -> Floats:
        return 2.4 * self.house_sizes[:, 1]

    def twin(self, symmetry: Symmetry) -> "Town":
        twin, facing = symmetry.twin, symmetry.twin_directions(self.facing)
        return Town(
            twin(self.outline), twin(self.streets), twin(self.houses), facing, self.house_sizes
        )


def build_towns(
    ground: Ground,
    outlines: tuple[Points, ...],
    roads: Roads,
    ruined: Mask,
    towns: Towns,
    seed: int,
) -> tuple[Town, ...]:
    """Where two outlines overlap, the earlier town has the ground."""
    buildable = ground.dry & ground.no_steeper_than(STEEPEST) & ~ruined
    symmetry, plots, streets = ground.symmetry, [], []
    originals = len(outlines) // symmetry.copies
    for number, (outline, square) in enumerate(
        zip(outlines[:originals], roads.squares, strict=False)
    ):
        key, earlier = (
            derive(seed, Stream.HOUSES, number),
            outlines[:number] + outlines[originals:][:number],
        )
        plot = _Plot(ground, buildable, outline, earlier, towns.house_spacing)
        streets.append(np.empty((0, 2, 3)) if square is None else plot.streets(square, key))
        plots.append((plot, key))
    ways = np.concatenate([roads.strokes, *map(symmetry.doubled, streets)])
    built = tuple(
        plot.town(own, ways, key) for (plot, key), own in zip(plots, streets, strict=True)
    )
    return built + tuple(town.twin(symmetry) for town in built if symmetry)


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
            # Where a town overlaps its own twin, each keeps to its side of the axis.
            is_clear = polygon_distances(points, symmetry.twin(self.outline)) > margin
            inside &= is_clear | (symmetry.west_of_seam(points[:, 0]) >= margin)
        return inside

    def streets(self, square: Points, key: Key) -> Floats:
        """Two sets of gently bent streets that cross at the square, kept where the town is."""
        turn, *bends = uniform_grid(key, 1, 3)[0].astype(np.float64)
        reach = lengths(np.array(self.bounds) - square).max() * 1.2 / self.spacing
        steps = np.arange(-int(reach) - 1, int(reach) + 2)
        axis = on_circle(np.array(turn))
        pieces = []
        for block, bend, along in zip(_BLOCK, bends, (axis, turned(axis)), strict=True):
            offsets = np.arange(-int(reach / block), int(reach / block) + 1) * block
            aside = offsets[:, None] + (bend - 0.5) * 0.7 * steps * steps / (reach + 1)
            points = square + self.spacing * (
                steps[:, None] * along + aside[..., None] * turned(along)
            )
            ends = np.stack([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 2, 2)
            checked = np.concatenate([ends, ends.mean(axis=1, keepdims=True)], axis=1)
            pieces.append(ends[self.holds(checked.reshape(-1, 2), 0).reshape(-1, 3).all(axis=1)])
        ends = np.concatenate(pieces)
        return np.dstack([ends, np.full((len(ends), 2), _STREET_HALF_WIDTH * self.spacing)])

    def town(self, streets: Floats, all_ways: Floats, key: Key) -> Town:
        (low, high), clearance = self.bounds, FOOTPRINT * self.spacing
        reach = 4 * self.spacing + self.ground.spacing
        is_near = (all_ways[:, 0, :2] > low - reach) & (all_ways[:, 0, :2] < high + reach)
        ways = all_ways[is_near.all(axis=1)]
        houses = self._houses(ways, clearance, key)
        distances, facing = nearest_strokes(houses, ways, 1.5 * self.spacing)
        # The mask is made of pixels, so the exact rules have the last word.
        around = houses[:, None] + clearance * on_circle(np.arange(8) / 8)
        fits = self.holds(houses, clearance) & (distances >= clearance)
        fits &= self.buildable[self.ground.cells_at(around)].all(axis=1)
        houses = houses[fits]
        facing = facing[fits] if len(ways) else np.tile([0.0, 1.0], (len(houses), 1))
        shapes = np.column_stack([uniform_at(derive(key, use), houses) for use in (1, 2)])
        sizes = self.spacing * ((0.32, 0.22) + shapes * (0.06, 0.035))
        return Town(self.outline, streets, houses, facing / lengths(facing)[:, None], sizes)

    def _houses(self, ways: Floats, clearance: float, key: Key) -> Points:
        low, high = self.bounds
        size = high - low
        if size.min() <= 2 * clearance:
            return np.empty((0, 2))
        columns, rows = np.ceil(size / self.spacing * 5).clip(max=_MOST_PIXELS).astype(int)
        pixel = size / (columns, rows)
        widened = ways + np.array([0, 0, clearance])
        free = cover_strokes(np.zeros((rows, columns), np.float32), widened, (*low, *pixel)) < 0.4
        centres = low + (np.argwhere(free)[:, ::-1] + 0.5) * pixel
        free[free] = self.holds(centres, clearance + pixel[0] / 3)
        width, height = size
        return low + poisson_disk(width, height, self.spacing, seed=int(key), mask=free)
