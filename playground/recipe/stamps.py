"""A room drawn as text: reading it, checking that it blocks no way, and turning it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError

WALL, ROCK, FLOOR, OBSTACLE, DOOR, CENTRE = "# .*+@"
SIDES = ("north", "east", "south", "west")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""East and south, for each side."""
MAX_SIDE = 24
"""Tiles inside the walls: what two cells leave when corridors must pass round the room."""

Place = tuple[int, int]


class Stamp(NamedTuple):
    """A template in one orientation: the inside of its walls, and where its doors may be."""

    rows: tuple[str, ...]
    lanes: tuple[tuple[int, ...], ...]
    """For each side, the columns or rows in which it may have a door."""
    centre: Place

    def mirrored(self) -> "Stamp":
        """East for west."""
        last, (north, east, south, west) = len(self.rows[0]) - 1, self.lanes
        lanes = _reversed(north, last), west, _reversed(south, last), east
        x, y = self.centre
        return Stamp(tuple(row[::-1] for row in self.rows), lanes, (last - x, y))

    def turned(self) -> "Stamp":
        """A quarter clockwise: columns become rows, and then it is mirrored."""
        rows = tuple(map("".join, zip(*self.rows, strict=True)))
        return Stamp(rows, self.lanes[::-1], self.centre[::-1]).mirrored()

    def marks(self) -> Iterator[tuple[int, int, str]]:
        for y, row in enumerate(self.rows):
            yield from ((x, y, sign) for x, sign in enumerate(row) if sign.isalnum())


def _reversed(lanes: tuple[int, ...], last: int) -> tuple[int, ...]:
    return tuple(last - lane for lane in reversed(lanes))


@lru_cache(maxsize=1024)
def stamps_of(
    grid: tuple[str, ...], sides: tuple[str, ...], turns: bool, mirrors: bool
) -> tuple[Stamp, ...]:
    """Each orientation that differs from those before it."""
    stamps = [_read(grid, sides)]
    for _ in range(3 * turns):
        stamps.append(stamps[-1].turned())
    stamps += [stamp.mirrored() for stamp in stamps if mirrors]
    return tuple(dict.fromkeys(stamps))


def _read(grid: tuple[str, ...], sides: tuple[str, ...]) -> Stamp:
    signs = {(x, y): sign for y, row in enumerate(grid) for x, sign in enumerate(row)}
    for place, sign in signs.items():
        if not (sign in (WALL, ROCK, FLOOR, OBSTACLE, DOOR, CENTRE) or is_mark(sign)):
            raise fault_at(
                place,
                tr(
                    "{sign} is no tile. Use # for a wall, . for floor, * for an obstacle, + for a "
                    "door, @ for the centre, and a letter or digit for a mark.",
                    sign=repr(sign),
                ),
            )
    inside = {place: sign for place, sign in signs.items() if sign not in (WALL, ROCK, DOOR)}
    floor = [place for place, sign in inside.items() if sign != OBSTACLE]
    if not floor:
        raise ExplainedError(tr("The room has no floor. Draw some with dots."))
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*inside, strict=True))
    columns, rows = range(left, right + 1), range(top, bottom + 1)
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
    x, y = _centre(floor, signs, (left + right, top + bottom))
    _check_reach(floor, (x, y))
    return Stamp(
        tuple("".join(inside.get((column, row), WALL) for column in columns) for row in rows),
        _lanes(signs, set(floor), columns, rows, sides),
        (x - left, y - top),
    )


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
    unreached, reached = dict.fromkeys(place for place in floor if place != centre), [centre]
    for x, y in reached:
        for place in ((x + east, y + south) for east, south in STEPS):
            if place in unreached:
                del unreached[place]
                reached.append(place)
    if unreached:
        raise fault_at(
            next(iter(unreached)),
            tr(
                "This tile is cut off from the room's centre, at row {row}, column {column}. "
                "Nobody walks diagonally.",
                row=centre[1] + 1,
                column=centre[0] + 1,
            ),
        )


def _lanes(
    signs: dict[Place, str], floor: set[Place], columns: range, rows: range, sides: tuple[str, ...]
) -> tuple[tuple[int, ...], ...]:
    """With no door drawn, any place in the outer wall that has floor behind it may be one."""
    walls = (
        [(x, rows.start - 1) for x in columns],
        [(columns.stop, y) for y in rows],
        [(x, rows.stop) for x in columns],
        [(columns.start - 1, y) for y in rows],
    )
    places = {
        (x, y): (side, lane)
        for side, (east, south) in enumerate(STEPS)
        for lane, (x, y) in enumerate(walls[side])
        if (x - east, y - south) in floor
    }
    drawn = [place for place, sign in signs.items() if sign == DOOR]
    for place in drawn:
        if not any(place in wall for wall in walls):
            raise fault_at(place, tr("A door must be in the outermost wall, and not at a corner."))
        if place not in places:
            raise fault_at(place, tr("This door is blocked: the tile inside it is not floor."))
    doors = [places[place] for place in drawn or places]
    lanes = tuple(
        tuple(lane for its_side, lane in doors if its_side == side and name in sides)
        for side, name in enumerate(SIDES)
    )
    if not any(lanes):
        raise ExplainedError(tr("The room has no place for a door on the sides that are allowed."))
    return lanes


def fault_at(place: Place, reason: str) -> ExplainedError:
    return ExplainedError(
        tr(
            "Row {row}, column {column}: {reason}",
            row=place[1] + 1,
            column=place[0] + 1,
            reason=reason,
        )
    )
