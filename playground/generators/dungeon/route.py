"""The shortest walk through a plan."""

from itertools import pairwise

import numpy as np

from playground.core.arrays import Indices, Tiles, read_only
from playground.core.compiling import kernel
from playground.generators.dungeon.site import Tile


def walk_through(tiles: Tiles, stops: Indices) -> Indices:
    """Every (column, row) on the shortest way that visits these in turn."""
    width, flat = tiles.shape[1], read_only(tiles.ravel())
    places = (stops[:, 1] * width + stops[:, 0]).tolist()
    sides = np.zeros_like(flat)
    queue, steps = np.empty((2, np.count_nonzero(flat >= Tile.FLOOR)), np.int32)
    legs = [
        steps[: _leg(flat, width, start, end, sides, queue, steps)].copy()
        for start, end in pairwise(places)
    ]
    rows, columns = np.divmod(np.concatenate([places[:1], *legs]).astype(np.int32), width)
    return np.column_stack([columns, rows])


@kernel
def _leg(
    tiles: Tiles, width: int, start: int, end: int, sides: Tiles, queue: Indices, steps: Indices
) -> int:
    """Breadth-first search from the end. Returns the step count, and leaves `sides` clear."""
    moves = (0, -width, 1, width, -1)
    queue[0], sides[end], done, queued = end, 1, 0, 1
    while done < queued and not sides[start]:
        for side in range(1, 5):
            other = queue[done] - moves[side]
            if tiles[other] >= Tile.FLOOR and not sides[other]:
                queue[queued], sides[other] = other, side
                queued += 1
        done += 1
    count, place = 0, start
    while place != end and sides[place]:
        place += moves[sides[place]]
        steps[count] = place
        count += 1
    for place in queue[:queued]:
        sides[place] = 0
    return count
