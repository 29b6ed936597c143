"""The bots' orders. They see where every squad is, and where all but an enemy's is going."""

import numpy as np

from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw
from playground.core.text import marked
from playground.play.battle.state import (
    FAR,
    NOBODY,
    NOON,
    TICKS,
    BattleGrid,
    Order,
    Record,
    Rules,
    State,
    are_allied,
    column_offset,
    nearest_held,
    roll,
)

TEMPERAMENTS = (marked("bold"), marked("steady"), marked("wary"))
# By temperament, as percentages: the value of an enemy's post and of a threatened friendly one,
# relative to a neutral one, and the losses at which a squad retreats.
_AGGRESSION, _DEFENCE, _RETREAT_LOSSES = (170, 110, 70), (25, 50, 90), (80, 60, 40)
_JITTER = 50
"""How far a post's value is moved by chance, as a percentage."""
# Each night out of supply cuts a goal's value sharply, so such marches are a last resort.
_MAX_NIGHTS_OUT, _NIGHT_OUT_PENALTY = 2, 7
_SPARE_TICKS = 3


@subkernel
def update_squads(grid: BattleGrid, state: State) -> None:
    """Recompute each squad's position, strength, speed and spread from its living units."""
    for squad in state.squads:
        squad.strength = squad.spread = 0
        for unit in state.units[squad.first : squad.stop]:
            if unit.health <= 0:
                continue
            if not squad.strength:
                squad.x, squad.y, squad.speed = unit.x, unit.y, unit.speed
            squad.strength += 1 + 99 * unit.health // unit.full_health
            squad.speed = min(squad.speed, unit.speed)
            away = max(abs(column_offset(grid, squad.x, unit.x)), abs(unit.y - squad.y))
            squad.spread = max(squad.spread, away)
        squad.speed = max(squad.speed * state.speed_factors[squad.side] // 100, 1)


@subkernel
def command(grid: BattleGrid, rules: Rules, state: State, tick: int, key: Key) -> None:
    if tick == 0:
        _find_fronts(grid, state)
        for squad in state.squads:
            squad.goal, squad.dawn_strength = NOBODY, squad.strength
    # Allies heed each other's goals, so chance decides in which order they choose.
    sides, each = len(grid.starts), len(state.squads) // len(grid.starts)
    first, way = divmod(roll(key, len(state.squads), 2 * sides), 2)
    for turn in range(sides):
        side = (first + (turn if way else sides - turn)) % sides
        for number in range(side * each, (side + 1) * each):
            _order(grid, rules, state, state.squads[number], tick, draw(key, number))


@inlined
def _order(
    grid: BattleGrid, rules: Rules, state: State, squad: Record, tick: int, key: Key
) -> None:
    if not squad.strength or (tick and squad.order == Order.RETURN):
        return
    if tick == 0 or (squad.order == Order.ATTACK and _is_held(grid, state, squad, squad.goal)):
        _choose_goal(grid, rules, state, squad, tick, key)
    if squad.goal == NOBODY or _must_retreat(grid, rules, state, squad, tick):
        squad.order, squad.goal = Order.RETURN, _home(grid, state, squad)


@inlined
def _home(grid: BattleGrid, state: State, squad: Record) -> int:
    return nearest_held(grid, state, squad.side, squad.x, squad.y)


@inlined
def _is_held(grid: BattleGrid, state: State, squad: Record, post: int) -> bool:
    return are_allied(grid, squad.side, state.holders[post])


@inlined
def _find_fronts(grid: BattleGrid, state: State) -> None:
    for post, holder in enumerate(state.holders):
        state.fronts[post] = FAR
        for other, its_holder in enumerate(state.holders):
            time = grid.times[other, grid.posts[post, 1], grid.posts[post, 0]]
            if not are_allied(grid, holder, its_holder):
                state.fronts[post] = min(state.fronts[post], time)


@inlined
def _time_to(grid: BattleGrid, squad: Record, post: int) -> int:
    return int(np.int64(grid.times[post, squad.y, squad.x]) * 100 // squad.speed)


@inlined
def _choose_goal(
    grid: BattleGrid, rules: Rules, state: State, squad: Record, tick: int, key: Key
) -> None:
    """Utility AI: score each post by its value, the march and the risk, and pick the best."""
    day, left = TICKS * rules.tick, (TICKS - tick) * rules.tick
    temperament, best, goal = state.temperaments[squad.side], 0, NOBODY
    for post, holder in enumerate(state.holders):
        time = _time_to(grid, squad, post)
        # Cells are taken along the way, so there no night is spent out of supply.
        nights = 0 if rules.by_cells or time <= left else time // day
        is_late = not rules.by_cells and time > left and (tick > 0 or nights > _MAX_NIGHTS_OUT)
        if grid.times[post, squad.y, squad.x] == FAR or is_late:
            continue
        friends, enemies = _forces_for(grid, state, squad, post, day)
        value = 10_000 * int(np.int64(grid.priorities[post]))
        if _is_held(grid, state, squad, post):
            # Even with no enemy near, a post at the front is a base for tomorrow.
            value = value * _DEFENCE[temperament] // 100 * day // (day + 2 * state.fronts[post])
            value = value * (enemies + squad.strength // 4) // (enemies + friends + squad.strength)
        else:
            value = value * (100 if holder == NOBODY else _AGGRESSION[temperament]) // 100
            # Friends make an attack safer, but on a post that nobody guards they are wasted.
            ours = squad.strength + friends
            value = value * ours // (ours + enemies)
            value = value * (squad.strength + enemies) // (ours + friends + enemies)
        value = value * day // (day + time) // (1 + _NIGHT_OUT_PENALTY * nights)
        value = value * (100 - _JITTER + roll(key, post, 2 * _JITTER + 1))
        if value > best:
            best, goal, squad.stays_out = value, post, nights > 0
    is_held = goal != NOBODY and _is_held(grid, state, squad, goal)
    squad.goal, squad.order = goal, Order.GUARD if is_held else Order.ATTACK


@inlined
def _forces_for(
    grid: BattleGrid, state: State, squad: Record, post: int, day: int
) -> tuple[int, int]:
    """The other squads that are bound for a post, and the enemies within half a day of it."""
    friends = enemies = 0
    for other in state.squads:
        if are_allied(grid, squad.side, other.side):
            friends += other.strength * (other.goal == post and other.first != squad.first)
        else:
            enemies += other.strength * (2 * grid.times[post, other.y, other.x] <= day)
    return friends, enemies


@inlined
def _must_retreat(grid: BattleGrid, rules: Rules, state: State, squad: Record, tick: int) -> bool:
    if rules.by_cells and tick > NOON:
        return True
    lost = 100 * (squad.dawn_strength - squad.strength)
    is_beaten = lost > _RETREAT_LOSSES[state.temperaments[squad.side]] * squad.dawn_strength
    left, onward = (TICKS - tick) * rules.tick, _time_to(grid, squad, squad.goal)
    fears_dusk = not (rules.by_cells or squad.stays_out) and (onward > left or squad.is_under_fire)
    if not (is_beaten or fears_dusk):
        return False
    home = _home(grid, state, squad)
    if home == NOBODY or home == squad.goal:
        return False
    back = _time_to(grid, squad, home)
    is_last_chance = left <= back + _SPARE_TICKS * rules.tick
    is_stuck = onward > left and back < onward
    return is_beaten or (
        is_last_chance and (is_stuck or bool(squad.is_under_fire and back <= left))
    )
