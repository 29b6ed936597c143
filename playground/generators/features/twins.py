"""Snaps features that were drawn roughly symmetric to exact symmetry."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from playground.core.arrays import Points
from playground.core.shapes import lengths, nearest_strokes, strokes_along
from playground.core.symmetry import Symmetry
from playground.generators.features.lines import line_of
from playground.recipe.sections.features import Feature

# In tiles: the least tolerance for matching a twin, and the step at which lines are compared.
_TOLERANCE, _STEP = 0.2, 0.25


@lru_cache(maxsize=4)
def match_twins(
    features: Sequence[Feature], symmetry: Symmetry, tile_width: float
) -> list[tuple[Feature, bool]]:
    """Each feature, and whether its twin is drawn. The later of a pair becomes the exact twin."""
    found = [(feature, False) for feature in features]
    lines = [_whole_line(feature) for feature in features] if symmetry else []
    for number, line in enumerate(lines):
        feature, twin = features[number], symmetry.twin(line)
        tolerance = max(feature.width / tile_width / 2, _TOLERANCE)
        for other in range(number, len(features)):
            is_free = not (found[number][1] or found[other][1])
            if not (is_free and _is_alike(feature, features[other])):
                continue
            pairs = (twin, lines[other]), (lines[other], twin)
            if not all(_lies_on(*pair, tolerance, symmetry) for pair in pairs):
                continue
            path = symmetry.twin(np.array(feature.path))
            if other == number:
                path = _symmetrised(feature, line, tolerance, symmetry)
            elif lengths(path[0] - lines[other][-1]) < lengths(path[0] - lines[other][0]):
                path = path[::-1]
            found[number] = feature, True
            exact = {"path": tuple(map(tuple, path.tolist()))}
            found[other] = features[other].model_copy(update=exact), True
    return found


def _whole_line(feature: Feature) -> Points:
    line = line_of(feature, _STEP)
    return np.vstack([line, line[: feature.traits.is_outline]])


def _is_alike(one: Feature, other: Feature) -> bool:
    return (one.kind, one.width, one.height) == (other.kind, other.width, other.height)


def _lies_on(points: Points, line: Points, tolerance: float, symmetry: Symmetry) -> bool:
    """Whether all the points on the map are near the line. Those off the map are ignored."""
    points = points[((points >= 0) & (points <= (symmetry.width, symmetry.height))).all(axis=1)]
    is_near = (points >= line.min(axis=0) - tolerance) & (points <= line.max(axis=0) + tolerance)
    if not (len(points) and is_near.all()):
        return False
    return bool(nearest_strokes(points, strokes_along([line], 0), tolerance)[0].max() <= tolerance)


def _symmetrised(feature: Feature, line: Points, tolerance: float, symmetry: Symmetry) -> Points:
    """A line along the axis moves onto it. One across it keeps its first half, and repeats that."""
    path, gaps = np.array(feature.path), lengths(line - symmetry.twin(line))
    if feature.traits.is_outline:
        return path
    if symmetry.kind == "mirror" and gaps.max() <= tolerance:
        return np.asarray((path + symmetry.twin(path)) / 2)
    middle = line[gaps.argmin()]
    is_before = np.array([lengths(line - point).argmin() < gaps.argmin() for point in path])
    is_middle = lengths(path - middle) <= tolerance
    is_before[0], is_middle[[0, -1]] = True, False
    half, centre = path[is_before & ~is_middle], (middle + symmetry.twin(middle)) / 2
    return np.vstack([half, *[centre] * bool(is_middle.any()), symmetry.twin(half)[::-1]])
