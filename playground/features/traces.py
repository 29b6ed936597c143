"""Features as lines on a grid, with their twins."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.shapes import lengths
from playground.features.patches import Lattice, Patch
from playground.recipe.features import FEATURE_KINDS, Feature
from playground.recipe.model import Recipe

# In tiles.
_WIDEST = 16
_SAME_PLACE = 1e-3


@dataclass(frozen=True, eq=False)
class Trace:
    """Lengths are in the grid's intervals, and heights in its units."""

    number: int
    """Its feature's place in the recipe."""
    feature: Feature
    points: Points
    """An outline's corners, or points about an interval apart along a line."""
    half_width: float
    height: float
    is_repeat: bool = False
    """A river's twin where a river is already drawn. It only keeps their levels alike."""

    @cached_property
    def travelled(self) -> Floats:
        """From the start to each point."""
        return np.append(0, lengths(np.diff(self.points, axis=0)).cumsum())

    def near(self, lattice: Lattice, reach: float) -> Patch:
        if self.feature.traits.is_outline:
            return lattice.near_outline(self.points, reach)
        return lattice.near_line(self.points, reach, is_smooth=True)


def traces_of(recipe: Recipe, size: int, kinds: Container[str] = FEATURE_KINDS) -> Iterator[Trace]:
    """On a grid of `size` intervals a tile. A twin is left out where something like it is drawn."""
    symmetry, scale = recipe.layout.symmetry_in_tiles, recipe.scale
    for number, feature in enumerate(recipe.features):
        if feature.kind not in kinds:
            continue
        points = line_of(feature, 1 / size)
        half_width = min(feature.width / scale.tile_width, _WIDEST) / 2 * size
        twin = symmetry.twin(np.array(feature.path))
        has_twin = symmetry and not any(_is_drawn(feature, twin, each) for each in recipe.features)
        trace = Trace(number, feature, points * size, half_width, feature.height / scale.height)
        yield trace
        if has_twin or (symmetry and feature.kind == "river"):
            yield replace(trace, points=symmetry.twin(points) * size, is_repeat=not has_twin)


def _is_drawn(feature: Feature, path: Points, other: Feature) -> bool:
    """Whether the other is this feature on that path."""
    if (other.kind, other.width, other.height, len(other.path)) != (
        feature.kind,
        feature.width,
        feature.height,
        len(path),
    ):
        return False
    one, another = (np.array(sorted(map(tuple, np.round(each, 3)))) for each in (path, other.path))
    return bool(abs(one - another).max() <= _SAME_PLACE)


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
        # Hermite's cubic, which at each point heads halfway between the chords that meet there.
        bearings = chords / spans[:, None]
        tangents = np.vstack([bearings[:1], bearings[1:] + bearings[:-1], bearings[-1:]])
        tangents /= np.maximum(lengths(tangents), 1e-9)[:, None]
        leaving, arriving = (
            each * spans[:, None] - chords for each in (tangents[:-1], tangents[1:])
        )
        points += along * (1 - along) * ((1 - along) * leaving[piece] - along * arriving[piece])
    return np.vstack([points, path[-1:]])
