"""The grid in which both samplers keep their points, and the rule for adding one.

Lengths here are in cells. A cell's diagonal is the radius, so it holds at most one point. Each
cell is cut into 8 × 8 subcells, with a bit for each that is cleared once a disk covers it whole.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core import checks
from playground.core.arrays import Field, Floats, Indices, Mask, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.text import tr

Bits = NDArray[np.uint64]

RADIUS_SQUARED = 2.0
MIN_DENSITY = 1 / 256
"""Lower mask values count as this one, which caps the spacing at 16 radii."""
ALL_OPEN = np.uint64(2**64 - 1)
MAX_CELLS = 2**28
_CELLS_PER_POINT = 2.9
_STAMP_STEPS = 32


class Grid(NamedTuple):
    """Arrays by cell have `margin` extra cells on each side, so that no window needs clipping."""

    width: float
    height: float
    wrap: bool
    margin: int
    mask: Field
    pixels_across: float  # mask pixels per cell
    pixels_down: float
    open: Bits  # subcells that may still have room
    owner: Indices  # each cell's row in `disks`
    densities: Field  # each cell's lowest mask value above 0, and its highest
    whole: Mask  # the mask allows all of the cell
    disks: Floats  # x, y and spacing²; row 0 lies far away and stands for "no point"
    used: NDArray[np.int64]  # one number: the next free row of `disks`
    stamps: Bits
    avoided: Floats  # x, y and radius² of each disk that must stay empty
    first_avoided: Indices  # by cell, if there are any: the head of a list in `next_avoided`
    next_avoided: Indices  # a row of `avoided`, and the next entry or 0


def new_grid(
    width: float, height: float, radius: float, mask: Field, wrap: bool
) -> tuple[Grid, Indices, float]:
    """An empty grid, the (row, column) of each cell that the mask touches, and a cell's side."""
    # A larger radius gives the same single point, and would shrink the area to nothing.
    radius = min(radius, 2 * (width + height))
    # The slack keeps points apart through the rounding of their conversion from cells.
    side = radius / math.sqrt(2) * (1 + 1e-9 + 1e-15 * max(width, height) / radius)
    across, down = width / side, height / side
    is_allowed = mask > 0
    lowest = max(float(np.maximum(mask, ~is_allowed).min()), MIN_DENSITY)
    margin = math.ceil(math.sqrt(RADIUS_SQUARED / lowest)) + 2
    allowed_cells = max(across, 1) * max(down, 1) * np.count_nonzero(is_allowed) / mask.size
    _check_size(
        (across + 2 * margin) * (down + 2 * margin), allowed_cells / _CELLS_PER_POINT, radius
    )

    # Zeroed memory costs nothing until it is written, so a sparse mask stays cheap.
    shape = (math.ceil(down) + 2 * margin, math.ceil(across) + 2 * margin)
    grid = Grid(
        width=across,
        height=down,
        wrap=wrap,
        margin=margin,
        mask=mask,
        pixels_across=mask.shape[1] / across,
        pixels_down=mask.shape[0] / down,
        open=np.zeros(shape, np.uint64),
        owner=np.zeros(shape, np.int32),
        densities=np.zeros((*shape, 2), np.float32),
        whole=np.zeros(shape, np.bool_),
        disks=np.empty((0, 3)),
        used=np.ones(1, np.int64),
        stamps=_stamps(),
        avoided=np.empty((0, 3)),
        first_avoided=np.empty((0, 0), np.int32),
        next_avoided=np.empty((0, 2), np.int32),
    )
    cells = np.empty((shape[0] * shape[1], 2), np.int32)
    spans = np.empty((shape[1], 2), np.uint32)
    cells = cells[: _open_cells(grid, spans, np.empty((3, mask.shape[1]), np.float32), cells)]
    # Bridson's method sets aside room for copies twice, since the maximal one finishes its work.
    disks = np.empty((1 + len(cells) + 2 * copies_in_a_row(grid) * shape[0], 3))
    disks[0] = (-1e9, -1e9, 0)
    return grid._replace(disks=disks), cells, side


def copies_in_a_row(grid: Grid) -> int:
    """The most disks that a row of cells can have beyond the edges of a wrapped area."""
    return 2 * (grid.margin + 1) * grid.wrap


