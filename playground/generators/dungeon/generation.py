"""From a seed and a dungeon's rules to its floors."""

import bisect
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core import checks
from playground.core.arrays import Indices
from playground.core.progress import announced
from playground.core.random import Stream, derive, layer_seed
from playground.core.threads import in_bands
from playground.generators.dungeon.layout import FIGURES, RuleTable, lay_out, list_doors
from playground.generators.dungeon.model import Dungeon
from playground.recipe.model import Recipe
from playground.recipe.sections.dungeon.section import DungeonRules


@announced("Making the dungeon")
def generate_dungeon(rooms: int, *, seed: checks.Seed = 0, **rules: Any) -> Dungeon:
    """A dungeon by random walk. Further keywords are the fields of a recipe's `dungeon` section.

    It equals the first dungeon of a world with the same seed and section.

    >>> dungeon = generate_dungeon(10, seed=1, locks=2)
    >>> len(dungeon.rooms), len(dungeon.locks)
    (10, 2)
    """
    recipe = Recipe(seed=seed, dungeon={"rooms": rooms, **rules})
    return build_dungeon(recipe.dungeon, recipe.seed, 0)


@announced("Measuring dungeons")
def dungeon_figures(rooms: int, seeds: Iterable[checks.Seed], **rules: Any) -> dict[str, Indices]:
    """The figures of each seed's first floor, in one quick batch.

    >>> sorted(dungeon_figures(10, range(1000), loops=0))
    ['boss', 'boss_distance', 'dead_ends', 'loops', 'rooms', 'route_length']
    """
    return figures_of(
        Recipe(dungeon={"rooms": rooms, **rules}).dungeon, checks.seeds("seeds", seeds)
    )


def figures_of(rules: DungeonRules, seeds: NDArray[np.uint32]) -> dict[str, Indices]:
    rules = rules.on_floor(0)
    table, figures = RuleTable.of([rules]), np.empty((len(seeds), len(FIGURES)), np.int32)
    which, keys = np.zeros(len(seeds), np.int32), seeds + table.shifts[0]

    def band(first: int, stop: int) -> None:
        lay_out(table, which[first:stop], keys[first:stop], figures[first:stop])

    in_bands(band, len(seeds), rules.rooms + rules.extra_rooms)
    return dict(zip(FIGURES, figures.T, strict=True))


def build_dungeon(rules: DungeonRules, seed: int, number: int) -> Dungeon:
    """The dungeon under a world's entrance of this number: its top floor, which holds the rest."""
    below = None
    for floor in range(rules.floors - 1, 0, -1):
        below = _build_floor(rules.on_floor(floor), seed, number, floor, below)
    return _build_floor(rules.on_floor(0), seed, number, 0, below)


def _build_floor(
    rules: DungeonRules, seed: int, entrance: int, number: int, below: Dungeon | None
) -> Dungeon:
    seed = layer_seed(seed, rules.seed_offset)
    seed = int(derive(seed, Stream.DUNGEONS, entrance)) if entrance else seed
    seed = int(derive(seed, Stream.FLOORS, number)) if number else seed
    figures = np.empty((1, len(FIGURES)), np.int32)
    floor = lay_out(
        RuleTable.of([rules]), np.zeros(1, np.int32), np.array([seed], np.uint32), figures
    )
    count, boss, *_, route_length = figures[0].tolist()
    cells = floor.cells[1 : count + 1]
    rooms = np.empty((count, 2), np.int32)
    for axis, places in enumerate((cells & ((1 << floor.shift) - 1), cells >> floor.shift)):
        rooms[:, axis] = places - places[0]
    doors, links = np.empty(count, np.uint8), np.empty((2 * count, 2), np.int32)
    links = links[: list_doors(floor.neighbours, doors, links)]
    distance = floor.distance[1 : count + 1].copy()

    locks = np.empty((rules.locks, 2), np.int32)
    for lock, room in enumerate(floor.locked):
        # A lock is the only door from its room toward the start. Links go by their later room.
        before = min(filter(None, floor.neighbours[room]), key=floor.distance.__getitem__)
        earlier, later = sorted((room - 1, before - 1))
        first = bisect.bisect_left(links[:, 1], later)
        link = first + links[first : first + 4, 0].tolist().index(earlier)
        locks[lock] = link, floor.keys[lock] - 1
    treasure, shops, secrets = _special_rooms(rules, floor.ranks[1 : count + 1])
    return Dungeon(
        rules=rules,
        seed=seed,
        floor=number,
        below=below,
        rooms=rooms,
        links=links,
        doors=doors,
        distance=distance,
        start=0,
        boss=boss,
        locks=locks,
        treasure=treasure,
        shops=shops,
        secrets=secrets,
        route_length=route_length,
    )


def _special_rooms(rules: DungeonRules, ranks: NDArray[np.int64]) -> tuple[Indices, ...]:
    """The treasure rooms, shops and secret rooms. Secrets get the first pick."""
    first, second, count = accumulate((rules.secrets, rules.treasure, rules.shops))
    chosen = (ranks if count else ranks[:0]).argsort()[:count].astype(np.int32)
    return chosen[first:second], chosen[second:], chosen[:first]
