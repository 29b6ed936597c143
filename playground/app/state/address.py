"""The recipe in the address bar. The browser keeps a heightmap or art that is too large for it."""

import hashlib
from functools import lru_cache

import numpy as np

from playground.app.state.connection import Connection
from playground.recipe.links import HEIGHTMAP, KEPT, not_here, read_link, to_fragment, with_texts
from playground.recipe.model import Recipe
from playground.recipe.sections.art import art_in
from playground.recipe.sections.heightmaps import pack

# In characters: of a heightmap, and of all the art together.
_LARGEST_INSIDE = 200_000
_STAND_IN = pack(np.zeros((1, 1), np.float32))


class Address:
    """Each text is kept under its own hash, so that a change sends only what is new."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._kept: set[str] = set()

    def link(self, recipe: Recipe) -> str:
        groups = {HEIGHTMAP: recipe.heightmap.data}, dict(art_in(recipe))
        large = (each for each in groups if sum(map(len, each.values())) > _LARGEST_INSIDE)
        texts = {path: text for group in large for path, text in group.items()}
        keys = _keys(texts)
        for path, key in keys.items():
            if key not in self._kept:
                self._kept.add(key)
                file = self._connection.send_pieces(texts[path].encode())
                self._connection.send("keep", file=file, key=key)
        suffix = KEPT + ".".join(dict.fromkeys(keys.values())) if keys else ""
        return to_fragment(recipe, keys) + suffix

    def recipe(self, link: str, kept: bytes) -> Recipe:
        """`kept` is what the browser holds under the link's keys, with a line for each."""
        values, keys = read_link(link)
        texts = {_key(each): each for each in kept.decode(errors="replace").split()}
        if not texts.keys() >= set(keys.values()):
            raise not_here()
        self._kept.update(keys.values())
        return Recipe(**with_texts(values, {path: texts[key] for path, key in keys.items()}))


def fingerprint(recipe: Recipe, left_out: dict[str, str] | None = None) -> str:
    """The same for equal recipes. `left_out` has the keys of texts that the browser keeps."""
    keys = _keys({HEIGHTMAP: recipe.heightmap.data, **dict(art_in(recipe))}) | (left_out or {})
    return _key(to_fragment(recipe, dict(sorted(keys.items()))))


def fingerprint_of_link(link: str) -> str:
    """Links of two formats to one map differ, but have one fingerprint."""
    values, keys = read_link(link)
    stand_ins = {HEIGHTMAP: _STAND_IN} if HEIGHTMAP in keys else {}
    return fingerprint(Recipe(**with_texts(values, stand_ins)), keys)


def _keys(texts: dict[str, str]) -> dict[str, str]:
    return {
        path: (_heightmap_key if path == HEIGHTMAP else _art_key)(text)
        for path, text in texts.items()
    }


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


# Two caches, since each holds on to its texts, and a heightmap can take 250 MB.
_heightmap_key, _art_key = lru_cache(maxsize=1)(_key), lru_cache(maxsize=128)(_key)
