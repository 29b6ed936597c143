"""What a metric is, and the built-in ones by name."""

from dataclasses import dataclass
from typing import Any

from playground.core.plugins import Table, by_value
from playground.core.stages import Stage
from playground.core.text import marked, tr
from playground.explore.definitions import DEFINITIONS, Function, definition_of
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

    def of(self, world: World) -> float:
        """If a user's function fails, the error names it."""
        try:
            return float(self.function(world))
        except Exception as error:
            if self.stage is not None:
                raise
            fault = tr("The metric {name} failed: {error!r}.", name=self.name, error=error)
            raise ValueError(fault) from error

    def __reduce__(self) -> tuple[Any, ...]:
        """Built-in metrics are pickled by name."""
        if self.stage is not None:
            return _built_in, (self.name,)
        return Metric, (self.name, self.unit, self.description, by_value(self.function))


def _built_in(name: str) -> Metric:
    (unit, is_share, _, is_whole), stage, description, function, figure = definition_of(name)
    return Metric(name, unit, description, function, stage, figure, is_whole, is_share)


class _Metrics(Table[Metric]):
    """It also resolves props.NAME and biomes.NAME, which it cannot list without a recipe."""

    def __missing__(self, key: str) -> Metric:
        return _built_in(key)


METRICS = _Metrics({name: _built_in(name) for name in DEFINITIONS})
