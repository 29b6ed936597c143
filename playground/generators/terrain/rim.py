"""The sea round a map of three or six copies, whose corners have no twins."""

import numpy as np

from playground.core.arrays import Field
from playground.core.symmetry import Symmetry

# In units below sea level.
_FLOOR = 0.22
# The width of the slope down to it: in tiles, and at most as a share of the radius.
_SLOPE, _SLOPE_SHARE = 1.9, 0.3


def sunk_at_rim(land: Field, symmetry: Symmetry, noise: Field, sea_level: float) -> Field:
    """The symmetry is in tile widths. The noise varies the slope, so the coast is no circle."""
    y, x = np.linspace(0, symmetry.height, len(land)), np.linspace(0, symmetry.width, land.shape[1])
    width = min(_SLOPE, _SLOPE_SHARE * symmetry.radius) * (1 + 0.45 * noise).clip(0.45, 2)
    inside = (symmetry.to_rim(x, y[:, None]).astype(np.float32) / width).clip(0, 1)
    floor = np.float32(sea_level - _FLOOR)
    return np.asarray(np.minimum(land, floor + (land - floor) * inside * (2 - inside)))
