"""Rules such as `slope >= 25`. They are parsed, and never run as code."""

import math
import operator
import re
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from playground.core.arrays import Mask
from playground.core.text import tr

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}
LONGEST_RULE = 200
_SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "!=", "=": "=="}
# A Japanese or Chinese keyboard gives the full-width forms, which lie so far on in Unicode.
_WIDE = 0xFEE0
_SIGNS_AS_TYPED = {ord(sign) + _WIDE: sign for sign in "<>=!"}
_DIGITS_AS_TYPED = {ord(sign) + _WIDE: sign for sign in "0123456789.+-%"}
_SIGN = re.compile(r"(>=|<=|==|!=|[<>=≥≤≠])")
_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)", re.ASCII)


@dataclass(frozen=True)
class Rule:
    text: str
    name: str
    """Of the metric or the field that it is about."""
    bounds: tuple[tuple[str, float], ...]
    """Each a comparison and a number, with the name on the left."""

    def holds(self, values: np.ndarray) -> Mask:
        met = (COMPARISONS[sign](values, bound) for sign, bound in self.bounds)
        # A bound too large for the values' type counts as infinite, which is right.
        with np.errstate(over="ignore"):
            return np.asarray(reduce(operator.and_, met))


def parse_rule(text: object, examples: str) -> Rule:
    """A name and one bound, or a name between two. The examples are for the refusal.

    >>> parse_rule("30% <= forest < 0.4", "").bounds
    (('>=', 0.3), ('<', 0.4))
    """
    if not isinstance(text, str) or len(text) > LONGEST_RULE:
        raise _not_a_rule(text, examples)
    parts = [part.strip() for part in _SIGN.split(text.translate(_SIGNS_AS_TYPED))]
    terms, signs = parts[::2], [_SPELLINGS.get(sign, sign) for sign in parts[1::2]]
    numbers = [_number(term) for term in terms]
    shape = [number is None for number in numbers]
    if shape not in ([True, False], [False, True], [False, True, False]):
        raise _not_a_rule(text, examples)
    at = shape.index(True)
    turned = [sign.translate(str.maketrans("<>", "><")) for sign in signs[:at]] + signs[at:]
    bounds = zip(turned, (number for number in numbers if number is not None), strict=True)
    return Rule(" ".join(text.split()), terms[at], tuple(bounds))


def _number(term: str) -> float | None:
    term = term.translate(_DIGITS_AS_TYPED)
    term = {"true": "1", "false": "0"}.get(term.lower(), term.lower().replace("−", "-"))
    if not (match := _NUMBER.fullmatch(term)) or not math.isfinite(value := float(match[1])):
        return None
    return value / 100 if match[2] else value


def _not_a_rule(text: object, examples: str) -> ValueError:
    return ValueError(
        tr(
            "{text} is not a rule. Write a name, one of {comparisons} and a number, as in "
            "{examples}.",
            text=reprlib.repr(text),
            comparisons=" ".join(COMPARISONS),
            examples=examples,
        )
    )
