"""A world as HoloViews elements: in metres from the north-west corner, with north up."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh
import numpy as np

from playground.app.dashboard.elements import (
    PICTURE_SIZE,
    Range,
    dungeon_element,
    height_element,
    picture_element,
    point_element,
)
from playground.app.dashboard.endless_plots import plot_endless
from playground.app.state.frame import Camera, Frame
from playground.app.state.plan import Scope
from playground.app.state.view_state import ViewState
from playground.app.views import heightmap
from playground.app.workarounds import load_scripts
from playground.core import checks
from playground.core.shapes import Box
from playground.endless import Endless
from playground.pipeline.detail import DetailStages
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.places import PlaceStages
from playground.pipeline.relations import RelationStages
from playground.recipe.model import Recipe
from playground.render.canvas import Canvas
from playground.render.viewport import Viewport
from playground.scene.kinds import placed_key, scattered_kinds
from playground.scene.objects import Objects, Shape
from playground.world import World, as_world

# Along the longer side.
_MOST_SAMPLES = 2049
_DRAFT_PIXELS, _DRAFT_SAMPLES, _DRAFT_POINTS = 280**2, 129, 1500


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
    return height_element(x, y, metres, _whole(pipeline.recipe))


def _picture(world: World, x_range: Range = None, y_range: Range = None, **options: Any) -> Any:
    box = _in_view(world.recipe, x_range, y_range)
    return picture_element(
        world.picture(**{"size": PICTURE_SIZE, **options}, box=box), box, _whole(world.recipe)
    )


def _draft_picture(
    frame: Frame, x_range: Range = None, y_range: Range = None, **options: Any
) -> Any:
    """Overlays and all that is written wait, unless the land and what is on it have not changed."""
    box = _in_view(frame.recipe, x_range, y_range)
    viewport = Viewport.of(box, options.get("size", PICTURE_SIZE)).at_most(_DRAFT_PIXELS)
    looks = {name: options[name] for name in ("view", "grid", "hour") if name in options}
    camera = Camera({"heightmap": (viewport.columns, viewport.rows)}, box=box)
    frame = replace(frame, view_state=ViewState(**looks), camera=camera)
    if frame.plan.scope is Scope.DRAFT and options.keys() - {"size", *looks}:
        return _picture(frame.world, x_range, y_range, **options)
    canvas = Canvas(frame.plan.pipeline, viewport, frame.view_state.hour, is_draft=True)
    return picture_element(heightmap.draw(frame, canvas), box, _whole(frame.recipe))


def _in_view(recipe: Recipe, x_range: Range, y_range: Range) -> Box:
    width, height = recipe.extent
    left, right = np.clip(sorted(x_range or (0, width)), 0, width)
    top, bottom = np.clip(sorted(y_range or (0, height)), 0, height)
    # HoloViews gives ranges of NaN before the first drawing, and those have no area either.
    has_area = right - left > 0.01 and bottom - top > 0.01
    return (left, top, right, bottom) if has_area else (0, 0, width, height)


def _scatter(world: World) -> Any:
    placed = [(kind, kind.place(world.pipeline)) for kind in scattered_kinds(world.recipe)]
    return point_element(placed, _whole(world.recipe))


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
    return point_element(list(zip(kinds, placed, strict=True)), _whole(frame.recipe))


def _dungeon(world: World, entrance: int = 0, floor: int = 0) -> Any:
    return dungeon_element(
        world.dungeons[entrance] if entrance < len(world.dungeons) else None, floor
    )


def _draft_dungeon(frame: Frame, **options: int) -> Any:
    return _dungeon(frame.world, **options)


def _users_own(function: Callable[..., Any], world: World, **options: Any) -> Any:
    """HoloViews names a histogram's axis x too, and would give it the map's range and zoom."""

    def with_own_axes(chart: Any) -> Any:
        own_axes = {"shared_axes": False, "axiswise": True, "framewise": True}
        return chart.opts(clone=True, **own_axes | chart.opts.get(defaults=False).kwargs)

    if not isinstance(result := function(world, **options), hv.core.Dimensioned):
        raise checks.refusal("The function's result", result, "a HoloViews element")
    charts = hv.Histogram, hv.Bars, hv.Distribution, hv.BoxWhisker, hv.Violin
    return result.map(with_own_axes, charts)


def _whole(recipe: Recipe) -> Box:
    return 0, 0, *recipe.extent


@dataclass(frozen=True)
class Plot:
    draw: Callable[..., Any]
    inputs: Callable[[Recipe], Hashable] = lambda recipe: recipe
    """A live plot is drawn again only when these change."""
    draft: Callable[..., Any] | None = None
    """It takes a quick draft's frame in place of the world. With none, it waits for a pause."""
    follows_zoom: bool = False


_PLOTS = {
    "heights": Plot(_heights, DetailStages.cover.key, _draft_heights),
    "picture": Plot(_picture, draft=_draft_picture, follows_zoom=True),
    "scatter": Plot(
        _scatter,
        lambda recipe: (placed_key(recipe), RelationStages.entrances.key(recipe)),
        _draft_scatter,
    ),
    "dungeon": Plot(_dungeon, PlaceStages.dungeons.key, _draft_dungeon),
}


def plot(world: World | Endless, name: str = "picture", **options: Any) -> Any:
    """The `heights` as an Image, the `scatter` as Points, a `dungeon` as a Graph, or the `picture`.

    The picture is a `DynamicMap`, drawn again on each zoom, and takes the options of
    `World.picture`. The dungeon takes `entrance` and `floor`, which count from 0.

    Of endless land, all but the dungeon start at a `box` and follow the zoom. The dungeon takes
    an entrance's `seed`.
    """
    chosen = chosen_plot(name)
    if isinstance(world, Endless):
        return plot_endless(world, name, **options)
    world = as_world(world)
    if not chosen.follows_zoom:
        return chosen.draw(world, **options)
    return hv.DynamicMap(
        lambda **ranges: chosen.draw(world, **ranges, **options), streams=[hv.streams.RangeXY()]
    )


def chosen_plot(name: str | Callable[..., Any]) -> Plot:
    if not (callable(name) or name in _PLOTS):
        raise checks.refusal("name", name, checks.one_of(_PLOTS))
    load_scripts(hv)
    return Plot(partial(_users_own, name)) if callable(name) else _PLOTS[name]
