"""Sharp crests on ridges that interpolation has left round."""

from functools import partial

import numpy as np

from playground.core.arrays import Field, read_only
from playground.core.compiling import kernel
from playground.core.threads import in_bands
from playground.generators.terrain.ground import gradients
from playground.generators.terrain.smoothing import blur

# In samples: the radius in which the flanks' slope is measured, and how far it is extended upward.
_FLANK, _EXTRAPOLATION = 3, 2.0
# The gradient of flanks that begin to have a crest, and of those that have it in full.
_GENTLE, _STEEP = 0.3, 0.7


def with_crests(land: Field, erodible: Field, steepness: np.float32) -> Field:
    """The land, raised along its ridges.

    Across a round ridge, the slope falls to zero and rises again in a V. Raising the ground by the
    difference between the flanks' slope and its own turns that V into a sharp edge.
    """
    rise = gradients(land, 1, wrap=False)
    flanks, around = blur(rise, _FLANK, wrap=False), blur(land, _FLANK, wrap=False)
    raised = np.empty_like(land)
    land, erodible = read_only(land), read_only(erodible)
    band = partial(crest_rows, land, around, rise, flanks, erodible, steepness, raised)
    in_bands(band, *land.shape)
    return raised


@kernel
def crest_rows(
    land: Field,
    around: Field,
    rise: Field,
    flanks: Field,
    erodible: Field,
    steepness: np.float32,
    raised: Field,
    first: int,
    stop: int,
) -> None:
    """`around` is the land blurred, and `flanks` is its `rise` between samples blurred."""
    zero, one = np.float32(0), np.float32(1)
    for row in range(first, stop):
        for column in range(land.shape[1]):
            at, flank = (row, column), flanks[row, column]
            # Where the flanks are flat, `share` is 0 anyway.
            bulge = (land[at] - around[at]) / max(flank, np.float32(_GENTLE) / steepness)
            share = (flank * steepness - np.float32(_GENTLE)) * np.float32(1 / (_STEEP - _GENTLE))
            deficit = max(flank - rise[at], zero) * min(max(bulge, zero), one)
            deficit = deficit * min(max(share, zero), one) * erodible[at]
            raised[at] = land[at] + deficit * np.float32(_EXTRAPOLATION)
