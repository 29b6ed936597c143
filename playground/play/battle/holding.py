"""Capturing flags and cells, and each night's healing, attrition, scoring and reinforcements."""

from playground.core.arrays import Indices
from playground.core.compiling import inlined, subkernel
from playground.play.battle.state import (
    NOBODY,
    BattleGrid,
    Record,
    Rules,
    State,
    are_allied,
    is_supplied,
    nearest_held,
)


@inlined
def _next_holder(grid: BattleGrid, holder: int, present: int) -> int:
    """`present` has a bit for each side. One captures a place if no enemy of its is there too."""
    taker = NOBODY
    for side in range(len(grid.starts) if present else 0):
        if present >> side & 1:
            if taker == NOBODY:
                taker = side
            elif not are_allied(grid, side, taker):
                return holder
    return holder if taker == NOBODY or are_allied(grid, taker, holder) else taker


@subkernel
def take_flags(grid: BattleGrid, state: State) -> None:
    """A side captures a post when only its team has units in the post's radius."""
    for post in range(len(state.at_posts)):
        state.at_posts[post] = 0
    for unit in state.units:
        if unit.health > 0 and grid.post_at[unit.y, unit.x] != NOBODY:
            state.at_posts[grid.post_at[unit.y, unit.x]] |= 1 << unit.side
    for post, sides in enumerate(state.at_posts):
        state.holders[post] = _next_holder(grid, state.holders[post], sides)


@subkernel
def take_cells(grid: BattleGrid, state: State) -> None:
    """A side captures a cell, and any post in it, when only its team is in or next to it."""
    rows, columns = state.owners.shape
    for row in range(rows):
        for column in range(columns):
            state.at_blocks[row, column] = 0
    for unit in state.units:
        if unit.health <= 0:
            continue
        x, y = grid.block_columns[unit.x], grid.block_rows[unit.y]
        for row in range(max(y - 1, 0), min(y + 2, rows)):
            for column in range(x - 1, x + 2):
                if grid.wrap or 0 <= column < columns:
                    state.at_blocks[row, column % columns] |= 1 << unit.side
    for row in range(rows):
        for column in range(columns):
            owner, present = state.owners[row, column], state.at_blocks[row, column]
            state.owners[row, column] = _next_holder(grid, owner, present)
    for post in range(len(state.holders)):
        x, y = grid.posts[post, 0], grid.posts[post, 1]
        state.holders[post] = state.owners[grid.block_rows[y], grid.block_columns[x]]


@inlined
def take_damage(unit: Record, damage: int, losses: Indices, scale: int) -> None:
    """`losses` counts the dead in each square of `scale` cells."""
    if 0 < unit.health <= damage:
        losses[unit.y // scale, unit.x // scale] += 1
    unit.health = max(unit.health - damage, 0)


@subkernel
def pass_night(grid: BattleGrid, rules: Rules, state: State, losses: Indices, scale: int) -> None:
    for unit in state.units:
        if unit.health <= 0:
            continue
        if is_supplied(grid, rules, state, unit.side, unit.x, unit.y):
            healed = unit.health + unit.full_health * rules.healing // 100
            unit.health = min(healed, unit.full_health)
        else:
            take_damage(unit, unit.full_health * rules.withering // 100, losses, scale)
    for post, holder in enumerate(state.holders):
        if holder != NOBODY:
            state.scores[holder] += grid.worth[post]


@subkernel
def reinforce(grid: BattleGrid, rules: Rules, state: State) -> None:
    """Squads in supply get new units in turn. One that was wiped out forms again near its start."""
    each = len(state.squads) // len(grid.starts)
    for side, start in enumerate(grid.starts):
        base = nearest_held(grid, state, side, grid.posts[start, 0], grid.posts[start, 1])
        squads, left = state.squads[side * each : (side + 1) * each], rules.reinforcements
        for squad in squads:
            if not squad.strength and base != NOBODY:
                squad.x, squad.y = grid.posts[base, 0], grid.posts[base, 1]
        turn = idle = 0
        while left and idle < each and base != NOBODY:
            squad, turn, idle = squads[turn % each], turn + 1, idle + 1
            if not is_supplied(grid, rules, state, side, squad.x, squad.y):
                continue
            for unit in state.units[squad.first : squad.stop]:
                if unit.health <= 0:
                    spawn(unit, squad.x, squad.y)
                    left, idle = left - 1, 0
                    break


@inlined
def spawn(unit: Record, x: int, y: int) -> None:
    unit.x, unit.y, unit.health, unit.target = x, y, unit.full_health, NOBODY
    unit.spare_time = unit.wounds = unit.is_dug_in = unit.seen_by = unit.sighted_by = 0
