"""A floor's templates as arrays, for the kernels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import read_only
from playground.generators.dungeon.site import Role, Tile
from playground.recipe.sections.dungeon.stamps import MAX_SIDE, OBSTACLE, WALL, Stamp
from playground.recipe.sections.dungeon.templates import Template

_TEMPLATE = np.dtype([(name, np.int32) for name in ("role", "weight", "first", "count")])
_STAMP = np.dtype(
    [
        ("size", np.int32, 2),
        ("centre", np.int32, 2),
        ("lanes", np.int32, 4),  # a bit for the first lane of each place of a door
        ("widths", np.uint8, (4, MAX_SIDE)),  # of the door that starts in each lane
        ("populated", np.bool_),
        ("tiles", np.uint8, (MAX_SIDE, MAX_SIDE)),
    ],
    align=True,
)
_TILES = {WALL: Tile.ROCK, OBSTACLE: Tile.OBSTACLE}


class Templates(NamedTuple):
    table: NDArray[np.void]
    stamps: NDArray[np.void]  # the orientations of each in turn


def stamps_in(templates: tuple[Template, ...]) -> list[tuple[Template, Stamp]]:
    return [(template, stamp) for template in templates for stamp in template.stamps]


def templates_on(templates: tuple[Template, ...], floor: int) -> Templates:
    table, first = np.zeros(len(templates), _TEMPLATE), 0
    for number, each in enumerate(templates):
        table[number] = Role[each.role.upper()], each.weight_on(floor), first, len(each.stamps)
        first += len(each.stamps)
    return Templates(table, _stamp_table(templates))


@lru_cache(maxsize=8)
def _stamp_table(templates: tuple[Template, ...]) -> NDArray[np.void]:
    stamps = stamps_in(templates)
    table = np.zeros(len(stamps), _STAMP)
    for number, (template, stamp) in enumerate(stamps):
        size, tiles = (len(stamp.rows[0]), len(stamp.rows)), np.zeros((MAX_SIDE, MAX_SIDE))
        tiles[: size[1], : size[0]] = [
            [_TILES.get(sign, Tile.FLOOR) for sign in row] for row in stamp.rows
        ]
        lanes, widths = [0] * 4, np.zeros((4, MAX_SIDE))
        for side, doors in enumerate(stamp.doors):
            for lane, width in doors:
                lanes[side] |= 1 << lane
                widths[side, lane] = width
        table[number] = size, stamp.centre, lanes, widths, template.populated, tiles
    return read_only(table)
