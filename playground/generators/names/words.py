"""Invented names. They are proper names, and so the same in every language."""

from collections.abc import Iterator
from itertools import count

from playground.core.random import Key, derive

_STARTS = (
    "Al Ash Bar Bel Bran Cal Cor Dar Dun El Esk Fal Fen Gal Glen Hal Har Il Kel Kes Lan Lor Mar "
    "Mor Nor Or Pen Rav Ros Sel Stan Tal Thorn Ul Var Wen Wyn Yar"
)
_MIDDLES = ("", "", "", "", "en", "in", "el", "an", "is")
_ENDINGS = {
    "town": "bury by combe dale field ford gate ham holt ley mere stead stow ton wick worth",
    "river": "a en et ey is ow un yth",
    "range": "ach ad ard ek or und",
    "sea": "ar ia on ure esh",
    "lake": "a in ow is",
}
_PATTERNS = {
    "town": ("{}",),
    "river": ("River {}", "River {}", "{} Water"),
    "range": ("{} Mountains", "{} Fells", "{} Peaks", "{} Range"),
    "sea": ("Sea of {}", "Gulf of {}", "{} Sea"),
    "lake": ("Lake {}", "{} Mere"),
}
# What the syllables can spell by chance.
_RUDE = "Moron", "Penis"
# Draws in a row that may be refused for sounding like an earlier name.
_MAX_RETRIES = 20


def invent(kind: str, key: Key) -> Iterator[str]:
    """Endless distinct names. While it can, it avoids repeating a start or a recent ending."""
    parts = _STARTS.split(), _MIDDLES, _ENDINGS[kind].split(), _PATTERNS[kind]
    used, endings, refused = set[str](), list[str](), 0
    for attempt in count():
        start, middle, ending, pattern = (
            choices[int(derive(key, attempt, slot)) % len(choices)]
            for slot, choices in enumerate(parts)
        )
        word = start + middle + ending
        refused += 1
        is_fresh = start not in used and ending not in endings[-3:]
        if word not in used and not word.startswith(_RUDE) and (is_fresh or refused > _MAX_RETRIES):
            used |= {start, word}
            endings.append(ending)
            refused = 0
            yield pattern.format(word)
