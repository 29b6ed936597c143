"""The Analyse tab: an overlay, its markers and its numbers. While it is closed, nothing is made."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any

from bokeh.models import Scatter
from bokeh.plotting import figure

from playground.app.state.frame import Columns, Frame, Layer, Priority
from playground.app.state.plan import Scope
from playground.app.views.markers import ends, markers
from playground.app.views.pictures import Sent, exact
from playground.app.views.plots import as_columns, label, source
from playground.app.views.reports import REPORTS, Report, played_starts
from playground.core.arrays import Picture
from playground.core.images import INK
from playground.pipeline.battle import BattleStages
from playground.pipeline.play import PlayStages
from playground.pipeline.sight import SightStages
from playground.render.canvas import Canvas
from playground.render.labels import ink_on
from playground.render.overlays import OVERLAYS, draw_heat

_COLUMNS = "x", "y", "kind", "shape", "size", "colour", "label", "ink"
_SHAPES = {
    "start": ("circle", 27),
    "flag": ("square", 17),
    "end": ("diamond", 33),
    "chokepoint": ("hex", 18),
}


def add_to(plot: figure) -> None:
    data = source("markers", *_COLUMNS)
    plot.add_glyph(
        data,
        Scatter(size="size", marker="shape", fill_color="colour", line_color=INK, line_width=1.5),
    )
    plot.add_glyph(data, label("label", "ink"))


def layers(frame: Frame) -> Iterator[Layer]:
    inputs = appearance(frame)
    is_flat = not frame.view_state.in_3d and frame.analysis in OVERLAYS
    # Closing an analysis takes nothing but the land.
    needs = Scope.DRAFT if frame.analysis else Scope.LAND
    framed = inputs and (inputs, frame.framing("heightmap"))
    yield Layer("overlay", is_flat and framed, lambda: _overlay(frame, is_flat), needs=needs)
    yield Layer("markers", framed, lambda: _markers(frame), needs=needs)
    is_behind = frame.plan.scope < needs
    yield Layer("analysis-behind", is_behind, lambda: is_behind, has_draft=False)
    if frame.analysis:
        inputs = inputs, frame.analysis == "starts" and BattleStages.standings.key(frame.recipe)
        report = partial(_report, frame, hash(inputs))
        yield Layer("report", inputs, partial(report, REPORTS[frame.analysis]), needs=needs)
        if frame.analysis == "starts":
            yield Layer(
                "late-report", inputs, partial(report, played_starts), priority=Priority.LATE
            )


def appearance(frame: Frame) -> Hashable:
    recipe, view_state = frame.recipe, frame.view_state
    stage, looks = {
        None: (None, None),
        "travel": (PlayStages.chokepoints, view_state.route),
        "starts": (BattleStages.estimate, None),
        "supply": (PlayStages.supply, view_state.hour),
        "control": (PlayStages.control, None),
        "sight": (SightStages.flag_views, view_state.sighting),
        "playtest": (BattleStages.playtested, frame.playtest),
        "watch": (BattleStages.playtested, None),
    }[frame.analysis]
    return stage and (frame.analysis, stage.key(recipe), looks)


def drape(picture: Picture, canvas: Canvas, frame: Frame) -> None:
    if frame.analysis == "playtest":
        tally = frame.playtest and frame.playtest.tally
        draw_heat(picture, canvas, tally.heat if tally else None)
    elif frame.analysis in OVERLAYS:
        OVERLAYS[frame.analysis].draw(picture, canvas, ends(frame))


def _overlay(frame: Frame, is_shown: bool) -> Sent:
    if not is_shown or (canvas := frame.canvas("heightmap")) is None:
        return None
    picture = canvas.viewport.clear_picture()
    drape(picture, canvas, frame)
    return exact(picture, canvas.viewport)


def _markers(frame: Frame) -> Columns:
    rows = [
        (*each.at, each.kind, *_SHAPES[each.kind], each.colour, each.label, ink_on(each.colour))
        for each in markers(frame)
    ]
    return as_columns(rows, *_COLUMNS)


def _report(frame: Frame, subject: int, write: Callable[[Frame], Report]) -> dict[str, Any]:
    """A late report takes the place of one with the same `subject`."""
    key = OVERLAYS[frame.analysis].entries() if frame.analysis in OVERLAYS else []
    is_running = bool(frame.analysis == "playtest" and frame.playtest and frame.playtest.is_running)
    return {**write(frame)._asdict(), "key": key, "is_running": is_running, "subject": str(subject)}
