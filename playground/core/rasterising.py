"""Antialiased rasterising of strokes and polygons, as `shapes.py` describes them."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from playground.core.arrays import Field, Floats, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.shapes import polygon_distance, projection
from playground.core.threads import in_bands

PixelGrid = tuple[float, float, float, float]
"""A raster's left and top, and its pixels' width and height."""
Window = tuple[int, int, int, int]
"""A raster's first and stop row, and first and stop column."""

# In pixels: from this half width, it pays to skip what is covered already.
_WIDE_STROKE = 5


def paint_in_bands(paint: Callable[[Window], None], raster: np.ndarray) -> None:
    """Each band goes through all the shapes, so there are few bands."""
    rows, columns = raster.shape[:2]
    in_bands(lambda first, stop: paint((first, stop, 0, columns)), rows, columns, -(-rows // 4))


def cover_strokes(cover: Field, strokes: Floats, grid: PixelGrid) -> Field:
    """Raise each pixel to the share of it that a stroke covers."""
    full = np.zeros((len(cover), 2), np.intp)
    paint_in_bands(
        partial(_cover_strokes, cover, read_only(strokes), np.array(grid, np.float64), full), cover
    )
    return cover


def cover_polygons(cover: Field, polygons: Floats, grid: PixelGrid, grow: float = 0) -> Field:
    """Raise each pixel to the share of it that a polygon, grown all round, covers."""
    paint_in_bands(
        partial(
            _cover_polygons, cover, read_only(polygons), np.array(grid, np.float64), float(grow)
        ),
        cover,
    )
    return cover


def raise_under(field: Field, strokes: Floats, grid: PixelGrid, level: float) -> None:
    """Raise to `level` each pixel whose centre lies in a stroke of even width.

    A row costs a search for its two ends and a fill, so this suits wide strokes.
    """
    _raise_under(field, read_only(strokes), np.array(grid, np.float64), np.float32(level))


@inlined
def window(corners: Floats, reach: float, grid: Floats | PixelGrid, within: Window) -> Window:
    """The pixels of a window that are within `reach` of these corners' bounds."""
    left = right = corners[0, 0]
    top = bottom = corners[0, 1]
    for corner in range(1, len(corners)):
        left, right = min(left, corners[corner, 0]), max(right, corners[corner, 0])
        top, bottom = min(top, corners[corner, 1]), max(bottom, corners[corner, 1])
    return (
        int(min(max((top - reach - grid[1]) / grid[3], within[0]), within[1])),
        int(min(max((bottom + reach - grid[1]) / grid[3] + 1, within[0]), within[1])),
        int(min(max((left - reach - grid[0]) / grid[2], within[2]), within[3])),
        int(min(max((right + reach - grid[0]) / grid[2] + 1, within[2]), within[3])),
    )


@kernel
def _cover_strokes(
    cover: Field, strokes: Floats, grid: Floats, full: np.ndarray, band: Window
) -> None:
    """`full` holds a fully covered span of each row, which later wide strokes skip."""
    left, top, across, down = grid
    for index in range(len(strokes)):
        stroke = strokes[index]
        reach = max(stroke[0, 2], stroke[1, 2])
        first_row, stop_row, first, stop = window(stroke, reach, grid, band)
        if reach < _WIDE_STROKE * across:
            for row in range(first_row, stop_row):
                _cover_row(cover[row], stroke, grid, top + (row + 0.5) * down, first, stop)
            continue
        west, east = min(stroke[0, 0], stroke[1, 0]) - left, max(stroke[0, 0], stroke[1, 0]) - left
        north, south = min(stroke[0, 1], stroke[1, 1]), max(stroke[0, 1], stroke[1, 1])
        for row in range(first_row, stop_row):
            line, y, low, high = cover[row], top + (row + 0.5) * down, full[row, 0], full[row, 1]
            half_chord = math.sqrt(
                max((reach + across) ** 2 - max(north - y, y - south, 0.0) ** 2, 0.0)
            )
            start = int(min(max((west - half_chord) / across, first), stop))
            end = int(min(max((east + half_chord) / across + 1, first), stop))
            _cover_row(line, stroke, grid, y, start, max(min(end, low), start))
            _cover_row(line, stroke, grid, y, max(start, high), end)
            if start < end and (high < start or low > end or low == high):
                low = high = (start + end) // 2
            while low > start and line[low - 1] >= 1:
                low -= 1
            while high < end and line[high] >= 1:
                high += 1
            full[row, 0], full[row, 1] = low, high


@inlined
def _cover_row(row: Field, stroke: Floats, grid: Floats, y: float, first: int, stop: int) -> None:
    left, across = grid[0], grid[2]
    x, south, half_width, line = stroke[0, 0], y - stroke[0, 1], stroke[0, 2], row[first:stop]
    run, rise, widening = stroke[1, 0] - x, stroke[1, 1] - stroke[0, 1], stroke[1, 2] - half_width
    for step in range(len(line)):
        east = left + (first + step + 0.5) * across - x
        along = projection(east, south, run, rise)
        distance = math.sqrt((east - along * run) ** 2 + (south - along * rise) ** 2)
        half = half_width + along * widening
        # A stroke thinner than a pixel is drawn fainter, not wider.
        share = min(0.5 + (half - distance) / across, 2 * half / across, 1.0)
        line[step] = max(line[step], share)


@kernel
def _raise_under(field: Field, strokes: Floats, grid: Floats, level: np.float32) -> None:
    for index in range(len(strokes)):
        stroke = strokes[index]
        first_row, stop_row, first, stop = window(
            stroke, stroke[0, 2], grid, (0, len(field), 0, field.shape[1])
        )
        run, rise = stroke[1, 0] - stroke[0, 0], stroke[1, 1] - stroke[0, 1]
        for row in range(first_row, stop_row):
            south = grid[1] + (row + 0.5) * grid[3] - stroke[0, 1]
            nearest = stroke[0, 0] + run * (min(max(south / rise, 0.0), 1.0) if rise else 0.0)
            middle = min(max(math.ceil((nearest - grid[0]) / grid[2] - 0.5), first), stop)
            west = _last_inside(stroke, grid, south, middle, first - 1)
            line = field[row, west : _last_inside(stroke, grid, south, middle - 1, stop) + 1]
            for column in range(len(line)):
                line[column] = level if level > line[column] else line[column]


@inlined
def _last_inside(stroke: Floats, grid: Floats, south: float, inside: int, outside: int) -> int:
    """Bisect a row between two columns, along which the distance from the stroke only grows."""
    run, rise = stroke[1, 0] - stroke[0, 0], stroke[1, 1] - stroke[0, 1]
    while abs(outside - inside) > 1:
        column = (inside + outside) // 2
        east = grid[0] + (column + 0.5) * grid[2] - stroke[0, 0]
        along = projection(east, south, run, rise)
        if (east - along * run) ** 2 + (south - along * rise) ** 2 < stroke[0, 2] ** 2:
            inside = column
        else:
            outside = column
    return inside


@kernel
def _cover_polygons(
    cover: Field, polygons: Floats, grid: Floats, grow: float, band: Window
) -> None:
    left, top, across, down = grid
    for index in range(len(polygons)):
        polygon = polygons[index]
        first_row, stop_row, first, stop = window(polygon, grow, grid, band)
        for row in range(first_row, stop_row):
            line, y, column = cover[row], top + (row + 0.5) * down, first
            while column < stop:
                share, end = polygon_span(polygon, grow, left, across, y, column, stop)
                for at in range(np.uint64(column), np.uint64(end)):
                    line[at] = max(line[at], share)
                column = end


@inlined
def polygon_span(
    polygon: Points, grow: float, left: float, across: float, y: float, column: int, stop: int
) -> tuple[float, int]:
    """The share of a pixel that a polygon covers, and the column up to which that surely holds.

    A pixel farther on is at most one pixel nearer to the outline.
    """
    depth = (grow - polygon_distance(polygon, left + (column + 0.5) * across, y)) / across
    skipped = min(abs(depth) - 0.501, stop - column - 1)
    return min(0.5 + depth, 1.0), column + 1 + (int(skipped) if skipped > 0 else 0)
