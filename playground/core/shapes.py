"""Distances to polygons and strokes, and how much of each pixel they cover.

A stroke is two ends of (x, y, half width). Polygons come as (n, corners, 2), each padded by
repeating a corner. A frame is a grid's left, top, pixel width and pixel height.
"""

import math
from collections.abc import Iterable

import numpy as np

from playground.core.arrays import Field, Floats, Points, read_only
from playground.core.compiling import inlined, kernel

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Frame = tuple[float, float, float, float]

# In pixels: from this half width, it pays to skip what is covered already.
_WIDE = 12


def strokes_along(lines: Iterable[Points], half_width: float, period: float = 0) -> Floats:
    """The lines' straight pieces; with a period, also their copies past a wrapped map's edges."""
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


def turned(directions: Points) -> Points:
    """A quarter turn clockwise."""
    return np.asarray(directions[..., ::-1] * (-1, 1))


def lengths(vectors: Points) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def as_strokes(ends: Floats, half_width: float) -> Floats:
    """From pairs of ends, all of one width."""
    return np.dstack([ends, np.full(ends.shape[:2], half_width)])


def polygon_distances(points: Points, polygon: Points) -> Floats:
    """Each point's distance from the outline: negative inside, by the even-odd rule."""
    distances = np.empty(len(points))
    _polygon_distances(read_only(points), read_only(polygon), distances)
    return distances


def nearest_strokes(points: Points, strokes: Floats, usually: float) -> tuple[Floats, Points]:
    """Each point's distance beyond the nearest stroke's edge, and the way to its middle line.

    Only a point that is farther than `usually` from them all is tried against every stroke.
    """
    distances, directions = np.full(len(points), np.inf), np.zeros((len(points), 2))
    left = np.argsort(points[:, 1], kind="stable")
    for reach in (usually, np.inf):
        found, ends = (distances[left], directions[left]), strokes[..., 1]
        margins = strokes[:, 0, 2] + reach
        spans = np.searchsorted(
            points[left, 1], [ends.min(axis=1) - margins, ends.max(axis=1) + margins]
        )
        _nearest_strokes(points[left], read_only(strokes), spans, *found)
        distances[left], directions[left] = found
        left = left[found[0] >= reach]
    return distances, directions


def cover_strokes(cover: Field, strokes: Floats, frame: Frame) -> Field:
    """Raise each pixel to the share of it that a stroke covers."""
    full = np.zeros((len(cover), 2), np.intp)
    _cover_strokes(cover, read_only(strokes), np.array(frame, np.float64), full)
    return cover


def cover_polygons(cover: Field, polygons: Floats, frame: Frame, grow: float = 0) -> Field:
    """Raise each pixel to the share of it that a polygon, grown all round, covers."""
    _cover_polygons(cover, read_only(polygons), np.array(frame, np.float64), float(grow))
    return cover


def raise_under(field: Field, strokes: Floats, frame: Frame, level: float) -> None:
    """Raise to `level` each pixel whose centre lies in a stroke of even width.

    A row costs a search for its two ends and a fill, so this suits wide strokes.
    """
    _raise_under(field, read_only(strokes), np.array(frame, np.float64), np.float32(level))


@inlined
def _along(east: float, south: float, run: float, rise: float) -> float:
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
            along = _along(east, south, run, rise)
            nearest = min(nearest, (east - along * run) ** 2 + (south - along * rise) ** 2)
            crosses = (last_y > y) != (polygon[corner, 1] > y)
            inside ^= crosses & ((east * rise < south * run) == (rise > 0))
            last_x, last_y = polygon[corner, 0], polygon[corner, 1]
    return -math.sqrt(nearest) if inside else math.sqrt(nearest)


