"""The specification of an arena: all that decides its layout. Lengths are in tile widths."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Points, runs_of
from playground.core.lazy import cached_property
from playground.core.shapes import (
    lengths,
    nearest_strokes,
    on_circle,
    polygon_distances,
    strokes_along,
)
from playground.generators.features.lines import line_of
from playground.recipe.model import Recipe
from playground.recipe.playfield import Playfield, least_spacing, playfield_of
from playground.recipe.sections.arena import Arena
from playground.recipe.sections.features import Feature
from playground.recipe.sections.landforms import PathLandform, PlacedLandform

BASE_RADIUS = 0.5
ARC_RADIUS = 0.68
"""Of a base's resources."""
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
    features: tuple[Feature, ...]
    landforms: tuple[Feature, ...]
    """The ground that each takes."""

    @classmethod
    def of(cls, recipe: Recipe) -> "Spec":
        drawn = recipe.features, tuple(_landform_obstacles(recipe))
        return cls(recipe.arena, playfield_of(recipe), recipe.seed, recipe.scale.tile_width, *drawn)

    @property
    def drawn(self) -> tuple[Feature, ...]:
        """What the user has put on the map, round which the arena must fit."""
        return self.features + self.landforms

    @cached_property
    def is_centre_taken(self) -> bool:
        """By a landform. A place there would be an obstacle, and wall it in."""
        centre = self.field.to_map(np.zeros((1, 2)))
        return any(self._distances(each, centre)[0] < 0 for each in self.landforms)

    @cached_property
    def landform_feet(self) -> list[Points]:
        """Spots round each landform that reaches into the playfield."""
        across, down = (np.arange(-each, each, 2 * _STEP) for each in self.field.half_size)
        spots = np.dstack(np.meshgrid(across, down)).reshape(-1, 2)
        spots = spots[self.field.clearance(spots) > 2 * _STEP]
        distances = (self._distances(each, self.field.to_map(spots)) for each in self.landforms)
        return [feet for away in distances if len(feet := spots[abs(away) < _STEP])]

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
        runs = runs_of(is_wet)
        return [line[(first + stop) // 2 - (stop == len(line))] for first, stop in runs]


def _landform_obstacles(recipe: Recipe) -> Iterator[Feature]:
    """The ground of each landform that has a place or a path, which a plateau would flatten."""
    tile, symmetry = recipe.scale.tile_width, recipe.layout.symmetry_in_tiles
    for each in recipe.landforms:
        if each.enabled and isinstance(each, PlacedLandform) and not each.count:
            centre = each.at or symmetry.centre
            ring = each.radius * each.traits.reach / tile * on_circle(np.arange(16) / 16)
            yield Feature.model_construct(kind="crag", path=tuple(map(tuple, ring + centre)))
        elif each.enabled and isinstance(each, PathLandform):
            path = each.path_on(symmetry.width, symmetry.height)
            width = each.width * each.traits.reach
            yield Feature.model_construct(kind="ridge", path=path, width=width)
