"""A recipe as the fragment of a URL, which a browser never sends in a request."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.io.migration import FORMAT_VERSION
from playground.recipe.io.reading import parse
from playground.recipe.model import Recipe
from playground.recipe.paths import set_at

PREFIX, KEPT = "#recipe=", "&kept="
"""The second is followed by the keys of what the browser keeps, with dots between."""
HEIGHTMAP, _LEFT_OUT = "heightmap.data", "kept"
MAX_LINK_BYTES = 8 * 2**20


def to_fragment(recipe: Recipe, left_out: Mapping[str, str] | None = None) -> str:
    """The whole recipe, compressed. `left_out` has a key for each path whose text is elsewhere."""
    values = {"version": FORMAT_VERSION, **recipe.model_dump(mode="json")}
    if left_out:
        values = with_texts(values, dict.fromkeys(left_out, "")) | {_LEFT_OUT: left_out}
    packed = zlib.compress(json.dumps(values, separators=(",", ":")).encode())
    return PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def from_link(link: str) -> Recipe:
    """The recipe in a link or in its fragment."""
    values, left_out = read_link(link)
    if left_out:
        raise not_here()
    return Recipe(**values)


def read_link(link: str) -> tuple[dict[str, Any], dict[str, str]]:
    """Its values, not yet checked, and the key of each text that was left out, by its path."""
    _, prefix, code = link.partition(PREFIX)
    if not prefix:
        raise RecipeError(
            tr(
                "This link holds no recipe: it has no part that starts with {prefix}.",
                prefix=PREFIX,
            )
        )
    # The app's own notes may follow it, such as the place in view.
    code = code.partition("&")[0]
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(code + "==="), MAX_LINK_BYTES + 1)
    except (ValueError, zlib.error):
        raise _damaged() from None
    if not inflater.eof and len(text) <= MAX_LINK_BYTES:
        raise RecipeError(tr("This link is cut short. Copy the whole of it."))
    values = parse(text, MAX_LINK_BYTES)
    left_out = values.pop(_LEFT_OUT, {})
    if not (isinstance(left_out, dict) and all(isinstance(key, str) for key in left_out.values())):
        raise _damaged()
    # Older links left out only a heightmap, and did not list it.
    if not left_out and (key := link.partition(KEPT)[2].partition("&")[0]):
        left_out = {HEIGHTMAP: key}
    return values, left_out


def with_texts(values: dict[str, Any], texts: Mapping[str, str]) -> dict[str, Any]:
    values = dict(values)
    try:
        for path, text in texts.items():
            set_at(values, path.split("."), text)
    except (LookupError, ValueError, RecursionError):
        raise _damaged() from None
    return values


def not_here() -> RecipeError:
    return RecipeError(
        tr(
            "Its heightmap or its art is too large for a link, and stayed in the browser that "
            "made it. Press Save there, and open the file here."
        )
    )


def _damaged() -> RecipeError:
    return RecipeError(tr("This link is damaged or cut short. Copy the whole of it."))
