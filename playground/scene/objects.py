"""All the objects of one kind, and the shapes that they can have."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Mask, Points
from playground.scene.looks import Look

_BATCH = 8192


class Shape(Enum):
    """It decides how an object is drawn from above, in 3D and in an export."""

    TREE = auto()
    """Its variant is its place among the recipe's `tree_species`."""
    PROP = auto()
    HOUSE = auto()
    RING = auto()
    """A ruin's middle. Its stones are scenery, and its variant is its place among `rings`."""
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
    """A tree's species, a house's town, a flag's player or −1, or 0 for a prop; else its index."""
    variant_names: tuple[str, ...] = ()
    looks: tuple[Look, ...] = ()
    """One for all, or one for each species. Markers have none."""

    @classmethod
    def alike(cls, points: Points, size: tuple[float, float, float] = (0, 0, 0)) -> Self:
        count = len(points)
        return cls(points, np.zeros(count), np.full((count, 3), size, float), np.arange(count))

    @property
    def labels(self) -> NDArray[np.str_]:
        """Each one's variant by name, or else numbered from 1."""
        if self.variant_names:
            return np.asarray(np.array(self.variant_names)[self.variants])
        return np.asarray(self.variants + 1, str)

    def where(self, chosen: slice | np.ndarray) -> Self:
        arrays = "points", "headings", "sizes", "variants"
        return replace(self, **{name: getattr(self, name)[chosen] for name in arrays})

    def look_masks(self) -> Iterator[tuple[Look, Mask]]:
        """Each look that is in use, and which objects have it."""
        for number, look in enumerate(self.looks):
            if (which := (self.variants == number) | (len(self.looks) == 1)).any():
                yield look, which

    def by_look(self) -> Iterator[tuple[Look, Self]]:
        return ((look, self.where(which)) for look, which in self.look_masks())

    def batches(self, size: int = _BATCH) -> Iterator[Self]:
        """Working on one batch at a time bounds the memory that is needed."""
        for first in range(0, len(self.points), size):
            yield self.where(slice(first, first + size))
