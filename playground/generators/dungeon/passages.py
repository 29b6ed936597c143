"""Joining the rooms. Each digs its half of a link, as far as a gate on its cell's border.

Gates keep away from the cell's corners and all else stays within the room's own cells, so no two
links can meet, whatever the rooms are.
"""

import numpy as np

from playground.core.compiling import inlined, kernel, subkernel
from playground.core.random import draw
from playground.generators.dungeon.site import (
    EAST,
    NONE,
    NORTH,
    PITCH,
    SOUTH,
    WEST,
    Lot,
    PlanRules,
    Room,
    RoomShape,
    Site,
    Style,
    Tile,
    dig,
    is_great,
    outward,
    place_at,
    roll,
)

_FIRST_GATE, _LAST_GATE, _RIM = 4, 10, 6
_CORRIDOR_WIDTHS, _MOUTH_WIDTHS = (1, 1, 1, 2, 3), (1, 2, 2, 3, 3)


@kernel
def dig_passages(site: Site, rules: PlanRules) -> None:
    for room in site.rooms:
        if room.shape == RoomShape.CAVE:
            _place_cave(site, room)
    for number, room in enumerate(site.rooms):
        for side in (EAST, SOUTH):
            if room.neighbours[side] == NONE:
                continue
            other = site.rooms[room.neighbours[side]]
            gate, width = _gate(room, other, side), _width(room, other, side, rules)
            neighbour = int(np.int64(room.neighbours[side]))
            for each, its_side in ((number, side), (neighbour, side ^ 2)):
                if site.rooms[each].shape == RoomShape.CAVE:
                    _dig_tunnel(site, each, its_side, gate, width)
                else:
                    _dig_corridor(site, each, its_side, gate, width)


@inlined
def _place_cave(site: Site, room: Room) -> None:
    """Anywhere in its cell, so that caves line up in no rows, but clear of the plan's rim."""
    for axis in range(2):
        margin = 2 if room.cells[axis] == 1 else 12
        shift = roll(room, Lot.PLACE + axis, room.cells[axis] * PITCH - 2 * margin)
        place, last = room.corner[axis] * PITCH + margin + shift, site.tiles.shape[1 - axis] - 1
        room.centre[axis] = min(max(place, _RIM), last - _RIM)


@inlined
def _gate(room: Room, other: Room, side: int) -> int:
    """The lane in which the link crosses the border: that of a door, if it can be."""
    start = room.cell[side & 1] * PITCH
    if room.shape != RoomShape.CAVE:
        lane = _middle_lane(room, side) - start
    elif other.shape != RoomShape.CAVE:
        lane = _middle_lane(other, side ^ 2) - start
    else:
        # No corridor runs along this border, so the gate can lie a tile farther either way.
        return int(
            start + _FIRST_GATE - 1 + roll(room, Lot.LANE + side, _LAST_GATE - _FIRST_GATE + 3)
        )
    return int(start + min(max(lane, _FIRST_GATE), _LAST_GATE))


@inlined
def _middle_lane(room: Room, side: int) -> int:
    return int(room.lanes[side] + room.extra_lanes[side] // 2)


@inlined
def _width(room: Room, other: Room, side: int, rules: PlanRules) -> int:
    """That of the wider door, if either is wide."""
    extra = max(room.extra_lanes[side], other.extra_lanes[side ^ 2])
    if extra:
        return int(1 + extra)
    caves = int(room.shape == RoomShape.CAVE) + int(other.shape == RoomShape.CAVE)
    is_plain = room.doors[side] == Tile.DOOR and other.doors[side ^ 2] == Tile.DOOR
    if rules.style == Style.ROOMS or caves == 1 or not is_plain:
        return 1
    return (_MOUTH_WIDTHS if caves else _CORRIDOR_WIDTHS)[roll(room, Lot.WIDTH + side, 5)]


@inlined
def _border(room: Room, side: int) -> int:
    """The last row or column of its own cell on this side."""
    return int(room.cell[1 - (side & 1)] * PITCH + (PITCH - 1 if outward(side) > 0 else 0))


@inlined
def _dig_corridor(site: Site, number: int, side: int, gate: int, width: int) -> None:
    """Straight out from the door, along the border, and through the gate."""
    room, out, before, after = site.rooms[number], outward(side), (width - 1) // 2, width // 2
    wall, lane, border = room.edges[side] + out, _middle_lane(room, side), _border(room, side)
    first = max(lane - before, room.edges[NORTH if side & 1 else WEST])
    last = min(lane + after, room.edges[SOUTH if side & 1 else EAST])
    # A great hall's corridor may pass other rooms' cells, so it stays a tile short of them.
    turn = border - out * is_great(room)
    inner = border - out if width > 1 and wall != border - out else turn
    _fill(site, number, side, (wall + out, turn), (first, last), Tile.CORRIDOR)
    bend = min(first, gate - before), max(last, gate + after)
    _fill(site, number, side, (inner, turn), bend, Tile.CORRIDOR)
    _fill(site, number, side, (turn, border), (gate - before, gate + after), Tile.CORRIDOR)
    _dig_door(site, number, side)


@inlined
def _dig_door(site: Site, number: int, side: int) -> None:
    """Dig the door next to the floor. In a notch, a corridor joins it to the outer wall's line."""
    room, out = site.rooms[number], outward(side)
    lanes = room.lanes[side], room.lanes[side] + room.extra_lanes[side]
    door = room.edges[side] + out
    x, y = place_at(side, door - out, lanes[0])
    while site.tiles[y, x] == Tile.ROCK:
        door -= out
        x, y = place_at(side, door - out, lanes[0])
    _fill(site, number, side, (door, room.edges[side] + out), lanes, Tile.CORRIDOR)
    _fill(site, number, side, (door, door), lanes, room.doors[side])


@inlined
def _dig_tunnel(site: Site, number: int, side: int, gate: int, width: int) -> None:
    """A cave's door is its mouth at the gate. From there a random walk leads to its centre."""
    room, mouth = site.rooms[number], (gate - (width - 1) // 2, gate + width // 2)
    border = _border(room, side)
    inside = border - outward(side)
    _fill(site, number, side, (border, border), mouth, room.doors[side])
    _fill(site, number, side, (inside, inside), mouth, Tile.CORRIDOR)
    x, y = place_at(side, inside, gate)
    key = draw(room.key, Lot.TUNNEL + side)
    for left in range(abs(room.centre[0] - x) + abs(room.centre[1] - y), 0, -1):
        if np.int64(draw(key, left)) % left < abs(room.centre[0] - x):
            x += 1 if x < room.centre[0] else -1
        else:
            y += 1 if y < room.centre[1] else -1
        dig(site, number, x, y, Tile.CORRIDOR)


@subkernel
def _fill(
    site: Site, number: int, side: int, ends: tuple[int, int], lanes: tuple[int, int], tile: int
) -> None:
    for along in range(min(ends), max(ends) + 1):
        for lane in range(lanes[0], lanes[1] + 1):
            x, y = place_at(side, along, lane)
            dig(site, number, x, y, tile)
