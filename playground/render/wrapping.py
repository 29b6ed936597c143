"""Land that runs on past a wrapped map's seam. West of the seam, x is negative."""

from collections.abc import Callable, Iterator

import numpy as np

from playground.core.arrays import Field
from playground.core.shapes import Box
from playground.render.viewport import Viewport


def around_seam(box: Box, period: float) -> Box:
    """At most one lap of the box. If that crosses the seam, it is moved to where x is 0."""
    left, top, right, bottom = box
    middle, half = (left + right) / 2 % period, min(right - left, period) / 2
    middle -= period * (middle + half > period)
    return middle - half, top, middle + half, bottom


def stitched(
    viewport: Viewport, period: float, draw: Callable[[Viewport], np.ndarray]
) -> np.ndarray:
    """What `draw` gives for each side of the seam, side by side. Its last axis holds channels."""
    west = int((viewport.pixel_centres()[0] < -viewport.pixel / 4).sum())
    if not west:
        return draw(viewport)
    sides = [
        viewport.part(period / viewport.pixel, 0, west, viewport.rows),
        viewport.part(west, 0, viewport.columns - west, viewport.rows),
    ]
    # A slope needs two pixels, so each side is drawn with more than it keeps.
    drawn = (draw(each.part(-1, 0, each.columns + 2, each.rows))[..., 1:-1, :] for each in sides)
    return np.concatenate(list(drawn), axis=-2)


def things_across(box: Box, period: float, find: Callable[[Box], list[Field]]) -> Iterator[Field]:
    """What `find` gives on each side of the seam, as rows that begin with x."""
    left, top, right, bottom = box
    yield from find((max(left, 0), top, right, bottom))
    for rows in find((left + period, top, period, bottom)) if left < 0 else ():
        yield np.column_stack([rows[:, 0] - np.float32(period), rows[:, 1:]])
