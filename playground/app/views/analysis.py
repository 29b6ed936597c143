"""The Analyse tab: an overlay, its markers and its numbers. While it is closed, nothing is made."""

from collections.abc import Hashable, Iterator
from typing import Any

from bokeh.models import Scatter
from bokeh.plotting import figure

from playground.app.state.scene import Columns, Layer, Scene
from playground.app.views.markers import ends, markers
from playground.app.views.pictures import Sent, exact
from playground.app.views.plots import as_columns, label, source
from playground.app.views.reports import REPORTS
from playground.core.arrays import Picture
from playground.core.images import INK
from playground.pipeline.battle import BattleStages
from playground.pipeline.play import PlayStages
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


def layers(scene: Scene) -> Iterator[Layer]:
    inputs = appearance(scene)
    is_flat = not scene.view_state.in_3d and scene.analysis in OVERLAYS
    yield Layer(
        "overlay",
        is_flat and (inputs, scene.framing("heightmap")),
        lambda: _overlay(scene, is_flat),
    )
    yield Layer("markers", inputs and (inputs, scene.framing("heightmap")), lambda: _markers(scene))
    if scene.analysis:
        yield Layer("report", inputs, lambda: _report(scene))


def appearance(scene: Scene) -> Hashable:
    recipe, view_state = scene.recipe, scene.view_state
    stage, looks = {
        None: (None, None),
        "travel": (PlayStages.chokepoints, view_state.route),
        "starts": (PlayStages.standings, None),
        "supply": (PlayStages.supply, view_state.hour),
        "control": (PlayStages.control, None),
        "sight": (PlayStages.flag_views, view_state.sighting),
        "playtest": (BattleStages.playtested, scene.playtest),
        "watch": (BattleStages.playtested, None),
    }[scene.analysis]
    return stage and (scene.analysis, stage.key(recipe), looks)


def drape(picture: Picture, canvas: Canvas, scene: Scene) -> None:
    if scene.analysis == "playtest":
        tally = scene.playtest and scene.playtest.tally
        draw_heat(picture, canvas, tally.heat if tally else None)
    elif scene.analysis in OVERLAYS:
        OVERLAYS[scene.analysis].draw(picture, canvas, ends(scene))


def _overlay(scene: Scene, is_shown: bool) -> Sent:
    if not is_shown or (canvas := scene.canvas("heightmap")) is None:
        return None
    picture = canvas.viewport.clear_picture()
    drape(picture, canvas, scene)
    return exact(picture, canvas.viewport)


def _markers(scene: Scene) -> Columns:
    rows = [
        (*each.at, each.kind, *_SHAPES[each.kind], each.colour, each.label, ink_on(each.colour))
        for each in markers(scene)
    ]
    return as_columns(rows, *_COLUMNS)


def _report(scene: Scene) -> dict[str, Any]:
    assert scene.analysis
    key = OVERLAYS[scene.analysis].entries() if scene.analysis in OVERLAYS else []
    is_running = bool(scene.analysis == "playtest" and scene.playtest and scene.playtest.is_running)
    return {**REPORTS[scene.analysis](scene)._asdict(), "key": key, "is_running": is_running}
