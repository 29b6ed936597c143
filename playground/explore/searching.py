"""The first seeds whose maps meet some rules."""

import math
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np

from playground.core import checks
from playground.core.arrays import Mask
from playground.core.progress import announced
from playground.core.text import tr
from playground.explore.cases import MAX_CASES, Cases
from playground.explore.likeness import Plan, plan_of, unlikeness
from playground.explore.metrics import Wanted
from playground.explore.rules import Goal
from playground.explore.running import Rows, is_dungeon_only, run
from playground.explore.sweeps import Progress
from playground.explore.tables import as_frame
from playground.recipe.model import Recipe, as_recipe
from playground.recipe.reshaping import Reshape
from playground.world import World

if TYPE_CHECKING:
    from pandas import DataFrame

_BUDGET, _QUICK_BUDGET = 1000, 1_000_000
_NEAR_MISSES = 5


class Search:
    """A search, and its tally so far."""

    def __init__(
        self,
        recipe: Recipe,
        rules: Iterable[str] | str,
        count: int = 5,
        budget: int | None = None,
        first_seed: checks.Seed = 0,
        metrics: Wanted = None,
        unlike: float = 0,
    ) -> None:
        self._unlike, self._plans = checks.number("unlike", unlike, 0, 1), dict[int, Plan]()
        self._goal = Goal(recipe, rules, metrics)
        self.rules, self.metrics = self._goal.rules, self._goal.metrics
        self.count = checks.whole_number("count", count, 1, MAX_CASES)
        if budget is None:
            budget = _QUICK_BUDGET if is_dungeon_only(self.metrics) else _BUDGET
        first = checks.as_seed(first_seed, "first_seed")
        stop = min(first + checks.whole_number("budget", budget, 1, MAX_CASES), checks.MAX_SEED + 1)
        self.cases = Cases.of(recipe, range(first, stop))

        self.tried = self.found = self.failed = self.alike = 0
        self.kept: list[int] = []
        """The matches that later ones must be unlike."""
        self.failures = [0] * len(self.rules)
        self.ranges = [[math.inf, -math.inf] for _ in self.metrics]
        self.reason = ""
        """The error of the first seed that failed."""
        self.near_misses = Rows.none(self.metrics)

    def run(self, executor: Executor | None = None) -> Generator[Rows, None, None]:
        """The matches of each batch. The tally ends at the last match, however it was batched."""
        if self.found >= self.count:
            return
        with closing(run(self.cases, self.metrics, executor, self.tried)) as batches:
            for rows in batches:
                yield self._tally(rows)
                if self.found >= self.count:
                    return

    @property
    def hardest_rule(self) -> str | None:
        return self.rules[int(np.argmax(self.failures))].text if any(self.failures) else None

    @property
    def pass_rate(self) -> float:
        return self.found / max(self.tried, 1)

    def summary(self) -> str:
        tally = tr(
            "{found:,} of {tried:,} seeds matched ({percent:.3g}%).",
            found=self.found,
            tried=self.tried,
            percent=100 * self.pass_rate,
        )
        if self.found < self.count and self.tried == len(self.cases):
            tally = tr("The search stopped at its budget: {tally}", tally=tally)
        sentences = [tally]
        if self.hardest_rule:
            share = max(self.failures) / self.tried
            sentences.append(
                tr("{rule} fails most, on {share:.0%}.", rule=self.hardest_rule, share=share)
            )
            low, high = self.ranges[self._goal.columns[int(np.argmax(self.failures))]]
            if low <= high and not self.found:
                sentences.append(
                    tr("Its metric ran from {low:.3g} to {high:.3g}.", low=low, high=high)
                )
        if self.alike:
            text = tr("{count:,} more were too like an earlier match.", count=self.alike)
            sentences.append(text)
        if self.failed:
            sentences.append(
                tr(
                    "{count:,} could not be measured: {reason}",
                    count=self.failed,
                    reason=self.reason,
                )
            )
        return " ".join(sentences)

    def state(self) -> dict[str, Any]:
        """Plain values, from which `restore` carries on."""
        names = "tried", "found", "failed", "alike", "kept", "failures", "ranges", "reason"
        near = [self.near_misses.numbers.tolist(), self.near_misses.values.tolist()]
        return {name: getattr(self, name) for name in names} | {"near": near}

    def restore(self, state: dict[str, Any]) -> None:
        numbers, values = state.pop("near")
        vars(self).update(state)
        self.near_misses = Rows(
            np.array(numbers, np.intp), np.reshape(values, (-1, len(self.metrics))), {}
        )

    def _tally(self, rows: Rows) -> Rows:
        holds = self._goal.shortfalls(rows.values) == 0
        meets = holds.all(axis=0)
        matches = self._unlike_ones(rows, meets) if self._unlike else meets
        stop = int(np.searchsorted(matches.cumsum(), self.count - self.found)) + 1
        rows, holds = rows.where(slice(stop)), holds[:, :stop]
        meets, matches = meets[:stop], matches[:stop]
        is_measured = ~np.isin(rows.numbers, list(rows.errors))
        self.alike += int((meets & ~matches).sum())
        self.tried, self.found = self.tried + len(rows.numbers), self.found + int(matches.sum())
        self.failed += len(rows.errors)
        self.reason = self.reason or next(iter(rows.errors.values()), "")
        self.failures = np.add(self.failures, (~holds & is_measured).sum(axis=1)).tolist()
        for column, span in zip(rows.values.T, self.ranges, strict=True):
            span[0] = float(np.fmin.reduce(column, initial=span[0]))
            span[1] = float(np.fmax.reduce(column, initial=span[1]))
        missed = Rows.joined([self.near_misses, rows.where(~meets & is_measured)])
        shortfalls = self._goal.shortfalls(missed.values).sum(axis=0)
        self.near_misses = missed.where(np.argsort(shortfalls, kind="stable")[:_NEAR_MISSES])
        return rows.where(matches)

    def _unlike_ones(self, rows: Rows, meets: Mask) -> Mask:
        matches = np.zeros_like(meets)
        for row in np.flatnonzero(meets):
            number = int(rows.numbers[row])
            if len(self.kept) == self.count:
                break
            plan = self._plan(number)
            if all(unlikeness(plan, self._plan(each)) >= self._unlike for each in self.kept):
                matches[row], self._plans[number] = True, plan
                self.kept.append(number)
        return matches

    def _plan(self, number: int) -> Plan:
        if number in self._plans:
            return self._plans[number]
        plan = plan_of(World(self.cases.recipe.with_changes(self.cases.changes(number)), {}))
        return self._plans.setdefault(number, plan) if number in self.kept else plan


