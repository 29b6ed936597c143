"""The tile types that plates give, and the shape of the ocean's floor."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Tiles
from playground.core.random import Key, derive
from playground.generators.tectonics.continents import Continents
from playground.generators.tectonics.globe import Globe
from playground.generators.tectonics.plates import Plates, lay_plates
from playground.generators.terrain.tile_graph import graph_of
from playground.recipe.sections.land import HILL, LOWLAND, PLAIN, Layout

# In tiles: the width of a shelf where plates collide, and where they do not; and of its slope.
_SHELVES, _SLOPE = (0.8, 2.2), 1.5
# In units: how far a shelf is raised, the deep ocean sunk, a trench below that, and a ridge above.
_SHELF, _ABYSS, _TRENCH, _RIDGE = 0.06, 0.06, 0.07, 0.05


class Crust(NamedTuple):
    plates: Plates
    tiles: Tiles
    sea_bed: Field
    """In units: what is added to the height of each tile that is lowland."""


def form_crust(layout: Layout, key: Key) -> Crust:
    globe = Globe(layout.tiling, layout.symmetry_in_tiles)
    plates = lay_plates(globe, layout.continents, derive(key, 0))
    land = Continents(globe, plates, layout, derive(key, 1))
    is_land, shape = land.mainland | land.islands, (layout.rows, layout.columns)
    tiles = _tile_types(globe, plates, land, layout, derive(key, 2))
    sea_bed = _sea_bed(globe, plates, is_land, derive(key, 3))
    return Crust(plates, tiles.reshape(shape), sea_bed.astype(np.float32).reshape(shape))


def _tile_types(globe: Globe, plates: Plates, land: Continents, layout: Layout, key: Key) -> Tiles:
    """By rank, so that each has its share of the land. Ranges follow the collisions."""
    is_land = land.mainland | land.islands
    inland = graph_of(globe.tiling).steps_from(~is_land).clip(max=3) / 3
    # Worn ranges, far from any boundary, run where a noise crosses zero.
    folds = (1 - 5 * abs(globe.noise(derive(key, 0), 13, 0.3))).clip(0)
    ranges = np.maximum(plates.collision(1.0), 0.55 * folds)
    lumps = 0.1 * globe.noise(derive(key, 1), 2.5) + 0.05 * globe.noise(derive(key, 2), 9)
    uplift = ranges + lumps + 0.22 * inland - 0.4 * plates.rifting()

    on_land = np.flatnonzero(is_land)
    totals = np.cumsum([weight for _, weight in layout.weights][:LOWLAND])
    counts = np.diff(np.round(totals / (totals[-1] or 1) * len(on_land)), prepend=0).astype(int)
    counts[PLAIN] += len(on_land) - counts.sum()
    tiles = np.full(len(is_land), LOWLAND, np.uint8)
    tiles[on_land[np.argsort(-uplift[on_land], kind="stable")]] = np.arange(LOWLAND).repeat(counts)
    # A mountain's foot would reach across the water beside a small island.
    tiles[land.islands] = np.maximum(tiles[land.islands], HILL)
    return tiles


def _sea_bed(globe: Globe, plates: Plates, is_land: Mask, key: Key) -> Floats:
    offshore = graph_of(globe.tiling).steps_from(is_land)
    shelf = np.interp(plates.collision(3), (0, 0.6), _SHELVES[::-1]) * (
        1 + 0.6 * globe.noise(key, 6)
    )
    deep = ((offshore - shelf) / _SLOPE).clip(0, 1)
    floor = _RIDGE * plates.rifting() - _TRENCH * plates.collision(1) - _ABYSS
    return np.asarray(deep * floor + (1 - deep) * _SHELF * (offshore / 2).clip(0, 1))
