"""The ground that a brush stroke covers, on any grid that spans the map."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Mask
from playground.core.rasterising import PixelGrid, raise_under
from playground.core.shapes import decimated, strokes_along
from playground.core.symmetry import Symmetry
from playground.recipe.sections.lists import BrushStroke

# Pairs of a share of the brush's radius, and the density painted within it.
_FALLOFF = ((1, 0.25), (0.85, 0.55), (0.7, 1))


@dataclass(frozen=True, eq=False)
class Brush:
    symmetry: Symmetry
    """In tile widths."""
    grid: PixelGrid
    _scratch: Field

    @classmethod
    def over(cls, shape: tuple[int, ...], symmetry: Symmetry) -> "Brush":
        grid = 0, 0, symmetry.width / shape[1], symmetry.height / shape[0]
        return cls(symmetry, grid, np.zeros(shape, np.float32))

    def add_density(self, density: Field, stroke: BrushStroke) -> None:
        """Raise the density under the stroke, less toward its edge."""
        paths = self._paths(stroke)
        for size, level in _FALLOFF:
            reach = size * stroke.radius + (self._half_diagonal - self.grid[2] / 2)
            raise_under(density, self._strokes(paths, reach), self.grid, level)

    def touched(self, stroke: BrushStroke) -> tuple[slice, Mask]:
        """The stroke's rows, and its pixels in them. Reading only those keeps strokes cheap."""
        paths, reach = self._paths(stroke), stroke.radius + self._half_diagonal
        raise_under(self._scratch, self._strokes(paths, reach), self.grid, 1)
        top, bottom = paths[..., 1].min() - reach, paths[..., 1].max() + reach
        rows = slice(max(int(top / self.grid[3]), 0), max(int(bottom / self.grid[3]) + 1, 0))
        is_touched = self._scratch[rows] > 0
        self._scratch[rows] = 0
        return rows, is_touched

    @property
    def _half_diagonal(self) -> float:
        return math.hypot(*self.grid[2:]) / 2

    def _paths(self, stroke: BrushStroke) -> Floats:
        # Drop points within a quarter radius of each other: each costs a whole disc to draw.
        return self.symmetry.repeated(decimated(np.array(stroke.path), stroke.radius / 4)[None])

    def _strokes(self, paths: Floats, reach: float) -> Floats:
        return strokes_along(paths, reach, self.symmetry.width * self.symmetry.wrap)


def paint_density(
    density: Field, strokes: Iterable[tuple[str, BrushStroke]], symmetry: Symmetry
) -> None:
    """In place. Each stroke is `in`, `out`, or `erase`, which restores the original density."""
    brush, natural = Brush.over(density.shape, symmetry), density.copy()
    for paint, stroke in strokes:
        if paint == "in":
            brush.add_density(density, stroke)
        else:
            rows, is_touched = brush.touched(stroke)
            np.copyto(density[rows], natural[rows] * (paint == "erase"), where=is_touched)
