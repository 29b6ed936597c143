"""A world as HoloViews elements: in metres from the north-west corner, with north up."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh
import numpy as np

from playground.app.state.frame import Camera, Frame
from playground.app.state.plan import Scope
from playground.app.state.view_state import ViewState
from playground.app.views import heightmap
from playground.app.workarounds import load_scripts
from playground.core import checks
from playground.core.arrays import Picture
from playground.core.images import as_hex
from playground.core.shapes import Box
from playground.generators.dungeon.picture import (
    BOSS_COLOUR,
    DOOR_COLOUR,
    START_COLOUR,
    room_colours,
)
from playground.pipeline.detail import DetailStages
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.places import PlaceStages
from playground.pipeline.relations import RelationStages
from playground.recipe.model import Recipe
from playground.render.canvas import Canvas
from playground.render.viewport import Viewport
from playground.scene.kinds import Kind, placed_key, scattered_kinds
from playground.scene.objects import Objects, Shape
from playground.world import World, as_world

_FRAME = 400
# In samples and pixels along the longer side.
_MOST_SAMPLES, _PICTURE_SIZE = 2049, 800
_FEW_POINTS = 20_000
_DRAFT_PIXELS, _DRAFT_SAMPLES, _DRAFT_POINTS = 280**2, 129, 1500

Range = tuple[float, float] | None


def _heights(world: World) -> Any:
    return _height_image(world.pipeline, _MOST_SAMPLES)


def _draft_heights(frame: Frame) -> Any:
    return _height_image(frame.plan.pipeline, _DRAFT_SAMPLES)


def _height_image(pipeline: Pipeline, samples: int) -> Any:
    """A large map gives every second sample, or fourth, as a browser could not take them all."""
    relief = pipeline.heightfield.relief()
    step = 2 ** math.ceil(math.log2(max((max(relief.heights.shape) - 1) / (samples - 1), 1)))
    metres = relief.heights[::step, ::step] * np.float32(pipeline.height_scale)
    y, x = (np.arange(count) * step * relief.spacing for count in metres.shape)
    image = hv.Image((x, y, metres), _axes(pipeline.recipe), hv.Dimension("height", unit="m"))
    return _as_map(image, pipeline.recipe, cmap="cividis", colorbar=True, tools=["hover"])


def _picture(world: World, x_range: Range = None, y_range: Range = None, **options: Any) -> Any:
    box = _in_view(world.recipe, x_range, y_range)
    return _rgb(world.picture(**{"size": _PICTURE_SIZE, **options}, box=box), box, world.recipe)


def _draft_picture(
    frame: Frame, x_range: Range = None, y_range: Range = None, **options: Any
) -> Any:
    """Overlays and all that is written wait, unless the land and what is on it have not changed."""
    box = _in_view(frame.recipe, x_range, y_range)
    viewport = Viewport.of(box, options.get("size", _PICTURE_SIZE)).at_most(_DRAFT_PIXELS)
    looks = {name: options[name] for name in ("view", "grid", "hour") if name in options}
    camera = Camera({"heightmap": (viewport.columns, viewport.rows)}, box=box)
    frame = replace(frame, view_state=ViewState(**looks), camera=camera)
    if frame.plan.scope is Scope.DRAFT and options.keys() - {"size", *looks}:
        return _picture(frame.world, x_range, y_range, **options)
    canvas = Canvas(frame.plan.pipeline, viewport, frame.view_state.hour, is_draft=True)
    return _rgb(heightmap.draw(frame, canvas), box, frame.recipe)


def _in_view(recipe: Recipe, x_range: Range, y_range: Range) -> Box:
    width, height = recipe.extent
    left, right = np.clip(sorted(x_range or (0, width)), 0, width)
    top, bottom = np.clip(sorted(y_range or (0, height)), 0, height)
    # HoloViews gives ranges of NaN before the first drawing, and those have no area either.
    has_area = right - left > 0.01 and bottom - top > 0.01
    return (left, top, right, bottom) if has_area else (0, 0, width, height)


def _rgb(pixels: Picture, box: Box, recipe: Recipe) -> Any:
    # HoloViews takes the first row for the one with the greatest y.
    picture = hv.RGB(pixels[::-1], _axes(recipe), bounds=box)
    return _as_map(picture, recipe, hover_tooltips=[("x", "$x{0,0.0} m"), ("y", "$y{0,0.0} m")])


def _scatter(world: World) -> Any:
    placed = [(kind, kind.place(world.pipeline)) for kind in scattered_kinds(world.recipe)]
    return _points(placed, world.recipe)


def _draft_scatter(frame: Frame) -> Any:
    """Borrowed points stay out of the new water. Entrances wait, as they do in the app."""
    plan = frame.plan
    kinds = scattered_kinds((plan.placed or frame).recipe)
    placed, nothing = [], Objects.alike(np.empty((0, 2)))
    for kind in kinds:
        world = plan.world_with(kind.shape)
        is_made = kind.shape is not Shape.MARKER or plan.scope is Scope.DRAFT
        placed.append(kind.place(world.pipeline) if world and is_made else nothing)
    stride = sum(len(each.points) for each in placed) // _DRAFT_POINTS + 1
    placed = [each.where(np.s_[::stride]) for each in placed]
    if lender := plan.placed:
        placed = [each.where(plan.footing(lender, each.points)[0]) for each in placed]
    return _points(list(zip(kinds, placed, strict=True)), frame.recipe)


def _points(placed: list[tuple[Kind, Objects]], recipe: Recipe) -> Any:
    x, y = np.vstack([each.points for _, each in placed]).T
    names = np.repeat([kind.name for kind, _ in placed], [len(each.points) for _, each in placed])
    variants = np.concatenate([each.labels for _, each in placed])
    points = hv.Points((x, y, names, variants), _axes(recipe), ["kind", "variant"])
    colours = {kind.name: kind.colour for kind, _ in placed}
    return _as_map(
        points, recipe, color="kind", cmap=colours, size=3, show_legend=False, tools=["hover"]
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


def _axes(recipe: Recipe) -> list[Any]:
    sides = zip("xy", recipe.extent, strict=True)
    return [hv.Dimension(name, unit="m", range=(0, side)) for name, side in sides]


def _as_map(element: Any, recipe: Recipe, **options: Any) -> Any:
    return _framed(element, (0, 0, *recipe.extent), **options)


def _framed(element: Any, box: Box, **options: Any) -> Any:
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


@dataclass(frozen=True)
class Plot:
    draw: Callable[..., Any]
    inputs: Callable[[Recipe], Hashable]
    """A live plot is drawn again only when these change."""
    draft: Callable[..., Any] | None = None
    """It takes a quick draft's frame in place of the world."""
    follows_zoom: bool = False


