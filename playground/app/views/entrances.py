"""The numbered entrances on both maps, which choose the dungeon shown."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from bokeh.models import Scatter
from bokeh.plotting import figure

from playground.app.state.frame import Columns, Frame, Layer
from playground.app.state.plan import Scope
from playground.app.views.plots import HIGHLIGHT, label, source
from playground.core.arrays import Points
from playground.pipeline.relations import RelationStages
from playground.scene.kinds import ENTRANCES

_CLICK_PIXELS = 16


def add_to(*plots: figure) -> None:
    for plot in plots:
        data = source(f"{plot.name}-entrances", "x", "y", "number", "ring", "size")
        plot.add_glyph(
            data,
            Scatter(size="size", line_color="ring", fill_color=ENTRANCES.colour, line_width=2.5),
        )
        plot.add_glyph(data, label("number", "white"))


def layers(frame: Frame) -> Iterator[Layer]:
    inputs = RelationStages.entrances.key(frame.recipe), frame.dungeon_number
    is_shown = "entrances" not in frame.view_state.hidden
    is_free = frame.analysis is None
    for plot, is_visible in (("heightmap", is_free), ("scatter", is_shown)):
        draw = partial(_markers, frame, is_visible)
        yield Layer(f"{plot}-entrances", is_visible and inputs, draw, needs=Scope.DRAFT)


def entrance_at(frame: Frame, plot: str, x: float, y: float) -> int | None:
    """The number of the entrance under a click, if there is one."""
    return marker_at(frame, plot, frame.world.entrances, x, y)


def marker_at(frame: Frame, plot: str, points: Points, x: float, y: float) -> int | None:
    if plot == "scatter" and "entrances" in frame.view_state.hidden:
        return None
    distances = np.hypot(*(points - (x, y)).T)
    is_hit = distances.min(initial=np.inf) <= _CLICK_PIXELS * frame.screen_pixel(plot)
    return int(distances.argmin()) if is_hit else None


def _markers(frame: Frame, is_visible: bool) -> Columns:
    points = frame.world.entrances if is_visible else np.empty((0, 2))
    numbers = range(len(points))
    is_chosen = [number == frame.dungeon_number for number in numbers]
    return marker_columns(points, [str(number + 1) for number in numbers], is_chosen)


def marker_columns(points: Points, labels: list[str], is_chosen: list[bool]) -> Columns:
    x, y = points.T.tolist()
    return {
        "x": x,
        "y": y,
        "number": labels,
        "ring": [HIGHLIGHT if each else "white" for each in is_chosen],
        "size": [22 if each else 18 for each in is_chosen],
    }
