"""The heights along a line drawn on the map."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from bokeh.models import DataRange1d, HoverTool, Line, Scatter
from bokeh.plotting import figure

from playground.app.state.frame import Columns, Frame, Layer, Priority
from playground.app.state.plan import Scope
from playground.app.state.view_state import ViewState
from playground.app.views.markers import ends
from playground.app.views.plots import HIGHLIGHT, label, quieten, source
from playground.core.arrays import Floats
from playground.core.images import INK
from playground.core.text import tr
from playground.pipeline.detail import DetailStages
from playground.pipeline.sight import SightStages
from playground.scene.kinds import TREES

_POINTS = 400


def add_to(*maps: figure) -> None:
    line = source("profile-line", "x", "y", "letter")
    for plot in maps:
        plot.add_glyph(line, Line(line_color=HIGHLIGHT, line_width=2.5))
        plot.add_glyph(line, Scatter(size=17, fill_color=HIGHLIGHT, line_color="white"))
        plot.add_glyph(line, label("letter", INK, style="normal"))


def build_chart() -> figure:
    data = source("profile-heights", "distance", "floor", "ground", "surface", "tops")
    data.data = {column: [0, 1] for column in data.data}  # Ranges need something to fit.
    chart = figure(
        name="profile",
        x_range=DataRange1d(range_padding=0, syncable=False),
        y_range=DataRange1d(range_padding=0.08, syncable=False),
        x_axis_label=tr("metres from A to B"),
        y_axis_label=tr("height, m"),
        tools="",
        toolbar_location=None,
        sizing_mode="stretch_both",
        min_border_right=14,
    )
    chart.varea("distance", "floor", "ground", source=data, color="#a58d6b", alpha=0.55)
    chart.varea("distance", "ground", "surface", source=data, color="#4a9fc2", alpha=0.75)
    chart.varea("distance", "surface", "tops", source=data, color=TREES.colour, alpha=0.7)
    sight = source("sight-line", "xs", "ys", "colour")
    chart.multi_line("xs", "ys", source=sight, color="colour", line_width=2)
    outline = chart.line("distance", "ground", source=data, color="#a5773a", line_width=1.5)
    tip = tr("{height} m at {distance} m", height="@ground{0.0}", distance="@distance{0}")
    chart.add_tools(HoverTool(tooltips=tip, mode="vline", renderers=[outline]))
    quieten(chart)
    return chart


def is_wanted(view_state: ViewState) -> bool:
    """Whether the chart is shown, or is about to be."""
    is_sight = (view_state.tab, view_state.analysis) == ("analyse", "sight")
    return is_sight or view_state.tool == "profile" or view_state.line is not None


def layers(frame: Frame) -> Iterator[Layer]:
    """For sight, the chart follows the line from the observer to the target."""
    recipe, is_sight = frame.recipe, frame.analysis == "sight"
    line = None if is_sight else frame.view_state.line
    sighting = is_sight and (frame.view_state.sighting, SightStages.skyline.key(recipe))
    is_shown = bool(line or sighting)
    yield Layer("profiling", is_shown, lambda: is_shown, has_draft=False)
    yield Layer(
        "profile-line", line and (line, recipe.extent), lambda: _ends(frame), has_draft=False
    )
    if is_shown:
        needs = Scope.DRAFT if is_sight else Scope.LAND
        yield Layer("sight-line", sighting, lambda: _sight_line(frame), needs=needs)
        inputs = line, sighting, DetailStages.cover.key(recipe)
        draw = partial(_skyline if is_sight else _heights, frame)
        yield Layer("profile-heights", inputs, draw, needs=needs, priority=Priority.SIDE)


def _on_map(frame: Frame) -> np.ndarray:
    return np.asarray(
        np.clip(np.reshape(frame.view_state.line or (), (-1, 2)), 0, frame.recipe.extent)
    )


def _ends(frame: Frame) -> Columns:
    x, y = ([], []) if frame.analysis == "sight" else _on_map(frame).T.tolist()
    return {"x": x, "y": y, "letter": ["A", "B"][: len(x)]}


def _heights(frame: Frame) -> Columns:
    start, end = _on_map(frame)
    points = np.linspace(start, end, _POINTS)
    ground = frame.plan.pipeline.heightfield.elevation(points)
    surface = np.maximum(ground, frame.plan.pipeline.land.water_level(points))
    return _bands(np.linspace(0, math.dist(start, end), _POINTS), ground, surface, surface)


def _skyline(frame: Frame) -> Columns:
    line = frame.world.sight_line(*ends(frame))
    is_wet = frame.world.pipeline.land.water_level(line.points) >= line.ground - 1e-3
    bed = np.where(is_wet, np.minimum(frame.world.elevation(line.points), line.ground), line.ground)
    return _bands(line.distances, bed, line.ground, line.tops)


def _bands(distance: Floats, ground: Floats, surface: Floats, tops: Floats) -> Columns:
    floor = np.full(len(ground), ground.min() - 0.1 * np.ptp(ground) - 1)
    return {
        "distance": distance,
        "floor": floor,
        "ground": ground,
        "surface": surface,
        "tops": tops,
    }


def _sight_line(frame: Frame) -> Columns:
    """Blue as far as it is clear, and orange beyond."""
    if frame.analysis != "sight":
        return {"xs": [], "ys": [], "colour": []}
    line = frame.world.sight_line(*ends(frame))
    cut = -1 if line.cut is None else line.cut
    parts = [[0, cut], [cut, -1]]
    return {
        "xs": line.distances[parts].tolist(),
        "ys": line.line[parts].tolist(),
        "colour": ["#3d9bd8", "#d55e00"],
    }
