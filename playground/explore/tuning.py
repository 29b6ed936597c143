"""Moving a recipe's sliders until its maps meet some rules, and no farther than they need."""

import math
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from playground.core import checks
from playground.core.arrays import Floats
from playground.core.progress import announced
from playground.core.text import tr, trn
from playground.explore.cases import MAX_CASES, Cases
from playground.explore.galleries import format_value
from playground.explore.metrics import Wanted
from playground.explore.rules import Goal
from playground.explore.running import Rows, run
from playground.explore.sliders import SliderSpace
from playground.explore.surrogate import steer
from playground.explore.sweeps import Progress
from playground.recipe.model import Recipe, as_recipe
from playground.recipe.reshaping import Reshape

_TRIALS = 1000
# As shares of a slider's length: how widely the first trials spread, and those of each restart.
_SPREADS = (0.12, 0.25, 0.4)
_PATIENCE = 6
"""Generations without a gain, after which the search starts again."""
_BISECTIONS = 6
# The loss for a map that fails, and for moving a slider over its whole range.
_FAILURE_PENALTY, _CHANGE_PENALTY = 1e3, 0.005


@dataclass(frozen=True, eq=False)
class Trial:
    changes: dict[str, float]
    distance: float
    values: Floats
    """(seeds, metrics)."""
    misses: Floats
    """By rule, over the seeds that come nearest to meeting all."""
    error: str

    @property
    def holds(self) -> bool:
        return not self.misses.any()

    @property
    def loss(self) -> float:
        return float(self.misses.sum() + _CHANGE_PENALTY * self.distance**2)


