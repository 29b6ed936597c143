"""The fields that a rule may name, where a rule holds, and distances at exact positions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points, with_border
from playground.core.resampling import bilinear
from playground.core.shapes import polygon_distances
from playground.core.stages import stage
from playground.generators.detail.grading import CUTTING
from playground.generators.terrain.biomes import among
from playground.generators.terrain.ground import (
    any_corner,
    at_samples,
    degrees_of,
    every_corner,
)
from playground.generators.terrain.outlines import (
    distances_from,
    flooding,
    outline_of,
    shore_samples,
)
from playground.generators.terrain.rivers import HALF_WIDTH, X, Y
from playground.generators.terrain.slopes import holds_all_over, regraded_cells, slope_range
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.surface import SurfaceStages
from playground.recipe.rules.fields import FINE_CELLS, SHORES, BiomeRule, FieldRule


@dataclass(frozen=True, eq=False)
class FieldStages(Part):
    """The fields that are known before any prop is placed."""

    land: LandStages
    surface: SurfaceStages
    places: PlaceStages

    def field(self, name: str) -> np.ndarray:
        """A value for each sample of the working grid."""
        fields: Mapping[str, Callable[[], np.ndarray]] = {
            # Towns have levelled the ground since the biomes were chosen.
            "height": lambda: self.surface.ground.heights * np.float32(self.height_scale),
            "slope": lambda: degrees_of(self._gradients(self.surface.ground.heights)),
            "biome": lambda: self.land.biomes,
            "forest": lambda: self._forest,
            "to_wood_edge": lambda: self._to_wood_edge,
            "to_road": lambda: self._to_road,
            "to_town": lambda: self._to_town,
            "to_ruin": lambda: self._to_ruin,
        }
        return fields[name]() if name in fields else self.land.field(name)

    def cells_where(self, rule: FieldRule) -> Mask:
        """The cells all over which a rule holds. It must not be about a distance."""
        if isinstance(rule, BiomeRule):
            is_named = among(self.land.biomes, rule.numbers(self.recipe.biome_names))
            return every_corner(is_named != rule.is_negated)
        if rule.name == "slope":
            return holds_all_over(rule, self._slope_range) & ~self._cuttings
        return every_corner(rule.holds(self.field(rule.name)))

    def distances(self, name: str, points: Points, is_fine: bool) -> Floats:
        """A distance at exact positions. If fine, a near shore is that of the finished land."""
        ground, places = self.surface.ground, self.places
        if name in SHORES:
            return self._to_shore(name == "to_sea", points, is_fine)
        if name == "to_town":
            each = [polygon_distances(points, outline) for outline in self.surface.outlines]
            return np.asarray(np.min([np.full(len(points), np.inf), *each], axis=0).clip(0))
        strokes: Mapping[str, Callable[[], Floats]] = {
            "to_road": lambda: places.ways,
            "to_ruin": lambda: places.rings.footprints,
            "to_wood_edge": lambda: self._wood_edges,
        }
        return distances_from(strokes[name](), points, ground)

    def _to_shore(self, is_sea: bool, points: Points, is_fine: bool) -> Floats:
        ground, (flood, shore) = self.surface.ground, self._sea if is_sea else self._fresh_water
        found = distances_from(shore, points, ground)
        is_wet, is_near = bilinear(flood, points / ground.spacing) > 0, found < ground.spacing
        found[is_wet] = 0
        if is_fine and is_near.any():
            waters = self.land.waters
            body = waters.sea if is_sea else waters.fresh()
            shore = shore_samples(self.surface.full.water, any_corner(body), self.spacing)
            fine = distances_from(shore, points[is_near], ground) * self.is_ashore(points[is_near])
            found[is_near] = fine.clip(max=0.99 * FINE_CELLS * ground.spacing)
        return found

    def is_ashore(self, points: Points) -> Mask:
        """By the nearest sample of the finished land."""
        columns, rows = (points / self.spacing).round().astype(np.intp).T
        return np.asarray(~self.surface.full.water[rows, columns])

    @stage(LandStages.waters, "scale", keep=False)
    def _sea(self) -> tuple[Field, Floats]:
        """Where it lies, and its shore."""
        flood = flooding(self.land.waters, self.land.waters.sea, self.recipe.layout.wrap)
        return flood, outline_of(flood, self.cell_width)

    @stage(LandStages.waters, "scale", keep=False)
    def _fresh_water(self) -> tuple[Field, Floats]:
        """Where lakes lie, and their shores with the rivers."""
        waters = self.land.waters
        flood = flooding(waters, waters.lakes(), self.recipe.layout.wrap)
        rivers = waters.segments[..., [X, Y, HALF_WIDTH]].astype(np.float64) * self.cell_width
        return flood, np.concatenate([outline_of(flood, self.cell_width), rivers])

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

    @stage(PlaceStages.woods, keep=False)
    def _wood_edges(self) -> Floats:
        is_wood = self._copied(self.places.woods.by_cell() > 0)
        middles = np.array([self.cell_width / 2, self.cell_width / 2, 0])
        return np.asarray(outline_of(is_wood - np.float32(0.5), self.cell_width) + middles)

    @stage(PlaceStages.towns, keep=False)
    def _to_road(self) -> Field:
        return self._metres_to(self.surface.ground.samples_in(self.places.ways))

    @stage(PlaceStages.settled, keep=False)
    def _to_town(self) -> Field:
        return self._metres_to(self._corners_of(self.places.settled))

    @stage(PlaceStages.rings, keep=False)
    def _to_ruin(self) -> Field:
        return self._metres_to(self.surface.ground.samples_in(self.places.rings.footprints))

    def _corners_of(self, cells: Mask) -> Mask:
        return any_corner(with_border(cells, self.recipe.layout.wrap))
