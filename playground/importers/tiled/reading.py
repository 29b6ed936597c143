"""From a Tiled map to a template, with notes of all that was guessed or left out."""

import re
import string
import struct
import warnings
import zlib
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from playground.core.text import listing, tr
from playground.importers.tiled.drawing import Classification, Signs, label_of
from playground.importers.tiled.files import (
    MAX_BYTES,
    Entry,
    Finder,
    MissingFilesError,
    NamedFiles,
    UnusableError,
    in_folder,
    parse,
    read_start,
)
from playground.importers.tiled.maps import MapObject, TiledMap
from playground.importers.tiled.room import fill_walls, keep_one_room, places_of, resolve_doors
from playground.recipe.model import Recipe
from playground.recipe.sections.dungeon.stamps import (
    CENTRE,
    FLOOR,
    OBSTACLE,
    ROCK,
    WALL,
    bounds_of,
    check_size,
    fault_at,
)
from playground.recipe.sections.dungeon.templates import MAX_GRID_SIDE, Template
from playground.recipe.sections.lists import LONGEST_NAME

_MARK_SIGNS = string.ascii_letters + string.digits
_MAX_LISTED = 8
_PARSE_ERRORS = (
    *(ArithmeticError, AttributeError, LookupError, RecursionError, SyntaxError),
    *(TypeError, ValueError, struct.error, zlib.error),
)


class Room(NamedTuple):
    template: Template
    notes: list[str]
    """For the user to read."""


def read_template(path: str | PathLike[str]) -> Template:
    """A room for `dungeon.templates`, from a Tiled map (.tmx or .tmj) and named for its file.

    The tilesets and object templates that it uses are read too. It warns of what it leaves out.
    """
    file = Path(path)
    try:
        template, notes = room_from(file.stem, read_start(file), in_folder(file.parent))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    for note in notes:
        warnings.warn(f"{path}: {note}", stacklevel=2)
    return template


def room_from(name: str, content: bytes, find: Finder) -> Room:
    if len(content) > MAX_BYTES:
        raise ValueError(
            tr("It is larger than the limit for a room, {limit} MB.", limit=MAX_BYTES >> 20)
        )
    try:
        found, properties, notes = _read(content, NamedFiles(find))
    except UnusableError:
        raise
    except _PARSE_ERRORS:
        raise ValueError(tr("It is not a whole Tiled map, saved as .tmx or .tmj.")) from None
    notes += _reduce_to_room(found)
    marks, left_out = _add_marks(found.marks, found.signs)
    values = {key: value for key, value in properties.items() if key in ("role", "weight")}
    values |= {"name": name[:LONGEST_NAME], "grid": _as_rows(found.signs), "marks": marks}
    try:
        template = Recipe(dungeon={"templates": [values]}).dungeon.templates[0]
    except ValueError as error:
        raise ValueError(re.sub(r"dungeon\.templates\.0(: |\.)", "", str(error))) from None
    return Room(template, notes + left_out)


def _read(content: bytes, files: NamedFiles) -> tuple[Classification, Entry, list[str]]:
    tiled, notes = TiledMap(parse(content, "map"), files), []
    found = Classification(tiled)
    if files.missing:
        names = _listed(files.missing)
        if found.needs_missing_files:
            raise MissingFilesError(tr("It needs files that are missing: {names}.", names=names))
        notes.append(
            tr(
                "It was read by its own names alone, since these files are missing: {names}.",
                names=names,
            )
        )
    if not found.has_walls and found.try_unnamed_shapes_as_walls():
        notes.append(tr("Nothing is marked as a wall, so the shapes with no name became walls."))
    return found, {key.lower(): value for key, value in tiled.properties.items()}, notes


def _reduce_to_room(found: Classification) -> list[str]:
    """Reduce the signs to one room, or raise an error that says why there is none."""
    signs = found.signs
    if signs and not places_of(signs, FLOOR) and max(map(len, bounds_of(signs))) <= MAX_GRID_SIDE:
        fill_walls(signs)
    if not places_of(signs, FLOOR):
        raise ValueError(tr("It has no floor: each of its tiles is empty or solid."))
    centres = [each.place for each in found.marks if _is_centre(each)]
    notes = keep_one_room(signs, centres[0] if centres else None)
    columns, rows = bounds_of(places_of(signs, FLOOR, OBSTACLE))
    no_walls = tr(
        "No wall was recognised. Name a layer Walls or Collision, or give the walls' tiles the "
        "class wall, the property collides or a collision shape."
    )
    if not (found.has_walls or found.has_named_floor):
        raise ValueError(no_walls)
    check_size(columns, rows)
    notes = [no_walls] * (not found.has_walls) + notes
    return notes + resolve_doors(signs, found.single_doors)[:_MAX_LISTED]


def _is_centre(item: MapObject) -> bool:
    return label_of(item).lower() in ("centre", "center")


def _add_marks(objects: list[MapObject], signs: Signs) -> tuple[dict[str, str], list[str]]:
    """Returns the marks' names by sign, and any notes. A sign is the name's initial, if free."""
    marks: dict[str, str] = {}
    crowded, unnamed = [], 0
    for item in sorted(objects, key=_is_centre, reverse=True):
        name, place = label_of(item)[:LONGEST_NAME], item.place
        if not name:
            unnamed += 1
        elif signs.get(place) != FLOOR:
            if _is_centre(item):
                raise fault_at(
                    place, tr("{name} needs a tile of floor to itself.", name=repr(name))
                )
            crowded.append(name)
        elif _is_centre(item):
            signs[place] = CENTRE
        else:
            free = (
                each
                for each in name[0] + _MARK_SIGNS
                if each in _MARK_SIGNS and each not in marks.values()
            )
            if (sign := marks.get(name) or next(free, None)) is None:
                raise fault_at(
                    place, tr("A room has at most {limit} kinds of mark.", limit=len(_MARK_SIGNS))
                )
            signs[place] = marks[name] = sign
    notes = []
    if crowded:
        notes.append(
            tr(
                "These objects have no tile of floor to themselves, and were left out: {names}.",
                names=_listed(crowded),
            )
        )
    if unnamed:
        notes.append(tr("Objects with no name or class were left out: {count:,}.", count=unnamed))
    return {sign: name for name, sign in marks.items()}, notes


def _listed(names: list[str]) -> str:
    return listing(list(dict.fromkeys(names)), _MAX_LISTED)


def _as_rows(signs: Signs) -> list[str]:
    """From the map's own corner if the room is near that, so that faults name its own tiles."""
    room = bounds_of([place for place, sign in signs.items() if sign != WALL])
    spans = []
    for drawn, own in zip(bounds_of(signs), room, strict=True):
        span = drawn if len(drawn) <= MAX_GRID_SIDE else range(own.start - 1, own.stop + 1)
        if len(span) > MAX_GRID_SIDE:
            raise ValueError(
                tr(
                    "Its tiles spread over {size:,}, but the limit is {limit} each way.",
                    size=len(span),
                    limit=MAX_GRID_SIDE,
                )
            )
        spans.append(range(span.stop) if span.start >= 0 and span.stop <= MAX_GRID_SIDE else span)
    columns, rows = spans
    return ["".join(signs.get((x, y), ROCK) for x in columns).rstrip() for y in rows]