def _check_size(cells: float, points: float, radius: float) -> None:
    if points > checks.MAX_POINTS:
        raise ValueError(
            tr(
                "radius {radius:g} would place about {points:,.0f} points, but the limit "
                "is {limit:,}. Use a larger radius or a smaller area.",
                radius=radius,
                points=points,
                limit=checks.MAX_POINTS,
            )
        )
    if not cells <= MAX_CELLS:
        raise ValueError(
            tr(
                "radius {radius:g} would cut the area into {cells:,.0f} cells, but the "
                "limit is {limit:,}. Use a larger radius or a smaller area.",
                radius=radius,
                cells=cells,
                limit=MAX_CELLS,
            )
        )


def placed_points(grid: Grid, disks: Floats, side: float) -> Points:
    """The points in the caller's units and the order placed."""
    points = disks[:, :2]
    if grid.wrap:
        points = points[(points[:, 0] >= 0) & (points[:, 0] < grid.width)]
    return points * side


@cache
def _stamps() -> Bits:
    """For each position of a point, the subcells of its 4 × 4 window that it may leave open."""
    point = 1.5 + np.arange(_STAMP_STEPS)[:, None, None] / _STAMP_STEPS
    subcell = np.arange(4)[:, None] + np.arange(8) / 8
    farthest = np.maximum(point + 1 / _STAMP_STEPS - subcell, subcell + 1 / 8 - point) ** 2
    down = farthest[:, None, :, None, :, None]
    across = farthest[None, :, None, :, None, :]
    left_open = (down + across >= RADIUS_SQUARED).reshape(_STAMP_STEPS, _STAMP_STEPS, 4, 4, 64)
    return read_only(np.packbits(left_open, axis=-1, bitorder="little").view("<u8")[..., 0])


@inlined
def pixel_span(low: float, high: float, pixels_per_cell: float, pixels: int) -> tuple[int, int]:
    """The first pixel that an interval overlaps and the one after its last, ignoring rounding."""
    slack = 1e-9 * min(pixels_per_cell, 1.0)
    first = min(int(low * pixels_per_cell + slack), pixels - 1)
    return first, max(min(int(high * pixels_per_cell - slack) + 1, pixels), first + 1)


@inlined
def spacing_squared(density: float) -> float:
    """Density is proportional to the mask, so spacing goes as its inverse square root."""
    return RADIUS_SQUARED / max(np.float64(density), MIN_DENSITY)


@kernel
def _open_cells(grid: Grid, spans: NDArray[np.uint32], lines: Field, cells: Indices) -> int:
    """Open and list the cells that the mask touches.

    For a row of cells, `lines` holds each column of pixels' least density, its least above 0, and
    its greatest. `spans` holds the columns under each cell.
    """
    listed, least, positive, most = 0, lines[0], lines[1], lines[2]
    for column in range(math.ceil(grid.width)):
        left, right = pixel_span(column, column + 1, grid.pixels_across, grid.mask.shape[1])
        spans[column, 0], spans[column, 1] = left, right
    for row in range(math.ceil(grid.height)):
        top, bottom = pixel_span(row, row + 1, grid.pixels_down, grid.mask.shape[0])
        for x in range(len(most)):
            least[x], positive[x], most[x] = 1, 1, 0
        for y in range(top, bottom):
            for x in range(len(most)):
                density = grid.mask[y, x]
                least[x], most[x] = min(least[x], density), max(most[x], density)
                positive[x] = min(positive[x], density if density > 0 else np.float32(1))
        for column in range(math.ceil(grid.width)):
            left, last = spans[column, 0], spans[column, 1] - np.uint32(1)
            highest = max(most[left], most[last])
            lowest, emptiest = min(positive[left], positive[last]), min(least[left], least[last])
            for x in range(left + np.uint32(1), last):
                highest, lowest = max(highest, most[x]), min(lowest, positive[x])
                emptiest = min(emptiest, least[x])
            if highest > 0:
                cell = (row + grid.margin, column + grid.margin)
                grid.open[cell] = ALL_OPEN
                grid.densities[cell[0], cell[1], 0] = lowest
                grid.densities[cell[0], cell[1], 1] = highest
                grid.whole[cell] = emptiest > 0
                cells[listed, 0], cells[listed, 1] = row, column
                listed += 1
    return listed


@inlined
def first_avoided(grid: Grid, row: int, column: int) -> np.int32:
    """The first entry for the avoided disks that reach into a cell, or 0."""
    if not len(grid.avoided):
        return np.int32(0)
    return np.int32(grid.first_avoided[row + grid.margin, column + grid.margin])


