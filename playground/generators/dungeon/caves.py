"""Hollowing the caves.

Each cave is a flood fill from its tunnels through soft rock, which may cross cells but stops short
of other rooms. So it is connected, and its doors are its only exits.
"""

import numpy as np

from playground.core.arrays import Indices
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, draw
from playground.generators.dungeon.site import (
    NONE,
    Lot,
    Role,
    Room,
    RoomShape,
    Site,
    Tile,
    dig,
    roll,
)
from playground.generators.dungeon.walk import EAST_STEPS, SOUTH_STEPS

GRAIN = 4
"""Tiles between the points at which the rock's softness is drawn."""
MOST_TILES = 4096
# Softness runs from 0 to 255.
_HARDEST, _BESIDE_TUNNEL = 40, 90
# Rock near this softness lies in winding veins, which make crevices and side passages.
_VEIN, _VEIN_WIDTH = 128, 12
# Squared distance from a cave's centre, in parts of its squared radius.
_RADIUS, _HEART, _VEIN_END = 256, 100, 800


@kernel
def hollow_caves(site: Site, key: Key, grain: Indices, queue: Indices) -> None:
    for row in range(grain.shape[0]):
        for column in range(grain.shape[1]):
            grain[row, column] = draw(key, row * grain.shape[1] + column) >> np.uint32(24)
    for number, room in enumerate(site.rooms):
        if room.shape == RoomShape.CAVE:
            _flood(site, number, grain, queue)


@inlined
def _flood(site: Site, number: int, grain: Indices, queue: Indices) -> None:
    """Breadth-first flood fill. A tunnel's tiles are corridor until the fill reaches them."""
    room = site.rooms[number]
    across, down = _radius(room, 0), _radius(room, 1)
    dig(site, number, room.centre[0], room.centre[1], Tile.FLOOR)
    queue[0, 0], queue[0, 1], queue[0, 2] = room.centre[0], room.centre[1], True
    done, queued = 0, 1
    while done < queued:
        for side in range(4):
            x, y = queue[done, 0] + EAST_STEPS[side], queue[done, 1] + SOUTH_STEPS[side]
            is_tunnel = site.tiles[y, x] == Tile.CORRIDOR
            if not is_tunnel:
                if site.tiles[y, x] != Tile.ROCK:
                    continue
                east, south = x - room.centre[0], y - room.centre[1]
                far = _RADIUS * east * east // across**2 + _RADIUS * south * south // down**2
                soft = _softness(grain, x, y)
                is_soft = _gives_way(soft, far, queue[done, 2])
                if not (is_soft and _is_clear(site, number, x, y, soft)):
                    continue
            dig(site, number, x, y, Tile.FLOOR)
            queue[queued, 0], queue[queued, 1], queue[queued, 2] = x, y, is_tunnel
            queued += 1
        done += 1


@inlined
def _radius(room: Room, axis: int) -> int:
    if room.role == Role.SECRET:
        return 3
    least = 4 if room.cells[axis] == 1 else 8
    return least + (4 if room.role == Role.BOSS else roll(room, Lot.SIZE + axis, 5))


@inlined
def _softness(grain: Indices, x: int, y: int) -> int:
    """Value noise."""
    column, row, east, south = x // GRAIN, y // GRAIN, x % GRAIN, y % GRAIN
    upper = grain[row, column] * (GRAIN - east) + grain[row, column + 1] * east
    lower = grain[row + 1, column] * (GRAIN - east) + grain[row + 1, column + 1] * east
    return int(upper * (GRAIN - south) + lower * south) // GRAIN**2


@inlined
def _gives_way(soft: int, far: int, is_beside_tunnel: bool) -> bool:
    in_chamber = far < max(3 * (soft - _HARDEST), _HEART)
    in_vein = abs(soft - _VEIN) < _VEIN_WIDTH and far < _VEIN_END
    return in_chamber or in_vein or (is_beside_tunnel and soft > _BESIDE_TUNNEL)


@inlined
def _is_clear(site: Site, number: int, x: int, y: int, soft: int) -> bool:
    """Two tiles of rock lie between rooms, and one beside a door. The plan's rim is ragged."""
    rows, columns = site.tiles.shape
    if min(x, y, columns - 1 - x, rows - 1 - y) < 2 + (255 - soft) // 40:
        return False
    for south in range(-2, 3):
        for east in range(-2, 3):
            row, column = np.uint32(y + south), np.uint32(x + east)
            if (site.owners[row, column] != NONE) & (site.owners[row, column] != number) and (
                max(abs(east), abs(south)) < 2 or site.tiles[row, column] < Tile.DOOR
            ):
                return False
    return True
