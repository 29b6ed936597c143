"""The coarse grid that an arena's shapes are made on, and the noise that bends their borders."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.compiling import kernel
from playground.core.lazy import cached_property
from playground.core.random import Key, derive
from playground.core.rasterising import window
from playground.core.shapes import lengths, line_distance
from playground.generators.landforms.noises import gradient_noise
from playground.generators.terrain.smoothing import smooth
from playground.recipe.playfield import Playfield

FAR = np.float32(99)
SIZE, ROUGH_SIZE = 6, 4
"""Samples in a tile, and those of a draft."""
# How many lie beyond the map's edge.
_BEYOND = 3
# In tiles: the size of the bends, how far they shift a border, and the size of the lumps.
_BENDS, _SHIFT, _LUMPS = 5.5, 0.5, 2.6
_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Grid:
    """Its noise is the same in every sector. No slider changes it, so a drag can keep it."""

    field: Playfield
    key: Key
    size: int

    @cached_property
    def points(self) -> Points:
        """Centred, so that it is as symmetric as the map."""
        symmetry = self.field.symmetry
        size, centre = np.array([symmetry.width, symmetry.height]), np.array(symmetry.centre)
        reach = np.maximum(centre, size - centre)
        if not symmetry.is_exact:
            # A shape must still fill the map's corners when it is turned by a third or a sixth.
            reach = np.full(2, lengths(reach / (1, symmetry.stretch)))
        across, down = np.ceil(reach * self.size).astype(int) + _BEYOND
        return np.asarray(
            np.dstack([*np.mgrid[-down : down + 1, -across : across + 1][::-1]]) / self.size
        )

    @property
    def shape(self) -> tuple[int, ...]:
        return self.points.shape[:2]

    def in_tiles(self, samples: Points) -> Points:
        return np.asarray(samples / self.size + self.points[0, 0])

    @cached_property
    def clearance(self) -> Field:
        return self.field.clearance(self.points).astype(np.float32)

    @cached_property
    def lumps(self) -> Field:
        x, y = _coordinates(self.field.images(self.points))
        noise = gradient_noise(x, y, _LUMPS, derive(self.key, 2), 1).sum(axis=0)
        return np.asarray(noise / np.sqrt(np.float32(len(x)))).clip(-0.45, 0.8)

    @cached_property
    def straightened(self) -> Field:
        """The x and the y that each sample has in the layout."""
        return _coordinates(self.points + self._shifts(self.points))

    def smoothed(self, field: Field | Mask, reach: float) -> Field:
        return smooth(field, max(round(reach * self.size), 1))

    def bent(self, points: Points) -> Points:
        """From the layout to the map."""
        found = points
        for _ in range(_ROUNDS):
            found = points - self._shifts(found)
        return found

    def _shifts(self, points: Points) -> Floats:
        """The sum of one noise as each sector sees it. It fades toward the rim."""
        x, y = _coordinates(self.field.images(points))
        east, south = (gradient_noise(x, y, _BENDS, derive(self.key, axis), 2) for axis in (0, 1))
        total = np.zeros(points.shape)
        for (first, second), across, down in zip(self.field.matrices, east, south, strict=True):
            total += across[..., None] * first + down[..., None] * second
        fade = (self.field.clearance(points) / 3 + 0.3).clip(0, 1)
        return np.asarray(total * (fade * (_SHIFT / math.sqrt(self.field.sectors)))[..., None])

    def away_from(self, lines: Iterable[tuple[Points, float]], reach: float) -> Field:
        """How far beyond the half widths of these lines and their twins, up to the reach."""
        found, corner = np.full(self.shape, FAR), self.points[0, 0]
        for line, half_width in lines:
            _lower_near(
                found,
                (self.field.images(line) - corner) * self.size,
                self.size,
                float(half_width),
                reach,
            )
        return found


grid_of = lru_cache(maxsize=4)(Grid)


def _coordinates(points: Points) -> Field:
    return np.ascontiguousarray(np.moveaxis(points, -1, 0), np.float32)


@kernel
def _lower_near(found: Field, lines: Points, size: int, half_width: float, reach: float) -> None:
    """The lines are in samples, and the rest in tiles."""
    whole, grid = (0, found.shape[0], 0, found.shape[1]), (-0.5, -0.5, 1.0, 1.0)
    for line in lines:
        top, bottom, left, right = window(line, (half_width + reach) * size, grid, whole)
        for row in range(top, bottom):
            for column in range(left, right):
                away = line_distance(line, column, row) / size - half_width
                if away < min(reach, found[row, column]):
                    found[row, column] = away
