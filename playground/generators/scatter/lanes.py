"""Streets that grow from a town's roads, and keep to the level as they go.

Lengths are in house spacings, and positions are complex numbers, so that a turn is a product.
"""

import math
from collections import defaultdict, deque
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.random import Key, uniform_grid

PIXEL = 0.5
"""Of the grids in `Site`."""
# A step's length, and its possible turns. They are written out, since machines' sines differ.
_STEP, _TURNS = 0.8, (1, 0.96 + 0.28j, 0.96 - 0.28j)
# A street that comes this near to another ends, on that one if it lies ahead.
_NEAR = 2.0
# What a step costs: for a gradient of 1, for a turn, and at most by chance.
_CLIMBING, _TURNING, _WHIM = 14, 0.35, 0.55
# The gradient up which half as many side streets are built.
_STEEP = 0.16
_SHORTEST, _DRAWS = 2.2, 1024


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


class Site(NamedTuple):
    """Grids that start at 0."""

    depths: Floats
    """How far inside the outline. It is −∞ where no street may be."""
    heights: Floats


@dataclass(eq=False)
class _Network:
    site: Site
    draws: list[float]
    lines: list[list[complex]] = field(default_factory=list)
    nodes: defaultdict[tuple[int, int], list[complex]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def __post_init__(self) -> None:
        self._turn = count()

    def chance(self) -> float:
        return self.draws[next(self._turn) % len(self.draws)]

    def add(self, line: list[complex]) -> None:
        self.lines.append(line)
        for point in line:
            self.nodes[int(point.real // _NEAR), int(point.imag // _NEAR)].append(point)

    def _at(self, grid: Floats, point: complex) -> float:
        row, column = int(point.imag // PIXEL), int(point.real // PIXEL)
        return (
            float(grid[row, column])
            if 0 <= row < len(grid) and 0 <= column < grid.shape[1]
            else -np.inf
        )

    def climb(self, start: complex, heading: complex) -> float:
        """The gradient of a step, up or down."""
        here, there = (self._at(self.site.heights, at) for at in (start, start + _STEP * heading))
        return abs(there - here) / _STEP if math.isfinite(there - here) else 0

    def _near(self, point: complex) -> list[complex]:
        column, row = int(point.real // _NEAR), int(point.imag // _NEAR)
        around = (self.nodes.get((column + x, row + y), ()) for x in (-1, 0, 1) for y in (-1, 0, 1))
        return [each for nodes in around for each in nodes if _square(each - point) < _NEAR**2]

    def _is_open(self, start: complex, end: complex, margin: float) -> bool:
        return all(
            self._at(self.site.depths, start + (end - start) * at) > margin
            for at in (0.25, 0.5, 0.75, 1)
        )

    def street(
        self,
        start: complex,
        heading: complex,
        steps: int,
        margin: float,
        passed: Container[complex],
    ) -> list[complex]:
        """It ends at the first street that it meets, other than at the points that are passed."""
        line = [start]
        # What lies behind its start is across the street that it leaves.
        behind = {each for each in self._near(start) if ((each - start) / heading).real < 0}
        for _ in range(steps):
            here, options = line[-1], list[tuple[float, int]]()
            for number, turn in enumerate(_TURNS):
                if self._is_open(here, here + _STEP * heading * turn, margin):
                    climb = self.climb(here, heading * turn)
                    options.append(
                        (
                            _CLIMBING * climb + _TURNING * bool(number) + _WHIM * self.chance(),
                            number,
                        )
                    )
            if not options:
                break
            heading *= _TURNS[min(options)[1]]
            line.append(here := here + _STEP * heading)
            if near := [at for at in self._near(here) if at not in passed and at not in behind]:
                nearest = min(near, key=lambda each: _square(each - here))
                is_ahead = ((nearest - here) / heading).real > 0.5 * math.sqrt(
                    _square(nearest - here)
                )
                return (
                    [*line, nearest]
                    if is_ahead and self._is_open(here, nearest, -np.inf)
                    else line[:-1]
                )
        return line


def _square(step: complex) -> float:
    return step.real * step.real + step.imag * step.imag


def _is_long(street: list[complex]) -> bool:
    """Whether it has room for a house beside it."""
    return len(street) > 2 and _square(street[-1] - street[0]) > _SHORTEST**2


def _unit(step: complex) -> complex:
    return step / (math.sqrt(_square(step)) or 1)


def grow_streets(
    site: Site, roads: Iterable[list[complex]], square: complex, growth: Growth, key: Key
) -> list[tuple[complex, complex]]:
    """The segments of the new streets. The roads are lines whose points lie about a step apart."""
    network = _Network(site, uniform_grid(key, 1, _DRAWS)[0].tolist())
    for road in roads:
        network.add(road)
    old = len(network.lines)
    _add_exits(network, square, growth.spread)
    _branch(network, square, growth, _STEEP)
    if growth.chance == 1:
        # Slopes too get their streets, where no level one has reached.
        _branch(network, square, growth, math.inf)
    return [segment for line in network.lines[old:] for segment in pairwise(line)]


def _branch(network: _Network, square: complex, growth: Growth, steep: float) -> None:
    waiting = deque((line, 0) for line in network.lines)
    while waiting:
        line, generation = waiting.popleft()
        for side in (1j, -1j) if generation < growth.generations else ():
            at = 1 + int(3 * network.chance())
            while at < len(line) - 1:
                heading = side * _unit(line[at + 1] - line[at - 1])
                chance = growth.chance / (1 + _square(network.climb(line[at], heading) / steep))
                if network.chance() < chance and _square(line[at] - square) > _NEAR**2:
                    passed = line[max(at - 4, 0) : at + 5]
                    street = network.street(
                        line[at], heading, growth.longest, growth.margin, passed
                    )
                    if not _is_long(street):
                        at += 1
                        continue
                    network.add(street)
                    waiting.append((street, generation + 1))
                at += round(growth.gap / _STEP)


def _add_exits(network: _Network, square: complex, spread: float) -> None:
    """Main streets lead out of the town, each as far as it can be from the ways that there are."""
    around = [point - square for line in network.lines for point in line]
    taken = [_unit(each) for each in around if 2.5**2 < _square(each) < (2.5 + _STEP) ** 2]
    inner = {each for line in network.lines for each in line if _square(each - square) < 3**2}
    bearings = [_unit(complex(network.chance() - 0.5, network.chance() - 0.5)) for _ in range(24)]

    def gap(bearing: complex) -> float:
        return min((_square(bearing - other) for other in taken), default=4)

    while bearings and gap(bearing := max(bearings, key=gap)) > spread * spread:
        bearings.remove(bearing)
        if _is_long(street := network.street(square, bearing, 10_000, -_STEP - PIXEL, inner)):
            network.add(street)
            taken.append(bearing)
            inner.update(street[:4])
