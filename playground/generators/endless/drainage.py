"""Where a basin's water runs: each node's receiver and flow, its lakes, and its rivers."""

import math

import numpy as np

from playground.core.arrays import Field, Indices
from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw, uniform
from playground.generators.endless import model as m
from playground.generators.endless.model import Memory
from playground.generators.endless.units import BASIN_SIZE, NODE
from playground.generators.terrain.heap import heap_pop, heap_push

# In units: how far above the sea a valley's floor stays.
FLOOR = 0.002
# In units: rivers run on over shallower sea, and a shallower hollow silts up.
_OUTLET_DEPTH, _LEAST_LAKE = 0.003, 0.001
_OUTSIDE, _WAITING, _QUEUED, _FLOODED = range(4)


@inlined
def neighbour(node: int | np.integer, step: int) -> int:
    return int(node) + (step // 3 - 1) * BASIN_SIZE + step % 3 - 1


@inlined
def step_to(node: int, other: int) -> int:
    down, across = divmod(other - node + BASIN_SIZE + 1, BASIN_SIZE)
    return 3 * down + across


@inlined
def half_width(flow: float, least_flow: float) -> float:
    """Of a river, in samples of level 0."""
    return 1.2 + 0.16 * math.sqrt(max(flow - 0.9 * least_flow, 0.0))


@subkernel
def mark_outlets(own: Indices, heights: Field, sea: float, receivers: Indices) -> int:
    """An outlet is its own receiver, which no flood changes. Returns how many there are."""
    count = 0
    for node in own:
        is_outlet = heights[node] < sea - _OUTLET_DEPTH
        receivers[node], count = node if is_outlet else -1, count + is_outlet
    return count


@subkernel
def drain(
    key: Key, own: Indices, heights: Field, memory: Memory, receivers: Indices, order: Indices
) -> int:
    """A priority flood from the outlets. Returns how many nodes it reached, which `order` lists.

    Each node drains to its steepest neighbour among those that were flooded before it.
    """
    states, heap, size, count = memory.octets, memory.longs, 0, 0
    states[:] = _OUTSIDE
    for node in own:
        states[node] = _FLOODED if receivers[node] == node else _WAITING
        order[count], count = node, count + (receivers[node] == node)
    outlets, at = count, 0
    while at < outlets or size:
        if at < outlets:
            node, at = np.int64(order[at]), at + 1
        else:
            size -= 1
            node = heap_pop(heap, size) & 0xFFFFFFFF
            order[count], count = node, count + 1
        # A diagonal's length is random (Rho8), or streams would keep to eight directions.
        steepest, diagonal = -math.inf, 1 / (2 - uniform(key, node))
        for step in range(9):
            other = neighbour(node, step)
            if states[other] == _WAITING:
                heap_push(heap, size, np.int64(heights[other] * 2.0**26) << 32 | other)
                states[other], size = _QUEUED, size + 1
            elif states[other] == _FLOODED and states[node] != _FLOODED:
                slope = (heights[node] - heights[other]) * (1.0 if step & 1 else diagonal)
                if slope > steepest:
                    steepest, receivers[node] = slope, other
        states[node] = _FLOODED
    return count


@subkernel
def gather_flow(
    order: Indices, receivers: Indices, heights: Field, sea: float, flow: Indices
) -> None:
    """Also breaches every dam, so that no water stands against the basin's rim."""
    for node in order:
        flow[node] = 1
    for at in range(len(order) - 1, -1, -1):
        node = order[at]
        below = receivers[node]
        if below != node:
            flow[below] += flow[node]
            heights[below] = min(heights[below], max(heights[node], sea + FLOOR))


@subkernel
def fill_lakes(order: Indices, receivers: Indices, rain: Field, sea: float, nodes: Field) -> None:
    """The water's surface, which never rises downstream, and the rain that passes each node."""
    for node in order:
        below = receivers[node]
        if below != node:
            ground = nodes[node, m.GROUND]
            surface = nodes[node, m.SURFACE] = max(ground, nodes[below, m.SURFACE])
            if surface > np.float32(sea):
                nodes[node, m.GROUND] = min(ground + _LEAST_LAKE, surface)
            nodes[node, m.RECEIVER] = step_to(node, below)
            nodes[node, m.FLOW] = rain[node] * rain[node]
    for at in range(len(order) - 1, -1, -1):
        node = order[at]
        below = receivers[node]
        if below != node:
            nodes[below, m.FLOW] += nodes[node, m.FLOW]
            donor = neighbour(below, int(nodes[below, m.DONOR]))
            if donor == below or nodes[node, m.FLOW] > nodes[donor, m.FLOW]:
                nodes[below, m.DONOR] = step_to(below, node)


@subkernel
def lay_courses(
    key: Key, order: Indices, receivers: Indices, least_flow: float, nodes: Field
) -> None:
    """Moves each river's nodes off the lattice, and counts its meanders from the mouth."""
    for node in order:
        flow, below = float(nodes[node, m.FLOW]), receivers[node]
        if flow < least_flow or below == node:
            continue
        own = draw(key, node)
        down, up = int(nodes[node, m.RECEIVER]), int(nodes[node, m.DONOR])
        nodes[node, m.EAST] = 0.24 * (down % 3 + up % 3 - 2) + 0.2 * (uniform(own, 0) - 0.5)
        nodes[node, m.SOUTH] = 0.24 * (down // 3 + up // 3 - 2) + 0.2 * (uniform(own, 1) - 0.5)
        wavelength = 70 + 17 * half_width(flow, least_flow)
        turns = NODE / wavelength * (0.45 + 1.1 * uniform(own, 2)) * (1.0 if down & 1 else 1.4)
        nodes[node, m.PHASE] = nodes[below, m.PHASE] + turns
