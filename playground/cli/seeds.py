"""Seeds as the commands take them."""

import re
import sys

from playground.core.checks import as_seed, normalise_typed
from playground.recipe.io.reading import read_value


def read_seed(text: str, flag: str = "--seed") -> int:
    """Says which seed it is, where the text does not."""
    seed = as_seed(text, flag)
    if seed != read_value(text):
        print(f"{text.strip()!r} is seed {seed}.", file=sys.stderr)
    return seed


def read_seeds(text: str | None) -> range | list[int] | None:
    """How many from 0; or a first and a stop; or a list."""
    if text is None:
        return None
    plain = normalise_typed(text).strip()
    if re.fullmatch(r"\d{1,10}|-?\d{1,30}:-?\d{1,30}", plain):
        return range(*map(int, plain.split(":")))
    if re.fullmatch(r"[-\d, ]+", plain):
        plain = plain.replace(" ", ",")
    words = [word.strip() for word in re.split("[,、]", plain) if word.strip()]
    # Such as 1-10 or 1..10, which are meant as ranges.
    if not words or not all(re.search(r"^-?\d+$|[^\W\d]", word) for word in words):
        raise ValueError(f"--seeds is {text!r}, but must be like 100, 500:600 or 3,7,dragon.")
    return [read_seed(word, "--seeds") for word in words]
