"""Street layouts for towns. Each returns segments, as pairs of ends."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.random import Key, derive, uniform_grid
from playground.core.shapes import on_circle, perpendicular, polygon_distances

Holds = Callable[[Points], Mask]
"""Which points a street may pass over."""

# Lengths below are in house spacings. First, the size of a grid's blocks, each way.
_BLOCK = (2.45, 5.2)
# A market square's radius, the gap between ring streets, and that from the last to the outline.
SQUARE, _RING_GAP, _OUTSKIRTS = 1.15, 2.4, 1.0
# Along a ring: from one lane to the next, and the longest straight piece.
_LANE_GAP, _PIECE = 7.0, 1.1
# Rings suit a town whose near sides are at least this share as far from the square as its far ones.
_ROUND = 0.5
_MAX_BEARINGS, _RAY_STEPS = 720, 64


def grid_streets(square: Points, reach: float, spacing: float, holds: Holds, key: Key) -> Floats:
    """Two sets of gently bent streets that cross at the square. `reach` is in spacings."""
    turn, *bends = uniform_grid(key, 1, 3)[0].astype(np.float64)
    steps = np.arange(-int(reach) - 1, int(reach) + 2)
    axis = on_circle(np.array(turn))
    pieces = []
    for block, bend, along in zip(_BLOCK, bends, (axis, perpendicular(axis)), strict=True):
        offsets = np.arange(-int(reach / block), int(reach / block) + 1) * block
        aside = offsets[:, None] + (bend - 0.5) * 0.7 * steps * steps / (reach + 1)
        points = square + spacing * (
            steps[:, None] * along + aside[..., None] * perpendicular(along)
        )
        ends = np.stack([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 2, 2)
        checked = np.concatenate([ends, ends.mean(axis=1, keepdims=True)], axis=1)
        pieces.append(ends[holds(checked.reshape(-1, 2)).reshape(-1, 3).all(axis=1)])
    return np.concatenate(pieces)


def market_streets(
    square: Points, outline: Points, reach: float, spacing: float, holds: Holds, key: Key
) -> Floats:
    """Ring streets that follow the outline, joined by lanes, with no dead ends.

    Rings would crowd together in a long or branching town, which gets rows of streets instead.
    """
    count = min(max(round(5 * reach / _PIECE), 16), _MAX_BEARINGS)
    bearings = on_circle(np.arange(count) / count)
    steps = np.linspace(0, reach, _RAY_STEPS)[:, None]
    spots = square + spacing * steps[..., None] * bearings
    is_inside = polygon_distances(spots.reshape(-1, 2), outline).reshape(spots.shape[:2]) < 0
    farthest = (steps * is_inside).max(axis=0)
    near, far = np.sort(farthest)[[count // 10, -1 - count // 10]]
    if near < _ROUND * far:
        nodes, pairs = _rows(reach, key)
    else:
        nodes, pairs = _rings(bearings, _smoothed(farthest) - _OUTSKIRTS, key)
    nodes = square + spacing * nodes
    checked = np.linspace(nodes[pairs[:, 0]], nodes[pairs[:, 1]], 9, axis=1)
    is_open = holds(checked.reshape(-1, 2)).reshape(-1, 9).all(axis=1)
    return np.asarray(nodes[_pruned(pairs[is_open])])


def _rings(bearings: Points, outer: Floats, key: Key) -> tuple[Points, np.ndarray]:
    """Nodes, in spacings from the square, which is the first; and the pairs that are linked."""
    count = len(bearings)
    rings = int((outer.mean() - SQUARE) / _RING_GAP + 0.25)
    if rings < 1:
        return np.zeros((1, 2)), np.empty((0, 2), np.intp)
    draws = uniform_grid(derive(key, 3), rings, count + 1).astype(np.float64)
    radii = SQUARE + (outer - SQUARE).clip(0) * np.arange(1, rings + 1)[:, None] / rings
    radii += 0.7 * (_smoothed(draws[:, 1:]) - 0.5)
    nodes = np.vstack([(0, 0), (radii[..., None] * bearings).reshape(-1, 2)])

    # The square stands for the whole of the ring inside the first.
    numbers = np.vstack([np.zeros(count, np.intp), np.arange(1, len(nodes)).reshape(rings, count)])
    links = [np.column_stack([numbers[1:].ravel(), np.roll(numbers[1:], 1, axis=1).ravel()])]
    for ring, own in enumerate(draws):
        lanes = min(max(round(2 * np.pi * radii[ring].mean() / _LANE_GAP), 3), count // 2)
        at = ((np.arange(lanes) + own[0] + 0.4 * own[1 : lanes + 1]) * count / lanes).astype(int)
        links.append(numbers[ring : ring + 2].take(at, axis=1, mode="wrap").T)
    return nodes, np.concatenate(links)


def _rows(reach: float, key: Key) -> tuple[Points, np.ndarray]:
    """As `_rings`. The lanes between rows are staggered, like the joints in a wall."""
    most = np.ceil(reach / np.array([_RING_GAP, _PIECE])).astype(int)
    # Rolled so that the square, at row 0 and column 0, is the first node.
    down, across = (np.roll(np.arange(-each, each + 1), -each) for each in most)
    row, column = np.meshgrid(down, across, indexing="ij")
    along = on_circle(uniform_grid(key, 1, 1).astype(np.float64))[0, 0]
    numbers = np.arange(row.size).reshape(row.shape)
    nodes = _PIECE * column[..., None] * along + _RING_GAP * row[..., None] * perpendicular(along)
    has_lane = (row < most[0]) & ((column + 2 * row) % 4 == 0)
    links = (
        np.column_stack([numbers[chosen], np.roll(numbers, -1, axis)[chosen]])
        for axis, chosen in enumerate((has_lane, column < most[1]))
    )
    return nodes.reshape(-1, 2), np.concatenate(list(links))


def _smoothed(values: Floats) -> Floats:
    """Smooth along the last axis, which wraps around."""
    for _ in range(2):
        values = (np.roll(values, 1, axis=-1) + 2 * values + np.roll(values, -1, axis=-1)) / 4
    return values


def _pruned(pairs: np.ndarray) -> np.ndarray:
    """Remove dead ends, and edges that are not connected to node 0."""
    neighbours = defaultdict[int, set[int]](set)
    for one, other in pairs.tolist():
        neighbours[one].add(other)
        neighbours[other].add(one)
    for node in list(neighbours):
        end = node
        while end and len(neighbours[end]) == 1:
            neighbours[before := neighbours[end].pop()].remove(end)
            end = before
    reached, stack = {0}, [0]
    while stack:
        stack += (new := neighbours[stack.pop()] - reached)
        reached |= new
    return pairs[np.isin(pairs, list(reached)).all(axis=1)]
