"""Diamond-square with six-point interpolation, which leaves no creases along its lattice.

In a wrapped array the last column repeats the first.
"""

import math

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Points, Scalar, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, derive, draw, uniform_grid
from playground.core.resampling import bilinear
from playground.core.threads import in_bands
from playground.core.tiling import Tiling
from playground.generators.terrain.diamond_square import CENTRE, NORTH, WEST, offset
from playground.generators.terrain.smoothing import blur

WORKING_SIZE = 16
"""Intervals across a tile on the working grid, where water and all placement are decided."""

_MARGIN = 3


def padded(field: Field, margin: int, wrap: bool) -> Field:
    """The field with a margin, which wraps east to west or is an odd reflection at the edge."""
    around = np.empty((len(field) + 2 * margin, field.shape[1] + 2 * margin), np.float32)
    _pad(read_only(field), margin, wrap, around)
    return around


@kernel
def _pad(field: Field, margin: int, wrap: bool, around: Field) -> None:
    """`np.pad` would hold the GIL for as long as the refining itself takes."""
    rows, columns = field.shape
    for row in range(rows):
        line, source = around[row + margin, margin:], field[row]
        for column in range(columns):
            line[column] = source[column]
    for column in range(margin, margin + columns):
        _mirror(around[:, column], margin)
    for line in around:
        if not wrap:
            _mirror(line, margin)
            continue
        for step in range(margin + 1):
            line[margin - step] = line[margin + -step % (columns - 1)]
            line[margin + columns - 1 + step] = line[margin + step % (columns - 1)]


@inlined
def _mirror(line: Field, margin: int) -> None:
    """Odd reflection at both ends, repeated if the line is shorter than the margin."""
    last, span = len(line) - 1, len(line) - 2 * margin - 1
    for step in range(1, margin + 1):
        pivot, at = margin - (step - 1) // span * span, margin - step
        line[at] = line[pivot] + line[pivot] - line[2 * pivot - at]
        line[last - at] = line[last - pivot] + line[last - pivot] - line[last - 2 * pivot + at]


def refine_smoothly(coarse: Field, key: Key, amplitudes: Field | float, wrap: bool) -> Field:
    """Twice the resolution, with new samples displaced by up to the amplitude.

    A field of amplitudes is stretched over the map, and must be as fine as `coarse` or coarser
    by a power of two.
    """
    rows, columns = coarse.shape
    stretched = read_only(np.atleast_2d(np.asarray(amplitudes, np.float32)))
    scale = (columns - 1) // (stretched.shape[1] - 1) if stretched.size > 1 else 2**30
    source, shift = padded(coarse, _MARGIN, wrap), scale.bit_length() - 1
    fine = np.empty((2 * rows - 1, 2 * columns - 1), np.float32)

    def band(first: int, stop: int) -> None:
        lines = np.zeros((6, columns + 2 * _MARGIN), np.float32)
        bits = np.empty(columns, np.uint32)
        refine_rows(source, fine, key, (0, 0), stretched, shift, wrap, lines, bits, first, stop)

    in_bands(band, rows, 4 * columns, least=64)
    return fine


def low_pass(field: Field, wrap: bool) -> Field:
    """A low-pass filter that removes the sample-to-sample zigzag, and little else.

    Once upsampled, that zigzag would show where the coarse samples lie.
    """
    around, filtered = padded(field, 3, wrap), np.empty(field.shape, np.float32)
    _low_pass(around, np.empty(around.shape[1], np.float32), filtered)
    return filtered


@inlined
def _low_pass_tap(values: Field) -> np.float32:
    """The filtered value of the middle one of seven."""
    near, middle, far = values[2] + values[4], values[1] + values[5], values[0] + values[6]
    filtered = np.float32(44) * values[3] + np.float32(15) * near - np.float32(6) * middle + far
    return np.float32(filtered / np.float32(64))


