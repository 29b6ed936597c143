"""The narrow places between players."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.shapes import lengths, on_circle, strokes_along
from playground.generators.terrain.ground import Ground
from playground.play.tactics.movement import Movement, Route
from playground.play.tactics.standings import NOBODY

_BEARINGS = 12
_TRIED = 5
_MAX_PARALLEL = 4
# As shares of the journey: the delay from closing one gap, and from closing parallel gaps together.
_MIN_DELAY, _MIN_JOINT_DELAY = 0.03, 0.25
# Ground this many times slower than the route's median counts as a barrier.
_BARRIER = 3


@dataclass(frozen=True, eq=False)
class Chokepoint:
    """A gap that neighbouring enemies must use, or one of its alternatives, to avoid a detour."""

    ends: Points
    """On a wrapped map x runs on past the edge where the gap crosses the join."""
    players: tuple[int, int]
    delay: float
    """The seconds that the way round this gap alone adds; infinite if there is none."""
    alternatives: tuple[int, ...]
    """The indices of the gaps that can be used instead of it."""
    joint_delay: float
    """What the way round adds with those closed too."""

    @property
    def width(self) -> float:
        return float(lengths(self.ends[1] - self.ends[0]))


def find_chokepoints(
    movement: Movement,
    starts: Points,
    teams: Indices,
    territories: NDArray[np.int8],
    gates: Sequence[Points],
    widest: float,
) -> tuple[Chokepoint, ...]:
    """Close each route's drawn gates and narrowest gaps in turn, and keep those that matter."""
    ground, found = movement.ground, list[Chokepoint]()
    nowhere = np.zeros_like(ground.dry)
    gates = [gate for gate in gates if lengths(gate[1] - gate[0]) <= widest]

    def index_of(ends: Points) -> int:
        """The index of a known chokepoint at this gap, or else the next free index."""
        middles = np.reshape([each.ends.mean(axis=0) for each in found], (-1, 2))
        apart = max(widest / 2, float(lengths(ends[1] - ends[0])))
        return int(np.append(ground.distances(ends.mean(axis=0), middles) < apart, True).argmax())

    for players in _neighbours(territories, ground.wrap):
        start, end = starts[list(players)]
        if teams[players[0]] == teams[players[1]] or (route := movement.route(start, end)) is None:
            continue
        for gaps in (partial(_gates_on, ground, gates), partial(_narrowest, movement, widest)):
            for ends in (each for each in gaps(route, nowhere) if index_of(each) == len(found)):
                parallel, delays = _parallel_gaps(movement, route, ends, gaps)
                known = [index_of(gap) for gap in parallel]
                new = [step for step, index in enumerate(known) if index == len(found)]
                group = {*known, *range(len(found), len(found) + len(new))}
                for step in new:
                    others = tuple(sorted(group - {len(found)}))
                    delay = 0.0 if step else delays[0]
                    found.append(Chokepoint(parallel[step], players, delay, others, delays[-1]))
    return tuple(found)


def _parallel_gaps(
    movement: Movement, route: Route, gap: Points, gaps_on: Callable[[Route, Mask], list[Points]]
) -> tuple[list[Points], list[float]]:
    """The gap and its alternatives, and the total delay as each is closed. None if it is small.

    Each further gap lies on the latest detour and on no earlier route, so none is redundant.
    """
    ground, closed, detour, choices = movement.ground, movement, route, [gap]
    start, end = ground.on_map(route.points[[0, -1]])
    gaps, delays, travelled = list[Points](), list[float](), np.zeros_like(ground.dry)
    while choices and len(gaps) < _MAX_PARALLEL:
        travelled[ground.cells_at(ground.on_map(detour.points))] = True
        trials = (_closing(closed, each, start, end) for each in choices)
        seconds, gap, closed, rerouted = max(trials, key=lambda trial: trial[0])
        gaps.append(gap)
        delays.append(max(seconds - route.seconds, 0.0))
        if rerouted is None or delays[-1] >= _MIN_JOINT_DELAY * route.seconds:
            return gaps, delays
        detour, choices = rerouted, gaps_on(rerouted, travelled)
    return (gaps[:1], delays[:1]) if delays[0] >= _MIN_DELAY * route.seconds else ([], [])


