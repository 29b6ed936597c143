"""Footpaths from props to the nearest road."""

import numpy as np

from playground.core.arrays import Field, Mask, Points
from playground.core.shapes import relaxed
from playground.generators.pathfinding import cheapest_paths
from playground.generators.terrain.ground import Ground

_SMOOTHING_PASSES = 3


def lay_paths(ground: Ground, costs: Field, on_road: Mask, starts: Points) -> list[Points | None]:
    """Each start's line, or None if it has no way. One that meets an earlier path ends there."""
    if not on_road.any():
        return [None] * len(starts)
    tree = cheapest_paths(costs, np.flatnonzero(on_road).astype(np.int32), ground.wrap)
    cells, trodden = ground.numbers_at(starts), dict[int, Points]()
    lines: list[Points | None] = []
    for start, cell, cost in zip(starts, cells.tolist(), tree.cost_at(cells), strict=True):
        if not np.isfinite(cost):
            lines.append(None)
            continue
        path = tree.path_from(cell)
        path = path[: next((at + 1 for at, each in enumerate(path) if each in trodden), None)]
        line = ground.middles(np.array([*path, path[-1]][: max(len(path), 2)]))
        line[0], line[-1] = start, trodden.get(path[-1], line[-1])
        if ground.wrap:
            line[:, 0] = np.unwrap(line[:, 0], period=ground.period)
        line = relaxed(line, _SMOOTHING_PASSES)
        trodden.update(zip(path, ground.on_map(line), strict=False))
        lines.append(line)
    return lines
