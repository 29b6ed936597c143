"""Turns a feature's control points into a polyline."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Points, read_only
from playground.core.shapes import lengths
from playground.recipe.sections.features import Feature


# Most features stay as they were from one frame of a drag to the next.
@lru_cache(maxsize=256)
def line_of(feature: Feature, step: float) -> Points:
    """In tile widths: an outline's corners, or points at most about `step` apart along a line."""
    if feature.traits.is_outline:
        return read_only(_without_repeats(feature.path))
    return read_only(curve_through(feature.path, step, feature.traits.is_curved))


def _without_repeats(path: ArrayLike) -> Points:
    points = np.array(path, np.float64)
    is_new = (points[1:] != points[:-1]).any(axis=1)
    return points if is_new.all() else np.asarray(points[np.append(True, is_new)])


def curve_through(controls: ArrayLike, step: float, is_curved: bool = True) -> Points:
    """Points at most about `step` apart."""
    path = _without_repeats(controls)
    chords = path[1:] - path[:-1]
    spans = lengths(chords)
    counts = np.ceil(spans / step).astype(np.intp)
    piece = np.arange(len(chords)).repeat(counts)
    along = ((np.arange(len(piece)) - (counts.cumsum() - counts)[piece]) / counts[piece])[:, None]
    points = path[piece] + along * chords[piece]
    if is_curved:
        # A cubic Hermite spline, whose tangent at each point bisects the chords that meet there.
        bearings = chords / spans[:, None]
        tangents = np.vstack([bearings[:1], bearings[1:] + bearings[:-1], bearings[-1:]])
        tangents /= np.maximum(lengths(tangents), 1e-9)[:, None]
        leaving, arriving = (
            each * spans[:, None] - chords for each in (tangents[:-1], tangents[1:])
        )
        points += along * (1 - along) * ((1 - along) * leaving[piece] - along * arriving[piece])
    return np.vstack([points, path[-1:]])
