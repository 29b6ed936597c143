"""The stages that put things on the land and under it. Each keeps clear of those before."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.stages import stage
from playground.generators.dungeon.generation import build_dungeon
from playground.generators.dungeon.model import Dungeon
from playground.generators.features.site import Mark
from playground.generators.names.landmarks import Landmark, name_landmarks
from playground.generators.scatter.farmland import Farmland, lay_farmland
from playground.generators.scatter.forest import Habitat, Trees, plant_trees
from playground.generators.scatter.plots import Town
from playground.generators.scatter.roads import Roads, build_roads
from playground.generators.scatter.ruins import Rings, clear_of, place_rings
from playground.generators.scatter.towns import build_towns
from playground.generators.scatter.woods import Woods, find_woods
from playground.generators.terrain.ground import any_corner
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part
from playground.pipeline.surface import SurfaceStages
from playground.recipe.model import Recipe


def _woods_settings(recipe: Recipe) -> Hashable:
    """All but the spacing, whose slider should move only the trees."""
    forest = recipe.forest.values_but("radius")
    return forest, tuple((biome.woods, biome.density) for biome in recipe.biomes)


def _species(recipe: Recipe) -> Hashable:
    sizes = tuple((each.name, each.crown, each.tallness) for each in recipe.tree_species)
    return sizes, tuple(biome.trees for biome in recipe.biomes)


@dataclass(frozen=True, eq=False)
class PlaceStages(Part):
    drawn: DrawnStages
    land: LandStages
    surface: SurfaceStages

    @stage(SurfaceStages.ground)
    def settled(self) -> Mask:
        """The cells of towns."""
        return self.surface.ground.touched_by(
            polygons=[outline[None] for outline in self.surface.outlines]
        )

    @stage(settled, "ruins")
    def rings(self) -> Rings:
        """The ruins, and the curve that they stand on."""
        kept = self.drawn.passage.cleared | any_corner(self.drawn.drawing.has(Mark.GRADED))
        rings = place_rings(
            self.surface.ground, self.settled | kept, self.recipe.ruins, self._seed("ruins")
        )
        return clear_of(kept, rings, self.surface.ground)

    @stage(rings)
    def _ruined(self) -> Mask:
        return self.surface.ground.touched_by([self.rings.footprints])

    @stage(_ruined, "towns.road_width")
    def roads(self) -> Roads:
        return build_roads(
            self.surface.ground,
            self.land.waters,
            self.surface.outlines,
            self._ruined,
            self.drawn.passage,
            self.drawn.drawing.strips,
            self.height_scale,
            self.recipe.towns,
        )

    @stage(roads, "towns.house_spacing", "towns.plan")
    def towns(self) -> tuple[Town, ...]:
        """The drawn ones first."""
        return build_towns(
            self.surface.ground,
            self.surface.outlines,
            self.roads,
            self._ruined | self.drawn.passage.cleared,
            self.surface.at_sea(),
            self.land.field("height"),
            self.recipe.towns,
            self._seed("towns"),
        )

    @property
    def ways(self) -> Floats:
        """The strokes of all roads, streets and squares."""
        in_towns = (each for town in self.towns for each in (town.streets, town.square))
        return np.concatenate([self.roads.strokes, *in_towns])

    @property
    def walls(self) -> Floats:
        """The strokes of all towns' walls."""
        return np.concatenate([np.empty((0, 2, 3)), *(town.wall for town in self.towns)])

    @stage(towns)
    def built(self) -> Mask:
        """The cells of towns, ruins, ways and clearings."""
        ways = self.surface.ground.touched_by(
            [self.ways, self.walls, *(town.quay for town in self.towns)]
        )
        return self.settled | self._ruined | ways | self.drawn.passage.cleared

    @stage(towns, "towns")
    def farmland(self) -> Farmland:
        lived_in = tuple(town.outline for town in self.towns if len(town.houses))
        barred = self.built | self.land.landforms.barren()
        return lay_farmland(
            self.surface.ground, lived_in, barred, self.recipe.towns, self._seed("towns")
        )

    @stage(farmland)
    def taken(self) -> Mask:
        """The cells that are built on or farmed."""
        return self.built | self.surface.ground.touched_by(polygons=[self.farmland.parcels])

    @stage(taken, keep=False)
    def verges(self) -> Mask:
        """The dry cells on and beside the roads, that nothing else has taken."""
        ground = self.surface.ground
        others = self.settled | self._ruined | self.drawn.passage.cleared
        others |= ground.touched_by([self.walls], [self.farmland.parcels])
        near = ground.touched_by([self.roads.strokes + np.array([0, 0, 2 * ground.spacing])])
        return near & ground.dry & ~others

    @stage(taken, _woods_settings, "cover.tree_line")
    def woods(self) -> Woods:
        ground, land, seed = self.surface.ground, self.land, self._seed("forest")
        given = land.layout.cut.suitability if land.layout.cut else None
        barren, recipe = land.landforms.barren(), self.recipe
        return find_woods(
            ground, land.moisture, land.biomes, self.taken, barren, recipe, seed, given
        )

    @stage(woods, "forest", _species)
    def forest(self) -> Trees:
        """The trees, with each one's species, size and rotation."""
        recipe = self.recipe
        habitat = Habitat(
            self.land.moisture,
            recipe.cover.tree_line,
            self.land.biomes,
            recipe.biomes,
            recipe.tree_species,
        )
        return plant_trees(
            self.surface.ground, self.woods, habitat, recipe.forest, self._seed("forest")
        )

    @stage(towns, "names", "cover.tree_line")
    def names(self) -> tuple[Landmark, ...]:
        """The towns, seas, ranges, lakes and rivers, each with its name and a place for that."""
        ground, waters = self.surface.ground, self.land.waters
        return name_landmarks(self.recipe, ground, waters, self.towns, self._seed("names"))

    @stage("seed", "dungeon", "dungeon_count", "layout.symmetry_in_tiles.copies")
    def dungeons(self) -> tuple[Dungeon, ...]:
        """In the order of their entrances. Twin entrances lead to the same dungeon."""
        recipe, copies = self.recipe, self.recipe.layout.symmetry_in_tiles.copies
        numbers = range(0, recipe.dungeon_count, copies)
        built = (build_dungeon(recipe.dungeon, recipe.seed, number) for number in numbers)
        return tuple(dungeon for dungeon in built for _ in range(copies))
