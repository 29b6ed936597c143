"""The live map's metrics, in the Explore tab."""

from collections.abc import Iterator

from playground.app.state.frame import Frame, Layer, Priority
from playground.core.text import tr
from playground.explore.catalogue import METRICS, Metric
from playground.explore.galleries import format_value
from playground.explore.metrics import choose, measure
from playground.world import World


def layers(frame: Frame) -> Iterator[Layer]:
    if (frame.view_state.tab, frame.view_state.question) == ("explore", "metrics"):
        inputs = frame.recipe, *METRICS.values()
        yield Layer("metrics", inputs, lambda: _rows(frame.world), priority=Priority.LATE)


def _rows(world: World) -> list[tuple[str, ...]]:
    return [_row(metric, world) for metric in choose(None, world.recipe)]


def _row(metric: Metric, world: World) -> tuple[str, ...]:
    """A user's metric that fails says so in its own row."""
    try:
        value, text = format_value(measure(world, [metric])[metric.name]), tr(metric.description)
    except ValueError as error:
        value, text = "", str(error)
    return metric.name, value, tr(metric.unit), text
