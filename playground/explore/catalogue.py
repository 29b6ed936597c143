"""What a metric is, and the built-in ones by name."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from playground.core.plugins import Table, by_value
from playground.core.stages import Stage
from playground.core.text import marked, tr
from playground.explore.definitions import DEFINITIONS, FAMILIES, Function
from playground.world import World

NO_DUNGEON = marked("entrances.count is 0, so this map has no dungeon.")


@dataclass(frozen=True)
class Metric:
    name: str
    unit: str
    description: str
    function: Function
    stage: Stage[Any] | None = None
    """The stage that it reads. None for a custom metric."""
    figure: str | None = None
    """Its name in `FIGURES`, if it is one of those that are computed for many seeds at once."""
    is_whole: bool = False
    is_share: bool = False

    @property
    def label(self) -> str:
        return tr(self.name.rpartition(".")[2].replace("_", " "))

    def __reduce__(self) -> tuple[Any, ...]:
        """Built-in metrics are pickled by name."""
        if self.stage is not None:
            return _built_in, (self.name,)
        return Metric, (self.name, self.unit, self.description, by_value(self.function))


@lru_cache(maxsize=1024)
def _built_in(name: str) -> Metric:
    group, _, item = name.partition(".")
    (unit, is_share, _, is_whole), stage, description, function, figure = (
        FAMILIES[group](item) if group in FAMILIES else DEFINITIONS[name]
    )
    return Metric(name, unit, description, function, stage, figure, is_whole, is_share)


def values_of(metrics: Sequence[Metric], world: World) -> tuple[list[float], list[ValueError]]:
    """A user's function that fails gives NaN and an error that names it, and spoils no other."""
    values, errors = [], []
    for metric in metrics:
        try:
            values.append(float(metric.function(world)))
        except Exception as error:
            if metric.stage is not None:
                raise
            text = tr("The metric {name} failed: {error!r}.", name=metric.name, error=error)
            values.append(math.nan)
            errors.append(ValueError(text))
            errors[-1].__cause__ = error
    return values, errors


class _Metrics(Table[Metric]):
    """It also resolves props.NAME and biomes.NAME, which it cannot list without a recipe."""

    def __missing__(self, key: str) -> Metric:
        return _built_in(key)


METRICS = _Metrics({name: _built_in(name) for name in DEFINITIONS})
