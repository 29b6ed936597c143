"""Who plays with whom. With no teams, each player is a team of one."""

import numpy as np

from playground.core.arrays import Floats, Indices, Mask
from playground.core.symmetry import Symmetry

# A player's nearest enemy should be this many times as far off as its allies are on average.
_NEARER = 1.4
# Longer than any journey.
_NO_WAY = 1e9


def assign_teams(count: int, teams: int, copies: int) -> Indices:
    """Each player's team. On a symmetric map a team fills one copy before it begins the next.

    >>> assign_teams(5, teams=2, copies=1).tolist()
    [0, 0, 0, 1, 1]
    >>> assign_teams(6, teams=2, copies=2).tolist()
    [0, 1, 0, 1, 0, 1]
    """
    numbers, each = np.arange(count, dtype=np.int32), count // copies
    if not 0 < teams < count:
        return numbers
    original, copy = np.divmod(numbers, copies)
    # Of two or four copies, every other one is filled backward, so that twins meet at a seam.
    is_backward = (copy % 2 == 1) & (copies % 3 != 0)
    seats = copy * each + np.where(is_backward, each - 1 - original, original)
    return np.asarray(seats * teams // count, np.int32)


def are_allies(teams: Indices) -> Mask:
    """For each two players, whether they are on one team. A player is its own ally."""
    return np.asarray(teams[:, None] == teams)


def times_to_rivals(apart: np.ndarray, lineups: Indices, teams: Indices) -> Floats:
    """For each player of each line-up, the least of its times to an enemy's start."""
    between = apart[lineups[..., None], lineups[:, None]].astype(np.float64)
    return np.asarray(np.where(are_allies(teams), np.inf, between).min(axis=2, initial=np.inf))


def togetherness(apart: np.ndarray, lineups: Indices, teams: Indices) -> Floats | float:
    """For each line-up: 1 if every player's allies are well nearer than its enemies, or less."""
    is_ally = are_allies(teams) & ~np.eye(len(teams), dtype=np.bool_)
    if not is_ally.any():
        return 1
    apart = apart.clip(1e-3, _NO_WAY)
    to_allies = (apart[lineups[..., None], lineups[:, None]] * is_ally).sum(axis=2)
    usual = to_allies / is_ally.sum(axis=1).clip(1) + 1e-3
    ratios = times_to_rivals(apart, lineups, teams) / (_NEARER * usual)
    return np.asarray(np.square(np.square(ratios.min(axis=1).clip(max=1))))


def team_totals(values: np.ndarray, teams: Indices) -> Floats:
    """For each player along the last axis, the sum over its team."""
    return np.asarray((values[..., None] * are_allies(teams)).sum(axis=-2), np.float64)


def shares_of_team(values: np.ndarray, teams: Indices) -> Floats:
    """Each player's share of its team's total. If that is 0, they are equal."""
    totals, equal = team_totals(values, teams), 1 / are_allies(teams).sum(axis=1)
    return np.asarray(np.divide(values, totals, out=equal, where=totals > 0))


def pooled(values: Floats, teams: Indices, symmetry: Symmetry) -> Floats:
    """For each player, the mean over its equals."""
    # Sorted, so that each twin's sum rounds in the same way.
    return np.asarray(np.sort(values[_equals(teams, symmetry)], axis=0).mean(axis=0))


def are_all_equal(teams: Indices, symmetry: Symmetry) -> bool:
    """Whether the symmetry alone makes every team's chance the same."""
    return set(teams[_equals(teams, symmetry)[:, 0]].tolist()) == set(teams.tolist())


def _equals(teams: Indices, symmetry: Symmetry) -> Indices:
    """Each player's twin, under each transform that takes teams to teams."""
    original, copy = np.divmod(np.arange(len(teams)), symmetry.copies)
    twins = original * symmetry.copies + symmetry.products[:, copy]
    return np.array(
        [each for each in twins if (are_allies(teams[each]) == are_allies(teams)).all()]
    )
