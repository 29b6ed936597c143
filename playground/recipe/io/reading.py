"""From the text of a recipe file to its values."""

import json
import os
import re
import reprlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from playground.core.checks import normalise_typed
from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.io.files import recipe_in
from playground.recipe.io.migration import FORMAT_VERSION, migrated

MAX_BYTES = 256 * 2**20
# Only a heightmap makes a recipe large, and that is one value.
_MAX_VALUES = 1_000_000
_EMBEDDED = re.compile(rb'<script [^<>]{0,80}id="recipe"[^<>]{0,80}>([^<]*)</script>')


def read_content(path: Path) -> bytes:
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_BYTES:
            raise RecipeError(
                tr(
                    "{path} is larger than the limit for a recipe, {limit} MB.",
                    path=path,
                    limit=MAX_BYTES >> 20,
                )
            )
        return file.read(MAX_BYTES + 1)


def parse(text: str | bytes, limit: int, name: str = "") -> dict[str, Any]:
    """The values of a recipe, an exported page or a zip, in today's format and not yet checked."""
    content = text.encode(errors="replace") if isinstance(text, str) else text
    content = recipe_in(name, content, limit)
    if len(content) > limit:
        raise RecipeError(
            tr("This is larger than the limit for a recipe, {limit} MB.", limit=limit >> 20)
        )
    if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        content = _from_page(content)
    if content.count(b",") > _MAX_VALUES:
        raise RecipeError(
            tr("This has more values than the limit for a recipe, {limit:,}.", limit=_MAX_VALUES)
        )
    try:
        values = json.loads(content, object_pairs_hook=_without_repeats)
    except RecipeError:
        raise
    except json.JSONDecodeError as error:
        raise RecipeError(
            tr(
                "This is not a JSON recipe: {reason} (line {line}, column {column}).",
                reason=error.msg,
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except UnicodeDecodeError as error:
        raise RecipeError(
            tr(
                "Line {line} is not UTF-8 text. Save the file as UTF-8.",
                line=content.count(b"\n", 0, error.start) + 1,
            )
        ) from None
    except (ValueError, RecursionError) as error:
        raise RecipeError(tr("This is not a JSON recipe: {error}.", error=error)) from None
    if not isinstance(values, dict):
        raise RecipeError(
            tr("A recipe is a JSON object, but this is {values}.", values=reprlib.repr(values))
        )

    if {"target", "files"} <= values.keys():
        raise RecipeError(
            tr("This is an export's manifest. Open the recipe.json beside it, or the whole zip.")
        )
    version = values.pop("version", FORMAT_VERSION)
    if isinstance(version, int | float) and version > FORMAT_VERSION:
        raise RecipeError(
            tr(
                "This recipe has format version {version}, from a newer playground. This "
                "one reads up to version {format_version}: upgrade it to open the recipe.",
                version=version,
                format_version=FORMAT_VERSION,
            )
        )
    if version not in range(1, FORMAT_VERSION + 1):
        raise RecipeError(
            tr(
                "version is {version}, but must be from 1 to {format_version}.",
                version=reprlib.repr(version),
                format_version=FORMAT_VERSION,
            )
        )
    return migrated(values, int(version))


def embedded(text: str) -> str:
    """A recipe's JSON as an element of a page. Nothing in it can end that element."""
    escaped = text.replace("<", "\\u003c")
    return f'<script type="application/json" id="recipe">{escaped}</script>'


def _from_page(content: bytes) -> bytes:
    if not (found := _EMBEDDED.search(content)):
        raise RecipeError(tr("This page holds no recipe. Only a page that we exported has one."))
    return found[1]


def read_value(text: str) -> Any:
    """A typed value. Numbers and lists are as in JSON, and other text is left for the recipe.

    >>> read_value("[1, 2]"), read_value("-.5"), read_value("hex")
    ([1, 2], -0.5, 'hex')
    """
    plain = normalise_typed(text).strip()
    for spelling in (text, plain):
        with suppress(ValueError, RecursionError):
            return json.loads(spelling)
    # JSON has no +5, 05 or .5.
    if re.fullmatch(r"[+-]?(\d{1,100}\.?\d*|\.\d+)", plain):
        return float(plain) if "." in plain else int(plain)
    return text


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        name, _ = Counter(name for name, _ in pairs).most_common(1)[0]
        raise RecipeError(tr("The field {name} is given twice; keep one.", name=reprlib.repr(name)))
    return values
