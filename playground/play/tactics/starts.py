"""Where the players may start, and the resources that they compete for."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.lazy import cached_property
from playground.core.random import Key, Stream, derive
from playground.core.shapes import nearest_strokes
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.terrain.ground import Ground
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.smoothing import smooth
from playground.play.tactics.movement import Movement
from playground.play.tactics.regions import continents, reachable_from, start_regions
from playground.recipe.sections.play import Players

_CANDIDATES = 40
# How much of the ground round a start should be usable, and how much will do.
_USABLE_SHARES = (0.55, 0.2)
# How often more spots are sampled, to make up for those that have no room to build.
_RETRIES = 6


def spread_resources(
    movement: Movement, built: Mask, reachable: Mask, players: Players, seed: int
) -> Points:
    ground = movement.ground
    spacing = players.resource_spacing * ground.tile_width
    free = movement.passable & ground.dry & ~built
    points = _sample(movement, free, spacing, derive(seed, Stream.RESOURCES))
    return ground.symmetry.interleaved(points[ground.at_every_twin(reachable, points)])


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
    movement: Movement, labels: Indices, built: Mask, obstacles: Floats, players: Players, seed: int
) -> Sites:
    """`labels` number the regions. The obstacles are trunks and boulders, as strokes."""
    ground = movement.ground
    wanted = ground.symmetry.originals(players.count)
    placed = np.reshape(players.placed, (-1, 2))[:wanted] * ground.tile_width
    placed = movement.nearest_passable(placed)
    search = _Search(movement, built, obstacles, placed, players, derive(seed, Stream.STARTS))
    found, slots = [np.empty((0, 2))], [0] * (wanted - len(placed))
    if slots and players.spread:
        found, slots = _allot_continents(search, labels, len(slots))
        # Allies have consecutive numbers, so this puts them on one continent where it can.
        slots = sorted(slots) if players.teams else slots
    elif slots and len(placed):
        found = [search.candidates([reachable_from(movement, labels, placed[:1])], len(slots))]
    elif slots:
        found = [search.candidates(start_regions(movement, labels), len(slots))]
    numbers = np.arange(len(found), dtype=np.int32).repeat([len(each) for each in found])
    return Sites(placed, np.concatenate(found), numbers, np.array(slots, np.int32))


def _sample(movement: Movement, mask: Mask, spacing: float, key: Key) -> Points:
    """Poisson-spaced points that keep their distance from their twins too."""
    ground = movement.ground
    wrap, spacing = ground.wrap and spacing <= ground.period, spacing * ground.symmetry.stretch
    points = poisson_disk(*ground.extent, spacing, seed=int(key), mask=mask, wrap=wrap)
    return ground.with_twins_on(mask, ground.symmetry.spaced(points, spacing))


@dataclass(frozen=True, eq=False)
class _Search:
    movement: Movement
    built: Mask
    obstacles: Floats
    placed: Points
    players: Players
    key: Key

    @cached_property
    def _usable_share(self) -> Field:
        """The usable share of the ground round each cell. Beyond the rim there is none."""
        reach, usable, wrap = WORKING_SIZE // 2, self.movement.usable, self.movement.ground.wrap
        around = np.pad(usable, ((0, 0), (reach, reach)), "wrap" if wrap else "constant")
        return smooth(np.pad(around, ((reach, reach), (0, 0))), reach)[reach:-reach, reach:-reach]

    def candidates(self, regions: Iterable[Mask], wanted: int, count: int = _CANDIDATES) -> Points:
        """About `count` spots with usable land around, in the first region that has `wanted`."""
        ground, open_land = self.movement.ground, self.movement.usable & ~self.built
        best = np.empty((0, 2))
        for region in regions:
            for enough in _USABLE_SHARES:
                fit = region & open_land & (self._usable_share >= enough)
                spacing = math.sqrt(0.7 * fit.sum() / count) * ground.spacing
                sample = partial(self._spots, fit, max(spacing, ground.tile_width), 2 * count)
                best = max(best, spots := sample(self.key), key=len)
                if len(roomy := self._with_room(spots, sample, wanted)) >= wanted:
                    return roomy
            if len(best) >= wanted:
                return best
        return best

    def _spots(self, fit: Mask, spacing: float, most: int, key: Key) -> Points:
        spots = _sample(self.movement, fit, spacing, key)[:most]
        return spots[self._are_apart(spots, self.placed)]

    def _are_apart(self, spots: Points, others: Points) -> Mask:
        ground = self.movement.ground
        distances = ground.distances(ground.symmetry.interleaved(others)[:, None], spots)
        return np.asarray((distances >= ground.tile_width * ground.symmetry.stretch).all(axis=0))

    def _with_room(self, spots: Points, sample: Callable[[Key], Points], wanted: int) -> Points:
        """Those that have room to build, and others in place of the rest if that leaves few."""
        if not self.players.room or len(spots) < wanted:
            return spots
        # Two players need only one even pair, but more need all the choice that they can get.
        enough = max(len(spots) // 2 if self.players.count == 2 else len(spots), wanted)
        kept = spots[has_room(spots, self.obstacles, self.players.room, self.movement.ground)]
        for retry in range(_RETRIES):
            if len(kept) >= enough:
                break
            more = sample(derive(self.key, retry))
            more = more[self._are_apart(more, kept)]
            more = more[has_room(more, self.obstacles, self.players.room, self.movement.ground)]
            kept = np.concatenate([kept, more[: len(spots) - len(kept)]])
        return kept


def has_room(spots: Points, obstacles: Floats, room: float, ground: Ground) -> Mask:
    """Which spots, with their twins, are at least `room` from every obstacle and the map's edge."""
    shifts = np.array([(x, 0) for x in sorted({0, -ground.period, ground.period})])
    places = ground.symmetry.images(spots) + shifts[:, None, None]
    is_clear = nearest_strokes(places.reshape(-1, 2), obstacles, room)[0] >= room
    to_edge = np.minimum(spots, ground.extent - spots)[:, int(ground.wrap) :].min(axis=1)
    return np.asarray(is_clear.reshape(places.shape[:3]).all(axis=(0, 1)) & (to_edge >= room))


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
    settled = [int(region[cells].sum()) for _, region in lands]
    slots = allot([area for area, _ in lands], settled, list(map(len, found)), wanted)
    return found or [np.empty((0, 2))], slots


def allot(areas: list[int], settled: list[int], rooms: list[int], wanted: int) -> list[int]:
    """The continent of each new start, given each one's starts so far and its room for more."""
    slots: list[int] = []
    for _ in range(wanted):
        # Sainte-Laguë's divisors, which give a middling continent its first player early.
        claims = {
            number: area / (2 * (slots.count(number) + settled[number]) + 1)
            for number, area in enumerate(areas)
            if slots.count(number) < rooms[number]
        }
        slots += [max(claims, key=claims.__getitem__)] if claims else []
    return slots
