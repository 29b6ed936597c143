"""What a native library is built from. These take addresses, and return −code on an error.

A generator's room holds its state, the settings, one chunk, and then the memory to work in.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats
from playground.core.compiling import inlined, subkernel
from playground.core.resampling import bilinear_at
from playground.generators.endless import model as m
from playground.generators.endless.chunks import make_chunk
from playground.generators.endless.finishing import Finished, finish_chunk, finished_in
from playground.generators.endless.memory import made_in, memory_size, prepare_memory
from playground.generators.endless.model import Made
from playground.generators.endless.reading import (
    OK,
    OUT_OF_RANGE,
    TOO_LITTLE_MEMORY,
    check_settings,
    most_things,
    read_settings,
)
from playground.generators.endless.starts import start_near
from playground.generators.endless.units import CHUNK, COARSEST, FARTHEST, LAST_TREE_LEVEL, SIDE
from playground.generators.endless.views import Bytes, bytes_at, take
from playground.generators.endless.windows import crop

# A generator's state. The last three say which chunk's heights are kept for `height_at`.
_ROOM_SIZE, _SETTINGS_SIZE, _SEED, _HAS_HEIGHTS, _COLUMN, _ROW, _STATE = range(7)
# A chunk of level 7 can lie on nine basins. With fewer, some are made more than once.
_FEWEST_BASINS = 6


class _Parts(NamedTuple):
    state: NDArray[np.int64]
    settings: Floats
    made: Made
    finished: Finished
    heights: Field
    end: int


@subkernel
def _parts_of(room: Bytes, given: Floats) -> _Parts:
    own = read_settings(given, 0)
    things = max(most_things(given, 0), most_things(given, LAST_TREE_LEVEL))
    state, at = take(room, 0, np.int64, (_STATE,))
    settings, at = take(room, at, np.float64, (len(given),))
    made, at = made_in(room, at, own.area_count, things)
    finished, at = finished_in(room, at, things, most_things(given, 0))
    heights, at = take(room, at, np.float32, (SIDE, SIDE))
    return _Parts(state, settings, made, finished, heights, at)


@subkernel
def _opened(address: int) -> tuple[_Parts, Bytes]:
    """With the memory to work in."""
    state, at = take(bytes_at(address, 0), 0, np.int64, (_STATE,))
    room = bytes_at(address, state[_ROOM_SIZE])
    parts = _parts_of(room, take(room, at, np.float64, (state[_SETTINGS_SIZE] // 8,))[0])
    return parts, room[parts.end :]


@subkernel
def memory_needed(settings: int, size: int) -> int:
    content = bytes_at(settings, size)
    code = check_settings(content)
    if code:
        return -code
    given = take(content, 0, np.float64, (size // 8,))[0]
    return _parts_of(content, given).end + memory_size(content, _FEWEST_BASINS)


@subkernel
def open_land(room: int, room_size: int, settings: int, size: int, seed: int) -> int:
    needed = memory_needed(settings, size)
    if needed < 0 or room_size < needed:
        return min(needed, 0) or -TOO_LITTLE_MEMORY
    given = take(bytes_at(settings, size), 0, np.float64, (size // 8,))[0]
    parts = _parts_of(bytes_at(room, room_size), given)
    for at in range(len(given)):
        parts.settings[at] = given[at]
    state = parts.state
    state[_ROOM_SIZE], state[_SETTINGS_SIZE] = room_size, size
    state[_SEED], state[_HAS_HEIGHTS] = seed, 0
    prepare_memory(_opened(room)[1])
    return OK


@subkernel
def chunk_at(room: int, column: int, row: int, level: int, facts: int) -> int:
    """The facts are its corner and its spacing, the addresses of its arrays, and their counts."""
    limit = max(FARTHEST // CHUNK >> min(max(level, 0), COARSEST), 1)
    if not (0 <= level <= COARSEST and -limit <= min(column, row) and max(column, row) < limit):
        return -OUT_OF_RANGE
    (parts, memory), left, top = _opened(room), column * CHUNK, row * CHUNK
    made, out, seed = parts.made, parts.finished, parts.state[_SEED]
    segments, things = make_chunk(parts.settings, seed, memory, left, top, level, made)
    made = Made(made.fields, made.cover, made.segments[:segments], made.things[:things])
    objects, entrances = finish_chunk(parts.settings, left, top, level, made, out)
    place = take(bytes_at(facts, 0), 0, np.float64, (3,))[0]
    spacing = _spacing(parts) * (1 << level)
    place[0], place[1], place[2] = left * spacing, top * spacing, spacing
    wholes = take(bytes_at(facts, 0), place.nbytes, np.int64, (11,))[0]
    grids = (
        out.heights.ctypes.data,
        out.water.ctypes.data,
        out.splat.ctypes.data,
        out.colours.ctypes.data,
    )
    lists = (
        out.biomes.ctypes.data,
        out.objects.ctypes.data,
        out.entrances.ctypes.data,
        out.rivers.ctypes.data,
    )
    for at, address in enumerate(grids + lists):
        wholes[at] = address
    wholes[8], wholes[9], wholes[10] = objects, entrances, segments
    return OK


@subkernel
def _spacing(parts: _Parts) -> float:
    return read_settings(parts.settings, 0).spacing


@subkernel
def height_at(room: int, x: float, y: float, height: int) -> int:
    parts, memory = _opened(room)
    state, x, y = parts.state, x / _spacing(parts), y / _spacing(parts)
    if not _is_on_plane(x, y):
        return -OUT_OF_RANGE
    column, row = math.floor(x / CHUNK), math.floor(y / CHUNK)
    if not (state[_HAS_HEIGHTS] and state[_COLUMN] == column and state[_ROW] == row):
        make_chunk(parts.settings, state[_SEED], memory, column * CHUNK, row * CHUNK, 0, parts.made)
        crop(parts.made.fields[m.HEIGHT], 0, 0, parts.heights)
        state[_HAS_HEIGHTS], state[_COLUMN], state[_ROW] = 1, column, row
    found = bilinear_at(parts.heights, x - column * CHUNK, y - row * CHUNK)
    take(bytes_at(height, 0), 0, np.float32, (1,))[0][0] = found
    return OK


@subkernel
def find_start(room: int, x: float, y: float, place: int) -> int:
    parts, memory = _opened(room)
    spacing = _spacing(parts)
    if not _is_on_plane(x / spacing, y / spacing):
        return -OUT_OF_RANGE
    x, y = start_near(
        parts.settings, parts.state[_SEED], memory, x / spacing, y / spacing, parts.made
    )
    found = take(bytes_at(place, 0), 0, np.float64, (2,))[0]
    found[0], found[1] = x * spacing, y * spacing
    return OK


@inlined
def _is_on_plane(x: float, y: float) -> bool:
    return -FARTHEST <= x < FARTHEST and -FARTHEST <= y < FARTHEST


ENTRIES = memory_needed, open_land, chunk_at, height_at, find_start
