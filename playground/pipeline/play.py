"""The stages that say how a map plays. They read the land and all on it, and change neither."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Points, read_only
from playground.core.random import Stream, derive
from playground.core.stages import stage
from playground.core.threads import in_parallel, together
from playground.generators.terrain.ground import every_corner
from playground.pipeline.access import AccessStages
from playground.pipeline.board import biome_yields
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.part import Part, is_by_tile, only_if
from playground.pipeline.places import PlaceStages
from playground.pipeline.resources import NO_RESOURCE, EarlyResourceStages
from playground.pipeline.surface import SurfaceStages
from playground.play.battle.battlefield import BattlefieldBuilder, BattleTerrain, survey
from playground.play.battle.trials import Choice, fairest, trial_builder
from playground.play.tactics.chokepoints import Chokepoint, find_chokepoints
from playground.play.tactics.coarse import CoarseMap
from playground.play.tactics.control import Control, divide_control
from playground.play.tactics.lineups import best_by_estimate
from playground.play.tactics.quick_score import FlagGraph, connect_flags
from playground.play.tactics.shortlist import LineupSearch, Prospects
from playground.play.tactics.standings import Assets, first_to_arrive
from playground.play.tactics.starts import Sites
from playground.play.tactics.supply import SupplyLines, place_flags, supply_lines
from playground.play.tactics.teams import are_all_equal, assign_teams
from playground.play.tiles.starts import TileLineups
from playground.recipe.model import Recipe


def _trial_radius(recipe: Recipe) -> Hashable:
    return recipe.players.tries_matches and recipe.supply.radius


@dataclass(frozen=True, eq=False)
class PlayStages(Part):
    """Masks and times are on the cells of the working grid."""

    drawn: DrawnStages
    surface: SurfaceStages
    places: PlaceStages
    access: AccessStages
    resources: EarlyResourceStages

    @stage(AccessStages.reachable, "supply.flags", "supply.placed", "supply.seed_offset")
    def flags(self) -> Points:
        """(n, 2) positions in metres, the placed ones first."""
        land = self.access.preferred & ~self.places.built
        supply, by_tile = self.recipe.supply, self.recipe.layout.by_tile
        return place_flags(self.access.movement, land, supply, self._seed("supply"), by_tile)

    @stage(
        EarlyResourceStages.assets,
        flags,
        "supply.day_length",
        "skirmish.flag_points",
        "skirmish.resource_points",
    )
    def flag_graph(self) -> FlagGraph:
        return self.flag_graph_with(self.resources.assets)

    def flag_graph_with(self, assets: Assets) -> FlagGraph:
        return connect_flags(self.access.movement, self.flags, assets.resources, self.recipe)

    @stage(flag_graph, "players", _trial_radius, only_if(is_by_tile, biome_yields))
    def _choice(self) -> Choice:
        sites, recipe = self.access.start_sites, self.recipe
        if len(sites.found) <= len(sites.slots):
            return Choice(recipe.symmetry.interleaved(sites.points))
        if recipe.layout.by_tile:
            return self._choice_on_tiles(sites)
        net, coarse = together(lambda: self.flag_graph, lambda: self._coarse_map(sites))
        if recipe.players.tries_matches:
            return self._choice_by_trials(coarse, sites)
        chosen = best_by_estimate(coarse, sites, self.resources.assets, net, recipe.players)
        return Choice(recipe.symmetry.interleaved(sites.points[chosen]))

    def _choice_on_tiles(self, sites: Sites) -> Choice:
        resources, key = self.resources, derive(self._seed("players"), Stream.STARTS)
        yields, kinds = resources.yields_with(resources.layers), resources.by_tile(resources.layers)
        board, players = self.access.board.board, self.recipe.players
        teams = assign_teams(players.count, players.teams, self.recipe.symmetry.copies)
        lineups = TileLineups(board, sites, yields, kinds != NO_RESOURCE, teams, key)
        return Choice(self.recipe.symmetry.interleaved(lineups.best()))

    def _coarse_map(self, sites: Sites) -> CoarseMap:
        """With the times from each site."""
        coarse = CoarseMap.of(self.access.movement)
        spots = coarse.blocks_at(self.recipe.symmetry.interleaved(sites.points))
        in_parallel(coarse.seconds_from, spots.tolist())
        return coarse

    def _choice_by_trials(self, coarse: CoarseMap, sites: Sites) -> Choice:
        players, symmetry = self.recipe.players, self.recipe.symmetry
        points = symmetry.interleaved(sites.points)
        spots, key = coarse.blocks_at(points), derive(self._seed("players"), Stream.STARTS, 1, 0)
        teams = assign_teams(players.count, players.teams, symmetry.copies)
        prospects = Prospects.of(coarse, spots, self.resources.assets, self.flag_graph)
        search = LineupSearch(prospects, sites, teams, players.nearby, key)
        if are_all_equal(teams, symmetry):
            return Choice(points[search.promising().lineups[0]])
        lineup, chances = fairest(self._trial_builder(coarse), spots, search, symmetry)
        return Choice(points[lineup], chances)

    def _trial_builder(self, coarse: CoarseMap) -> BattlefieldBuilder:
        return trial_builder(self.terrain(self.resources.assets), coarse, self.flags, self.recipe)

    @property
    def tried_chances(self) -> Floats | None:
        """Each start's, if trial matches chose them."""
        return self._choice.chances

    @stage(_choice)
    def starts(self) -> Points:
        """(n, 2) positions in metres. If fewer fit than `players.count`, `notes` says so."""
        return self._choice.starts

    @property
    def teams(self) -> Indices:
        """The team of each player that has a start."""
        teams, copies = self.recipe.players.teams, self.recipe.symmetry.copies
        return read_only(assign_teams(len(self.starts), teams, copies))

    def terrain(self, assets: Assets, obstacles: Field | None = None) -> BattleTerrain:
        """The cells as matches see them."""
        movement, passage = self.access.movement, self.drawn.passage
        cover = np.maximum(self.access.travel.wooded, self.places.settled)
        crossings = ~movement.ground.dry & ~movement.at_sea | passage.bridged | passage.forded
        if self.recipe.travel.water_speed:
            crossings |= movement.at_sea & ~every_corner(self.access.land.frozen())
        return survey(movement, self.surface.top(), obstacles, cover, crossings, assets.resources)

    @stage(starts)
    def travel_times(self) -> Field:
        """For each player, the seconds to each cell; infinite where there is no way."""
        times = np.empty((len(self.starts), *self.surface.ground.dry.shape), np.float32)
        movement, cells = self.access.movement, self.surface.ground.numbers_at(self.starts)

        def time_player(player: int) -> None:
            times[player] = movement.times_from(cells[player, None])

        in_parallel(time_player, range(len(cells)))
        return times

    @stage(starts)
    def territories(self) -> NDArray[np.int8]:
        """The player who reaches each cell first, or −1."""
        return first_to_arrive(self.travel_times, self.teams)

    @stage(starts)
    def chokepoints(self) -> tuple[Chokepoint, ...]:
        gates = [gate * self.cell_width for gate in self.drawn.drawing.gates]
        width = self.recipe.travel.chokepoint_width
        return find_chokepoints(
            self.access.movement, self.starts, self.teams, self.territories, gates, width
        )

    @stage(starts, flags, "supply.radius", "supply.day_length")
    def supply(self) -> SupplyLines:
        movement, reachable, rules = self.access.movement, self.access.reachable, self.recipe.supply
        return supply_lines(
            movement, self.starts, self.teams, self.flags, self.territories, reachable, rules
        )

    @stage(starts, "supply.cells")
    def control(self) -> Control:
        return divide_control(
            self.travel_times, self.teams, self.recipe.supply.cells, self.surface.ground.wrap
        )
