"""The sliders that tuning may move, as a unit cube: each axis is one slider's range."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.checks import refusal
from playground.core.text import tr
from playground.explore.catalogue import Metric
from playground.explore.sensitivity import nudges
from playground.recipe.model import Recipe, parameter_at, parameters_of
from playground.recipe.parameters import Parameter

# A slider's own steps can be too coarse for a narrow range.
_SUBSTEPS = 5


class SliderSpace:
    def __init__(
        self, recipe: Recipe, vary: Iterable[str] | str | None, metrics: Sequence[Metric]
    ) -> None:
        """`vary` names sliders, or sections for all of their sliders that affect the metrics."""
        named = [vary] if isinstance(vary, str) else vary
        self._members = (
            _common(recipe, metrics) if named is None else _named(recipe, named, metrics)
        )
        if not self._members:
            raise ValueError(tr("None of the sliders to vary can change these metrics."))
        self._start = np.array([recipe.value(path) for path in self._members], np.float64)
        lows, highs = np.array([member.slider_ends for member in self._members.values()]).T
        self._lows = np.minimum(lows, self._start)
        self._lengths = np.maximum(highs, self._start) - self._lows

    def to_point(self, changes: Mapping[str, float]) -> Floats:
        values = [
            changes.get(path, start) for path, start in zip(self._members, self._start, strict=True)
        ]
        return np.asarray((values - self._lows) / self._lengths).clip(0, 1)

    def to_changes(self, point: Floats) -> dict[str, float]:
        """The recipe changes for a point: only the sliders that moved, rounded to steps."""
        changes: dict[str, float] = {}
        moves = (point - self.to_point({})) * self._lengths
        for (path, member), start, move in zip(
            self._members.items(), self._start.tolist(), moves.tolist(), strict=True
        ):
            hints, is_whole = member.hints, member.field.annotation is int
            step = 1 if is_whole else (hints.step or 1) / _SUBSTEPS
            if steps := round(move / step):
                value = min(max(round(start + steps * step, 9), hints.low or 0), hints.high or 0)
                changes[path] = int(value) if is_whole else value
        return changes

    def distance(self, changes: Mapping[str, float]) -> float:
        return float(np.sqrt(np.square(self._moves(changes)).sum()))

    def least_moved_first(self, changes: Mapping[str, float]) -> list[str]:
        moves = dict(zip(self._members, abs(self._moves(changes)).tolist(), strict=True))
        return sorted(changes, key=moves.__getitem__)

    def _moves(self, changes: Mapping[str, float]) -> Floats:
        return np.asarray(self.to_point(changes) - self.to_point({}))


def _relevant(recipe: Recipe, metrics: Sequence[Metric]) -> dict[str, Parameter]:
    paths = {path for metric in metrics for path, *_ in nudges(recipe, metric)}
    return {path: member for path, member in parameters_of(recipe).items() if path in paths}


def _common(recipe: Recipe, metrics: Sequence[Metric]) -> dict[str, Parameter]:
    """The relevant sliders of the app's first screen."""
    return {path: each for path, each in _relevant(recipe, metrics).items() if each.hints.common}


def _named(recipe: Recipe, paths: Iterable[str], metrics: Sequence[Metric]) -> dict[str, Parameter]:
    members: dict[str, Parameter] = {}
    for path in paths:
        is_landforms = re.fullmatch(r"landforms(\.[0-9]+)?", str(path))
        recipe.value(f"{path}.name" if is_landforms and is_landforms[1] else path)
        if is_landforms or (member := parameter_at(path, recipe)) is None:
            inside = _relevant(recipe, metrics).items()
            members |= {name: each for name, each in inside if name.startswith(f"{path}.")}
        elif member.is_slider and recipe.value(path) is not None:
            members[path] = member
        else:
            raise refusal("vary", path, tr("a slider such as water.sea_level, or a section"))
    return members