class Tuning:
    """A search by CMA-ES, and the best recipe so far."""

    def __init__(
        self,
        recipe: Recipe,
        rules: Iterable[str] | str,
        vary: Iterable[str] | str | None = None,
        seeds: Iterable[int] | None = None,
        share: float = 0.8,
        budget: int | None = None,
        metrics: Wanted = None,
    ) -> None:
        self._cases = Cases.of(recipe, seeds)
        self.start, self.goal = recipe, Goal(recipe, rules, metrics)
        self.goal.check_reachable()
        self._space, count = SliderSpace(recipe, vary, self.goal.metrics), len(self._cases)
        self._needed = max(math.ceil(checks.number("share", share, 0, 1) * count - 1e-9), 1)
        budget = min(_TRIALS * count, MAX_CASES) if budget is None else budget
        self.budget = checks.whole_number("budget", budget, count, MAX_CASES)
        self.tried = 0
        """How many maps were measured."""
        self.best: Trial | None = None
        self._known: dict[tuple[tuple[str, float], ...], Trial] = {}
        self._executor: Executor | None = None

    @property
    def recipe(self) -> Recipe:
        return self.start.with_changes(self.best.changes if self.best else {})

    @property
    def holds(self) -> bool:
        return self.best is not None and self.best.holds

    @property
    def blocking_rule(self) -> str | None:
        if self.best is None or self.holds:
            return None
        return self.goal.rules[int(self.best.misses.argmax())].text

    def run(self, executor: Executor | None = None) -> Iterator[None]:
        """It yields after each batch of maps, so that its caller can report or stop."""
        self._executor = executor
        yield from self._try([{}])
        restart = 0
        while not self.holds and self._has_budget:
            before = self.tried
            yield from self._evolve(restart)
            if self.tried == before and restart >= len(_SPREADS):
                break  # Every setting within reach has been tried.
            restart += 1
        if self.holds:
            yield from self._minimise_changes()

    def summary(self) -> str:
        if (best := self.best) is None:
            return ""
        moves = ", ".join(
            tr(
                "{path} from {old} to {new}",
                path=path,
                old=format_value(self.start.value(path)),
                new=format(value, "g"),
            )
            for path, value in best.changes.items()
        )
        maps = trn("{count:,} map was tried.", "{count:,} maps were tried.", self.tried)
        if best.holds:
            result = (
                tr("The rules hold with {moves}.", moves=moves)
                if moves
                else tr("The rules hold already.")
            )
            return " ".join([result, *self._seeds_met(best), maps])
        if best.error:
            return f"{tr('No map could be measured: {errors}', errors=best.error)} {maps}"
        rule = self.goal.rules[number := int(best.misses.argmax())]
        sentences = [
            tr("The rules were not met."),
            tr("The closest recipe has {moves}.", moves=moves)
            if moves
            else tr("No change came closer."),
            tr(
                "{rule} is in the way, at {value}.",
                rule=rule.text,
                value=format_value(self._farthest(best, number)),
            ),
            *self._seeds_met(best),
        ]
        return " ".join([*sentences, maps])

    def own_figures(self) -> dict[str, float]:
        """The metrics of the best recipe's own map, whose seed need not be one of the seeds."""
        cases = Cases.of(self.recipe, None)
        values = Rows.joined(list(run(cases, self.goal.metrics))).values[0].tolist()
        return dict(zip((metric.name for metric in self.goal.metrics), values, strict=True))

    def _seeds_met(self, trial: Trial) -> list[str]:
        """A sentence, if there are several seeds."""
        if len(trial.values) == 1:
            return []
        met = int((~self.goal.shortfalls(trial.values).any(axis=0)).sum())
        return [tr("Seeds that meet them: {met:,} of {count:,}.", met=met, count=len(trial.values))]

    def _farthest(self, trial: Trial, rule: int) -> float:
        """The value that misses a rule by most, on the seeds that come nearest to meeting all."""
        misses = self._misses(trial.values)
        nearest = self._nearest(misses)
        return float(trial.values[nearest[misses[rule, nearest].argmax()], self.goal.columns[rule]])

    def _misses(self, values: Floats) -> Floats:
        return np.minimum(self.goal.shortfalls(values), _FAILURE_PENALTY)

    def _nearest(self, misses: Floats) -> NDArray[np.intp]:
        return np.argsort(misses.sum(axis=0), kind="stable")[: self._needed]

    @property
    def _has_budget(self) -> bool:
        return self.tried + len(self._cases) <= self.budget

    def _evolve(self, restart: int) -> Iterator[None]:
        # Imported late, since nothing else needs it.
        from cmaes import CMA

        assert self.best is not None
        # Every other restart begins at the original recipe, since the best may be a local minimum.
        centre = self._space.to_point({} if restart % 2 else self.best.changes)
        spread = _SPREADS[min(restart, len(_SPREADS) - 1)]
        search = CMA(centre, spread, np.tile([0.0, 1.0], (len(centre), 1)), seed=restart)
        least, stale = math.inf, 0
        while stale < _PATIENCE and self._has_budget and not search.should_stop():
            points = self._steered([search.ask() for _ in range(search.population_size)])
            trials = yield from self._try(list(map(self._space.to_changes, points)))
            if self.holds or len(trials) < len(points):
                return
            losses = [trial.loss for trial in trials]
            search.tell(list(zip(points, losses, strict=True)))
            least, stale = (min(losses), 0) if min(losses) < 0.98 * least else (least, stale + 1)

    def _steered(self, points: list[Floats]) -> list[Floats]:
        """Steer two points in three by the surrogate model. The rest explore."""
        known = [each for each in self._known.values() if np.isfinite(each.values).all()]
        tried = np.array([self._space.to_point(each.changes) for each in known])
        values = np.array([np.median(each.values, axis=0) for each in known])
        return [
            steer(point, tried, values, *self.goal.targets) if known and number % 3 else point
            for number, point in enumerate(points, 1)
        ]

    def _minimise_changes(self) -> Iterator[None]:
        """Put back each slider that is not needed, and then move the rest as little as will do."""
        assert self.best is not None
        for path in self._space.least_moved_first(self.best.changes):
            yield from self._try(
                [{name: to for name, to in self.best.changes.items() if name != path}]
            )
        home, far = self._space.to_point({}), self._space.to_point(self.best.changes)
        low, high = 0.0, 1.0
        for _ in range(_BISECTIONS):
            middle = (low + high) / 2
            trials = yield from self._try([self._space.to_changes(home + middle * (far - home))])
            low, high = (low, middle) if trials and trials[0].holds else (middle, high)

    def _try(self, wanted: list[dict[str, float]]) -> Generator[None, None, list[Trial]]:
        """Measure as many of these changes as the budget allows. None is measured twice."""
        keys, count = [tuple(each.items()) for each in wanted], len(self._cases)
        new = [key for key in dict.fromkeys(keys) if key not in self._known]
        if new := new[: (self.budget - self.tried) // count]:
            cases, parts = replace(self._cases, variations=tuple(map(dict, new))), []
            with closing(run(cases, self.goal.metrics, self._executor)) as batches:
                for rows in batches:
                    parts.append(rows)
                    self.tried += len(rows.numbers)
                    yield
            rows = Rows.joined(parts)
            for number, key in enumerate(new):
                self._record(dict(key), rows.where(slice(number, None, len(new))))
        return [self._known[key] for key in keys if key in self._known]

    def _record(self, changes: Mapping[str, float], rows: Rows) -> None:
        misses = self._misses(rows.values)
        nearest = misses[:, self._nearest(misses)]
        error = next(iter(rows.errors.values())) if len(rows.errors) == len(rows.numbers) else ""
        trial = Trial(
            dict(changes), self._space.distance(changes), rows.values, nearest.mean(axis=1), error
        )
        self._known[tuple(changes.items())] = trial
        if self.best is None or (not trial.holds, trial.loss) < (not self.holds, self.best.loss):
            self.best = trial


@announced("Tuning", "maps")
def tune(
    recipe: Recipe,
    rules: Iterable[str] | str,
    vary: Iterable[str] | str | None = None,
    *,
    seeds: Iterable[int] | None = None,
    share: float = 0.8,
    budget: int | None = None,
    metrics: Wanted = None,
    executor: Executor | None = None,
    reshape: Reshape | None = None,
    progress: Progress | None = None,
) -> Recipe:
    """The recipe with the sliders in `vary` moved until the rules hold, as little as will do.

    The rules are to hold for its own seed, or for a `share` of `seeds`. It tries at most `budget`
    maps, or 1,000 for each seed. If that is too few it gives the closest recipe, and warns with the
    rule that is in the way. `metrics` are any functions that the rules name.

    >>> tune(Recipe(), "dungeon.room_count >= 20", vary=["dungeon.rooms"]).dungeon.rooms
    20
    """
    tuning = Tuning(as_recipe(recipe, reshape), rules, vary, seeds, share, budget, metrics)
    for _ in tuning.run(executor):
        if progress:
            progress(tuning.tried, tuning.budget)
    if not tuning.holds:
        warnings.warn(tuning.summary(), stacklevel=3)
    return tuning.recipe.carrying(None)
