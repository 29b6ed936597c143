"""A floor's locks and keys, and the order in which its rooms become special."""

import numpy as np

from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, Stream, draw
from playground.generators.dungeon.doors import (
    UNSEEN,
    breadth_first,
    door_count,
    nearer_side,
    parent,
    wall_up,
)
from playground.generators.dungeon.walk import FloorArrays, Rules, step

# What a room's rank gains, above its 32 random bits.
_HAS_KEY, _ON_THE_WAY, _THOROUGHFARE, _NEVER = 2**32, 2**33, 2**34, 2**35


@subkernel
def assign_roles(floor: FloorArrays, rules: Rules, seed: Key, boss: int, count: int) -> int:
    """Place locks and keys, and rank the rooms. Returns the length of the route by the keys."""
    if rules.locks:
        _lock(floor, rules.locks, boss, count)
        _hide_keys(floor, rules.locks, count)
    if rules.specials:
        _rank(floor, rules.locks, draw(seed, Stream.SPECIALS), boss, count)
    if not rules.locks:
        return int(floor.distance[boss])
    if rules.secrets:
        _fence_off_secrets(floor, rules, count)
        _hide_keys(floor, rules.locks, count)
    return _route_length(floor, rules.locks, count)


@inlined
def _lock(floor: FloorArrays, locks: int, boss: int, count: int) -> None:
    """Lock doors at even steps on the way to the boss, and wall up every way round them.

    A room's way toward the start is never walled up, so no distance changes.
    """
    depth, room, zone = floor.distance[boss], boss, floor.zone
    for each in range(1, count + 1):
        zone[each] = 0
    for lock in range(locks - 1, -1, -1):
        while floor.distance[room] > depth * (lock + 1) // locks:
            room = parent(floor, room)
        floor.locked[lock], zone[room] = room, lock + 1
    for room in floor.queue[1:count]:
        zone[room] = zone[room] or zone[parent(floor, room)]
    for room in range(2, count + 1):
        way_in = nearer_side(floor, room)
        for side in range(4):
            other = floor.neighbours[room, side]
            is_bypass = side != way_in and zone[other] != zone[room]
            if other and is_bypass and floor.distance[other] < floor.distance[room]:
                wall_up(floor, room, side)


@inlined
def _hide_keys(floor: FloorArrays, locks: int, count: int) -> None:
    """Each key lies in the zone before its lock: in the farthest dead end, or farthest room."""
    for lock in range(locks):
        floor.keys[lock] = 0
    for room in range(1, count + 1):
        zone = floor.zone[room]
        if zone < locks and (
            not floor.keys[zone] or _hiding(floor, room) > _hiding(floor, floor.keys[zone])
        ):
            floor.keys[zone] = room


@inlined
def _hiding(floor: FloorArrays, room: int) -> int:
    return int(floor.distance[room] + (int(room != 1 and door_count(floor, room) == 1) << 32))


@inlined
def _rank(floor: FloorArrays, locks: int, key: Key, boss: int, count: int) -> None:
    """Dead ends first, then rooms off the way to the boss, then those with no key, then random."""
    ranks, room = floor.ranks, boss
    for each in range(1, count + 1):
        ranks[each] = np.int64(draw(key, each - 1)) + _THOROUGHFARE * (door_count(floor, each) != 1)
    for lock in range(locks):
        ranks[floor.keys[lock]] += _HAS_KEY
    while room != 1:
        ranks[room] += _ON_THE_WAY
        room = parent(floor, room)
    ranks[1] = ranks[boss] = _NEVER


@inlined
def _fence_off_secrets(floor: FloorArrays, rules: Rules, count: int) -> None:
    """Put each secret room, and all behind it, in the boss's zone, which holds no key."""
    # The last secret room's rank is found by bisection, since a kernel has no memory to sort in.
    low, high = 0, _NEVER
    while low < high:
        middle, within = (low + high) // 2, 0
        for room in range(1, count + 1):
            within += floor.ranks[np.uint64(room)] <= middle
        low, high = (low, middle) if within >= rules.secrets else (middle + 1, high)
    for room in floor.queue[1:count]:
        if floor.ranks[room] <= low or floor.zone[parent(floor, room)] == rules.locks:
            floor.zone[room] = rules.locks


@inlined
def _route_length(floor: FloorArrays, locks: int, count: int) -> int:
    """In each zone: from its entrance to its key, from there to the next lock, and through it."""
    length, entrance, from_key = 0, 1, floor.zone
    for room in range(1, count + 1):
        from_key[room] = UNSEEN
    for lock in range(locks):
        from_key[floor.keys[lock]], floor.queue[lock] = 0, floor.keys[lock]
        _set_door(floor, lock, False)
    # The last lock is the boss's own door, so the search reaches every room but that one.
    breadth_first(floor.neighbours, from_key, floor.queue, locks, count - 1)
    for lock in range(locks):
        before = _set_door(floor, lock, True)
        length += floor.distance[floor.keys[lock]] - floor.distance[entrance] + from_key[before] + 1
        entrance = floor.locked[lock]
    return length


@inlined
def _set_door(floor: FloorArrays, lock: int, is_open: bool) -> int:
    """Shut or reopen a locked door, whose side is kept in `back`. Returns the room before it."""
    room = floor.locked[lock]
    if not is_open:
        floor.back[room] = nearer_side(floor, room)
    side = floor.back[room]
    before = floor.grid[floor.cells[room] + step(floor, side)]
    floor.neighbours[room, side] = before * is_open
    floor.neighbours[before, side ^ 2] = room * is_open
    return int(before)
