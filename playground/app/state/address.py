"""The recipe in the address bar. A heightmap too large for it is kept by the browser."""

import hashlib
from functools import lru_cache

import numpy as np

from playground.app.state.connection import Connection
from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.links import from_link, to_fragment
from playground.recipe.model import Recipe
from playground.recipe.sections.heightmaps import pack

_LARGEST_INSIDE = 200_000
_KEPT = "&kept="
_STAND_IN = pack(np.zeros((1, 1), np.float32))


class Address:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._kept = ""

    def link(self, recipe: Recipe) -> str:
        data = recipe.heightmap.data
        if len(data) <= _LARGEST_INSIDE:
            return to_fragment(recipe)
        if (key := _key(data)) != self._kept:
            self._kept = key
            self._connection.send(
                "store-heightmap", file=self._connection.send_pieces(data.encode()), key=key
            )
        return to_fragment(recipe, with_heightmap=False) + _KEPT + key

    def recipe(self, link: str, kept: bytes) -> Recipe:
        """`kept` is what the browser holds under the link's key, if the link has one."""
        link, _, key = link.partition(_KEPT)
        if not key:
            return from_link(link)
        if _key(data := kept.decode(errors="replace")) != key:
            raise RecipeError(
                tr(
                    "Its heightmap is too large for a link, and stayed in the browser that "
                    "made it. Press Save there, and open the file here."
                )
            )
        self._kept = key
        return from_link(link, heightmap=data)


def fingerprint(recipe: Recipe, key: str = "") -> str:
    """The same for equal recipes. `key` stands for a heightmap that the browser keeps."""
    text = to_fragment(recipe, with_heightmap=False) + (key or _key(recipe.heightmap.data))
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def fingerprint_of_link(link: str) -> str:
    """Links of two formats to one map differ, but have one fingerprint."""
    link, _, key = link.partition(_KEPT)
    return fingerprint(from_link(link, heightmap=_STAND_IN if key else ""), key)


@lru_cache(maxsize=1)
def _key(data: str) -> str:
    return hashlib.sha256(data.encode()).hexdigest()[:20]
