"""Each engine's axes, unit and way of turning."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Points


@dataclass(frozen=True)
class Axes:
    directions: tuple[str, str, str]
    """Where x, y and z point."""
    rotation: str
    turn: tuple[int, int]
    """A heading, clockwise from east, becomes this sign × (heading + this offset)."""
    scale: int = 1
    """Units in a metre."""

    @property
    def origin(self) -> str:
        return f"the {'south' if 'north' in self.directions else 'north'}-west corner"

    @property
    def unit(self) -> str:
        return "metres" if self.scale == 1 else "centimetres"

    def place(self, points: Points, heights: Floats, length: float) -> Floats:
        """Shape (n, 3), on a map that is `length` metres from north to south."""
        east, south = points.T
        origin = length * ("north" in self.directions)
        return self.convert(np.column_stack([east, heights, south - origin])) * self.scale

    def convert(self, vectors: Floats) -> Floats:
        """Directions in these axes, from ones that are given as east, up and south."""
        east, up, south = vectors.T
        along = {"east": east, "south": south, "north": 0 - south, "up": up}
        return np.column_stack([along[direction] for direction in self.directions])

    def yaws(self, headings: Floats) -> Floats:
        sign, offset = self.turn
        return np.asarray(sign * (headings + offset) % 360)

    def describe(self) -> dict[str, str]:
        return {
            **dict(zip("xyz", self.directions, strict=True)),
            "origin": self.origin,
            "unit": self.unit,
            "rotation": self.rotation,
        }


MAP = Axes(("east", "south", "up"), "degrees clockwise from east", (1, 0))
UNITY = Axes(("east", "up", "north"), "degrees about y, clockwise from north", (1, 90))
UNREAL = Axes(("east", "south", "up"), "yaw: degrees clockwise from east", (1, 0), scale=100)
GODOT = Axes(("east", "up", "south"), "degrees about y, anticlockwise from north", (-1, 90))
GLTF = Axes(("east", "up", "south"), "degrees about y, anticlockwise from south", (-1, -90))
