"""The rules of a search or a tuning, which are about metrics."""

import re
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from playground.core.arrays import Floats
from playground.core.checks import refusal
from playground.core.lazy import cached_property
from playground.core.text import tr
from playground.explore.catalogue import Metric
from playground.explore.definitions import YES_OR_NO
from playground.explore.metrics import Wanted, choose, metrics_of
from playground.recipe.model import Recipe
from playground.recipe.rules.parsing import (
    COMPARISONS,
    Rule,
    check_agreement,
    checked_rule,
    parse_rule,
    split_rules,
)
from playground.recipe.rules.units import Measure

_MARGIN = 0.02
_EXAMPLES = "dungeon.boss_distance >= 7, 30% <= terrain.water_share <= 40%"


class Goal:
    """Some rules, and the metrics that they need, followed by any `extra`."""

    def __init__(self, recipe: Recipe, rules: Iterable[str] | str, extra: Wanted = None) -> None:
        own = {metric.name: metric for metric in (choose(extra, recipe) if extra else ())}
        texts = _split(rules, [*metrics_of(recipe), *filter(None, own)])
        measured = dict(metric_rule(text, recipe, own) for text in texts)
        if not measured:
            raise refusal("rules", rules, tr("at least one rule"))
        by_name = {metric.name: metric for metric in (*measured.values(), *own.values())}
        self.rules, self.metrics = list(measured), tuple(by_name.values())
        self.columns = [list(by_name).index(rule.name) for rule in self.rules]
        for metric in dict.fromkeys(measured.values()):
            check_agreement(
                [rule for rule in measured if rule.name == metric.name], metric.is_whole
            )

    def shortfalls(self, values: Floats) -> Floats:
        """Each rule's shortfall for each row of metrics. Shape (rules, rows)."""
        pairs = zip(self.rules, self.columns, strict=True)
        return np.array([shortfall(rule, values[:, column]) for rule, column in pairs])

    @cached_property
    def targets(self) -> tuple[Floats, Floats]:
        """For each metric, the least and the most to aim at: a little inside its bounds."""
        lows, highs = np.outer((-np.inf, np.inf), np.ones(len(self.metrics)))
        for rule, column in zip(self.rules, self.columns, strict=True):
            for sign, bound in rule.bounds:
                if sign in (">", ">=", "=="):
                    lows[column] = max(lows[column], bound)
                if sign in ("<", "<=", "=="):
                    highs[column] = min(highs[column], bound)
        bound = np.fmin(abs(lows), abs(highs))
        margin = np.minimum(_MARGIN * np.nan_to_num(bound, posinf=0), (highs - lows) / 2)
        return lows + margin, highs - margin

    def check_reachable(self) -> None:
        """Reject `==` on a continuous metric, which no slider would hit exactly."""
        for rule, column in zip(self.rules, self.columns, strict=True):
            metric = self.metrics[column]
            is_exact = any(sign == "==" and bound not in (0, 1) for sign, bound in rule.bounds)
            if metric.stage and not metric.is_whole and is_exact:
                raise ValueError(
                    tr("{name} will never be exactly that. Give it a range.", name=rule.name)
                )


def metric_rule(text: str, recipe: Recipe, own: Mapping[str, Metric]) -> tuple[Rule, Metric]:
    """The rule and its metric, which may be one of a user's `own`."""
    name, limits = parse_rule(text, _EXAMPLES)
    metric = own.get(name) or choose([name], recipe)[0]
    if metric.name != name:
        raise ValueError(
            tr("{name} is a group of metrics, but a rule needs one of them.", name=name)
        )
    return checked_rule(text, name, limits, _measure(metric)), metric


def _measure(metric: Metric) -> Measure:
    if metric.stage is None:  # A custom metric may be a share, so it accepts percentages.
        return Measure(metric.unit, is_share=True)
    if metric.is_share:
        return Measure(is_share=True, most=1)
    return Measure("" if metric.unit == YES_OR_NO else metric.unit, is_whole=metric.is_whole)


def _split(rules: Iterable[str] | str, names: Iterable[str]) -> Iterator[str]:
    unbroken = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    for text in [rules] if isinstance(rules, str) else rules:
        yield from split_rules(text, unbroken) if isinstance(text, str) else [text]


def shortfall(rule: Rule, values: Floats) -> Floats:
    """0 where it holds. Elsewhere the distance to its bound, as a share of that bound.

    NaN meets no rule.
    """
    misses = [
        np.where(
            COMPARISONS[sign](values, bound), 0, abs(values - bound) / max(abs(bound), 1e-3) + 1e-9
        )
        for sign, bound in rule.bounds
    ]
    return np.where(np.isnan(values), np.inf, np.max(misses, axis=0))
