"""Scree (talus): loose stone at the foot of cliffs."""

import math

import numpy as np

from playground.core.arrays import Field, Indices, Mask
from playground.core.compiling import kernel
from playground.core.threads import in_bands

# The angle of repose, 34°, as a gradient.
_REPOSE = 0.675
# The gradient of a cliff that begins to shed stone, and of one that sheds the most.
_CLIFF, _SHEER = 1.1, 2.2
# In samples: how far up the slope a cliff is looked for, and the farthest that a heap spreads.
_UPHILL, _RADIUS = 4, 4


def scree_depths(land: Field, erodible: Field, steepness: np.float32) -> Field:
    """A cone is heaped wherever ground that can hold stone lies right under a cliff."""
    depths = np.zeros_like(land)

    def band(first: int, stop: int) -> None:
        is_sloping, feet = np.empty(land.shape[1], np.bool_), np.empty(land.shape[1], np.int32)
        _heap_rows(land, erodible, steepness, depths, is_sloping, feet, first, stop)

    in_bands(band, len(land), land.shape[1], least=64)
    return depths


@kernel
def _heap_rows(
    land: Field,
    erodible: Field,
    steepness: np.float32,
    depths: Field,
    is_sloping: Mask,
    feet: Indices,
    first: int,
    stop: int,
) -> None:
    repose, edge = _REPOSE / steepness, max(_UPHILL, _RADIUS)
    for row in range(max(first - _RADIUS, edge), min(stop + _RADIUS, len(land) - edge)):
        north, line, south = land[row - 1, edge:], land[row, edge - 1 :], land[row + 1, edge:]
        count, inside = 0, land.shape[1] - 2 * edge
        # The slopes that can hold stone are listed first, since a branch for each would be slow.
        for foot in range(inside):
            across, down = line[foot + 2] - line[foot], south[foot] - north[foot]
            square = across * across + down * down
            is_sloping[foot] = (repose * repose < square) & (square < 4 * repose * repose)
        for foot in range(inside):
            feet[np.uint64(count)] = foot
            count += is_sloping[foot]
        for foot in feet[:count]:
            column = foot + edge
            across, down = line[foot + 2] - line[foot], south[foot] - north[foot]
            square = across * across + down * down
            reach, height = _UPHILL / math.sqrt(square), land[row, column]
            above = land[row + round(down * reach), column + round(across * reach)]
            share = ((above - height) * steepness / _UPHILL - _CLIFF) / (_SHEER - _CLIFF)
            if share <= 0:
                continue
            top = height + min(share, 1) * 0.6 * _RADIUS * repose
            for other in range(max(row - _RADIUS, first), min(row + _RADIUS + 1, stop)):
                for aside in range(-_RADIUS, _RADIUS + 1):
                    at, away = (other, column + aside), math.sqrt((other - row) ** 2 + aside**2)
                    # Where the ground falls away too, the heap thins out before its edge.
                    depth = min(top - repose * away - land[at], repose * (_RADIUS - away))
                    depths[at] = max(depths[at], depth * erodible[at])
