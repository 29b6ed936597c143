"""Sharp crests on ridges that interpolation has left round."""

import numpy as np

from playground.core.arrays import Field
from playground.generators.terrain.ground import gradients
from playground.generators.terrain.smoothing import blur

# In samples: the radius in which the flanks' slope is measured, and how far it is extended upward.
_FLANK, _EXTRAPOLATION = 3, 2.0
# The gradient of flanks that begin to have a crest, and of those that have it in full.
_GENTLE, _STEEP = 0.3, 0.7


def crest_heights(land: Field, erodible: Field, steepness: np.float32) -> Field:
    """How far to raise the land.

    Across a round ridge, the slope falls to zero and rises again in a V. Raising the ground by the
    difference between the flanks' slope and its own turns that V into a sharp edge.
    """
    rise = gradients(land, 1, wrap=False)
    flanks, bulge = blur(rise, _FLANK, wrap=False), land - blur(land, _FLANK, wrap=False)
    # Where the flanks are flat, `share` is 0 anyway.
    bulge /= np.maximum(flanks, np.float32(_GENTLE) / steepness)
    share = (flanks * steepness - np.float32(_GENTLE)) * np.float32(1 / (_STEEP - _GENTLE))
    deficit = np.subtract(flanks, rise, out=rise).clip(0, out=rise)
    for factor in (bulge.clip(0, 1, out=bulge), share.clip(0, 1, out=share), erodible):
        deficit *= factor
    return np.asarray(deficit * np.float32(_EXTRAPOLATION))
