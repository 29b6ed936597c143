"""Rivers: from the samples that gather enough flow to smooth, winding lines."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.compiling import kernel
from playground.core.random import Key, uniform
from playground.generators.terrain.drainage import Drainage

# The columns of a course.
X, Y, LEVEL, HALF_WIDTH = range(4)
_MIN_NODES = 9
_NONE = -1


@dataclass(frozen=True, eq=False)
class River:
    """From a spring or a lake down to the sea, a lake, a larger river or the rim.

    On a wrapped map x runs on past the edge where the river crosses the join.
    """

    points: Points
    levels: Floats
    """The surface at each point, in the units of `heights`. It never rises."""
    widths: Floats
    """In metres."""
    levels_in_metres: Floats


def trace_courses(
    drainage: Drainage,
    accumulation: Floats,
    wet: Mask,
    level: Field,
    amount: float,
    wrap: bool,
    key: Key,
    step: int,
) -> tuple[Floats, ...]:
    """Each river's points as rows of x, y, level and half width, in cells of the drainage.

    A cell is `step` working cells wide. `accumulation` is the rain that drains through each.
    """
    if amount == 0:
        return ()
    min_flow = 40 + 2200 * (1 - amount) * (1 - amount) * (1 - amount)
    samples = drainage.order[(accumulation >= min_flow / step**2).take(drainage.order)]
    numbers = np.full(wet.size, _NONE, np.int32)
    numbers[samples] = np.arange(len(samples))
    downstream, flow = numbers[drainage.receivers[samples]], accumulation[samples] * step**2
    rows, columns = np.divmod(samples, wet.shape[1])
    surface = np.maximum(drainage.filled.ravel()[samples], level.ravel()[samples])
    half_width = np.minimum(0.2 + 0.0105 * np.sqrt(flow - 0.9 * min_flow), 1.8)
    nodes = np.column_stack([columns, rows, surface, half_width / step])

    # Of the streams that meet at a node, the largest carries on and the others end there.
    upstream = np.full(len(samples), _NONE, np.int32)
    by_flow = np.argsort(flow, kind="stable")
    by_flow = by_flow[downstream[by_flow] != by_flow]
    upstream[downstream[by_flow]] = by_flow
    in_water, period = wet.ravel()[samples], wet.shape[1] if wrap else 0
    _meander(nodes, np.empty((len(nodes), 3)), downstream, upstream, in_water, period, key)
    nodes[:, Y] = nodes[:, Y].clip(0, wet.shape[0] - 1)
    if not wrap:
        nodes[:, X] = nodes[:, X].clip(0, wet.shape[1] - 1)
    chains = _chains(downstream, upstream, in_water, _MIN_NODES / step)
    return _chaikin(nodes, chains, in_water, period) if chains else ()


def segments(courses: tuple[Floats, ...], period: int) -> Field:
    """Shape (n, 2, 4): the straight pieces from north to south, repeated past a wrapped edge."""
    ends = [
        np.concatenate([np.empty((0, 4)), *(course[part] for course in courses)])
        for part in (slice(-1), slice(1, None))
    ]
    joined = np.stack(ends, axis=1)
    if period:
        joined[..., X] -= joined[:, :1, X] // period * period
        joined = np.concatenate([joined + np.array([x, 0, 0, 0]) for x in (0, -period, period)])
        margin = 8 + joined[:, 0, HALF_WIDTH]
        joined = joined[(joined[:, 0, X] > -margin) & (joined[:, 0, X] < period + margin)]
    return joined[np.argsort(joined[:, 0, Y], kind="stable")].astype(np.float32)


def _chains(downs: Indices, ups: Indices, wet: Mask, shortest: float) -> list[list[int]]:
    """Split the network into chains over land, each with its end node and any lake it leaves."""
    chains, downstream, upstream, in_water = [], downs.tolist(), ups.tolist(), wet.tolist()
    for first in np.flatnonzero(~wet & ((ups == _NONE) | wet[ups])).tolist():
        above = upstream[first]
        chain, node = [first] if above == _NONE else [above, first], first
        while (below := downstream[node]) != node:
            chain.append(below)
            if in_water[below] or upstream[below] != node:
                break
            node = below
        chains.append(chain)
    # A stub is dropped, unless it drains a lake or another river ends on it.
    joined = {chain[-1] for chain in chains}
    return [
        chain
        for chain in chains
        if len(chain) >= shortest or in_water[chain[0]] or not joined.isdisjoint(chain[:-1])
        if len(chain) > 1
    ]


def _chaikin(
    nodes: Floats, chains: list[list[int]], in_water: Mask, period: int
) -> tuple[Floats, ...]:
    """One round of Chaikin's corner cutting. Rivers also taper toward their springs."""
    numbers, counts = np.concatenate(chains), np.array([len(chain) for chain in chains])
    points, stops = nodes[numbers], counts.cumsum()
    for course in np.split(points, stops[:-1]) if period else ():
        if np.ptp(course[:, X]) >= period / 2:
            course[:, X] = np.unwrap(course[:, X], period=period)
    firsts = (stops - counts).repeat(counts)
    taper = np.minimum(0.3 + (np.arange(len(points)) - firsts) / 12, 1)
    points[:, HALF_WIDTH] *= np.where(in_water[numbers[firsts]], 1, taper)
    step = (points[1:] - points[:-1]) / 4
    step[stops[:-1] - 1] = 0
    rounded, ends = points.repeat(2, axis=0), 2 * stops
    rounded[1:-1:2] += step
    rounded[2::2] -= step
    # The last point lies on the water that it joins, whose width is not this river's.
    widths = rounded[:, HALF_WIDTH]
    widths[ends - 1] = widths[ends - 2] = widths[ends - 3]
    return tuple(rounded[first:stop] for first, stop in pairwise([0, *ends]))


