"""Keeps fine detail from changing the shape of drawn features."""

from functools import partial

import numpy as np

from playground.core.arrays import Field, Indices, read_only
from playground.core.compiling import inlined, kernel
from playground.core.threads import in_bands
from playground.generators.features.drawing import Drawing
from playground.generators.features.site import Mark
from playground.generators.terrain.ground import any_corner

_Corners = tuple[float, float, float, float]


def constrain_detail(detailed: Field, working: Field, drawing: Drawing, flatness: Field) -> Field:
    """Interpolate fixed ground bilinearly, and clamp ground near it to its cell's corners.

    `flatness` says, from 0 to 1, how far other ground is pulled toward the bilinear height too.
    """
    if drawing.plan is None and not flatness.any():
        return detailed
    flatness = np.maximum(flatness, drawing.has(Mark.FIXED | Mark.GRADED))
    is_near = any_corner(drawing.has(Mark.WALLED))
    rows, columns = np.nonzero(is_near | any_corner(flatness > 0))
    cells = np.column_stack([rows, columns, is_near[rows, columns]]).astype(np.int32)
    cliffs = np.zeros((*working.shape, 2), np.float32) if drawing.cliffs is None else drawing.cliffs
    out, (down, rise) = detailed.copy(), np.moveaxis(cliffs, 2, 0)
    # A cliff is narrower than the grid can show, so it is taken out and put back at full detail.
    planes = np.array([working - rise * (1 - down).clip(0, 1), down, rise, flatness], np.float32)
    per_cell = out.size // working.size
    in_bands(partial(_constrain, read_only(working), planes, cells, out), len(cells), per_cell)
    return out


@kernel
def _constrain(
    working: Field, planes: Field, cells: Indices, out: Field, first: int, stop: int
) -> None:
    """A cell owns the samples on its north and west edges, and at the map's edge the rest too."""
    step = (len(out) - 1) // (len(working) - 1)
    for cell in range(first, stop):
        row, column, is_near = cells[cell, 0], cells[cell, 1], cells[cell, 2]
        corners = _corners(working, row, column)
        lowest, highest = (min(corners), max(corners)) if is_near else (-np.inf, np.inf)
        bare, face = _corners(planes[0], row, column), _corners(planes[1], row, column)
        rise, flatness = _corners(planes[2], row, column), _corners(planes[3], row, column)
        for down in range(step + (row + 2 == len(working))):
            for across in range(step + (column + 2 == working.shape[1])):
                sample = row * step + down, column * step + across
                at = across / step, down / step
                share = min(max(1 - _bilerp(face, at), 0.0), 1.0)
                exact = _bilerp(bare, at) + share * _bilerp(rise, at)
                height = out[sample] + (exact - out[sample]) * _bilerp(flatness, at)
                out[sample] = min(max(height, lowest), highest)


@inlined
def _corners(grid: Field, row: int, column: int) -> _Corners:
    south, east = row + 1, column + 1
    return grid[row, column], grid[row, east], grid[south, column], grid[south, east]


@inlined
def _bilerp(corners: _Corners, at: tuple[float, float]) -> float:
    east, south = at
    north = corners[0] + (corners[1] - corners[0]) * east
    return north + (corners[2] + (corners[3] - corners[2]) * east - north) * south
