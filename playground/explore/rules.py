"""The rules of a search, which are about metrics."""

from collections.abc import Mapping

import numpy as np

from playground.core.arrays import Floats
from playground.core.text import tr
from playground.explore.catalogue import Metric
from playground.explore.metrics import choose
from playground.recipe.model import Recipe
from playground.recipe.rules import COMPARISONS, Rule, parse_rule

_EXAMPLES = "dungeon.boss_distance >= 7, 30% <= terrain.water_share <= 40%"


def metric_rule(text: str, recipe: Recipe, own: Mapping[str, Metric]) -> tuple[Rule, Metric]:
    """The rule and its metric, which may be one of a user's `own`."""
    rule = parse_rule(text, _EXAMPLES)
    metric = own.get(rule.name) or choose([rule.name], recipe)[0]
    if metric.name != rule.name:
        raise ValueError(
            tr("{name} is a group of metrics, but a rule needs one of them.", name=rule.name)
        )
    if metric.is_share and (most := max(bound for _, bound in rule.bounds)) > 1:
        raise ValueError(
            tr(
                "{name} runs from 0 to 1. For {most:g}%, write {share:g}.",
                name=rule.name,
                most=most,
                share=most / 100,
            )
        )
    return rule, metric


def shortfall(rule: Rule, values: Floats) -> Floats:
    """0 where it holds. Elsewhere the distance to its bound, as a share of that bound.

    NaN meets no rule.
    """
    misses = [
        np.where(
            COMPARISONS[sign](values, bound),
            0,
            abs(values - bound) / max(abs(bound), 1e-3) + 1e-9,
        )
        for sign, bound in rule.bounds
    ]
    return np.where(np.isnan(values), np.inf, np.max(misses, axis=0))