@inlined
def place(grid: Grid, x: float, y: float) -> bool:
    """Add a point if the area, the mask and its neighbours allow it."""
    if not (0 <= x < grid.width and 0 <= y < grid.height):
        return False
    eight, margin = np.uint64(8), np.uint64(grid.margin)
    down, across = np.uint64(y * 8), np.uint64(x * 8)
    subcells = grid.open[down // eight + margin, across // eight + margin]
    if not subcells >> (down % eight * eight + across % eight) & np.uint64(1):
        return False
    pixel_row = min(np.uint64(y * grid.pixels_down), np.uint64(grid.mask.shape[0] - 1))
    pixel_column = min(np.uint64(x * grid.pixels_across), np.uint64(grid.mask.shape[1] - 1))
    density = grid.mask[pixel_row, pixel_column]
    if density == 0:
        return False
    spacing = spacing_squared(density)
    if _has_neighbour(grid, x, y) if density == 1 else _has_distant_neighbour(grid, x, y, spacing):
        return False
    entry = first_avoided(grid, int(y), int(x))
    while entry:
        disk, entry = grid.avoided[grid.next_avoided[entry, 0]], grid.next_avoided[entry, 1]
        if (disk[0] - x) ** 2 + (disk[1] - y) ** 2 < disk[2]:
            return False

    # Copies beyond the far edges let every other step ignore the join of a wrapped area.
    for shift in range(3 if grid.wrap else 1):
        copy = x + (0.0, -grid.width, grid.width)[shift]
        if 1.5 - grid.margin <= copy < grid.width + grid.margin - 1.5:
            _add_disk(grid, copy, y, spacing)
    return True


@inlined
def _has_neighbour(grid: Grid, x: float, y: float) -> bool:
    """Whether a point lies within one radius. Branchless, since branches would mispredict."""
    top, left = np.uint64(y + grid.margin - 1.5), np.uint64(x + grid.margin - 1.5)
    found = False
    for row in range(np.uint64(4)):
        for column in range(np.uint64(4)):
            disk = np.uint32(grid.owner[top + row, left + column])
            east, south = grid.disks[disk, 0] - x, grid.disks[disk, 1] - y
            found |= east * east + south * south < RADIUS_SQUARED
    return found


@inlined
def _has_distant_neighbour(grid: Grid, x: float, y: float, spacing: float) -> bool:
    """The same for a density below 1. Two points keep the smaller of their spacings."""
    reach = math.sqrt(spacing)
    for row in range(int(y + grid.margin - reach), int(y + grid.margin + reach) + 1):
        for column in range(int(x + grid.margin - reach), int(x + grid.margin + reach) + 1):
            disk = grid.owner[row, column]
            east, south = grid.disks[disk, 0] - x, grid.disks[disk, 1] - y
            if east * east + south * south < min(spacing, grid.disks[disk, 2]):
                return True
    return False


@inlined
def _add_disk(grid: Grid, x: float, y: float, spacing: float) -> None:
    disk = grid.used[0]
    grid.used[0] += 1
    grid.disks[disk, 0], grid.disks[disk, 1], grid.disks[disk, 2] = x, y, spacing
    own_cell = (np.uint64(y + grid.margin), np.uint64(x + grid.margin))
    grid.owner[own_cell] = disk
    grid.open[own_cell] = 0

    steps = np.uint64(_STAMP_STEPS)
    down = np.uint64((y + grid.margin - 1.5) * steps)
    across = np.uint64((x + grid.margin - 1.5) * steps)
    top, left = down // steps, across // steps
    stamp = grid.stamps[down % steps, across % steps]
    for row in range(np.uint64(4)):
        for column in range(np.uint64(4)):
            grid.open[top + row, left + column] &= stamp[row, column]
    if spacing > RADIUS_SQUARED:
        _close_cells_within(grid, x + grid.margin, y + grid.margin, spacing)


@inlined
def _close_cells_within(grid: Grid, x: float, y: float, spacing: float) -> None:
    """Stamps only reach one radius. A wider disk closes the cells that it covers whole."""
    reach = math.sqrt(spacing)
    for row in range(int(y - reach), int(y + reach) + 1):
        south = abs(row + 0.5 - y) + 0.5
        for column in range(max(int(x - reach), 0), min(int(x + reach) + 1, grid.open.shape[1])):
            east = abs(column + 0.5 - x) + 0.5
            distance = east * east + south * south
            if distance < spacing and distance * grid.densities[row, column, 1] < RADIUS_SQUARED:
                grid.open[row, column] = 0