@inlined
def window(
    corners: Floats, reach: float, frame: Floats, shape: tuple[int, ...]
) -> tuple[int, int, int, int]:
    """The first and stop row and column of the pixels within `reach` of these corners' bounds."""
    left = right = corners[0, 0]
    top = bottom = corners[0, 1]
    for corner in range(1, len(corners)):
        left, right = min(left, corners[corner, 0]), max(right, corners[corner, 0])
        top, bottom = min(top, corners[corner, 1]), max(bottom, corners[corner, 1])
    return (
        int(min(max((top - reach - frame[1]) / frame[3], 0), shape[0])),
        int(min(max((bottom + reach - frame[1]) / frame[3] + 1, 0), shape[0])),
        int(min(max((left - reach - frame[0]) / frame[2], 0), shape[1])),
        int(min(max((right + reach - frame[0]) / frame[2] + 1, 0), shape[1])),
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
            along = _along(east, south, run, rise)
            east, south = along * run - east, along * rise - south
            distance = math.sqrt(east * east + south * south) - stroke[0, 2]
            if distance < distances[index]:
                distances[index], directions[index, 0], directions[index, 1] = distance, east, south


@kernel
def _cover_strokes(cover: Field, strokes: Floats, frame: Floats, full: np.ndarray) -> None:
    """`full` keeps a run of each row that is all covered, which a wide line's next piece skips."""
    left, top, across, down = frame
    for index in range(len(strokes)):
        stroke = strokes[index]
        reach = max(stroke[0, 2], stroke[1, 2])
        first_row, stop_row, first, stop = window(stroke, reach, frame, cover.shape)
        if reach < _WIDE * across:
            for row in range(first_row, stop_row):
                _cover_row(cover[row], stroke, frame, top + (row + 0.5) * down, first, stop)
            continue
        west, east = min(stroke[0, 0], stroke[1, 0]) - left, max(stroke[0, 0], stroke[1, 0]) - left
        north, south = min(stroke[0, 1], stroke[1, 1]), max(stroke[0, 1], stroke[1, 1])
        for row in range(first_row, stop_row):
            line, y, low, high = cover[row], top + (row + 0.5) * down, full[row, 0], full[row, 1]
            aside = math.sqrt(max((reach + across) ** 2 - max(north - y, y - south, 0.0) ** 2, 0.0))
            start = int(min(max((west - aside) / across, first), stop))
            end = int(min(max((east + aside) / across + 1, first), stop))
            _cover_row(line, stroke, frame, y, start, max(min(end, low), start))
            _cover_row(line, stroke, frame, y, max(start, high), end)
            if start < end and (high < start or low > end or low == high):
                low = high = (start + end) // 2
            while low > start and line[low - 1] >= 1:
                low -= 1
            while high < end and line[high] >= 1:
                high += 1
            full[row, 0], full[row, 1] = low, high


@inlined
def _cover_row(row: Field, stroke: Floats, frame: Floats, y: float, first: int, stop: int) -> None:
    left, across = frame[0], frame[2]
    x, south, half_width, line = stroke[0, 0], y - stroke[0, 1], stroke[0, 2], row[first:stop]
    run, rise, widening = stroke[1, 0] - x, stroke[1, 1] - stroke[0, 1], stroke[1, 2] - half_width
    for step in range(len(line)):
        east = left + (first + step + 0.5) * across - x
        along = _along(east, south, run, rise)
        distance = math.sqrt((east - along * run) ** 2 + (south - along * rise) ** 2)
        half = half_width + along * widening
        # A stroke thinner than a pixel is drawn fainter, not wider.
        share = min(0.5 + (half - distance) / across, 2 * half / across, 1.0)
        line[step] = max(line[step], share)


@kernel
def _raise_under(field: Field, strokes: Floats, frame: Floats, level: np.float32) -> None:
    for index in range(len(strokes)):
        stroke = strokes[index]
        first_row, stop_row, first, stop = window(stroke, stroke[0, 2], frame, field.shape)
        run, rise = stroke[1, 0] - stroke[0, 0], stroke[1, 1] - stroke[0, 1]
        for row in range(first_row, stop_row):
            south = frame[1] + (row + 0.5) * frame[3] - stroke[0, 1]
            nearest = stroke[0, 0] + run * (min(max(south / rise, 0.0), 1.0) if rise else 0.0)
            middle = min(max(math.ceil((nearest - frame[0]) / frame[2] - 0.5), first), stop)
            west = _last_inside(stroke, frame, south, middle, first - 1)
            line = field[row, west : _last_inside(stroke, frame, south, middle - 1, stop) + 1]
            for column in range(len(line)):
                line[column] = level if level > line[column] else line[column]


@inlined
def _last_inside(stroke: Floats, frame: Floats, south: float, inside: int, outside: int) -> int:
    """Bisect a row between two columns, along which the distance from the stroke only grows."""
    run, rise = stroke[1, 0] - stroke[0, 0], stroke[1, 1] - stroke[0, 1]
    while abs(outside - inside) > 1:
        column = (inside + outside) // 2
        east = frame[0] + (column + 0.5) * frame[2] - stroke[0, 0]
        along = _along(east, south, run, rise)
        if (east - along * run) ** 2 + (south - along * rise) ** 2 < stroke[0, 2] ** 2:
            inside = column
        else:
            outside = column
    return inside


@kernel
def _cover_polygons(cover: Field, polygons: Floats, frame: Floats, grow: float) -> None:
    left, top, across, down = frame
    for index in range(len(polygons)):
        polygon = polygons[index]
        first_row, stop_row, first, stop = window(polygon, grow, frame, cover.shape)
        for row in range(first_row, stop_row):
            for column in range(first, stop):
                x, y = left + (column + 0.5) * across, top + (row + 0.5) * down
                share = min(0.5 + (grow - polygon_distance(polygon, x, y)) / across, 1.0)
                cover[row, column] = max(cover[row, column], share)
