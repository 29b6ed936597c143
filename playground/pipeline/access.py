"""The stages that say where players can go, and put the entrances there."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from playground.core.arrays import Indices, Mask, Points
from playground.core.stages import stage
from playground.generators.scatter.entrances import place_entrances
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.ground import every_corner, least_corner
from playground.generators.terrain.noise import WORKING_SIZE
from playground.pipeline.props import PropStages, props_with
from playground.play.tactics.faults import Fault, Inspection
from playground.play.tactics.movement import Going, Movement, reckon_movement, wooded
from playground.play.tactics.regions import reachable_from
from playground.play.tactics.starts import Sites, find_sites
from playground.recipe.model import Recipe


def _biome_paces(recipe: Recipe) -> Hashable:
    return tuple((biome.speed, biome.frozen) for biome in recipe.biomes)


class AccessStages(PropStages):
    """None of them times a journey, so they are quick enough for every frame."""

    @stage(PropStages.forest, _biome_paces, props_with("blocks_travel"), "travel")
    def movement(self) -> Movement:
        """The cost of crossing each cell."""
        ground, paces = self.ground, least_corner(self.by_biome("speed", 1))
        for layer in self._layers_with("blocks_travel"):
            paces[ground.under_discs(layer.points, layer.sizes / 2)] = 0
        woods = wooded(ground, self.forest.points, self.recipe.forest.radius)
        going = Going(woods, paces, every_corner(self.frozen()), self._habitable)
        return reckon_movement(
            ground, self.waters, self.ways, going, self.passage, self.recipe.travel
        )

    @property
    def faults(self) -> list[Fault]:
        """The features' promises that could not be kept, each with its place on the map."""
        return list(Inspection(self.recipe, self.drawing, self.passage, self.ground).faults())

    @stage(movement)
    def _regions(self) -> Indices:
        return label_regions(self.movement.passable, self.ground.wrap)

    @stage(movement, "players.count", "players.placed", "players.spread", "players.seed_offset")
    def _start_sites(self) -> Sites:
        return self._sites_on(self.movement)

    @stage(_start_sites)
    def _sites_if_habitable(self) -> Sites:
        return self._sites_on(replace(self.movement, habitable=np.ones_like(self._habitable)))

    def _sites_on(self, movement: Movement) -> Sites:
        built = self._built & ~self.passage.clearings
        return find_sites(
            movement, self._regions, built, self.recipe.players, self._seed("players")
        )

    @stage(_start_sites)
    def reachable(self) -> Mask:
        """The cells that any player can reach."""
        sites = self.recipe.symmetry.paired(self._start_sites.points)
        return reachable_from(self.movement, self._regions, sites)

    @property
    def _preferred(self) -> Mask:
        """Where to put what players must get to: any open ground, if they have under a tile."""
        has_room = np.count_nonzero(self.reachable) >= WORKING_SIZE**2
        return self.reachable if has_room else self.movement.passable

    @stage(reachable, "entrances")
    def entrances(self) -> Points:
        """(n, 2) positions in metres, one for each dungeon."""
        parts = self.ground, self._taken, self._preferred
        return place_entrances(*parts, self.recipe.entrances.count, self._seed("entrances"))
