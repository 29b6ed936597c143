"""Diamond-square: double a lattice's resolution, displace the new samples, and repeat."""

import numpy as np
from numpy.typing import NDArray

from playground.core import checks
from playground.core.arrays import Field, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, Stream, derive, draw, uniform_grid
from playground.core.text import tr
from playground.core.threads import in_bands

SIZES = [2**power + 1 for power in range(14)]

# One hash serves a cell's three new samples, ten bits each. These are the bits' offsets.
CENTRE, NORTH, WEST = 0, 10, 20


def diamond_square(
    size: int, *, seed: checks.Seed = 0, roughness: float = 0.5, amplitude: float = 1.0
) -> Field:
    """A square heightmap of `size` samples a side, which must be a power of two plus one.

    The corners lie between 0 and 1. The first new samples move by up to `amplitude` either way,
    and each finer level by `roughness` times the last. A smaller size is the same land with
    less detail:

    >>> coarse, fine = diamond_square(5, seed=1), diamond_square(9, seed=1)
    >>> bool((fine[::2, ::2] == coarse).all())
    True
    """
    if size not in SIZES:
        raise checks.refusal(
            "size", size, tr("a power of two plus one, up to {sizes}", sizes=SIZES[-1])
        )
    key = derive(checks.as_seed(seed), Stream.RELIEF)
    roughness = checks.number("roughness", roughness, 0, 1)
    amplitude = checks.number("amplitude", amplitude, 0, 1e9)
    heights = uniform_grid(derive(key, 0), 2, 2)
    for level in range(1, SIZES.index(size) + 1):
        heights = refine(heights, derive(key, level), amplitude)
        amplitude *= roughness
    return heights


def refine(coarse: Field, key: Key, amplitude: float, wrap: bool = False) -> Field:
    """One level: a lattice of twice the resolution whose new samples move by ± `amplitude`.

    Each level has a compact array of its own, which is four times as fast as striding over the
    final one.
    """
    rows, columns = coarse.shape
    coarse = read_only(coarse)
    fine = np.empty((2 * rows - 1, 2 * columns - 1), np.float32)

    def band(first: int, stop: int) -> None:
        centres = np.zeros((2, columns), np.float32)
        bits = np.empty(columns, np.uint32)
        _refine_rows(coarse, fine, key, np.float32(amplitude), centres, bits, first, stop)

    in_bands(band, rows, 4 * columns, least=64)
    if wrap:
        # The seam of a wrapped map is not an edge: its samples average the centres on both sides.
        along, centres = coarse[1:, 0] + coarse[:-1, 0], fine[1::2, 1] + fine[1::2, -2]
        fine[1::2, 0] += (centres - along) / 4
        fine[:, -1] = fine[:, 0]
    return fine


@inlined
def offset(bits: Key, shift: int, amplitude: np.float32) -> np.float32:
    """Ten of the bits as a displacement within ± amplitude."""
    step = np.int32(np.uint32(bits >> np.uint32(shift)) & np.uint32(1023))
    return (np.float32(step) - np.float32(511.5)) * (amplitude * np.float32(1 / 512))


@kernel
def _refine_rows(
    coarse: Field,
    fine: Field,
    key: Key,
    amplitude: np.float32,
    centres: Field,
    bits: NDArray[np.uint32],
    first: int,
    stop: int,
) -> None:
    """Fill the fine rows on and below coarse rows `first` to `stop`.

    `centres` holds the cell centres above and below the current row, in turn. A sample on the
    rim starts from the mean of its two neighbours along the rim.
    """
    last_row = coarse.shape[0] - 1
    cells = coarse.shape[1] - 1
    half, quarter = np.float32(0.5), np.float32(0.25)
    for row in range(max(first - 1, 0), stop):
        row_key = draw(key, row)
        for cell in range(cells + 1):
            bits[cell] = draw(row_key, cell)
        north, south = coarse[row], coarse[min(row + 1, last_row)]
        above, below = centres[(row + 1) & 1], centres[row & 1]
        for cell in range(cells):
            corners = (north[cell] + north[cell + 1]) + (south[cell] + south[cell + 1])
            below[cell] = corners * quarter + offset(bits[cell], CENTRE, amplitude)
        if row < first:
            continue

        line = fine[2 * row]
        if row == 0 or row == last_row:
            for cell in range(cells):
                mean = (north[cell] + north[cell + 1]) * half
                line[2 * cell] = north[cell]
                line[2 * cell + 1] = mean + offset(bits[cell], NORTH, amplitude)
        else:
            for cell in range(cells):
                west = north[cell]
                mean = ((west + north[cell + 1]) + (above[cell] + below[cell])) * quarter
                moved = mean + offset(bits[cell], NORTH, amplitude)
                line[2 * cell] = west
                line[2 * cell + 1] = moved
        line[2 * cells] = north[cells]
        if row == last_row:
            continue

        line = fine[2 * row + 1]
        for cell in range(cells - 1):
            west = below[cell]
            mean = ((north[cell + 1] + south[cell + 1]) + (west + below[cell + 1])) * quarter
            moved = mean + offset(bits[cell + 1], WEST, amplitude)
            line[2 * cell + 1] = west
            line[2 * cell + 2] = moved
        line[2 * cells - 1] = below[cells - 1]
        for cell in (0, cells):
            mean = (north[cell] + south[cell]) * half
            line[2 * cell] = mean + offset(bits[cell], WEST, amplitude)
