"""A recipe as the fragment of a URL, which a browser never sends in a request."""

import base64
import json
import zlib

from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.io.migration import FORMAT_VERSION
from playground.recipe.io.reading import parse
from playground.recipe.model import Recipe

PREFIX = "#recipe="
MAX_LINK_BYTES = 8 * 2**20


def to_fragment(recipe: Recipe, with_heightmap: bool = True) -> str:
    """The whole recipe, compressed."""
    left_out = None if with_heightmap else {"heightmap": {"data"}}
    values = {"version": FORMAT_VERSION, **recipe.model_dump(mode="json", exclude=left_out)}
    packed = zlib.compress(json.dumps(values, separators=(",", ":")).encode())
    return PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def from_link(link: str, heightmap: str = "") -> Recipe:
    """The recipe in a link or in its fragment, with the heightmap that was left out of it."""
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
        raise RecipeError(tr("This link is damaged or cut short. Copy the whole of it.")) from None
    if not inflater.eof and len(text) <= MAX_LINK_BYTES:
        raise RecipeError(tr("This link is cut short. Copy the whole of it."))
    values = parse(text, MAX_LINK_BYTES)
    if heightmap and isinstance(values.get("heightmap"), dict):
        values["heightmap"]["data"] = heightmap
    return Recipe(**values)
