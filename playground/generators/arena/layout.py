"""An arena as a graph: what each place is for, how high it lies, and what parts it from others."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from playground.core.arrays import Indices
from playground.core.random import Stream, derive, layer_seed
from playground.core.shapes import lengths
from playground.core.text import tr
from playground.generators.arena.borders import Border, find_borders
from playground.generators.arena.brief import Brief, NoRoomError
from playground.generators.arena.dice import Dice
from playground.generators.arena.places import BASE_CLEARANCE, Places, scatter_places
from playground.generators.arena.ways import Network, choose_ways, links_of, search
from playground.recipe.errors import RecipeError
from playground.recipe.sections.arena import CONTESTED, EXPANSION, MAIN, NATURAL

_STRICT_TRIES, _TRIES = 60, 300
# In spacings: how near to another sector's place one must be to lie by the river.
_BY_RIVER = 1.75
# An expansion is its player's if a rival's way to it is this many times as long.
_SAFER = 1.2


class Barrier(Enum):
    """What fills an obstacle's region, or lies along a border."""

    ROCK = auto()
    WATER = auto()
    WOODS = auto()


@dataclass(frozen=True, eq=False)
class Layout:
    """Of the first sector."""

    places: Places
    borders: list[Border]
    network: Network
    bases: dict[int, str]
    levels: Indices
    watch_points: list[int]
    obstacles: dict[int, Barrier]
    walls: dict[int, Barrier]
    """By border. A way across one is a choke or a bridge."""
    has_river: bool
    """Along the frontier."""

    @property
    def brief(self) -> Brief:
        return self.places.brief


def dice_for(brief: Brief, *labels: int) -> Dice:
    return Dice(derive(layer_seed(brief.seed, brief.arena.seed_offset), Stream.ARENA, *labels))


def lay_out(brief: Brief) -> Layout:
    for number in range(_TRIES):
        try:
            return _try(brief, number)
        except NoRoomError:
            continue
    if brief.drawn:
        raise RecipeError(
            tr("The arena finds no room round the drawn features. Remove some, or add tiles.")
        )
    raise RecipeError(
        tr("The arena finds no room. Lower arena.lanes or arena.bases, or add tiles.")
    )


