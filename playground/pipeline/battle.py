"""The stages in which bots play the map."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from playground.core.stages import stage
from playground.generators.pathfinding import CostGrid
from playground.pipeline.access import AccessStages
from playground.pipeline.part import Part
from playground.pipeline.play import PlayStages
from playground.pipeline.relations import RelationStages, follows_starts
from playground.pipeline.sight import SightStages
from playground.play.battle.battlefield import Battlefield, BattlefieldBuilder, why_unplayable
from playground.play.battle.matches import Tally, tallies
from playground.play.battle.trials import has_usual_rules
from playground.play.tactics.standings import Standings, rank
from playground.play.tactics.teams import pooled, shares_of_team, team_totals
from playground.recipe.model import Recipe

# A chance is then within 7 points 19 times in 20. Most numbers of players divide it evenly.
_MATCHES = 240


def _rules(recipe: Recipe) -> Hashable:
    return recipe.skirmish.values_but("matches")


@dataclass(frozen=True, eq=False)
class BattleStages(Part):
    access: AccessStages
    play: PlayStages
    relations: RelationStages
    sight: SightStages

    @property
    def why_unplayable(self) -> str:
        """Empty if matches can be played."""
        cells = self.access.movement.passable.size
        return why_unplayable(cells, len(self.play.starts), len(self.play.flags))

    @stage(
        PlayStages.starts,
        PlayStages.flags,
        RelationStages.assets,
        SightStages.skyline,
        "supply",
        "skirmish.supply",
        "skirmish.flag_points",
        "skirmish.resource_points",
    )
    def battlefield(self) -> Battlefield:
        """The map as matches are played on it. It raises `ValueError` if none can be."""
        if reason := self.why_unplayable:
            raise ValueError(reason)
        play, ground = self.play, self.access.movement.ground
        terrain = play.terrain(self.relations.assets, self.sight.skyline.obstacles)
        starts = ground.numbers_at(play.starts)
        flags, grid = ground.numbers_at(play.flags), CostGrid(terrain.costs, terrain.wrap)
        copies = 1 if ground.symmetry.is_exact else ground.symmetry.copies
        return BattlefieldBuilder(terrain, flags, self.recipe, grid.costs_from, copies).with_starts(
            starts, play.teams
        )

    @stage(battlefield, "skirmish")
    def playtested(self) -> Tally:
        """The first `skirmish.matches` matches."""
        return self._played(self.recipe.skirmish.matches)

    def _played(self, matches: int) -> Tally:
        seeds = np.arange(matches, dtype=np.uint32)
        return deque(tallies(self.battlefield, self.recipe, seeds), 1)[0]

    @stage(PlayStages.starts, RelationStages.assets)
    def estimate(self) -> Standings:
        """What each start is worth, with its chance by its yield, the trials or the quick score."""
        play, assets, is_late = self.play, self.relations.assets, follows_starts(self.recipe)
        net = play.flag_graph_with(assets) if is_late else play.flag_graph
        movement, players = self.access.movement, self.recipe.players
        quick = rank(movement, play.starts, play.teams, play.travel_times, assets, net, players)
        if self.recipe.layout.by_tile:
            yields = self.relations.start_yields().astype(np.float64)
            shares = team_totals(yields, play.teams) / max(yields.sum(), 1)
            return replace(
                quick.with_chances(shares),
                yields=yields,
                contributions=shares_of_team(yields, play.teams),
            )
        return quick if play.tried_chances is None else quick.with_chances(play.tried_chances)

    @property
    def trusts_estimate(self) -> bool:
        """Whether the standings need no matches, or can have none."""
        recipe, estimate = self.recipe, self.estimate
        if recipe.players.spread or recipe.layout.by_tile or self.why_unplayable:
            return True
        are_twins = len(set(estimate.teams)) == len(estimate.teams) == recipe.symmetry.copies
        is_found_pair = recipe.players.count == 2 and not recipe.players.placed
        return estimate.connected and (are_twins or (is_found_pair and has_usual_rules(recipe)))

    @stage(battlefield, _rules)
    def standings(self) -> Standings:
        """What each start is worth, and the fairness."""
        estimate = self.estimate
        if self.trusts_estimate:
            return estimate
        tally, teams, symmetry = self._played(_MATCHES), estimate.teams, self.recipe.symmetry
        played = estimate.with_chances(pooled(tally.win_rates, teams, symmetry))
        contributions = pooled(tally.contributions, teams, symmetry)
        return replace(played, contributions=contributions, matches=len(tally))
