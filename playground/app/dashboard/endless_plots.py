"""Endless land as HoloViews elements, which are made again for each zoom."""

from collections.abc import Callable
from typing import Any

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from playground.app.dashboard.elements import (
    PICTURE_SIZE,
    Range,
    dungeon_element,
    height_element,
    picture_element,
    point_element,
)
from playground.core.shapes import Box
from playground.endless import Endless
from playground.generators.endless import model as m
from playground.pipeline.mosaics import mosaic
from playground.render.endless.canvas import EndlessCanvas, level_for
from playground.render.viewport import Viewport
from playground.scene.kinds import endless_things

# In samples of level 0: the side of the scatter's first view, and of the most that it shows.
_FIRST_SCATTER, _WIDEST_SCATTER = 512, 1536


def plot_endless(land: Endless, name: str, box: ArrayLike | None = None, **options: Any) -> Any:
    if name == "dungeon":
        return _dungeon(land, **options)
    whole = land.checked_box(box)
    if name == "scatter" and box is None:
        whole = _middle(land, whole, _FIRST_SCATTER)

    def draw(x_range: Range, y_range: Range) -> Any:
        (left, right), (top, bottom) = sorted(x_range or whole[::2]), sorted(y_range or whole[1::2])
        # HoloViews gives ranges of NaN before the first drawing, and those have no area either.
        has_area = right - left > 0.01 and bottom - top > 0.01
        in_view = land.maker.on_plane((left, top, right, bottom)) if has_area else whole
        return _DRAWINGS[name](land, in_view, whole, **options)

    return hv.DynamicMap(draw, streams=[hv.streams.RangeXY()])


def _middle(land: Endless, box: Box, samples: int) -> Box:
    """As much of it as lies within a square of so many samples."""
    (low, high), reach = np.reshape(box, (2, 2)), samples * land.maker.spacing(0) / 2
    middle = (low + high) / 2
    left, top, right, bottom = np.clip([low, high], middle - reach, middle + reach).ravel().tolist()
    return left, top, right, bottom


def _picture(land: Endless, box: Box, whole: Box, size: int = PICTURE_SIZE, **options: Any) -> Any:
    return picture_element(land.picture(size, box=box, **options), box, whole)


def _heights(land: Endless, box: Box, whole: Box) -> Any:
    viewport = Viewport.of(box, PICTURE_SIZE)
    canvas = EndlessCanvas(land.maker, viewport, level_for(land.maker, viewport), is_cached=True)
    return height_element(*viewport.pixel_centres(), canvas.heights, whole)


def _scatter(land: Endless, box: Box, whole: Box) -> Any:
    chunk = mosaic(land.maker, _middle(land, box, _WIDEST_SCATTER), 0, [m.HEIGHT], is_cached=True)
    return point_element(endless_things(chunk), whole)


def _dungeon(land: Endless, seed: int = 0, floor: int = 0) -> Any:
    return dungeon_element(land.dungeon(seed), floor)


_DRAWINGS: dict[str, Callable[..., Any]] = {
    "picture": _picture,
    "heights": _heights,
    "scatter": _scatter,
}
