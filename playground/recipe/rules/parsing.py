"""Rules such as `slope >= 25`. They are parsed, and never run as code."""

import math
import operator
import re
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np

from playground.core.arrays import Mask
from playground.core.checks import normalise_typed
from playground.core.text import tr
from playground.recipe.rules.units import Measure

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
_REVERSED = str.maketrans("<>", "><")
# A Japanese or Chinese keyboard gives the full-width forms, whose code points are this much higher.
_WIDE = 0xFEE0
_SIGNS_AS_TYPED = {ord(sign) + _WIDE: sign for sign in "<>=!"}
SIGN_LETTERS = "<>=≥≤≠" + "".join(map(chr, _SIGNS_AS_TYPED))
_SIGN = re.compile(r"(>=|<=|==|!=|[<>=≥≤≠])")
_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?((?:° )?[^\d\s.,]*)", re.ASCII)


@dataclass(frozen=True)
class Rule:
    text: str
    name: str
    """The metric or the field that it is about."""
    bounds: tuple[tuple[str, float], ...]
    """Each a comparison and a number, with the name on the left."""

    def holds(self, values: np.ndarray) -> Mask:
        met = (COMPARISONS[sign](values, bound) for sign, bound in self.bounds)
        # A bound too large for the values' type counts as infinite, which is right.
        with np.errstate(over="ignore"):
            return np.asarray(reduce(operator.and_, met))

    @property
    def band(self) -> float:
        """The width of the range in which it holds, for a value that is never below 0."""
        ends = {sign[0]: bound for sign, bound in self.bounds}
        return ends.get("<", math.inf) - ends.get(">", 0)

    def with_bounds(self, numbers: Sequence[float]) -> str:
        """The text of the same rule with other numbers.

        >>> Rule("1 km < x <= 2 km", "x", ((">", 1000), ("<=", 2000))).with_bounds([500, 1000])
        '500 < x <= 1000'
        """
        signs, own = zip(*self.bounds, strict=True)
        if tuple(numbers) == own:
            return self.text
        left = f"{numbers[0]:.15g} {signs[0].translate(_REVERSED)} " * (len(numbers) == 2)
        return f"{left}{self.name} {signs[-1]} {numbers[-1]:.15g}"


class Limit(NamedTuple):
    """A bound as it is written, but with the name on the left."""

    sign: str
    number: float
    unit: str


def split_rules(text: str, unbroken: str) -> list[str]:
    """The rules that `and` joins. `unbroken` is a pattern for the names that may hold that word.

    >>> split_rules("a > 1 and b and c < 2", "b and c")
    ['a > 1', 'b and c < 2']
    """
    text, parts, start = " ".join(text.split()), [], 0
    for match in re.finditer(f"{unbroken}|(?P<joint> and( |$))", text, re.IGNORECASE):
        if match["joint"]:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]] if start < len(text) or not parts else parts


def parse_rule(text: object, examples: str) -> tuple[str, list[Limit]]:
    """A name and one limit, or a name between two. The examples are for the refusal.

    >>> parse_rule("30% <= forest", "")
    ('forest', [Limit(sign='>=', number=30.0, unit='%')])
    """
    if not isinstance(text, str) or len(text) > LONGEST_RULE:
        raise _not_a_rule(text, examples)
    parts = [part.strip() for part in _SIGN.split(text.translate(_SIGNS_AS_TYPED))]
    terms, signs = parts[::2], [_SPELLINGS.get(sign, sign) for sign in parts[1::2]]
    numbers = [parse_number(term) for term in terms]
    # A name such as 2d_area looks like a number with a unit.
    is_plain = [number is not None and number[1] in ("", "%") for number in numbers]
    at = int(len(terms) == 3 or is_plain[0] or numbers[-1] is None)
    others = [number for place, number in enumerate(numbers) if number and place != at]
    if len(terms) not in (2, 3) or len(others) != len(signs) or is_plain[at]:
        raise _not_a_rule(text, examples)
    turned = [sign.translate(_REVERSED) for sign in signs[:at]] + signs[at:]
    return terms[at], [Limit(sign, *number) for sign, number in zip(turned, others, strict=True)]


def checked_rule(text: str, name: str, limits: Sequence[Limit], measure: Measure) -> Rule:
    """The rule, with its bounds in the measure's own unit. One that can never hold is refused."""
    text = " ".join(text.split())
    bounds = tuple((sign, measure.convert(number, unit, name)) for sign, number, unit in limits)
    if len(bounds) == 2 and {sign[0] for sign, _ in bounds} != {"<", ">"}:
        raise ValueError(
            tr(
                "{rule} is no range, since its signs do not point the same way. Write one as in "
                "1 < {name} < 2.",
                rule=text,
                name=name,
            )
        )
    rule = Rule(text, name, bounds)
    if not can_hold([rule]):
        raise ValueError(
            tr("{rule} can never hold, since its lower end is not below its upper end.", rule=text)
        )
    if not can_hold([rule], measure.is_whole):
        raise ValueError(
            tr("{rule} can never hold, since {name} is a whole number.", rule=text, name=name)
        )
    return rule


def can_hold(rules: Sequence[Rule], is_whole: bool = False) -> bool:
    """Whether any one value meets them all. If so, one at or between their bounds does."""
    ends = sorted(bound for rule in rules for _, bound in rule.bounds)
    between = (low / 2 + high / 2 for low, high in pairwise(ends))
    values = np.array([-math.inf, *ends, *between, math.inf])
    if is_whole:
        values = np.add.outer(np.floor(values), (-1, 0, 1))
    return bool(np.logical_and.reduce([rule.holds(values) for rule in rules]).any())


def check_agreement(rules: Sequence[Rule], is_whole: bool = False) -> None:
    """Refuses rules on one name that contradict each other, and names the fewest that do."""
    if can_hold(rules, is_whole):
        return
    pairs = (pair for pair in combinations(rules, 2) if not can_hold(pair, is_whole))
    raise contradiction([rule.text for rule in next(pairs, rules)])


def contradiction(texts: Sequence[str]) -> ValueError:
    return ValueError(
        tr("All rules must hold, but these contradict each other: {rules}.", rules="; ".join(texts))
    )


def parse_number(term: str) -> tuple[float, str] | None:
    """The number that a term spells, and its unit in lower case."""
    term = normalise_typed(term).lower()
    match = _NUMBER.fullmatch({"true": "1", "false": "0"}.get(term, term))
    if not match or not math.isfinite(value := float(match[1])):
        return None
    return value, match[2].replace(" ", "")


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
