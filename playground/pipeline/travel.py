"""How long each cell takes to cross, before any thought of tiles."""

from collections.abc import Hashable
from dataclasses import dataclass

from playground.core.arrays import Field
from playground.core.stages import stage
from playground.generators.terrain.ground import every_corner, least_corner
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.props import PropStages, props_with
from playground.pipeline.surface import SurfaceStages
from playground.play.tactics.movement import Modifiers, Movement, build_movement, wooded
from playground.recipe.model import Recipe


def _biome_speeds(recipe: Recipe) -> Hashable:
    return tuple((biome.speed, biome.frozen) for biome in recipe.biomes)


@dataclass(frozen=True, eq=False)
class TravelStages(Part):
    drawn: DrawnStages
    land: LandStages
    surface: SurfaceStages
    places: PlaceStages
    props: PropStages

    @stage(PlaceStages.forest, _biome_speeds, props_with("blocks_travel"), "travel")
    def by_cell(self) -> Movement:
        ground, land, passage = self.surface.ground, self.land, self.drawn.passage
        speed = least_corner(land.by_biome("speed", 1))
        for layer in self.props.layers_with("blocks_travel"):
            speed[ground.under_discs(layer.points, layer.sizes / 2)] = 0
        if len(walls := self.places.walls):
            speed[ground.touched_by([walls])] = 0
        cells = Modifiers(self.wooded, speed, every_corner(land.frozen()), land.habitable)
        ways, rules = self.places.ways, self.recipe.travel
        return build_movement(ground, land.waters, ways, cells, passage, rules)

    @stage(PlaceStages.forest, keep=False)
    def wooded(self) -> Field:
        """From 0 to 1: how much of each cell the trees cover."""
        return wooded(self.surface.ground, self.places.forest.points, self.recipe.forest.radius)
