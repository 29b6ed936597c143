"""Shooting. All shots of a tick are fired before any takes effect."""

import numpy as np

from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw
from playground.play.battle.state import (
    NOBODY,
    Board,
    Order,
    Record,
    Rules,
    State,
    across,
    on_board,
    roll,
)

# A unit looks at so many enemies, so a crowd costs no more for each than a handful does.
_GLANCES = 4
_MOST_SAMPLES = 32
_FULL_HEIGHT = 1000
"""Centimetres above its target at which a shot has all of the height bonus."""
_DUG_IN = 25
"""The percentage of damage spared by a unit that holds its ground."""


@subkernel
def shoot(board: Board, rules: Rules, state: State, key: Key) -> None:
    for squad in state.squads:
        squad.is_under_fire = False
    for squad in state.squads:
        contacts = _find_contacts(board, rules, state, squad) if squad.strength else 0
        for number in range(squad.first, squad.stop):
            unit = state.units[number]
            if (
                not contacts
                or unit.health <= 0
                or (squad.order == Order.RETURN and not unit.is_dug_in)
            ):
                unit.target = NOBODY
                continue
            own_key = draw(key, number)
            unit.target = _aim(board, rules, state, unit, contacts, own_key)
            if unit.target != NOBODY:
                target = state.units[unit.target]
                target.wounds += _damage(
                    board, rules, unit, target, state.skills[unit.side], own_key
                )
                state.squads[target.squad].is_under_fire = True


@inlined
def _find_contacts(board: Board, rules: Rules, state: State, squad: Record) -> int:
    count = 0
    for number, other in enumerate(state.squads):
        apart = max(abs(across(board, squad.x, other.x)), abs(squad.y - other.y))
        if (
            other.side != squad.side
            and other.strength
            and apart <= squad.spread + other.spread + rules.longest_range
        ):
            state.contacts[count] = number
            count += 1
    return count


@inlined
def _aim(board: Board, rules: Rules, state: State, unit: Record, contacts: int, key: Key) -> int:
    """Its last target, or else the first that it can hit of a few picked by chance."""
    if board.cover[unit.y, unit.x] < 0 and not unit.is_dug_in:
        return NOBODY  # Nobody stops to shoot on a crossing.
    candidate = int(np.int64(unit.target))
    for glance in range(_GLANCES + 1):
        if glance:
            squad = state.squads[state.contacts[roll(key, 2 * glance, contacts)]]
            candidate = squad.first + roll(key, 2 * glance + 1, squad.stop - squad.first)
        if candidate != NOBODY and _can_hit(board, rules, unit, state.units[candidate]):
            return candidate
    return NOBODY


@inlined
def _can_hit(board: Board, rules: Rules, unit: Record, target: Record) -> bool:
    east, south = across(board, unit.x, target.x), target.y - unit.y
    if target.health <= 0 or east * east + south * south > unit.squared_range:
        return False
    eye = board.heights[unit.y, unit.x] + rules.eye
    rise = board.heights[target.y, target.x] + rules.target - eye
    samples = min(max(abs(east), abs(south)), _MOST_SAMPLES)
    for sample in range(1, samples):
        x = on_board(board, unit.x + _part(east, sample, samples))
        y = unit.y + _part(south, sample, samples)
        if (board.tops[y, x] - eye) * samples > rise * sample:
            return False
    return True


@inlined
def _part(length: int, share: int, whole: int) -> int:
    """Rounded the same way either side of 0, so that a line and its mirror image agree."""
    part = int(np.uint32(2 * abs(length) * share + whole) // np.uint32(2 * whole))
    return part if length > 0 else -part


@inlined
def _damage(board: Board, rules: Rules, unit: Record, target: Record, skill: int, key: Key) -> int:
    above = board.heights[unit.y, unit.x] - board.heights[target.y, target.x]
    height = 100 + rules.height_bonus * min(max(above, -_FULL_HEIGHT), _FULL_HEIGHT) // _FULL_HEIGHT
    cover = 100 - rules.cover * board.cover[target.y, target.x] // 100
    luck = roll(key, 0, 2 * skill + 1)
    return int(unit.damage * luck * height * cover * (100 - _DUG_IN * target.is_dug_in) // 100**4)
