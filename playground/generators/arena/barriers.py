"""Chooses what parts the places: the obstacles among them, and the walls along their borders."""

from enum import Enum, auto

import numpy as np

from playground.core.arrays import Indices
from playground.core.shapes import lengths
from playground.generators.arena.rng import Rng
from playground.generators.arena.ways import Network
from playground.recipe.sections.arena import EXPANSION

# In tiles: how far a barrier may spread into the region beside it.
_SPREAD = 0.6


class Barrier(Enum):
    """What fills an obstacle's region, or lies along a border."""

    ROCK = auto()
    WATER = auto()
    WOODS = auto()


def fill_obstacles(
    network: Network, levels: Indices, has_river: bool, rng: Rng
) -> dict[int, Barrier]:
    """A lake lies on the lowest level, and rock on that of its lowest neighbour. It sets those."""
    places, arena, obstacles = network.places, network.places.spec.arena, {}
    for place, luck in enumerate(rng.many(len(levels)).tolist()):
        if place in network.walked:
            continue
        around = network.neighbours(place)
        # A lake's beach would lead round a low natural's choke.
        is_by_home = any(main + 1 in around and not levels[main + 1] for main in places.mains)
        share = arena.water + 0.7 * (arena.style == "islands")
        is_wet = (luck < share and not is_by_home) or (has_river and place == places.centre)
        obstacles[place] = Barrier.WATER if is_wet else Barrier.ROCK
        levels[place] = (
            0 if is_wet else min((levels[each] for each in around & network.walked), default=0)
        )
    return obstacles


def choose_walls(
    network: Network, bases: dict[int, str], levels: Indices, has_river: bool, rng: Rng
) -> dict[int, Barrier]:
    """A cliff needs none, and nor does an obstacle."""
    places, arena, walls = network.places, network.places.spec.arena, {}
    homes = places.mains_and_naturals
    for number, border in enumerate(network.borders):
        narrowness, wetness, woodiness = rng.one(), rng.one(), rng.one()
        (near, far), is_way = levels[list(border.ends)], number in network.ways
        # Between two places on an axis, a wall parts two lanes.
        parts_lanes = border.sector or places.is_shared[list(border.ends)].all()
        if near != far or not network.walked.issuperset(border.ends):
            continue
        if not homes.isdisjoint(border.ends):
            walls[number] = Barrier.ROCK
        elif border.sector and has_river:
            continue
        elif border.sector and not is_way and _is_back_door(network, bases, levels, border.ends):
            walls[number] = Barrier.ROCK
        elif arena.style == "islands" and not near:
            is_frontier = border.sector or places.is_shared[list(border.ends)].any()
            if is_frontier or not is_way or narrowness > arena.openness * (1 - 0.8 * arena.water):
                walls[number] = Barrier.WATER
        elif is_way and narrowness < arena.openness + 0.2:
            continue
        elif not parts_lanes and (arena.style == "lanes" or woodiness < 0.2 + 0.4 * arena.openness):
            walls[number] = Barrier.WOODS
        else:
            is_wet = wetness < arena.water and not (near or border.sector or is_way or has_river)
            walls[number] = Barrier.WATER if is_wet else Barrier.ROCK
    return walls


def walls_in_a_landform(network: Network, levels: Indices) -> bool:
    """Whether one has no low, open ground at its foot. Its own ground would be a dead pocket."""
    places = network.places
    if not places.spec.landforms:
        return False
    points, _, numbers = places.everywhere
    is_open = np.isin(numbers, [*network.walked - places.mains_and_naturals]) & (
        levels[numbers] == 0
    )
    for feet in places.spec.landform_feet:
        apart = lengths(feet[:, None] - points)
        to_open, to_others = (
            apart[:, each].min(axis=1, initial=np.inf) for each in (is_open, ~is_open)
        )
        if (to_others - to_open).max() < 2 * _SPREAD:
            return True
    return False


def _is_back_door(
    network: Network, bases: dict[int, str], levels: Indices, ends: tuple[int, int]
) -> bool:
    """Water stops short of a cliff. Here a rival could walk along that beach to an expansion."""
    one, other = map(network.neighbours, ends)
    return EXPANSION in map(bases.get, ends) and any(levels[each] for each in one & other)
