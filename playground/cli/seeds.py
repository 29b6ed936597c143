"""Seeds as the commands take them."""

import os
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
    if os.path.isfile(text):  # noqa: PTH113, since a Path raises if the text is too long for a name.
        raise ValueError(f"--seeds is the file {text}, but must be the seeds themselves.")
    plain = normalise_typed(text).strip()
    if re.fullmatch(r"\d{1,10}|-?\d{1,30}:-?\d{1,30}", plain):
        return range(*map(int, plain.split(":")))
    plain = plain.removeprefix("[").removesuffix("]")
    # A space is part of a seed such as "blue dragon".
    separators = r"[,、;\t\r\n]" if re.search(r"[^\W\d]", plain) else r"[,、;\s]"
    words = [word.strip() for word in re.split(separators, plain) if word.strip()]
    # Such as 1-10 or 1..10, which are meant as ranges.
    if not words or not all(re.search(r"^-?\d+$|[^\W\d]", word) for word in words):
        raise ValueError(f"--seeds is {text!r}, but must be like 100, 500:600 or 3,7,dragon.")
    return [read_seed(word, "--seeds") for word in words]
