"""The square of samples that each level must make, for the next one to be exact."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field
from playground.core.compiling import inlined, subkernel
from playground.generators.endless.units import FINEST, NODE_LEVEL

DROP_REACH, SPREAD = 12, 4
"""In samples: how far rain runs in a round of erosion, and how far what it cuts is spread."""
TAPS = 3
"""How far interpolation reads, in the coarser level's samples."""
# One round's effect on a sample comes from no farther.
_ROUND_MARGIN = DROP_REACH + 1 + SPREAD

# The rows of `Memory.carried`. The last four are made afresh at each level.
LAND, DAMP, WOODS, CUT, WARM, WET, STILL, RIVER, BANK, LEVEE = range(10)
# With landforms: the smooth land that they are worked out on, and what they have added to it.
BARE, FORMED = 10, 11


class Window(NamedTuple):
    level: int
    left: int
    top: int
    size: int


@inlined
def rounds_at(level: int) -> int:
    return 1 if level < 2 else 2


@inlined
def has_crests(level: int) -> bool:
    """Sharpening ridges more often would raise fins."""
    return 4 <= level <= 5


@inlined
def width_at(level: int) -> float:
    """Of a sample, in samples of level 0."""
    return (1 << level - FINEST) / (1 << -FINEST)


@inlined
def window_at(windows: NDArray[np.int64], level: int) -> Window:
    left, top, size = windows[min(level, NODE_LEVEL) - FINEST]
    return Window(level, left, top, size)


@subkernel
def plan_windows(chunk: Window, margin: int, node_margin: int, windows: NDArray[np.int64]) -> None:
    """From the chunk's level up to the nodes. `margin` samples round it must be right too."""
    left, top, size = chunk.left - margin, chunk.top - margin, chunk.size + 2 * margin
    for each in range(min(chunk.level, NODE_LEVEL), NODE_LEVEL + 1):
        extra = (
            rounds_at(each) * _ROUND_MARGIN + (2 + SPREAD) * has_crests(each) + 2
            if each < NODE_LEVEL
            else node_margin
        )
        # A window starts and ends on samples of the coarser level.
        left, top, size = (left - extra) & ~1, (top - extra) & ~1, (size + 2 * extra + 1) | 1
        found = windows[each - FINEST]
        found[0], found[1], found[2] = left, top, size
        left, top, size = left // 2 - TAPS, top // 2 - TAPS, size // 2 + 1 + 2 * TAPS


@subkernel
def crop(grid: Field, top: int, left: int, part: Field) -> None:
    for row in range(len(part)):
        source, line = grid[top + row, left:], part[row]
        for column in range(len(line)):
            line[column] = source[column]
