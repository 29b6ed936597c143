"""The numbered entrances on both maps, which choose the dungeon shown."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from bokeh.models import Scatter
from bokeh.plotting import figure

from playground.app.state.plan import Scope
from playground.app.state.scene import Columns, Layer, Scene
from playground.app.views.plots import HIGHLIGHT, label, source
from playground.pipeline.access import AccessStages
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


def layers(scene: Scene) -> Iterator[Layer]:
    inputs = AccessStages.entrances.key(scene.recipe), scene.dungeon_number
    is_shown = "entrances" not in scene.view_state.hidden
    is_free = scene.analysis is None
    for plot, is_visible in (("heightmap", is_free), ("scatter", is_shown)):
        draw = partial(_markers, scene, is_visible)
        yield Layer(f"{plot}-entrances", is_visible and inputs, draw, needs=Scope.DRAFT)


def entrance_at(scene: Scene, plot: str, x: float, y: float) -> int | None:
    """The number of the entrance under a click, if there is one."""
    if plot == "scatter" and "entrances" in scene.view_state.hidden:
        return None
    distances = np.hypot(*(scene.world.entrances - (x, y)).T)
    is_hit = distances.min(initial=np.inf) <= _CLICK_PIXELS * scene.screen_pixel(plot)
    return int(distances.argmin()) if is_hit else None


def _markers(scene: Scene, is_visible: bool) -> Columns:
    x, y = scene.world.entrances.T.tolist() if is_visible else ([], [])
    shown = [number == scene.dungeon_number for number in range(len(x))]
    return {
        "x": x,
        "y": y,
        "number": [str(number + 1) for number in range(len(x))],
        "ring": [HIGHLIGHT if is_shown else "white" for is_shown in shown],
        "size": [22 if is_shown else 18 for is_shown in shown],
    }
