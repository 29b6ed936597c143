"""Signed distances to polygons and strokes, and antialiased rasterising of them.

A stroke is a line segment with round caps: two ends of (x, y, half width). Polygons come as (n,
corners, 2), each padded by repeating a corner.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from playground.core.arrays import Field, Floats, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.threads import in_bands

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
PixelGrid = tuple[float, float, float, float]
"""A raster's left and top, and its pixels' width and height."""
Window = tuple[int, int, int, int]
"""A raster's first and stop row, and first and stop column."""

# In pixels: from this half width, it pays to skip what is covered already.
_WIDE_STROKE = 5
# A search for the nearest strokes is split into strips when it has many pairs to try.
_PAIRS_IN_A_STRIP, _MOST_STRIPS = 2**22, 64


def strokes_along(lines: Iterable[Points], half_width: float, period: float = 0) -> Floats:
    """The lines' segments. With a period, also their copies past a wrapped map's edges."""
    pieces = [np.stack([line[:-1], line[1:]], axis=1) for line in lines]
    ends = np.concatenate([np.empty((0, 2, 2)), *pieces])
    if period:
        ends = np.concatenate([ends + np.array([shift, 0]) for shift in (0, -period, period)])
    return as_strokes(ends, half_width)


def on_circle(turns: Floats) -> Points:
    """Unit vectors, rounded to hide the last bits, in which machines' cosines differ."""
    angles = 2 * np.pi * turns
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1).round(9)


def headings(directions: Points) -> Floats:
    """Degrees clockwise from east, as seen on the map."""
    return np.asarray(np.degrees(np.arctan2(directions[..., 1], directions[..., 0])).round(3))


def perpendicular(directions: Points) -> Points:
    """A quarter turn clockwise."""
    return np.asarray(directions[..., ::-1] * (-1, 1))


def lengths(vectors: Points) -> Floats:
    # A sum along so short an axis takes several times as long.
    squares = vectors * vectors
    total = squares[..., 0] + squares[..., 1]
    return np.asarray(np.sqrt(total + squares[..., 2] if squares.shape[-1] == 3 else total))


def arc_lengths(line: Points) -> Floats:
    """The distance along a polyline from its start to each point."""
    return np.append(0, lengths(np.diff(line, axis=0)).cumsum())


