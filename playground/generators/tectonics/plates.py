"""Plates, their drift, and the strain along their boundaries."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Indices, Points
from playground.core.random import Key, derive, uniform_grid
from playground.core.shapes import lengths, on_circle
from playground.generators.tectonics.globe import Globe

# The plates of a map with no continent, and how many more each continent brings.
_PLATES, _PLATES_A_CONTINENT = 11, 2.5
# In tiles: a plate's least area, and how far a rift reaches.
_LEAST_AREA, _RIFT = 24, 1.5
# As shares of a plate's width: the size of the bends in its boundary, and their depth.
_BENDS, _BENT = 0.8, 0.2


@dataclass(frozen=True, eq=False)
class Plates:
    """The first four have a value for each tile."""

    numbers: Indices
    to_boundary: Floats
    """In tiles."""
    closing: Floats
    """From −1 to 1: how fast the plates at the nearest boundary collide. Below 0 they part."""
    buoyancy: Floats
    """From −1 to 1: how high its plate floats. It blends across a boundary."""
    middles: Points
    drifts: Points

    def collision(self, reach: float, offset: float = 0) -> Floats:
        """From 0 to 1. It is highest `offset` tiles from a boundary where plates collide."""
        return np.asarray(_strength(self.closing) * self._near(reach, offset))

    def rifting(self) -> Floats:
        return np.asarray(_strength(-self.closing) * self._near(_RIFT, 0))

    def _near(self, reach: float, offset: float) -> Floats:
        return np.asarray(1 / (1 + np.square((self.to_boundary - offset) / reach)))


def _strength(speed: Floats) -> Floats:
    """It levels off soon, or the quickest boundary would take all of the mountains."""
    return np.asarray(1.1 * speed.clip(0) / (abs(speed) + 0.1))


def lay_plates(globe: Globe, continents: int, key: Key) -> Plates:
    tiling, symmetry = globe.tiling, globe.symmetry
    area = tiling.width * tiling.height
    wanted = min(_PLATES + _PLATES_A_CONTINENT * continents, area / _LEAST_AREA)
    count = symmetry.originals(max(round(wanted), 2))
    middles = symmetry.repeated(globe.sites(derive(key, 0), count, np.empty((0, 2))))
    turns, speeds, floats = uniform_grid(derive(key, 1), 3, count).astype(np.float64)
    drifts = np.concatenate(symmetry.turned(on_circle(turns) * (0.5 + speeds[:, None] / 2)))
    floats = np.tile(2 * floats - 1, symmetry.copies)

    width = math.sqrt(area / len(middles))
    at = globe.warped(derive(key, 2), _BENDS * width, _BENT * width)
    squares, tiles = globe.squared_distances(at, middles), np.arange(len(at))
    own = squares.argmin(axis=0)
    gaps = tiling.offsets(middles[:, None], middles[None].repeat(len(middles), axis=0))
    apart = lengths(gaps).clip(1e-6)
    to_boundaries = (squares - squares[own, tiles]) / (2 * apart[:, own])
    to_boundaries[own, tiles] = np.inf
    other = to_boundaries.argmin(axis=0)
    away = to_boundaries[other, tiles]
    closing = ((drifts[:, None] - drifts) * gaps).sum(axis=2) / apart / 2
    buoyancy = floats[own] + (floats[other] - floats[own]) * (0.5 - away / 6).clip(0)
    return Plates(own.astype(np.int32), away, closing[own, other], buoyancy, middles, drifts)
