"""Level ground under props."""

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points, read_only
from playground.core.compiling import kernel

# In samples: the level ground past a prop's rim. In radii: the bank from there to the land.
_MARGIN, BANK = 1.5, 1.0


def level_footings(heights: Field, water: Mask, points: Points, radii: Floats, wrap: bool) -> None:
    """In place, at the height of each one's middle, but not under water. Lengths are in samples."""
    columns, rows = points.round().astype(np.intp).T
    levels, points, radii = heights[rows, columns], read_only(points), radii + _MARGIN
    # The banks come first, so that none spoils a neighbour's level ground.
    for bank in (BANK, 1e-6):
        _level(heights, read_only(water), points, radii, levels, bank, wrap)


@kernel
def _level(
    heights: Field,
    water: Mask,
    points: Points,
    radii: Floats,
    levels: Field,
    bank: float,
    wrap: bool,
) -> None:
    rows, columns = len(heights), heights.shape[1] - wrap
    for number in range(len(points)):
        x, y, radius = points[number, 0], points[number, 1], radii[number]
        reach = radius * (1 + bank)
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, rows)):
            for across in range(int(x - reach) - 1, int(x + reach) + 1):
                if (wrap or 0 <= across < columns) and not water[row, across % columns]:
                    away = np.sqrt((across - x) ** 2 + (row - y) ** 2)
                    share = min(max((reach - away) / (reach - radius), 0.0), 1.0)
                    rise = levels[number] - heights[row, across % columns]
                    heights[row, across % columns] += rise * share * share * (3 - 2 * share)
