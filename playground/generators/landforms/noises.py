"""Noise at any positions, so that a landform is the same at every detail."""

import math
from collections.abc import Iterator

import numpy as np

from playground.core.arrays import Field, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, derive, draw

# Each octave is turned by this, so that no lattice lines up with the map or with another.
_TURN = complex(0.8, 0.6)
_GAIN, _LACUNARITY = 0.45, 2.1
# It makes one octave's highest peaks about 1.
_AMPLITUDE = 2.3
# The share of a cell in which its point may lie.
_JITTER = 0.8
_ROW_STEP = 0x2545F491


def gradient_noise(x: Field, y: Field, size: float, key: Key, octaves: int) -> Field:
    """Perlin's. Its lattice is half of `size` wide."""
    noise = np.zeros(x.shape, np.float32)
    x, y = read_only(x).ravel(), read_only(y).ravel()
    for octave, numbers in enumerate(octaves_of(size, octaves)):
        add_octave(x, y, derive(key, octave), np.array(numbers, np.float32), noise.ravel())
    return noise


def octaves_of(size: float, count: int) -> Iterator[tuple[float, float, float]]:
    """For each: the cosine and sine of its lattice, over its width, and its amplitude."""
    scale, amplitude = complex(2 / size), _AMPLITUDE
    for _ in range(count):
        scale *= _TURN
        yield scale.real, scale.imag, amplitude
        scale, amplitude = scale * _LACUNARITY, amplitude * _GAIN


def cell_lattice(size: float) -> tuple[float, float]:
    return _TURN.real / size, _TURN.imag / size


def cell_distances(x: Field, y: Field, size: float, key: Key) -> tuple[Field, Field]:
    """Worley's: the distances, in sizes, to the nearest two points of a jittered lattice."""
    nearest, second = np.full((2, *x.shape), np.inf, np.float32)
    numbers = np.array(cell_lattice(size), np.float32)
    x, y = read_only(x).ravel(), read_only(y).ravel()
    find_nearest(x, y, key, numbers, nearest.ravel(), second.ravel())
    return nearest, second


@inlined
def _offsets(key: Key, column: np.int32, row: np.int32) -> tuple[np.float32, np.float32]:
    """Two numbers from −½ to ½ for a point of the lattice."""
    bits = draw(np.uint32(key + np.uint32(np.uint32(row) * np.uint32(_ROW_STEP))), column)
    low, high = np.int32(bits & np.uint32(0xFFFF)), np.int32(bits >> np.uint32(16))
    step, half = np.float32(2.0**-16), np.float32(0.5)
    return np.float32(low) * step - half, np.float32(high) * step - half


@inlined
def _on_lattice(
    x: np.float32, y: np.float32, cosine: np.float32, sine: np.float32, key: Key
) -> tuple[np.int32, np.int32, np.float32, np.float32]:
    """A position's cell, and its place in that. The lattice is shifted off the origin."""
    shift_x, shift_y = _offsets(key, np.int32(-1), np.int32(-1))
    across, down = x * cosine - y * sine + shift_x, x * sine + y * cosine + shift_y
    column, row = np.floor(across), np.floor(down)
    return np.int32(column), np.int32(row), across - column, down - row


@inlined
def _slope(
    key: Key, column: np.int32, row: np.int32, east: np.float32, south: np.float32
) -> np.float32:
    across, down = _offsets(key, column, row)
    return across * east + down * south


@inlined
def _fade(along: np.float32) -> np.float32:
    inner = along * (along * np.float32(6) - np.float32(15)) + np.float32(10)
    return along * along * along * inner


@kernel
def add_octave(
    x: np.ndarray, y: np.ndarray, key: Key, numbers: np.ndarray, noise: np.ndarray
) -> None:
    cosine, sine, amplitude = numbers[0], numbers[1], numbers[2]
    one = np.float32(1)
    for at in range(len(noise)):
        column, row, east, south = _on_lattice(x[at], y[at], cosine, sine, key)
        beside, below, across = np.int32(column + 1), np.int32(row + 1), _fade(east)
        upper = _slope(key, column, row, east, south)
        upper += (_slope(key, beside, row, east - one, south) - upper) * across
        lower = _slope(key, column, below, east, south - one)
        lower += (_slope(key, beside, below, east - one, south - one) - lower) * across
        noise[at] += amplitude * (upper + (lower - upper) * _fade(south))


@kernel
def find_nearest(
    x: np.ndarray,
    y: np.ndarray,
    key: Key,
    numbers: np.ndarray,
    nearest: np.ndarray,
    second: np.ndarray,
) -> None:
    """One pass for each of the nine cells round a position, since a short loop vectorises."""
    cosine, sine, jitter = numbers[0], numbers[1], np.float32(_JITTER)
    for neighbour in range(9):
        right, down = np.int32(neighbour % 3 - 1), np.int32(neighbour // 3 - 1)
        middle_x, middle_y = np.float32(right + 0.5), np.float32(down + 0.5)
        for at in range(len(nearest)):
            column, row, east, south = _on_lattice(x[at], y[at], cosine, sine, key)
            aside, below = _offsets(key, np.int32(column + right), np.int32(row + down))
            east, south = middle_x + jitter * aside - east, middle_y + jitter * below - south
            square, least = east * east + south * south, nearest[at]
            farther = square if square > least else least
            nearest[at] = least if square > least else square
            second[at] = farther if farther < second[at] else second[at]
    for at in range(len(nearest)):
        nearest[at], second[at] = math.sqrt(nearest[at]), math.sqrt(second[at])
