"""Starts on a map that is played on its tiles: where they may be, and the fairest choice."""

import math
from dataclasses import dataclass
from itertools import islice, permutations

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.lazy import cached_property
from playground.core.random import Key, uniform_grid
from playground.core.shapes import lengths
from playground.play.tactics.starts import Sites, allot
from playground.play.tiles.board import Board
from playground.play.tiles.figures import COAST
from playground.recipe.sections.play import MAX_PLAYERS, Players

HOME_REACH = 3
"""In tiles: the ground that counts as a start's own."""
LEAST_LAND = 24
"""The land tiles that a start should have within that reach."""
# In tiles: the least distance between two starts, if a continent is to count as having room.
_APART = 4
# The rank, among a continent's sites, of the yield to aim for; and a miss that matters.
_AIM, _TOLERANCE = 0.8, 0.08
# How far above the poorest continent's the aim may lie, for bonuses to make up.
_MOST_LIFT = 1.15
_TRIES, _ROUNDS, _MOST_ORDERS = 6, 3, 720


def at_home(board: Board, values: np.ndarray) -> np.ndarray:
    """For each tile, the sum of these values within reach of it."""
    return np.asarray(np.append(values, 0)[board.graph.within(HOME_REACH)].sum(axis=1))


def is_watered(board: Board) -> Mask:
    """With fresh water or a coast beside it."""
    return board.has_fresh_water | board.graph.beside(board.water == COAST)


def find_tile_sites(board: Board, is_habitable: Mask, is_taken: Mask, players: Players) -> Sites:
    """The candidates are the tiles that keep the most promises, of which there are enough."""
    ground, is_open = board.figures.ground, board.usable(in_water=False)
    wanted = ground.symmetry.originals(players.count)
    placed = _nearest_open(
        board, is_open, np.reshape(players.placed, (-1, 2))[:wanted] * ground.tile_width
    )
    regions = board.figures.regions(
        (board.is_land & board.can_enter).reshape(board.graph.tiling.rows, -1)
    )
    regions = regions.ravel()[board.twins].min(axis=0)
    masses = board.landmass[board.twins].min(axis=0)
    areas = np.bincount(masses[is_open & ~board.is_frozen], minlength=masses.max() + 1)
    chosen = np.argsort(-areas, kind="stable")[: min(np.count_nonzero(areas), MAX_PLAYERS)]
    if not players.spread:
        chosen = masses[placed[:1]] if len(placed) else chosen[:1]

    fit = is_open & is_habitable & ~is_taken & (board.twins.min(axis=0) == board.twins[0])
    fit[placed] = False
    is_roomy = at_home(board, board.is_land) >= LEAST_LAND
    found, slots = list[np.ndarray](), list[int]()
    for tier in (fit & is_roomy & is_watered(board), fit & is_roomy, fit):
        # Mountains may shut a corner of a continent off from the rest.
        found = [
            np.flatnonzero(
                tier & (regions == np.bincount(regions[is_open & (masses == each)]).argmax())
            )
            for each in chosen
        ]
        rooms = [_room(board, tiles, placed) for tiles in found]
        settled = [int((masses[placed] == each).sum()) for each in chosen]
        slots = allot(areas[chosen].tolist(), settled, rooms, wanted - len(placed))
        if len(placed) + len(slots) == wanted:
            break
    tiles = np.concatenate(
        [np.empty(0, np.intp), *(each for number, each in enumerate(found) if number in slots)]
    )
    numbers = [number for number, each in enumerate(found) if number in slots for _ in each]
    anchors = board.anchors
    return Sites(
        anchors[placed],
        anchors[tiles],
        np.array(numbers, np.int32),
        np.array(sorted(slots), np.int32),
    )


