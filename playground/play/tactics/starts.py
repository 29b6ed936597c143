"""Where the players start, and the resources that they compete for."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.lazy import cached_property
from playground.core.random import Stream, derive
from playground.core.threads import banded, in_parallel
from playground.generators.pathfinding import CostGrid
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.smoothing import smooth
from playground.play.tactics.blocks import Blocks
from playground.play.tactics.movement import Movement
from playground.play.tactics.quick_score import FlagGraph, marches_from, scores_of, terms
from playground.play.tactics.regions import continents, reachable_from, start_regions
from playground.play.tactics.standings import (
    Assets,
    evaluate,
    overseas_scores,
    shares,
    with_unserved,
)
from playground.recipe.sections.play import Players

_CANDIDATES = 40
# Travel is timed on at most this many blocks, and territory is counted in parcels of blocks.
_BLOCKS, _PARCEL = 256**2, 4
# For each round, the unfairness that halves a line-up's score. Early rounds are lenient, since
# starts that crowd together are the easiest to make equal.
_TOLERANCES = (0.5, 0.25, 0.15, 0.15)
# The weights of uneven assets and of uneven quick-score terms, relative to unfairness.
_UNEVEN, _UNEVEN_OVERSEAS, _UNLIKE = 0.15, 0.6, 3.0
_NEAR_ENOUGH = 0.7
"""A start gains nothing by being nearer than this to its first flag."""
# How much of the ground round a start should be usable, and how much will do.
_USABLE_SHARES = (0.55, 0.2)
# In seconds: longer than any journey.
_NO_RIVAL = 1e12


def spread_resources(movement: Movement, built: Mask, players: Players, seed: int) -> Points:
    ground = movement.ground
    spacing = players.resource_spacing * ground.tile_width
    free = movement.passable & ground.dry & ~built
    return ground.symmetry.paired(_sample(movement, free, spacing, derive(seed, Stream.RESOURCES)))


@dataclass(frozen=True, eq=False)
class Sites:
    """Where players may start, twins aside."""

    placed: Points
    found: Points
    """The candidates. Those on one continent can all reach one another."""
    continents: Indices
    """For each that was found, its continent. Unless starts are spread, all share one."""
    slots: Indices
    """For each start that is to be found, its continent."""

    @property
    def points(self) -> Points:
        return np.concatenate([self.placed, self.found])


def find_sites(
    movement: Movement, labels: Indices, built: Mask, players: Players, seed: int
) -> Sites:
    """`labels` number the regions."""
    ground = movement.ground
    wanted = ground.symmetry.originals(players.count)
    placed = np.reshape(players.placed, (-1, 2))[:wanted] * ground.tile_width
    placed = movement.nearest_passable(placed)
    search = _Search(movement, built, placed, derive(seed, Stream.STARTS))
    found, slots = [np.empty((0, 2))], [0] * (wanted - len(placed))
    if slots and players.spread:
        found, slots = _allot_continents(search, labels, len(slots))
    elif slots and len(placed):
        found = [search.candidates([reachable_from(movement, labels, placed[:1])], len(slots))]
    elif slots:
        found = [search.candidates(start_regions(movement, labels), len(slots))]
    numbers = np.arange(len(found), dtype=np.int32).repeat([len(each) for each in found])
    return Sites(placed, np.concatenate(found), numbers, np.array(slots, np.int32))


def place_starts(
    movement: Movement, sites: Sites, assets: Assets, net: FlagGraph, players: Players
) -> Points:
    """The placed starts, then as many more as fit: far apart, on good land, and evenly matched."""
    symmetry, spots = movement.ground.symmetry, sites.points
    if len(sites.found) > len(sites.slots):
        spots = spots[_choose(movement, sites, with_unserved(assets, net), net, players)]
    return symmetry.paired(spots)


def _sample(movement: Movement, mask: Mask, spacing: float, key: np.uint32) -> Points:
    """Poisson-spaced points that keep their distance from their twins too."""
    ground = movement.ground
    wrap = ground.wrap and spacing <= ground.period
    points = poisson_disk(*ground.extent, spacing, seed=int(key), mask=mask, wrap=wrap)
    return ground.symmetry.spaced(points, spacing)


@dataclass(frozen=True, eq=False)
class _Search:
    movement: Movement
    built: Mask
    placed: Points
    key: np.uint32

    @cached_property
    def _usable_share(self) -> Field:
        """The usable share of the ground round each cell. Beyond the rim there is none."""
        reach, usable, wrap = WORKING_SIZE // 2, self.movement.usable, self.movement.ground.wrap
        around = np.pad(usable, ((0, 0), (reach, reach)), "wrap" if wrap else "constant")
        return smooth(np.pad(around, ((reach, reach), (0, 0))), reach)[reach:-reach, reach:-reach]

    def candidates(self, regions: Iterable[Mask], wanted: int, count: int = _CANDIDATES) -> Points:
        """About `count` spots with usable land around, in the first region that has `wanted`."""
        ground, open_land = self.movement.ground, self.movement.usable & ~self.built
        tile_width, best = ground.tile_width, np.empty((0, 2))
        for region in regions:
            for enough in _USABLE_SHARES:
                fit = region & open_land & (self._usable_share >= enough)
                spacing = max(math.sqrt(0.7 * fit.sum() / count) * ground.spacing, tile_width)
                spots = _sample(self.movement, fit, spacing, self.key)[: 2 * count]
                for start in ground.symmetry.paired(self.placed):
                    spots = spots[ground.distances(start, spots) >= tile_width]
                best = max(best, spots, key=len)
                if len(best) >= wanted:
                    return best
        return best


def _allot_continents(
    search: _Search, labels: Indices, wanted: int
) -> tuple[list[Points], list[int]]:
    """Each continent's candidates, and the continent of each start, allotted by usable area."""
    lands = list(continents(search.movement, labels))
    cells, total = search.movement.ground.cells_at(search.placed), sum(area for area, _ in lands)
    found = [
        search.candidates([region], wanted * area // total + 1, 2 * _CANDIDATES * area // total + 2)
        for area, region in lands
    ]
    slots: list[int] = []
    for _ in range(wanted):
        # Sainte-Laguë's divisors, which give a middling continent its first player early.
        claims = {
            number: area / (2 * (slots.count(number) + region[cells].sum()) + 1)
            for number, (area, region) in enumerate(lands)
            if slots.count(number) < len(found[number])
        }
        slots += [max(claims, key=claims.__getitem__)] if claims else []
    return found or [np.empty((0, 2))], slots


def _choose(
    movement: Movement, sites: Sites, assets: list[np.ndarray], net: FlagGraph, players: Players
) -> Indices:
    """Try every pair. For more starts, begin with farthest-point sampling and then hill-climb.

    Line-ups are scored on a coarse grid, where a thousand cost as much as one on the fine grid.
    """
    symmetry, fixed = movement.ground.symmetry, len(sites.placed)
    copies, continent = symmetry.copies, np.concatenate([np.full(fixed, -1), sites.continents])
    spots = symmetry.paired(sites.points)
    times, cells, assets, to_flags = _coarse_times(movement, spots, assets, net.cells)
    marches = np.array([marches_from(net, each) for each in to_flags])
    between = np.nan_to_num(times[::copies, cells[::copies]], posinf=None if players.spread else 0)
    chosen = list(range(fixed))
    for slot in sites.slots:
        nearest = np.where(continent == slot, between[chosen or [0]].min(axis=0), -1)
        nearest[chosen] = -1
        chosen.append(int(nearest.argmax()))

    def best_of(trials: Indices, tolerance: float) -> Indices:
        with_twins = np.asarray(copies * trials[..., None] + np.arange(copies), np.int32)
        lineups = with_twins.reshape(len(trials), -1)
        figures = evaluate(times, cells, lineups, assets, players.nearby)
        parts = terms(net, marches[lineups], figures[..., 4])
        scores = _lineup_scores(np.delete(figures, 4, axis=2), parts, tolerance, players.spread)
        return np.asarray(trials[scores.argmax()])

    lineup = np.array(chosen, np.int32)
    if sites.slots.tolist() == [0, 0] and copies == 1:
        pairs = np.array(list(combinations(np.flatnonzero(continent == 0), 2)), np.int32)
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


def _lineup_scores(figures: Floats, parts: Floats, tolerance: float, overseas: bool) -> Floats:
    """Higher for starts that are far apart, rich in land and near a flag; lower if unequal.

    The quick score is most accurate between starts that are alike in every term, not just in total.
    Across continents, flags are ignored.
    """
    least = np.nan_to_num(figures, posinf=_NO_RIVAL if overseas else 1e-3).min(axis=1)
    scores = overseas_scores(figures) if overseas else scores_of(parts)
    unfairness = 1 - scores.min(axis=1) / scores.max(axis=1)
    unevenness = np.square(shares(figures, overseas) - 1).mean(axis=2).max(axis=1)
    penalty = unfairness * unfairness + (_UNEVEN_OVERSEAS if overseas else _UNEVEN) * unevenness
    size = least[:, 4] * np.sqrt(least[:, 0] + 1)
    if not overseas:
        penalty += _UNLIKE * np.square(np.ptp(parts, axis=1)).sum(axis=1)
        size *= parts[..., -1].min(axis=1).clip(max=_NEAR_ENOUGH)
    return np.asarray(size / (1 + penalty / tolerance**2))


def _coarse_times(
    movement: Movement, spots: Points, assets: list[np.ndarray], flags: Indices
) -> tuple[Field, Indices, list[np.ndarray], Field]:
    """Over the parcels within reach: times from each spot, each spot's parcel, and assets.

    Last come the times from each spot to these flags' cells.
    """
    ground, (rows, columns) = movement.ground, movement.costs.shape
    blocks = Blocks.over((rows, columns), math.ceil(math.sqrt(_BLOCKS * columns / rows)))
    # A way through a block takes its quicker cells, so those weigh more. The sum is of whole
    # numbers, which is the same in any order.
    open_cells, squares, *assets_by_block = in_parallel(
        blocks.sums, [movement.passable, _squared_speeds(movement.costs), *assets]
    )
    means = np.sqrt(2**24 * open_cells / squares.clip(1))
    costs = np.where(open_cells, means, np.inf).astype(np.float32)
    sources = blocks.numbers_of(*ground.cells_at(spots))
    parcels = Blocks.over(costs.shape, max(costs.shape[1] // _PARCEL, 1))
    times = np.empty((len(spots), *parcels.shape), np.float32)
    to_flags = np.empty((len(spots), len(flags)), np.float32)
    flags = blocks.numbers_of(*np.divmod(flags, columns))
    seconds = movement.step * columns / costs.shape[1]

    grid = CostGrid(costs, ground.wrap)

    def time_spot(spot: int) -> None:
        own = grid.times_from(sources[spot, None], seconds)
        times[spot], to_flags[spot] = parcels.minima(own), own.take(flags)

    in_parallel(time_spot, range(len(spots)))
    reached = np.isfinite(times).any(axis=0)
    own = parcels.numbers_of(*np.divmod(sources, costs.shape[1]))
    return (
        times[:, reached],
        np.searchsorted(np.flatnonzero(reached), own).astype(np.int32),
        [parcels.sums(each)[reached].astype(np.int32) for each in assets_by_block],
        to_flags,
    )


@banded
def _squared_speeds(costs: Field) -> Field:
    return np.asarray(np.floor(2**24 / np.square(costs)))
