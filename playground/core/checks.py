"""Checks on the arguments of public functions. Kernels check nothing, not even bounds."""

import hashlib
import math
import re
import reprlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import TypeGuard
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core.arrays import Field, Points, read_only
from playground.core.text import tr

MAX_SEED = 2**32 - 1
MAX_SAMPLES = 70_000_000
MAX_POINTS = 10_000_000
MAX_ROOMS = 2_000_000
_SMALLEST_SIDE = 0.001
_LONGEST_SEED = 1000
_WIDE_FORMS = "[℃\\u3000\\u3300-\\u33ff\\uff00-\\uffef]+"
_WHOLE = re.compile(r"[+-]?(\d+(_\d+)*|\d{1,3}(,\d{3})+)")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")

Seed = int | str
"""A seed as users give it. `as_seed` turns it into the number that the generators take."""


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """The value as an int; 4.0 counts as whole."""
    if not (_between(value, low, high) and float(value).is_integer()):  # type: ignore[arg-type]
        raise refusal(
            name, value, tr("a whole number from {low:,} to {high:,}", low=low, high=high)
        )
    return int(float(value))  # type: ignore[arg-type]


def number(name: str, value: object, low: float, high: float) -> float:
    """The value as a float."""
    if not _between(value, low, high):
        raise refusal(
            name, value, tr("a number from {low:,.10g} to {high:,.10g}", low=low, high=high)
        )
    return float(value)  # type: ignore[arg-type]


def length(name: str, value: object) -> float:
    """The value as a finite float above zero."""
    if not _between(value, math.ulp(0), 1e300):
        raise refusal(name, value, tr("a finite number above 0"))
    return float(value)  # type: ignore[arg-type]


def normalise_typed(text: str) -> str:
    """Convert the full-width characters of Japanese and Chinese keyboards to their usual forms."""
    # Full NFKC normalisation would go too far: it turns 10² into 102.
    plain = re.sub(_WIDE_FORMS, lambda match: normalize("NFKC", match[0]), normalize("NFC", text))
    plain = re.sub(r"(?<=\d)。(?=\d)", ".", plain)
    # In kana mode, the minus key types the long-vowel mark.
    return re.sub(r"−|(?<!\w)ー(?=[\d.])", "-", plain)


def as_seed(value: object, name: str = "seed") -> int:
    """A whole number from 0 to `MAX_SEED` is kept. Words and other whole numbers are hashed.

    Text that spells a number is that number. A word's case and spacing do not count.

    >>> as_seed(" 7 "), as_seed("Blue Dragon"), as_seed(-5)
    (7, 3165228995, 659924136)
    """
    given = value
    if isinstance(value, str) and len(value) <= _LONGEST_SEED:
        word = " ".join(normalise_typed(value).casefold().split())
        if _WHOLE.fullmatch(word):
            value = int(word.replace(",", ""))
        elif _DECIMAL.fullmatch(word):
            value = float(word)
        elif word:
            return _hashed(f"word {word}")
    if _is_number(value) and -math.inf < value < math.inf and (whole := int(value)) == value:
        return whole if 0 <= whole <= MAX_SEED else _hashed(f"number {whole:x}")
    allowed = tr("a whole number, or words of up to {most:,} characters", most=_LONGEST_SEED)
    raise refusal(name, given, allowed)


def seeds(name: str, values: Iterable[Seed], most: int = MAX_SAMPLES) -> NDArray[np.uint32]:
    """The values as an array of seeds."""
    if not isinstance(values, Iterable) or isinstance(values, str | bytes):
        raise refusal(name, values, tr("a range or a list of seeds, such as range(100)"))
    if isinstance(values, range) and values[most:]:
        raise refusal(name, values, tr("within the limit of {most:,} seeds", most=most))
    if isinstance(values, range) and all(map(_is_seed, (*values[:1], *values[-1:]))):
        return np.arange(values.start, values.stop, values.step).astype(np.uint32)
    listed = values.tolist() if isinstance(values, np.ndarray) else islice(values, most + 1)
    item = tr("One of the {name}", name=name)
    return np.array([each if _is_seed(each) else as_seed(each, item) for each in listed], np.uint32)


