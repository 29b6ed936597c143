"""Text for users, through gettext. It is English unless a page asks for another language."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from unicodedata import east_asian_width

ENGLISH = NullTranslations()
language: ContextVar[NullTranslations] = ContextVar("language", default=ENGLISH)


@contextmanager
def use_language(translations: NullTranslations) -> Iterator[None]:
    token = language.set(translations)
    try:
        yield
    finally:
        language.reset(token)


def tr(message: str, /, **values: object) -> str:
    """The message in the current language, with its placeholders filled in.

    >>> tr("{count:,} trees", count=4200)
    '4,200 trees'
    """
    # The empty message is a catalogue's header.
    text = message and language.get().gettext(message)
    return text.format(**values) if values else text


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits the count, which is also a placeholder."""
    return language.get().ngettext(singular, plural, count).format(count=count, **values)


def marked(message: str) -> str:
    """Marks a label in a table for the catalogue. `tr` translates it when it is shown."""
    return message


def listing(names: Sequence[str], most: int) -> str:
    """The first names, with an ellipsis for any more."""
    return ", ".join([*names[:most], "…"] if len(names) > most else names)


def text_width(text: str) -> float:
    """An estimate, in ems."""
    return sum(1 if east_asian_width(letter) in "WF" else 0.56 for letter in text)
