"""The live map's metrics, in the Explore tab."""

from collections.abc import Iterator

from playground.app.state.frame import Frame, Layer, Priority
from playground.core.text import tr
from playground.explore.catalogue import METRICS
from playground.explore.galleries import format_value
from playground.explore.metrics import measure
from playground.world import World


def layers(frame: Frame) -> Iterator[Layer]:
    if (frame.view_state.tab, frame.view_state.question) == ("explore", "metrics"):
        yield Layer("metrics", frame.recipe, lambda: _rows(frame.world), priority=Priority.LATE)


def _rows(world: World) -> list[tuple[str, ...]]:
    return [
        (name, format_value(value), tr(METRICS[name].unit), tr(METRICS[name].description))
        for name, value in measure(world).items()
    ]
