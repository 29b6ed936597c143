"""Chooses the ways between places: the lanes first, and then the paths to all else."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from playground.core.shapes import lengths
from playground.generators.arena.borders import Border
from playground.generators.arena.places import Places
from playground.generators.arena.rng import Rng
from playground.generators.arena.spec import NoRoomError

Links = dict[int, dict[int, float]]
"""For each place, the length of the way to each neighbour."""
# A lane goes this many times as far to keep off a place that another lane has.
_AVERSION = 12
# In its own lengths: how much nearer a way between two sectors may be to one of them.
_HEAD_START = 1.5


@dataclass(frozen=True, eq=False)
class Network:
    """Of the first sector. Ways are numbered as the borders are."""

    places: Places
    borders: list[Border]
    ways: set[int]
    gates: list[int]
    """The ways that lead into another sector."""
    frontier: list[int]
    """The places at which the lanes leave this one."""
    lanes: list[list[int]]
    """The places along each, from a front to the frontier."""
    walked: set[int]
    """The places that are not obstacles."""

    def neighbours(self, place: int) -> set[int]:
        return {sum(each.ends) - place for each in self.borders if place in each.ends}


def dijkstra(links: Links, start: int, shunned: Iterable[int] = ()) -> dict[int, tuple[float, int]]:
    """Each reached place's distance, and the place before it."""
    found, heap, shunned = dict[int, tuple[float, int]](), [(0.0, start, start)], set(shunned)
    while heap:
        distance, place, before = heappop(heap)
        if place not in found:
            found[place] = distance, before
            for other, length in links.get(place, {}).items():
                heappush(
                    heap, (distance + length * (_AVERSION if other in shunned else 1), other, place)
                )
    return found


def links_of(borders: Iterable[Border]) -> Links:
    links: Links = {}
    for border in borders:
        length = round(float(lengths(border.end - border.start)), 6)
        links.setdefault(border.near, {})[border.far] = length
        links.setdefault(border.far, {})[border.near] = length
    return links


def choose_ways(places: Places, borders: list[Border], rng: Rng, is_strict: bool) -> Network:
    """If it is not strict, two lanes will do where more were asked for, and so will uneven ones."""
    homes = places.mains_and_naturals
    usable = {
        number: border
        for number, border in enumerate(borders)
        if border.room and homes.isdisjoint(border.ends)
        if not places.is_shared[list(border.ends)].all()
    }
    inner = {number: each for number, each in usable.items() if not each.sector}
    own = links_of(each for each in inner.values() if not places.is_shared[list(each.ends)].any())
    reached = set(dijkstra(own, places.fronts[0]))
    if not reached.issuperset(places.fronts):
        raise NoRoomError
    gates, frontier = _choose_gates(places, usable, reached, rng, is_strict)
    inner = {
        number: each for number, each in inner.items() if set(each.ends) <= reached | {*frontier}
    }
    numbers = {
        frozenset(each.ends): number for number, each in enumerate(borders) if not each.sector
    }

    lanes = _route_lanes(places, links_of(inner.values()), frontier)
    ways = {numbers[frozenset(pair)] for lane in lanes for pair in pairwise(lane)}
    for main in places.mains:
        home = {numbers[frozenset((place, place + 1))] for place in (main, main + 1)}
        if not all(borders[number].room for number in home):
            raise NoRoomError
        ways |= home
    walked = {place for lane in lanes for place in lane}
    _branch_out(places, inner, walked, ways, rng)
    if is_strict:
        _check_gates(
            places, links_of(borders[each] for each in ways), [borders[each] for each in gates]
        )
    return Network(places, borders, ways | {*gates}, gates, frontier, lanes, walked | homes)


def _check_gates(places: Places, links: Links, gates: list[Border]) -> None:
    """Rivals must meet near each. Farther in, the lanes have forked or joined."""
    found = [dijkstra(links, front) for front in places.fronts]
    for gate in gates:
        near, far = (min(each[place][0] for each in found) for place in gate.ends)
        if abs(near - far) > _HEAD_START * lengths(gate.end - gate.start):
            raise NoRoomError


