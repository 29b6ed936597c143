"""The types that plan kernels share. The ports in `exporters/runtime/ports` mirror them."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Indices, Tiles
from playground.core.compiling import inlined
from playground.core.random import draw

PITCH = 15
"""Tiles across a cell of the room grid."""
MIDDLE = PITCH // 2
NONE = -1
NORTH, EAST, SOUTH, WEST = range(4)


class Tile(IntEnum):
    ROCK = 0
    WALL = 1
    OBSTACLE = 2
    FLOOR = 3
    CORRIDOR = 4
    DOOR = 5
    LOCKED_DOOR = 6
    SECRET_DOOR = 7
    STAIRS_DOWN = 8


class Style(IntEnum):
    ROOMS = 0
    HALLS = 1
    CAVES = 2
    MIXED = 3


class Role(IntEnum):
    ANY = 0
    START = 1
    BOSS = 2
    TREASURE = 3
    SHOP = 4
    SECRET = 5


class RoomShape(IntEnum):
    RECTANGLE = 0
    L = 1
    CROSS = 2
    ROUND = 3
    PILLARED = 4
    CAVE = 5
    TEMPLATE = 6


class Lot(IntEnum):
    """The index of each random draw from a room's key. Gaps leave one for each side or axis."""

    REACH = 0
    LANE = 4
    WIDTH = 8
    TUNNEL = 12
    SIZE = 16
    PLACE = 18
    CAVE = 20
    GREAT = 21
    SPREAD = 22
    CORNER = 23
    SHAPE = 24
    NOTCH = 25
    TEMPLATED = 26
    TEMPLATE = 27
    TURN = 28


ROOM = np.dtype(
    [
        ("key", np.uint32),
        ("cell", np.int32, 2),
        ("role", np.int32),
        ("distance", np.int32),
        ("neighbours", np.int32, 4),
        ("doors", np.int32, 4),  # the tile of its own door on each side
        ("corner", np.int32, 2),  # the first of the cells that it takes
        ("cells", np.int32, 2),  # how many it takes each way
        ("shape", np.int32),
        ("stamp", np.int32),
        ("centre", np.int32, 2),
        ("edges", np.int32, 4),  # its last row or column of tiles on each side
        ("lanes", np.int32, 4),  # the first column or row of its door on each side
        ("extra_lanes", np.int32, 4),  # how many more a wide door takes, after that one
    ]
)
Room = Any
"""A record of `ROOM`. Pairs are x and y."""
Rooms = NDArray[np.void]


class PlanRules(NamedTuple):
    """The recipe's rules as a kernel takes them. A grid of 0 × 0 is no bound."""

    style: int
    great_halls: int
    template_share: int
    columns: int
    rows: int
    obstacles: int
    enemies: int
    loot: int
    floor: int
    floors: int
    boss_distance: int


class Site(NamedTuple):
    rooms: Rooms
    tiles: Tiles
    owners: Indices  # the room that dug each tile


@inlined
def roll(room: Room, lot: int, count: int) -> int:
    """A number from 0 to `count` − 1."""
    return int(np.int64(draw(room.key, lot))) % count


@inlined
def dig(site: Site, number: int, x: int, y: int, tile: int) -> None:
    site.tiles[y, x], site.owners[y, x] = tile, number


@inlined
def outward(side: int) -> int:
    """How x or y changes toward this side."""
    return 1 if side in (EAST, SOUTH) else -1


@inlined
def place_at(side: int, along: int, lane: int) -> tuple[int, int]:
    """The x and y of a tile, from where it lies along the way to a side and across that."""
    return (along, lane) if side & 1 else (lane, along)


@inlined
def is_great(room: Room) -> bool:
    return bool(room.cells[0] * room.cells[1] > 1)
