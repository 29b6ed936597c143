"""Terraces: level beds of hard and soft rock, which weather into benches and cliffs."""

from functools import partial

import numpy as np

from playground.core.arrays import Field, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, uniform
from playground.core.threads import in_bands

# A piecewise linear curve over a bed's thickness: the bench, talus, cliff and brow.
_CURVE_IN = np.array([0, 0.52, 0.8, 0.9, 1], np.float32)
_CURVE_OUT = np.array([0, 0.07, 0.38, 0.97, 1], np.float32)
# In beds: how far the boundary between two strays from its even place.
_JITTER = 0.5


def terraced(land: Field, strength: float, datum: float, thickness: float, key: Key) -> Field:
    """In units. Higher ground stays higher, and ground below the datum stays as it is."""
    out, params = np.empty_like(land), np.array([strength, datum, thickness], np.float32)
    in_bands(partial(_terrace_rows, read_only(land), params, key, out), *land.shape)
    return out


@inlined
def _foot(key: Key, bed: int) -> float:
    return max(float(bed - _JITTER * uniform(key, bed)), 0.0)


@kernel
def _terrace_rows(land: Field, params: Field, key: Key, out: Field, first: int, stop: int) -> None:
    strength, datum, thickness = params
    for row in range(first, stop):
        for column in range(land.shape[1]):
            beds = max((land[row, column] - datum) / thickness, 0)
            bed = int(beds) + int(beds >= _foot(key, int(beds) + 1))
            foot = _foot(key, bed)
            depth = _foot(key, bed + 1) - foot
            share, part = (beds - foot) / depth, 1
            while part < len(_CURVE_IN) - 1 and share > _CURVE_IN[part]:
                part += 1
            along = (share - _CURVE_IN[part - 1]) / (_CURVE_IN[part] - _CURVE_IN[part - 1])
            moved = _CURVE_OUT[part - 1] + along * (_CURVE_OUT[part] - _CURVE_OUT[part - 1]) - share
            out[row, column] = land[row, column] + strength * moved * depth * thickness
