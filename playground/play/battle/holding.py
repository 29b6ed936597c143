"""Who holds what, and what the night brings."""

from playground.core.arrays import Indices
from playground.core.compiling import inlined, subkernel
from playground.play.battle.state import (
    NOBODY,
    Board,
    Record,
    Rules,
    State,
    is_supplied,
    nearest_held,
)


@inlined
def _sole(sides: int) -> int:
    """The side whose bit alone is set."""
    for side in range(8):
        if sides == 1 << side:
            return side
    return NOBODY


@subkernel
def take_flags(board: Board, state: State) -> None:
    """A post goes to a side that has its radius to itself."""
    for post in range(len(state.at_posts)):
        state.at_posts[post] = 0
    for unit in state.units:
        if unit.health > 0 and board.post_at[unit.y, unit.x] != NOBODY:
            state.at_posts[board.post_at[unit.y, unit.x]] |= 1 << unit.side
    for post, sides in enumerate(state.at_posts):
        if sides and _sole(sides) != NOBODY:
            state.holders[post] = _sole(sides)


@subkernel
def take_cells(board: Board, state: State) -> None:
    """A cell, and any post in it, goes to a side that alone has a unit in it or next to it."""
    rows, columns = state.owners.shape
    for row in range(rows):
        for column in range(columns):
            state.at_blocks[row, column] = 0
    for unit in state.units:
        if unit.health <= 0:
            continue
        x, y = board.block_columns[unit.x], board.block_rows[unit.y]
        for row in range(max(y - 1, 0), min(y + 2, rows)):
            for column in range(x - 1, x + 2):
                if board.wrap or 0 <= column < columns:
                    state.at_blocks[row, column % columns] |= 1 << unit.side
    for row in range(rows):
        for column in range(columns):
            if state.at_blocks[row, column] and _sole(state.at_blocks[row, column]) != NOBODY:
                state.owners[row, column] = _sole(state.at_blocks[row, column])
    for post in range(len(state.holders)):
        x, y = board.posts[post, 0], board.posts[post, 1]
        state.holders[post] = state.owners[board.block_rows[y], board.block_columns[x]]


@inlined
def wound(unit: Record, damage: int, losses: Indices, scale: int) -> None:
    """`losses` counts the dead in each square of `scale` cells."""
    if 0 < unit.health <= damage:
        losses[unit.y // scale, unit.x // scale] += 1
    unit.health = max(unit.health - damage, 0)


@subkernel
def pass_night(board: Board, rules: Rules, state: State, losses: Indices, scale: int) -> None:
    for unit in state.units:
        if unit.health <= 0:
            continue
        if is_supplied(board, rules, state, unit.side, unit.x, unit.y):
            unit.health = min(
                unit.health + unit.full_health * rules.healing // 100, unit.full_health
            )
        else:
            wound(unit, unit.full_health * rules.withering // 100, losses, scale)
    for post, holder in enumerate(state.holders):
        if holder != NOBODY:
            state.scores[holder] += board.worth[post]


@subkernel
def reinforce(board: Board, rules: Rules, state: State) -> None:
    """Squads in supply take turns. One that was wiped out forms again near its start."""
    each = len(state.squads) // len(board.starts)
    for side, start in enumerate(board.starts):
        base = nearest_held(board, state, side, board.posts[start, 0], board.posts[start, 1])
        squads, left = state.squads[side * each : (side + 1) * each], rules.reinforcements
        for squad in squads:
            if not squad.strength and base != NOBODY:
                squad.x, squad.y = board.posts[base, 0], board.posts[base, 1]
        turn = idle = 0
        while left and idle < each and base != NOBODY:
            squad, turn, idle = squads[turn % each], turn + 1, idle + 1
            if not is_supplied(board, rules, state, side, squad.x, squad.y):
                continue
            for unit in state.units[squad.first : squad.stop]:
                if unit.health <= 0:
                    enlist(unit, squad.x, squad.y)
                    left, idle = left - 1, 0
                    break


@inlined
def enlist(unit: Record, x: int, y: int) -> None:
    unit.x, unit.y, unit.health, unit.target = x, y, unit.full_health, NOBODY
    unit.spare_time = unit.wounds = unit.is_dug_in = 0
