"""The samples of an elevation file, and its metadata."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Mask

FARTHEST = 1e9
"""In metres: no length or height is greater."""


class Latitudes(NamedTuple):
    """In degrees."""

    middle: float
    span: float
    """From the north edge to the south."""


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
    """A gain and an offset: a sample's height is sample × gain + offset."""
    shore: float | None = None
    """The sea's level in metres."""
    is_real: bool = False
    """Whether it is a real place."""
    latitudes: Latitudes | None = None
    unknown_height_unit: str = ""
    """The name of a unit that is not known, and that `to_metres` takes for the metre."""
    unknown_grid_unit: str = ""
    """The same for `spacing`."""
    notes: tuple[str, ...] = ()
    """What had to be assumed, in words."""
