"""The edges of water and woods as strokes, from which a distance can be measured exactly."""

import numpy as np
from contourpy import contour_generator

from playground.core.arrays import Field, Floats, Mask, Points, with_border
from playground.core.shapes import nearest_strokes, strokes_along
from playground.generators.terrain.ground import Ground, any_corner, discs, greatest_corner
from playground.generators.terrain.waters import Waters

_TINY = np.float32(1e-6)
# In cells.
_REACHES = 1, 3, 12, 48, np.inf


def flooding(waters: Waters, body: Mask, wrap: bool) -> Field:
    """Above 0 under this water, and below 0 elsewhere. It crosses 0 where the ground leaves it."""
    level = greatest_corner(greatest_corner(with_border(waters.level, wrap)))
    depth = np.maximum(abs(level - waters.heights), _TINY)
    return np.asarray(np.where(body, depth, -depth))


def outline_of(field: Field, spacing: float) -> Floats:
    """Strokes in metres, where the field crosses 0."""
    lines: list[Points] = contour_generator(z=field).lines(0)  # type: ignore[assignment]
    return strokes_along([line * spacing for line in lines], 0)


def shore_samples(water: Mask, cells: Mask, spacing: float) -> Floats:
    """As discs: the samples of finer water that touch land, in these cells of the working grid."""
    rows, columns = np.nonzero(water & any_corner(any_corner(with_border(~water, False))))
    step = (len(water) - 1) // len(cells)
    is_in = cells[
        (rows // step).clip(max=len(cells) - 1), (columns // step).clip(max=cells.shape[1] - 1)
    ]
    return discs(np.column_stack([columns, rows])[is_in] * spacing, spacing / 2)


def distances_from(strokes: Floats, points: Points, ground: Ground) -> Floats:
    """In metres from their edges, and 0 on them. On a wrapped map it is the short way round."""
    reaches = (reach * ground.spacing for reach in _REACHES)
    return nearest_strokes(points, ground.past_the_join(strokes), *reaches)[0].clip(0)
