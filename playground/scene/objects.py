"""All the objects of one kind, and the shapes that they can have."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Points

_BATCH = 8192


class Shape(Enum):
    """It decides how an object is drawn from above, in 3D and in an export."""

    TREE = auto()
    """Its variant is its place in `FORMS`, which also gives its colour."""
    PROP = auto()
    """Its variant is its place in `FORMS`, and its kind gives its colour."""
    HOUSE = auto()
    RING = auto()
    """Its variant is its place among the world's `rings`, which say what stones are left."""
    MARKER = auto()
    """A position, with nothing there to see."""


@dataclass(frozen=True, eq=False)
class Objects:
    points: Points
    headings: Floats
    """In degrees clockwise from east."""
    sizes: Floats
    """Shape (n, 3): width, depth and height in metres."""
    variants: np.ndarray
    """A tree's or prop's form, a house's town, a flag's player or −1; for the rest their index."""
    variant_names: tuple[str, ...] = ()

    @classmethod
    def alike(cls, points: Points, size: tuple[float, float, float] = (0, 0, 0)) -> Self:
        count = len(points)
        return cls(points, np.zeros(count), np.full((count, 3), size, float), np.arange(count))

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        every = cls.alike(np.empty((0, 2))), *parts
        return cls(
            np.concatenate([each.points for each in every]),
            np.concatenate([each.headings for each in every]),
            np.concatenate([each.sizes for each in every]),
            np.concatenate([each.variants for each in every]),
        )

    @property
    def labels(self) -> NDArray[np.str_]:
        """Each one's variant by name, or else numbered from 1."""
        if self.variant_names:
            return np.asarray(np.array(self.variant_names)[self.variants])
        return np.asarray(self.variants + 1, str)

    def where(self, chosen: slice | np.ndarray) -> Self:
        arrays = "points", "headings", "sizes", "variants"
        return replace(self, **{name: getattr(self, name)[chosen] for name in arrays})

    def batches(self, size: int = _BATCH) -> Iterator[Self]:
        """Working on one batch at a time bounds the memory that is needed."""
        for first in range(0, len(self.points), size):
            yield self.where(slice(first, first + size))