_PLOTS = {
    "heights": Plot(_heights, DetailStages.cover.key, _draft_heights),
    "picture": Plot(_picture, lambda recipe: recipe, _draft_picture, follows_zoom=True),
    "scatter": Plot(
        _scatter,
        lambda recipe: (placed_key(recipe), RelationStages.entrances.key(recipe)),
        _draft_scatter,
    ),
    "dungeon": Plot(_dungeon, PlaceStages.dungeons.key),
}


def plot(world: World, name: str = "picture", **options: Any) -> Any:
    """The `heights` as an Image, the `scatter` as Points, a `dungeon` as a Graph, or the `picture`.

    The picture is a `DynamicMap`, drawn again on each zoom, and takes the options of
    `World.picture`. The dungeon takes `entrance` and `floor`, which count from 0.
    """
    world, chosen = as_world(world), chosen_plot(name)
    if not chosen.follows_zoom:
        return chosen.draw(world, **options)
    return hv.DynamicMap(
        lambda **ranges: chosen.draw(world, **ranges, **options), streams=[hv.streams.RangeXY()]
    )


def chosen_plot(name: str) -> Plot:
    if name not in _PLOTS:
        raise checks.refusal("name", name, checks.one_of(_PLOTS))
    load_scripts(hv)
    return _PLOTS[name]
