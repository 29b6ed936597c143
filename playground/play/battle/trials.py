"""Choosing among a shortlist of starts by letting small armies play on each."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Indices, Points
from playground.core.symmetry import Symmetry
from playground.core.threads import in_parallel, thread_count
from playground.play.battle.battlefield import BattlefieldBuilder, BattleTerrain
from playground.play.battle.beliefs import Beliefs
from playground.play.battle.matches import Tally, play
from playground.play.tactics.coarse import CoarseMap
from playground.play.tactics.shortlist import LineupSearch
from playground.play.tactics.teams import are_allies, pooled, team_totals
from playground.recipe.model import Recipe

# The least matches in a trial. The most in all are for two players, or else divided among more.
_TRIAL, _PAIR_BUDGET, _BUDGET = 10, 70, 1900
_DEFAULT_POSTS = 12
"""Matches are slower with more starts and flags than this, so there are fewer."""
_VARIANCE = 0.3
"""Of the lead that one match shows, for each rival team."""
_GOOD_ENOUGH = 0.011
"""The mean square lead, as expected, at which the search ends early."""
_MERIT = 0.004
"""For each rival, the unfairness that is as bad as having half the merit of the best."""
# How far doubt counts against trying a line-up, in each round. The first explores, and the others
# try small changes to the best so far.
_CAUTIONS = (0.15, 0.3, 0.6)
_FIRST_SEED = 2**31
"""A playtest's seeds are others, so that it is a fair test of the choice."""
_DEFAULT = Recipe()


class Choice(NamedTuple):
    starts: Points
    chances: Floats | None = None
    """Those of each player's team, if trials found them."""


def has_usual_rules(recipe: Recipe) -> bool:
    """Whether its matches are those that the trials stand for."""
    scoring = "matches", "flag_points", "resource_points"
    has_armies = recipe.skirmish.values_but(*scoring) == _DEFAULT.skirmish.values_but(*scoring)
    return has_armies and recipe.sight == _DEFAULT.sight and recipe.scale == _DEFAULT.scale


def trial_builder(
    terrain: BattleTerrain, coarse: CoarseMap, flags: Points, recipe: Recipe
) -> BattlefieldBuilder:
    """The map's own flags and scoring, with the default armies, on the coarse grid.

    The map is scaled to suit those armies. They have one unit a squad, which gives much the same
    win rates in under half the time.
    """
    blocks, factor = coarse.blocks, _DEFAULT.scale.tile_width / recipe.scale.tile_width
    # Rounded, so that a map plays alike at any scale.
    spacing = round(factor * terrain.spacing * coarse.step / terrain.step, 6)
    heights = (blocks.minima(terrain.heights) * np.float32(factor)).round(1)
    cover, resources = blocks.minima(terrain.cover), blocks.sums(terrain.resources).astype(np.int32)
    coarsened = BattleTerrain(
        coarse.costs, coarse.step, spacing, terrain.wrap, heights, heights, cover, resources
    )
    own, supply = recipe.skirmish, recipe.supply
    points = {"flag_points": own.flag_points, "resource_points": own.resource_points}
    days = {"radius": round(factor * supply.radius, 6), "day_length": supply.day_length}
    sections = {
        "skirmish": _DEFAULT.skirmish.model_copy(
            update=points | {"units": _DEFAULT.skirmish.squads}
        ),
        "supply": _DEFAULT.supply.model_copy(update=days),
    }
    return BattlefieldBuilder(
        coarsened,
        coarse.blocks_at(flags),
        _DEFAULT.model_copy(update=sections),
        lambda block: coarse.seconds_from(block) / np.float32(coarse.step),
    )


def fairest(
    builder: BattlefieldBuilder, spots: Indices, search: LineupSearch, symmetry: Symmetry
) -> tuple[Indices, Floats]:
    """The line-up that plays most evenly, and its chances. `spots` are the places' cells.

    It is Bayesian optimisation: each trial goes to the line-up that looks best so far.
    """
    teams, shortlist = search.teams, search.promising()
    players, sides = len(teams), len(set(teams.tolist()))
    each, posts = players * math.ceil(_TRIAL / players), players + len(builder.flags)
    budget = _PAIR_BUDGET if players == 2 else _BUDGET // players
    cautions = _CAUTIONS[1:2] if players == 2 else _CAUTIONS
    trials = max(budget * _DEFAULT_POSTS // max(posts, _DEFAULT_POSTS) // each // len(cautions), 1)
    results, noise, best = list[tuple[int, Floats]](), _VARIANCE * (sides - 1) / each, 0

    def trial(lineup: Indices) -> Floats:
        # The bots take turns at the starts from a seed that the number of players divides.
        first = _FIRST_SEED // players * players + len(results) * each
        seeds = np.array_split(first + np.arange(each, dtype=np.uint32), min(thread_count(), each))
        run = partial(play, builder.with_starts(spots[lineup], teams), builder.recipe)
        wins = np.vstack(list(map(soft_wins, in_parallel(run, seeds)))).mean(axis=0)
        return pooled(wins, teams, symmetry)

    for caution in cautions:
        if results:
            shortlist = shortlist.then(search.around(shortlist.lineups[best], shortlist))
        beliefs = Beliefs(shortlist, search.prospects.days, teams)
        for tried in dict(results):
            found = [chances for number, chances in results if number == tried]
            beliefs.learn(tried, np.mean(found, axis=0), noise / len(found))
        shortfalls = (shortlist.merits[0] / shortlist.merits.clip(1e-30) - 1).clip(0, 1000)
        flaws = _MERIT * max(players - 1, 3) * shortfalls * shortfalls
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
