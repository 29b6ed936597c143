"""Shooting. All shots of a tick are fired before any takes effect."""

import numpy as np

from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw
from playground.play.battle.state import (
    NOBODY,
    BattleGrid,
    Order,
    Record,
    Rules,
    State,
    are_allied,
    column_offset,
    roll,
    wrap_column,
)

# A unit tries only this many random targets, so its cost does not grow with the crowd.
_TARGET_TRIES = 4
_MAX_SAMPLES = 32
_FULL_HEIGHT = 1000
"""Centimetres above its target at which a shot has all of the height bonus."""
_DUG_IN = 25
"""The percentage of damage spared by a unit that holds its ground."""


@subkernel
def shoot(grid: BattleGrid, rules: Rules, state: State, key: Key) -> None:
    for squad in state.squads:
        squad.is_under_fire = False
    for squad in state.squads:
        contacts = _find_contacts(grid, rules, state, squad) if squad.strength else 0
        for number in range(squad.first, squad.stop):
            unit = state.units[number]
            is_retreating = squad.order == Order.RETURN and not unit.is_dug_in
            if not contacts or unit.health <= 0 or is_retreating:
                unit.target = NOBODY
                continue
            own_key = draw(key, number)
            unit.target = _aim(grid, rules, state, unit, contacts, own_key)
            if unit.target != NOBODY:
                target, skill = state.units[unit.target], state.skills[unit.side]
                target.wounds += _damage(grid, rules, unit, target, skill, own_key)
                state.squads[target.squad].is_under_fire = True


@inlined
def _find_contacts(grid: BattleGrid, rules: Rules, state: State, squad: Record) -> int:
    count = 0
    for number, other in enumerate(state.squads):
        apart = max(abs(column_offset(grid, squad.x, other.x)), abs(squad.y - other.y))
        reach = squad.spread + other.spread + rules.longest_range
        if apart <= reach and other.strength and not are_allied(grid, squad.side, other.side):
            state.contacts[count] = number
            count += 1
    return count


@inlined
def _aim(
    grid: BattleGrid, rules: Rules, state: State, unit: Record, contacts: int, key: Key
) -> int:
    """Its last target, or else the first that it can hit of a few picked by chance."""
    if grid.cover[unit.y, unit.x] < 0 and not unit.is_dug_in:
        return NOBODY  # Nobody stops to shoot on a crossing.
    candidate = int(np.int64(unit.target))
    for attempt in range(_TARGET_TRIES + 1):
        if attempt:
            squad = state.squads[state.contacts[roll(key, 2 * attempt, contacts)]]
            candidate = squad.first + roll(key, 2 * attempt + 1, squad.stop - squad.first)
        if candidate != NOBODY and _can_hit(grid, rules, unit, state.units[candidate]):
            return candidate
    return NOBODY


@inlined
def _can_hit(grid: BattleGrid, rules: Rules, unit: Record, target: Record) -> bool:
    """It must be in range, and in the sight of this unit or, a tick ago, of an ally's."""
    east, south = column_offset(grid, unit.x, target.x), target.y - unit.y
    if target.health <= 0 or east * east + south * south > unit.squared_range:
        return False
    if _is_in_sight(grid, rules, unit, target, east, south):
        target.sighted_by |= 1 << unit.side
        return True
    return bool(target.seen_by & unit.allies)


@inlined
def _is_in_sight(
    grid: BattleGrid, rules: Rules, unit: Record, target: Record, east: int, south: int
) -> bool:
    eye = grid.heights[unit.y, unit.x] + rules.eye
    rise = grid.heights[target.y, target.x] + rules.target - eye
    samples = min(max(abs(east), abs(south)), _MAX_SAMPLES)
    for sample in range(1, samples):
        x = wrap_column(grid, unit.x + _scaled(east, sample, samples))
        y = unit.y + _scaled(south, sample, samples)
        if (grid.tops[y, x] - eye) * samples > rise * sample:
            return False
    return True


@inlined
def _scaled(length: int, share: int, whole: int) -> int:
    """length × share ÷ whole, rounded symmetrically about 0 so that mirrored lines agree."""
    part = int(np.uint32(2 * abs(length) * share + whole) // np.uint32(2 * whole))
    return part if length > 0 else -part


@inlined
def _damage(
    grid: BattleGrid, rules: Rules, unit: Record, target: Record, skill: int, key: Key
) -> int:
    above = grid.heights[unit.y, unit.x] - grid.heights[target.y, target.x]
    height = 100 + rules.height_bonus * min(max(above, -_FULL_HEIGHT), _FULL_HEIGHT) // _FULL_HEIGHT
    cover = 100 - rules.cover * grid.cover[target.y, target.x] // 100
    luck = roll(key, 0, 2 * skill + 1)
    return int(unit.damage * luck * height * cover * (100 - _DUG_IN * target.is_dug_in) // 100**4)
