"""A heightmap as few triangles, by Garland and Heckbert's greedy insertion.

The sample that lies farthest from the mesh joins a Delaunay triangulation, until none is too far.
A border is simplified from its own samples alone, so two chunks that share one agree on it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, read_only
from playground.core.compiling import inlined, kernel, subkernel

MOST_CELLS = 256
# Positions are snapped to 64 steps a cell. With the limit above, the circle test fits 64 bits.
_STEPS = 64
_NONE, _UNMEASURED = -1, -1.0
# Each round inserts the samples whose error, in tolerances, is above the next of these. That
# replaces a priority queue.
_THRESHOLDS = np.array([1.5**power for power in range(14, -1, -1)])

_Line = tuple[int, int, int, int]
"""An edge's snapped start, and its run and rise."""


class _Mesh(NamedTuple):
    """Edge 3t + i of triangle t starts at that corner. Its twin runs the other way."""

    vertices: Floats
    """Column, row and height."""
    snapped: NDArray[np.int64]
    corners: Indices
    twins: Indices
    errors: Field
    """For each triangle, how many tolerances off its worst sample is."""
    worst: Indices
    counts: Indices
    """Of vertices and of triangles."""
    pending: Indices
    rim: Indices
    freed: Indices


def simplified(heights: Field, tolerances: Field, feet: Floats) -> tuple[Floats, Indices]:
    """Vertices as column, row and height, and triangles that run clockwise with north at the top.

    `feet` are such points too, which the mesh goes through. Give those within a cell of it as well.
    """
    last = np.array(heights.shape[::-1]) - 1
    assert last.max() <= MOST_CELLS
    steps = (feet[:, :2] * _STEPS).round()
    inside = feet[((steps > 0) & (steps < last * _STEPS)).all(axis=1)]
    given = np.vstack([_border(heights, tolerances, feet), inside])
    most = heights.size + len(given)
    mesh = _Mesh(
        np.empty((most, 3)),
        np.empty((most, 2), np.int64),
        np.empty(6 * most, np.int32),
        np.empty(6 * most, np.int32),
        np.empty(2 * most, np.float32),
        np.empty((2 * most, 2), np.int32),
        np.zeros(2, np.int32),
        np.empty(most + 3, np.int32),
        np.empty((most + 3, 3), np.int32),
        np.empty(most + 3, np.int32),
    )
    _triangulate(read_only(heights), read_only(tolerances), given, _THRESHOLDS, mesh)
    vertices, triangles = mesh.counts
    return mesh.vertices[:vertices], mesh.corners[: 3 * triangles].reshape(-1, 3)


def _border(heights: Field, tolerances: Field, feet: Floats) -> Floats:
    """The four corners, clockwise from the north-west, and then the samples kept on each side."""
    last_row, last_column = np.subtract(heights.shape, 1)
    places = [np.array([(0, 0), (last_column, 0), (last_column, last_row), (0, last_row)])]
    for axis, level in ((0, 0), (0, last_row), (1, 0), (1, last_column)):
        line, allowed = (each.swapaxes(0, axis)[level] for each in (heights, tolerances))
        beside = feet[abs(feet[:, 1 - axis] - level) < 1, axis]
        pinned = np.append(np.floor(beside), np.ceil(beside)).astype(np.intp)
        along = _douglas_peucker(line, allowed, pinned.clip(0, len(line) - 1))[1:-1]
        places.append(np.insert(along[:, None], 1 - axis, level, axis=1))
    columns, rows = np.vstack(places).T
    return np.column_stack([columns, rows, heights[rows, columns]]).astype(np.float64)


def _douglas_peucker(line: Field, tolerances: Field, pinned: NDArray[np.intp]) -> NDArray[np.intp]:
    """Douglas and Peucker's method, with every span split in the same round."""
    kept, places = np.union1d(pinned, [0, len(line) - 1]), np.arange(len(line))
    while (errors := abs(np.interp(places, kept, line[kept]) - line) / tolerances).max() > 1:
        peaks = np.maximum.reduceat(errors, kept[:-1]).repeat(np.diff(kept))
        kept = np.union1d(kept, np.flatnonzero((errors[:-1] == peaks) & (peaks > 1)))
    return kept


@kernel
def _triangulate(
    heights: Field, tolerances: Field, given: Floats, thresholds: Floats, mesh: _Mesh
) -> None:
    for vertex in range(4):
        _put_vertex(mesh, vertex, given[vertex, 0], given[vertex, 1], given[vertex, 2])
    for edge, (corner, twin) in enumerate(((0, -1), (1, -1), (2, 3), (0, 2), (2, -1), (3, -1))):
        mesh.corners[edge], mesh.twins[edge] = corner, twin
    mesh.errors[0] = mesh.errors[1] = _UNMEASURED
    mesh.counts[0], mesh.counts[1] = 4, 2
    for number in range(4, len(given)):
        _insert(mesh, given[number, 0], given[number, 1], given[number, 2], mesh.counts[1] - 1)
    for threshold in thresholds:
        before = 0
        while before < mesh.counts[0]:
            before = mesh.counts[0]
            for triangle in range(mesh.counts[1]):
                if mesh.errors[triangle] == _UNMEASURED:
                    _measure(mesh, triangle, heights, tolerances)
                if mesh.errors[triangle] > threshold:
                    column, row = mesh.worst[triangle, 0], mesh.worst[triangle, 1]
                    height = np.float64(heights[row, column])
                    _insert(mesh, np.float64(column), np.float64(row), height, triangle)
    _snap_slivers(mesh)


