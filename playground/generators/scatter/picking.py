"""Picks a layer's props one by one from candidates in order, for what scattering cannot do.

That is the best of a field, so many for each start, one to a tile, or a band narrower than a cell.
"""

import math

import numpy as np

from playground.core.arrays import Floats, Indices, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import derive, uniform_at
from playground.core.shapes import nearest_strokes
from playground.generators.scatter.placing import Placing
from playground.generators.terrain.ground import at_cells, discs
from playground.recipe.rules.preferences import preference

# For a narrow band: the candidates in each square of its width, in one cell, and in all.
_PER_SQUARE, _MOST_IN_A_CELL, _MOST_CANDIDATES = 2, 256, 2_000_000
# On tiles: the candidates in each square of the spacing, and the fewest in all.
_PER_SPACING, _FEWEST = 4, 24
_FIRST_BATCH = 1024


def pick(placing: Placing) -> Points:
    """The layer's points, without their twins."""
    prop, homes, symmetry = placing.prop, placing.around.homes, placing.around.ground.symmetry
    points, ranks = _candidates(placing)
    most, found = max(prop.most // symmetry.copies, 1), np.empty((0, 2))
    if not (prop.per_start and homes):
        in_part = np.flatnonzero(symmetry.depth(points) >= 0)
        return _spaced(
            placing, points[in_part[np.argsort(ranks[in_part], kind="stable")]], most, found
        )
    ground, nearby = placing.around.ground, placing.recipe.players.nearby
    cells = ground.cells_at(points)
    for player in range(0, len(homes.starts), symmetry.copies):
        times = homes.times()[player][cells]
        own = np.flatnonzero((times <= nearby) & (homes.territories()[cells] == player))
        # With three or six copies, a twin may fall on a cell that its player cannot reach.
        seats = player + np.arange(symmetry.copies)[:, None]
        twins = homes.times()[seats, *ground.cells_at(symmetry.images(points[own]))]
        own = own[(twins <= nearby).all(axis=0)]
        # Unless a field decides, all players have about as far to go.
        order = ranks[own] if prop.prefer else abs(times[own] / nearby - 0.5) + 0.1 * ranks[own]
        found = _spaced(
            placing, points[own[np.argsort(order, kind="stable")]], prop.per_start, found
        )
    return found[:most]


def _candidates(placing: Placing) -> tuple[Points, Floats]:
    """With a rank for each. The lowest are taken first."""
    ground, tiles, density = placing.around.ground, placing.tiles, placing.allowed[0].ravel()
    numbers, preferred = np.flatnonzero(density), preference(placing.prop.prefer)
    if tiles:
        points = tiles.anchors[numbers]
    elif count := _in_each_cell(placing, len(numbers)):
        # By cell, so that a change in one place moves nothing elsewhere.
        labels = np.dstack(np.meshgrid(np.arange(2.0 * count), numbers)).reshape(-1, 2)
        shifts = uniform_at(derive(placing.key, 4), labels).reshape(-1, 2)
        numbers = numbers.repeat(count)
        points = ground.middles(numbers) + 0.998 * (shifts - 0.5) * ground.spacing
    else:
        points = ground.middles(numbers)
    if preferred is None:
        chances = uniform_at(derive(placing.key, 1), 64 * points / ground.spacing)
        ranks = chances / density[numbers]
        if tiles and not placing.prop.per_start:
            # Spacing alone would give every islet and oasis one of each resource.
            share = _PER_SPACING * (ground.tile_width / placing.prop.spacing) ** 2
            kept = np.argsort(ranks, kind="stable")[: max(round(share * len(ranks)), _FEWEST)]
            return points[kept], ranks[kept]
        return points, ranks
    if tiles:
        values = tiles.values(preferred.name, placing.fields)
    else:
        values = at_cells(placing.fields.field(preferred.name)).ravel()
    return points, -preferred.sign * values[numbers].astype(np.float64)


def _in_each_cell(placing: Placing, cells: int) -> int:
    """How many random candidates a cell needs for its narrowest band. 0 if there is none."""
    if not placing.is_in_a_narrow_band:
        return 0
    width = min(placing.prop.spacing, *(rule.band for rule in placing.fine_rules))
    wanted = _PER_SQUARE * (placing.around.ground.spacing / max(width, 1e-3)) ** 2
    return max(min(math.ceil(wanted), _MOST_IN_A_CELL, _MOST_CANDIDATES // max(cells, 1)), 1)


def _spaced(placing: Placing, candidates: Points, count: int, taken: Points) -> Points:
    """Those taken, and up to `count` more. Only as many candidates are tested as that needs."""
    ground, symmetry = placing.around.ground, placing.around.ground.symmetry
    spacing, wanted, first = placing.prop.spacing * symmetry.stretch, len(taken) + count, 0
    while len(taken) < wanted and first < len(candidates):
        batch, first = candidates[first : 4 * first + _FIRST_BATCH], 4 * first + _FIRST_BATCH
        points = np.concatenate([taken, _that_fit(placing, batch)])
        twins = read_only(np.ascontiguousarray(symmetry.images(points).swapaxes(0, 1)))
        chosen, links = np.empty(len(points), np.int32), np.empty(twins.size // 2, np.int32)
        heads = np.full(2 * len(links) + 1, -1, np.int32)
        taken = points[chosen[: _thin(twins, spacing, ground.period, wanted, heads, links, chosen)]]
    return taken


def _that_fit(placing: Placing, points: Points) -> Points:
    ground = placing.around.ground
    avoided = ground.past_the_join(discs(*placing.avoided))
    points = points[nearest_strokes(points, avoided, 0)[0] >= 0]
    if placing.tiles:
        return points
    points = points[ground.symmetry.in_play(points) & placing.is_in_range(points)]
    return ground.with_twins_on(placing.allowed[0] > 0, points)


@kernel
def _thin(
    twins: Points,
    spacing: float,
    period: float,
    most: int,
    heads: Indices,
    links: Indices,
    chosen: Indices,
) -> int:
    """Take each point that keeps its distance from its twins, and from those taken and theirs.

    The points that are taken lie in a hashed grid of linked lists.
    """
    copies, count = twins.shape[1], 0
    across = max(int(period / spacing), 1) if period else 2**30
    width = period / across if period else spacing
    for number in range(len(twins)):
        x, y, is_clear = twins[number, 0, 0], twins[number, 0, 1], True
        for copy in range(1, copies):
            is_clear &= _are_apart(
                x - twins[number, copy, 0], y - twins[number, copy, 1], spacing, period
            )
        for step in range(9):
            column, row = int(x / width) + step % 3 - 1, int(y / spacing) + step // 3 - 1
            other = heads[_slot(column, row, across, len(heads))]
            while is_clear and other >= 0:
                point = twins[other // copies, other % copies]
                is_clear = _are_apart(x - point[0], y - point[1], spacing, period)
                other = links[other]
        if not is_clear:
            continue
        for copy in range(copies):
            point = twins[number, copy]
            slot = _slot(int(point[0] / width), int(point[1] / spacing), across, len(heads))
            links[number * copies + copy], heads[slot] = heads[slot], number * copies + copy
        chosen[count], count = number, count + 1
        if count == most:
            break
    return count


@inlined
def _slot(column: int, row: int, across: int, size: int) -> int:
    return (column % across * 73_856_093 + row * 19_349_663) % size


@inlined
def _are_apart(east: float, south: float, spacing: float, period: float) -> bool:
    if period:
        east = min(abs(east), period - abs(east))
    return east * east + south * south >= spacing * spacing
