"""Phrases such as `highest height`, which say where a field is best."""

import re
import reprlib
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError
from playground.recipe.rules.fields import known_field

_PHRASE = re.compile("(highest|lowest) (.+)")
_DIRECTIONS = {"uphill": "highest height", "downhill": "lowest height", "road": "lowest to_road"}


class Preference(NamedTuple):
    name: str
    """Of the field."""
    sign: int
    """1 for its highest values, and −1 for its lowest."""


@lru_cache(maxsize=256)
def preference(text: str) -> Preference | None:
    """
    >>> preference("lowest to_sea"), preference("uphill").name, preference("")
    (Preference(name='to_sea', sign=-1), 'height', None)
    """
    phrase = " ".join(text.lower().split())
    if not phrase:
        return None
    if not (match := _PHRASE.fullmatch(_DIRECTIONS.get(phrase, phrase))):
        raise ValueError(
            tr(
                "{text} is no preference. Write highest or lowest and a field, as in "
                "highest height.",
                text=reprlib.repr(text),
            )
        )
    if (name := known_field(match[2])) == "biome":
        raise ValueError(tr("A biome is no number, so it has no highest or lowest."))
    return Preference(name, 1 if match[1] == "highest" else -1)


def _checked(text: str) -> str:
    try:
        preference(text)
    except ValueError as error:
        raise ExplainedError(str(error)) from None
    return " ".join(text.split())


Phrase = Annotated[str, AfterValidator(_checked)]
