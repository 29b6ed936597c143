"""The stages that say where players can go, and where they may start."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Indices, Mask
from playground.core.stages import stage
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.ground import discs
from playground.generators.terrain.noise import WORKING_SIZE
from playground.pipeline.board import BoardStages
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part, is_by_tile, only_if
from playground.pipeline.places import PlaceStages
from playground.pipeline.props import PropStages, props_with
from playground.pipeline.surface import SurfaceStages
from playground.pipeline.travel import TravelStages
from playground.play.tactics.faults import Fault, Inspection
from playground.play.tactics.movement import Movement, Route
from playground.play.tactics.no_route import why_no_route
from playground.play.tactics.regions import reachable_from
from playground.play.tactics.starts import Sites, find_sites
from playground.play.tiles.movement import TileMovement
from playground.play.tiles.starts import find_tile_sites
from playground.recipe.model import Recipe


def _site_settings(recipe: Recipe) -> Hashable:
    return recipe.players.values_but("nearby", "resource_spacing", "search")


@dataclass(frozen=True, eq=False)
class AccessStages(Part):
    """None of them times a journey, so they are quick enough for every frame."""

    drawn: DrawnStages
    land: LandStages
    surface: SurfaceStages
    places: PlaceStages
    props: PropStages
    travel: TravelStages
    board: BoardStages

    @stage(TravelStages.by_cell, only_if(is_by_tile, BoardStages.board))
    def movement(self) -> Movement:
        """The cost of crossing each cell."""
        by_cell = self.travel.by_cell
        return (
            TileMovement.over(by_cell, self.board.board) if self.recipe.layout.by_tile else by_cell
        )

    def route(self, start: ArrayLike, end: ArrayLike) -> Route | None:
        """The quickest way between two (x, y), or None if there is none."""
        return self.movement.route(self._position("start", start), self._position("end", end))

    def why_no_route(self, start: ArrayLike, end: ArrayLike) -> str:
        """In a sentence. It is empty if there is a route."""
        if self.route(start, end):
            return ""
        ends = np.array([start, end], np.float64)
        return why_no_route(self.movement, self.drawn.passage, self.recipe.travel.max_slope, ends)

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
        boulders = (discs(each.points, each.sizes / 2) for each in layers)
        return np.concatenate([discs(trees.points, trees.trunks), *boulders])

    @stage(movement, obstacles, _site_settings, only_if(is_by_tile, BoardStages.placed))
    def start_sites(self) -> Sites:
        return self._sites(is_all_habitable=False)

    @stage(start_sites)
    def sites_if_habitable(self) -> Sites:
        """For the note that says whether it is the biomes that keep starts out."""
        return self._sites(is_all_habitable=True)

    def _sites(self, is_all_habitable: bool) -> Sites:
        if self.recipe.layout.by_tile:
            board, props = self.board.board, self.recipe.props
            is_taken = self.places.built[self.surface.ground.cells_at(board.anchors)]
            for layer in (layer for number, layer in self.board.placed if props[number].value):
                is_taken[board.numbers_at(layer.points)] = True
            return find_tile_sites(
                board, board.is_habitable | is_all_habitable, is_taken, self.recipe.players
            )
        movement = replace(self.movement, habitable=self.movement.habitable | is_all_habitable)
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
        cells = self.reachable if has_room else self.movement.passable
        return cells & ~self.movement.at_sea if self.recipe.layout.by_tile else cells
