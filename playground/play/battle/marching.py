"""Moving by the travel model. A unit's step depends on no enemy's, so all move at once."""

import numpy as np

from playground.core.arrays import Indices
from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw
from playground.play.battle.state import (
    EAST_STEPS,
    NOBODY,
    SOUTH_STEPS,
    BattleGrid,
    Order,
    Record,
    Rules,
    State,
    is_supplied,
    roll,
    wrap_column,
)

_LEAD_TICKS = 2
"""How far a unit may get ahead of its squad's rear."""
_DIAGONAL = 181
"""√2, in 128ths."""
# In centimetres of height: what 1% of cover is worth to a resting unit, and what it may give up.
_COVER_WORTH, _SLACK = 5, 60


@subkernel
def march(
    grid: BattleGrid, rules: Rules, state: State, traffic: Indices, scale: int, key: Key
) -> None:
    """`traffic` counts the steps into each square of `scale` cells."""
    for squad in state.squads:
        if not squad.strength:
            continue
        squad.rear = 0
        for unit in state.units[squad.first : squad.stop]:
            if unit.health > 0 and unit.target == NOBODY and squad.goal != NOBODY:
                squad.rear = max(squad.rear, grid.times[squad.goal, unit.y, unit.x])
        for number in range(squad.first, squad.stop):
            unit = state.units[number]
            if unit.health <= 0:
                continue
            unit.is_dug_in = _has_arrived(grid, rules, state, squad, unit.x, unit.y)
            if unit.target != NOBODY:
                continue
            if unit.is_dug_in:
                _reposition(grid, rules, state, squad, unit, draw(key, number))
            elif squad.order == Order.RETURN or not _is_ahead(grid, rules, squad, unit):
                _advance(grid, rules, state, squad, unit, traffic, scale, draw(key, number))


@inlined
def _has_arrived(
    grid: BattleGrid, rules: Rules, state: State, squad: Record, x: int, y: int
) -> bool:
    if squad.order == Order.RETURN:
        return squad.goal == NOBODY or is_supplied(grid, rules, state, squad.side, x, y)
    return bool(grid.post_at[y, x] == squad.goal)


@inlined
def _is_ahead(grid: BattleGrid, rules: Rules, squad: Record, unit: Record) -> bool:
    return bool(grid.times[squad.goal, unit.y, unit.x] + _LEAD_TICKS * rules.tick < squad.rear)


@inlined
def _reposition(
    grid: BattleGrid, rules: Rules, state: State, squad: Record, unit: Record, key: Key
) -> None:
    """Take a random step if the ground there is about as good, so units spread out and uphill."""
    direction = roll(key, 0, 4)
    x = wrap_column(grid, unit.x + EAST_STEPS[direction])
    y = min(max(unit.y + SOUTH_STEPS[direction], 0), len(grid.costs) - 1)
    gain = grid.heights[y, x] - grid.heights[unit.y, unit.x]
    gain += _COVER_WORTH * (grid.cover[y, x] - grid.cover[unit.y, unit.x])
    is_open = 0 < grid.costs[y, x] <= 2 * rules.tick
    if is_open and gain > -_SLACK and _has_arrived(grid, rules, state, squad, x, y):
        unit.x, unit.y = x, y
    unit.spare_time = 0


@inlined
def _advance(
    grid: BattleGrid,
    rules: Rules,
    state: State,
    squad: Record,
    unit: Record,
    traffic: Indices,
    scale: int,
    key: Key,
) -> None:
    """A step is taken at once and paid for after, so a slow one costs the next ticks."""
    unit.spare_time += max(rules.tick * unit.speed * state.speed_factors[unit.side] // 100**2, 1)
    steps = 0
    while unit.spare_time > 0:
        x, y, cost = _next_step(grid, grid.times[squad.goal], unit.x, unit.y, draw(key, steps))
        if not cost or _has_arrived(grid, rules, state, squad, unit.x, unit.y):
            unit.spare_time = 0
            break
        unit.x, unit.y, unit.spare_time, steps = x, y, unit.spare_time - cost, steps + 1
        traffic[y // scale, x // scale] += 1


@inlined
def _next_step(grid: BattleGrid, times: Indices, x: int, y: int, bits: Key) -> tuple[int, int, int]:
    """The next cell down the flow field, and the time that the step takes; 0 if there is none.

    Each neighbour's time is jittered, so that a squad fans out where that costs nothing.
    """
    here, own_cost, last_row = times[y, x], grid.costs[y, x], len(times) - 1
    best, to_x, to_y, cost = 0, x, y, 0
    for direction in range(8):
        column = wrap_column(grid, x + EAST_STEPS[direction])
        row = min(max(y + SOUTH_STEPS[direction], 0), last_row)
        if times[row, column] >= here:
            continue
        step = (own_cost + grid.costs[row, column]) * (128 if direction < 4 else _DIAGONAL) >> 8
        if direction >= 4 and not (grid.costs[y, column] or grid.costs[row, x]):
            continue
        total = 64 * (times[row, column] + step) + own_cost * (np.int64(bits) >> 4 * direction & 15)
        if not cost or total < best:
            best, to_x, to_y, cost = total, column, row, step
    return to_x, to_y, cost
