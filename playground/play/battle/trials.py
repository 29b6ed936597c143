"""Choosing among a shortlist of starts by letting small armies play on each."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Indices, Points
from playground.core.symmetry import Symmetry
from playground.core.threads import in_parallel, thread_count
from playground.play.battle.battlefield import Battleground, Terrain
from playground.play.battle.beliefs import Beliefs
from playground.play.battle.matches import Tally, play
from playground.play.tactics.coarse import CoarseMap
from playground.play.tactics.shortlist import LineupSearch
from playground.play.tactics.teams import are_allies, pooled, team_totals
from playground.recipe.model import Recipe
from playground.recipe.scaling import Scaling

# The least matches in a trial. The most in all are for two players, or else divided among more.
_TRIAL, _PAIR_BUDGET, _BUDGET = 10, 70, 1900
_USUAL_POSTS = 12
"""Matches are slower with more starts and flags than this, so there are fewer."""
_VARIANCE = 0.3
"""Of the lead that one match shows, for each rival team."""
_GOOD_ENOUGH = 0.011
_MERIT = 0.02
"""The unfairness that is as bad as having no merit: starts side by side, or no land."""
# How far doubt counts against trying a line-up, in each round. The first explores, and the others
# try small changes to the best so far.
_CAUTIONS = (0.15, 0.3, 0.6)
_FIRST_SEED = 2**31
"""A playtest's seeds are others, so that it is a fair test of the choice."""


class Choice(NamedTuple):
    starts: Points
    chances: Floats | None = None
    """Those of each player's team, if trials found them."""


def has_usual_rules(recipe: Recipe) -> bool:
    """Whether its matches are those that the trials stand for."""
    usual, own = _usual_rules(recipe), recipe.skirmish
    return (
        own.values_but("matches") == usual.skirmish.values_but("matches")
        and recipe.sight == usual.sight
    )


def trial_rules(recipe: Recipe) -> Recipe:
    """One unit a squad gives much the same win rates, in under half the time."""
    usual = _usual_rules(recipe)
    skirmish = usual.skirmish.model_copy(update={"units": usual.skirmish.squads})
    return usual.model_copy(update={"skirmish": skirmish})


def _usual_rules(recipe: Recipe) -> Recipe:
    """The map's own flags and scoring, with the default armies at the map's scale."""
    own, usual = recipe.skirmish, _at_scale(recipe.scale.tile_width)
    points = {"flag_points": own.flag_points, "resource_points": own.resource_points}
    supply = {"radius": recipe.supply.radius, "day_length": recipe.supply.day_length}
    sections = {
        "skirmish": usual.skirmish.model_copy(update=points),
        "supply": usual.supply.model_copy(update=supply),
    }
    return usual.model_copy(update=sections)


@lru_cache(maxsize=8)
def _at_scale(tile_width: float) -> Recipe:
    usual = Recipe()
    return usual.with_changes(Scaling.even(usual, tile_width / usual.scale.tile_width).changes)


def coarsened(terrain: Terrain, coarse: CoarseMap) -> Terrain:
    blocks, spacing = coarse.blocks, terrain.spacing * coarse.step / terrain.step
    heights, tops, cover = map(blocks.minima, (terrain.heights, terrain.tops, terrain.cover))
    resources = blocks.sums(terrain.resources).astype(np.int32)
    return Terrain(
        coarse.costs, coarse.step, spacing, terrain.wrap, heights, tops, cover, resources
    )


def fairest(
    battleground: Battleground, spots: Indices, search: LineupSearch, symmetry: Symmetry
) -> tuple[Indices, Floats]:
    """The line-up that plays most evenly, and its chances. `spots` are the places' cells.

    It is Bayesian optimisation: each trial goes to the line-up that looks best so far.
    """
    teams, shortlist = search.teams, search.promising()
    players, sides = len(teams), len(set(teams.tolist()))
    each, posts = players * math.ceil(_TRIAL / players), players + len(battleground.flags)
    budget, cautions = (
        (_PAIR_BUDGET, _CAUTIONS[1:2]) if players == 2 else (_BUDGET // players, _CAUTIONS)
    )
    trials = max(budget * _USUAL_POSTS // max(posts, _USUAL_POSTS) // each // len(cautions), 1)
    results, noise, best = list[tuple[int, Floats]](), _VARIANCE * (sides - 1) / each, 0

    def trial(lineup: Indices) -> Floats:
        # The bots take turns at the starts from a seed that the number of players divides.
        first = _FIRST_SEED // players * players + len(results) * each
        seeds = np.array_split(first + np.arange(each, dtype=np.uint32), min(thread_count(), each))
        run = partial(play, battleground.with_starts(spots[lineup], teams), battleground.recipe)
        wins = np.vstack(list(map(soft_wins, in_parallel(run, seeds)))).mean(axis=0)
        return pooled(wins, teams, symmetry)

    for caution in cautions:
        if results:
            shortlist = shortlist.then(search.around(shortlist.lineups[best], shortlist))
        beliefs = Beliefs(shortlist, search.prospects.days, teams)
        for tried in dict(results):
            found = [chances for number, chances in results if number == tried]
            beliefs.learn(tried, np.mean(found, axis=0), noise / len(found))
        flaws = _MERIT * (1 - shortlist.merits / max(shortlist.merits[0], 1e-30))
        for _ in range(trials):
            chosen = int((beliefs.unfairness(caution) + flaws).argmin())
            results.append((chosen, trial(shortlist.lineups[chosen])))
            beliefs.learn(*results[-1], noise)
            best = int((beliefs.unfairness(1) + flaws).argmin())
            if beliefs.unfairness(1)[best] <= _GOOD_ENOUGH:
                return shortlist.lineups[best], beliefs.chances(best)
    return shortlist.lineups[best], beliefs.chances(best)


def soft_wins(tally: Tally) -> Floats:
    """For each match, each team's share of the win, by the eighth power of its points.

    A near miss then counts for something, so fewer matches tell as much.
    """
    results, teams = tally.results, tally.teams
    points = team_totals(results.scores, teams) * (team_totals(results.survivors, teams) > 0) + 1e-3
    powers = np.square(np.square(np.square(points / points.max(axis=1, keepdims=True))))
    return np.asarray(powers / (powers / are_allies(teams).sum(axis=1)).sum(axis=1, keepdims=True))
