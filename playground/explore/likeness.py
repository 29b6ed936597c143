"""How unlike two maps are in plan: in where their water, barriers and high ground lie."""

import numpy as np
from numpy.typing import NDArray

from playground.generators.arena.pinning import LEVEL_STEP
from playground.generators.terrain.ground import at_cells, every_corner
from playground.world import World

Plan = NDArray[np.int8]
"""For each half tile: −2 for water, −1 for a barrier, or else its level above the lowest."""
# In cells.
_BLOCK = 8


def plan_of(world: World) -> Plan:
    """It is so coarse that noise alone hardly changes it."""
    waters, closed = world.pipeline.land.waters, world.pipeline.drawn.passage.closed
    wet, barred, heights = (
        _by_block(each) for each in (every_corner(waters.wet), closed, at_cells(waters.heights))
    )
    is_land = (wet < 0.5) & (barred < 0.5)
    lowest = np.quantile(heights[is_land], 0.1, method="lower") if is_land.any() else 0
    levels = np.rint(
        (heights - lowest) * world.height_scale / (LEVEL_STEP * world.recipe.scale.tile_width)
    )
    return np.select([wet >= 0.5, barred >= 0.5], [-2, -1], levels.clip(0, 100)).astype(np.int8)


def _by_block(cells: np.ndarray) -> np.ndarray:
    rows, columns = (side // _BLOCK for side in cells.shape)
    blocks = cells[: rows * _BLOCK, : columns * _BLOCK].reshape(rows, _BLOCK, columns, _BLOCK)
    return np.asarray(blocks.mean(axis=(1, 3), dtype=np.float64))


def unlikeness(one: Plan, other: Plan) -> float:
    """The share of the map that differs, however one of them is turned or mirrored."""
    views = (np.rot90(side, turns) for side in (other, other.T) for turns in range(4))
    return min(float((one != view).mean()) for view in views if view.shape == one.shape)
