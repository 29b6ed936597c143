"""What each start is worth, and how fair that is."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, Points, read_only, with_border
from playground.core.compiling import inlined, kernel
from playground.core.threads import in_bands
from playground.generators.pathfinding import cheapest_paths
from playground.generators.terrain.ground import any_corner
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.waters import Waters
from playground.play.tactics.movement import Movement
from playground.play.tactics.quick_score import FlagGraph, marches_from, scores_of, terms
from playground.play.tactics.teams import pooled, shares_of_team, team_totals, times_to_rivals
from playground.recipe.sections.play import Players

NOBODY = -1
_HECTARE = 10_000
# In cells: how far from passable ground a resource can still be gathered.
_GATHER_RANGE = 2 * WORKING_SIZE
# Assets are summed over this many cells at a time, which fit in the processor's cache.
_CHUNK = 4096


@dataclass(frozen=True, eq=False)
class Standings:
    """A value for each player. Nearby is within `players.nearby` seconds, on own territory."""

    land: Floats
    """Hectares of usable land nearby."""
    resources: Floats
    """The value of the resources nearby. A plain resource, which is not a prop, is worth 1."""
    fresh_water: Floats
    """Metres of river bank and lake shore nearby."""
    territory: Floats
    """Hectares of dry land that the player reaches first."""
    to_rival: Floats
    """Seconds to the nearest rival's start; infinite if none can be reached."""
    flags: Floats
    """How many flags the player reaches first."""
    terms: Floats
    """(players, terms) of the quick score."""
    teams: Indices
    scores: Floats
    """The chances, scaled to a mean of 1."""
    chances: Floats
    """Its own or its team's: of winning, or across continents a share of the assets."""
    contributions: Floats
    """Its share of its team's points."""
    matches: int
    """How many were played to find those. With 0 they are estimates."""
    is_complete: bool
    """Whether all the starts asked for are there."""
    connected: bool
    """Whether they are, and can reach one another."""
    yields: Floats | None = None
    """The yield within three tiles, on a map that is played on its tiles."""

    def with_chances(self, chances: Floats) -> Self:
        scores = chances / chances.mean() if chances.any() else np.ones_like(chances)
        return replace(self, chances=chances, scores=scores)

    @property
    def fairness(self) -> float:
        """The worst score ÷ the best; 0 if a start is missing."""
        return float(self.scores.min() / self.scores.max()) if self.is_complete else 0.0


class Assets(NamedTuple):
    """What each cell is worth to a player."""

    usable: Mask
    resources: Indices
    shore: Mask
    dry: Mask


def count_assets(movement: Movement, waters: Waters, resources: Points, values: Floats) -> Assets:
    ground = movement.ground
    shore = ground.dry & any_corner(any_corner(with_border(any_corner(waters.fresh()), wrap=False)))
    cells, is_near = access_cells(movement, resources)
    found = np.zeros(shore.shape, np.int32)
    np.add.at(found.ravel(), cells, (values * is_near).astype(np.int32))
    return Assets(movement.usable, found, shore, ground.dry)


def with_unserved(assets: Assets, graph: FlagGraph) -> list[np.ndarray]:
    """A fifth asset: the resources that go with no flag."""
    return [*assets, assets.resources * ~graph.is_served]


def access_cells(movement: Movement, points: Points) -> tuple[Indices, Mask]:
    """The cell from which each point is gathered, and whether that is in range.

    It is the nearest passable cell: for fish, the shore.
    """
    ground, passable = movement.ground, movement.passable
    cells = ground.numbers_at(points)
    if passable.flat[cells].all() or not passable.any():
        return cells, passable.flat[cells]
    sources = np.flatnonzero(passable).astype(np.int32)
    paths = cheapest_paths(np.ones(passable.shape, np.float32), sources, ground.wrap)
    # Ties would fall differently for twins, so each follows its original.
    originals = cells[:: ground.symmetry.copies]
    nearest = ground.symmetry.interleaved(ground.middles(sources[paths.source.flat[originals]]))
    is_near = paths.cost.flat[originals] <= _GATHER_RANGE
    return ground.numbers_at(nearest), is_near.repeat(ground.symmetry.copies)


