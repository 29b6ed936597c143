"""Placing a floor's rooms. The exported ports repeat each step, and games depend on it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Indices
from playground.core.compiling import inlined
from playground.core.random import Key, Stream, draw

# North, east, south and west: a side's index is also its bit in a room's doors.
EAST_STEPS = (0, 1, 0, -1)
SOUTH_STEPS = (-1, 0, 1, 0)
_RECENT_ROOMS, _SPROUT_TRIES = 32, 16
_OUTGROWN = -1


class Rules(NamedTuple):
    """The recipe's rules as a kernel takes them. A grid of 0 × 0 is no bound."""

    rooms: int
    extra_rooms: int
    branching: int
    loops: int
    columns: int
    rows: int
    boss_in_dead_end: int
    locks: int
    secrets: int
    specials: int


class FloorArrays(NamedTuple):
    """Working arrays for a floor. Rooms are numbered from 1 here, so that 0 can be "no room"."""

    grid: Indices  # the room on each cell of a square, in reading order
    shift: int  # the square's side is 2 to this power
    cells: Indices
    back: NDArray[np.uint8]  # the side by which each room was entered
    neighbours: Indices  # (rooms, 4): the room through each side's door
    distance: Indices
    queue: Indices
    zone: Indices
    locked: Indices  # the room behind each lock
    keys: Indices
    ranks: NDArray[np.int64]  # the lowest become the special rooms


@inlined
def step(floor: FloorArrays, side: int) -> int:
    """From a cell to its neighbour on this side."""
    # The tables above, as arithmetic: a look-up by a random side compiles to a branch.
    return ((side & 2) - 1) * (1 - (side & 1) << floor.shift) + (side & 1) * (1 - (side & 2))


@inlined
def chance(key: Key, index: int, percent: int) -> bool:
    return bool(draw(key, index) % np.uint32(100) < percent)


@inlined
def place_rooms(floor: FloorArrays, rules: Rules, seed: Key, count: int, nucleus: Indices) -> int:
    """Returns how many rooms were placed: too few only if the walk reached the grid's edge.

    A nucleus, unless it is empty, takes the place of the spine.
    """
    side_length = 1 << floor.shift
    # The cells that rooms may take, counted from a corner.
    columns, rows = (
        (rules.columns, rules.rows) if rules.columns else (side_length - 2, side_length - 2)
    )
    if len(nucleus):
        placed = _lay_nucleus(floor, nucleus, 1 if rules.columns else side_length // 2)
    else:
        placed = _lay_spine(floor, rules, draw(seed, Stream.SPINE), columns, rows)
    walk_key, sprout_key = draw(seed, Stream.WALK), draw(seed, Stream.SPROUTS)
    cursor, steps, tried = int(np.int64(floor.cells[placed])), 0, 0
    may_leave = rules.columns or 2 * count >= columns
    while placed < count:
        if rules.branching and tried != placed:
            tried = placed
            room_key = draw(sprout_key, placed)
            wanted = chance(room_key, 0, rules.branching)
            sprouted = _sprout(floor, rules, room_key, placed, columns, rows) if wanted else 0
            if sprouted == _OUTGROWN:
                break
            if sprouted:
                placed += 1
                cursor = floor.cells[placed]
                continue
        side = int(np.int64(draw(walk_key, steps) >> np.uint32(30)))
        steps += 1
        ahead = cursor + step(floor, side)
        if may_leave and not _inside(floor, ahead, columns, rows):
            if rules.columns:
                continue
            break
        # Always written, but kept only for a new room. A branch here would mispredict.
        cursor, known = ahead, floor.grid[np.uint64(ahead)]
        floor.cells[np.uint64(placed + 1)], floor.back[np.uint64(placed + 1)] = cursor, side ^ 2
        placed += known == 0
        floor.grid[np.uint64(cursor)] = known if known else placed
    return placed


@inlined
def _inside(floor: FloorArrays, cell: int, columns: int, rows: int) -> bool:
    x, y = cell & ((1 << floor.shift) - 1), cell >> floor.shift
    return bool((np.uint64(x - 1) < np.uint64(columns)) & (np.uint64(y - 1) < np.uint64(rows)))


@inlined
def _add_room(floor: FloorArrays, room: int, cell: int, back: int) -> None:
    floor.grid[cell], floor.cells[room], floor.back[room] = room, cell, back


@inlined
def _lay_nucleus(floor: FloorArrays, nucleus: Indices, origin: int) -> int:
    for room in range(len(nucleus)):
        x, y = nucleus[room, 0] + origin, nucleus[room, 1] + origin
        _add_room(floor, room + 1, (y << floor.shift) + x, nucleus[room, 2])
    return len(nucleus)


@inlined
def _lay_spine(floor: FloorArrays, rules: Rules, key: Key, columns: int, rows: int) -> int:
    """The start, and one more room for each lock in a line that never doubles back.

    It runs along or across a column and then on to the next, and never leaves a column while it
    needs that column's cells. So it fits whenever the grid has enough of them.
    """
    bits = np.int64(draw(key, 0)) if rules.locks else 0
    onward = 3 if bits & 1 else 1
    x, y = columns // 2, rows // 2
    if _room_ahead(columns - 1 - x if onward == 1 else x, rows, y) < rules.locks:
        x, y = 0 if onward == 1 else columns - 1, 0
    _add_room(floor, 1, ((y + 1) << floor.shift) + x + 1, 0)
    heading = -1
    for laid in range(rules.locks):
        needed, choice = rules.locks - laid, np.int64(draw(key, laid + 1))
        columns_left = columns - 1 - x if onward == 1 else x
        # The first of north, south and onward, from a random one on, that leaves room enough.
        for turn in range(3):
            side = (0, 2, onward)[(choice + turn) % 3]
            if side == onward:
                room = 1 + _room_ahead(columns_left - 1, rows, y) if columns_left else 0
            else:
                to_edge = y if side == 0 else rows - 1 - y
                room = to_edge + columns_left * rows if to_edge and heading != side ^ 2 else 0
            if room >= needed:
                break
        x, y, heading = x + EAST_STEPS[side], y + SOUTH_STEPS[side], side
        _add_room(floor, laid + 2, ((y + 1) << floor.shift) + x + 1, side ^ 2)
    return rules.locks + 1


@inlined
def _room_ahead(columns_left: int, rows: int, y: int) -> int:
    """The most cells that a line can still take, having just entered a column at this row."""
    return max(y, rows - 1 - y) + columns_left * rows


@inlined
def _sprout(
    floor: FloorArrays, rules: Rules, key: Key, placed: int, columns: int, rows: int
) -> int:
    """Try to add a dead end: a room beside a recent one that touches no other. Gives 1 or 0."""
    for attempt in range(1, _SPROUT_TRIES + 1):
        bits = int(np.int64(draw(key, attempt)))
        side = bits & 3
        cell = floor.cells[placed - (bits >> 2) % min(placed, _RECENT_ROOMS)] + step(floor, side)
        if not _inside(floor, cell, columns, rows):
            if not rules.columns:
                return _OUTGROWN
        elif floor.grid[cell] == 0:
            touching = 0
            for other in range(4):
                touching += floor.grid[cell + step(floor, other)] != 0
            if touching == 1:
                _add_room(floor, placed + 1, cell, side ^ 2)
                return 1
    return 0
