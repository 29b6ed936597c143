"""Snaps features that were drawn roughly symmetric to exact symmetry."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Points
from playground.core.shapes import lengths, nearest_strokes, strokes_along
from playground.core.symmetry import Symmetry
from playground.generators.features.lines import line_of
from playground.recipe.sections.features import Feature

# In tiles: the least tolerance for matching a twin, and the step at which lines are compared.
_TOLERANCE, _STEP = 0.2, 0.25


class Matched(NamedTuple):
    feature: Feature
    missing: list[int]
    """The copies in which it is not drawn already."""


@lru_cache(maxsize=4)
def match_twins(
    features: Sequence[Feature], symmetry: Symmetry, tile_width: float
) -> list[Matched]:
    """A feature that lies on the twin of an earlier one becomes that twin exactly."""
    if not symmetry:
        return [Matched(feature, []) for feature in features]
    lines, found = list(map(_whole_line, features)), dict[int, Matched]()
    for number, feature in enumerate(features):
        if number in found:
            continue
        tolerance = max(feature.width / tile_width / 2, _TOLERANCE)
        twins, own, missing = symmetry.images(lines[number]), [0], list[int]()
        for copy in _foldings(feature, symmetry):
            if _coincide(twins[copy], lines[number], tolerance, symmetry):
                path = _folded(feature, copy, tolerance, symmetry)
                if not np.ptp(path, axis=0).any():
                    continue  # It is short and lies across the axis, and would shrink to a point.
                feature = _with_path(feature, path)
                own = sorted({*own, *symmetry.products[copy, own].tolist()})
        # Transforms that differ only by one of its own symmetries give the same twin.
        for copy in np.unique(symmetry.products[:, own].min(axis=1))[1:].tolist():
            drawn = (
                other
                for other in range(number + 1, len(features))
                if other not in found and _is_alike(feature, features[other])
                if _coincide(twins[copy], lines[other], tolerance, symmetry)
            )
            if (other := next(drawn, None)) is None:
                missing.append(copy)
                continue
            path = symmetry.images(np.array(feature.path))[copy]
            if lengths(path[0] - lines[other][-1]) < lengths(path[0] - lines[other][0]):
                path = path[::-1]
            found[other] = Matched(_with_path(features[other], path), [])
        found[number] = Matched(feature, missing)
    return [found[number] for number in range(len(features))]


def _foldings(feature: Feature, symmetry: Symmetry) -> list[int]:
    """The transforms under which it may be its own twin.

    An outline is not reshaped, so only an exact symmetry can make it one by copying its samples.
    """
    if feature.traits.is_outline:
        return list(range(1, symmetry.copies)) if symmetry.is_exact else []
    return list(np.flatnonzero(symmetry.products.diagonal() == 0)[1:].tolist())


def _with_path(feature: Feature, path: Points) -> Feature:
    return feature.model_copy(update={"path": tuple(map(tuple, path.tolist()))})


def _whole_line(feature: Feature) -> Points:
    line = line_of(feature, _STEP)
    return np.vstack([line, line[:1]]) if feature.traits.is_outline else line


def _is_alike(one: Feature, other: Feature) -> bool:
    return all(vars(one)[name] == vars(other)[name] for name in ("kind", "width", "height", "base"))


def _coincide(one: Points, other: Points, tolerance: float, symmetry: Symmetry) -> bool:
    return _lies_on(one, other, tolerance, symmetry) and _lies_on(other, one, tolerance, symmetry)


def _lies_on(points: Points, line: Points, tolerance: float, symmetry: Symmetry) -> bool:
    """Whether all the points in play are near the line. The others are ignored."""
    low, high = line.min(axis=0) - tolerance, line.max(axis=0) + tolerance
    if ((points < low) | (points > high)).any(axis=1).all():
        return False
    is_on_map = ((points >= 0) & (points <= (symmetry.width, symmetry.height))).all(axis=1)
    points = points[is_on_map & symmetry.in_play(points)]
    if not (len(points) and ((points >= low) & (points <= high)).all()):
        return False
    return bool(
        nearest_strokes(points, strokes_along([line], 0), 2 * tolerance)[0].max() <= tolerance
    )


def _folded(feature: Feature, copy: int, tolerance: float, symmetry: Symmetry) -> Points:
    """A line along the axis moves onto it. One across it keeps its first half, and repeats that."""

    def twin(points: Points) -> Points:
        return np.asarray(symmetry.images(points)[copy])

    path, line = np.array(feature.path), _whole_line(feature)
    if feature.traits.is_outline:
        return path
    gaps = lengths(line - twin(line))
    if symmetry.reflects[copy] and gaps.max() <= tolerance:
        return np.asarray((path + twin(path)) / 2)
    middle = line[gaps.argmin()]
    is_before = np.array([lengths(line - point).argmin() < gaps.argmin() for point in path])
    is_middle = lengths(path - middle) <= tolerance
    is_before[0], is_middle[[0, -1]] = True, False
    half, centre = path[is_before & ~is_middle], (middle + twin(middle)) / 2
    return np.vstack([half, *[centre] * bool(is_middle.any()), twin(half)[::-1]])