def evaluate(
    times: Field,
    cells: Indices,
    lineups: Indices,
    teams: Indices,
    assets: Sequence[np.ndarray],
    nearby: float,
) -> Floats:
    """Shape (lineups, players, 6): the five assets that each player gets, and time to a rival.

    `times` and `assets` have a column for each cell. `times` has a row for each possible start,
    `cells` says where those are, and each row of `lineups` picks some of them.
    """
    # The greatest float32 that is not above `nearby`.
    limit = np.float32(nearby)
    limit = limit if float(limit) <= nearby else np.nextafter(limit, np.float32(0))

    def totals_on(west: int, east: int) -> NDArray[np.int64]:
        totals = np.zeros((*lineups.shape, len(assets)), np.int64)
        own = read_only(times[:, west:east])
        values = np.array([each[west:east] for each in assets], np.int32)

        def band(first: int, stop: int) -> None:
            rivals = np.empty(min(east - west, _CHUNK), np.float32)
            _sum_assets(
                own, read_only(lineups[first:stop]), values, limit, rivals, totals[first:stop]
            )

        in_bands(band, len(lineups), (east - west) // 4)
        return totals

    totals = np.sum(in_bands(totals_on, times.shape[1], 1), axis=0)
    return np.dstack([totals, times_to_rivals(times[:, cells], lineups, teams)])


def shares(figures: Floats, overseas: bool = False) -> Floats:
    """Each figure over the players' mean. If nobody has any, all get 1.

    A rival out of reach counts as none or, if players are meant to be `overseas`, as the mean.
    """
    is_finite = np.isfinite(figures)
    figures = np.where(is_finite, figures, 0)
    counted = is_finite | (not overseas)
    means = figures.sum(axis=-2, keepdims=True) / counted.sum(axis=-2, keepdims=True).clip(1)
    parts = np.divide(figures, means, out=np.ones_like(figures), where=counted & (means > 0))
    return np.asarray(parts)


def overseas_scores(figures: Floats) -> Floats:
    """Armies cannot cross the sea, so starts on several continents go by what each one has."""
    return np.asarray(shares(figures, overseas=True).mean(axis=-1))


def rank(
    movement: Movement,
    starts: Points,
    teams: Indices,
    times: Field,
    assets: Assets,
    graph: FlagGraph,
    players: Players,
) -> Standings:
    if not len(starts):
        none: dict[str, Any] = {each.name: np.empty(0) for each in fields(Standings)}
        none.update(teams=teams, yields=None, matches=0, is_complete=False, connected=False)
        return Standings(**none)
    cells, spacing = movement.ground.numbers_at(starts), movement.ground.spacing
    times, everyone = times.reshape(len(starts), -1), np.arange(len(starts), dtype=np.int32)[None]
    by_cell = [each.ravel() for each in with_unserved(assets, graph)]
    area = spacing * spacing / _HECTARE
    figures = evaluate(times, cells, everyone, teams, by_cell, players.nearby)[0]
    in_units = figures * (area, 1, spacing, area, 1, 1)
    land, resources, fresh_water, territory, unserved, to_rival = in_units.T
    parts = terms(graph, marches_from(graph, times[:, graph.cells]), unserved)
    flags = (
        (first_to_arrive(times[:, graph.cells], teams) == everyone.T).sum(axis=1).astype(np.float64)
    )
    own = overseas_scores(np.delete(figures, 4, axis=1)) if players.spread else scores_of(parts)
    all_there = len(starts) == players.count
    own = pooled(own, teams, movement.ground.symmetry)
    totals = team_totals(own, teams)
    return Standings(
        land=land,
        resources=resources,
        fresh_water=fresh_water,
        territory=territory,
        to_rival=to_rival,
        flags=flags,
        terms=parts,
        teams=teams,
        scores=totals * (own.sum() / totals.sum()),
        chances=totals / len(starts),
        contributions=shares_of_team(own, teams),
        matches=0,
        is_complete=all_there,
        connected=all_there and bool(np.isfinite(times[0, cells]).all()),
    )


def first_to_arrive(times: Field, teams: Indices) -> NDArray[np.int8]:
    """Which player reaches each place first; `NOBODY` if none does, or for a tie with an enemy."""
    soonest = times.min(axis=0, initial=np.inf)
    first, is_tied = np.full(soonest.shape, NOBODY, np.int8), np.isinf(soonest)
    for team in np.unique(teams):
        is_taken = first != NOBODY
        for player in np.flatnonzero(teams == team):
            is_first = times[player] == soonest
            first[is_first] = player
            is_tied |= is_first & is_taken
    first[is_tied] = NOBODY
    return first


@kernel
def _sum_assets(
    times: Field,
    lineups: Indices,
    assets: Indices,
    nearby: np.float32,
    rivals: Field,
    totals: NDArray[np.int64],
) -> None:
    """Dry land counts all over a player's territory, and the other assets only nearby."""
    players = lineups.shape[1]
    for number in range(len(lineups)):
        for first in range(0, times.shape[1], len(rivals)):
            for player in range(players):
                for cell in range(len(rivals)):
                    rivals[cell] = np.inf
                for other in range(players):
                    theirs = times[lineups[number, other], first : first + len(rivals)]
                    for cell in range(len(theirs) if other != player else 0):
                        rivals[cell] = min(rivals[cell], theirs[cell])
                own = times[lineups[number, player], first : first + len(rivals)]
                _add_assets(own, rivals, assets, first, nearby, totals[number, player])


@inlined
def _add_assets(
    times: Field, rivals: Field, assets: Indices, first: int, nearby: np.float32, totals: np.ndarray
) -> None:
    """The sums are cast back to 32 bits, or the loop would be vectorised half as wide."""
    land = resources = shore = dry = unserved = np.int32(0)
    for cell in range(len(times)):
        at, is_own = np.uint64(first + cell), -np.int32(times[cell] < rivals[cell])
        is_near = is_own & -np.int32(times[cell] <= nearby)
        land = np.int32(land + (assets[0, at] & is_near))
        resources = np.int32(resources + (assets[1, at] & is_near))
        shore = np.int32(shore + (assets[2, at] & is_near))
        dry = np.int32(dry + (assets[3, at] & is_own))
        unserved = np.int32(unserved + (assets[4, at] & is_near))
    for asset, total in enumerate((land, resources, shore, dry, unserved)):
        totals[asset] += total
