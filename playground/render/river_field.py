"""Where the rivers lie among the pixels of a viewport."""

import math
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats, Indices
from playground.core.resampling import magnified
from playground.core.shapes import perpendicular
from playground.core.threads import banded
from playground.generators.terrain.channels import nearest_channel
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL, X, Y
from playground.generators.terrain.smoothing import blur
from playground.pipeline.pipeline import Pipeline
from playground.render.river_curves import BEND, COLUMNS, FALL, MOUTH, TRAVELLED, RiverCurves
from playground.render.viewport import Viewport

BANK = 0.8
"""In cells: how far from the water a bank may reach."""
NEAR = 0.2
"""In cells: smaller pixels show curves and banks. It is also the step of the grid for blurring."""
# In samples of that grid.
_ROUNDING = 2
# Straight pieces for each point of a curve, at the most.
_MOST_PIECES = 8
# In cells: no river farther from the viewport than this changes a pixel.
_MARGIN = 4


@dataclass(frozen=True, eq=False)
class RiverField:
    """Lengths are in cells, except for `beyond`."""

    pieces: Field
    """Shape (n, 2, columns): the ends of straight pieces of river."""
    nearest: Indices
    """For each pixel by a river, the nearest piece."""
    beyond: Field
    """In pixels: how far outside the nearest bank, up to 1 or more. It is negative in the water."""
    level: Field
    midstream: Field | None = None
    """From near: how far inside the banks, blurred, and fading into still water."""
    bars: Field | None = None
    """From near: the width of the gravel on the banks."""

    @classmethod
    def of(cls, pipeline: Pipeline, viewport: Viewport, is_draft: bool) -> Self:
        """A draft takes the map's own straight segments, as a view from afar does."""
        cell, (x, y) = pipeline.cell_width, viewport.pixel_centres()
        x, y, step = x / cell, y / cell, (viewport.pixel / cell, viewport.pixel_height / cell)
        is_near = step[0] < NEAR and not is_draft
        pieces = _curved(pipeline, viewport) if is_near else _straight(pipeline)
        nearest, reach = np.zeros(viewport.shape, np.int32), BANK if is_near else step[0]
        origin, shape = (x[0], y[0]), viewport.shape
        beyond, level = nearest_channel(pieces, origin, step, shape, reach, nearest=nearest)
        if not (is_near and len(pieces)):
            return cls(pieces, nearest, beyond / np.float32(step[0]), level)
        rounded, midstream, bars = _blurred_fields(pieces, x, y)
        return cls(pieces, nearest, _filleted(beyond, rounded, step[0]), level, midstream, bars)


@banded
def _filleted(beyond: Field, rounded: Field, pixel: float) -> Field:
    """This fills the corners inside bends and between streams, and takes no water away."""
    filled = np.minimum(beyond, rounded + (beyond * np.float32(0.3)).clip(0))
    return np.asarray(filled / np.float32(pixel))


def _straight(pipeline: Pipeline) -> Field:
    segments = pipeline.land.waters.segments
    pieces = np.zeros((len(segments), 2, COLUMNS), np.float32)
    pieces[..., :TRAVELLED] = segments
    east, south, rise, _ = (segments[:, 1] - segments[:, 0]).T
    steepness = np.float32(pipeline.height_scale / pipeline.cell_width)
    pieces[..., FALL] = (-rise * steepness / np.sqrt(east * east + south * south + 1e-12))[:, None]
    return pieces


def _curved(pipeline: Pipeline, viewport: Viewport) -> Field:
    """The pieces in and near the viewport, from north to south."""
    cell = pipeline.cell_width
    corners = np.reshape(viewport.box, (2, 2)) / cell
    if not (courses := _courses_near(pipeline, corners)):
        return np.empty((0, 2, COLUMNS), np.float32)
    curves = RiverCurves.of(pipeline, courses)
    # A chord strays from its curve by the square of its length.
    steps = min(math.ceil(0.4 * math.sqrt(cell / viewport.pixel)), _MOST_PIECES)
    margins = curves.points[:, HALF_WIDTH, None] + _MARGIN
    at, period, found = curves.points[:, :LEVEL], curves.period, []
    # A river runs on past a wrapped map's seam, maybe more than once.
    laps = 1 + int(abs(at[:, X]).max() // period) if period else 0
    for shift in np.arange(-laps, laps + 1) * period:
        moved = at + np.array([shift, 0])
        is_seen = ((moved > corners[0] - margins) & (moved < corners[1] + margins)).all(axis=1)
        lines = curves.traced(steps, is_seen)
        lines[..., X] += shift
        found.append(np.stack([lines[:, :-1], lines[:, 1:]], axis=2).reshape(-1, 2, COLUMNS))
    pieces = np.concatenate(found, dtype=np.float32)
    return pieces[np.argsort(pieces[:, 0, Y], kind="stable")]


def _courses_near(pipeline: Pipeline, corners: Floats) -> list[Floats]:
    """Those whose bounds meet this box of cells, or on a wrapped map its rows."""
    if not (courses := pipeline.land.waters.courses):
        return []
    points, firsts = np.concatenate(courses), np.cumsum([0, *map(len, courses[:-1])])
    low, high = (extreme.reduceat(points, firsts) for extreme in (np.minimum, np.maximum))
    margins = high[:, HALF_WIDTH, None] + _MARGIN
    meets = (high[:, :LEVEL] + margins > corners[0]) & (low[:, :LEVEL] - margins < corners[1])
    return list(compress(courses, meets[:, Y] & (meets[:, X] | pipeline.recipe.layout.wrap)))


def _blurred_fields(pieces: Field, x: Floats, y: Floats) -> list[Field]:
    """The distance beyond the banks, `midstream` and `bars`, at these columns and rows.

    The blur hides where one river's values give way to another's. Its grid is fixed to the map, so
    a pan changes nothing.
    """
    margin = 2 * _ROUNDING + 2
    left, top = (math.floor(at[0] / NEAR) - margin for at in (x, y))
    x, y = x / NEAR - left, y / NEAR - top
    shape = math.ceil(y[-1]) + margin, math.ceil(x[-1]) + margin
    origin, reach = (left * NEAR, top * NEAR), BANK + _ROUNDING * NEAR
    nearest, (midstream, bars) = np.zeros(shape, np.int32), np.zeros((2, *shape), np.float32)
    beyond, _ = nearest_channel(pieces, origin, (NEAR, NEAR), shape, reach, nearest=nearest)
    rows, columns = near = np.nonzero(beyond < np.float32(reach))
    start, end = np.moveaxis(pieces[nearest[near]], 1, 0)
    away = np.column_stack([columns, rows]) * NEAR + origin - start[:, :LEVEL]
    side = np.sign((away * perpendicular((end - start)[:, :LEVEL])).sum(axis=1))
    half_width, ashore = start[:, HALF_WIDTH], 1 - start[:, MOUTH]
    # Widened, or the blur would leave nothing of a brook.
    midstream[near] = (0.25 - beyond[near]).clip(0) * (0.2 + 0.65 * ashore * ashore)
    # Gravel gathers inside a bend.
    inside = (start[:, BEND] * side * (1 + half_width)).clip(-0.1, 0.45)
    bars[near] = (0.13 + inside) * np.sqrt(half_width.clip(max=1)) * (2 * ashore - 1).clip(0)
    fields = beyond, midstream, bars
    return [magnified(blur(field, _ROUNDING, wrap=False), x, y) for field in fields]
