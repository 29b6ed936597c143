"""Choosing the starts among the candidates, by the quick score. A *line-up* is one such choice."""

from itertools import combinations

import numpy as np

from playground.core.arrays import Floats, Indices
from playground.play.tactics.coarse import CoarseMap
from playground.play.tactics.quick_score import FlagGraph, marches_from, scores_of, terms
from playground.play.tactics.standings import (
    Assets,
    evaluate,
    overseas_scores,
    shares,
    with_unserved,
)
from playground.play.tactics.starts import Sites
from playground.play.tactics.teams import assign_teams, team_totals, togetherness
from playground.recipe.sections.play import Players

# For each round, the unfairness that halves a line-up's score. Early rounds are lenient, since
# starts that crowd together are the easiest to make equal.
_TOLERANCES = (0.5, 0.25, 0.15, 0.15)
# The weights of uneven assets and of uneven quick-score terms, relative to unfairness.
_UNEVEN, _UNEVEN_OVERSEAS, _UNLIKE = 0.15, 0.6, 3.0
_NEAR_ENOUGH = 0.7
"""A start gains nothing by being nearer than this to its first flag."""
# In seconds: longer than any journey.
_NO_RIVAL = 1e12


def with_twins(lineups: Indices, copies: int) -> Indices:
    """From places among the sites, to places among the sites and their twins."""
    numbers = copies * lineups[..., None] + np.arange(copies)
    return np.asarray(numbers.reshape(*lineups.shape[:-1], copies * lineups.shape[-1]), np.int32)


def best_by_estimate(
    coarse: CoarseMap, sites: Sites, assets: Assets, graph: FlagGraph, players: Players
) -> Indices:
    """Try every pair. For more starts, begin with farthest-point sampling and then hill-climb."""
    symmetry, fixed = coarse.movement.ground.symmetry, len(sites.placed)
    copies, continent = symmetry.copies, np.concatenate([np.full(fixed, -1), sites.continents])
    spots = coarse.blocks_at(symmetry.interleaved(sites.points))
    reach = coarse.reach(spots, coarse.blocks_of(graph.cells), with_unserved(assets, graph))
    marches = np.array([marches_from(graph, each) for each in reach.to_targets])
    apart = reach.times[:, reach.parcels]
    between = np.nan_to_num(apart[::copies, ::copies], posinf=None if players.spread else 0)
    chosen = list(range(fixed))
    for slot in sites.slots:
        nearest = np.where(continent == slot, between[chosen or [0]].min(axis=0), -1)
        nearest[chosen] = -1
        chosen.append(int(nearest.argmax()))
    teams = assign_teams(copies * len(chosen), players.teams, copies)

    def best_of(trials: Indices, tolerance: float) -> Indices:
        lineups = with_twins(trials, copies)
        figures = evaluate(reach.times, reach.parcels, lineups, teams, reach.assets, players.nearby)
        parts, figures = terms(graph, marches[lineups], figures[..., 4]), np.delete(figures, 4, 2)
        scores = _lineup_scores(figures, parts, teams, tolerance, players.spread)
        return np.asarray(trials[(scores * togetherness(apart, lineups, teams)).argmax()])

    lineup = np.array(chosen, np.int32)
    if sites.slots.tolist() == [0, 0] and copies == 1:
        pairs = np.array(list(combinations(np.flatnonzero(continent == 0).tolist(), 2)), np.int32)
        return best_of(
            np.column_stack([np.tile(lineup[:fixed], (len(pairs), 1)), pairs]), _TOLERANCES[-1]
        )
    for tolerance in _TOLERANCES:
        for player, slot in enumerate(sites.slots, fixed):
            others = np.setdiff1d(np.flatnonzero(continent == slot), lineup)
            trials = np.tile(lineup, (len(others) + 1, 1))
            trials[1:, player] = others
            lineup = best_of(trials, tolerance)
    return lineup


def unevenness(figures: Floats, overseas: bool = False) -> Floats:
    """For each line-up, the mean square by which its oddest player's figures are off the mean."""
    return np.asarray(np.square(shares(figures, overseas) - 1).mean(axis=2).max(axis=1))


def _lineup_scores(
    figures: Floats, parts: Floats, teams: Indices, tolerance: float, overseas: bool
) -> Floats:
    """Higher for starts that are far apart, rich in land and near a flag; lower if unequal.

    The quick score is most accurate between starts that are alike in every term, not just in total.
    Across continents, flags are ignored.
    """
    least = np.nan_to_num(figures, posinf=_NO_RIVAL if overseas else 1e-3).min(axis=1)
    scores = team_totals(overseas_scores(figures) if overseas else scores_of(parts), teams)
    unfairness = 1 - scores.min(axis=1) / scores.max(axis=1)
    weight = _UNEVEN_OVERSEAS if overseas else _UNEVEN
    penalty = unfairness * unfairness + weight * unevenness(figures, overseas)
    size = least[:, 4] * np.sqrt(least[:, 0] + 1)
    if not overseas:
        penalty += _UNLIKE * np.square(np.ptp(parts, axis=1)).sum(axis=1)
        size *= parts[..., -1].min(axis=1).clip(max=_NEAR_ENOUGH)
    return np.asarray(size / (1 + penalty / tolerance**2))
