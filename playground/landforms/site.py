"""What a landform's function may ask for, and what it may return."""

from typing import NamedTuple, Protocol

import numpy as np

from playground.core.arrays import Field, Mask

Shift = tuple[Field, Field]
"""Metres along x and y, for each sample."""


class Site(Protocol):
    """The ground that a function is called on. Lengths and heights are in metres."""

    @property
    def land(self) -> Field:
        """The land so far, whatever the blend."""

    @property
    def base(self) -> Field | float:
        """The land's mean height under the form. On a path it falls from the first point on."""

    @property
    def sea_level(self) -> float: ...

    @property
    def height_scale(self) -> float:
        """Metres per unit of `world.heights`."""

    @property
    def spacing(self) -> float:
        """Between neighbouring samples."""

    @property
    def length(self) -> float:
        """Of a path."""

    @property
    def edge(self) -> float:
        """The width of the soft edge."""

    @property
    def wind(self) -> tuple[float, float]:
        """The unit vector toward which it blows."""

    def noise(
        self, size: float, stream: int = 0, octaves: int = 1, shift: Shift | None = None
    ) -> Field:
        """Gradient noise, mostly within ± 0.6, with a hill and a hollow in each `size` or so."""

    def cells(
        self, size: float, stream: int = 0, shift: Shift | None = None
    ) -> tuple[Field, Field]:
        """The distances, in sizes, to the nearest two of some points that are `size` apart."""

    def sample(self, grid: Field, across: Field, down: Field) -> Field:
        """A grid's values at positions from 0 to 1 over it."""


class Form(NamedTuple):
    """New heights, for a function that has more to say about them."""

    heights: Field
    fade: Field | float = 1
    """From 0 to 1: how much of it shows, besides its soft edge."""
    area: Field | float = 1
    """From 0 to 1: the part of that which is its area, for rules and for its erosion."""
    kept: Field | float = 0
    """From 0 to 1: what erosion must leave, and what is not silted up."""
    river_bed: Mask | None = None
    """A river rises near the head of each stretch of it, and fills any hollow there."""


def smoothstep(values: Field, low: float, high: float) -> Field:
    """0 at `low`, 1 at `high`, and a cubic between. Either may be the greater."""
    # In place, since these are most of a landform's work.
    along = values - low
    along *= 1 / (high - low)
    result: Field = along.clip(0, 1, out=along) * -2
    result += 3
    result *= along
    result *= along
    return result


def mixed(one: Field | float, other: Field | float, share: Field) -> Field:
    return np.asarray(one + (other - one) * share)


def length_of(x: Field, y: Field) -> Field:
    """`np.hypot` may round differently on another machine."""
    return np.asarray(np.sqrt(x * x + y * y))
