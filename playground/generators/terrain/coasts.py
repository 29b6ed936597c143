"""Cliffs on headlands and beaches in bays."""

import numpy as np

from playground.core.arrays import Field
from playground.core.compiling import kernel
from playground.generators.terrain.smoothing import blur, smoothstep

# In tiles. The sea's mask, blurred by this, says how exposed a shore is.
_BLUR_RADIUS = 0.75
# That share of sea: in a bay, where beaches end, where cliffs begin, and on a headland.
_BAY, _BEACHES_END, _CLIFFS_BEGIN, _HEADLAND = 0.4, 0.54, 0.4, 0.68
# In units: a cliff's height, the rise of the old shore that becomes its face, and a beach's reach.
_CLIFF, _FACE, _BEACH = 0.085, 0.011, 0.05
# How much of a beach's slope is lost at the water's edge.
_FLATTENED = 0.9


def shape_coasts(land: Field, strength: float, sea_level: float, size: int, wrap: bool) -> Field:
    """On a grid of `size` intervals a tile. No sample changes from land to sea, or back."""
    if not strength:
        return land
    above = land - np.float32(sea_level)
    openness = blur((above < 0).astype(np.float32), max(round(_BLUR_RADIUS * size), 1), wrap)
    _coast_change(above.ravel(), openness.ravel(), np.float32(strength))
    return land + openness


@kernel
def _coast_change(above: Field, openness: Field, strength: np.float32) -> None:
    """`openness` is replaced by the change in height."""
    one = np.float32(1)
    for at in range(len(above)):
        height, exposed = above[at], smoothstep(openness[at], _CLIFFS_BEGIN, _HEADLAND)
        # Lakes and creeks inland have no surf to lay sand.
        sheltered = (one - smoothstep(openness[at], _BAY, _BEACHES_END)) * smoothstep(
            openness[at], 0.05, 0.2
        )
        cliff = np.float32(_CLIFF) * exposed * exposed * smoothstep(height, 0, _FACE)
        beach = (
            np.float32(_FLATTENED) * sheltered * height * (one - smoothstep(abs(height), 0, _BEACH))
        )
        openness[at] = strength * (cliff - beach)
