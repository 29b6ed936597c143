"""Level beds of hard and soft rock, which weather into benches and cliffs."""

from functools import partial

import numpy as np

from playground.core.arrays import Field, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, uniform
from playground.core.threads import in_bands

# As shares of a bed, up from its foot: the bench, the talus, the cliff and its brow.
_BEFORE = np.array([0, 0.52, 0.8, 0.9, 1], np.float32)
_AFTER = np.array([0, 0.07, 0.38, 0.97, 1], np.float32)
# In beds: how far the boundary between two strays from its even place.
_UNEVEN = 0.5


def terraced(land: Field, strength: float, datum: float, thickness: float, key: Key) -> Field:
    """In units. Higher ground stays higher, and ground below the datum stays as it is."""
    if not strength:
        return land
    made, numbers = np.empty_like(land), np.array([strength, datum, thickness], np.float32)
    in_bands(partial(_terrace_rows, read_only(land), numbers, key, made), *land.shape)
    return made


@inlined
def _foot(key: Key, bed: int) -> float:
    return max(float(bed - _UNEVEN * uniform(key, bed)), 0.0)


@kernel
def _terrace_rows(
    land: Field, numbers: Field, key: Key, made: Field, first: int, stop: int
) -> None:
    strength, datum, thickness = numbers
    for row in range(first, stop):
        for column in range(land.shape[1]):
            beds = max((land[row, column] - datum) / thickness, 0)
            bed = int(beds) + int(beds >= _foot(key, int(beds) + 1))
            foot = _foot(key, bed)
            depth = _foot(key, bed + 1) - foot
            share, part = (beds - foot) / depth, 1
            while part < len(_BEFORE) - 1 and share > _BEFORE[part]:
                part += 1
            along = (share - _BEFORE[part - 1]) / (_BEFORE[part] - _BEFORE[part - 1])
            moved = _AFTER[part - 1] + along * (_AFTER[part] - _AFTER[part - 1]) - share
            made[row, column] = land[row, column] + strength * moved * depth * thickness
