"""Measuring many maps on any executor, in batches that come back in order."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices
from playground.core.cancelling import checkpoint, worker_context
from playground.core.text import tr
from playground.core.threads import limit_threads, thread_count
from playground.explore.cases import Cases
from playground.explore.catalogue import NO_DUNGEON, Metric, values_of
from playground.generators.dungeon.layout import FIGURES, RuleTable, lay_out
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe
from playground.recipe.sections.dungeon.section import DungeonRules
from playground.world import World

# A batch has this many rooms or tiles, which take about 0.1 s. Small maps count as `_MIN_TILES`.
_ROOMS, _TILES, _MIN_TILES = 200_000, 512, 32
_STAGES_KEPT = 40


@dataclass(frozen=True, eq=False)
class Rows:
    numbers: NDArray[np.intp]
    """The cases' numbers."""
    values: Floats
    """A column for each metric. What could not be measured is NaN."""
    errors: dict[int, str]
    """The reason for each case that failed."""

    def where(self, chosen: Any) -> Self:
        numbers = self.numbers[chosen]
        failed = np.intersect1d(numbers, list(self.errors)).tolist() if self.errors else []
        errors = {number: self.errors[number] for number in failed}
        return type(self)(numbers, self.values[chosen], errors)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        errors = {number: reason for part in parts for number, reason in part.errors.items()}
        numbers = np.concatenate([part.numbers for part in parts])
        return cls(numbers, np.concatenate([part.values for part in parts]), errors)

    @classmethod
    def none(cls, metrics: Sequence[Metric]) -> Self:
        return cls(np.empty(0, np.intp), np.empty((0, len(metrics))), {})


Batch = Callable[[], Rows]


def is_dungeon_only(metrics: Sequence[Metric]) -> bool:
    """Whether they need no map, only a dungeon's layout."""
    return all(metric.figure for metric in metrics)


def run(
    cases: Cases, metrics: Sequence[Metric], executor: Executor | None = None, start: int = 0
) -> Generator[Rows, None, None]:
    """Measure the cases. Few batches run at a time, so memory is bounded and closing stops them."""
    batches = _dungeon_batches if is_dungeon_only(metrics) else _map_batches
    waiting: deque[Future[Rows]] = deque()
    with ExitStack() as stack:
        ahead, context = 64 if executor else 2 * thread_count(), None
        if executor is None:
            executor = ThreadPoolExecutor(thread_count(), "playground-sweep")
            context = worker_context(closed := threading.Event())
            stack.callback(executor.shutdown, wait=False)
            stack.callback(closed.set)
        stack.callback(lambda: [future.cancel() for future in waiting])
        for batch in batches(cases, metrics, start):
            waiting.append(
                executor.submit(partial(context.copy().run, batch) if context else batch)
            )
            while waiting and (len(waiting) >= ahead or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _split(
    cases: Cases, costs: Sequence[int], budget: int, start: int
) -> Iterator[NDArray[np.intp]]:
    """The cases from `start` on, in runs that cost about the budget. `costs` go by variation."""
    totals, count = np.cumsum([0, *costs]), len(costs)
    while start < len(cases):
        seeds, rest = divmod(int(totals[start % count]) + budget, int(totals[-1]))
        stop = (start // count + seeds) * count + int(totals.searchsorted(rest, "right")) - 1
        stop = min(max(stop, start + 1), len(cases))
        yield np.arange(start, stop)
        start = stop


def _varied(recipe: Recipe, variation: dict[str, Any]) -> Recipe | str:
    """The recipe, or why it is refused."""
    checkpoint()
    try:
        return recipe.with_changes(variation)
    except RecipeError as error:
        return _reason(error)


def _dungeon_batches(cases: Cases, metrics: Sequence[Metric], start: int) -> Iterator[Batch]:
    """Each variation is checked once, and one kernel call runs them all."""
    sections, refusals = [], {}
    for number, variation in enumerate(cases.variations):
        if isinstance(varied := _varied(cases.recipe, variation), str):
            refusals[number] = varied
        elif not varied.dungeon_count:
            refusals[number] = tr(NO_DUNGEON)
        rules = DungeonRules(rooms=1) if isinstance(varied, str) else varied.dungeon
        sections.append(rules.on_floor(0))
    table, costs = RuleTable.of(sections), [each.rooms + each.extra_rooms for each in sections]
    columns = [FIGURES.index(str(metric.figure)) for metric in metrics]
    for numbers in _split(cases, costs, _ROOMS, start):
        seeds, which = np.divmod(numbers, len(sections))
        seeds, which = cases.seeds[seeds], which.astype(np.int32)
        yield partial(_measure_dungeons, table, refusals, numbers, seeds, which, columns)


def _measure_dungeons(
    table: RuleTable,
    refusals: dict[int, str],
    numbers: NDArray[np.intp],
    seeds: NDArray[np.uint32],
    which: Indices,
    columns: list[int],
) -> Rows:
    figures = np.empty((len(seeds), len(FIGURES)), np.int32)
    lay_out(table, which, seeds + table.shifts[which], figures)
    values = figures[:, columns].astype(np.float64)
    failed = np.flatnonzero(np.isin(which, list(refusals)))
    values[failed] = np.nan
    return Rows(numbers, values, {int(numbers[row]): refusals[which[row]] for row in failed})


def _map_batches(cases: Cases, metrics: Sequence[Metric], start: int) -> Iterator[Batch]:
    recipes = [_varied(cases.recipe, variation) for variation in cases.variations]
    costs = [
        max(0 if isinstance(each, str) else each.layout.rows * each.layout.columns, _MIN_TILES)
        for each in recipes
    ]
    # Variations of one seed share stages, so a batch takes a few of them together.
    budget = _TILES * min(len(costs), 4)
    # Even a handful of maps should keep every thread busy.
    budget = min(budget, sum(costs) * len(cases.seeds) // (2 * thread_count()))
    for numbers in _split(cases, costs, budget, start):
        seeds, which = np.divmod(numbers, len(recipes))
        # Whole recipes are sent, since they bring a worker the functions of their landforms.
        maps = [
            (recipes[each], seed)
            for each, seed in zip(which, cases.seeds[seeds].tolist(), strict=True)
        ]
        yield partial(_measure_maps, numbers, maps, metrics)


def _measure_maps(
    numbers: NDArray[np.intp], maps: list[tuple[Recipe | str, int]], metrics: Sequence[Metric]
) -> Rows:
    rows = Rows(numbers, np.full((len(numbers), len(metrics)), np.nan), {})
    # A private cache, so that a sweep does not evict the live map from the shared one.
    memory: LRUCache[Any, Any] = LRUCache(_STAGES_KEPT)
    with limit_threads(1):
        for row, (number, (recipe, seed)) in enumerate(zip(numbers.tolist(), maps, strict=True)):
            checkpoint()
            if isinstance(recipe, str):
                rows.errors[number] = recipe
                continue
            try:
                world = World(recipe.with_changes({"seed": seed}), memory)
                rows.values[row], errors = values_of(metrics, world)
                if errors:
                    rows.errors[number] = " ".join(map(_reason, errors))
            except Exception as error:
                rows.errors[number] = _reason(error)
    return rows


def _reason(error: Exception) -> str:
    reason = str(error) if isinstance(error, ValueError) and str(error) else repr(error)
    return " ".join(reason.split())
