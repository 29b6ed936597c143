"""The ground that a brush stroke covers, on any grid that spans the map."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Mask
from playground.core.shapes import PixelGrid, lengths, raise_under, strokes_along
from playground.core.symmetry import Symmetry
from playground.recipe.sections.lists import BrushStroke

# The density that the brush lays within each share of its radius.
_LAID = ((1, 0.25), (0.85, 0.55), (0.7, 1))


@dataclass(frozen=True, eq=False)
class Brush:
    symmetry: Symmetry
    """In tile widths."""
    frame: PixelGrid
    _scratch: Field

    @classmethod
    def over(cls, shape: tuple[int, ...], symmetry: Symmetry) -> "Brush":
        frame = 0, 0, symmetry.width / shape[1], symmetry.height / shape[0]
        return cls(symmetry, frame, np.zeros(shape, np.float32))

    def lay(self, density: Field, stroke: BrushStroke) -> None:
        """Raise the density under the stroke, less toward its edge."""
        paths = self._paths(stroke)
        for size, level in _LAID:
            reach = size * stroke.radius + (self._half_diagonal - self.frame[2] / 2)
            raise_under(density, self._strokes(paths, reach), self.frame, level)

    def touched(self, stroke: BrushStroke) -> tuple[slice, Mask]:
        """The stroke's rows, and its pixels in them. Reading only those keeps strokes cheap."""
        paths, reach = self._paths(stroke), stroke.radius + self._half_diagonal
        raise_under(self._scratch, self._strokes(paths, reach), self.frame, 1)
        top, bottom = paths[..., 1].min() - reach, paths[..., 1].max() + reach
        rows = slice(max(int(top / self.frame[3]), 0), max(int(bottom / self.frame[3]) + 1, 0))
        is_touched = self._scratch[rows] > 0
        self._scratch[rows] = 0
        return rows, is_touched

    @property
    def _half_diagonal(self) -> float:
        return math.hypot(*self.frame[2:]) / 2

    def _paths(self, stroke: BrushStroke) -> Floats:
        path = np.array([stroke.path[0], *stroke.path])
        # A wide brush hides the small wiggles of its path, and each point costs its whole disc.
        marks = lengths(np.diff(path, axis=0)).cumsum() // (stroke.radius / 4)
        kept = np.vstack([path[1:][np.diff(marks, prepend=-1) > 0], path[-1:]])
        return self.symmetry.doubled(kept[None])

    def _strokes(self, paths: Floats, reach: float) -> Floats:
        return strokes_along(paths, reach, self.symmetry.width * self.symmetry.wrap)


def paint_density(
    density: Field, strokes: Iterable[tuple[str, BrushStroke]], symmetry: Symmetry
) -> None:
    """In place. Each stroke is `in`, `out`, or `erase`, which brings the first density back."""
    brush, natural = Brush.over(density.shape, symmetry), density.copy()
    for paint, stroke in strokes:
        if paint == "in":
            brush.lay(density, stroke)
        else:
            rows, is_touched = brush.touched(stroke)
            np.copyto(density[rows], natural[rows] * (paint == "erase"), where=is_touched)
