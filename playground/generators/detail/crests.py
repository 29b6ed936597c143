"""Sharp crests on ridges that interpolation has left round."""

import numpy as np

from playground.core.arrays import Field
from playground.core.threads import banded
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
    return _raised(land, around, rise, flanks, erodible, steepness)


@banded
def _raised(
    land: Field, around: Field, rise: Field, flanks: Field, erodible: Field, steepness: np.float32
) -> Field:
    # Where the flanks are flat, `share` is 0 anyway.
    bulge = (land - around) / flanks.clip(np.float32(_GENTLE) / steepness, np.inf)
    share = (flanks * steepness - np.float32(_GENTLE)) * np.float32(1 / (_STEEP - _GENTLE))
    deficit = (flanks - rise).clip(0, np.inf) * bulge.clip(0, 1) * share.clip(0, 1) * erodible
    return np.asarray(land + deficit * np.float32(_EXTRAPOLATION))
