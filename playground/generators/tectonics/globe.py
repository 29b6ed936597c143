"""The tiles' positions, and noise and random sites that have the map's symmetry."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.lazy import cached_property
from playground.core.random import Key, derive, uniform_grid
from playground.core.shapes import lengths
from playground.core.symmetry import Symmetry
from playground.core.tiling import Tiling
from playground.generators.terrain.noise import broad_noise

_TRIES = 12


@dataclass(frozen=True, eq=False)
class Globe:
    """Lengths are in tile widths. Arrays have a value for each tile, in reading order."""

    tiling: Tiling
    symmetry: Symmetry

    @cached_property
    def centres(self) -> Points:
        return self.tiling.centres().reshape(-1, 2)

    @cached_property
    def to_edge(self) -> Floats:
        """How far inside the ground in play each tile lies."""
        tiling = self.tiling
        inside = np.minimum(self.centres, (tiling.width, tiling.height) - self.centres)
        to_rim = self.symmetry.to_rim(*self.centres.T)
        return np.asarray(np.minimum(inside[:, int(tiling.wrap) :].min(axis=1), to_rim))

    def _at_twins(self, key: Key, wavelength: float, roughness: float) -> Floats:
        twins = self.symmetry.on_map(self.symmetry.images(self.centres))
        twins = twins.clip(0, (self.tiling.width, self.tiling.height))
        noise = broad_noise(key, self.tiling, twins, wavelength, roughness)
        return np.asarray(noise, np.float64) / math.sqrt(len(twins))

    def noise(self, key: Key, wavelength: float, roughness: float = 0.5) -> Floats:
        """Of about ± 1."""
        return np.asarray(np.sort(self._at_twins(key, wavelength, roughness), axis=0).sum(axis=0))

    def warped(self, key: Key, wavelength: float, reach: float) -> Points:
        """The centres, each moved by noise. Straight borders between them become winding ones."""
        east, south = (self._at_twins(derive(key, axis), wavelength, 0.45) for axis in range(2))
        shifts = np.zeros_like(self.centres)
        for (first, second), across, down in zip(self.symmetry.matrices, east, south, strict=True):
            shifts += across[:, None] * first + down[:, None] * second
        return self.centres + reach * shifts

    def sites(self, key: Key, count: int, taken: Points) -> Points:
        """Each is the farthest of a few random tiles from those before it, and from its twins."""
        inside = self.centres[self.to_edge > min(self.to_edge.max() / 4, 4)]
        draws = uniform_grid(key, count, _TRIES).astype(np.float64)
        found = np.empty((0, 2))
        for tries in inside[(draws * len(inside)).astype(np.intp)]:
            others = np.vstack([taken, self.symmetry.repeated(found)])
            gaps = lengths(self.tiling.offsets(tries, others[:, None]))
            to_twins = lengths(self.tiling.offsets(tries, self.symmetry.images(tries)[1:]))
            room = np.vstack([gaps, to_twins]).min(axis=0, initial=np.inf)
            found = np.vstack([found, tries[room.argmax()]])
        return found

    def squared_distances(self, points: Points, sites: Points) -> Floats:
        """By site and point."""
        across, down = (points[:, axis] - sites[:, axis, None] for axis in range(2))
        if self.tiling.wrap:
            across -= self.tiling.width * (across / self.tiling.width).round()
        return np.asarray(across * across + down * down)
