"""Oriented boxes, which give the places of ruins and scenery. x is east, y south and z up."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.images import ramp
from playground.core.random import uniform_at
from playground.core.shapes import lengths, perpendicular

Colours = tuple[str, ...]
"""A gradient."""
# Of one box. On a huge map, pieces are stretched and not multiplied without end.
_MOST_PIECES = 32
# Steps along a gradient.
_SHADES = 1000


@dataclass(frozen=True, eq=False)
class Boxes:
    centres: Floats
    axes: Floats
    """Shape (n, 3, 3): three vectors from the centre to the middle of a face."""
    colours: Floats

    @classmethod
    def joined(cls, *parts: Self) -> Self:
        return cls(
            np.concatenate([part.centres for part in parts]),
            np.concatenate([part.axes for part in parts]),
            np.concatenate([part.colours for part in parts]),
        )

    def where(self, chosen: slice | np.ndarray) -> Self:
        return type(self)(self.centres[chosen], self.axes[chosen], self.colours[chosen])

    def corners(self, signs: list[tuple[float, float, float]]) -> Floats:
        """Shape (n, len(signs), 3): the points so far along each axis."""
        return np.asarray(self.centres[:, None] + np.array(signs) @ self.axes)

    def cut(self, length: float) -> Self:
        """Each in pieces of about this length, along its first axis."""
        counts = (
            (2 * lengths(self.axes[:, 0]) / length).round().clip(1, _MOST_PIECES).astype(np.intp)
        )
        whole = np.arange(len(counts)).repeat(counts)
        steps = np.arange(len(whole)) - (counts.cumsum() - counts)[whole]
        axes = self.axes[whole]
        axes[:, 0] /= counts[whole, None]
        centres = self.centres[whole] + axes[:, 0] * (2 * steps + 1 - counts[whole])[:, None]
        return type(self)(centres, axes, self.colours[whole])

    def matrices(self) -> Floats:
        """Shape (n, 3, 4): what stretches a model over each, in a model's axes.

        Engines take no shear and no mirror image, so a sloping box is tilted as a whole.
        """
        along, aside, up = np.moveaxis(self.axes[..., [0, 2, 1]], 1, 0)
        up = up - along * ((up * along).sum(axis=1) / (along * along).sum(axis=1))[:, None]
        aside = aside * np.sign((np.cross(along, up) * aside).sum(axis=1, keepdims=True))
        return np.dstack([2 * along, 2 * up, 2 * aside, self.centres[:, [0, 2, 1]] - up])


NO_BOXES = Boxes(np.empty((0, 3)), np.empty((0, 3, 3)), np.empty((0, 3)))


def beams(
    ends: Floats, levels: Floats, half_widths: Floats, half_height: float, colours: Floats
) -> Boxes:
    """A box between each pair of ends. `levels` gives the height of its middle at each end."""
    half = (ends[:, 1] - ends[:, 0]) / 2
    axes = np.zeros((len(ends), 3, 3))
    axes[:, 0, :2], axes[:, 0, 2] = half, (levels[:, 1] - levels[:, 0]) / 2
    axes[:, 1, :2] = perpendicular(half) * (half_widths / lengths(half))[:, None]
    axes[:, 2, 2] = half_height
    centres = with_z(ends[:, 0] + ends[:, 1], levels[:, 0] + levels[:, 1]) / 2
    return Boxes(centres, axes, colours)


def with_z(points: Points, z: Floats | float = 0) -> Floats:
    places = np.empty((len(points), 3))
    places[:, :2], places[:, 2] = points, z
    return places


def shades(colours: Colours, at: Floats) -> Floats:
    """RGB at these places along the gradient, from 0 to 1."""
    return _gradient(colours).take(np.rint(at * _SHADES).astype(np.intp), axis=0, mode="clip")


@cache
def _gradient(colours: Colours) -> Floats:
    return ramp(colours, np.linspace(0, 1, _SHADES + 1))[:, :3].astype(np.float64)


def random_shades(colours: Colours, points: Points) -> Floats:
    """The same point always gets the same one."""
    return shades(colours, uniform_at(np.uint32(0), points))
