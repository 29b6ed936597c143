"""The badges on a floor, and the names of what stands on its plan."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from playground.app.state.frame import Columns
from playground.app.views.plots import as_columns
from playground.app.views.shown_floor import ShownFloor
from playground.core.text import tr, trn
from playground.generators.dungeon.handout import ROLE_LABELS
from playground.recipe.sections.dungeon.templates import ROLE_COLOURS

COLUMNS = ("x", "y", "marker", "colour", "letter", "size", "name")
_SIZES = {"circle": 17, "hex": 20, "square": 14}
_ROLES = {
    "start": ("circle", "S"),
    "boss": ("hex", "B"),
    "treasure": ("square", "T"),
    "shop": ("square", "$"),
    "secret": ("square", "?"),
}
_MOST_OF_A_ROLE = 200
# From a room's centre, in cells. On a plan the centre is for the room's number.
_KEY_SHIFT, _GUESS_SHIFT = (0.3, -0.3), (-0.3, 0.3)
_PLAN_ROLE_SHIFT, _PLAN_KEY_SHIFT = (-0.2, -0.2), (0.2, -0.2)


class _Badge(NamedTuple):
    room: int
    """The last that the replay must have built."""
    place: np.ndarray
    marker: str
    colour: str
    letter: str
    name: str


def badges(shown: ShownFloor) -> Columns:
    """Told apart by shape and letter as well as by colour. Hovering names each."""
    rows = [
        (
            *each.place.tolist(),
            each.marker,
            each.colour,
            each.letter,
            _SIZES[each.marker],
            each.name,
        )
        for each in (*_roles(shown), *_locks(shown), *_guess(shown))
        if each.room < shown.built
    ]
    return as_columns(rows, *COLUMNS)


def things(shown: ShownFloor) -> Columns:
    """They are drawn with the plan. These are only for hovering."""
    if not (plan := shown.plan):
        return {"x": [], "y": [], "name": []}
    places = np.vstack([plan.enemies, plan.loot, plan.marks, plan.centres[list(plan.templates)]])
    names = (*plan.enemy_kinds, *plan.loot_kinds, *plan.mark_names, *plan.templates.values())
    is_built = plan.owners[places[:, 1], places[:, 0]] < shown.built
    x, y = shown.in_cells(places[is_built]).T.tolist()
    return {"x": x, "y": y, "name": np.array(names, object)[is_built].tolist()}


def _roles(shown: ShownFloor) -> Iterator[_Badge]:
    floor, shift = shown.floor, _PLAN_ROLE_SHIFT if shown.plan else (0, 0)
    rooms = (
        np.array([floor.start]),
        np.array([floor.boss]),
        floor.treasure,
        floor.shops,
        floor.secrets,
    )
    for (role, (marker, letter)), its_rooms in zip(_ROLES.items(), rooms, strict=True):
        leads_down = role == "boss" and floor.below
        name = tr("Boss, and the stairs down") if leads_down else tr(ROLE_LABELS[role])
        for room in its_rooms[:_MOST_OF_A_ROLE]:
            yield _Badge(
                room, shown.centres[room] + shift, marker, ROLE_COLOURS[role], letter, name
            )


def _locks(shown: ShownFloor) -> Iterator[_Badge]:
    for number, (link, room) in enumerate(shown.floor.locks.tolist(), 1):
        rooms = shown.floor.links[link]
        door, key = shown.centres[rooms].mean(axis=0), shown.centres[room] + _KEY_SHIFT
        if shown.plan:
            door = shown.in_cells(shown.plan.locks[number - 1])
            key = shown.centres[room] + _PLAN_KEY_SHIFT
        name = tr("Lock {number}", number=number)
        yield _Badge(rooms.max(), door, "square", "#3a3222", str(number), name)
        name = tr("Key {number}", number=number)
        yield _Badge(room, key, "circle", "#8a6500", f"k{number}", name)


def _guess(shown: ShownFloor) -> Iterator[_Badge]:
    if shown.frame.view_state.guess:
        room = shown.floor.farthest_in_a_line
        name = trn(
            "Farthest in a straight line: {count} door in",
            "Farthest in a straight line: {count} doors in",
            int(shown.floor.distance[room]),
        )
        yield _Badge(room, shown.centres[room] + _GUESS_SHIFT, "circle", "#d81b8c", "×", name)
