"""Every field that a rule may name, and where a rule holds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Mask, with_border
from playground.core.stages import stage
from playground.generators.detail.grading import CUTTING
from playground.generators.terrain.biomes import among
from playground.generators.terrain.ground import (
    any_corner,
    at_samples,
    degrees_of,
    every_corner,
    gradients,
)
from playground.generators.terrain.slopes import holds_all_over, regraded_cells, slope_range
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.surface import SurfaceStages
from playground.recipe.rules.fields import BiomeRule, FieldRule, is_distance
from playground.recipe.rules.parsing import Rule


@dataclass(frozen=True, eq=False)
class FieldStages(Part):
    land: LandStages
    surface: SurfaceStages
    places: PlaceStages

    def field(self, name: str) -> np.ndarray:
        """A value for each sample of the working grid."""
        fields: dict[str, Callable[[], np.ndarray]] = {
            # Towns have levelled the ground since the biomes were chosen.
            "height": lambda: self.surface.ground.heights * np.float32(self.height_scale),
            "slope": self._slope,
            "biome": lambda: self.land.biomes,
            "forest": lambda: self._forest,
            "to_wood_edge": lambda: self._to_wood_edge,
            "to_road": lambda: self._to_road,
            "to_town": lambda: self._to_town,
        }
        return fields[name]() if name in fields else self.land.field(name)

    def cells_where(self, rule: FieldRule) -> Mask:
        """The cells all over which a rule holds. For a distance, one corner is enough."""
        if isinstance(rule, BiomeRule):
            is_named = among(self.land.biomes, rule.numbers(self.recipe.biome_names))
            return every_corner(is_named != rule.is_negated)
        if rule.name == "slope":
            return holds_all_over(rule, self._slope_range) & ~self._cuttings
        corners = any_corner if is_distance(rule) else every_corner
        return corners(self.samples_where(rule))

    def samples_where(self, rule: Rule) -> Mask:
        return rule.holds(self.field(rule.name))

    def _slope(self) -> Field:
        ground = self.surface.ground
        steepness = self.height_scale / self.cell_width
        return degrees_of(gradients(ground.heights, steepness, ground.wrap))

    @stage(SurfaceStages.ground, keep=False)
    def _slope_range(self) -> tuple[Field, Field]:
        return slope_range(self.surface.ground, self.height_scale / self.cell_width)

    @stage(PlaceStages.roads)
    def _cuttings(self) -> Mask:
        widening = np.array([0, 0, CUTTING * self.recipe.towns.road_scale])
        return regraded_cells(self.surface.ground, self.places.roads.strokes + widening)

    @stage(PlaceStages.woods, keep=False)
    def _forest(self) -> Field:
        return self._copied(at_samples(self.places.woods.by_cell(), self.recipe.layout.wrap))

    @stage(PlaceStages.woods, keep=False)
    def _to_wood_edge(self) -> Field:
        is_wood = self.places.woods.by_cell() > 0
        return self._metres_to(self._copied(self._corners_of(is_wood) & self._corners_of(~is_wood)))

    @stage(PlaceStages.towns, keep=False)
    def _to_road(self) -> Field:
        return self._metres_to(self.surface.ground.samples_in(self.places.ways))

    @stage(PlaceStages.settled, keep=False)
    def _to_town(self) -> Field:
        return self._metres_to(self._corners_of(self.places.settled))

    def _corners_of(self, cells: Mask) -> Mask:
        return any_corner(with_border(cells, self.recipe.layout.wrap))
