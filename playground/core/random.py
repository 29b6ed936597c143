"""Counter-based random numbers: a hash of a key and an index, in 32-bit integer arithmetic.

Nothing holds state, so a number does not depend on the order in which threads ask for it, and
a game can compute the same one.
"""

from enum import IntEnum

import numpy as np

from playground.core.arrays import Field, Floats, Points, read_only
from playground.core.compiling import inlined, kernel

GOLDEN = 0x9E3779B9
"""2³² divided by the golden ratio: its multiples spread evenly over 32 bits."""

Key = np.uint32


class Stream(IntEnum):
    """Each use of a seed draws its own key, so that no two uses see the same numbers."""

    TILES = 1
    RELIEF = 2
    BORDERS = 3
    POISSON = 4
    WALK = 5
    FOREST = 6
    ENTRANCES = 7
    DUNGEONS = 8
    RIVERS = 9
    MOISTURE = 10
    TOWNS = 11
    HOUSES = 12
    FIELDS = 13
    RUINS = 14
    COUNT = 15
    SPINE = 16
    SPROUTS = 17
    LOOPS = 18
    SPECIALS = 19
    FLOORS = 20
    PLAN = 21
    STARTS = 22
    RESOURCES = 23
    FLAGS = 24
    CLIMATE = 25
    BIOMES = 26
    PROPS = 27
    FEATURES = 28
    GULLIES = 29
    STRATA = 30
    NAMES = 31
    CAVES = 32
    SPOTS = 33
    LANDFORMS = 34
    ARENA = 35
    BASINS = 36


@inlined
def draw(key: Key, index: int | np.integer) -> Key:
    """32 random bits, which also serve as the key of a further stream.

    The mixing constants are those of the `lowbias32` hash. Numba widens each step to 64 bits;
    casting back lets loops vectorise.
    """
    bits = np.uint32(key ^ np.uint32(np.uint32(index + 1) * np.uint32(GOLDEN)))
    bits = np.uint32(bits ^ (bits >> np.uint32(16)))
    bits = np.uint32(bits * np.uint32(0x7FEB352D))
    bits = np.uint32(bits ^ (bits >> np.uint32(15)))
    bits = np.uint32(bits * np.uint32(0x846CA68B))
    return np.uint32(bits ^ (bits >> np.uint32(16)))


@inlined
def uniform(key: Key, index: int | np.integer) -> np.float32:
    """A number from 0 up to 1, in steps of 2⁻²⁴."""
    return np.float32(np.int32(draw(key, index) >> np.uint32(8))) * np.float32(2.0**-24)


def derive(seed: int | Key, *labels: int) -> Key:
    """The key reached from a seed by drawing each label in turn.

    >>> int(derive(1, Stream.WALK, 0))
    4157212272
    """
    key = np.uint32(seed)
    for label in labels:
        key = np.uint32(_draw(key, int(label)))
    return key


@inlined
def layer_seed(seed: int, offset: int) -> int:
    """The seed of a layer that has been rerolled `offset` times; the seed itself at 0."""
    return (seed + offset * 0x632BE5AB) % 2**32


@inlined
def layer_key(seed: Key, offset: float) -> Key:
    """`layer_seed`, for kernels."""
    return np.uint32(layer_seed(int(seed), int(offset)))


def uniform_grid(key: Key, rows: int, columns: int) -> Field:
    """Numbers from 0 up to 1, each keyed by its position: a larger grid extends a smaller."""
    grid = np.empty((rows, columns), np.float32)
    _fill_uniform(key, grid)
    return grid


def uniform_at(key: Key, points: Points) -> Floats:
    """A number from 0 up to 1 for each point, keyed by its position in steps of 0.25."""
    numbers = np.empty(len(points))
    _fill_uniform_at(key, read_only(points), numbers)
    return numbers


@kernel
def _fill_uniform_at(key: Key, points: Points, numbers: Floats) -> None:
    for index in range(len(points)):
        numbers[index] = uniform(draw(key, int(4 * points[index, 0])), int(4 * points[index, 1]))


@kernel
def _draw(key: Key, index: int) -> Key:
    return draw(key, index)


@kernel
def _fill_uniform(key: Key, grid: Field) -> None:
    for row in range(grid.shape[0]):
        row_key = draw(key, row)
        for column in range(grid.shape[1]):
            grid[row, column] = uniform(row_key, column)
