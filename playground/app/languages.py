"""The languages that a page can be in: English, and one for each catalogue in `locale`."""

import io
import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

import panel as pn

from playground.core.text import ENGLISH

CATALOGUES = files(__package__) / "locale"
LANGUAGES = "en", *sorted(each.name.removesuffix(".po") for each in CATALOGUES.iterdir())
"""As tags such as a browser sends."""
COOKIE = "playground-language"


def best_language(wanted: Iterable[str]) -> str:
    """The first that we have, or have another form of.

    >>> best_language(["fr", "zh-CN", "en"])
    'zh-Hans'
    """
    for tag in wanted:
        alike = [each for each in LANGUAGES if each.split("-")[0] == tag.split("-")[0].lower()]
        if alike:
            return next((each for each in alike if each.lower() == tag.lower()), alike[0])
    return "en"


def requested_language() -> str:
    """Of the page that is being served. A notebook's browser says only once the app is shown."""
    headers = {name.lower(): value for name, value in pn.state.headers.items()}
    # Browsers list them best first.
    accepted = re.findall(r"(?:^|,)\s*([\w-]+)", str(headers.get("accept-language", "")))
    return best_language([str(pn.state.cookies.get(COOKIE, "")), *accepted])


@cache
def translations(tag: str) -> NullTranslations:
    if tag == "en":
        return ENGLISH
    # Imported late, since English needs neither.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{tag}.po").open("rb") as file:
        write_mo(compiled := io.BytesIO(), read_po(file), use_fuzzy=False)
    return GNUTranslations(io.BytesIO(compiled.getvalue()))
