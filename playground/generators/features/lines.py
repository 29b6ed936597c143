"""Turns a feature's control points into a polyline."""

from itertools import groupby

import numpy as np

from playground.core.arrays import Points
from playground.core.shapes import lengths
from playground.recipe.sections.features import Feature


def line_of(feature: Feature, step: float) -> Points:
    """In tile widths: an outline's corners, or points at most about `step` apart along a line."""
    path = np.array([point for point, _ in groupby(feature.path)], np.float64)
    if feature.traits.is_outline:
        return path
    chords = path[1:] - path[:-1]
    spans = lengths(chords)
    counts = np.ceil(spans / step).astype(np.intp)
    piece = np.arange(len(chords)).repeat(counts)
    along = ((np.arange(len(piece)) - (counts.cumsum() - counts)[piece]) / counts[piece])[:, None]
    points = path[piece] + along * chords[piece]
    if feature.traits.is_curved:
        # A cubic Hermite spline, whose tangent at each point bisects the chords that meet there.
        bearings = chords / spans[:, None]
        tangents = np.vstack([bearings[:1], bearings[1:] + bearings[:-1], bearings[-1:]])
        tangents /= np.maximum(lengths(tangents), 1e-9)[:, None]
        leaving, arriving = (
            each * spans[:, None] - chords for each in (tangents[:-1], tangents[1:])
        )
        points += along * (1 - along) * ((1 - along) * leaving[piece] - along * arriving[piece])
    return np.vstack([points, path[-1:]])
