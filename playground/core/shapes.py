"""Lines, polygons and strokes, and signed distances to them.

A stroke is a line segment with round caps: two ends of (x, y, half width). Polygons come as (n,
corners, 2), each padded by repeating a corner.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from playground.core.arrays import Floats, Points, read_only
from playground.core.compiling import inlined, kernel

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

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
            rows, found = _extents(near, 1, reach), (distances[own], directions[own])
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


@inlined
def projection(east: float, south: float, run: float, rise: float) -> float:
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
            along = projection(east, south, run, rise)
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
        along = projection(east, south, run, rise)
        nearest = min(nearest, (east - along * run) ** 2 + (south - along * rise) ** 2)
    return math.sqrt(nearest)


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
            along = projection(east, south, run, rise)
            east, south = along * run - east, along * rise - south
            distance = math.sqrt(east * east + south * south) - stroke[0, 2]
            if distance < distances[index]:
                distances[index], directions[index, 0], directions[index, 1] = distance, east, south