@kernel
def _low_pass(around: Field, line: Field, filtered: Field) -> None:
    for row in range(len(filtered)):
        for column in range(len(line)):
            line[column] = _low_pass_tap(around[row:, column])
        for column in range(filtered.shape[1]):
            filtered[row, column] = _low_pass_tap(line[column:])


def binomial_blur(field: Field, wrap: bool) -> Field:
    """A 1 2 1 filter each way. It erases a chequer, so a diagonal line is left with no beads."""
    around, blurred = padded(field, 1, wrap), np.empty(field.shape, np.float32)
    in_bands(lambda first, stop: _binomial(around[first:], blurred[first:stop]), *field.shape)
    return blurred


@kernel
def _binomial(around: Field, blurred: Field) -> None:
    for row in range(len(blurred)):
        north, line, south, out = around[row], around[row + 1], around[row + 2], blurred[row]
        for at in range(len(out)):
            sides = (line[at] + line[at + 2]) + (north[at + 1] + south[at + 1])
            corners = (north[at] + north[at + 2]) + (south[at] + south[at + 2])
            total = np.float32(4) * line[at + 1] + np.float32(2) * sides + corners
            out[at] = total * np.float32(1 / 16)


def upsampled(field: Field, rows: int, wrap: bool) -> Field:
    """Double the resolution until the field has `rows` rows, without adding noise."""
    while len(field) < rows:
        field = refine_smoothly(field, np.uint32(0), 0, wrap)
    return field


def downsampled(field: NDArray[Scalar], step: int) -> NDArray[Scalar]:
    """Every `step`th sample."""
    return np.ascontiguousarray(field[::step, ::step])