def decimated(line: Points, step: float) -> Points:
    """The first point in each `step` of a polyline's length, and then its last point."""
    return np.vstack([line[np.diff(arc_lengths(line) // step, prepend=-1) > 0], line[-1:]])


def subdivided(line: Points, step: float) -> Points:
    """Evenly spaced points along a polyline, from end to end, less than `step` apart."""
    along = arc_lengths(line)
    stops = np.linspace(0, along[-1], int(along[-1] / step) + 2)
    return np.column_stack([np.interp(stops, along, each) for each in line.T])


def relaxed(line: Floats, passes: int = 1) -> Floats:
    """Smoothed with the weights 1, 2, 1. Its ends stay."""
    line = line.copy()
    for _ in range(passes):
        line[1:-1] = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
    return line


def as_strokes(ends: Floats, half_width: float) -> Floats:
    """Strokes of one width, from pairs of ends."""
    return np.dstack([ends, np.full(ends.shape[:2], half_width)])


def strokes_near(strokes: np.ndarray, low: Points, high: Points, reach: float) -> np.ndarray:
    """Those that may come within reach of a box."""
    (west, east), (north, south) = (_extents(strokes, axis, reach) for axis in range(2))
    is_near = (west <= high[0]) & (east >= low[0]) & (north <= high[1]) & (south >= low[1])
    return np.asarray(strokes[is_near])


def _extents(strokes: np.ndarray, axis: int, reach: float) -> tuple[Floats, Floats]:
    """How far each reaches both ways along an axis. A row's last value is its half width."""
    start, end = strokes[:, 0], strokes[:, 1]
    margins, ends = np.maximum(start[:, -1], end[:, -1]) + reach, (start[:, axis], end[:, axis])
    return np.minimum(*ends) - margins, np.maximum(*ends) + margins


def polygon_distances(points: Points, polygon: Points) -> Floats:
    """Each point's distance from the outline: negative inside, by the even-odd rule."""
    distances = np.empty(len(points))
    _polygon_distances(read_only(points), read_only(polygon), distances)
    return distances


def nearest_strokes(points: Points, strokes: Floats, *reaches: float) -> tuple[Floats, Points]:
    """Each point's distance from the nearest stroke's edge, and the vector to its centre line.

    It searches to each reach in turn, for the points that have no stroke so far. A distance beyond
    the last reach may be too great.
    """
    distances, directions = np.full(len(points), np.inf), np.zeros((len(points), 2))
    pending = np.argsort(points[:, 1], kind="stable")
    for reach in reaches:
        for own, near in _in_strips(points, pending, strokes, reach):
            (start, end), margins = near[:, :, 1].T, near[:, 0, 2] + reach
            rows = np.minimum(start, end) - margins, np.maximum(start, end) + margins
            found = distances[own], directions[own]
            _nearest_strokes(
                points[own], read_only(near), np.searchsorted(points[own, 1], rows), *found
            )
            distances[own], directions[own] = found
        pending = pending[distances[pending] >= reach]
    return distances, directions


def _in_strips(
    points: Points, numbers: np.ndarray, strokes: Floats, reach: float
) -> Iterator[tuple[np.ndarray, Floats]]:
    """The numbers of the points in each strip from north to south, and the strokes near it."""
    count = min(int(math.sqrt(len(numbers) * len(strokes) / _PAIRS_IN_A_STRIP)), _MOST_STRIPS)
    if count < 2 or math.isinf(reach):
        yield from [(numbers, strokes)] * bool(len(numbers))
        return
    x = points[numbers, 0]
    edges = np.linspace(x.min(), x.max(), count + 1)
    strips = np.searchsorted(edges[1:-1], x)
    wests, easts = _extents(strokes, 0, reach)
    for strip, (west, east) in enumerate(pairwise(edges)):
        yield numbers[strips == strip], strokes[(wests <= east) & (easts >= west)]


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
def _projection(east: float, south: float, run: float, rise: float) -> float:
    """How far along a segment, from 0 to 1, its nearest point lies."""
    return min(max((east * run + south * rise) / (run * run + rise * rise + 1e-300), 0.0), 1.0)


@inlined
def polygon_distance(polygon: Points, x: float, y: float) -> float:
    nearest, inside = math.inf, False
    last_x, last_y = polygon[len(polygon) - 1, 0], polygon[len(polygon) - 1, 1]
    for corner in range(len(polygon)):
        run, rise = polygon[corner, 0] - last_x, polygon[corner, 1] - last_y
        if run != 0 or rise != 0:
            east, south = x - last_x, y - last_y
            along = _projection(east, south, run, rise)
            nearest = min(nearest, (east - along * run) ** 2 + (south - along * rise) ** 2)
            crosses = (last_y > y) != (polygon[corner, 1] > y)
            inside ^= crosses & ((east * rise < south * run) == (rise > 0))
            last_x, last_y = polygon[corner, 0], polygon[corner, 1]
    return -math.sqrt(nearest) if inside else math.sqrt(nearest)


@inlined
def line_distance(line: Points, x: float, y: float) -> float:
    nearest = math.inf
    for piece in range(len(line) - 1):
        run, rise = line[piece + 1, 0] - line[piece, 0], line[piece + 1, 1] - line[piece, 1]
        east, south = x - line[piece, 0], y - line[piece, 1]
        along = _projection(east, south, run, rise)
        nearest = min(nearest, (east - along * run) ** 2 + (south - along * rise) ** 2)
    return math.sqrt(nearest)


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
def _polygon_distances(points: Points, polygon: Points, distances: Floats) -> None:
    for index in range(len(points)):
        distances[index] = polygon_distance(polygon, points[index, 0], points[index, 1])


@kernel
def _nearest_strokes(
    points: Points, strokes: Floats, spans: np.ndarray, distances: Floats, directions: Points
) -> None:
    for number, stroke in enumerate(strokes):
        run, rise = stroke[1, 0] - stroke[0, 0], stroke[1, 1] - stroke[0, 1]
        for index in range(spans[0, number], spans[1, number]):
            east, south = points[index, 0] - stroke[0, 0], points[index, 1] - stroke[0, 1]
            along = _projection(east, south, run, rise)
            east, south = along * run - east, along * rise - south
            distance = math.sqrt(east * east + south * south) - stroke[0, 2]
            if distance < distances[index]:
                distances[index], directions[index, 0], directions[index, 1] = distance, east, south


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
        along = _projection(east, south, run, rise)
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
        along = _projection(east, south, run, rise)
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
