"""A room drawn as text: reading it, checking that it can be crossed, and turning it."""

from collections.abc import Collection, Container, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError

WALL, ROCK, FLOOR, OBSTACLE, DOOR, WIDE_DOOR, CENTRE = _SIGNS = "# .*+=@"
SIDES = ("north", "east", "south", "west")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""East and south, for each side."""
MAX_SIDE = 24
"""Tiles inside the walls: what two cells leave when corridors must pass round the room."""
WIDEST_DOOR = 3
"""In tiles: that of the widest corridor."""

Place = tuple[int, int]


class Door(NamedTuple):
    """A place for a door: just outside the first floor tile that its lanes meet from its side."""

    lane: int
    """Its first column or row."""
    width: int


class WayOut(NamedTuple):
    side: int
    corridor: list[Place]
    """From a door in a notch, as far as the line of the outermost wall."""


Doors = tuple[tuple[Door, ...], ...]
"""For each side."""


class Stamp(NamedTuple):
    """A template in one orientation: the inside of its walls, and where its doors may be."""

    rows: tuple[str, ...]
    doors: Doors
    centre: Place

    def mirrored(self) -> "Stamp":
        """East for west."""
        last, (north, east, south, west) = len(self.rows[0]) - 1, self.doors
        doors = _reversed(north, last), west, _reversed(south, last), east
        x, y = self.centre
        return Stamp(tuple(row[::-1] for row in self.rows), doors, (last - x, y))

    def turned(self) -> "Stamp":
        """A quarter clockwise: columns become rows, and then it is mirrored."""
        rows = tuple(map("".join, zip(*self.rows, strict=True)))
        return Stamp(rows, self.doors[::-1], self.centre[::-1]).mirrored()

    def marks(self) -> Iterator[tuple[int, int, str]]:
        for y, row in enumerate(self.rows):
            yield from ((x, y, sign) for x, sign in enumerate(row) if sign.isalnum())


def _reversed(doors: tuple[Door, ...], last: int) -> tuple[Door, ...]:
    return tuple(Door(last + 1 - width - lane, width) for lane, width in reversed(doors))


@lru_cache(maxsize=1024)
def stamps_of(
    grid: tuple[str, ...], sides: tuple[str, ...], turns: bool, mirrors: bool
) -> tuple[Stamp, ...]:
    """Each orientation that differs from those before it."""
    stamps = []
    for drawn in _read(grid, sides):
        stamps.append(drawn)
        for _ in range(3 * turns):
            stamps.append(stamps[-1].turned())
    stamps += [stamp.mirrored() for stamp in stamps if mirrors]
    return tuple(dict.fromkeys(stamps))


def _read(grid: tuple[str, ...], sides: tuple[str, ...]) -> list[Stamp]:
    signs = {(x, y): sign for y, row in enumerate(grid) for x, sign in enumerate(row)}
    for place, sign in signs.items():
        if not (sign in _SIGNS or is_mark(sign)):
            raise fault_at(
                place,
                tr(
                    "{sign} is no tile. Use # for a wall, . for floor, * for an obstacle, + for a "
                    "door, == for a wide door, @ for the centre, and a letter or digit for a mark.",
                    sign=repr(sign),
                ),
            )
    walls = WALL, ROCK, DOOR, WIDE_DOOR
    inside = {place: sign for place, sign in signs.items() if sign not in walls}
    floor = [place for place, sign in inside.items() if sign != OBSTACLE]
    if not floor:
        raise ExplainedError(tr("The room has no floor. Draw some with dots."))
    columns, rows = bounds_of(inside)
    check_size(columns, rows)
    left, top = columns.start, rows.start
    x, y = _centre(floor, signs, (left + columns[-1], top + rows[-1]))
    _check_reach(floor, (x, y))
    tiles = tuple("".join(inside.get((column, row), WALL) for column in columns) for row in rows)
    ways = _ways_out(signs, set(floor), inside, (columns, rows))
    allowed = {place: way for place, way in ways.items() if SIDES[way.side] in sides}
    if not allowed:
        raise ExplainedError(tr("The room has no place for a door on the sides that are allowed."))
    doors = _doors(allowed, signs, (left, top))
    return [Stamp(tiles, _apart(doors, axis), (x - left, y - top)) for axis in range(2)]


def check_size(columns: range, rows: range) -> None:
    if max(len(columns), len(rows)) > MAX_SIDE:
        raise ExplainedError(
            tr(
                "The room is {columns} × {rows} tiles inside its walls, but the limit is {limit} "
                "each way.",
                columns=len(columns),
                rows=len(rows),
                limit=MAX_SIDE,
            )
        )


def bounds_of(places: Collection[Place]) -> tuple[range, range]:
    """Columns and rows."""
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True))
    return columns, rows


def around(place: Place) -> Iterator[Place]:
    return ((place[0] + east, place[1] + south) for east, south in STEPS)


def flood_fill(start: set[Place], through: Container[Place]) -> set[Place]:
    reached, queue = set(start), list(start)
    for place in queue:
        for near in around(place):
            if near in through and near not in reached:
                reached.add(near)
                queue.append(near)
    return reached


def is_mark(sign: str) -> bool:
    return len(sign) == 1 and sign.isascii() and sign.isalnum()


def _centre(floor: list[Place], signs: dict[Place, str], twice_middle: Place) -> Place:
    """The one drawn, or else the bare floor nearest to the middle."""
    drawn = [place for place in floor if signs[place] == CENTRE]
    if len(drawn) > 1:
        raise fault_at(drawn[1], tr("This is a second @, but a room has one centre."))

    def rank(place: Place) -> tuple[bool, int]:
        east, south = (2 * at - middle for at, middle in zip(place, twice_middle, strict=True))
        return signs[place] != FLOOR, east * east + south * south

    return drawn[0] if drawn else min(floor, key=rank)


def _check_reach(floor: list[Place], centre: Place) -> None:
    reached = flood_fill({centre}, set(floor))
    if unreached := [place for place in floor if place not in reached]:
        raise fault_at(
            unreached[0],
            tr(
                "This tile is cut off from the room's centre, at row {row}, column {column}. "
                "Nobody walks diagonally.",
                row=centre[1] + 1,
                column=centre[0] + 1,
            ),
        )


def way_out(
    door: Place, floor: Container[Place], inside: Container[Place], bounds: tuple[range, range]
) -> WayOut | None:
    """Straight away from the floor behind it, with a wall between the corridor and the room."""
    for side, (east, south) in enumerate(STEPS):
        (x, y), corridor = door, []
        if (x - east, y - south) not in floor:
            continue
        while x in bounds[0] and y in bounds[1]:
            corridor.append((x := x + east, y := y + south))
        if not any(near in inside for near in _near(corridor)):
            return WayOut(side, corridor)
    return None


def _near(places: list[Place]) -> Iterator[Place]:
    """Each of them, and the eight round it."""
    for x, y in places:
        yield from product((x - 1, x, x + 1), (y - 1, y, y + 1))


def _ways_out(
    signs: dict[Place, str],
    floor: set[Place],
    inside: Container[Place],
    bounds: tuple[range, range],
) -> dict[Place, WayOut]:
    """With no door drawn, any place in the outermost wall that has floor behind it may be one."""
    columns, rows = bounds
    drawn = [place for place, sign in signs.items() if sign in (DOOR, WIDE_DOOR)]
    places = drawn or [
        *product(columns, (rows.start - 1, rows.stop)),
        *product((columns.start - 1, columns.stop), rows),
    ]
    ways = {place: way for place in places if (way := way_out(place, floor, inside, bounds))}
    for x, y in drawn:
        if floor.isdisjoint(around((x, y))):
            raise fault_at((x, y), tr("This door is blocked: the tile inside it is not floor."))
        if (x, y) not in ways:
            raise fault_at(
                (x, y),
                tr(
                    "This door has no way out. Its corridor must lead straight away, with a wall "
                    "between it and the room."
                ),
            )
    return ways


def _doors(
    ways: dict[Place, WayOut], signs: dict[Place, str], corner: Place
) -> list[dict[Door, list[Place]]]:
    """For each side, its doors in order, with their corridors."""
    doors: list[dict[Door, list[Place]]] = [{} for _ in SIDES]
    for place in sorted(ways, key=lambda place: place[ways[place].side & 1]):
        (x, y), (side, corridor) = place, ways[place]
        door = Door(place[side & 1] - corner[side & 1], 1)
        if signs.get(place) == signs.get((x, y - 1) if side & 1 else (x - 1, y)) == WIDE_DOOR:
            begun, more = doors[side].popitem()
            door, corridor = Door(begun.lane, begun.width + 1), more + corridor
        if door.width > WIDEST_DOOR:
            raise fault_at(
                place,
                tr(
                    "A door is at most {limit} tiles wide. For a row of places for a door, use +.",
                    limit=WIDEST_DOOR,
                ),
            )
        doors[side][door] = corridor
    return doors


def _apart(doors: list[dict[Door, list[Place]]], axis: int) -> Doors:
    """Corridors that would meet in a notch are never both dug: those along one axis give way."""
    kept = [place for side in doors[axis::2] for corridor in side.values() for place in corridor]
    near = set(_near(kept))
    return tuple(
        tuple(door for door in its_doors if side & 1 == axis or near.isdisjoint(its_doors[door]))
        for side, its_doors in enumerate(doors)
    )


def fault_at(place: Place, reason: str) -> ExplainedError:
    return ExplainedError(
        tr(
            "Row {row}, column {column}: {reason}",
            row=place[1] + 1,
            column=place[0] + 1,
            reason=reason,
        )
    )
