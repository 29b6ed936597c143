"""Lays out one floor, or a batch of floors for their statistics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple
from numpy.typing import NDArray

from playground.core.arrays import Indices, read_only
from playground.core.compiling import kernel
from playground.core.random import Stream, draw, layer_seed
from playground.generators.dungeon.doors import door_count, join_rooms
from playground.generators.dungeon.roles import assign_roles
from playground.generators.dungeon.walk import FloorArrays, Rules, place_rooms
from playground.recipe.sections.dungeon.section import DungeonRules

FIGURES = ("rooms", "boss", "boss_distance", "dead_ends", "loops", "route_length")
_RULE_COUNT = len(Rules._fields)


@dataclass(frozen=True, eq=False)
class RuleTable:
    """Several sets of rules as arrays, so that one batch can mix them."""

    rules: NDArray[np.int64]
    """A row of `Rules` for each set."""
    nuclei: Indices
    """The rooms of all their nuclei, one after another."""
    firsts: NDArray[np.int64]
    """Where each nucleus starts, and the last ends."""
    shifts: NDArray[np.uint32]
    """What each set's `seed_offset` adds to a seed."""

    @classmethod
    def of(cls, sections: Sequence[DungeonRules]) -> Self:
        rules = [
            Rules(
                *(each.rooms, each.extra_rooms, each.branching, each.loops),
                *(each.bounds or (0, 0)),
                *(each.boss_in_dead_end, each.locks, each.secrets),
                specials=each.secrets + each.treasure + each.shops,
            )
            for each in sections
        ]
        nuclei = [each.nucleus.rooms if each.secrets else () for each in sections]
        rooms = np.array(list(chain(*nuclei)), np.int32).reshape(-1, 3)
        shifts = np.array([layer_seed(0, each.seed_offset) for each in sections], np.uint32)
        return cls(np.array(rules, np.int64), rooms, np.cumsum([0, *map(len, nuclei)]), shifts)


def lay_out(
    table: RuleTable, which: Indices, seeds: NDArray[np.uint32], figures: Indices
) -> FloorArrays:
    """Fill a row of `figures` for each seed, by its row of the table. Returns the last floor.

    `which` must cycle through the table's rows, starting at any of them.
    """
    largest = Rules(*table.rules[np.unique(which[: len(table.rules)])].max(axis=0).tolist())
    most = largest.rooms + largest.extra_rooms
    # A walk's extent goes as the root of its length. One that outgrows its grid gets a larger one.
    side = max(largest.columns, largest.rows, 2 * largest.locks + 6 + 5 * math.isqrt(most)) + 2
    shift, done = (side - 1).bit_length(), 0
    rules, nuclei, firsts = read_only(table.rules), read_only(table.nuclei), read_only(table.firsts)
    which, seeds = read_only(which), read_only(seeds)
    while True:
        floor = _new_floor(most, shift, largest.locks)
        done += _lay_out(floor, rules, nuclei, firsts, which[done:], seeds[done:], figures[done:])
        if done == len(seeds):
            return floor
        shift += 1


def _new_floor(rooms: int, shift: int, locks: int) -> FloorArrays:
    cells, distance, queue, zone = np.zeros((4, rooms + 2), np.int32)
    return FloorArrays(
        grid=np.zeros(1 << 2 * shift, np.int32),
        shift=shift,
        cells=cells,
        back=np.zeros(rooms + 2, np.uint8),
        neighbours=np.zeros((rooms + 1, 4), np.int32),
        distance=distance,
        queue=queue,
        zone=zone,
        locked=np.zeros(locks, np.int32),
        keys=np.zeros(locks, np.int32),
        ranks=np.zeros(rooms + 1, np.int64),
    )


@kernel
def _lay_out(
    floor: FloorArrays,
    table: NDArray[np.int64],
    nuclei: Indices,
    firsts: NDArray[np.int64],
    which: Indices,
    seeds: NDArray[np.uint32],
    figures: Indices,
) -> int:
    """Returns how many seeds were done before one outgrew the grid."""
    for number, seed in enumerate(seeds):
        own = np.uint32(which[number])
        rules = Rules(*to_fixed_tuple(table[own], _RULE_COUNT))
        count = rules.rooms
        if rules.extra_rooms:
            count += int(draw(seed, Stream.COUNT) % (rules.extra_rooms + 1))
        # First with no nucleus, and again with it if too few rooms can be secret.
        for stop in (firsts[own], firsts[own + 1]):
            if place_rooms(floor, rules, seed, count, nuclei[firsts[own] : stop]) < count:
                return number
            boss = join_rooms(floor, rules, seed, count)
            if count - 1 - floor.distance[boss] >= rules.secrets:
                break
            for cell in floor.cells[1 : count + 1]:
                floor.grid[cell] = 0
        route_length = floor.distance[boss]
        if rules.locks or rules.specials:
            route_length = assign_roles(floor, rules, seed, boss, count)
        doors = dead_ends = 0
        for room in range(1, count + 1):
            exits = door_count(floor, room)
            doors, dead_ends = doors + exits, dead_ends + (exits == 1)
            floor.grid[np.uint64(floor.cells[np.uint64(room)])] = 0
        row = figures[number]
        row[0], row[1], row[2] = count, boss - 1, floor.distance[boss]
        row[3] = dead_ends - (door_count(floor, 1) == 1)
        row[4] = doors // 2 - count + 1
        row[5] = route_length
    return len(seeds)


@kernel
def list_doors(neighbours: Indices, doors: NDArray[np.uint8], links: Indices) -> int:
    """List each room's door bits, and each link once. Rooms are numbered from 0 in the result."""
    count = 0
    for room in range(len(doors)):
        bits = 0
        for side in range(4):
            other = neighbours[room + 1, side] - 1
            bits |= (other >= 0) << side
            links[np.uint64(count), 0], links[np.uint64(count), 1] = other, room
            count += int(np.uint32(other) < room)
        doors[room] = bits
    return count
