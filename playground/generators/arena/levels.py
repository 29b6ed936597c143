"""Chooses the level of each place. No way climbs more than one, and a main tops its neighbours."""

from collections.abc import Container

import numpy as np

from playground.core.arrays import Indices
from playground.core.shapes import lengths
from playground.generators.arena.rng import Rng
from playground.generators.arena.spec import NoRoomError
from playground.generators.arena.ways import Network

# In spacings: how near to another sector's place one must be to lie by the river.
_BY_RIVER = 1.75
# The share of the places that each style raises by chance.
_RAISED = {"ladder": 0.5, "hill": 0.25}


def choose_levels(
    network: Network, bases: Container[int], has_river: bool, rng: Rng
) -> tuple[Indices, list[int]]:
    """With the places that are watch points."""
    places, arena = network.places, network.places.spec.arena
    ceilings, homes = _ceilings(network, has_river), np.arange(3 * places.spec.field.mains)
    luck = (1 - rng.many(len(ceilings)) / _RAISED.get(arena.style, 1e-9)).clip(0)
    levels = np.minimum(np.ceil(luck * luck * arena.levels).astype(np.int32), ceilings)

    peaks = _peaks(network, bases, ceilings, rng)
    pairs = [network.borders[number].ends for number in sorted(network.ways)]
    pairs += [(other, one) for one, other in pairs]
    for peak in peaks:
        levels[peak] = ceilings[peak] if peak == places.centre else max(levels[peak], 1)
        for place in {other for one, other in pairs if one == peak} - {*peaks}:
            levels[place] = min(levels[peak] - 1, ceilings[place])
    # A main, its natural and its front each lie one level below the last.
    levels[homes] = np.maximum(arena.levels - homes % 3, 0)
    for _ in range(arena.levels):
        for one, other in pairs:
            if one >= len(homes):
                least = levels[other] - 1 if other < len(homes) else 0
                levels[one] = max(min(levels[one], levels[other] + 1), least)
    if (levels > ceilings).any() or any(levels[one] > levels[other] + 1 for one, other in pairs):
        raise NoRoomError
    return levels, [each for each in peaks if levels[each] and each not in bases]


def _ceilings(network: Network, has_river: bool) -> Indices:
    """The highest level that each place may have."""
    places, spec = network.places, network.places.spec
    found = np.full(len(places.points), spec.arena.levels, np.int32)
    for border in network.borders:
        for one, other in (border.ends, border.ends[::-1]):
            if one in places.mains and other not in places.mains:
                found[other] = min(found[other], spec.arena.levels - 1)
        is_near = lengths(border.end - border.start) < _BY_RIVER * spec.spacing
        if border.sector and is_near and has_river:
            found[list(border.ends)] = 0
    if spec.arena.style == "islands":
        # High ground there would be a land bridge.
        found[[each for each in network.frontier if each not in places.fronts]] = 0
    found[spec.to_drawn(places.points) < 2] = 0
    return found


def _peaks(network: Network, bases: Container[int], ceilings: Indices, rng: Rng) -> list[int]:
    """The places that stand above their neighbours: one a player, near the centre."""
    places, spec = network.places, network.places.spec
    free = [each for each in sorted(network.walked) if each not in bases and ceilings[each]]
    free = [each for each in free if each >= 3 * spec.field.mains]
    free.sort(key=lambda each: float(lengths(places.points[each])) * (1 + rng.one()))
    if spec.arena.style == "islands":
        free.sort(key=lambda each: any(each in lane for lane in network.lanes))
    is_prize = spec.arena.style == "hill" and places.centre is not None
    return free[: spec.field.mains] + ([places.centre or 0] if is_prize else [])