def _closing(
    movement: Movement, gap: Points, start: Points, end: Points
) -> tuple[float, Points, Movement, Route | None]:
    """Close a gap. Returns the detour's seconds, the gap, the new movement, and the detour."""
    costs = np.where(_cells_across(movement.ground, gap), np.float32(np.inf), movement.costs)
    rerouted = (closed := replace(movement, costs=costs)).route(start, end)
    return rerouted.seconds if rerouted else math.inf, gap, closed, rerouted


def _gates_on(
    ground: Ground, gates: Sequence[Points], route: Route, travelled: Mask
) -> list[Points]:
    """The gates that this route passes, and no earlier route did."""
    cells, found = ground.cells_at(ground.on_map(route.points)), []
    for gate in gates:
        distance = ground.distances(gate.mean(axis=0), route.points).min()
        if distance < lengths(gate[1] - gate[0]) + 2 * ground.spacing:
            across = _cells_across(ground, gate)
            found += [gate] * bool(across[cells].any() and not (across & travelled).any())
    return found


def _narrowest(movement: Movement, widest: float, route: Route, travelled: Mask) -> list[Points]:
    """A few narrow gaps on the first route. On a detour, the narrowest that no route has used."""
    gaps = _gaps(movement, route.points, widest, travelled)
    clear = (each for each in gaps if not (_cells_across(movement.ground, each) & travelled).any())
    return list(islice(clear, 1 if travelled.any() else None))


def _cells_across(ground: Ground, gap: Points) -> Mask:
    return ground.touched_by([strokes_along([gap], ground.spacing / 2, ground.period)])


def _neighbours(territories: NDArray[np.int8], wrap: bool) -> list[tuple[int, int]]:
    """The pairs of players whose territories meet, even across a line of tied cells."""
    around = np.hstack([territories, territories[:, : 2 * wrap]])
    pairs = set()
    for step in (1, 2):
        for here, there in ((around[step:], around[:-step]), (around[:, step:], around[:, :-step])):
            meets = (here != there) & (here != NOBODY) & (there != NOBODY)
            sides = np.sort([here[meets], there[meets]], axis=0).tolist()
            pairs |= set(zip(*sides, strict=True))
    return sorted(pairs)


def _gaps(movement: Movement, route: Points, widest: float, avoided: Mask) -> Iterator[Points]:
    """The ends of the narrowest lines across the route from barrier to barrier, well apart.

    None starts from a cell that is `avoided`.
    """
    ground, margin = movement.ground, len(route) // 12 + 3
    points = ground.on_map(route[margin:-margin])
    if not len(points):
        return
    heading = (route[6:] - route[:-6])[margin - 3 :][: len(points)]
    usual = np.median(movement.costs[ground.cells_at(points)])
    is_open = movement.costs < _BARRIER * usual
    is_tried = (is_open & ~avoided)[ground.cells_at(points)]
    if not is_tried.any():
        return
    points, heading = points[is_tried], heading[is_tried]

    bearings = on_circle(np.arange(_BEARINGS) / (2 * _BEARINGS))
    ahead, behind = (
        _ray_lengths(movement, is_open, points, way * bearings, widest) for way in (1, -1)
    )
    crosses = abs((heading[:, None] * bearings).sum(axis=2)) < 0.7 * lengths(heading)[:, None]
    widths = np.where(crosses, ahead + behind, np.inf)
    for _ in range(_TRIED):
        at, bearing = np.unravel_index(widths.argmin(), widths.shape)
        if not widths[at, bearing] <= widest:
            return
        yield points[at] + np.outer([-behind[at, bearing], ahead[at, bearing]], bearings[bearing])
        widths[ground.distances(points[at], points) < widest / 2] = np.inf


def _ray_lengths(
    movement: Movement, is_open: Mask, points: Points, bearings: Points, widest: float
) -> Floats:
    """How far it is from each point along each bearing to a barrier or the rim."""
    ground = movement.ground
    reach = np.full((len(points), len(bearings)), np.inf)
    for distance in np.arange(1, min(widest / ground.spacing, max(is_open.shape)) + 1):
        active = np.nonzero(np.isinf(reach))
        spots = ground.on_map(points[active[0]] + distance * ground.spacing * bearings[active[1]])
        on_map = ((spots >= 0) & (spots < ground.extent)).all(axis=1)
        is_free = on_map & is_open[ground.cells_at(spots)]
        reach[active] = np.where(is_free, np.inf, (distance - 0.5) * ground.spacing)
    return reach
