"""The range of slopes in each working cell. Its mean gradient hides a crest, whose sides cancel."""

import numpy as np

from playground.core.arrays import Field, Floats, Mask, with_border
from playground.core.threads import banded
from playground.generators.terrain.ground import (
    Ground,
    any_corner,
    gradients,
    greatest_corner,
    least_corner,
    slope_holds,
)
from playground.recipe.rules.parsing import Rule

# The gradients above which a cell's gullies and scree spread one cell beyond it, and two.
_SPILLING = (0.17, 0.5)
# In degrees: gentler ground is hardly changed by a road's cutting, and by a river's bed.
_LEVEL_VERGE, _LEVEL_BANK = 5, 14


def slope_range(ground: Ground, steepness: float) -> tuple[Field, Field]:
    """The least and the greatest gradient on each cell and at its corners.

    Gullies and scree spill over a cell's edge, so the greatest includes any steep neighbour's.
    """
    heights, wrap = ground.heights, ground.wrap
    least, greatest = _range_within(heights, steepness)
    beside = greatest * ground.dry
    for gentlest in _SPILLING:
        beside = _spilled(with_border(beside, wrap), gentlest)
    return _with_corners(least, greatest, beside, gradients(heights, steepness, wrap))


@banded
def _range_within(heights: Field, steepness: float) -> tuple[Field, Field]:
    across, down = np.diff(heights, axis=1), np.diff(heights, axis=0)
    least, greatest = np.zeros((2, len(down), across.shape[1]), np.float32)
    for one, other in ((across[1:], across[:-1]), (down[:, 1:], down[:, :-1])):
        least += np.square(np.minimum(abs(one), abs(other)) * (one * other > 0))
        greatest += np.square(np.maximum(abs(one), abs(other)))
    return np.sqrt(least) * np.float32(steepness), np.sqrt(greatest) * np.float32(steepness)


@banded
def _spilled(around: Field, gentlest: float) -> Field:
    """Each cell's gradient, or a steep neighbour's. `around` has a border."""
    steep = greatest_corner(greatest_corner(around * (around > gentlest)))
    return np.maximum(around[1:-1, 1:-1], steep)


@banded
def _with_corners(
    least: Field, greatest: Field, beside: Field, corners: Field
) -> tuple[Field, Field]:
    return (
        np.minimum(least, least_corner(corners)),
        np.maximum(np.maximum(greatest, beside), greatest_corner(corners)),
    )


def regraded_cells(ground: Ground, cuttings: Floats) -> Mask:
    """The cells whose slope will change, because they are on a bank or beside these roads."""
    banks = ground.dry & any_corner(any_corner(with_border(~ground.dry, ground.wrap)))
    verges = ground.touched_by([cuttings]) & ~ground.no_steeper_than(_LEVEL_VERGE)
    return np.asarray(verges | (banks & ~ground.no_steeper_than(_LEVEL_BANK)))


def holds_all_over(rule: Rule, slopes: tuple[Field, Field]) -> Mask:
    """The cells whose whole `slope_range` meets a rule about the slope."""
    return slope_holds(rule, slopes[0]) & slope_holds(rule, slopes[1])
