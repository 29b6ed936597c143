"""Triangles joined into fewer convex polygons, by Hertel and Mehlhorn's method."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Indices, Mask
from playground.core.compiling import inlined, kernel

_NONE = -1


def convex_polygons(points: NDArray[np.int64], faces: Indices) -> Iterator[list[int]]:
    """The points are (x, z), and the faces anticlockwise from above, as the polygons are.

    Edge 3t + i starts at corner i of triangle t. The longest edges are the first to go.
    """
    starts, ends = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    keys = np.minimum(starts, ends).astype(np.int64) * len(points) + np.maximum(starts, ends)
    order = np.argsort(keys, kind="stable")
    pairs = np.flatnonzero(np.diff(keys[order]) == 0)
    shared = np.column_stack([order[pairs], order[pairs + 1]])
    steps = points[ends] - points[starts]
    shared = shared[np.argsort(-(steps[shared[:, 0]] ** 2).sum(axis=1), kind="stable")]
    edges = np.arange(faces.size).reshape(-1, 3)
    following, previous = (np.roll(edges, by, axis=1).ravel() for by in (-1, 1))
    is_shared = np.zeros(faces.size, np.bool_)
    is_shared[shared] = True
    _merge(shared, steps, is_shared, following, previous)

    after, corners = following.tolist(), starts.tolist()
    for edge in range(len(after)):
        polygon = []
        while after[edge] != _NONE:
            polygon.append(corners[edge])
            after[edge], edge = _NONE, after[edge]
        if polygon:
            yield polygon


@kernel
def _merge(
    shared: NDArray[np.intp],
    steps: NDArray[np.int64],
    is_shared: Mask,
    following: NDArray[np.intp],
    previous: NDArray[np.intp],
) -> None:
    for one, other in shared:
        if _is_convex(steps, is_shared, previous[one], following[other]) and _is_convex(
            steps, is_shared, previous[other], following[one]
        ):
            for edge, twin in ((one, other), (other, one)):
                following[previous[edge]] = following[twin]
                previous[following[twin]] = previous[edge]
            following[one] = following[other] = _NONE


@inlined
def _is_convex(steps: NDArray[np.int64], is_shared: Mask, into: int, out: int) -> bool:
    """Two shared edges in line could join the same two polygons, which would narrow a path."""
    turn = steps[into, 1] * steps[out, 0] - steps[into, 0] * steps[out, 1]
    return bool(turn > 0 or (turn == 0 and not (is_shared[into] and is_shared[out])))
