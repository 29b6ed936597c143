"""Rectangles of a grid's samples, and a field's values in one at a finer detail."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from playground.core.arrays import Field, Mask, Points
from playground.generators.terrain.noise import refine_smoothly

# In samples: how far interpolation reads to each side.
_TAPS = 3


class Window(NamedTuple):
    """The first row and column, and those after the last."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, grid: np.ndarray, top: int = 0, left: int = 0) -> Self:
        return cls(top, left, top + grid.shape[-2], left + grid.shape[-1])

    @classmethod
    def around(cls, points: Points, reach: float) -> Self:
        """Of these (column, row) positions."""
        low, high = points.min(axis=0) - reach, points.max(axis=0) + reach
        left, top, right, bottom = *map(math.floor, low), *map(math.ceil, high)
        return cls(top, left, bottom + 1, right + 1)

    @classmethod
    def holding(cls, mask: Mask) -> Self:
        """The least that holds all its true samples."""
        rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        if not len(rows):
            return cls(0, 0, 0, 0)
        return cls(int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1)

    @classmethod
    def holding_all(cls, windows: Iterable["Window"]) -> Self:
        tops, lefts, bottoms, rights = zip(*windows, strict=True)
        return cls(min(tops), min(lefts), max(bottoms), max(rights))

    @property
    def shape(self) -> tuple[int, int]:
        return max(self.bottom - self.top, 0), max(self.right - self.left, 0)

    @property
    def is_empty(self) -> bool:
        return 0 in self.shape

    def __and__(self, other: "Window") -> "Window":
        return Window(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, by: int) -> "Window":
        return Window(self.top - by, self.left - by, self.bottom + by, self.right + by)

    def moved(self, down: int, across: int) -> "Window":
        return Window(self.top + down, self.left + across, self.bottom + down, self.right + across)

    def finer(self, doublings: int) -> "Window":
        """The same ground, on a finer grid."""
        bottom, right = ((end - 1 << doublings) + 1 for end in self[2:])
        return Window(self.top << doublings, self.left << doublings, bottom, right)

    def coarser(self, doublings: int) -> "Window":
        """The least that covers the same ground, on a coarser grid."""
        bottom, right = (-(1 - end >> doublings) + 1 for end in self[2:])
        return Window(self.top >> doublings, self.left >> doublings, bottom, right)

    def within(self, outer: "Window") -> tuple[slice, slice]:
        """Its index in an array that fills another window."""
        top, left, bottom, right = self.moved(-outer.top, -outer.left)
        return slice(top, bottom), slice(left, right)


def enlarged(field: Field, own: Window, doublings: int, wanted: Window) -> Field:
    """Interpolate a field that fills its `own` window, as the land's detail does.

    Only what is `wanted` of the finer grid is computed.
    """
    if not doublings:
        return field[wanted.within(own)]
    source = wanted.coarser(1).grown(_TAPS) & own.finer(doublings - 1)
    coarse = enlarged(field, own, doublings - 1, source)
    return refine_smoothly(coarse, np.uint32(0), 0, False)[wanted.within(source.finer(1))]
