"""Why there is no route between two points."""

import numpy as np

from playground.core.arrays import Mask, Points
from playground.core.text import tr
from playground.generators.features.drawing import Passage
from playground.generators.pathfinding import MAX_COST, cheapest_paths
from playground.play.tactics.movement import Movement


def why_no_route(movement: Movement, passage: Passage, max_slope: float, ends: Points) -> str:
    """Name what an end stands on, or else what blocks the path with the fewest closed cells."""
    ground, passable = movement.ground, movement.passable
    causes: dict[str, Mask] = {
        tr("a drawn cliff"): passage.cliffs,
        tr("a drawn river with no crossing"): passage.closed,
        tr("open water"): movement.at_sea,
        tr("ground steeper than travel.max_slope"): ~ground.no_steeper_than(max_slope),
        tr("a river, since travel.river_speed is 0"): ~ground.dry,
        tr("woods, a biome or props that cannot be crossed"): ~passable,
    }

    def named(cells: np.ndarray) -> str:
        first_that_holds = np.argmax([cause.flat[cells] for cause in causes.values()], axis=0)
        names = list(causes)
        return tr("; ").join(names[each] for each in dict.fromkeys(first_that_holds.tolist()))

    start, end = ground.numbers_at(ends)[:, None]
    if not passable.flat[start].all():
        return tr("No one can stand where it starts: {causes}.", causes=named(start))
    if not passable.flat[end].all():
        return tr("No one can stand where it ends: {causes}.", causes=named(end))
    costs = np.where(passable, np.float32(1), np.float32(MAX_COST))
    path = np.array(cheapest_paths(costs, end, ground.wrap).path_from(int(start[0])))
    # A path that is blocked only diagonally passes between the cells that block it.
    rows, columns = np.unravel_index(path, passable.shape)
    beside = np.ravel_multi_index((rows[:-1], columns[1:]), passable.shape)
    closed = path[~passable.flat[path]]
    closed = closed if len(closed) else beside[~passable.flat[beside]]
    return tr("What bars the way: {causes}.", causes=named(closed))
