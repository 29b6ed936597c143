"""Seeds as the commands take them."""

import os
import re
import reprlib
import sys
from pathlib import Path

from playground.core.checks import as_seed, normalise_typed
from playground.recipe.io.reading import read_value

_SEED_COLUMN = re.compile(r'(?im)(^|[,;\t|])[ "]*seed[ "]*($|[,;\t|])')


def read_seed(text: str, flag: str = "--seed") -> int:
    """Says which seed it is, where the text does not."""
    seed = as_seed(text, flag)
    if seed != read_value(text):
        print(f"{text.strip()!r} is seed {seed}.", file=sys.stderr)
    return seed


def read_seeds(text: str | None) -> range | list[int] | None:
    """How many from 0; or a first and a stop; or a list; or a file of seeds."""
    if text is None:
        return None
    plain = normalise_typed(text).strip()
    if re.fullmatch(r"\d{1,10}|-?\d{1,30}:-?\d{1,30}", plain):
        return range(*map(int, plain.split(":")))
    # A Path would raise if the text is too long for a name.
    if os.path.isfile(text) or text.lower().endswith((".csv", ".txt")):  # noqa: PTH113
        return _in_file(Path(text))
    return _listed(text)


def _in_file(path: Path) -> list[int]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if not _SEED_COLUMN.search(text):
        return _listed(text)
    # Imported late: it loads the whole pipeline, and every command's start loads this module.
    from playground.explore.reading import read_sweep

    # A sweep has a row for each seed with each value of its axes.
    return [
        as_seed(seed, str(path)) for seed in read_sweep(path)["seed"].dropna().unique().tolist()
    ]


def _listed(text: str) -> list[int]:
    plain = normalise_typed(text).strip().removeprefix("[").removesuffix("]")
    # A space is part of a seed such as "blue dragon".
    separators = r"[,、;\t\r\n]" if re.search(r"[^\W\d]", plain) else r"[,、;\s]"
    words = [word.strip() for word in re.split(separators, plain) if word.strip()]
    # Such as 1-10 or 1..10, which are meant as ranges.
    if not words or not all(re.search(r"^-?\d+$|[^\W\d]", word) for word in words):
        raise ValueError(
            f"--seeds has {reprlib.repr(text)}, but must be like 100, 500:600 or 3,7,dragon."
        )
    return [read_seed(word, "--seeds") for word in words]
