"""What the HoloViews elements of maps and of endless land share: their frames, and a dungeon's."""

import math
from functools import partial
from typing import Any

import holoviews as hv
import numpy as np

from playground.core.arrays import Picture
from playground.core.images import as_hex
from playground.core.shapes import Box
from playground.generators.dungeon.model import Dungeon
from playground.generators.dungeon.picture import (
    BOSS_COLOUR,
    DOOR_COLOUR,
    START_COLOUR,
    room_colours,
)
from playground.scene.kinds import Kind
from playground.scene.objects import Objects

PICTURE_SIZE = 800
"""In pixels along the longer side."""
_FRAME = 400
_FEW_POINTS = 20_000

Range = tuple[float, float] | None


def axes_of(whole: Box) -> list[Any]:
    return [hv.Dimension(name, unit="m", range=whole[at::2]) for at, name in enumerate("xy")]


def picture_element(pixels: Picture, box: Box, whole: Box) -> Any:
    """`whole` is what the plot shows until it is zoomed."""
    # HoloViews takes the first row for the one with the greatest y.
    picture = hv.RGB(pixels[::-1], axes_of(whole), bounds=box)
    return framed(picture, whole, hover_tooltips=[("x", "$x{0,0.0} m"), ("y", "$y{0,0.0} m")])


def height_element(x: np.ndarray, y: np.ndarray, metres: np.ndarray, whole: Box) -> Any:
    image = hv.Image((x, y, metres), axes_of(whole), hv.Dimension("height", unit="m"))
    return framed(image, whole, cmap="cividis", colorbar=True, tools=["hover"])


def point_element(placed: list[tuple[Kind, Objects]], whole: Box) -> Any:
    x, y = np.vstack([each.points for _, each in placed]).T
    names = np.repeat([kind.name for kind, _ in placed], [len(each.points) for _, each in placed])
    variants = np.concatenate([each.labels for _, each in placed])
    points = hv.Points((x, y, names, variants), axes_of(whole), ["kind", "variant"])
    colours = {kind.name: kind.colour for kind, _ in placed}
    return framed(
        points, whole, color="kind", cmap=colours, size=3, show_legend=False, tools=["hover"]
    )


def dungeon_element(dungeon: Dungeon | None, floor: int) -> Any:
    """In cells, so it shares no axis with the maps. With no dungeon there, it is empty."""
    floors = dungeon.floors if dungeon else ()
    rooms, links = [], np.empty((0, 2), int)
    if floor < len(floors):
        shown = floors[floor]
        colours = list(map(as_hex, room_colours(shown).tolist()))
        colours[shown.start], colours[shown.boss] = START_COLOUR, BOSS_COLOUR
        roles, links = shown.roles, shown.links
        rooms = [
            (x, y, room, shown.distance[room], roles.get(room, ""), colours[room])
            for room, (x, y) in enumerate(shown.rooms.tolist())
        ]
    nodes = hv.Nodes(rooms, ["column", "row", "room"], ["distance", "role", "colour"])
    cells = np.array([room[:2] for room in rooms] or [(0, 0)])
    middle, half = (
        (cells.min(axis=0) + cells.max(axis=0)) / 2,
        0.55 * np.ptp(cells, axis=0).max() + 1,
    )
    (left, top), (right, bottom) = (middle - half).tolist(), (middle + half).tolist()
    return framed(
        hv.Graph((links, nodes)).opts(xlim=(left, right), ylim=(top, bottom), backend="bokeh"),
        (left, top, right, bottom),
        node_color="colour",
        node_marker="square",
        node_line_color=None,
        node_size=float(np.clip(90 / math.sqrt(len(rooms) or 1), 3, 22)),
        edge_color=DOOR_COLOUR,
        hover_tooltips=["room", "distance", "role"],
        xaxis=None,
        yaxis=None,
    )


def framed(element: Any, box: Box, **options: Any) -> Any:
    """y runs south, so its axis is turned over."""
    across, down = _frame_size(box)
    hooks = [_without_webgl, partial(_reframe, box)]
    frame = {"frame_width": across, "frame_height": down, "hooks": hooks}
    return element.opts(invert_yaxis=True, backend="bokeh", **frame, **options)


def _frame_size(box: Box) -> tuple[int, ...]:
    sides = box[2] - box[0], box[3] - box[1]
    return tuple(max(round(_FRAME * side / max(sides)), 1) for side in sides)


def _without_webgl(plot: Any, element: Any) -> None:
    """An image or a few points gain nothing by it, and with no graphics card it is much slower."""
    is_light = isinstance(element, hv.Image) or len(element) <= _FEW_POINTS
    # Bokeh cannot change it once the plot is shown, by when `_reframe` has noted a box.
    if is_light and not plot.overlaid and "box" not in plot.handles:
        plot.state.output_backend = "canvas"


def _reframe(box: Box, plot: Any, _element: Any) -> None:
    """HoloViews either keeps a plot's first frame for good, or drops the zoom with every change."""
    before, plot.handles["box"] = plot.handles.get("box", box), box
    if box == before:
        return
    (left, top, right, bottom), figure = box, plot.state
    figure.x_range.update(start=left, end=right, reset_start=left, reset_end=right)
    figure.y_range.update(start=bottom, end=top, reset_start=bottom, reset_end=top)
    if (figure.frame_width, figure.frame_height) == _frame_size(before):  # Not the user's own.
        figure.frame_width, figure.frame_height = _frame_size(box)
