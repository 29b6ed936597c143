"""A floor as a map of tiles: rooms of varied sizes, corridors, obstacles and enemies."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from playground.core.arrays import Indices, Tiles
from playground.core.checks import MAX_SAMPLES
from playground.core.random import Stream, derive, uniform_at, uniform_grid
from playground.core.text import tr
from playground.dungeon.floor import Floor
from playground.poisson.sampling import poisson_disk

PITCH = 15
"""Tiles across a cell of the room grid."""
MIDDLE = PITCH // 2
# A room reaches this far from its cell's middle on each side, which leaves space for its walls.
_LEAST_REACH, _MOST_REACH = 2, 5
# Over 2√2, so no two obstacles touch, even at a corner: each can always be walked round.
_SPACING = 2.9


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


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """Every tile from `Tile.FLOOR` up can be walked on."""

    tiles: Tiles
    centres: Indices
    """The (column, row) at which each room's doors line up."""
    enemies: Indices
    """(n, 2) columns and rows."""


def draw_plan(dungeon: Floor) -> FloorPlan:
    """Doors lie on the cross through each room's centre, which is always kept clear."""
    cells = dungeon.rooms - dungeon.rooms.min(axis=0)
    columns, rows = (int(side) + 1 for side in cells.max(axis=0))
    if (size := rows * columns * PITCH**2) > MAX_SAMPLES:
        raise ValueError(
            tr(
                "This floor's plan has {size:,} tiles, but the limit is {limit:,}.",
                size=size,
                limit=MAX_SAMPLES,
            )
        )
    key = derive(dungeon.seed, Stream.PLAN)
    spread = _MOST_REACH - _LEAST_REACH + 1
    reaches = _LEAST_REACH + (uniform_grid(key, len(cells), 4) * spread).astype(np.int32)
    reaches[dungeon.boss], reaches[dungeon.secrets] = _MOST_REACH, _LEAST_REACH

    blocks = np.zeros((rows, PITCH, columns, PITCH), np.uint8)
    blocks[cells[:, 1], :, cells[:, 0]] = _cell_tiles(dungeon, reaches)
    tiles, centres = blocks.reshape(rows * PITCH, columns * PITCH), cells * PITCH + MIDDLE
    for link in dungeon.locks[:, 0]:
        nearer, farther = sorted(dungeon.links[link], key=lambda room: dungeon.distance[room])
        way = cells[farther] - cells[nearer]
        side = [(0, -1), (1, 0), (0, 1), (-1, 0)].index(tuple(way))
        column, row = centres[nearer] + way * (reaches[nearer, side] + 1)
        tiles[row, column] = Tile.LOCKED_DOOR

    room_at = np.zeros((rows, columns), np.int32)
    room_at[cells[:, 1], cells[:, 0]] = np.arange(len(cells))
    enemies = _furnish(tiles, room_at, dungeon, int(key))
    if dungeon.below:
        tiles[tuple(centres[dungeon.boss, ::-1])] = Tile.STAIRS_DOWN
    return FloorPlan(tiles, centres, enemies)


def _cell_tiles(dungeon: Floor, reaches: Indices) -> Tiles:
    """Shape (rooms, PITCH, PITCH): each room with its walls, doors and halves of corridors."""
    south, east = np.ogrid[-MIDDLE : MIDDLE + 1, -MIDDLE : MIDDLE + 1]
    outward, aside = (-south, east, south, -east), (east, south, east, south)
    beyond = [outward[side] - reaches[:, side, None, None].astype(np.int8) for side in range(4)]
    from_room = np.maximum(np.maximum(beyond[0], beyond[2]), np.maximum(beyond[1], beyond[3]))
    tiles = np.select([from_room <= 0, from_room == 1], [Tile.FLOOR, Tile.WALL]).astype(np.uint8)
    is_secret = np.isin(np.arange(len(reaches)), dungeon.secrets)[:, None, None]
    for side in range(4):
        passage = (dungeon.doors >> side & 1 == 1)[:, None, None] & (beyond[side] > 0)
        tiles[passage & (abs(aside[side]) == 1)] = Tile.WALL
        passage = passage & (aside[side] == 0)
        tiles[passage] = Tile.CORRIDOR
        tiles[passage & (beyond[side] == 1)] = Tile.DOOR
        tiles[passage & (beyond[side] == 1) & is_secret] = Tile.SECRET_DOOR
    return tiles


def _furnish(tiles: Tiles, room_at: Indices, dungeon: Floor, seed: int) -> Indices:
    """Make some Poisson-spaced spots obstacles, and give those that hold an enemy."""
    free = tiles == Tile.FLOOR
    free[MIDDLE::PITCH] = free[:, MIDDLE::PITCH] = False
    height, width = tiles.shape
    spots = poisson_disk(width, height, _SPACING, seed=seed, mask=free).astype(np.int32)
    rooms = room_at[spots[:, 1] // PITCH, spots[:, 0] // PITCH]
    for_enemy, for_obstacle = (
        uniform_at(derive(seed, use), spots.astype(np.float64)) for use in (1, 2)
    )
    is_safe = np.isin(rooms, [dungeon.start, *dungeon.shops])
    is_enemy = ~is_safe & (for_enemy < dungeon.rules.enemies / 100 * dungeon.difficulty[rooms])
    columns, rows = spots[~is_enemy & (for_obstacle < dungeon.rules.obstacles / 100)].T
    tiles[rows, columns] = Tile.OBSTACLE
    return np.asarray(spots[is_enemy])
