"""The quick score: each start's chance of winning, from how soon it can take the flags.

`python -m tests.fairness fit` fits its weights to played matches.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.play.tactics.movement import Movement
from playground.recipe.model import Recipe

WEIGHTS = np.array([0.09, 0.0, 6.95, 0.41, 6.27, 0.0])
"""For the results of `terms`. A term of weight 0 still helps to find starts that are alike."""
# In days: the marches at which a flag counts half in each term, and a clear lead in a race to one.
_HORIZONS, _CLEAR_LEAD = (0.5, 2.0, 8.0), 1.5
# A march of more days than this risks a night out of supply, so the excess counts extra.
_SAFE_MARCH, _EXCESS = 0.8, 3.0
# Only a lucky bot sets out on a longer march than this.
_LONGEST_MARCH, _NEVER = 4.0, 1000.0
_SQUARINGS = 6


@dataclass(frozen=True, eq=False)
class FlagGraph:
    cells: Indices
    worth: Floats
    """What each flag scores in a night."""
    marches: Floats
    """Days from flag to flag, by way of others, with a penalty for nights out of supply."""
    is_served: Mask
    """The cells whose resources go with a flag."""
    start_worth: int
    resource_worth: int
    day_length: float


def connect_flags(
    movement: Movement, flags: Points, resources: Indices, recipe: Recipe
) -> FlagGraph:
    """Two flags are joined where their Voronoi regions, by travel time, meet."""
    cells = movement.ground.numbers_at(flags)
    day = recipe.supply.day_length
    rules = recipe.skirmish
    paths, count = movement.paths_from(cells), len(flags)
    days = paths.cost
    days *= movement.step / day
    is_served = days <= 0.5
    counted = np.flatnonzero(is_served & (resources != 0))
    served = np.bincount(paths.source.take(counted), resources.take(counted), count)
    worth = rules.flag_points + rules.resource_points * served.astype(np.float64)
    marches = with_supply_penalty(_edge_lengths(paths.source, days, count, movement.ground.wrap))
    if symmetry := movement.ground.symmetry:
        # A tied cell goes to one flag, but its twin perhaps not to that flag's twin.
        originals, copies = np.divmod(np.arange(count), symmetry.copies)
        twins = originals * symmetry.copies + symmetry.products[:, copies]
        worth = np.sort(worth[twins], axis=0).mean(axis=0)
        marches = marches[twins[:, :, None], twins[:, None]].min(axis=0)
    marches = by_way_of_flags(marches)
    return FlagGraph(
        cells, worth, marches, is_served, rules.flag_points, rules.resource_points, day
    )


def terms(graph: FlagGraph, marches: Floats, own_resources: Floats) -> Floats:
    """Shape (..., players, 6), from each one's marches and its resources that no flag serves.

    The terms are: the flags' worth within each of three horizons, the worth won in races to flags,
    and those resources, all as shares of what can be scored; and how near the first flag is.
    """
    ranked = np.sort(marches, axis=-2)
    best, second = ranked[..., :1, :], ranked[..., min(1, marches.shape[-2] - 1), None, :]
    lead = (np.where(marches == best, second, best) - marches) / _CLEAR_LEAD
    by_flag = [*(1 / (1 + marches / each) for each in _HORIZONS), lead / (1 + abs(lead))]
    first = 1 / (1 + marches.min(axis=-1, initial=_NEVER))
    sums = [(graph.worth * each).sum(axis=-1) for each in by_flag]
    at_home = graph.resource_worth * own_resources
    at_stake = (graph.worth * (best < _NEVER)).sum(axis=-1)
    at_stake += (graph.start_worth + at_home).sum(axis=-1, keepdims=True)
    shares = [each / at_stake.clip(1) for each in (*sums, at_home)]
    return np.stack([*shares, first], axis=-1).round(9)


def marches_from(graph: FlagGraph, seconds: Field) -> Floats:
    """To each flag, from some places' travel times to them. Armies rest at flags on the way."""
    direct = with_supply_penalty(seconds.astype(np.float64) / graph.day_length)
    return np.asarray((direct[..., None] + graph.marches).min(axis=-2, initial=_NEVER))


def scores_of(parts: Floats) -> Floats:
    """The chances of winning, scaled to a mean of 1."""
    return softmax((parts * WEIGHTS).sum(axis=-1))


def softmax(strengths: Floats) -> Floats:
    """Along the last axis, scaled to a mean of 1."""
    # The exponential by squaring, which gives the same bits on every machine.
    odds = 1 / (1 + (strengths.max(axis=-1, keepdims=True) - strengths) / 2**_SQUARINGS)
    for _ in range(_SQUARINGS):
        odds = odds * odds
    return np.asarray(odds / odds.mean(axis=-1, keepdims=True))


def with_supply_penalty(
    days: Floats, safe: float = _SAFE_MARCH, longest: float = _LONGEST_MARCH
) -> Floats:
    return np.where(days <= longest, days + _EXCESS * np.maximum(days - safe, 0), _NEVER)


def by_way_of_flags(marches: Floats, first_flag: int = 0) -> Floats:
    """Between each two places, if armies rest at the flags on their way (Floyd–Warshall)."""
    for flag in range(first_flag, len(marches)):
        marches = np.minimum(marches, marches[:, flag, None] + marches[flag])
    return marches


def _edge_lengths(nearest: Indices, days: Floats, count: int, wrap: bool) -> Floats:
    between = np.full((count, count), np.inf)
    np.fill_diagonal(between, 0)
    sides: list[Any] = [(np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])]
    for own, other in sides + [(np.s_[:, 0], np.s_[:, -1])] * wrap:
        meet = np.unravel_index(np.flatnonzero(nearest[own] != nearest[other]), nearest[own].shape)
        ends = nearest[own][meet], nearest[other][meet]
        total = days[own][meet] + days[other][meet]
        # Where no flag reaches, the total is infinite and changes nothing.
        np.minimum.at(between, ends, total)
    return np.asarray(np.minimum(between, between.T))
