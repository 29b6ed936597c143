"""What each room will be: its template or shape, and the cells that it takes."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Indices, Mask
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.random import Key, draw
from playground.generators.dungeon.site import (
    NONE,
    Lot,
    PlanRules,
    Role,
    Room,
    Rooms,
    RoomShape,
    Style,
    roll,
)
from playground.generators.dungeon.stamping import Templates

WIDEST_IN_A_CELL = 11
_STRAY_PERCENT = 12


class Cells(NamedTuple):
    taken: Mask  # with a free cell to spare on each side of the rooms
    least: Indices  # the first x and y in use
    most: Indices


@kernel
def choose_rooms(
    rooms: Rooms, cells: Cells, templates: Templates, rules: PlanRules, key: Key
) -> None:
    """The boss has the first pick of the free cells, and then the other rooms with a role."""
    for number in range(len(rooms)):
        rooms[number].key = draw(key, number)
    for turn in range(3):
        for room in rooms:
            if turn != (0 if room.role == Role.BOSS else 2 if room.role == Role.ANY else 1):
                continue
            room.stamp = NONE
            if room.role != Role.ANY:
                room.stamp = _stamp_for(room, room.role, cells, templates, rules)
            if room.stamp == NONE and roll(room, Lot.TEMPLATED, 100) < rules.template_share:
                room.stamp = _stamp_for(room, Role.ANY.value, cells, templates, rules)
            if room.stamp == NONE:
                room.shape = _shape_of(room, rules, rooms[0])
                wide, tall = _spread(room, cells, rules)
            else:
                room.shape = RoomShape.TEMPLATE
                wide, tall = _cells_for(templates.stamps[room.stamp])
            _take(room, wide, tall, cells, rules)


@subkernel
def _stamp_for(room: Room, role: int, cells: Cells, templates: Templates, rules: PlanRules) -> int:
    """Pick one of the templates that fit, by weighted reservoir sampling."""
    chosen, total = NONE, 0
    for number, template in enumerate(templates.table):
        if template.role != role or not template.weight:
            continue
        first_turn = roll(room, Lot.TURN, template.count)
        for turn in range(template.count):
            stamp = template.first + (first_turn + turn) % template.count
            if _fits(room, templates.stamps[stamp], cells, rules):
                total += template.weight
                if np.int64(draw(draw(room.key, Lot.TEMPLATE), number)) % total < template.weight:
                    chosen = stamp
                break
    return chosen


@inlined
def _fits(room: Room, stamp: Room, cells: Cells, rules: PlanRules) -> bool:
    for side in range(4):
        if room.neighbours[side] != NONE and not stamp.lanes[side]:
            return False
    wide, tall = _cells_for(stamp)
    return _corner_for(room, wide, tall, cells, rules)[0] != NONE


@inlined
def _cells_for(stamp: Room) -> tuple[int, int]:
    """A room over several cells keeps a tile farther from their edge, so it needs more."""
    width, height = stamp.size[0], stamp.size[1]
    most = WIDEST_IN_A_CELL - 2 * (max(width, height) > WIDEST_IN_A_CELL)
    return 1 + int(width > most), 1 + int(height > most)


@inlined
def _shape_of(room: Room, rules: PlanRules, start: Room) -> int:
    if rules.style == Style.ROOMS:
        return RoomShape.RECTANGLE.value
    is_cave = rules.style == Style.CAVES
    if rules.style == Style.MIXED:
        # The caves are the nearer or the farther half of the floor, and a few strays.
        is_far = 2 * room.distance > rules.boss_distance
        is_stray = room.role == Role.ANY and roll(room, Lot.CAVE, 100) < _STRAY_PERCENT
        is_cave = is_far ^ is_stray ^ (roll(start, Lot.CAVE, 3) == 0)
    return RoomShape.CAVE.value if is_cave else roll(room, Lot.SHAPE, RoomShape.CAVE.value)


@inlined
def _spread(room: Room, cells: Cells, rules: PlanRules) -> tuple[int, int]:
    """Four cells or else two, for a great hall that has the space."""
    is_boss = room.role == Role.BOSS
    wanted = (0 if is_boss else roll(room, Lot.GREAT, 100)) < rules.great_halls
    if rules.style == Style.ROOMS or room.role in (Role.SHOP, Role.SECRET) or not wanted:
        return 1, 1
    lot = roll(room, Lot.SPREAD, 6)
    one, other = 1 + lot % 2, 2 - lot % 2
    for wide, tall in ((2, 2), (one, other), (other, one)):
        may_try = wide != tall or is_boss or lot < 2
        if may_try and _corner_for(room, wide, tall, cells, rules)[0] != NONE:
            return wide, tall
    return 1, 1


@subkernel
def _corner_for(
    room: Room, wide: int, tall: int, cells: Cells, rules: PlanRules
) -> tuple[int, int]:
    """The first cell of a free block that holds the room's own, within the grid's bounds."""
    first = roll(room, Lot.CORNER, 4)
    for turn in range(first, first + 4):
        left, top = room.cell[0] - turn % wide, room.cell[1] - turn // 2 % tall
        taken = 0
        for y in range(top, top + tall):
            for x in range(left, left + wide):
                taken += cells.taken[y, x]
        columns = max(cells.most[0] + 1, left + wide) - min(cells.least[0], left)
        rows = max(cells.most[1] + 1, top + tall) - min(cells.least[1], top)
        if taken == 1 and (not rules.columns or (columns <= rules.columns and rows <= rules.rows)):
            return left, top
    return NONE, NONE


@inlined
def _take(room: Room, wide: int, tall: int, cells: Cells, rules: PlanRules) -> None:
    left, top = _corner_for(room, wide, tall, cells, rules)
    room.corner[0], room.corner[1], room.cells[0], room.cells[1] = left, top, wide, tall
    for y in range(top, top + tall):
        for x in range(left, left + wide):
            cells.taken[y, x] = True
    for axis in range(2):
        cells.least[axis] = min(cells.least[axis], room.corner[axis])
        cells.most[axis] = max(cells.most[axis], room.corner[axis] + room.cells[axis] - 1)
