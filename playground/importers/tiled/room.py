"""Finds the one room in a map, and which of its doors lead out of it."""

from collections.abc import Container, Iterable
from itertools import product

from playground.core.text import tr
from playground.importers.tiled.drawing import Signs
from playground.recipe.sections.dungeon.stamps import (
    DOOR,
    FLOOR,
    OBSTACLE,
    WALL,
    WIDE_DOOR,
    WIDEST_DOOR,
    Place,
    around,
    bounds_of,
    fault_at,
    flood_fill,
    way_out,
)

Area = set[Place]

_SMALLEST_ROOM = 9
"""In tiles. A smaller area that is walled off is a gap among the furniture."""


def places_of(signs: Signs, *wanted: str) -> Area:
    return {place for place, sign in signs.items() if sign in wanted}


def in_reading_order(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: place[::-1])


def fill_walls(signs: Signs) -> None:
    """Add floor to a map that has none: what its walls enclose, or else what lies between two."""
    empty = set(product(*bounds_of(signs))) - signs.keys()
    drawn = empty | signs.keys()
    floor = set[Place]().union(*(area for area in _components(empty) if _is_enclosed(area, drawn)))
    if len(floor) < _SMALLEST_ROOM:
        for axis in range(2):
            for line in {place[axis] for place in signs}:
                walls = [place for place in signs if place[axis] == line]
                floor |= empty.intersection(product(*bounds_of(walls)))
    signs |= dict.fromkeys(floor, FLOOR)


def keep_one_room(signs: Signs, centre: Place | None) -> list[str]:
    """Remove the floor that cannot be reached from the room, and return a note if there is any."""
    floor, doors = places_of(signs, FLOOR), places_of(signs, DOOR)
    areas = _components(floor)
    enclosed = [area for area in areas if _is_enclosed(area, signs)]
    indoors = enclosed if _is_building(areas, enclosed, signs) else areas
    chosen = next((area for area in areas if centre in area), None) or max(indoors, key=len)
    # A door may lead on to a closet, but the ground outside is no part of the room.
    room = flood_fill(chosen, doors.union(*enclosed))
    if centre not in room and 2 * len(room & floor) <= sum(map(len, indoors)):
        raise ValueError(
            tr(
                "Its floor is in {count:,} separate parts, and none is most of it. Put an object "
                "named centre in the one that is the room.",
                count=len(indoors),
            )
        )
    if not (lost := floor - room):
        return []
    obstacles = places_of(signs, OBSTACLE)
    for place in (flood_fill(lost, doors) - room) | (obstacles - flood_fill(room, obstacles)):
        del signs[place]
    note = tr(
        "The floor here cannot be reached from the room, and was left out. Such tiles: {count:,}. "
        "An object named centre chooses the room.",
        count=len(lost),
    )
    return [str(fault_at(in_reading_order(lost)[0], note))]


def _is_building(areas: list[Area], enclosed: list[Area], signs: Signs) -> bool:
    """Whether ground fills the map, and most of the walls belong to one house that stands on it."""
    inner, walls = max(enclosed, key=len, default=set()), places_of(signs, WALL, DOOR)
    whole = bounds_of(signs)
    return (
        len(inner) >= _SMALLEST_ROOM
        and 2 * len(flood_fill(inner, walls) - inner) > len(walls)
        and any(bounds_of(area) == whole for area in areas)
    )


def resolve_doors(signs: Signs, single: Area) -> list[str]:
    """Two or three tiles side by side are one wide door, unless each is a `single` one."""
    beside = {near for place in places_of(signs, FLOOR) for near in around(place)}
    doors = [door for door in _components(places_of(signs, DOOR)) if door & beside]
    notes = []
    # A door that becomes floor may be in the way of another.
    while True:
        ways = _with_a_way_out(set[Place]().union(*doors), signs)
        if not (inner := [door for door in doors if ways.isdisjoint(door)]):
            break
        for door in inner:
            doors.remove(door)
            signs |= dict.fromkeys(door, FLOOR)
            note = tr("This door does not lead out of the room, so it became floor.")
            notes.append(str(fault_at(in_reading_order(door)[0], note)))
    for door in doors:
        signs |= dict.fromkeys(door - ways, WALL)
    for run in _components(ways):
        if 1 < len(run) <= WIDEST_DOOR and not run <= single:
            signs |= dict.fromkeys(run, WIDE_DOOR)
    return notes


def _with_a_way_out(doors: Area, signs: Signs) -> Area:
    floor, inside = places_of(signs, FLOOR), places_of(signs, FLOOR, OBSTACLE)
    bounds = bounds_of(inside)
    return {place for place in doors if way_out(place, floor, inside, bounds)}


def _is_enclosed(area: Area, drawn: Container[Place]) -> bool:
    return all(near in drawn for place in area for near in around(place))


def _components(places: Area) -> list[Area]:
    areas, seen = [], set[Place]()
    for place in in_reading_order(places):
        if place not in seen:
            areas.append(flood_fill({place}, places))
            seen |= areas[-1]
    return areas
