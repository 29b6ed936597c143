"""Features as lines on a grid, with their twins."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from playground.core.arrays import Floats, Points
from playground.core.lazy import cached_property
from playground.core.shapes import arc_lengths
from playground.generators.features.lines import line_of
from playground.generators.features.patches import Lattice, Patch
from playground.generators.features.twins import match_twins
from playground.recipe.model import Recipe
from playground.recipe.sections.features import FEATURE_KINDS, Feature

# In tiles.
_MAX_WIDTH = 16


@dataclass(frozen=True, eq=False)
class Trace:
    """Lengths are in the grid's intervals, and heights in its units."""

    number: int
    """Its feature's index in the recipe."""
    feature: Feature
    points: Points
    """An outline's corners, or points about an interval apart along a line."""
    half_width: float
    height: float
    base: float
    is_repeat: bool = False
    """Whether the user drew this twin of a river too. It then only keeps their levels equal."""

    @cached_property
    def travelled(self) -> Floats:
        return arc_lengths(self.points)

    def near(self, lattice: Lattice, reach: float) -> Patch:
        if self.feature.traits.is_outline:
            return lattice.near_outline(self.points, reach)
        return lattice.near_line(self.points, reach, is_smooth=True)


def traces_of(recipe: Recipe, size: int, kinds: Container[str] = FEATURE_KINDS) -> Iterator[Trace]:
    """On a grid of `size` intervals a tile. A twin is left out where something like it is drawn."""
    symmetry, scale = recipe.layout.symmetry_in_tiles, recipe.scale
    chosen = {number: each for number, each in enumerate(recipe.features) if each.kind in kinds}
    features = match_twins(tuple(chosen.values()), symmetry, scale.tile_width)
    for number, (feature, missing) in zip(chosen, features, strict=True):
        points = line_of(feature, 1 / size)
        half_width = min(feature.width / scale.tile_width, _MAX_WIDTH) / 2 * size
        height, base = feature.height / scale.height, feature.base / scale.height
        trace = Trace(number, feature, points * size, half_width, height, base)
        yield trace
        for copy, twin in enumerate(symmetry.images(points)[1:], 1):
            if copy in missing or feature.kind == "river":
                yield replace(trace, points=twin * size, is_repeat=copy not in missing)
