"""An arena as a graph: what each place is for, how high it lies, and what parts it from others."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.core.arrays import Indices
from playground.core.random import Stream, derive, layer_seed
from playground.core.text import tr
from playground.generators.arena.barriers import (
    Barrier,
    choose_walls,
    fill_obstacles,
    walls_in_a_landform,
)
from playground.generators.arena.bases import BASE_TO_DRAWN, choose_bases
from playground.generators.arena.borders import Border, find_borders
from playground.generators.arena.levels import choose_levels
from playground.generators.arena.places import Places, scatter_places
from playground.generators.arena.rng import Rng
from playground.generators.arena.spec import NoRoomError, Spec
from playground.generators.arena.ways import Network, choose_ways
from playground.recipe.errors import RecipeError

_STRICT_TRIES, _TRIES = 60, 400


@dataclass(frozen=True, eq=False)
class Layout:
    """Of the first sector."""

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
    def places(self) -> Places:
        return self.network.places

    @property
    def borders(self) -> list[Border]:
        return self.network.borders

    @property
    def spec(self) -> Spec:
        return self.places.spec


def rng_for(spec: Spec, *labels: int) -> Rng:
    return Rng(derive(layer_seed(spec.seed, spec.arena.seed_offset), Stream.ARENA, *labels))


@lru_cache(maxsize=16)
def lay_out(spec: Spec) -> Layout:
    # A hill cannot step aside, as other places do.
    round_hill = float(spec.to_drawn(np.zeros(2))) if spec.arena.style == "hill" else np.inf
    for number in range(_TRIES if round_hill > BASE_TO_DRAWN else 0):
        try:
            return _try(spec, number)
        except NoRoomError:
            continue
    if round_hill < spec.spacing:
        raise RecipeError(
            tr(
                "This arena needs the centre of the map for its hill, but a landform or a drawn "
                "feature is in the way. Move that away from the centre, or choose another "
                "arena.style."
            )
        )
    if spec.drawn:
        raise RecipeError(
            tr(
                "The arena finds no room round the drawn features and the landforms. Remove some, "
                "clear all the features under Features, or add tiles."
            )
        )
    raise RecipeError(
        tr("The arena finds no room. Lower arena.lanes or arena.bases, or add tiles.")
    )


def _try(spec: Spec, number: int) -> Layout:
    """Each step has its own random numbers, so that a slider changes only what it must."""
    arena, field = spec.arena, spec.field
    rng = [rng_for(spec, 0, number, step) for step in range(6)]
    wetness, wants_centre = rng_for(spec, 1, number // _STRICT_TRIES).many(2)
    has_river = (
        not (field.reflects or spec.drawn)
        and number < _STRICT_TRIES
        and wetness
        < {"ladder": 1.5 * arena.water - 0.25, "lanes": 4 * arena.water}.get(arena.style, 0)
    )
    is_open_pair = field.sectors == 2 and not field.reflects and arena.style != "hill"
    has_centre = not (spec.is_centre_taken or (is_open_pair and (has_river or wants_centre < 0.4)))
    # Mains that lie farther apart leave more room.
    rush = min(arena.rush_distance + max(number / _STRICT_TRIES - 1, 0) / 2, 1)
    places = scatter_places(spec, rng[0], has_centre, rush)
    borders = find_borders(places)
    if has_river and places.centre is not None:
        borders = [
            each._replace(room=0) if places.centre in each.ends else each for each in borders
        ]
    network = choose_ways(places, borders, rng[1], number < _STRICT_TRIES)
    bases = choose_bases(network, rng[2])
    levels, watch_points = choose_levels(network, bases, has_river, rng[3])
    # Only half of the tries insist, since a landform may lie where no way can lead.
    if number % _STRICT_TRIES < _STRICT_TRIES // 2 and walls_in_a_landform(network, levels):
        raise NoRoomError
    obstacles = fill_obstacles(network, levels, has_river, rng[4])
    walls = choose_walls(network, bases, levels, has_river, rng[5])
    return Layout(network, bases, levels, watch_points, obstacles, walls, has_river)
