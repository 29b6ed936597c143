"""The stages that say how a map plays. They read the land and all on it, and change neither."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, Points, read_only
from playground.core.random import Stream, derive
from playground.core.stages import stage
from playground.core.threads import in_parallel, together
from playground.pipeline.access import AccessStages
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.props import PropStages, props_with
from playground.pipeline.resources import ResourceStages
from playground.pipeline.surface import SurfaceStages
from playground.play.battle.battlefield import Battleground, Terrain, survey
from playground.play.battle.trials import Choice, fairest, trial_ground
from playground.play.tactics.chokepoints import Chokepoint, find_chokepoints
from playground.play.tactics.coarse import CoarseMap
from playground.play.tactics.control import Control, divide_control
from playground.play.tactics.lineups import best_by_estimate
from playground.play.tactics.quick_score import FlagGraph, connect_flags
from playground.play.tactics.shortlist import LineupSearch, Prospects
from playground.play.tactics.sight import SightLine, Skyline, obstacle_heights
from playground.play.tactics.standings import Standings, first_to_arrive, rank
from playground.play.tactics.starts import Sites
from playground.play.tactics.supply import SupplyLines, place_flags, supply_lines
from playground.play.tactics.teams import are_all_equal, assign_teams
from playground.recipe.model import Recipe


def _trial_radius(recipe: Recipe) -> Hashable:
    return recipe.players.tries_matches and recipe.supply.radius


@dataclass(frozen=True, eq=False)
class PlayStages(Part):
    """Masks and times are on the cells of the working grid."""

    drawn: DrawnStages
    surface: SurfaceStages
    places: PlaceStages
    props: PropStages
    access: AccessStages
    resources: ResourceStages

    @stage(AccessStages.reachable, "supply.flags", "supply.placed", "supply.seed_offset")
    def flags(self) -> Points:
        """(n, 2) positions in metres, the placed ones first."""
        land = self.access.preferred & ~self.places.built
        return place_flags(self.access.movement, land, self.recipe.supply, self._seed("supply"))

    @stage(
        ResourceStages.assets,
        flags,
        "supply.day_length",
        "skirmish.flag_points",
        "skirmish.resource_points",
    )
    def _flag_graph(self) -> FlagGraph:
        return connect_flags(
            self.access.movement, self.flags, self.resources.assets.resources, self.recipe
        )

    @stage(_flag_graph, "players", _trial_radius)
    def _choice(self) -> Choice:
        sites, recipe = self.access.start_sites, self.recipe
        if len(sites.found) <= len(sites.slots):
            return Choice(recipe.symmetry.interleaved(sites.points))
        net, coarse = together(lambda: self._flag_graph, lambda: self._coarse_map(sites))
        if recipe.players.tries_matches:
            return self._choice_by_trials(coarse, sites)
        chosen = best_by_estimate(coarse, sites, self.resources.assets, net, recipe.players)
        return Choice(recipe.symmetry.interleaved(sites.points[chosen]))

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
        prospects = Prospects.of(coarse, spots, self.resources.assets, self._flag_graph)
        search = LineupSearch(prospects, sites, teams, players.nearby, key)
        if are_all_equal(teams, symmetry):
            return Choice(points[search.promising().lineups[0]])
        lineup, chances = fairest(self._trial_ground(coarse), spots, search, symmetry)
        return Choice(points[lineup], chances)

    def _trial_ground(self, coarse: CoarseMap) -> Battleground:
        return trial_ground(self.terrain(), coarse, self.flags, self.recipe)

    @stage(_choice)
    def starts(self) -> Points:
        """(n, 2) positions in metres. If fewer fit than `players.count`, `notes` says so."""
        return self._choice.starts

    @property
    def teams(self) -> Indices:
        """The team of each player that has a start."""
        teams, copies = self.recipe.players.teams, self.recipe.symmetry.copies
        return read_only(assign_teams(len(self.starts), teams, copies))

    def terrain(self, obstacles: Field | None = None) -> Terrain:
        """The cells as matches see them."""
        movement, passage = self.access.movement, self.drawn.passage
        cover = np.maximum(self.access.wooded(), self.places.settled)
        crossings = ~movement.ground.dry & ~movement.at_sea | passage.bridged | passage.forded
        resources = self.resources.assets.resources
        return survey(movement, self.surface.top(), obstacles, cover, crossings, resources)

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
    def estimate(self) -> Standings:
        """What each start is worth, with its chance from the trials or else the quick score."""
        movement, assets, net = self.access.movement, self.resources.assets, self._flag_graph
        starts, chances = self._choice
        quick = rank(
            movement, starts, self.teams, self.travel_times, assets, net, self.recipe.players
        )
        return quick if chances is None else quick.with_chances(chances)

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

    @stage(PlaceStages.forest, props_with("blocks_sight"), "sight")
    def skyline(self) -> Skyline:
        ground, rules = self.surface.ground, self.recipe.sight
        places, props = self.places, self.props.layers_with("blocks_sight")
        obstacles = obstacle_heights(
            ground, places.forest, places.towns, places.rings, props, rules
        )
        return Skyline(ground, self.surface.top(), obstacles, rules)

    def seen_from(self, observer: ArrayLike) -> Mask:
        """Which samples of the working grid can be seen from an (x, y), by the recipe's `sight`."""
        return self.skyline.seen_from(*self._position("observer", observer))

    def sight_line(self, start: ArrayLike, end: ArrayLike) -> SightLine:
        """The profile between two (x, y), and where the line of sight is cut."""
        return self.skyline.line(self._position("start", start), self._position("end", end))

    @stage(flags, skyline)
    def flag_views(self) -> Floats:
        """The share of the map seen from each flag."""
        return np.array([self.seen_from(flag).mean() for flag in self.flags])