def matched(fine: Field, coarse: Field, wrap: bool) -> Field:
    """The fine field, bent smoothly so that it passes through the coarse one's samples."""
    change = coarse - downsampled(fine, (len(fine) - 1) // (len(coarse) - 1))
    return fine + upsampled(change, len(fine), wrap) if change.any() else fine


def working_shape(tiling: Tiling, size: int) -> tuple[int, ...]:
    """Of the working grid, or of a coarser one with `size` intervals a tile."""
    return tuple((side - 1) // (WORKING_SIZE // size) + 1 for side in tiling.samples(WORKING_SIZE))


def noise(
    key: Key, tiling: Tiling, roughness: float, breadth: float = 0, size: int = WORKING_SIZE
) -> Field:
    """Values of about ± 1 on the working grid, from a lattice of one point a tile.

    `breadth` adds that much of features several tiles wide. A smaller `size` gives the same noise
    on a coarser grid.
    """
    step = WORKING_SIZE // size
    rows, columns = working_shape(tiling, size)
    shape = math.ceil(tiling.height) + 2, math.ceil(tiling.width) + (1 if tiling.wrap else 2)
    field = uniform_grid(derive(key, 0), *shape) * 2 - 1
    if tiling.wrap:
        field[:, -1] = field[:, 0]
    if breadth:
        field += blur(field, 1, tiling.wrap) * np.float32(4 * breadth)
    amplitude = 1.0
    for level in range(1, size.bit_length()):
        amplitude *= roughness
        field = refine_smoothly(field, derive(key, level), amplitude, tiling.wrap)
    # Shift each noise's lattice at random, so that their grid lines do not coincide.
    down, across = (round(int(derive(key, 100, axis)) % WORKING_SIZE / step) for axis in range(2))
    if not tiling.wrap:
        return field[down : down + rows, across : across + columns].copy()
    return field[down : down + rows].take(
        np.arange(across, across + columns) % (columns - 1), axis=1
    )


def broad_noise(
    key: Key, tiling: Tiling, at: Points, wavelength: float, roughness: float = 0.5
) -> Floats:
    """Values of about ± 1 at these positions, with features `wavelength` tiles wide.

    Its lattice is stretched to fit, so it wraps at any width.
    """
    across, down = (max(round(side / wavelength), 2) for side in (tiling.width, tiling.height))
    field = uniform_grid(derive(key, 0), down + 1, across + 1) * 2 - 1
    if tiling.wrap:
        field[:, -1] = field[:, 0]
    level, amplitude = 0, 1.0
    while field.shape[1] <= tiling.width or level < 2:
        level, amplitude = level + 1, amplitude * roughness
        field = refine_smoothly(field, derive(key, level), amplitude, tiling.wrap)
    return bilinear(field, at / (tiling.width, tiling.height) * (np.array(field.shape[::-1]) - 1))


@inlined
def _midpoint(values: Field, at: int) -> np.float32:
    """Halfway between the middle two of the six values from `at` on."""
    near = (values[at + 2] + values[at + 3]) * np.float32(150 / 256)
    far = (values[at + 1] + values[at + 4]) * np.float32(25 / 256)
    return np.float32(near - far + (values[at] + values[at + 5]) * np.float32(3 / 256))


@inlined
def _midpoint_row(rows: Field, middle: Field) -> None:
    for column in range(len(middle)):
        near = (rows[2, column] + rows[3, column]) * np.float32(150 / 256)
        far = (rows[1, column] + rows[4, column]) * np.float32(25 / 256)
        middle[column] = near - far + (rows[0, column] + rows[5, column]) * np.float32(3 / 256)


@kernel
def refine_rows(
    source: Field,
    fine: Field,
    key: Key,
    origin: tuple[int, int],
    amplitudes: Field,
    shift: int,
    wrap: bool,
    lines: Field,
    bits: NDArray[np.uint32],
    first: int,
    stop: int,
) -> None:
    """Interpolate, then displace. Edge midpoints also take a share of their centres' offsets.

    `origin` is the row and column that key the first coarse sample's random numbers.
    """
    cells = fine.shape[1] // 2
    middle, amplitude, odds = lines[2], lines[3], lines[4]
    share = np.float32(9 / 32)
    for row in range(max(first - 1, 0), stop):
        row_key, stretched = draw(key, origin[0] + row), amplitudes[row >> shift]
        for cell in range(cells + 1):
            bits[cell] = draw(row_key, origin[1] + cell)
        for cell in range(cells + 1):
            amplitude[cell] = stretched[np.uint64(cell) >> np.uint64(shift)]
        # The centres' displacements, with a spare element at each end for wrapping.
        above, below = lines[(row + 1) & 1], lines[row & 1]
        for cell in range(cells):
            below[cell + 1] = offset(bits[cell], CENTRE, amplitude[cell])
        if wrap:
            below[0] = below[cells]
        if row < first:
            continue

        north, line = source[row + _MARGIN], fine[2 * row]
        for cell in range(cells):
            moved = (above[cell + 1] + below[cell + 1]) * share
            odds[cell] = (
                _midpoint(north, cell + 1) + moved + offset(bits[cell], NORTH, amplitude[cell])
            )
        _interleave(north[_MARGIN:], odds, line, wrap)
        if 2 * row + 1 == len(fine):
            continue

        _midpoint_row(source[row + 1 :], middle)
        for cell in range(cells):
            odds[cell] = _midpoint(middle, cell + 1) + below[cell + 1]
        wests = lines[5]
        for cell in range(cells + 1):
            moved = (below[cell] + below[cell + 1]) * share
            wests[cell] = middle[cell + _MARGIN] + moved + offset(bits[cell], WEST, amplitude[cell])
        _interleave(wests, odds, fine[2 * row + 1], wrap)


@inlined
def _interleave(evens: Field, odds: Field, line: Field, wrap: bool) -> None:
    cells = len(line) // 2
    for cell in range(cells):
        even, odd = evens[cell], odds[cell]
        line[2 * cell], line[2 * cell + 1] = even, odd
    line[2 * cells] = evens[0 if wrap else cells]
