"""How a thread's bytes are shared out among the arrays that the kernels work in."""

import numpy as np

from playground.core.compiling import kernel, subkernel
from playground.generators.endless import model as m
from playground.generators.endless.model import Basins, Made, Memory
from playground.generators.endless.programs import INPUT_COUNT, MOST_STEPS
from playground.generators.endless.spots import CELLS, throw_darts
from playground.generators.endless.units import BASIN_SIZE, FINEST, NODE_LEVEL, SIDE
from playground.generators.endless.views import ALIGNMENT, Bytes, take
from playground.recipe.endless import MOST_LANDFORMS

# A basin's square is the largest window.
_AREA = BASIN_SIZE**2
_BASIN_BYTES = _AREA * (4 * m.NODE_COLUMNS + 1) + ALIGNMENT
_MOST_BASINS = 256
MOST_SEGMENTS = 2 * SIDE * SIDE


@subkernel
def _shared_out(room: Bytes, basins: int) -> tuple[Memory, int]:
    pattern, at = take(room, 0, np.float64, (CELLS, CELLS, 2))
    windows, at = take(room, at, np.int64, (NODE_LEVEL - FINEST + 1, 3))
    nodes, at = take(room, at, np.float32, (_AREA, m.NODE_COLUMNS))
    carried, at = take(room, at, np.float32, (12, _AREA))
    forms, at = take(room, at, np.float32, (6, _AREA))
    areas, at = take(room, at, np.float32, (MOST_LANDFORMS, _AREA))
    values, at = take(room, at, np.float64, (INPUT_COUNT + MOST_STEPS + 1, BASIN_SIZE + 8))
    floats, at = take(room, at, np.float32, (6, _AREA))
    wholes, at = take(room, at, np.int32, (4, _AREA))
    longs, at = take(room, at, np.int64, (_AREA,))
    unsigned, at = take(room, at, np.uint32, (_AREA + 1,))
    shorts, at = take(room, at, np.uint16, (2, 2 * _AREA))
    octets, at = take(room, at, np.uint8, (_AREA,))
    places, at = take(room, at, np.int64, (basins, 4))
    kept, at = take(room, at, np.float32, (basins, _AREA, m.NODE_COLUMNS))
    has_node, at = take(room, at, np.bool_, (basins, _AREA))
    scratch = floats, wholes, longs, unsigned, shorts, octets
    fields = Basins(places, kept, has_node), pattern, windows, nodes, carried, forms, areas, values
    return Memory(*(fields + scratch)), at


@kernel
def memory_size(room: Bytes, basins: int) -> int:
    """In bytes, to keep so many basins. Any room will do."""
    return _shared_out(room, 0)[1] + basins * _BASIN_BYTES


@subkernel
def memory_in(room: Bytes) -> Memory:
    """It keeps as many basins as there is room for."""
    basins = (len(room) - memory_size(room, 0)) // _BASIN_BYTES
    return _shared_out(room, min(basins, _MOST_BASINS))[0]


@kernel
def prepare_memory(room: Bytes) -> None:
    """Once, before the first chunk. The room may hold anything."""
    memory = memory_in(room)
    memory.basins.places[:], memory.pattern[:] = 0, np.nan
    throw_darts(memory.pattern)


@subkernel
def made_in(room: Bytes, at: int, area_count: int, most_things: int) -> tuple[Made, int]:
    fields, at = take(room, at, np.float32, (m.FIELD_COUNT + area_count, SIDE, SIDE))
    cover, at = take(room, at, np.float32, (5, SIDE, SIDE))
    segments, at = take(room, at, np.float64, (MOST_SEGMENTS, 2, 4))
    things, at = take(room, at, np.float64, (most_things, m.THING_COLUMNS))
    return Made(fields, cover, segments, things), at
