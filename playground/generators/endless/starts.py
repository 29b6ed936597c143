"""Open land for a player to start on."""

import math

from playground.core.arrays import Field, Floats
from playground.core.compiling import inlined, subkernel
from playground.generators.endless import model as m
from playground.generators.endless.chunks import make_chunk
from playground.generators.endless.model import Made
from playground.generators.endless.units import CHUNK, FARTHEST, SIDE
from playground.generators.endless.views import Bytes

# The search widens by so many levels at a time, up to the last of these.
_WIDENING, _WIDEST = 5, 15
# In samples of level 0: how far round a start the land is open.
_CLEARING = 16
# As a gradient.
_STEEPEST = 0.5


@subkernel
def start_near(
    settings: Floats, seed: int, room: Bytes, x: float, y: float, made: Made
) -> tuple[float, float]:
    """In samples of level 0. If a chunk round it has no dry land, a coarser one leads the way."""
    level, change = 0, _WIDENING
    while 0 <= level <= _WIDEST:
        width = 1 << level
        left, top = _centred(x, level), _centred(y, level)
        make_chunk(settings, seed, room, left, top, level, made)
        reach = max(_CLEARING >> level, 1)
        column, row = _best_spot(made.fields, x / width - left, y / width - top, reach)
        if column:
            x, y, change = float((left + column) * width), float((top + row) * width), -_WIDENING
        level += change
    return x, y


@inlined
def _centred(at: float, level: int) -> int:
    """The first sample of a chunk that has this in its middle, as far as the land's end allows."""
    end = FARTHEST >> level
    return min(max(math.floor(at / (1 << level)) - CHUNK // 2, -end), end - CHUNK)


@subkernel
def _best_spot(fields: Field, x: float, y: float, reach: int) -> tuple[int, int]:
    """The nearest sample that is dry all round, and if possible open. With none it is (0, 0)."""
    best, least, stride = (0, 0), math.inf, max(reach // 4, 1)
    for row in range(reach, CHUNK - reach, stride):
        for column in range(reach, CHUNK - reach, stride):
            cost = (column - x) * (column - x) + (row - y) * (row - y)
            if cost < least:
                cost += _penalty(fields, column, row, reach)
                best, least = (column, row) if cost < least else best, min(cost, least)
    return best


@subkernel
def _penalty(fields: Field, column: int, row: int, reach: int) -> float:
    """Water rules a spot out. Woods or a steep slope cost more than any distance in a chunk."""
    is_open = fields[m.SLOPE, row, column] < _STEEPEST
    for down in range(row - reach, row + reach + 1):
        for across in range(column - reach, column + reach + 1):
            if fields[m.DEPTH, down, across] > 0:
                return math.inf
            is_open &= fields[m.FOREST, down, across] == 0
    return 0.0 if is_open else 2.0 * SIDE * SIDE
