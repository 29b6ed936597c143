"""Random numbers in turn, for a layout that makes one choice after another."""

from itertools import count

import numpy as np

from playground.core.arrays import Floats
from playground.core.random import Key, derive, uniform_grid

_BATCH = 256


class Rng:
    def __init__(self, key: Key) -> None:
        self._key, self._uses, self._left = key, count(), list[float]()

    def key(self) -> Key:
        return derive(self._key, next(self._uses))

    def many(self, number: int) -> Floats:
        """From 0 to 1."""
        return np.asarray(uniform_grid(self.key(), 1, number)[0], np.float64)

    def one(self) -> float:
        self._left = self._left or self.many(_BATCH).tolist()
        return self._left.pop()

    def chance(self, share: float) -> bool:
        return self.one() < share
