"""What water has done to the land, as masks from 0 to 1 for an engine's materials."""

import numpy as np

from playground.core.arrays import Field, Mask
from playground.generators.detail.levels import Level
from playground.generators.detail.runoff import accumulate_flow, flow_directions
from playground.generators.terrain.smoothing import soften

MASKS = {
    "flow": "where rain runs together",
    "wear": "where erosion has lowered the ground",
    "deposit": "where silt, fans and scree lie",
    "rock": "where bare rock shows",
}

# How many steps rain is followed, and the flow at which the mask is ½.
_REACH, _HALF_FLOW = 40, 90


def flow_mask(heights: Field, water: Mask, level: Level) -> Field:
    """Water itself is 1."""
    margin = (_REACH + 2) * level.wrap
    rows, columns = level.places(heights.shape, margin)
    steps = flow_directions(heights.take(columns, axis=1), level.key, rows, columns)
    flow = accumulate_flow(steps, (~water).take(columns, axis=1).view(np.uint8), _REACH)
    mask = soften(soft_saturate(flow.astype(np.float32), _HALF_FLOW), wrap=False)
    return np.maximum(mask[:, margin : margin + heights.shape[1]], water)


def soft_saturate(depths: Field, half: float) -> Field:
    """0 for none, ½ for `half`, and toward 1 beyond."""
    depths = depths.clip(0)
    depths /= depths + np.float32(half)
    return depths