@subkernel
def _snap_slivers(mesh: _Mesh) -> None:
    """A thin triangle may be valid at its snapped positions, but inverted at its true ones."""
    at, is_sound = mesh.vertices, False
    while not is_sound:
        is_sound = True
        for edge in range(0, 3 * mesh.counts[1], 3):
            a, b, c = mesh.corners[edge], mesh.corners[edge + 1], mesh.corners[edge + 2]
            run, rise = at[b, 0] - at[a, 0], at[b, 1] - at[a, 1]
            if run * (at[c, 1] - at[a, 1]) - rise * (at[c, 0] - at[a, 0]) < 0.5 / _STEPS**2:
                is_sound = False
                for vertex in (a, b, c):
                    for axis in range(2):
                        at[vertex, axis] = mesh.snapped[vertex, axis] / _STEPS


@inlined
def _put_vertex(mesh: _Mesh, vertex: int, column: float, row: float, height: float) -> None:
    mesh.vertices[vertex, 0], mesh.vertices[vertex, 1] = column, row
    mesh.vertices[vertex, 2] = height
    mesh.snapped[vertex, 0], mesh.snapped[vertex, 1] = round(column * _STEPS), round(row * _STEPS)


@inlined
def _following(edge: int) -> int:
    return edge + 1 if edge % 3 < 2 else edge - 2


@inlined
def _line(mesh: _Mesh, edge: int) -> _Line:
    start, end, at = mesh.corners[edge], mesh.corners[_following(edge)], mesh.snapped
    return at[start, 0], at[start, 1], at[end, 0] - at[start, 0], at[end, 1] - at[start, 1]


@inlined
def _beside(line: _Line, x: int, y: int) -> int:
    left, top, run, rise = line
    return run * (y - top) - rise * (x - left)


@inlined
def _side(mesh: _Mesh, edge: int, x: int, y: int) -> int:
    """Above 0 on the side of the edge's own triangle, and 0 on its line."""
    return _beside(_line(mesh, edge), x, y)


@inlined
def _is_corner(one: int, two: int, three: int) -> bool:
    """From a point's three sides."""
    return (one == 0) + (two == 0) + (three == 0) > 1


@inlined
def _sides(mesh: _Mesh, triangle: int, x: int, y: int) -> tuple[int, int, int]:
    """`_side` for each of its edges."""
    (ax, ay), (bx, by), (cx, cy) = _offsets(mesh, triangle, x, y)
    return ax * by - bx * ay, bx * cy - cx * by, cx * ay - ax * cy


@inlined
def _offsets(mesh: _Mesh, triangle: int, x: int, y: int) -> tuple[tuple[int, int], ...]:
    """From the point to each corner. Unsigned indices need no test for a negative one."""
    at, edge = mesh.snapped, 3 * triangle
    a, b = np.uint32(mesh.corners[np.uint64(edge)]), np.uint32(mesh.corners[np.uint64(edge + 1)])
    c = np.uint32(mesh.corners[np.uint64(edge + 2)])
    return (at[a, 0] - x, at[a, 1] - y), (at[b, 0] - x, at[b, 1] - y), (at[c, 0] - x, at[c, 1] - y)


@inlined
def _is_in_circle(mesh: _Mesh, triangle: int, x: int, y: int) -> bool:
    (ax, ay), (bx, by), (cx, cy) = _offsets(mesh, triangle, x, y)
    one, two, three = _sides(mesh, triangle, x, y)
    return (cx * cx + cy * cy) * one + (ax * ax + ay * ay) * two + (bx * bx + by * by) * three > 0


@inlined
def _triangle_at(mesh: _Mesh, x: int, y: int, triangle: int) -> int:
    """Walks there from this one. In a Delaunay triangulation such a walk has no loops."""
    one, two, three = _sides(mesh, triangle, x, y)
    while min(one, two, three) < 0:
        triangle = mesh.twins[3 * triangle + (0 if one < 0 else 1 if two < 0 else 2)] // 3
        one, two, three = _sides(mesh, triangle, x, y)
    return triangle


