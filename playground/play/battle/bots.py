"""The bots' orders. They see where every squad is, but not where an enemy's is going."""

import numpy as np

from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw
from playground.core.text import marked
from playground.play.battle.state import (
    FAR,
    NOBODY,
    NOON,
    TICKS,
    Board,
    Order,
    Record,
    Rules,
    State,
    across,
    nearest_held,
    roll,
)

TEMPERAMENTS = (marked("bold"), marked("steady"), marked("wary"))
# For each, as percentages: how it values an enemy's post and a threatened one of its own beside a
# free one, and how much of a squad it will lose before that turns home.
_GREED, _CARE, _NERVE = (170, 110, 70), (25, 50, 90), (80, 60, 40)
_WHIM = 50
"""How far a post's value is moved by chance, as a percentage."""
# A march that takes a night out of supply is for when there is little else to do.
_MOST_NIGHTS_OUT, _DREAD = 2, 7
_SPARE_TICKS = 3


@subkernel
def muster(board: Board, state: State) -> None:
    """Each squad's figures, from its living units."""
    for squad in state.squads:
        squad.strength = squad.spread = 0
        for unit in state.units[squad.first : squad.stop]:
            if unit.health <= 0:
                continue
            if not squad.strength:
                squad.x, squad.y, squad.speed = unit.x, unit.y, unit.speed
            squad.strength += 1 + 99 * unit.health // unit.full_health
            squad.speed = min(squad.speed, unit.speed)
            away = max(abs(across(board, squad.x, unit.x)), abs(unit.y - squad.y))
            squad.spread = max(squad.spread, away)
        squad.speed = max(squad.speed * state.hastes[squad.side] // 100, 1)


@subkernel
def command(board: Board, rules: Rules, state: State, tick: int, key: Key) -> None:
    if tick == 0:
        _find_fronts(board, state)
        for squad in state.squads:
            squad.goal, squad.dawn_strength = NOBODY, squad.strength
    for number, squad in enumerate(state.squads):
        if not squad.strength or (tick and squad.order == Order.RETURN):
            continue
        if tick == 0 or (squad.order == Order.ATTACK and state.holders[squad.goal] == squad.side):
            _choose_goal(board, rules, state, squad, tick, draw(key, number))
        home = nearest_held(board, state, squad.side, squad.x, squad.y)
        if squad.goal == NOBODY or _must_turn_home(board, rules, state, squad, home, tick):
            squad.order, squad.goal = Order.RETURN, home


@inlined
def _find_fronts(board: Board, state: State) -> None:
    for post, holder in enumerate(state.holders):
        state.fronts[post] = FAR
        for other, its_holder in enumerate(state.holders):
            time = board.times[other, board.posts[post, 1], board.posts[post, 0]]
            if its_holder != holder:
                state.fronts[post] = min(state.fronts[post], time)


@inlined
def _time_to(board: Board, squad: Record, post: int) -> int:
    return int(np.int64(board.times[post, squad.y, squad.x]) * 100 // squad.speed)


@inlined
def _choose_goal(
    board: Board, rules: Rules, state: State, squad: Record, tick: int, key: Key
) -> None:
    """The post with the most worth for the march and the risk."""
    day, left = TICKS * rules.tick, (TICKS - tick) * rules.tick
    temperament, best, goal = state.temperaments[squad.side], 0, NOBODY
    for post, holder in enumerate(state.holders):
        time = _time_to(board, squad, post)
        # Cells are taken along the way, so there no night is spent out of supply.
        nights = 0 if rules.by_cells or time <= left else time // day
        is_late = not rules.by_cells and time > left and (tick > 0 or nights > _MOST_NIGHTS_OUT)
        if board.times[post, squad.y, squad.x] == FAR or is_late:
            continue
        friends, enemies = _forces_for(board, state, squad, post, day)
        value = 10_000 * int(np.int64(board.appeals[post]))
        if holder == squad.side:
            # Even with no enemy near, a post at the front is a base for tomorrow.
            value = value * _CARE[temperament] // 100 * day // (day + 2 * state.fronts[post])
            value = value * (enemies + squad.strength // 4) // (enemies + friends + squad.strength)
        else:
            value = value * (100 if holder == NOBODY else _GREED[temperament]) // 100
            # Friends make an attack safer, but on a post that nobody guards they are wasted.
            ours = squad.strength + friends
            value = (
                value
                * ours
                // (ours + enemies)
                * (squad.strength + enemies)
                // (ours + friends + enemies)
            )
        value = value * day // (day + time) // (1 + _DREAD * nights)
        value = value * (100 - _WHIM + roll(key, post, 2 * _WHIM + 1))
        if value > best:
            best, goal, squad.stays_out = value, post, nights > 0
    squad.goal = goal
    squad.order = (
        Order.GUARD if goal != NOBODY and state.holders[goal] == squad.side else Order.ATTACK
    )


@inlined
def _forces_for(board: Board, state: State, squad: Record, post: int, day: int) -> tuple[int, int]:
    """The other squads that are bound for a post, and the enemies within half a day of it."""
    friends = enemies = 0
    for other in state.squads:
        if other.side == squad.side:
            friends += other.strength * (other.goal == post and other.first != squad.first)
        else:
            enemies += other.strength * (2 * board.times[post, other.y, other.x] <= day)
    return friends, enemies


@inlined
def _must_turn_home(
    board: Board, rules: Rules, state: State, squad: Record, home: int, tick: int
) -> bool:
    if rules.by_cells and tick > NOON:
        return True
    if home == NOBODY or home == squad.goal:
        return False
    lost = 100 * (squad.dawn_strength - squad.strength)
    if lost > _NERVE[state.temperaments[squad.side]] * squad.dawn_strength:
        return True
    if rules.by_cells or squad.stays_out:
        return False
    left, back = (TICKS - tick) * rules.tick, _time_to(board, squad, home)
    onward = _time_to(board, squad, squad.goal)
    is_last_chance = left <= back + _SPARE_TICKS * rules.tick
    is_stuck = onward > left and back < onward
    return is_last_chance and (is_stuck or bool(squad.is_under_fire and back <= left))
