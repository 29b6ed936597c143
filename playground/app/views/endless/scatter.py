"""The scatter of endless land, and the entrances on both maps."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Columns, Layer, Priority
from playground.app.views import entrances, scatter
from playground.app.views.pictures import Sent, sent
from playground.core.images import rgba
from playground.core.text import tr, trn
from playground.generators.endless import model as m
from playground.generators.endless.units import LAST_TREE_LEVEL
from playground.render.endless.canvas import EndlessCanvas
from playground.render.endless.flat import faint_land
from playground.render.painting import draw_dots, lay_over
from playground.scene.kinds import ENTRANCES, TREES, Kind, endless_things, scattered_kinds
from playground.scene.objects import Shape

# The opacity of the densest woods, from too far to show their trees.
_WOODS = 150


def layers(frame: EndlessFrame) -> Iterator[Layer]:
    hidden, in_view = frame.view_state.hidden, (frame.land_key, frame.framing("scatter"))
    inputs = in_view, hidden, frame.camera.is_dark
    yield Layer("trees", inputs, lambda: _picture(frame), priority=Priority.THROTTLED)
    legend = [
        (kind.group, kind.legend_label, scatter.ink(frame, kind.colour), kind.group not in hidden)
        for kind in _kinds(frame)
    ]
    yield Layer("kinds", tuple(legend), lambda: legend, has_draft=False)
    yield Layer("tree-summary", in_view, lambda: _summary(frame), priority=Priority.LATE)
    yield from scatter.selection_layers(frame)
    for plot, is_shown in (("heightmap", True), ("scatter", ENTRANCES.group not in hidden)):
        yield Layer(
            f"{plot}-entrances",
            is_shown and frame.dungeon_key,
            partial(_markers, frame, is_shown),
            has_draft=False,
            priority=frame.dungeon_priority,
        )


def _kinds(frame: EndlessFrame) -> list[Kind]:
    kinds = scattered_kinds(frame.recipe)
    return [TREES, ENTRANCES, *(kind for kind in kinds if kind.shape is Shape.PROP)]


def _canvas(frame: EndlessFrame) -> EndlessCanvas:
    """The chunks of the main picture, which has as many things as are made for it."""
    return frame.land_under(frame.viewport("scatter"), max(frame.level, 0))


def _picture(frame: EndlessFrame) -> Sent:
    canvas, hidden = _canvas(frame), frame.view_state.hidden
    picture, life = faint_land(canvas), canvas.life
    if canvas.level > LAST_TREE_LEVEL and TREES.group not in hidden:
        woods = np.empty_like(picture)
        woods[:] = rgba(scatter.ink(frame, TREES.colour))
        woods[..., 3] = _WOODS * canvas.of_life(m.FOREST).clip(0, 1)
        lay_over(picture, woods, woods[..., 3] > 0)
    for kind, objects in endless_things(life):
        if kind.group not in hidden and kind is not ENTRANCES:
            radius = scatter.dot_radius(frame, kind, objects)
            colour = scatter.ink(frame, kind.colour)
            draw_dots(picture, canvas.viewport, objects.points, radius, colour)
    return sent(frame, picture, canvas.viewport, is_clear=True)


def _summary(frame: EndlessFrame) -> str:
    if frame.level > LAST_TREE_LEVEL:
        return tr("Zoom in to see each tree")
    trees = _canvas(frame).life.trees.points
    count = int(((trees >= frame.box[:2]) & (trees < frame.box[2:])).all(axis=1).sum())
    return trn("{count:,} tree", "{count:,} trees", count)


def _markers(frame: EndlessFrame, is_shown: bool) -> Columns:
    found, chosen = frame.entrances if is_shown else [], frame.entrance
    points = np.reshape([point for point, _ in found], (-1, 2))
    is_chosen = [seed == chosen[1] for _, seed in found]
    return entrances.marker_columns(points, [""] * len(found), is_chosen)


def entrance_at(frame: EndlessFrame, plot: str, x: float, y: float) -> int | None:
    """The seed of the entrance under a click, if there is one."""
    points = np.reshape([point for point, _ in frame.entrances], (-1, 2))
    number = entrances.marker_at(frame, plot, points, x, y)
    return None if number is None else frame.entrances[number][1]