def _choose_gates(
    places: Places, usable: dict[int, Border], reached: set[int], rng: Rng, is_strict: bool
) -> tuple[list[int], list[int]]:
    """As many crossings into each neighbouring sector as there are lanes, far from one another.

    A crossing is a way between two sectors, or a place that they share.
    """
    arena, field = places.spec.arena, places.spec.field
    undoing = abs(field.matrices[:, None] @ field.matrices - np.eye(2)).sum((2, 3)).argmin(axis=1)
    options: list[tuple[int | None, set[int], Counter[int], np.ndarray]] = []
    for number, border in usable.items():
        if border.sector and reached.issuperset(border.ends):
            sectors = [border.sector, int(undoing[border.sector])]
            is_own_twin = border.near == border.far and sectors[0] == sectors[1]
            options.append((number, {*border.ends}, Counter(sectors[is_own_twin:]), border.middle))
    beside = {
        place
        for border in usable.values()
        if not (border.sector or reached.isdisjoint(border.ends))
        for place in border.ends
    }
    for place in sorted(beside - reached):
        sharing = np.flatnonzero(lengths(places.images[:, place] - places.points[place]) < 1e-6)
        options.append((None, {place}, Counter(sharing[1:].tolist()), places.points[place]))
    offered = sum((each[2] for each in options), Counter[int]())
    neighbours = [sector for sector, _ in offered.most_common(1 + (field.sectors > 2))]

    gates, frontier, counts, chosen = list[int](), set[int](), Counter[int](), np.empty((0, 2))
    # Between two sectors that are turned, an odd lane can only run through the centre, and a hill
    # there makes their number odd.
    is_turned_pair = field.sectors == 2 and not field.reflects
    lanes = arena.lanes | (is_turned_pair and arena.style == "hill")
    needs_centre = (is_turned_pair and lanes % 2 == 1) or arena.style == "hill"
    while options := [
        each
        for each in options
        if frontier.isdisjoint(each[1]) and not each[2].keys().isdisjoint(neighbours)
        if all(counts[sector] + each[2][sector] <= lanes for sector in neighbours)
    ]:
        middles = np.array([each[3] for each in options])
        apart = lengths(middles[:, None] - chosen).min(axis=1, initial=2.2 * places.spec.spacing)
        is_centre = lengths(middles) < 1e-6
        scores = apart * (0.6 + rng.many(len(options))) + is_centre * (99 if needs_centre else -99)
        gate, ends, sectors_joined, middle = options[int(scores.argmax())]
        gates += [] if gate is None else [gate]
        frontier, counts = frontier | ends, counts + sectors_joined
        chosen = np.vstack([chosen, field.images(middle)])
    fewest = arena.lanes if is_strict else min(arena.lanes, 2)
    if len(neighbours) <= (field.sectors > 2) or min(counts[each] for each in neighbours) < fewest:
        raise NoRoomError
    if arena.style == "hill" and places.centre not in frontier:
        raise NoRoomError
    return gates, sorted(frontier)


def _route_lanes(places: Places, links: Links, frontier: list[int]) -> list[list[int]]:
    """From each front to each place on the frontier. No one place can bar all of a front's."""
    # A shared place is an end, or else a lane would run along the axis.
    links = {place: {} if places.is_shared[place] else others for place, others in links.items()}
    lanes: list[list[int]] = []
    for front in places.fronts:
        nearest, own = dijkstra(links, front), list[list[int]]()
        for goal in sorted(frontier, key=lambda place: nearest[place]):
            found = dijkstra(links, front, {*frontier}.union(*own) - {goal})
            lane = [goal]
            while lane[-1] != front:
                lane.append(found[lane[-1]][1])
            own.append(lane[::-1])
        if places.spec.arena.lanes > 1 and set.intersection(*map(set, own)) != {front}:
            raise NoRoomError
        lanes += own
    return lanes


def _branch_out(
    places: Places, inner: dict[int, Border], walked: set[int], ways: set[int], rng: Rng
) -> None:
    """In place: join other places to the lanes, and add flanking paths."""
    arena = places.spec.arena
    order = sorted(inner, key=lambda _: rng.one())
    spare = {place for border in inner.values() for place in border.ends} - walked
    share = 1 if arena.style == "lanes" else 0.15 + 0.85 * arena.openness
    # The expansions and a watch point need places.
    needed = places.spec.field.mains * (arena.bases - 1) + 2 - len(walked)
    for _ in range(min(max(round(share * len(spare)), needed), len(spare))):
        number = next((each for each in order if len(walked & {*inner[each].ends}) == 1), None)
        if number is not None:
            ways.add(number)
            walked.update(inner[number].ends)
    for number in order:
        if rng.chance(0.15 + 0.7 * arena.openness) and walked.issuperset(inner[number].ends):
            ways.add(number)
