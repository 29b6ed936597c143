"""Oriented boxes, of which houses, ruins and scenery are made. x is east, y south and z up."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.images import ramp
from playground.core.random import uniform_at
from playground.core.shapes import lengths, perpendicular
from playground.scene.forms import Colours
from playground.scene.meshes import Mesh, box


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

    def mesh(self) -> Mesh:
        """In a mesh's axes, where y is up."""
        axes = self.axes[..., [0, 2, 1]].swapaxes(1, 2)
        # A mirrored box would be inside out.
        axes = axes * np.sign(np.linalg.det(axes))[:, None, None]
        return box(0, 1).copies(np.dstack([axes, self.centres[:, [0, 2, 1]]]), self.colours)


def beams(
    ends: Floats, levels: Floats, half_widths: Floats, half_height: float, colours: Floats
) -> Boxes:
    """A box between each pair of ends. `levels` gives the height of its middle at each end."""
    half = (ends[:, 1] - ends[:, 0]) / 2
    aside = perpendicular(half) * (half_widths / lengths(half))[:, None]
    axes = with_z(half, np.diff(levels)[:, 0] / 2), with_z(aside), with_z(0 * half, half_height)
    return Boxes(with_z(ends.mean(axis=1), levels.mean(axis=1)), np.stack(axes, axis=1), colours)


def with_z(points: Points, z: Floats | float = 0) -> Floats:
    return np.column_stack([points, np.broadcast_to(z, len(points))])


def shades(colours: Colours, at: Floats) -> Floats:
    """RGB at these places along the gradient, from 0 to 1."""
    return ramp(colours, at)[:, :3].astype(np.float64)


def random_shades(colours: Colours, points: Points) -> Floats:
    """The same point always gets the same one."""
    return shades(colours, uniform_at(np.uint32(0), points))
