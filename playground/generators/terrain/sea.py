"""Which of the water below sea level is the sea."""

import numpy as np

from playground.core.arrays import Indices, Mask
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.smoothing import add_seam, drop_seam

# In tiles. Enclosed water is a lake up to this area, and beyond it an inland sea.
_LARGEST_POND = 12


def find_sea(is_below: Mask, tile_size: int, wrap: bool) -> Mask:
    """The samples below sea level whose body of water reaches the map's edge, or is large.

    A tile is `tile_size` intervals wide. A wrapped mask has its seam, and no edge there.
    """
    bodies = label_regions(drop_seam(is_below, wrap), wrap)
    return add_seam(sea_among(bodies, tile_size**2, wrap), wrap)


def sea_among(bodies: Indices, cells_in_tile: int, wrap: bool) -> Mask:
    """The same for a grid whose bodies of water are already numbered, from 1."""
    is_sea = np.bincount(bodies.ravel()) > _LARGEST_POND * cells_in_tile
    is_sea[bodies[[0, -1]]] = True
    if not wrap:
        is_sea[bodies[:, [0, -1]]] = True
    is_sea[0] = False
    return np.asarray(is_sea.take(bodies))
