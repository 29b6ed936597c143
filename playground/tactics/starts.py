"""Where the players start, and the resources that they compete for."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.random import Stream, derive
from playground.core.threads import in_bands
from playground.poisson.sampling import poisson_disk
from playground.recipe.play import Players
from playground.tactics.blocks import Blocks
from playground.tactics.movement import Movement
from playground.tactics.regions import homelands, reachable_from
from playground.tactics.standings import appraise, shares
from playground.terrain.noise import WORKING_SIZE
from playground.terrain.smoothing import smooth
from playground.travel import cheapest_paths

_CANDIDATES = 40
# Journeys are timed on at most so many blocks, and shared out in parcels so many blocks wide.
_BLOCKS, _PARCEL = 256**2, 4
# Round by round: the unfairness that halves a line-up's merit. Strict from the first, the search
# would settle for a huddle.
_TOLERANCES = (0.5, 0.25, 0.15, 0.15)
# How much of the ground round a start should be usable, and how much will do.
_ROOM = (0.55, 0.2)


def spread_resources(movement: Movement, built: Mask, players: Players, seed: int) -> Points:
    ground = movement.ground
    spacing = players.resource_spacing * WORKING_SIZE * ground.spacing
    free = movement.passable & ground.dry & ~built
    return ground.symmetry.paired(_sample(movement, free, spacing, derive(seed, Stream.RESOURCES)))


@dataclass(frozen=True, eq=False)
class Sites:
    """Where players may start, twins aside."""

    placed: Points
    found: Points
    """They can all reach one another, and the first placed start."""

    @property
    def points(self) -> Points:
        return np.concatenate([self.placed, self.found])


def find_sites(
    movement: Movement, labels: Indices, built: Mask, players: Players, seed: int
) -> Sites:
    """`labels` number the regions."""
    ground = movement.ground
    wanted, tile_width = ground.symmetry.originals(players.count), WORKING_SIZE * ground.spacing
    placed = movement.footing(np.reshape(players.placed, (-1, 2))[:wanted] * tile_width)
    if len(placed) == wanted:
        return Sites(placed, np.empty((0, 2)))
    key = derive(seed, Stream.STARTS)
    return Sites(placed, _candidates(movement, labels, built, placed, wanted, key))


def place_starts(movement: Movement, sites: Sites, assets: Indices, players: Players) -> Points:
    """The placed starts, then as many more as fit: far apart, on good land, and evenly matched."""
    symmetry, spots = movement.ground.symmetry, sites.points
    if len(spots) > (wanted := symmetry.originals(players.count)):
        spots = spots[_choose(movement, spots, len(sites.placed), wanted, assets, players.nearby)]
    return symmetry.paired(spots)


def _sample(movement: Movement, mask: Mask, spacing: float, key: np.uint32) -> Points:
    """Poisson-spaced points that keep their distance from their twins too."""
    ground = movement.ground
    wrap = ground.wrap and spacing <= ground.period
    points = poisson_disk(*ground.extent, spacing, seed=int(key), mask=mask, wrap=wrap)
    return ground.symmetry.spaced(points, spacing)


def _candidates(
    movement: Movement, labels: Indices, built: Mask, placed: Points, wanted: int, key: np.uint32
) -> Points:
    """Spots with room round them, a tile or more apart, that can all reach one another."""
    ground, usable = movement.ground, movement.usable
    tile_width, room = WORKING_SIZE * ground.spacing, _room(usable, ground.wrap)
    regions = (
        [reachable_from(movement, labels, placed[:1])]
        if len(placed)
        else homelands(movement, labels)
    )
    best = np.empty((0, 2))
    for region in regions:
        for enough in _ROOM:
            fit = region & usable & ~built & (room >= enough)
            spacing = max(math.sqrt(0.7 * fit.sum() / _CANDIDATES) * ground.spacing, tile_width)
            spots = _sample(movement, fit, spacing, key)[: 2 * _CANDIDATES]
            for start in ground.symmetry.paired(placed):
                spots = spots[ground.distances(start, spots) >= tile_width]
            best = max(best, spots, key=len)
            if len(placed) + len(best) >= wanted:
                return best
    return best


def _choose(
    movement: Movement, spots: Points, fixed: int, wanted: int, assets: Indices, nearby: float
) -> Indices:
    """Start from spots far apart, then try every other spot for each player in turn.

    Each is judged on a coarse grid, where a thousand line-ups cost as much as one on the fine.
    """
    copies = movement.ground.symmetry.copies
    times, cells, assets = _coarsely(movement, movement.ground.symmetry.paired(spots), assets)
    between = np.nan_to_num(times[::copies, cells[::copies]], posinf=0)
    chosen = list(range(fixed)) or [int(between[0].argmax())]
    while len(chosen) < wanted:
        nearest = between[chosen].min(axis=0)
        nearest[chosen] = -1
        chosen.append(int(nearest.argmax()))

    lineup = np.array(chosen, np.int32)
    for tolerance in _TOLERANCES:
        for player in range(fixed, wanted):
            others = np.setdiff1d(np.arange(fixed, len(spots)), lineup)
            trials = np.tile(lineup, (len(others) + 1, 1))
            trials[1:, player] = others
            with_twins = np.asarray(copies * trials[..., None] + np.arange(copies), np.int32)
            figures = appraise(times, cells, with_twins.reshape(len(trials), -1), assets, nearby)
            lineup = trials[_merit(figures, tolerance).argmax()]
    return lineup


def _merit(figures: Floats, tolerance: float) -> Floats:
    """Even scores are not enough, since a vast territory would make up for a dry, barren home."""
    parts, least = shares(figures), np.nan_to_num(figures, posinf=1e-3).min(axis=1)
    scores = parts.mean(axis=2)
    unfairness = 1 - scores.min(axis=1) / scores.max(axis=1)
    unevenness = np.square(parts - 1).mean(axis=2).max(axis=1)
    fault = (unfairness * unfairness + 0.6 * unevenness) / tolerance**2
    return np.asarray(
        np.sqrt(least[:, 4] * (least[:, 0] + 1)) * np.sqrt(np.sqrt(least[:, 4])) / (1 + fault)
    )


def _coarsely(movement: Movement, spots: Points, assets: Indices) -> tuple[Field, Indices, Indices]:
    """Times from each spot, each spot's parcel, and assets: all over the parcels within reach."""
    ground, (rows, columns) = movement.ground, movement.costs.shape
    blocks = Blocks.over((rows, columns), math.ceil(math.sqrt(_BLOCKS * columns / rows)))
    open_cells = blocks.reduce(np.add, movement.passable.astype(np.int64))
    # A way through a block takes its quicker cells, so those weigh more. The sum is of whole
    # numbers, which is the same in any order.
    squares = blocks.reduce(np.add, (2**24 / np.square(movement.costs)).astype(np.int64))
    costs = np.where(open_cells, np.sqrt(2**24 * open_cells / squares.clip(1)), np.inf).astype(
        np.float32
    )
    sources = blocks.numbers_of(*ground.cells_at(spots))
    parcels = Blocks.over(costs.shape, max(costs.shape[1] // _PARCEL, 1))
    times = np.empty((len(spots), *parcels.shape), np.float32)

    def reckon(first: int, stop: int) -> None:
        for spot in range(first, stop):
            steps = cheapest_paths(costs, sources[spot, None], ground.wrap).cost
            times[spot] = (
                parcels.reduce(np.minimum, steps) * movement.step * columns / costs.shape[1]
            )

    in_bands(reckon, len(spots), costs.size)
    reached = np.isfinite(times).any(axis=0)
    own = parcels.numbers_of(*np.divmod(sources, costs.shape[1]))
    return (
        times[:, reached],
        np.searchsorted(np.flatnonzero(reached), own).astype(np.int32),
        parcels.reduce(np.add, blocks.reduce(np.add, assets))[:, reached].astype(np.int32),
    )


def _room(usable: Mask, wrap: bool) -> Field:
    """The usable share of the ground round each cell. Beyond the rim there is none."""
    reach = WORKING_SIZE // 2
    around = np.pad(usable, ((0, 0), (reach, reach)), "wrap" if wrap else "constant")
    return smooth(np.pad(around, ((reach, reach), (0, 0))), reach)[reach:-reach, reach:-reach]
