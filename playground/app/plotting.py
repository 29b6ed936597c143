"""A world as HoloViews elements: in metres from the north-west corner, with north up."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import holoviews as hv
import holoviews.plotting.bokeh
import numpy as np

from playground.app.refreshing import Refresher
from playground.app.workarounds import load_scripts
from playground.core import checks
from playground.core.images import as_hex
from playground.core.shapes import Box
from playground.generators.dungeon.picture import (
    BOSS_COLOUR,
    DOOR_COLOUR,
    START_COLOUR,
    room_colours,
)
from playground.pipeline.access import AccessStages
from playground.pipeline.detail import DetailStages
from playground.pipeline.places import PlaceStages
from playground.recipe.model import Recipe
from playground.scene.kinds import placed_key, scattered_kinds
from playground.world import World, as_world

_FRAME = 400
# In samples and pixels along the longer side.
_MOST_SAMPLES, _PICTURE_SIZE = 2049, 800
_XY = [hv.Dimension("x", unit="m"), hv.Dimension("y", unit="m")]

Range = tuple[float, float] | None


def _heights(world: World) -> Any:
    """A large map gives every second sample, or fourth, as a browser could not take them all."""
    step = 2 ** math.ceil(math.log2(max((max(world.heights.shape) - 1) / (_MOST_SAMPLES - 1), 1)))
    metres = world.heights[::step, ::step] * np.float32(world.height_scale)
    y, x = (np.arange(count) * step * world.spacing for count in metres.shape)
    image = hv.Image((x, y, metres), _XY, hv.Dimension("height", unit="m"))
    return _as_map(image, world, cmap="cividis", colorbar=True, tools=["hover"])


def _picture(world: World, x_range: Range = None, y_range: Range = None, **options: Any) -> Any:
    width, height = world.recipe.extent
    left, right = np.clip(sorted(x_range or (0, width)), 0, width)
    top, bottom = np.clip(sorted(y_range or (0, height)), 0, height)
    box = (
        (left, top, right, bottom)
        if min(right - left, bottom - top) > 0.01
        else (0, 0, width, height)
    )
    pixels = world.picture(**{"size": _PICTURE_SIZE, **options}, box=box)
    # HoloViews takes the first row for the one with the greatest y.
    picture = hv.RGB(pixels[::-1], _XY, bounds=box)
    return _as_map(picture, world, hover_tooltips=[("x", "$x{0,0.0} m"), ("y", "$y{0,0.0} m")])


def _scatter(world: World) -> Any:
    kinds = scattered_kinds(world.recipe)
    placed = [kind.place(world.pipeline) for kind in kinds]
    x, y = np.vstack([each.points for each in placed]).T
    names = np.repeat([kind.name for kind in kinds], [len(each.points) for each in placed])
    variants = np.concatenate([each.labels for each in placed])
    points = hv.Points((x, y, names, variants), _XY, ["kind", "variant"])
    colours = {kind.name: kind.colour for kind in kinds}
    return _as_map(
        points, world, color="kind", cmap=colours, size=3, show_legend=False, tools=["hover"]
    )


def _dungeon(world: World, entrance: int = 0, floor: int = 0) -> Any:
    """In cells, so it shares no axis with the maps. With no dungeon there, it is empty."""
    floors = world.dungeons[entrance].floors if entrance < len(world.dungeons) else ()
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
    return _framed(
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


def _as_map(element: Any, world: World, **options: Any) -> Any:
    width, height = world.recipe.extent
    whole = element.redim.range(x=(0, width), y=(0, height))
    return _framed(whole, (0, 0, width, height), **options)


def _framed(element: Any, box: Box, **options: Any) -> Any:
    """y runs south, so its axis is turned over."""
    across, down = _frame_size(box)
    frame = {"frame_width": across, "frame_height": down, "hooks": [partial(_reframe, box)]}
    return element.opts(invert_yaxis=True, backend="bokeh", **frame, **options)


def _frame_size(box: Box) -> tuple[int, ...]:
    sides = box[2] - box[0], box[3] - box[1]
    return tuple(max(round(_FRAME * side / max(sides)), 1) for side in sides)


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


@dataclass(frozen=True)
class _Plot:
    draw: Callable[..., Any]
    inputs: Callable[[Recipe], Hashable]
    """A live plot is drawn again only when these change."""
    follows_zoom: bool = False


_PLOTS = {
    "heights": _Plot(_heights, DetailStages.cover.key),
    "picture": _Plot(_picture, lambda recipe: recipe, follows_zoom=True),
    "scatter": _Plot(
        _scatter, lambda recipe: (placed_key(recipe), AccessStages.entrances.key(recipe))
    ),
    "dungeon": _Plot(_dungeon, PlaceStages.dungeons.key),
}


def plot(world: World, name: str = "picture", **options: Any) -> Any:
    """The `heights` as an Image, the `scatter` as Points, a `dungeon` as a Graph, or the `picture`.

    The picture is a `DynamicMap`, drawn again on each zoom, and takes the options of
    `World.picture`. The dungeon takes `entrance` and `floor`, which count from 0.
    """
    world, chosen = as_world(world), _chosen(name)
    if not chosen.follows_zoom:
        return chosen.draw(world, **options)
    return hv.DynamicMap(
        lambda **ranges: chosen.draw(world, **ranges, **options), streams=[hv.streams.RangeXY()]
    )


def live_plot(app: Any, name: str, **options: Any) -> Any:
    """`app` has a `recipe` parameter and a `world`."""
    return _LivePlot(app, _chosen(name), options).element


def _chosen(name: str) -> _Plot:
    if name not in _PLOTS:
        raise checks.refusal("name", name, checks.one_of(_PLOTS))
    load_scripts(hv)
    return _PLOTS[name]


class _Drawing(NamedTuple):
    inputs: Hashable = None
    ranges: dict[str, Range] | None = None
    element: Any = None


class _LivePlot:
    """After a change of the recipe it is drawn on a thread, while the last drawing stays up."""

    def __init__(self, app: Any, chosen: _Plot, options: dict[str, Any]) -> None:
        self._app, self._chosen, self._options = app, chosen, options
        self._ranges: dict[str, Range] = {}
        self._last = _Drawing()
        changes = hv.streams.Counter()
        self._refresher = Refresher(self._draw, lambda _: changes.event())
        app.param.watch(self._follow, "recipe")
        self._zoom = hv.streams.RangeXY()
        streams = [changes] + [self._zoom] * chosen.follows_zoom
        self.element = hv.DynamicMap(hv.Callable(self._current, memoize=False), streams=streams)

    async def _follow(self, event: Any) -> None:
        if event.old.extent != event.new.extent:
            # The browser reports only the zooms that the user makes.
            self._zoom.update(x_range=None, y_range=None)
            self._ranges = dict.fromkeys(self._ranges)
        if self._chosen.inputs(event.old) != self._chosen.inputs(event.new):
            await self._refresher.refresh()

    def _current(self, counter: int = 0, **ranges: Range) -> Any:
        self._ranges, last = ranges, self._last
        return last.element if self._refresher.is_busy and last.ranges == ranges else self._draw()

    def _draw(self) -> Any:
        world, ranges, last = self._app.world, self._ranges, self._last
        inputs = self._chosen.inputs(world.recipe)
        if (last.inputs, last.ranges) != (inputs, ranges):
            element = self._chosen.draw(world, **ranges, **self._options)
            self._last = last = _Drawing(inputs, ranges, element)
        return last.element
