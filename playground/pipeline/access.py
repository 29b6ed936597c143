"""The stages that say where players can go, and put the entrances there."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.stages import stage
from playground.generators.scatter.entrances import place_entrances
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.ground import every_corner, least_corner
from playground.generators.terrain.noise import WORKING_SIZE
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.props import PropStages, props_with
from playground.pipeline.surface import SurfaceStages
from playground.play.tactics.barriers import why_no_route
from playground.play.tactics.faults import Fault, Inspection
from playground.play.tactics.movement import Modifiers, Movement, Route, build_movement, wooded
from playground.play.tactics.regions import reachable_from
from playground.play.tactics.starts import Sites, find_sites
from playground.recipe.model import Recipe


def _biome_speeds(recipe: Recipe) -> Hashable:
    return tuple((biome.speed, biome.frozen) for biome in recipe.biomes)


def _site_settings(recipe: Recipe) -> Hashable:
    return recipe.players.values_but("nearby", "resource_spacing", "resources", "search")


@dataclass(frozen=True, eq=False)
class AccessStages(Part):
    """None of them times a journey, so they are quick enough for every frame."""

    drawn: DrawnStages
    land: LandStages
    surface: SurfaceStages
    places: PlaceStages
    props: PropStages

    @stage(PlaceStages.forest, _biome_speeds, props_with("blocks_travel"), "travel")
    def movement(self) -> Movement:
        """The cost of crossing each cell."""
        ground, land, passage = self.surface.ground, self.land, self.drawn.passage
        speed = least_corner(land.by_biome("speed", 1))
        for layer in self.props.layers_with("blocks_travel"):
            speed[ground.under_discs(layer.points, layer.sizes / 2)] = 0
        cells = Modifiers(self.wooded(), speed, every_corner(land.frozen()), land.habitable)
        ways, rules = self.places.ways, self.recipe.travel
        return build_movement(ground, land.waters, ways, cells, passage, rules)

    def route(self, start: ArrayLike, end: ArrayLike) -> Route | None:
        """The quickest way between two (x, y), or None if there is none."""
        return self.movement.route(self._position("start", start), self._position("end", end))

    def why_no_route(self, start: ArrayLike, end: ArrayLike) -> str:
        """In a sentence. It is empty if there is a route."""
        if self.route(start, end):
            return ""
        ends = np.array([start, end], np.float64)
        return why_no_route(self.movement, self.drawn.passage, self.recipe.travel.max_slope, ends)

    def wooded(self) -> Field:
        """From 0 to 1: how much of each cell the trees cover."""
        return wooded(self.surface.ground, self.places.forest.points, self.recipe.forest.radius)

    @property
    def faults(self) -> list[Fault]:
        """The features' promises that could not be kept, each with its place on the map."""
        drawn, ground = self.drawn, self.surface.ground
        return list(Inspection(self.recipe, drawn.drawing, drawn.passage, ground).faults())

    @stage(movement, keep=False)
    def _regions(self) -> Indices:
        return label_regions(self.movement.passable, self.surface.ground.wrap)

    @stage(PlaceStages.forest, props_with("is_obstacle"), keep=False)
    def obstacles(self) -> Floats:
        """The trunks and boulders, as strokes."""
        trees, layers = self.places.forest, self.props.layers_with("is_obstacle")
        discs = [(trees.points, trees.trunks), *((each.points, each.sizes / 2) for each in layers)]
        return np.vstack([np.column_stack(each) for each in discs])[:, None].repeat(2, axis=1)

    @stage(movement, obstacles, _site_settings)
    def start_sites(self) -> Sites:
        return self._sites_on(self.movement)

    @stage(start_sites)
    def sites_if_habitable(self) -> Sites:
        """For the note that says whether it is the biomes that keep starts out."""
        return self._sites_on(replace(self.movement, habitable=np.ones_like(self.land.habitable)))

    def _sites_on(self, movement: Movement) -> Sites:
        built = self.places.built & ~self.drawn.passage.clearings
        players, seed = self.recipe.players, self._seed("players")
        obstacles = self.obstacles if players.room else np.empty((0, 2, 3))
        return find_sites(movement, self._regions, built, obstacles, players, seed)

    @stage(start_sites)
    def reachable(self) -> Mask:
        """The cells that any player can reach."""
        sites = self.recipe.symmetry.interleaved(self.start_sites.points)
        return reachable_from(self.movement, self._regions, sites)

    @property
    def preferred(self) -> Mask:
        """Where to put what players must get to. If they reach under a tile, any open ground."""
        has_room = np.count_nonzero(self.reachable) >= WORKING_SIZE**2
        return self.reachable if has_room else self.movement.passable

    @stage(reachable, "entrances")
    def entrances(self) -> Points:
        """(n, 2) positions in metres, one for each dungeon."""
        count, seed = self.recipe.entrances.count, self._seed("entrances")
        return place_entrances(self.surface.ground, self.places.taken, self.preferred, count, seed)
