"""What the names, classes and properties in a Tiled map say that something is."""

import re
from functools import lru_cache
from typing import NamedTuple

from playground.importers.tiled.files import Entry
from playground.importers.tiled.maps import Layer, properties_of
from playground.recipe.sections.dungeon.stamps import DOOR, FLOOR, OBSTACLE, WALL

# These words name collision, not something visible.
_COLLISION = {
    *("collision", "collide", "collider", "colliding", "collidable"),
    *("blocked", "blocker", "blocking", "impassable", "unwalkable"),
}
_SIGNS = {
    DOOR: {"door", "doorway"},
    OBSTACLE: {"obstacle"},
    WALL: {"wall", "pillar", "solid", *_COLLISION},
    FLOOR: {"floor", "ground", "corridor", "stair"},
}
_FILLERS = {"layer", "object", "shape", "box", "boxe", "rect", "line", "area", "tile"}
_YES, _NO = ("true", "1", "yes"), ("false", "0", "no")


class Meaning(NamedTuple):
    """What a layer says of all that is in it."""

    tiles: str | None = None
    objects: str | None = None
    is_collision: bool = False


@lru_cache(maxsize=1024)
def words_in(name: str) -> tuple[str, ...]:
    """The words of a name, in the singular, without negated words and fillers.

    >>> words_in("OuterWalls 2"), words_in("trees (no collision)")
    (('outer', 'wall'), ('tree',))
    """
    text = " ".join(re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)).lower()
    words = (each.removesuffix("s") for each in re.sub(r"\bno[nt]? \w+", "", text).split())
    return tuple(word for word in words if word not in _FILLERS)


def sign_in(name: str) -> str | None:
    """The first sign for which the name has a word."""
    return next(
        (sign for sign, words in _SIGNS.items() if words.intersection(words_in(name))), None
    )


def sign_named(name: str) -> str | None:
    """By its last word, since a north wall is a wall and a wall torch is not."""
    return WALL if names_collision(name) else sign_in("".join(words_in(name)[-1:]))


def names_collision(name: str) -> bool:
    return not _COLLISION.isdisjoint(words_in(name))


def is_solid(properties: Entry) -> bool:
    """Whether one such as `collides` or `isSolid` is true, or one such as `walkable` false."""
    for name, value in properties.items():
        last, said = "".join(words_in(name)[-1:]), str(value).strip().lower()
        if said in _YES and (last == "block" or sign_in(last) in (WALL, OBSTACLE)):
            return True
        if said in _NO and last in ("walkable", "passable"):
            return True
    return False


def meaning_of(layer: Layer) -> Meaning:
    """From its name, class or properties, or else from its group's."""
    for entry in layer.entries:
        names = str(entry.get("name", "")), str(entry.get("class", ""))
        name = next(filter(sign_in, names), "")
        if sign_in(name) not in (DOOR, OBSTACLE) and is_solid(properties_of(entry)):
            return Meaning(WALL, WALL, True)
        if name:
            return Meaning(sign_in(name), sign_named(name), names_collision(name))
    return Meaning()
