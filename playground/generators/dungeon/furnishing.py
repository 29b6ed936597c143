"""Walls, and what stands on the floor: obstacles, enemies and loot."""

import numpy as np

from playground.core.arrays import Indices, Tiles
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, draw
from playground.generators.dungeon.site import PlanRules, Role, Room, RoomShape, Site, Tile
from playground.generators.dungeon.stamping import Templates

# What a tile of `spots` holds. From SPAWN up, it is a row of the table of enemies and loot.
FREE, KEPT_CLEAR, SPAWN = 0, 1, 2
ENEMY, LOOT = 0, 1
_SPOT_PERCENT, _HOARD = 60, 10
# The eight tiles round one, in order.
_RING_EAST, _RING_SOUTH = (0, 1, 1, 1, 0, -1, -1, -1), (-1, -1, 0, 1, 1, 1, 0, -1)


@kernel
def raise_walls(tiles: Tiles) -> None:
    for y in range(1, tiles.shape[0] - 1):
        for x in range(1, tiles.shape[1] - 1):
            if tiles[y, x] > Tile.WALL:
                for turn in range(8):
                    row, column = y + _RING_SOUTH[turn], x + _RING_EAST[turn]
                    tiles[row, column] = max(tiles[row, column], Tile.WALL.value)


@kernel
def furnish(
    site: Site, spots: Tiles, weights: Indices, templates: Templates, rules: PlanRules, key: Key
) -> None:
    """Dart throwing in reading order. `weights` has a row for enemies and one for loot."""
    for y in range(site.tiles.shape[0]):
        row_key = draw(key, y)
        for x in range(site.tiles.shape[1]):
            if site.tiles[y, x] != Tile.FLOOR:
                continue
            room, spot_key = site.rooms[site.owners[y, x]], draw(row_key, x)
            if room.shape == RoomShape.TEMPLATE and not templates.stamps[room.stamp].populated:
                continue
            has_hoard = room.role in (Role.TREASURE, Role.SECRET)
            if x == room.centre[0] or y == room.centre[1]:
                is_centre = x == room.centre[0] and y == room.centre[1]
                if is_centre and has_hoard and rules.loot and spots[y, x] == FREE:
                    spots[y, x] = _spawn(weights[LOOT], spot_key)
            elif spot_key % 100 < _SPOT_PERCENT and _is_spot(site.tiles, spots, room, x, y):
                spots[y, x] = KEPT_CLEAR
                if draw(spot_key, 0) % 10_000 < rules.enemies * _danger(room, rules):
                    spots[y, x] = _spawn(weights[ENEMY], spot_key)
                elif draw(spot_key, 1) % 100 < rules.loot * (_HOARD if has_hoard else 1):
                    spots[y, x] = _spawn(weights[LOOT], spot_key)
                elif draw(spot_key, 2) % 100 < rules.obstacles and room.shape != RoomShape.TEMPLATE:
                    site.tiles[y, x] = Tile.OBSTACLE


@inlined
def _danger(room: Room, rules: PlanRules) -> int:
    """The room's difficulty as a percentage."""
    if room.distance == 0 or room.role == Role.SHOP:
        return 0
    return int(100 * rules.floor + 100 * room.distance // rules.boss_distance) // rules.floors


@inlined
def _is_spot(tiles: Tiles, spots: Tiles, room: Room, x: int, y: int) -> bool:
    """Whether an object here is clear of others and of doors, and blocks no path."""
    for south in range(-2, 3):
        for east in range(-2, 3):
            if abs(east * south) < 4 and spots[y + south, x + east] != FREE:
                return False
    floors, stretches, last = 0, 0, tiles[y + _RING_SOUTH[7], x + _RING_EAST[7]]
    for turn in range(8):
        tile = tiles[y + _RING_SOUTH[turn], x + _RING_EAST[turn]]
        if tile > Tile.FLOOR:
            return False
        floors += tile == Tile.FLOOR
        stretches += tile == Tile.FLOOR and last != Tile.FLOOR
        last = tile
    # In a cave's nooks a thing would seem to stand in the rock.
    return stretches <= 1 and (floors >= 7 or room.shape != RoomShape.CAVE)


@inlined
def _spawn(weights: Indices, spot_key: Key) -> int:
    # With NumPy's sum, loading this kernel would import SciPy.
    total = 0
    for weight in weights:
        total += weight
    left = np.int64(draw(spot_key, 3)) % max(total, 1)
    for kind, weight in enumerate(weights):
        left -= weight
        if left < 0:
            return SPAWN + kind
    return KEPT_CLEAR
