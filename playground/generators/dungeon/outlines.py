"""The lines of a plan's walls: square in halls, round in round rooms and rough in caves."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Indices, Mask, Points, Tiles, read_only
from playground.core.compiling import kernel
from playground.core.random import Key, uniform_at
from playground.generators.dungeon.plan import FloorPlan
from playground.generators.dungeon.site import Tile
from playground.generators.dungeon.walk import EAST_STEPS, SOUTH_STEPS

# The corner of a tile at which its edge on each side starts, going clockwise.
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_SMOOTHING_PASSES = 2
_ROUGHNESS = 0.3
"""How far a cave's wall strays, in tiles."""


class Outlines(NamedTuple):
    points: Points
    """In tiles. Each loop goes clockwise round the floor."""
    starts: Indices


def outlines_of(plan: FloorPlan, is_open: Mask) -> Outlines:
    count = sum(np.count_nonzero(np.diff(is_open, axis=axis)) for axis in (0, 1))
    edges = np.empty((count, 4), np.int32)
    _trace(read_only(is_open), np.zeros(is_open.shape, np.uint8), edges)
    x, y, sides, is_first = edges.T
    starts = np.flatnonzero(is_first).astype(np.int32)
    before, after = np.arange(count) - 1, np.arange(count) + 1
    before[starts] = np.append(starts[1:], count) - 1
    after[before[starts]] = starts

    points = (edges[:, :2] + _CORNERS[sides]).astype(np.float64)
    owners, tiles, shapes = plan.owners[y, x], plan.tiles[y, x], np.array(plan.shapes)
    is_cave = (shapes == "cave")[owners] & ~np.isin(tiles, (Tile.LOCKED_DOOR, Tile.SECRET_DOOR))
    is_round = (shapes == "round")[owners] & (tiles <= Tile.FLOOR)
    is_cave, is_round = is_cave & is_cave[before], is_round & is_round[before]
    points[is_round] = _rounded(
        points[is_round], owners[is_round], plan.centres.astype(float) + 0.5
    )
    for _ in range(_SMOOTHING_PASSES):
        points[is_cave] = ((points[before] + points[after]) / 5 + 0.6 * points)[is_cave]
    for axis in (0, 1):
        points[is_cave, axis] += _ROUGHNESS * (uniform_at(Key(axis), points[is_cave]) - 0.5)

    # Along a straight wall only the ends are needed.
    is_kept = is_cave | is_round | (sides != sides[before]) | (is_first == 1)
    is_kept |= is_cave[before] | is_cave[after] | is_round[before] | is_round[after]
    return Outlines(points[is_kept], np.flatnonzero(is_first[is_kept]).astype(np.int32))


def _rounded(points: Points, rooms: Indices, centres: Points) -> Points:
    """Project points onto the circle, or the two half circles, of their round room."""
    offsets, reaches = points - centres[rooms], np.zeros_like(centres)
    np.maximum.at(reaches, rooms, abs(offsets))
    radii = reaches.min(axis=1, keepdims=True)[rooms]
    spokes = offsets - offsets.clip(radii - reaches[rooms], reaches[rooms] - radii)
    return np.asarray(points + spokes * (radii / np.hypot(*spokes.T)[:, None] - 1))


@kernel
def _trace(is_open: Mask, done: Tiles, edges: Indices) -> None:
    """Trace the contours between floor and rock. An edge is x, y, side, and if it starts a loop."""
    count = 0
    for top in range(1, is_open.shape[0] - 1):
        for left in range(1, is_open.shape[1] - 1):
            if not is_open[top, left] or is_open[top - 1, left] or done[top, left]:
                continue
            x, y, side, first = left, top, 0, count
            while count == first or (x, y, side) != (left, top, 0):
                edges[count, 0], edges[count, 1], edges[count, 2] = x, y, side
                edges[count, 3], count = count == first, count + 1
                done[y, x] |= side == 0
                ahead = (side + 1) % 4
                if not is_open[y + SOUTH_STEPS[ahead], x + EAST_STEPS[ahead]]:
                    side = ahead
                    continue
                x, y = x + EAST_STEPS[ahead], y + SOUTH_STEPS[ahead]
                if is_open[y + SOUTH_STEPS[side], x + EAST_STEPS[side]]:
                    x, y, side = x + EAST_STEPS[side], y + SOUTH_STEPS[side], (side + 3) % 4