@announced("Searching", "seeds")
def search(
    recipe: Recipe,
    rules: Iterable[str] | str,
    count: int = 5,
    *,
    budget: int | None = None,
    first_seed: checks.Seed = 0,
    metrics: Wanted = None,
    unlike: float = 0,
    executor: Executor | None = None,
    reshape: Reshape | None = None,
    progress: Progress | None = None,
) -> "DataFrame":
    """The first `count` seeds that meet every rule, in order, with their metrics.

    It tries at most `budget` seeds: 1,000, or a million if the rules are all on the dungeon. If
    that is too few, it warns. `metrics` adds columns, and any functions that the rules name. The
    table's `attrs` hold `summary`, `tried`, `pass_rate`, `hardest_rule` and `near_misses`.
    With `unlike`, each match differs from all earlier ones in at least that share of its plan.

    >>> search(Recipe(), ["dungeon.boss_distance >= 11"], count=2).attrs["hardest_rule"]
    'dungeon.boss_distance >= 11'
    """
    job = Search(as_recipe(recipe, reshape), rules, count, budget, first_seed, metrics, unlike)
    parts = []
    with closing(job.run(executor)) as batches:
        for matches in batches:
            parts += [matches] * bool(len(matches.numbers))
            if progress:
                progress(job.tried, len(job.cases))
    table, near = (
        as_frame(job.cases, job.metrics, rows).drop(columns="error")
        for rows in (Rows.joined([Rows.none(job.metrics), *parts]), job.near_misses)
    )
    table.attrs = {name: getattr(job, name) for name in ("tried", "pass_rate", "hardest_rule")}
    table.attrs |= {"summary": job.summary(), "near_misses": near.to_dict("records")}
    if job.found < job.count:
        misses = f" The nearest misses:\n{near.to_string(index=False)}" * bool(len(near))
        warnings.warn(job.summary() + misses, stacklevel=3)
    return table
