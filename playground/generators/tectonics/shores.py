"""Holds a coast to its tiles, so that noise neither cuts an isthmus nor closes a strait."""

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points, read_only
from playground.core.compiling import kernel
from playground.core.shapes import on_circle
from playground.core.tiling import Tiling
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.tile_graph import graph_of
from playground.recipe.sections.water import SEA_LEVEL

# In tiles: where a tile's heights are read, and how far a correction reaches.
_PROBES = read_only(
    np.vstack([(0, 0), *(r * on_circle(np.arange(n) / n) for r, n in ((0.22, 6), (0.43, 12)))])
)
_REACH = 0.95
# This many probes may be on the wrong side of the shore. The others clear it by a margin, in units.
_STRAYS, _MARGIN = 5, 0.008
_ROUNDS = 4


def hold_shores(heights: Field, is_land: Mask, tiling: Tiling, size: int) -> None:
    """In place: raise or sink each tile until most of it is on its side of the usual sea level."""
    graph, is_land = graph_of(tiling), is_land.ravel()
    is_coastal = graph.beside(graph.beside(is_land) & graph.beside(~is_land))
    centres, signs = tiling.centres().reshape(-1, 2)[is_coastal], 2.0 * is_land[is_coastal] - 1
    grid = centres * size, signs, _PROBES * size, _REACH * size, tiling.wrap
    # One tile's correction may undo its neighbour's, so they are repeated. A draft needs only one.
    for _ in range(_ROUNDS if size == WORKING_SIZE else 1):
        _hold(heights, *grid, np.empty(len(_PROBES)))
    if tiling.wrap:
        heights[:, -1] = heights[:, 0]


@kernel
def _hold(
    heights: Field,
    centres: Points,
    signs: Floats,
    probes: Points,
    reach: float,
    wrap: bool,
    ranked: Floats,
) -> None:
    rows, columns = len(heights), heights.shape[1] - wrap
    for tile in range(len(centres)):
        x, y, sign, strays = centres[tile, 0], centres[tile, 1], signs[tile], 0
        for number in range(len(probes)):
            row = min(max(int(y + probes[number, 1] + 0.5), 0), rows - 1)
            column = int(x + probes[number, 0] + 0.5)
            column = column - columns if wrap and column >= columns else min(column, columns - 1)
            clear = sign * (heights[row, column] - SEA_LEVEL)
            if clear < _MARGIN:
                at, strays = strays, strays + 1
                while at and ranked[at - 1] > clear:
                    ranked[at], at = ranked[at - 1], at - 1
                ranked[at] = clear
        if strays <= _STRAYS:
            continue
        # The bump is made taller than needed, since the deciding probe lies off its peak.
        change = 1.6 * sign * (_MARGIN - ranked[_STRAYS])
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, rows)):
            for across in range(int(x - reach) - 1, int(x + reach) + 1):
                share = 1 - ((across - x) ** 2 + (row - y) ** 2) / (reach * reach)
                if share > 0 and (wrap or 0 <= across < columns):
                    heights[row, across % columns] += change * share * share
