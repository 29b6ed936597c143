"""Streets that grow from a town's roads, and keep to the level as they go.

Lengths are in house spacings, and positions are complex numbers, so that a turn is a product.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.random import Key, uniform

Line = NDArray[np.complex128]

PIXEL = 0.5
"""Of the grids in `TownGrids`."""
# A step's length, and its possible turns. They are written out, since machines' sines differ.
_STEP, _TURNS = 0.8, (1 + 0j, 0.96 + 0.28j, 0.96 - 0.28j)
# A street that comes this near to another ends, on that one if it lies ahead.
_NEAR = 2.0
# What a step costs: for a gradient of 1, for a turn, and at most by chance.
_CLIMBING, _TURNING, _JITTER = 14, 0.35, 0.55
# The gradient up which half as many side streets are built.
_STEEP = 0.16
_SHORTEST, _BEARINGS = 2.2, 24
# Within this of the square, the ways out pass one another.
_CENTRE = 3.0
_NONE = -1


class Growth(NamedTuple):
    spread: float
    """No bearing from the square may lie farther from all ways out, on a circle of radius 1."""
    gap: float
    """Along a street, between its side streets."""
    chance: float
    """That one is built there."""
    generations: int
    longest: int
    """In steps."""
    margin: float
    """How far inside the outline side streets stay."""


class TownGrids(NamedTuple):
    """Grids that start at 0."""

    depths: Floats
    """How far inside the outline. It is −∞ where no street may be."""
    heights: Floats


class _Network(NamedTuple):
    site: TownGrids
    key: Key
    points: Line
    """Of every line in turn. The one that is being tried comes last."""
    firsts: Indices
    """Where each line's points begin, and then where the next one's will."""
    generations: Indices
    counts: NDArray[np.int64]
    """Of the lines, and of the random numbers that were drawn."""
    latest: Indices
    """For each square of `_NEAR`, the point that was last added to it."""
    earlier: Indices
    """For each point, the one that was added to its square before it."""


def grow_streets(
    site: TownGrids, roads: Sequence[Line], square: complex, growth: Growth, key: Key
) -> Line:
    """Shape (n, 2): the segments of the new streets. The roads' points lie about a step apart."""
    ends = np.cumsum([0, *map(len, roads)])
    room = site.depths.size + int(ends[-1])
    points, (firsts, generations, earlier) = np.zeros(room, complex), np.zeros((3, room), np.int32)
    points[: ends[-1]], firsts[: len(ends)] = np.concatenate([points[:0], *roads]), ends
    latest = np.full(
        [math.ceil(side * PIXEL / _NEAR) + 1 for side in site.depths.shape], _NONE, np.int32
    )
    network = _Network(
        site, key, points, firsts, generations, np.zeros(2, np.int64), latest, earlier
    )
    lines = _grow(network, len(roads), square, growth)
    starts = np.setdiff1d(np.arange(ends[-1], firsts[lines]), firsts[: lines + 1] - 1)
    return np.column_stack([points[starts], points[starts + 1]])


@kernel
def _grow(network: _Network, roads: int, square: complex, growth: Growth) -> int:
    for road in range(roads):
        _add(network, network.firsts[road + 1] - network.firsts[road], 0, False)
    _add_exits(network, square, growth.spread)
    _branch(network, square, growth, _STEEP)
    if growth.chance == 1:
        # Slopes too get their streets, where no level one has reached.
        _branch(network, square, growth, math.inf)
    return int(network.counts[0])


@inlined
def _whole(number: np.int32) -> int:
    """An int32 as an int64: the call widens it. A variable then keeps one type in Numba."""
    return int(number)


@inlined
def _square(step: complex) -> float:
    return step.real * step.real + step.imag * step.imag


@inlined
def _along(step: complex, heading: complex) -> float:
    return step.real * heading.real + step.imag * heading.imag


@inlined
def _unit(step: complex) -> complex:
    return step * (1 / math.sqrt(_square(step) + 1e-12))


@inlined
def _chance(network: _Network) -> float:
    network.counts[1] += 1
    return float(uniform(network.key, network.counts[1]))


@inlined
def _cell(network: _Network, point: complex) -> tuple[int, int]:
    rows, columns = network.latest.shape
    row, column = int(point.imag / _NEAR), int(point.real / _NEAR)
    return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)


@subkernel
def _add(network: _Network, length: int, generation: int, is_branch: bool) -> None:
    """Keeps the line that was last tried. A branch's first point is already another line's."""
    line = network.counts[0]
    first = network.firsts[line]
    for at in range(first + is_branch, first + length):
        cell = _cell(network, network.points[at])
        network.earlier[at], network.latest[cell] = network.latest[cell], at
    network.firsts[line + 1], network.generations[line] = first + length, generation
    network.counts[0] += 1


@inlined
def _at(grid: Floats, point: complex) -> float:
    row, column = math.floor(point.imag / PIXEL), math.floor(point.real / PIXEL)
    is_inside = 0 <= row < len(grid) and 0 <= column < grid.shape[1]
    return float(grid[row, column]) if is_inside else -math.inf


