"""A template from a room drawn in Tiled."""

import re
import reprlib
import string
from os import PathLike
from pathlib import Path

from playground.core.text import tr
from playground.engines.tiled_files import MAX_BYTES, Place, TiledMap, read_tiled
from playground.recipe.lists import LONGEST_NAME
from playground.recipe.model import Recipe
from playground.recipe.stamps import CENTRE, DOOR, FLOOR, OBSTACLE, WALL, fault_at
from playground.recipe.templates import MAX_GRID_SIDE, Template

# The first that a tile's class has a word for, or else its layer's name.
_WORDS = {
    DOOR: {"door", "doorway"},
    OBSTACLE: {"obstacle"},
    WALL: {"wall", "pillar", "collision", "solid"},
    FLOOR: {"floor", "ground", "corridor", "stair"},
}
_OBJECT_SIGNS = {"door": DOOR, "centre": CENTRE, "center": CENTRE}
_MARK_SIGNS = string.ascii_letters + string.digits


def read_template(path: str | PathLike[str]) -> Template:
    """A room for `dungeon.templates`, from a Tiled map (.tmx or .tmj) and named for its file."""
    with Path(path).open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return template_from(Path(path).stem, content)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def template_from(name: str, content: bytes) -> Template:
    if len(content) > MAX_BYTES:
        raise ValueError(
            tr("It is larger than the limit for a room, {limit} MB.", limit=MAX_BYTES >> 20)
        )
    tiled = read_tiled(content)
    signs = _tile_signs(tiled)
    marks = _add_objects(tiled, signs)
    values = {key: value for key, value in tiled.properties.items() if key in ("role", "weight")}
    values |= {"name": name[:LONGEST_NAME], "grid": _as_rows(signs), "marks": marks}
    try:
        return Recipe(dungeon={"templates": [values]}).dungeon.templates[0]
    except ValueError as error:
        raise ValueError(re.sub(r"dungeon\.templates\.0(: |\.)", "", str(error))) from None


def _sign_for(name: str) -> str | None:
    words = {
        word.lower().removesuffix("s") for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    }
    return next((sign for sign, its_words in _WORDS.items() if words & its_words), None)


def _tile_signs(tiled: TiledMap) -> dict[Place, str]:
    signs = {}
    for layer, tiles in tiled.layers:
        meanings = {each: _sign_for(each) or _sign_for(layer) for each in set(tiles.values())}
        for place, its_class in tiles.items():
            if (sign := meanings[its_class]) is None:
                reason = tr(
                    "Nothing says what this tile of the layer {layer} is. Name the layer Floor, "
                    "Walls, Doors or Obstacles; or give the tile such a class, and embed its "
                    "tileset; or hide the layer.",
                    layer=reprlib.repr(layer),
                )
                raise fault_at(place, reason)
            signs[place] = sign
    return signs


def _add_objects(tiled: TiledMap, signs: dict[Place, str]) -> dict[str, str]:
    """Gives the marks' names by their signs: each one's initial, if that is free."""
    marks: dict[str, str] = {}
    for name, place in tiled.objects:
        sign = _OBJECT_SIGNS.get(name.strip().lower())
        if not name.strip():
            raise fault_at(place, tr("This object needs a name or a class, for its mark."))
        if sign != DOOR and signs.get(place) != FLOOR:
            raise fault_at(
                place, tr("{name} needs a tile of floor to itself.", name=reprlib.repr(name))
            )
        if sign is None:
            free = [
                each
                for each in name[0] + _MARK_SIGNS
                if each in _MARK_SIGNS and each not in marks.values()
            ]
            if not free and name not in marks:
                raise fault_at(
                    place, tr("A room has at most {limit} kinds of mark.", limit=len(_MARK_SIGNS))
                )
            sign = marks[name] = marks.get(name) or free[0]
        signs[place] = sign
    return {sign: name for name, sign in marks.items()}


def _as_rows(signs: dict[Place, str]) -> list[str]:
    """From the map's own corner if the room is near that, so that faults name its own tiles."""
    spans = []
    for places in zip(*signs, strict=True):
        first, stop = min(places), max(places) + 1
        if stop - first > MAX_GRID_SIDE:
            raise ValueError(
                tr(
                    "Its tiles spread over {size:,}, but the limit is {limit} each way.",
                    size=stop - first,
                    limit=MAX_GRID_SIDE,
                )
            )
        spans.append(range(0 if first >= 0 and stop <= MAX_GRID_SIDE else first, stop))
    columns, rows = spans or ((), ())
    return ["".join(signs.get((x, y), " ") for x in columns).rstrip() for y in rows]