def sample_count(name: str, count: int) -> None:
    if count > MAX_SAMPLES:
        raise ValueError(
            tr(
                "{name} has {count:,} samples, but the limit is {limit:,}.",
                name=name,
                count=count,
                limit=MAX_SAMPLES,
            )
        )


def grid(name: str, values: ArrayLike) -> Field:
    """The values as a 2-D float32 array that a kernel can read."""
    array = np.asarray(values)
    if array.ndim != 2 or array.size == 0 or array.dtype.kind not in "biuf":
        raise ValueError(
            tr(
                "{name} has shape {shape} and type {dtype}, but must be a 2-D array of "
                "numbers with at least one sample.",
                name=name,
                shape=array.shape,
                dtype=array.dtype,
            )
        )
    sample_count(name, array.size)
    return read_only(array.astype(np.float32, copy=False))


def finite_grid(name: str, values: ArrayLike) -> Field:
    """A grid with no NaN or infinity."""
    array = grid(name, values)
    if not -np.inf < array.min() <= array.max() < np.inf:
        raise ValueError(
            tr("{name} holds NaN or infinity, but must be finite throughout.", name=name)
        )
    return array


def position(name: str, value: ArrayLike, extent: tuple[float, float]) -> tuple[float, float]:
    """The value as an (x, y) within a width and a height."""
    parts = np.asarray(value, object)
    if parts.shape != (2,) or not all(map(_between, parts, (0, 0), extent)):
        raise refusal(
            name,
            value,
            tr(
                "an (x, y) from (0, 0) to ({width:g}, {height:g})",
                width=extent[0],
                height=extent[1],
            ),
        )
    return float(parts[0]), float(parts[1])


def points(name: str, values: ArrayLike) -> Points:
    """The values as an (n, 2) array of finite positions."""
    with suppress(TypeError, ValueError):
        array = np.asarray(values, np.float64)
        if (array.shape[1:] == (2,) or array.shape == (0,)) and np.isfinite(array).all():
            return array.reshape(-1, 2)
    raise refusal(name, values, tr("a list of finite (x, y) positions"))


def rectangle(
    name: str, value: ArrayLike, extent: tuple[float, float], start: float = 0
) -> tuple[float, float, float, float]:
    """The value as a left, top, right and bottom within a width and a height from `start`."""
    parts, ends = np.asarray(value, object), [start + side for side in extent]
    if parts.shape == (4,) and all(map(_between, parts, [start] * 4, ends * 2)):
        left, top, right, bottom = map(float, parts)
        if min(right - left, bottom - top) >= _SMALLEST_SIDE:
            return left, top, right, bottom
    raise refusal(
        name,
        value,
        tr(
            "a (left, top, right, bottom) within {width:,.10g} × {height:,.10g} m, with some area",
            width=extent[0],
            height=extent[1],
        ),
    )


def mask(name: str, values: ArrayLike) -> Field:
    """A grid whose values lie from 0 to 1."""
    shades = grid(name, values)
    lowest, highest = shades.min(), shades.max()
    if not 0 <= lowest <= highest <= 1:
        raise ValueError(
            tr(
                "{name} runs from {lowest:g} to {highest:g}, but must lie within 0 to 1.",
                name=name,
                lowest=lowest,
                highest=highest,
            )
        )
    return shades


def one_of(choices: Iterable[object]) -> str:
    return tr("one of {choices}", choices=", ".join(map(str, choices)))


def refusal(name: str, value: object, allowed: str) -> ValueError:
    """The error for a bad value, in the one wording that the package uses."""
    return ValueError(
        tr(
            "{name} is {value}, but must be {allowed}.",
            name=name,
            value=reprlib.repr(value),
            allowed=allowed,
        )
    )


def _is_seed(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_SEED


def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:4])


def _between(value: object, low: float, high: float) -> bool:
    # NumPy would cast the bounds to a float32's type, in which they may overflow.
    value = value.item() if isinstance(value, np.generic) else value
    return _is_number(value) and low <= value <= high


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and not isinstance(value, bool)
