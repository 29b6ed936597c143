"""How far each hill stands above the saddle that joins it to a higher one."""

import numpy as np

from playground.core.arrays import Field, Indices, read_only
from playground.core.compiling import inlined, kernel
from playground.generators.terrain.smoothing import add_seam, drop_seam


def prominence(heights: Field, wrap: bool) -> Field:
    """At a summit it is the topographic prominence. It falls with the ground, to 0 at the saddle.

    >>> prominence(np.array([[1, 5, 3, 4, 2]], np.float32), wrap=False)
    array([[0., 4., 2., 1., 1.]], dtype=float32)
    """
    land = read_only(drop_seam(heights, wrap))
    order = np.argsort(-land, axis=None, kind="stable").astype(np.int32)
    parents, summits = np.full((2, land.size), -1, np.int32)
    saddles = np.full(land.size, land.min())
    _merge_hills(land.ravel(), land.shape[1], order, wrap, parents, summits, saddles)
    return add_seam(land - saddles[summits].reshape(land.shape), wrap)


@kernel
def _merge_hills(
    heights: Field,
    columns: int,
    order: Indices,
    wrap: bool,
    parents: Indices,
    summits: Indices,
    saddles: Field,
) -> None:
    """Drain the land from the top. Where two hills join, the lower summit has found its saddle."""
    rows = len(heights) // columns
    for sample in order:
        row, column, own = sample // columns, sample % columns, sample
        parents[sample] = sample
        for step in range(9):
            y, x = row + step // 3 - 1, column + step % 3 - 1
            x = x % columns if wrap else x
            if not (0 <= y < rows and 0 <= x < columns) or parents[y * columns + x] < 0:
                continue
            other = _summit(parents, y * columns + x)
            if other != own:
                is_lower = heights[own] < heights[other] or (
                    heights[own] == heights[other] and own > other
                )
                low, own = (own, other) if is_lower else (other, own)
                parents[low], saddles[low] = own, heights[sample]
        summits[sample] = own


@inlined
def _summit(parents: Indices, sample: int) -> np.int32:
    """`components.root` in 32 bits, which is quicker here."""
    at = np.int32(sample)
    while parents[at] != at:
        parents[at] = parents[parents[at]]
        at = parents[at]
    return np.int32(at)
