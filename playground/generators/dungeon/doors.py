"""Joining a floor's rooms, and finding its boss room."""

import numpy as np

from playground.core.arrays import Indices
from playground.core.compiling import inlined
from playground.core.random import Key, Stream, draw
from playground.generators.dungeon.walk import FloorArrays, Rules, chance, step

UNSEEN = -1


@inlined
def join_rooms(floor: FloorArrays, rules: Rules, seed: Key, count: int) -> int:
    """Open the doors, and return the boss room."""
    loops = rules.loops
    while True:
        _open_doors(floor, draw(seed, Stream.LOOPS), loops, count)
        boss = _measure(floor, count)
        # The spine is long enough for the locks, so without loops this holds.
        if floor.distance[boss] >= rules.locks:
            break
        loops = 0
    if rules.boss_in_dead_end:
        way_in = nearer_side(floor, boss)
        for side in range(4):
            if side != way_in:
                wall_up(floor, boss, side)
    return boss


@inlined
def door_count(floor: FloorArrays, room: int) -> int:
    through = floor.neighbours[np.uint64(room)]
    return int(through[0] != 0) + int(through[1] != 0) + int(through[2] != 0) + int(through[3] != 0)


@inlined
def _open_doors(floor: FloorArrays, key: Key, loops: int, count: int) -> None:
    """The way that each room was entered is always a door; any other shared wall, by chance."""
    for room in range(1, count + 1):
        cell = floor.cells[np.uint64(room)]
        floor.distance[np.uint64(room)] = UNSEEN
        for side in range(4):
            other = floor.grid[np.uint64(cell + step(floor, side))]
            if loops < 100 and other:
                later, its_side = (room, side) if room > other else (other, side ^ 2)
                if its_side != floor.back[later] and not chance(
                    key, 4 * (later - 1) + its_side, loops
                ):
                    other = 0
            floor.neighbours[np.uint64(room), side] = other


@inlined
def _measure(floor: FloorArrays, count: int) -> int:
    """Find distances from the start. Returns the first farthest room with the fewest doors."""
    floor.distance[1], floor.queue[0] = 0, 1
    breadth_first(floor.neighbours, floor.distance, floor.queue, 1, count)
    # The search ends with the farthest rooms.
    boss = int(floor.queue[count - 1])
    for turn in range(count - 2, -1, -1):
        room = floor.queue[np.uint64(turn)]
        if floor.distance[np.uint64(room)] < floor.distance[np.uint64(boss)]:
            break
        is_better = (door_count(floor, room) << 32) + room < (door_count(floor, boss) << 32) + boss
        boss = room if is_better else boss
    return boss


@inlined
def breadth_first(
    neighbours: Indices, distance: Indices, queue: Indices, queued: int, count: int
) -> None:
    """Room 0 means "no room". It has a distance too, so it counts as seen and needs no branch."""
    for turn in range(count):
        room = np.uint32(queue[turn])
        further = distance[room] + 1
        # All four are read before any is written, so that no read waits for a write.
        others = neighbours[room, 0], neighbours[room, 1], neighbours[room, 2], neighbours[room, 3]
        north, east = distance[np.uint32(others[0])], distance[np.uint32(others[1])]
        known = north, east, distance[np.uint32(others[2])], distance[np.uint32(others[3])]
        for side in range(4):
            # For a room already seen, this room's own distance is harmlessly written again.
            is_new = known[side] == UNSEEN
            distance[np.uint32(others[side] if is_new else room)] = further - (not is_new)
            queue[np.uint64(queued)] = others[side]
            queued += is_new


@inlined
def nearer_side(floor: FloorArrays, room: int) -> int:
    """The first side with a door toward the start."""
    for side in range(3):
        other = floor.neighbours[room, side]
        if other and floor.distance[other] < floor.distance[room]:
            return side
    return 3


@inlined
def parent(floor: FloorArrays, room: int) -> int:
    return int(floor.neighbours[room, nearer_side(floor, room)])


@inlined
def wall_up(floor: FloorArrays, room: int, side: int) -> None:
    floor.neighbours[floor.neighbours[room, side], side ^ 2] = 0
    floor.neighbours[room, side] = 0
