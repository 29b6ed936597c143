"""Sharp crests on ridges that interpolation has left round."""

import numpy as np

from playground.core.arrays import Field
from playground.generators.terrain.ground import gradients
from playground.generators.terrain.smoothing import blur

# In samples: how far to each side the flanks are judged, and how far they are carried on upward.
_FLANK, _CARRIED = 3, 2.0
# The gradient of flanks that begin to have a crest, and of those that have it in full.
_GENTLE, _STEEP = 0.3, 0.7


def crest_heights(land: Field, freedom: Field, steepness: np.float32) -> Field:
    """How far to raise the land.

    Across a round ridge the slope falls to nothing and rises again in a V. Raising the ground by
    what its slope lacks of the flanks' turns that V upside down, into an edge.
    """
    rise = gradients(land, 1, wrap=False)
    flanks, bulge = blur(rise, _FLANK, wrap=False), land - blur(land, _FLANK, wrap=False)
    # Where the flanks are flat, `share` is 0 anyway.
    bulge /= np.maximum(flanks, np.float32(_GENTLE) / steepness)
    share = (flanks * steepness - np.float32(_GENTLE)) * np.float32(1 / (_STEEP - _GENTLE))
    lacking = np.subtract(flanks, rise, out=rise).clip(0, out=rise)
    for factor in (bulge.clip(0, 1, out=bulge), share.clip(0, 1, out=share), freedom):
        lacking *= factor
    return np.asarray(lacking * np.float32(_CARRIED))
