"""Keeps finer detail from spoiling what is drawn."""

import numpy as np

from playground.core.arrays import Field, Indices, read_only
from playground.core.compiling import inlined, kernel
from playground.core.threads import in_bands
from playground.generators.features.drawing import Drawing
from playground.generators.features.site import Mark
from playground.generators.terrain.ground import any_corner

_Corners = tuple[float, float, float, float]


def held_to_drawing(detailed: Field, working: Field, drawing: Drawing, calm: Field) -> Field:
    """Exact ground lies straight between its working samples, and ground near it keeps within them.

    `calm` says how far any other ground does as exact ground does.
    """
    if drawing.plan is None and not calm.any():
        return detailed
    calm = np.maximum(calm, drawing.has(Mark.FIXED | Mark.GRADED))
    is_near = any_corner(drawing.has(Mark.WALLED))
    rows, columns = np.nonzero(is_near | any_corner(calm > 0))
    cells = np.column_stack([rows, columns, is_near[rows, columns]]).astype(np.int32)
    cliffs = np.zeros((*calm.shape, 2), np.float32) if drawing.cliffs is None else drawing.cliffs
    held, (down, rise) = detailed.copy(), np.moveaxis(cliffs, 2, 0)
    # A cliff is narrower than the grid can show, so it is taken out and put back at full detail.
    planes = np.array([working - rise * (1 - down).clip(0, 1), down, rise, calm], np.float32)
    working, each = read_only(working), held.size // working.size
    in_bands(lambda first, stop: _hold(working, planes, cells[first:stop], held), len(cells), each)
    return held


@kernel
def _hold(working: Field, planes: Field, cells: Indices, held: Field) -> None:
    """A cell has the samples on its north and west edges, and at the rim the others too."""
    step = (len(held) - 1) // (len(working) - 1)
    for cell in range(len(cells)):
        row, column, is_near = cells[cell, 0], cells[cell, 1], cells[cell, 2]
        corners = _corners(working, row, column)
        lowest, highest = (min(corners), max(corners)) if is_near else (-np.inf, np.inf)
        bare, face = _corners(planes[0], row, column), _corners(planes[1], row, column)
        rise, calm = _corners(planes[2], row, column), _corners(planes[3], row, column)
        for down in range(step + (row + 2 == len(working))):
            for across in range(step + (column + 2 == working.shape[1])):
                sample = row * step + down, column * step + across
                at = across / step, down / step
                share = min(max(1 - _between(face, at), 0.0), 1.0)
                exact = _between(bare, at) + share * _between(rise, at)
                height = held[sample] + (exact - held[sample]) * _between(calm, at)
                held[sample] = min(max(height, lowest), highest)


@inlined
def _corners(grid: Field, row: int, column: int) -> _Corners:
    south, east = row + 1, column + 1
    return grid[row, column], grid[row, east], grid[south, column], grid[south, east]


@inlined
def _between(corners: _Corners, at: tuple[float, float]) -> float:
    east, south = at
    north = corners[0] + (corners[1] - corners[0]) * east
    return north + (corners[2] + (corners[3] - corners[2]) * east - north) * south
