"""Roads between towns, by least cost over the land."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.shapes import nearest_strokes, polygon_distances, strokes_along
from playground.terrain.ground import Ground, any_corner
from playground.terrain.rivers import HALF_WIDTH as RIVER_HALF_WIDTH
from playground.terrain.rivers import X, Y
from playground.terrain.waters import Waters
from playground.travel import NOWHERE, Paths, cheapest_paths

HALF_WIDTH = 1.7
_EASY_GRADIENT, _DEAREST_SLOPE = 0.12, 30
_BRIDGE_COST, _RUIN_COST = 10, 60


@dataclass(frozen=True, eq=False)
class Roads:
    lines: tuple[Points, ...]
    """From town to town. On a wrapped map x runs on past the edge where one crosses the join."""
    joins: tuple[tuple[int, int], ...]
    """The two towns of each line."""
    strokes: Floats
    bridges: Floats
    """Shape (n, 2, 2): each one's ends."""
    squares: tuple[Points | None, ...]
    """Where each town's roads meet, or None if it has no dry ground."""


def build_roads(
    ground: Ground, waters: Waters, outlines: tuple[Points, ...], ruined: Mask
) -> Roads:
    """The cheapest network that joins all towns on each landmass. Only rivers are bridged."""
    by_river = any_corner(waters.by_river)
    steepness = np.minimum(np.square(ground.gradient / np.float32(_EASY_GRADIENT)), _DEAREST_SLOPE)
    costs = 1 + steepness + np.float32(_BRIDGE_COST) * by_river + np.float32(_RUIN_COST) * ruined
    costs[ground.at_sea(waters)] = np.inf

    symmetry, wrap, period = ground.symmetry, ground.wrap, ground.period
    squares = tuple(_square(ground, each) for each in outlines[: len(outlines) // symmetry.copies])
    if symmetry:
        squares += tuple(None if each is None else symmetry.twin(each) for each in squares)
    towns = [number for number, square in enumerate(squares) if square is not None]
    lines, bridges = [], [np.empty((0, 2, 2))]
    joins: list[tuple[int, int]] = []
    if len(towns) > 1:
        paths = cheapest_paths(
            costs, ground.numbers_at(np.array([squares[town] for town in towns])), wrap
        )
        for one, other in _cheapest_meetings(paths, costs, wrap):
            first, last = towns[paths.source.flat[one]], towns[paths.source.flat[other]]
            if (first, last) in joins or (last, first) in joins:
                continue
            cells = np.array(paths.path_from(one)[::-1] + paths.path_from(other))
            line = _smoothed(ground.middles(cells), ground, costs, period)
            crossing = np.diff(by_river.flat[cells].astype(int), prepend=0, append=0)
            ends = np.column_stack([np.flatnonzero(crossing > 0), np.flatnonzero(crossing < 0) - 1])
            spans = line[ends]
            bridges.append(symmetry.doubled(spans[_over_water(spans, waters, ground)]))
            lines.append(line)
            joins.append((first, last))
            if symmetry:
                half = len(squares) // 2
                lines.append(symmetry.twin(line))
                joins.append(((first + half) % len(squares), (last + half) % len(squares)))
    strokes = strokes_along(lines, HALF_WIDTH, period)
    return Roads(tuple(lines), tuple(joins), strokes, np.concatenate(bridges), squares)


def _square(ground: Ground, outline: Points) -> Points | None:
    """The middle of the dry cell that lies deepest inside the outline."""
    low, high = outline.min(axis=0), outline.max(axis=0)
    spots = low + (np.argwhere(np.ones((24, 24))) + 0.5) / 24 * (high - low)
    depth = -polygon_distances(spots, outline)
    on_map = ((spots >= 0) & (spots < ground.extent)).all(axis=1)
    depth[~(on_map & ground.dry[ground.cells_at(spots)])] = -1
    return (
        (spots[depth.argmax()] // ground.spacing + 0.5) * ground.spacing
        if depth.max() > 0
        else None
    )


def _cheapest_meetings(paths: Paths, costs: np.ndarray, wrap: bool) -> list[tuple[int, int]]:
    """Pairs of neighbouring cells, reached from two towns, whose paths make a least spanning tree.

    One search from all towns at once is enough for that (Mehlhorn, 1988).
    """
    rows, columns = costs.shape
    meetings: list[tuple[float, int, int]] = []
    for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
        here, there = paths.source[: rows - down], np.roll(paths.source[down:], -across, axis=1)
        row, column = np.nonzero((here != there) & (here != NOWHERE) & (there != NOWHERE))
        keep = wrap | ((column + across >= 0) & (column + across < columns))
        beside = (column + across) % columns
        keep &= np.isfinite(np.minimum(costs[row, beside], costs[row + down, column]))
        one, other = (row * columns + column)[keep], ((row + down) * columns + beside)[keep]
        step = (costs.flat[one] + costs.flat[other]) * (np.sqrt(0.5) if down and across else 0.5)
        total = paths.cost.flat[one] + paths.cost.flat[other] + step
        meetings += zip(total.tolist(), one.tolist(), other.tolist(), strict=True)

    source, group, chosen = paths.source.ravel(), list(range(paths.source.max() + 1)), []
    for _, one, other in sorted(meetings):
        first, second = group[source[one]], group[source[other]]
        if first != second:
            group = [first if each == second else each for each in group]
            chosen.append((one, other))
    return chosen


def _smoothed(line: Points, ground: Ground, costs: np.ndarray, period: float) -> Points:
    """Ease out the grid's steps, but never off passable ground."""
    if period:
        line[:, 0] = np.unwrap(line[:, 0], period=period)
    for _ in range(5):
        eased = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
        is_passable = np.isfinite(costs[ground.cells_at(ground.on_map(eased))])
        line[1:-1][is_passable] = eased[is_passable]
    return line


def _over_water(spans: Floats, waters: Waters, ground: Ground) -> Mask:
    """Which spans cross a river, and do not merely brush its bank."""
    along = ground.on_map(np.linspace(spans[:, 0], spans[:, 1], 9, axis=1)) / ground.spacing
    rivers = waters.segments[..., [X, Y, RIVER_HALF_WIDTH]].astype(np.float64)
    beyond, _ = nearest_strokes(along.reshape(-1, 2), rivers, 3)
    return np.asarray(
        beyond.reshape(-1, 9).min(axis=1, initial=np.inf) < HALF_WIDTH / ground.spacing
    )