def _try(brief: Brief, number: int) -> Layout:
    """Each step has its own dice, so that a slider changes only what it must."""
    arena, field = brief.arena, brief.field
    dice = [dice_for(brief, 0, number, step) for step in range(6)]
    wetness, wants_centre = dice_for(brief, 1, number // _STRICT_TRIES).many(2)
    has_river = (
        not (field.reflects or brief.drawn)
        and number < _STRICT_TRIES
        and wetness
        < {"ladder": 1.5 * arena.water - 0.25, "lanes": 4 * arena.water}.get(arena.style, 0)
    )
    is_open_pair = field.sectors == 2 and not field.reflects and arena.style != "hill"
    places = scatter_places(
        brief, dice[0], not (is_open_pair and (has_river or wants_centre < 0.4))
    )
    borders = find_borders(places)
    if has_river and places.centre is not None:
        borders = [
            each._replace(room=0) if places.centre in each.ends else each for each in borders
        ]
    network = choose_ways(places, borders, dice[1], number < _STRICT_TRIES)
    bases = _choose_bases(places, borders, network, dice[2])
    levels, watch_points = _choose_levels(places, borders, network, bases, has_river, dice[3])
    obstacles = _fill_obstacles(places, borders, network, levels, has_river, dice[4])
    walls = _choose_walls(places, borders, network, levels, has_river, dice[5])
    return Layout(
        places, borders, network, bases, levels, watch_points, obstacles, walls, has_river
    )


def _choose_bases(
    places: Places, borders: list[Border], network: Network, dice: Dice
) -> dict[int, str]:
    """Each player's run from the safest to the least safe. One more lies where rivals meet."""
    brief, links = places.brief, links_of(borders[each] for each in network.ways - {*network.gates})
    found = [search(links, front) for front in places.fronts]
    own = {place: min(each[place][0] for each in found) for place in network.walked}
    entries = {place: own[place] for place in network.frontier if places.is_shared[place]}
    for gate in (borders[number] for number in network.gates):
        length = float(lengths(gate.end - gate.start))
        entries |= {gate.near: own[gate.far] + length, gate.far: own[gate.near] + length}
    onward = {place: search(links, place) for place in entries}
    # From the mains, which lie two ways behind the fronts.
    behind = 2 * brief.spacing
    safety = {
        place: (min(way + onward[entry][place][0] for entry, way in entries.items()) + behind)
        / (own[place] + behind)
        for place in sorted(network.walked)
    }
    has_room = (brief.field.clearance(places.points) > BASE_CLEARANCE) & (
        brief.to_drawn(places.points) > 1.2
    )
    free = [each for each in safety if has_room[each] and each >= 3 * brief.field.mains]
    bases = {main + step: (MAIN, NATURAL)[step] for main in places.mains for step in (0, 1)}
    on_lanes = {place for lane in network.lanes for place in lane}

    is_prize = brief.arena.style == "hill"
    contested = [each for each in free if each == places.centre] if is_prize else free
    if not contested:
        raise NoRoomError
    prize = min(
        contested, key=lambda each: safety[each] + 0.15 * dice.one() + (each == places.centre)
    )
    bases[prize], wanted = CONTESTED, brief.arena.bases - 2
    safe = [each for each in (*free, *places.fronts) if safety[each] > _SAFER and each != prize]
    for step in range(wanted):
        for player, front in enumerate(places.fronts):
            options = [
                each
                for each in safe
                if each not in bases and found[player][each][0] <= own[each] + 0.5 * brief.spacing
            ]
            if not options:
                raise NoRoomError
            most = max(safety[each] for each in options)
            aim = most + (_SAFER - most) * step / wanted
            best = min(
                options,
                key=lambda each: (
                    abs(safety[each] - aim) + 0.25 * (each in on_lanes) + (each == front)
                ),
            )
            bases[best] = EXPANSION
    return bases


def _choose_levels(
    places: Places,
    borders: list[Border],
    network: Network,
    bases: dict[int, str],
    has_river: bool,
    dice: Dice,
) -> tuple[Indices, list[int]]:
    """No way climbs more than one level, and a main is higher than any other place beside it."""
    brief, top = places.brief, places.brief.arena.levels
    most, count = np.full(len(places.points), top, np.int32), len(places.points)
    for border in borders:
        for one, other in (border.ends, border.ends[::-1]):
            if one in places.mains and other not in places.mains:
                most[other] = min(most[other], top - 1)
        is_near = lengths(border.end - border.start) < _BY_RIVER * brief.spacing
        if border.sector and is_near and has_river:
            most[list(border.ends)] = 0
    most[brief.to_drawn(places.points) < 2] = 0
    homes = np.arange(3 * brief.field.mains)
    at_home = np.maximum(top - homes % 3, 0)
    if (most[homes] < at_home).any():
        raise NoRoomError

    raised = {"ladder": 0.5, "hill": 0.25, "lanes": 0, "islands": 0}[brief.arena.style]
    luck = (1 - dice.many(count) / max(raised, 1e-9)).clip(0)
    levels = np.minimum(np.ceil(luck * luck * top).astype(np.int32), most)
    lookouts = [each for each in sorted(network.walked) if each not in bases and most[each]]
    lookouts = [each for each in lookouts if each >= len(homes)]
    lookouts.sort(key=lambda each: float(lengths(places.points[each])) * (1 + dice.one()))
    peaks = lookouts[: brief.field.mains]
    peaks += [places.centre] if brief.arena.style == "hill" and places.centre is not None else []
    pairs = [borders[number].ends for number in sorted(network.ways)]
    for peak in peaks:
        around = [sum(pair) - peak for pair in pairs if peak in pair and pair[0] != pair[1]]
        levels[peak] = most[peak] if peak == places.centre else max(levels[peak], 1)
        for place in {*around} - {*peaks}:
            levels[place] = min(levels[peak] - 1, most[place])
    levels[homes] = at_home
    for _ in range(top):
        for one, other in (*pairs, *(pair[::-1] for pair in pairs)):
            if one >= len(homes):
                levels[one] = min(levels[one], levels[other] + 1)
                levels[one] = max(levels[one], (levels[other] - 1) * (other < len(homes)))
    if (levels > most).any() or any(abs(levels[one] - levels[other]) > 1 for one, other in pairs):
        raise NoRoomError
    return levels, [each for each in peaks if levels[each] and each not in bases]


def _fill_obstacles(
    places: Places,
    borders: list[Border],
    network: Network,
    levels: Indices,
    has_river: bool,
    dice: Dice,
) -> dict[int, Barrier]:
    """A lake lies on the lowest level, and rock on that of its lowest neighbour. It sets those."""
    arena, obstacles = places.brief.arena, {}
    for place, luck in enumerate(dice.many(len(levels)).tolist()):
        if place in network.walked:
            continue
        around = {sum(each.ends) - place for each in borders if place in each.ends}
        # A lake's beach would lead round a low natural's choke.
        is_by_home = any(main + 1 in around and not levels[main + 1] for main in places.mains)
        share = arena.water + 0.7 * (arena.style == "islands")
        is_wet = (luck < share and not is_by_home) or (has_river and place == places.centre)
        obstacles[place] = Barrier.WATER if is_wet else Barrier.ROCK
        levels[place] = (
            0 if is_wet else min((levels[each] for each in around & network.walked), default=0)
        )
    return obstacles


def _choose_walls(
    places: Places,
    borders: list[Border],
    network: Network,
    levels: Indices,
    has_river: bool,
    dice: Dice,
) -> dict[int, Barrier]:
    """A cliff needs none, and nor does an obstacle."""
    arena, walls = places.brief.arena, {}
    homes = places.mains_and_naturals
    for number, border in enumerate(borders):
        narrowness, wetness, woodiness = dice.one(), dice.one(), dice.one()
        (near, far), is_way = levels[list(border.ends)], number in network.ways
        if near != far or not network.walked.issuperset(border.ends):
            continue
        if not homes.isdisjoint(border.ends):
            walls[number] = Barrier.ROCK
        elif border.sector and has_river:
            continue
        elif arena.style == "islands" and not near:
            is_frontier = border.sector or places.is_shared[list(border.ends)].any()
            if is_frontier or not is_way or narrowness > arena.openness * (1 - 0.8 * arena.water):
                walls[number] = Barrier.WATER
        elif is_way and narrowness < arena.openness + 0.2:
            continue
        elif not border.sector and (
            arena.style == "lanes" or woodiness < 0.2 + 0.4 * arena.openness
        ):
            walls[number] = Barrier.WOODS
        else:
            is_wet = wetness < arena.water and not (near or border.sector or is_way or has_river)
            walls[number] = Barrier.WATER if is_wet else Barrier.ROCK
    return walls