@subkernel
def _insert(mesh: _Mesh, column: float, row: float, height: float, near: int) -> None:
    """Bowyer and Watson's step: the triangles whose circles hold the point give way to a fan."""
    vertex = mesh.counts[0]
    _put_vertex(mesh, vertex, column, row, height)
    x, y = mesh.snapped[vertex, 0], mesh.snapped[vertex, 1]
    first = 3 * _triangle_at(mesh, x, y, near)
    one, two, three = _sides(mesh, first // 3, x, y)
    if _is_corner(one, two, three):
        return
    mesh.pending[0], mesh.pending[1], mesh.pending[2] = first + 2, first + 1, first
    mesh.freed[0] = first // 3
    waiting, freed, sides = 3, 1, 0
    while waiting:
        waiting -= 1
        edge = mesh.pending[waiting]
        twin = mesh.twins[edge]
        if twin != _NONE and _is_in_circle(mesh, twin // 3, x, y):
            mesh.pending[waiting] = _following(_following(twin))
            mesh.pending[waiting + 1] = _following(twin)
            mesh.freed[freed] = twin // 3
            waiting, freed = waiting + 2, freed + 1
        elif _side(mesh, edge, x, y):
            mesh.rim[sides, 0] = mesh.corners[edge]
            mesh.rim[sides, 1] = mesh.corners[_following(edge)]
            mesh.rim[sides, 2] = twin
            sides += 1
    for extra in range(freed, sides):
        mesh.freed[extra] = mesh.counts[1]
        mesh.counts[1] += 1
    mesh.counts[0] += 1
    _fill_fan(mesh, vertex, sides)


@subkernel
def _fill_fan(mesh: _Mesh, vertex: int, sides: int) -> None:
    """The fan round a point on the border has a gap."""
    for side in range(sides):
        after, twin = (side + 1) % sides, mesh.rim[side, 2]
        edge, back = 3 * mesh.freed[side], 3 * mesh.freed[after] + 2
        mesh.corners[edge], mesh.corners[edge + 1] = mesh.rim[side, 0], mesh.rim[side, 1]
        mesh.corners[edge + 2], mesh.errors[edge // 3] = vertex, _UNMEASURED
        mesh.twins[edge] = twin
        if twin != _NONE:
            mesh.twins[twin] = edge
        is_joined = mesh.rim[side, 1] == mesh.rim[after, 0]
        mesh.twins[edge + 1] = back if is_joined else _NONE
        mesh.twins[back] = edge + 1 if is_joined else _NONE


@subkernel
def _measure(mesh: _Mesh, triangle: int, heights: Field, tolerances: Field) -> None:
    """Finds the triangle's worst sample, among those that are off the border."""
    edge, at = 3 * triangle, mesh.vertices
    a, b, c = mesh.corners[edge], mesh.corners[edge + 1], mesh.corners[edge + 2]
    x1, y1, z1 = at[b, 0] - at[a, 0], at[b, 1] - at[a, 1], at[b, 2] - at[a, 2]
    x2, y2, z2 = at[c, 0] - at[a, 0], at[c, 1] - at[a, 1], at[c, 2] - at[a, 2]
    area = x1 * y2 - x2 * y1
    eastward, southward = (z1 * y2 - z2 * y1) / area, (x1 * z2 - x2 * z1) / area
    left, right = min(at[a, 0], at[b, 0], at[c, 0]), max(at[a, 0], at[b, 0], at[c, 0])
    top, bottom = min(at[a, 1], at[b, 1], at[c, 1]), max(at[a, 1], at[b, 1], at[c, 1])
    x0, y0, z0 = at[a, 0], at[a, 1], at[a, 2]
    lines = _line(mesh, edge), _line(mesh, edge + 1), _line(mesh, edge + 2)
    worst = np.float32(0)
    for row in range(max(int(top), 1), min(int(bottom) + 1, heights.shape[0] - 1)):
        first, stop = max(int(left), 1), min(int(right) + 1, heights.shape[1] - 1)
        first, stop = _narrowed(lines[0], row, first, stop)
        first, stop = _narrowed(lines[1], row, first, stop)
        first, stop = _narrowed(lines[2], row, first, stop)
        for column in range(first, stop):
            level = z0 + eastward * (column - x0) + southward * (row - y0)
            error = abs(level - heights[row, column]) / tolerances[row, column]
            if error > worst:
                x, y = column * _STEPS, row * _STEPS
                if not _is_corner(
                    _beside(lines[0], x, y), _beside(lines[1], x, y), _beside(lines[2], x, y)
                ):
                    worst = np.float32(error)
                    mesh.worst[triangle, 0], mesh.worst[triangle, 1] = column, row
    mesh.errors[triangle] = worst


@inlined
def _narrowed(line: _Line, row: int, first: int, stop: int) -> tuple[int, int]:
    """The part of a row's span of columns that is not beyond the line."""
    side, fall = _beside(line, 0, row * _STEPS), line[3] * _STEPS
    if fall > 0:
        return first, min(stop, side // fall + 1)
    if fall < 0:
        return max(first, -(side // -fall)), stop
    return first, stop if side >= 0 else first
