"""Chooses the places that are bases."""

from playground.core.shapes import lengths
from playground.generators.arena.places import BASE_CLEARANCE
from playground.generators.arena.rng import Rng
from playground.generators.arena.spec import NoRoomError
from playground.generators.arena.ways import Network, dijkstra, links_of
from playground.recipe.sections.arena import CONTESTED, EXPANSION, MAIN, NATURAL

# An expansion is its player's if a rival's way to it is this many times as long.
_SAFER = 1.2
BASE_TO_DRAWN = 1.2
"""In tiles: how far a base must be from what the user has put on the map."""


def choose_bases(network: Network, rng: Rng) -> dict[int, str]:
    """Each player's run from the safest to the least safe. One more lies where rivals meet."""
    places, borders, spec = network.places, network.borders, network.places.spec
    links = links_of(borders[each] for each in network.ways - {*network.gates})
    found = [dijkstra(links, front) for front in places.fronts]
    own = {place: min(each[place][0] for each in found) for place in network.walked}
    entries = {place: own[place] for place in network.frontier if places.is_shared[place]}
    for gate in (borders[number] for number in network.gates):
        length = float(lengths(gate.end - gate.start))
        entries |= {gate.near: own[gate.far] + length, gate.far: own[gate.near] + length}
    onward = {place: dijkstra(links, place) for place in entries}
    # From the mains, which lie two ways behind the fronts.
    behind = 2 * spec.spacing
    safety = {
        place: (min(way + onward[entry][place][0] for entry, way in entries.items()) + behind)
        / (own[place] + behind)
        for place in sorted(network.walked)
    }
    has_room = (spec.field.clearance(places.points) > BASE_CLEARANCE) & (
        spec.to_drawn(places.points) > BASE_TO_DRAWN
    )
    free = [each for each in safety if has_room[each] and each >= 3 * spec.field.mains]
    bases = {main + step: (MAIN, NATURAL)[step] for main in places.mains for step in (0, 1)}
    on_lanes = {place for lane in network.lanes for place in lane}

    is_prize = spec.arena.style == "hill"
    contested = [each for each in free if each == places.centre] if is_prize else free
    if not contested:
        raise NoRoomError
    prize = min(
        contested, key=lambda each: safety[each] + 0.15 * rng.one() + (each == places.centre)
    )
    bases[prize], wanted = CONTESTED, spec.arena.bases - 2
    safe = [each for each in (*free, *places.fronts) if safety[each] > _SAFER and each != prize]
    for step in range(wanted):
        for player, front in enumerate(places.fronts):
            options = [
                each
                for each in safe
                if each not in bases and found[player][each][0] <= own[each] + 0.5 * spec.spacing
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
