"""The light at each hour, and the shadows that the land casts in it."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats
from playground.core.compiling import kernel

AFTERNOON = 15.0
_HIGHEST, _LOWEST = math.radians(58), math.radians(7)
# By hour: the colour of the light from the sun or moon, and of that from the sky.
_LIGHTS = (
    (0.0, (0.22, 0.26, 0.30), (0.2, 0.24, 0.36)),
    (4.8, (0.2, 0.23, 0.28), (0.17, 0.21, 0.38)),
    (6.0, (0.00, 0.00, 0.00), (0.42, 0.38, 0.54)),
    (6.7, (0.62, 0.36, 0.22), (0.47, 0.45, 0.60)),
    (8.5, (0.53, 0.47, 0.36), (0.52, 0.55, 0.66)),
    (12.0, (0.50, 0.48, 0.40), (0.54, 0.57, 0.67)),
    (15.0, (0.51, 0.47, 0.37), (0.51, 0.54, 0.65)),
    (17.2, (0.76, 0.42, 0.15), (0.44, 0.42, 0.54)),
    (18.0, (0.00, 0.00, 0.00), (0.45, 0.35, 0.48)),
    (19.2, (0.2, 0.23, 0.28), (0.18, 0.21, 0.39)),
    (24.0, (0.22, 0.26, 0.30), (0.2, 0.24, 0.36)),
)


@dataclass(frozen=True, eq=False)
class Sun:
    """At night it is the moon. It passes through the north, or hills would look like hollows."""

    toward: Floats
    """A unit vector: east, south and up."""
    direct: Floats
    ambient: Floats
    darkness: float
    """From 0 by day to 1 at night, when windows are lit."""

    @classmethod
    def at(cls, hour: float) -> Self:
        bearing = math.pi * ((hour - 6) % 12) / 12
        elevation = _LOWEST + (_HIGHEST - _LOWEST) * math.sin(bearing)
        level = math.cos(elevation)
        toward = level * math.cos(bearing), -level * math.sin(bearing), math.sin(elevation)
        hours, *colours = zip(*_LIGHTS, strict=True)
        direct, ambient = (
            np.array([np.interp(hour, hours, channel) for channel in zip(*colour, strict=True)])
            for colour in colours
        )
        return cls(np.array(toward), direct, ambient, min(max(abs(hour - 12) - 5.4, 0), 1))

    @property
    def shadow(self) -> Floats:
        """Where the shadow of something a metre high ends."""
        return np.asarray(-self.toward[:2] / self.toward[2])

    @property
    def uniforms(self) -> Field:
        """For a kernel or a shader. The direction is lengthened so that a low sun lights plains."""
        toward = self.toward / (0.28 + 0.62 * self.toward[2])
        return np.array([toward, self.direct, self.ambient], np.float32)

    def lit(self, colours: Floats, normals: Floats, shade: Floats) -> Floats:
        """The colours of faces with these unit normals."""
        toward, direct, ambient = self.uniforms
        facing = np.maximum(normals @ toward, 0) * (1 - shade)
        return np.asarray(colours * (ambient + direct * facing[..., None]))


def shadow_depths(heights: Field, spacing: float, sun: Sun) -> Field:
    """How far each sample lies below the top of a shadow; negative in the light. All in metres."""
    east, south, up = sun.toward
    depths = np.empty_like(heights)
    # Turn both so that the light comes down the rows.
    along, aside = (east, south) if abs(east) > abs(south) else (south, east)
    source, target = (heights.T, depths.T) if abs(east) > abs(south) else (heights, depths)
    order = slice(None, None, -1 if along > 0 else 1)
    swept = source[order].copy()
    _sweep(
        swept,
        np.empty((2, swept.shape[1]), np.float32),
        aside / abs(along),
        spacing * up / abs(along),
    )
    target[order] = swept
    return depths


@kernel
def _sweep(heights: Field, tops: Field, slant: float, drop: float) -> None:
    """Carries the top of the shadow from row to row. It falls by `drop`, and ground raises it."""
    side, last = 1 if slant > 0 else -1, heights.shape[1] - 1
    for column in range(last + 1):
        tops[1, column] = heights[0, column]
    for row in range(len(heights)):
        before, now = tops[(row + 1) & 1], tops[row & 1]
        for column in range(last + 1):
            beside = before[min(max(column + side, 0), last)]
            top = before[column] + (beside - before[column]) * abs(slant) - drop
            now[column] = max(top, heights[row, column])
            heights[row, column] = top - heights[row, column]
