"""The outlines and handles that the Edit tool shows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from bokeh.models import MultiLine, Scatter
from bokeh.plotting import figure

from playground.app.state.scene import Columns, Layer, Scene
from playground.app.views.plots import HIGHLIGHT, source
from playground.core.arrays import Points
from playground.scatter.ruins import bezier
from playground.world import World

_RUIN_COLOUR = "#5ad1ff"


def add_to(plot: figure) -> None:
    lines = source("edit-lines", "xs", "ys", "colour", "dash")
    plot.add_glyph(lines, MultiLine(line_color="colour", line_dash="dash", line_width=2))
    handles = source("edit-handles", "x", "y", "size", "colour")
    plot.add_glyph(handles, Scatter(size="size", fill_color="colour", line_color="#1d2330"))


def layers(scene: Scene) -> Iterator[Layer]:
    if scene.is_bare:
        return
    # An unfinished town stays in view, so that another tool can be used between its corners.
    inputs = (
        scene.view_state.tool == "edit" and World.rings.key(scene.recipe),
        scene.view_state.sketch,
    )
    yield Layer("edit-lines", inputs, lambda: _lines(scene))
    yield Layer("edit-handles", inputs, lambda: _handles(scene))


def own_outlines(world: World) -> tuple[Points, ...]:
    """On a symmetric map the twins have no handles: they follow."""
    return world.outlines[: len(world.outlines) // world.recipe.symmetry.copies]


def middles(outline: Points) -> Points:
    return (outline + np.roll(outline, -1, axis=0)) / 2


def ruin_curve(world: World) -> Points:
    return world.rings.curve if world.recipe.ruins.count else np.empty((0, 2))


def _lines(scene: Scene) -> Columns:
    lines: list[tuple[Any, str, str]] = []
    if scene.view_state.tool == "edit":
        lines += [(np.vstack([each, each[:1]]), "white", "solid") for each in scene.world.outlines]
        if len(curve := ruin_curve(scene.world)):
            lines.append((bezier(curve, np.linspace(0, 1, 48)), _RUIN_COLOUR, "solid"))
            lines += [(curve[:2], _RUIN_COLOUR, "dotted"), (curve[2:], _RUIN_COLOUR, "dotted")]
    if scene.view_state.sketch:
        lines.append((np.array(scene.view_state.sketch), HIGHLIGHT, "solid"))
    return {
        "xs": [points[:, 0].tolist() for points, _, _ in lines],
        "ys": [points[:, 1].tolist() for points, _, _ in lines],
        "colour": [colour for _, colour, _ in lines],
        "dash": [dash for _, _, dash in lines],
    }


def _handles(scene: Scene) -> Columns:
    groups: list[tuple[Any, int, str]] = []
    if scene.view_state.tool == "edit":
        for outline in own_outlines(scene.world):
            groups += [(middles(outline), 4, "white"), (outline, 8, "white")]
        groups.append((ruin_curve(scene.world), 12, _RUIN_COLOUR))
    groups.append((scene.view_state.sketch, 10, HIGHLIGHT))
    rows = [
        (float(x), float(y), size, colour) for points, size, colour in groups for x, y in points
    ]
    return {
        name: [row[index] for row in rows]
        for index, name in enumerate(("x", "y", "size", "colour"))
    }