@kernel
def _meander(
    nodes: Floats,
    moves: Floats,
    downstream: Indices,
    upstream: Indices,
    in_water: Mask,
    period: int,
    key: Key,
) -> None:
    """Smooth out the grid's steps, then add meanders where the ground is flat.

    Nodes come mouths first. `moves` holds each one's shift in x and y, and its phase.
    """
    for node in range(len(nodes)):
        # Where twins fall between samples, their levels differ a little, and might rise.
        nodes[node, LEVEL] = max(nodes[node, LEVEL], nodes[downstream[node], LEVEL])
    smoothing_rounds = 4
    for round_number in range(smoothing_rounds + 1):
        for node in range(len(nodes)):
            below, above = downstream[node], upstream[node]
            moves[node, X] = moves[node, Y] = moves[node, 2] = 0
            if below == node or above == _NONE or in_water[node]:
                continue
            east, west = nodes[below, X] - nodes[node, X], nodes[above, X] - nodes[node, X]
            if period:
                east = east - round(east / period) * period
                west = west - round(west / period) * period
            south, north = nodes[below, Y] - nodes[node, Y], nodes[above, Y] - nodes[node, Y]
            if round_number < smoothing_rounds:
                moves[node, X], moves[node, Y] = (east + west) / 4, (south + north) / 4
                continue
            half_width = nodes[node, HALF_WIDTH]
            pace = (0.3 + 1.4 * uniform(key, node)) / (3 + 3.5 * half_width)
            phase = moves[node, 2] = moves[below, 2] + pace
            # A wave of parabolas, since a sine's last bit differs between machines.
            part = phase % 1
            wave = 4 * part * (1 - part) * (1 - 2 * (int(phase) & 1))
            flatness = 1 / (1 + 300 * (nodes[above, LEVEL] - nodes[below, LEVEL]))
            swing = wave * flatness * (0.7 + 0.8 * half_width)
            moves[node, X], moves[node, Y] = (north - south) * swing / 2, (east - west) * swing / 2
        for node in range(len(nodes)):
            nodes[node, X] += moves[node, X]
            nodes[node, Y] += moves[node, Y]
