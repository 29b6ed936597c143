"""Which sliders move a metric most."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from playground.core.checks import Seed
from playground.core.progress import announced
from playground.core.text import tr
from playground.explore.cases import Cases
from playground.explore.catalogue import Metric
from playground.explore.definitions import Function
from playground.explore.metrics import choose
from playground.explore.running import is_dungeon_only
from playground.explore.sweeps import Progress, all_rows
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, as_recipe, parameters_of
from playground.recipe.parameters import Parameter
from playground.recipe.reshaping import Reshape

if TYPE_CHECKING:
    from pandas import DataFrame

# How far a slider is moved each way, as a share of its range.
_NUDGE = 0.15
_SEEDS, _QUICK_SEEDS = 6, 2000


@announced("Moving each slider", "maps")
def sensitivity(
    recipe: Recipe,
    metric: str | Function,
    seeds: Iterable[Seed] | None = None,
    executor: Executor | None = None,
    *,
    reshape: Reshape | None = None,
    progress: Progress | None = None,
) -> "DataFrame":
    """Move each slider 15% of its length down and up, and rank them by the metric's mean change.

    The columns are `parameter`, its `low` and `high` values, the `change` from the one to the
    other, and that change's standard error, `spread`. Sliders that cannot matter are omitted.
    """
    return ranked_sliders(as_recipe(recipe, reshape), metric, seeds, executor, progress)


def ranked_sliders(
    recipe: Recipe,
    metric: str | Function,
    seeds: Iterable[Seed] | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> "DataFrame":
    import pandas as pd

    chosen, *others = choose(metric, recipe)
    if others:
        raise ValueError(
            tr("{metric} is a group of metrics, but this needs one of them.", metric=metric)
        )
    usual = range(_QUICK_SEEDS if is_dungeon_only([chosen]) else _SEEDS)
    cases = Cases.of(recipe, usual if seeds is None else seeds)
    moves = list(nudges(recipe, chosen))
    variations = tuple({path: value} for path, *ends in moves for value in ends)
    rows = all_rows(replace(cases, variations=variations), [chosen], executor, progress)
    if len(rows.errors) == len(rows.numbers):
        raise ValueError(tr("No map could be measured: {errors}", errors=rows.errors[0]))
    changes = pd.DataFrame(np.diff(rows.values.reshape(len(cases), len(moves), 2))[..., 0])
    table = pd.DataFrame(moves, columns=["parameter", "low", "high"])
    table["change"], table["spread"] = changes.mean(), changes.sem()
    return table.sort_values("change", key=abs, ascending=False, kind="stable", ignore_index=True)


def nudges(recipe: Recipe, metric: Metric) -> Iterator[tuple[str, float, float]]:
    """Each slider that can matter, with a lower and a higher value."""
    for path, parameter in parameters_of(recipe).items():
        if parameter.is_slider:
            ends = [_nudged(recipe, path, parameter, direction) for direction in (-1, 1)]
            inputs = [metric.stage.key(end) if metric.stage else end for end in ends]
            if inputs[0] != inputs[1]:
                yield path, ends[0].value(path), ends[1].value(path)


def _nudged(recipe: Recipe, path: str, parameter: Parameter, direction: int) -> Recipe:
    """The recipe with one slider moved by `_NUDGE`, or by less if that would be invalid."""
    (low, high), step = parameter.slider_ends, parameter.hints.step or 1
    value = recipe.value(path)
    for steps in range(max(round(_NUDGE * (high - low) / step), 1), 0, -1):
        moved = min(max(value + direction * steps * step, min(low, value)), max(high, value))
        try:
            return recipe.with_changes({path: round(moved, 9)})
        except RecipeError:
            continue
    return recipe
