"""The usual flaws of elevation data: voids, and the terraces that few levels leave."""

import numpy as np

from playground.core.arrays import Field, Mask
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.smoothing import blur

# A void is small if it has at most this share of the samples, or this many.
_SMALL_SHARE, _SMALL_COUNT = 0.02, 16
_MOST_LEVELS, _FLAT_SHARE = 256, 0.2
_SAMPLED_ROWS = 200
_ROUNDS = 3


def large_voids(missing: Mask) -> Mask:
    labels = label_regions(missing, wrap=False)[missing]
    large = np.zeros_like(missing)
    large[missing] = np.bincount(labels)[labels] > max(_SMALL_SHARE * missing.size, _SMALL_COUNT)
    return large


def filled_from_surroundings(heights: Field, missing: Mask) -> Field:
    # Imported late, since only files with voids need it.
    from rasterio.fill import fillnodata

    known = np.where(missing, heights[~missing].min(), heights)
    return np.asarray(fillnodata(known, ~missing, max_search_distance=max(heights.shape)))


def terrace_step(heights: Field) -> float:
    """The height of a step, if the land has so few levels that they will show; or else 0."""
    rows = heights[:: max(len(heights) // _SAMPLED_ROWS, 1)]
    levels = np.unique(rows)
    # A flat sea is no terrace.
    is_flat = (rows[:, 1:] == rows[:, :-1])[rows[:, 1:] > levels[0]]
    if not (2 < len(levels) <= _MOST_LEVELS and is_flat.size and is_flat.mean() > _FLAT_SHARE):
        return 0
    return float(np.median(np.diff(levels)))


def without_terraces(heights: Field, step: float) -> Field:
    """Smooth land that still rounds to the same levels, so peaks keep their height."""
    low = np.maximum(heights - np.float32(step / 2), heights.min())
    high = np.minimum(heights + np.float32(step / 2), heights.max())
    # A flat sea stays flat.
    high[heights == heights.min()] = heights.min()
    tread = heights.size / max(int((heights[:, 1:] != heights[:, :-1]).sum()), 1)
    reach = int(min(2 * tread, max(heights.shape) / 8)) + 1
    while reach:
        for _ in range(_ROUNDS):
            heights = blur(heights, reach, wrap=False).clip(low, high)
        reach //= 2
    return heights
