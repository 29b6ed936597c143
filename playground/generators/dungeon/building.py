"""Digging the rooms that have walls: where each lies in its cells, its shape and its doors."""

import numpy as np

from playground.core.compiling import inlined, kernel
from playground.core.random import draw
from playground.generators.dungeon.site import (
    EAST,
    MIDDLE,
    NORTH,
    PITCH,
    SOUTH,
    WEST,
    Lot,
    PlanRules,
    Role,
    Room,
    RoomShape,
    Site,
    Style,
    Tile,
    dig,
    is_great,
    place_at,
    roll,
)
from playground.generators.dungeon.stamping import Templates

# Tiles from a room's middle to its edge.
_LEAST_REACH, _MOST_REACH = 2, 5


@kernel
def build_rooms(site: Site, templates: Templates, rules: PlanRules) -> None:
    for number, room in enumerate(site.rooms):
        if room.shape == RoomShape.TEMPLATE:
            _stamp(site, number, templates.stamps[room.stamp])
        elif rules.style == Style.ROOMS:
            _build_rectangle(site, number)
        elif room.shape != RoomShape.CAVE:
            _build_hall(site, number)


@inlined
def _build_rectangle(site: Site, number: int) -> None:
    """A rectangle around its cell's centre, with the doors in line with that centre."""
    room = site.rooms[number]
    x, y = room.cell[0] * PITCH + MIDDLE, room.cell[1] * PITCH + MIDDLE
    room.centre[0], room.centre[1] = x, y
    for side in range(4):
        reach = _LEAST_REACH + int(np.int64(draw(room.key, Lot.REACH + side) >> np.uint32(30)))
        if room.role in (Role.BOSS, Role.SECRET):
            reach = _MOST_REACH if room.role == Role.BOSS else _LEAST_REACH
        room.edges[side] = (y - reach, x + reach, y + reach, x - reach)[side]
        room.lanes[side] = y if side & 1 else x
    for y in range(room.edges[NORTH], room.edges[SOUTH] + 1):
        for x in range(room.edges[WEST], room.edges[EAST] + 1):
            dig(site, number, x, y, Tile.FLOOR)


@inlined
def _build_hall(site: Site, number: int) -> None:
    room = site.rooms[number]
    across, down = _place_hall(room, 0), _place_hall(room, 1)
    x, y = room.centre[0], room.centre[1]
    _set_edges(room, x - across, y - down, 2 * across + 1, 2 * down + 1)
    for south in range(-down, down + 1):
        for east in range(-across, across + 1):
            if _is_floor(room, east, south, across, down):
                dig(site, number, x + east, y + south, Tile.FLOOR)
    for side in range(4):
        # A door keeps off the corners, so that a wide corridor can meet it.
        lanes, first = 0, room.edges[NORTH if side & 1 else WEST]
        for lane in range(2 * (down if side & 1 else across) + 1):
            x, y = place_at(side, room.edges[side], first + lane)
            lanes |= int(site.tiles[y, x] == Tile.FLOOR) << lane
        _choose_lane(room, side, lanes & lanes << 1 & lanes >> 1)


@inlined
def _place_hall(room: Room, axis: int) -> int:
    """Set the room's centre along one axis, and return its half size."""
    margin = 3 if is_great(room) else 2
    span = room.cells[axis] * PITCH - 2 * margin
    reach = (span - 1) // 2
    if room.role == Role.SECRET:
        reach = _LEAST_REACH
    elif room.role != Role.BOSS:
        reach = max(reach - roll(room, Lot.SIZE + axis, 3), margin + 1)
    shift = roll(room, Lot.PLACE + axis, span - 2 * reach)
    room.centre[axis] = room.corner[axis] * PITCH + margin + reach + shift
    return int(reach)


@inlined
def _is_floor(room: Room, east: int, south: int, across: int, down: int) -> bool:
    """Whether the tile at this offset from the centre is floor, given the room's half sizes."""
    x, y, short = abs(east), abs(south), min(across, down)
    if room.shape == RoomShape.L:
        notch = roll(room, Lot.NOTCH, 4)
        return (east if notch & 1 else -east) < 1 or (south if notch & 2 else -south) < 1
    if room.shape == RoomShape.CROSS:
        return x <= across // 2 or y <= down // 2
    if room.shape == RoomShape.ROUND:
        # A long one has straight sides between two round ends.
        x, y = max(x - across + short, 0), max(y - down + short, 0)
        return x * x + y * y <= short * short + short
    if room.shape == RoomShape.PILLARED and short > _LEAST_REACH:
        # Two rows along its length. They are left as rock, which is walled later.
        aside, from_end = (y, across - x) if across >= down else (x, down - y)
        return aside != (short + 1) // 2 or from_end % 2 == 0
    return True


@inlined
def _stamp(site: Site, number: int, stamp: Room) -> None:
    room, width, height = site.rooms[number], stamp.size[0], stamp.size[1]
    left = room.corner[0] * PITCH + (room.cells[0] * PITCH - width) // 2
    top = room.corner[1] * PITCH + (room.cells[1] * PITCH - height) // 2
    room.centre[0], room.centre[1] = left + stamp.centre[0], top + stamp.centre[1]
    _set_edges(room, left, top, width, height)
    for y in range(height):
        for x in range(width):
            if stamp.tiles[y, x] != Tile.ROCK:
                dig(site, number, left + x, top + y, stamp.tiles[y, x])
    for side in range(4):
        if stamp.lanes[side]:
            _choose_lane(room, side, stamp.lanes[side])
            lane = room.lanes[side] - (top if side & 1 else left)
            room.extra_lanes[side] = stamp.widths[side, lane] - 1


@inlined
def _set_edges(room: Room, left: int, top: int, width: int, height: int) -> None:
    room.edges[NORTH], room.edges[SOUTH] = top, top + height - 1
    room.edges[WEST], room.edges[EAST] = left, left + width - 1


@inlined
def _choose_lane(room: Room, side: int, lanes: int) -> None:
    """`lanes` has a bit for each tile along the side that may have the door."""
    count = 0
    for lane in range(2 * PITCH):
        count += lanes >> lane & 1
    left = roll(room, Lot.LANE + side, max(count, 1))
    for lane in range(2 * PITCH):
        if lanes >> lane & 1:
            if left == 0:
                room.lanes[side] = room.edges[NORTH if side & 1 else WEST] + lane
            left -= 1