@subkernel
def _climb(site: TownGrids, start: complex, heading: complex) -> float:
    """The gradient of a step, up or down."""
    rise = _at(site.heights, start + _STEP * heading) - _at(site.heights, start)
    return abs(rise) / _STEP if math.isfinite(rise) else 0.0


@subkernel
def _is_open(site: TownGrids, start: complex, end: complex, margin: float) -> bool:
    least = math.inf
    for quarter in range(1, 5):
        least = min(least, _at(site.depths, start + (end - start) * (quarter / 4)))
    return least > margin


@subkernel
def _nearest(
    network: _Network, here: complex, start: complex, heading: complex, passed: tuple[int, int]
) -> int:
    """The point that a street has come too near, if any.

    It ignores the points whose numbers are in the range `passed`, and those just behind its start.
    A main street out of the square has no such range, and ignores all points near the square.
    """
    (row, column), found, least = _cell(network, here), _NONE, _NEAR * _NEAR
    for cells in network.latest[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]:
        for latest in cells:
            at = _whole(latest)
            while at != _NONE:
                point = network.points[at]
                is_passed = passed[0] <= at < passed[1]
                if passed[1] == _NONE:
                    is_passed = _square(point - start) < _CENTRE * _CENTRE
                is_passed |= _square(point - start) < 4 and _along(point - start, heading) < 1e-6
                if not is_passed and _square(point - here) < least:
                    found, least = at, _square(point - here)
                at = _whole(network.earlier[at])
    return found


@subkernel
def _try_street(
    network: _Network,
    start: complex,
    setting_out: complex,
    steps: int,
    margin: float,
    passed: tuple[int, int],
) -> int:
    """It ends at the first street that it meets. Returns its length, or 0 if no house fits."""
    line, site = network.points[network.firsts[network.counts[0]] :], network.site
    here, heading, length = start, setting_out, 1
    while length <= min(steps, len(line) - 3):
        line[0], cheapest, best = start, math.inf, heading
        for number in range(len(_TURNS)):
            turned = heading * _TURNS[number]
            if _is_open(site, here, here + _STEP * turned, margin):
                cost = _CLIMBING * _climb(site, here, turned) + _TURNING * (number > 0)
                cost += _JITTER * _chance(network)
                best, cheapest = turned if cost < cheapest else best, min(cost, cheapest)
        if cheapest == math.inf:
            break
        heading, here = best, here + _STEP * best
        met = _nearest(network, here, start, setting_out, passed)
        if met != _NONE:
            end = network.points[met]
            if _along(_unit(end - here), heading) > 0.5 and _is_open(site, here, end, -math.inf):
                line[length], line[length + 1], length = here, end, length + 2
            break
        line[length], length = here, length + 1
    return length if length > 2 and _square(line[length - 1] - start) > _SHORTEST**2 else 0


@subkernel
def _branch(network: _Network, square: complex, growth: Growth, steep: float) -> None:
    points, line = network.points, 0
    while line < network.counts[0]:
        first, stop = _whole(network.firsts[line]), _whole(network.firsts[line + 1])
        for side in range(2 * (network.generations[line] < growth.generations)):
            at = first + 1 + int(3 * _chance(network))
            while at < stop - 1:
                heading = (1 - 2 * side) * 1j * _unit(points[at + 1] - points[at - 1])
                steepness = _climb(network.site, points[at], heading) / steep
                is_wanted = _chance(network) < growth.chance / (1 + steepness * steepness)
                if is_wanted and _square(points[at] - square) > _NEAR**2:
                    passed = max(at - 4, first), min(at + 5, stop)
                    length = _try_street(
                        network, points[at], heading, growth.longest, growth.margin, passed
                    )
                    if not length:
                        at += 1
                        continue
                    _add(network, length, network.generations[line] + 1, True)
                at += round(growth.gap / _STEP)
        line += 1


@subkernel
def _gap(network: _Network, square: complex, bearing: complex) -> float:
    """The square of how far a bearing is from those of the ways out."""
    least = 4.0
    for point in network.points[: network.firsts[network.counts[0]]]:
        if 2.5**2 < _square(point - square) < (2.5 + _STEP) ** 2:
            least = min(least, _square(bearing - _unit(point - square)))
    return least


@subkernel
def _add_exits(network: _Network, square: complex, spread: float) -> None:
    """Add main streets from the square, each in the widest gap between the ways out so far."""
    tried = 0
    while True:
        widest, best, chosen = spread * spread, 0j, _NONE
        for number in range(_BEARINGS):
            east, south = (
                uniform(network.key, -2 - 2 * number),
                uniform(network.key, -3 - 2 * number),
            )
            bearing = _unit(complex(east - 0.5, south - 0.5))
            gap = 0.0 if tried >> number & 1 else _gap(network, square, bearing)
            if gap > widest:
                widest, best, chosen = gap, bearing, number
        if chosen == _NONE:
            return
        tried |= 1 << chosen
        length = _try_street(network, square, best, 10_000, -_STEP - PIXEL, (_NONE, _NONE))
        if length:
            _add(network, length, 0, True)
