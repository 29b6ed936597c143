"""What shapes a basin's slopes between its rounds of erosion."""

import math

from playground.core.arrays import Field, Indices, Mask
from playground.core.compiling import inlined, subkernel
from playground.core.random import Key
from playground.generators.endless.drainage import FLOOR, neighbour, step_to
from playground.generators.endless.noise import fractal
from playground.generators.endless.units import BASIN_SIZE

# Bumps that make streams wander and meet, as a share of the rise between nodes.
_BUMPS = 2.4


@inlined
def _beside(heights: Field, is_own: Mask, node: int, step: int) -> float:
    other = neighbour(node, step)
    return float(heights[other if is_own[other] else node])


@subkernel
def roughen(key: Key, own: Indices, is_own: Mask, sea: float, heights: Field, bumps: Field) -> None:
    """On a smooth slope every node would drain the same one of eight ways."""
    for node in own:
        bumps[node] = 0
        if heights[node] > sea:
            across = _beside(heights, is_own, node, 5) - _beside(heights, is_own, node, 3)
            down = _beside(heights, is_own, node, 7) - _beside(heights, is_own, node, 1)
            rise = min(math.sqrt(across * across + down * down) / 2 + 0.0008, 0.02)
            noise = fractal(key, float(node % BASIN_SIZE), float(node // BASIN_SIZE), 7.0, 1.5, 0.7)
            bumps[node] = min(_BUMPS * rise, 0.6 * (heights[node] - sea)) * noise
    for node in own:
        heights[node] += bumps[node]


@subkernel
def widen_valleys(
    order: Indices, receivers: Indices, flow: Indices, talus: Field, sea: float, heights: Field
) -> None:
    """A slope that is too steep for its flow slumps, from its foot upward."""
    for node in order:
        below = receivers[node]
        length = 1.0 if step_to(node, below) & 1 else 1.4
        rise = talus[node] * length / math.sqrt(0.6 + 0.4 * flow[node])
        heights[node] = min(heights[node], max(heights[below], sea + FLOOR) + rise)


@subkernel
def soften(
    own: Indices, is_own: Mask, receivers: Indices, share: float, heights: Field, changes: Field
) -> None:
    """Creep, which takes the lattice's steps out of the slopes. Outlets stay as they are."""
    for node in own:
        total = 0.0
        for step in range(1, 9, 2):
            total += _beside(heights, is_own, node, step)
        changes[node] = share * (total / 4 - heights[node]) * (receivers[node] != node)
    for node in own:
        heights[node] += changes[node]
