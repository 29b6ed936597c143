"""The lines and handles that the Edit tool shows, and the marks of promises that were not kept."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from bokeh.models import MultiLine, Scatter
from bokeh.plotting import figure

from playground.app.editing.editable import EditableShape
from playground.app.editing.shapes import missing_points, shapes_of, sort_of
from playground.app.state.choices import EDITS
from playground.app.state.frame import Columns, Frame, Layer
from playground.app.state.plan import Scope
from playground.app.views.plots import HIGHLIGHT, as_columns, label, source
from playground.core.images import INK
from playground.core.text import marked, tr
from playground.pipeline.places import PlaceStages
from playground.pipeline.surface import SurfaceStages
from playground.recipe.sections.arena import has_arena

_WARNING = "#ffc42e"
# In pixels.
_CENTRE, _POINT, _MIDDLE = 9, 8, 4
_LINES = "xs", "ys", "colour", "dash", "width"
_HANDLES = "x", "y", "size", "colour", "shape"
_FAULTS = "x", "y", "label"
_DRAWING_HINTS = {"place": marked("Click where it goes."), "span": marked("Click each end.")}


def add_to(plot: figure) -> None:
    lines = source("edit-lines", *_LINES)
    plot.add_glyph(lines, MultiLine(line_color="colour", line_dash="dash", line_width="width"))
    handles = source("edit-handles", *_HANDLES)
    plot.add_glyph(
        handles, Scatter(size="size", marker="shape", fill_color="colour", line_color=INK)
    )
    faults = source("faults", *_FAULTS)
    plot.add_glyph(faults, Scatter(size=22, marker="diamond", fill_color=_WARNING, line_color=INK))
    plot.add_glyph(faults, label("label", INK))


def layers(frame: Frame) -> Iterator[Layer]:
    recipe, view_state = frame.recipe, frame.view_state
    generated = PlaceStages.rings.key(recipe)
    shown = generated, view_state.selected, frame.screen_pixel("heightmap"), view_state.edit
    # An unfinished shape stays in view, so that another tool can be used between its points.
    inputs = view_state.tool == "edit" and shown, view_state.sketch
    yield Layer("edit-lines", inputs, lambda: _lines(frame))
    yield Layer("edit-handles", inputs, lambda: _handles(frame))
    is_drawing = view_state.tool == "edit" and not (frame.analysis or view_state.in_3d)
    is_sketching, can_finish = (
        is_drawing and bool(view_state.sketch),
        not missing_points(view_state),
    )
    yield Layer("sketching", is_sketching, lambda: is_sketching, has_draft=False)
    yield Layer("can-finish", can_finish, lambda: can_finish, has_draft=False)
    _, hint = EDITS[view_state.edit]
    if view_state.edit == "draw":
        hint = _DRAWING_HINTS.get(sort_of(view_state.drawn), hint)
    yield Layer("editing-hint", hint, lambda: tr(hint), has_draft=False)
    has_features = bool(recipe.features) or has_arena(recipe)
    judged = has_features and SurfaceStages.ground.key(recipe), recipe.travel.max_slope
    yield Layer("faults", judged, lambda: _faults(frame, has_features), needs=Scope.DRAFT)


def _shapes(frame: Frame) -> list[EditableShape]:
    return shapes_of(frame.recipe, frame.plan.placed) if frame.view_state.tool == "edit" else []


def _is_selected(shape: EditableShape, frame: Frame) -> bool:
    return (shape.group, shape.number) == frame.view_state.selected


def _lines(frame: Frame) -> Columns:
    lines: list[tuple[Any, ...]] = []
    for shape in _shapes(frame):
        width = 4 if _is_selected(shape, frame) else 2
        lines.append((*shape.shown(shape.line).T, shape.colour, "solid", width))
        for twin in frame.recipe.symmetry.images(shape.line)[1:]:
            lines.append((*shape.shown(twin).T, shape.colour, "dotted", 1))
        if shape.group == "ruins":
            lines += [(*arm.T, shape.colour, "dotted", 2) for arm in np.split(shape.points, 2)]
    if frame.view_state.sketch:
        lines.append((*np.transpose(frame.view_state.sketch), HIGHLIGHT, "solid", 2))
    return as_columns([(x.tolist(), y.tolist(), *rest) for x, y, *rest in lines], *_LINES)


def _handles(frame: Frame) -> Columns:
    """In the order in which the keyboard visits them."""
    rows: list[tuple[Any, ...]] = []
    for shape in _shapes(frame) if frame.view_state.edit != "draw" else ():
        colour = HIGHLIGHT if _is_selected(shape, frame) else shape.colour
        middles = shape.middles(frame.screen_pixel("heightmap"))
        rows.append((*shape.centre.tolist(), _CENTRE, colour, "square"))
        for number in shape.handles:
            rows.append((*shape.points[number].tolist(), _POINT, colour, "circle"))
            if number + 1 in middles and frame.view_state.edit == "move":
                rows.append((*middles[number + 1].tolist(), _MIDDLE, colour, "circle"))
    rows += [(*point, _POINT + 2, HIGHLIGHT, "circle") for point in frame.view_state.sketch]
    return as_columns(rows, *_HANDLES)


def _faults(frame: Frame, has_features: bool) -> Columns:
    faults = frame.world.faults if has_features else ()
    return as_columns([(*fault.position, "!") for fault in faults], *_FAULTS)
