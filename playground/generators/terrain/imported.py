"""The imported method: a user's own heightmap, fitted to the map."""

import numpy as np

from playground.core.arrays import Field
from playground.core.resampling import stretched
from playground.core.tiling import Tiling
from playground.recipe.sections.heightmaps import Heightmap, unpack


def imported_heights(heightmap: Heightmap, tiling: Tiling, tile_size: int) -> Field:
    source = unpack(heightmap.data)
    low, span = source.min(), float(source.max()) - float(source.min())
    scale = (heightmap.highest - heightmap.lowest) / span if span else 0
    heights: Field = (stretched(source, tiling.samples(tile_size)) - low) * np.float32(scale)
    heights += np.float32(heightmap.lowest)
    if tiling.wrap:
        # The edges meet halfway, each within a tile or half the map.
        band = min(tile_size, heights.shape[1] // 2)
        falloff = np.square(np.linspace(1, 0, band, dtype=np.float32))
        pull = (heights[:, -1:] - heights[:, :1]) / 2 * falloff
        heights[:, :band] += pull
        heights[:, -band:] -= pull[:, ::-1]
        heights[:, -1] = heights[:, 0]
    return heights