def _nearest_open(board: Board, is_open: Mask, points: Points) -> Indices:
    """A different tile for each point, as far as they go. One that must move goes to ample land."""
    is_open, found = is_open.copy(), []
    for point in points[: np.count_nonzero(is_open) // len(board.twins)]:
        away = board.figures.ground.distances(point, board.anchors)
        away += sum(board.figures.ground.extent) * (at_home(board, board.is_land) < LEAST_LAND)
        away[board.numbers_at(point[None])] = 0
        found.append(int(np.where(is_open, away, np.inf).argmin()))
        is_open[board.twins[:, found[-1]]] = False
    return np.array(found, np.int32)


def _room(board: Board, tiles: np.ndarray, placed: Indices) -> int:
    """How many starts fit on these tiles, well apart."""
    ground, count, taken = board.figures.ground, 0, placed.tolist()
    while count < MAX_PLAYERS:
        for each in board.twins[:, taken].ravel():
            tiles = tiles[
                ground.distances(board.anchors[each], board.anchors[tiles])
                > (_APART - 0.5) * ground.tile_width
            ]
        if not len(tiles):
            break
        count, taken = count + 1, [int(tiles[0])]
    return count


@dataclass(frozen=True, eq=False)
class TileLineups:
    """Looks for starts that lie far apart, and whose yields are good and alike."""

    board: Board
    sites: Sites
    yields: Indices
    """Of each tile."""
    has_resource: Mask
    teams: Indices
    key: Key

    @cached_property
    def _places(self) -> Points:
        """In tiles, by copy and site."""
        ground = self.board.figures.ground
        return np.asarray(ground.symmetry.images(self.sites.points) / ground.tile_width)

    @cached_property
    def _continents(self) -> Indices:
        return np.concatenate(
            [np.full(len(self.sites.placed), -1, np.int32), self.sites.continents]
        )

    @cached_property
    def _misses(self) -> Floats:
        """For each site, the cost of its ground. Too much yield is worst, as bonuses only add."""
        tiles = self.board.numbers_at(self.sites.points)
        own, resources = (
            at_home(self.board, each)[tiles] for each in (self.yields, self.has_resource)
        )
        continents = sorted({*self.sites.slots.tolist()})
        usual = [
            np.quantile(own[self._continents == each], _AIM, method="lower") for each in continents
        ]
        aim = min(np.median(usual), _MOST_LIFT * min(usual))
        aim = max(aim, own[: len(self.sites.placed)].max(initial=1))
        misses = np.square((own / aim - 1) / _TOLERANCE) * np.where(own > aim, 1, 0.5)
        is_open = np.append(self.board.is_land & self.board.can_use(), False)
        room = is_open[self.board.graph.within(2 * HOME_REACH)[tiles]].sum(axis=1)
        cramped = np.square((1 - room / np.median(room)).clip(0) / (2 * _TOLERANCE))
        barren = 1 - self.yields[tiles] / max(self.yields[tiles].max(), 1)
        lacking = (np.median(resources) - resources).clip(0)
        return np.asarray(misses + cramped + 4 * barren + 3 * lacking)

    @cached_property
    def _spacing(self) -> float:
        """That of starts which share their continents evenly."""
        masses = self.board.landmass[self.board.twins[:, self.board.numbers_at(self.sites.points)]]
        land = np.isin(self.board.landmass, masses).sum()
        return math.sqrt(
            land / len(self._places) / (len(self.sites.placed) + len(self.sites.slots))
        )

    def _crowding(self, others: Points) -> Floats:
        """For each site, the cost of lying so near to another place."""
        away = lengths(self.board.graph.tiling.offsets(others, self._places[0])).clip(0.1)
        return np.asarray(3 * np.square(np.square(self._spacing / away)).sum(axis=0))

    def best(self) -> Points:
        """The placed starts and then the others, with neighbours next to each other."""
        fixed, slots = len(self.sites.placed), self.sites.slots.tolist()
        if not slots:
            return self.sites.placed
        own = self._misses + self._crowding(self._places[1:])
        own += self._crowding(self._places[:, :fixed].reshape(-1, 1, 2))
        draws = uniform_grid(self.key, _TRIES, len(slots))
        _, lineup = min(self._improved(own, slots, each) for each in draws)
        places = self._places[0, lineup]
        east = self.board.graph.tiling.offsets(places[np.searchsorted(slots, slots)], places)[:, 0]
        turns = self._turns(slots, places[:, 0])
        return np.concatenate(
            [self.sites.placed, self.sites.points[lineup][np.lexsort([east, np.array(turns)])]]
        )

    def _turns(self, slots: list[int], x: Floats) -> list[int]:
        """For each slot, its continent's turn: from west to east, unless that splits more teams."""
        teams = self.teams[:: len(self._places)][len(self.sites.placed) :].tolist()
        eastward = sorted({*slots}, key=lambda each: x[slots.index(each)])

        def splits(order: tuple[int, ...]) -> int:
            return len({*zip(sorted(slots, key=order.index), teams, strict=False)})

        order = min(islice(permutations(eastward), _MOST_ORDERS), key=splits)
        return [order.index(slot) for slot in slots]

    def _improved(
        self, own: Floats, slots: list[int], draws: np.ndarray
    ) -> tuple[float, list[int]]:
        """From a random line-up, move each start in turn to its best site. With the cost."""
        options = [np.flatnonzero(self._continents == slot) for slot in slots]
        lineup = [
            int(each[int(draw * len(each))])
            for each, draw in zip(options, draws.tolist(), strict=True)
        ]
        crowding = np.array([self._crowding(self._places[:, [site]]) for site in lineup])
        total = 0.0
        for _ in range(_ROUNDS):
            total = 0
            for player, sites in enumerate(options):
                costs = own + np.delete(crowding, player, axis=0).sum(axis=0)
                lineup[player] = site = int(sites[costs[sites].argmin()])
                crowding[player] = self._crowding(self._places[:, [site]])
                total += costs[site]
        return total, lineup
