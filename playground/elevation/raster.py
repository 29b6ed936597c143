"""What an elevation file holds, and what it says of itself."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Mask

UNKNOWN_LATITUDE = 45.0
FARTHEST = 1e9
"""In metres: no length or height is greater."""


@dataclass(frozen=True, eq=False)
class Raster:
    """Whatever the file does not say is None."""

    samples: np.ndarray
    """Shape (rows, columns, channels), in the file's own type and order of rows."""
    missing: Mask | None = None
    south_first: bool = False
    spacing: tuple[float, float] | None = None
    """Metres between samples, eastward and southward."""
    to_metres: tuple[float, float] | None = None
    """A sample × the first + the second is its height."""
    shore: float | None = None
    """The sea's level in metres."""
    latitude: float | None = None
    """Of its middle, if it is a real place."""
    notes: tuple[str, ...] = ()
    """What had to be assumed, in words."""
