"""A table of metrics over seeds and variations of a recipe."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from playground.core.checks import Seed
from playground.core.progress import announced
from playground.explore.cases import Axes, Cases
from playground.explore.catalogue import Metric
from playground.explore.metrics import Wanted, choose
from playground.explore.running import Rows, run
from playground.explore.tables import as_frame
from playground.recipe.model import Recipe, as_recipe
from playground.recipe.reshaping import Reshape

if TYPE_CHECKING:
    from pandas import DataFrame

Progress = Callable[[int, int], object]
"""Told how many maps are done, and of how many. An exception from it cancels the rest."""


@announced("Measuring", "maps")
def sweep(
    recipe: Recipe,
    seeds: Iterable[Seed] | None = None,
    axes: Axes | None = None,
    metrics: Wanted = None,
    executor: Executor | None = None,
    *,
    reshape: Reshape | None = None,
    progress: Progress | None = None,
) -> "DataFrame":
    """A row for each seed with each combination of the axes' values.

    The columns are `seed`, the axes, the metrics, and `error`: why a map failed, if it did.

    >>> table = sweep(Recipe(), range(1000), {"dungeon.rooms": [8, 12]}, ["dungeon.boss_distance"])
    >>> table.groupby("dungeon.rooms")["dungeon.boss_distance"].max().tolist()
    [7, 11]
    """
    cases, chosen = Cases.of(as_recipe(recipe, reshape), seeds, axes), choose(metrics, recipe)
    return as_frame(cases, chosen, all_rows(cases, chosen, executor, progress))


def all_rows(
    cases: Cases, metrics: Sequence[Metric], executor: Executor | None, progress: Progress | None
) -> Rows:
    every = Rows(np.arange(len(cases)), np.empty((len(cases), len(metrics))), {})
    with closing(run(cases, metrics, executor)) as batches:
        for rows in batches:
            every.values[rows.numbers] = rows.values
            every.errors.update(rows.errors)
            if progress:
                progress(int(rows.numbers[-1]) + 1, len(cases))
    return every
