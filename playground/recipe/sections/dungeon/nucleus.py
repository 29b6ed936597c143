"""The first rooms of a floor that is sure to have enough of them off the way to the boss.

A further room lengthens that way by one door at most, so the spare rooms never become fewer.
The rules are checked against the nucleus, and a floor with too few spare rooms is grown from it.
"""

import math
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from playground.recipe.sections.dungeon.stamps import STEPS

NORTH, EAST, SOUTH, WEST = range(4)

Room = tuple[int, int, int]
"""Its x and y, and the side by which it is entered."""


class Nucleus(NamedTuple):
    rooms: tuple[Room, ...]
    spare: int
    """How many lie off the longest way from the start."""


@lru_cache(maxsize=16)
def grow_nucleus(most: int, locks: int, secrets: int, bounds: tuple[int, int] | None) -> Nucleus:
    """A spine for the locks, then up to `most` rooms, breadth first, until `secrets` are spare."""
    rooms = _spine(locks, bounds)
    taken, depth = {room[:2] for room in rooms}, locks
    waiting = deque([(0, 0)])
    while waiting:
        number, distance = waiting.popleft()
        if number < locks:
            waiting.append((number + 1, distance + 1))
        for side, (east, south) in enumerate(STEPS):
            if len(rooms) == most or len(rooms) - depth - 1 >= secrets:
                return Nucleus(tuple(rooms), len(rooms) - depth - 1)
            x, y = rooms[number][0] + east, rooms[number][1] + south
            if (x, y) not in taken and (not bounds or (0 <= x < bounds[0] and 0 <= y < bounds[1])):
                waiting.append((len(rooms), distance + 1))
                rooms.append((x, y, side ^ 2))
                taken.add((x, y))
                depth = max(depth, distance + 1)
    return Nucleus(tuple(rooms), len(rooms) - depth - 1)


def _spine(locks: int, bounds: tuple[int, int] | None) -> list[Room]:
    """From as near the middle as leaves room: to and fro along the rows, and at last due south."""
    x = y = 0
    columns, rows = bounds or (math.inf, math.inf)
    if bounds:
        last_x, last_y = bounds[0] - 1, bounds[1] - 1
        x = max(min(last_x // 2, last_x + last_y - last_y // 2 - locks), 0)
        y = max(min(last_y // 2, last_x - x + last_y - locks), 0)
    rooms, heading = [(x, y, 0)], EAST
    for left in range(locks, 0, -1):
        side = heading
        if left < rows - y or not 0 <= x + STEPS[heading][0] < columns:
            side, heading = SOUTH, heading ^ 2
        x, y = x + STEPS[side][0], y + STEPS[side][1]
        rooms.append((x, y, side ^ 2))
    return rooms
