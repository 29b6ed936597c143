"""The specification of an arena: all that decides its layout. Lengths are in tile widths."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.lazy import cached_property
from playground.core.shapes import lengths, nearest_strokes, polygon_distances, strokes_along
from playground.generators.features.lines import line_of
from playground.recipe.model import Recipe
from playground.recipe.playfield import Playfield, least_spacing, playfield_of
from playground.recipe.sections.arena import Arena
from playground.recipe.sections.features import Feature

BASE_RADIUS = 0.5
# A larger map has this many times the places that it needs, and they lie farther apart.
_MOST_PLACES = 2.0
_STEP = 0.25
_FAR = 1e3


class NoRoomError(Exception):
    """One try at a layout has failed."""


@dataclass(frozen=True)
class Spec:
    arena: Arena
    field: Playfield
    seed: int
    tile_width: float
    drawn: tuple[Feature, ...]

    @classmethod
    def of(cls, recipe: Recipe) -> "Spec":
        width = recipe.scale.tile_width
        return cls(recipe.arena, playfield_of(recipe), recipe.seed, width, recipe.features)

    @cached_property
    def spacing(self) -> float:
        """The least distance between two places."""
        # The sliders are left out, so that a drag of one moves no place.
        most = _MOST_PLACES * self.field.places_needed(Arena())
        fitting = self.field.area / self.field.places_needed(self.arena)
        return max(least_spacing(self.arena), math.sqrt(min(self.field.area / most, fitting / 1.2)))

    @property
    def choke(self) -> float:
        return self.arena.choke_width / self.tile_width

    def to_drawn(self, points: Points, but: tuple[str, ...] = ()) -> Floats:
        """How far each point is from the user's features, in any sector, but for these kinds."""
        found = np.full(points.shape[:-1], _FAR)
        if drawn := [each for each in self.drawn if each.kind not in but]:
            images = self.field.to_map(self.field.images(points))
            for feature in drawn:
                away = self._distances(feature, images.reshape(-1, 2)).reshape(images.shape[:-1])
                np.minimum(found, away.min(axis=0), out=found)
        return found

    def _distances(self, feature: Feature, points: Points) -> Floats:
        if feature.traits.is_outline:
            return polygon_distances(points, line_of(feature, _STEP))
        line = line_of(feature, 2 * _STEP)
        strokes = strokes_along([line], feature.width / self.tile_width / 2)
        return nearest_strokes(points, strokes, _FAR)[0]

    def crossings(self, start: Points, end: Points) -> list[Points]:
        """Where a straight way crosses a river that the user drew."""
        if not any(each.kind == "river" for each in self.drawn):
            return []
        line = np.linspace(start, end, int(float(lengths(end - start)) / 0.05) + 2)
        others = tuple({each.kind for each in self.drawn} - {"river"})
        is_wet = self.to_drawn(line, but=others) < 0.05
        runs = np.flatnonzero(np.diff(is_wet, prepend=False, append=False)).reshape(-1, 2)
        return [line[(first + stop) // 2 - (stop == len(line))] for first, stop in runs]
