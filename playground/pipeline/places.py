"""The stages that put things on the land and under it. Each keeps clear of those before."""

from collections.abc import Hashable

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.stages import stage
from playground.generators.dungeon.generation import build_dungeon
from playground.generators.dungeon.model import Dungeon
from playground.generators.features.site import Mark
from playground.generators.names.landmarks import Landmark, name_landmarks
from playground.generators.scatter.fields import Fields, lay_fields
from playground.generators.scatter.forest import Habitat, Trees, plant_trees
from playground.generators.scatter.roads import Roads, build_roads
from playground.generators.scatter.ruins import Rings, clear_of, raise_rings
from playground.generators.scatter.towns import Town, build_towns
from playground.generators.scatter.woods import Woods, find_woods
from playground.generators.terrain.ground import any_corner
from playground.pipeline.land import LandStages
from playground.recipe.model import Recipe


def _woods_settings(recipe: Recipe) -> Hashable:
    """All but the spacing, whose slider should move only the trees."""
    forest = recipe.forest.values_but("radius")
    return forest, tuple((biome.woods, biome.density) for biome in recipe.biomes)


def _species(recipe: Recipe) -> Hashable:
    return tuple(biome.trees for biome in recipe.biomes)


class PlaceStages(LandStages):
    @stage(LandStages.ground)
    def _settled(self) -> Mask:
        return self.ground.touched_by(polygons=[outline[None] for outline in self.outlines])

    @stage(_settled, "ruins")
    def rings(self) -> Rings:
        """The ruins, and the curve that they stand on."""
        ruins, tile_width = self.recipe.ruins, self.recipe.scale.tile_width
        kept = self.passage.cleared | any_corner(self.drawing.has(Mark.GRADED))
        rings = raise_rings(
            self.ground, self._settled | kept, ruins, tile_width, self._seed("ruins")
        )
        return clear_of(kept, rings, self.ground)

    @stage(rings)
    def _ruined(self) -> Mask:
        return self.ground.touched_by([self.rings.footprints])

    @stage(_ruined)
    def roads(self) -> Roads:
        return build_roads(
            self.ground,
            self.waters,
            self.outlines,
            self._ruined,
            self.passage,
            self.drawing.strips,
            self.height_scale,
        )

    @stage(roads, "towns.house_spacing", "towns.plan")
    def towns(self) -> tuple[Town, ...]:
        """The drawn ones first."""
        parts = self.ground, self.outlines, self.roads, self._ruined | self.passage.cleared
        open_water = self.ground.at_sea(self.waters)
        return build_towns(*parts, open_water, self.recipe.towns, self._seed("towns"))

    @property
    def ways(self) -> Floats:
        """The strokes of all roads, streets and squares."""
        in_towns = (each for town in self.towns for each in (town.streets, town.square))
        return np.concatenate([self.roads.strokes, *in_towns])

    @stage(towns)
    def _built(self) -> Mask:
        ways = self.ground.touched_by([self.ways, *(town.quay for town in self.towns)])
        return self._settled | self._ruined | ways | self.passage.cleared

    @stage(towns, "towns")
    def fields(self) -> Fields:
        lived_in = tuple(town.outline for town in self.towns if len(town.houses))
        return lay_fields(
            self.ground, lived_in, self._built, self.recipe.towns, self._seed("towns")
        )

    @stage(fields)
    def _taken(self) -> Mask:
        return self._built | self.ground.touched_by(polygons=[self.fields.parcels])

    @stage(_taken, _woods_settings, "cover.tree_line")
    def _woods(self) -> Woods:
        parts = self.ground, self.moisture, self.biomes, self._taken
        return find_woods(*parts, self.recipe, self._seed("forest"))

    @stage(_woods, "forest", _species)
    def forest(self) -> Trees:
        """The trees, with each one's species, size and rotation."""
        recipe = self.recipe
        habitat = Habitat(self.moisture, recipe.cover.tree_line, self.biomes, recipe.biomes)
        return plant_trees(self.ground, self._woods, habitat, recipe.forest, self._seed("forest"))

    @stage(towns, "names", "cover.tree_line")
    def names(self) -> tuple[Landmark, ...]:
        """The towns, seas, ranges, lakes and rivers, each with its name and a place for that."""
        parts = self.ground, self.waters, self.towns
        return name_landmarks(self.recipe, *parts, self._seed("names"))

    @stage("seed", "dungeon", "dungeon_count", "symmetry.copies")
    def dungeons(self) -> tuple[Dungeon, ...]:
        """In the order of their entrances. Twin entrances lead to the same dungeon."""
        recipe, copies = self.recipe, self.recipe.symmetry.copies
        numbers = range(0, recipe.dungeon_count, copies)
        built = (build_dungeon(recipe.dungeon, recipe.seed, number) for number in numbers)
        return tuple(dungeon for dungeon in built for _ in range(copies))
