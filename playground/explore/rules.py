"""Rules such as `dungeon.boss_distance >= 7`. They are parsed, and never run as code."""

import math
import operator
import re
import reprlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.text import tr
from playground.explore.catalogue import METRICS
from playground.explore.metrics import choose

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}
_SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "!=", "=": "=="}
_SIGN = re.compile(r"(>=|<=|==|!=|[<>=≥≤≠])")
_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)", re.ASCII)
_LONGEST = 200


@dataclass(frozen=True)
class Rule:
    text: str
    metric: str
    bounds: tuple[tuple[str, float], ...]
    """Each a comparison and a number, with the metric on the left."""

    def holds(self, values: Floats) -> Mask:
        """NaN meets no rule."""
        met = [COMPARISONS[sign](values, bound) for sign, bound in self.bounds]
        return np.asarray(np.all([*met, ~np.isnan(values)], axis=0))

    def shortfall(self, values: Floats) -> Floats:
        """0 where it holds. Elsewhere the distance to its bound, as a share of that bound."""
        misses = [
            np.where(
                COMPARISONS[sign](values, bound),
                0,
                abs(values - bound) / max(abs(bound), 1e-3) + 1e-9,
            )
            for sign, bound in self.bounds
        ]
        return np.where(np.isnan(values), np.inf, np.max(misses, axis=0))


def parse_rule(text: str, own: Collection[str] = ()) -> Rule:
    """A metric and one bound, or a metric between two. `own` names a user's own metrics.

    >>> parse_rule("30% <= terrain.water_share < 0.4").bounds
    (('>=', 0.3), ('<', 0.4))
    """
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise _not_a_rule(text)
    parts = [part.strip() for part in _SIGN.split(text)]
    terms, signs = parts[::2], [_SPELLINGS.get(sign, sign) for sign in parts[1::2]]
    numbers = [_number(term) for term in terms]
    shape = [number is None for number in numbers]
    if shape not in ([True, False], [False, True], [False, True, False]):
        raise _not_a_rule(text)
    name = terms[at := shape.index(True)]
    if name not in own and name not in METRICS:
        choose([name])
        raise ValueError(
            tr("{name} is a group of metrics, but a rule needs one of them.", name=name)
        )
    is_share = name not in own and METRICS[name].is_share
    if is_share and (most := max(number or 0 for number in numbers)) > 1:
        raise ValueError(
            tr(
                "{name} runs from 0 to 1. For {most:g}%, write {share:g}.",
                name=name,
                most=most,
                share=most / 100,
            )
        )
    turned = [sign.translate(str.maketrans("<>", "><")) for sign in signs[:at]] + signs[at:]
    bounds = zip(turned, (number for number in numbers if number is not None), strict=True)
    return Rule(" ".join(text.split()), name, tuple(bounds))


def _number(term: str) -> float | None:
    term = {"true": "1", "false": "0"}.get(term.lower(), term.lower())
    if not (match := _NUMBER.fullmatch(term)) or not math.isfinite(value := float(match[1])):
        return None
    return value / 100 if match[2] else value


def _not_a_rule(text: object) -> ValueError:
    return ValueError(
        tr(
            "{text} is not a rule. Write a metric, one of {comparisons} and a number, "
            "as in dungeon.boss_distance >= 7 or 30% <= terrain.water_share <= 40%.",
            text=reprlib.repr(text),
            comparisons=" ".join(COMPARISONS),
        )
    )
