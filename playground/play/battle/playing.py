"""The main loop of a match."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Indices
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.random import Key, draw
from playground.play.battle.bots import TEMPERAMENTS, command, update_squads
from playground.play.battle.fighting import shoot
from playground.play.battle.holding import (
    pass_night,
    reinforce,
    spawn,
    take_cells,
    take_damage,
    take_flags,
)
from playground.play.battle.marching import march
from playground.play.battle.state import (
    NOBODY,
    NOON,
    TICKS,
    BattleGrid,
    Rules,
    State,
    is_supplied,
    roll,
)
from playground.recipe.sections.play import MAX_PLAYERS

FRAMES = TICKS + 1
"""In a day: one at dawn, and one after each tick."""
FILMED = ("x", "y", "health", "order", "goal", "is_supplied", "target")
_TEMPERAMENT_COUNT = len(TEMPERAMENTS)
_BOTS = 0
"""The index at which a seed is drawn to pick the bots. Later indices are for the days."""


class Heat(NamedTuple):
    traffic: Indices
    losses: Indices
    scale: int  # cells across each of their squares


class Results(NamedTuple):
    """A row for each match."""

    winners: Indices
    days: Indices
    scores: NDArray[np.int64]
    survivors: Indices
    temperaments: Indices
    skills: Indices


class Film(NamedTuple):
    """A replay, with one more frame after the last night. Empty arrays turn recording off."""

    units: NDArray[np.int16]  # (frames, units, FILMED), with health as a percentage
    holders: NDArray[np.int8]  # (frames, posts)
    owners: NDArray[np.int8]  # the control cells at first, and after each noon
    scores: NDArray[np.int64]  # after each night


@kernel
def play_matches(
    grid: BattleGrid,
    rules: Rules,
    state: State,
    seeds: NDArray[np.uint32],
    results: Results,
    heat: Heat,
    film: Film,
) -> None:
    for match, seed in enumerate(seeds):
        _deploy(grid, rules, state, seed)
        _record_cells(state, film, 0)
        days, survivors = 0, results.survivors[match]
        while days < rules.days and _count_survivors(grid, state, survivors):
            _play_day(grid, rules, state, heat, film, days, draw(seed, _BOTS + 1 + days))
            days += 1
        _record_frame(grid, rules, state, film, days * FRAMES)
        _count_survivors(grid, state, survivors)
        results.winners[match], results.days[match] = _winner(grid, state, survivors), days
        for side in range(len(survivors)):
            results.scores[match, side] = state.scores[side]
            results.temperaments[match, side] = state.temperaments[side]
            results.skills[match, side] = state.skills[side]


@inlined
def _deploy(grid: BattleGrid, rules: Rules, state: State, seed: Key) -> None:
    """Consecutive seeds rotate the same bots through the starts, so no start gets better ones."""
    sides = len(grid.starts)
    key = draw(np.uint32(seed // sides), _BOTS)
    for side in range(sides):
        bot = draw(key, (side + seed) % sides)
        state.scores[side], state.temperaments[side] = 0, roll(bot, 0, _TEMPERAMENT_COUNT)
        state.skills[side] = 100 - rules.skill + roll(bot, 1, 2 * rules.skill + 1)
    for unit in state.units:
        start = grid.starts[unit.side]
        spawn(unit, grid.posts[start, 0], grid.posts[start, 1])
    for squad in state.squads:
        squad.order = squad.is_under_fire = squad.stays_out = 0
    for post in range(len(state.holders)):
        state.holders[post] = NOBODY
    if rules.by_cells:
        for row in range(state.owners.shape[0]):
            for column in range(state.owners.shape[1]):
                state.owners[row, column] = NOBODY
        take_cells(grid, state)
    else:
        take_flags(grid, state)


@inlined
def _play_day(
    grid: BattleGrid, rules: Rules, state: State, heat: Heat, film: Film, day: int, key: Key
) -> None:
    for side in range(len(state.speed_factors)):
        luck = 100 - rules.luck + roll(key, TICKS + side, 2 * rules.luck + 1)
        state.speed_factors[side] = luck * state.skills[side] // 100
    for tick in range(TICKS):
        tick_key = draw(key, tick)
        update_squads(grid, state)
        command(grid, rules, state, tick, draw(tick_key, 0))
        if tick == 0:
            _record_frame(grid, rules, state, film, day * FRAMES)
        shoot(grid, rules, state, draw(tick_key, 1))
        for unit in state.units:
            take_damage(unit, unit.wounds, heat.losses, heat.scale)
            unit.wounds, unit.seen_by, unit.sighted_by = 0, unit.sighted_by, 0
        march(grid, rules, state, heat.traffic, heat.scale, draw(tick_key, 2))
        if not rules.by_cells:
            take_flags(grid, state)
        elif tick + 1 == NOON:
            take_cells(grid, state)
            _record_cells(state, film, day + 1)
        _record_frame(grid, rules, state, film, day * FRAMES + tick + 1)
    pass_night(grid, rules, state, heat.losses, heat.scale)
    update_squads(grid, state)
    reinforce(grid, rules, state)
    for unit in state.units:
        unit.target, unit.spare_time, unit.seen_by = NOBODY, 0, 0
    if len(film.scores):
        for side, score in enumerate(state.scores):
            film.scores[day, side] = score


@inlined
def _count_survivors(grid: BattleGrid, state: State, survivors: Indices) -> bool:
    """Count each side's living units, and return whether two teams have any."""
    for side in range(len(survivors)):
        survivors[side] = 0
    teams = 0
    for unit in state.units:
        if unit.health > 0:
            teams |= 1 << grid.teams[unit.side]
            survivors[unit.side] += 1
    return teams & (teams - 1) != 0


@inlined
def _winner(grid: BattleGrid, state: State, survivors: Indices) -> int:
    """The top scorer of the surviving team with the most points, or `NOBODY` for a tie."""
    winner, most = NOBODY, -1
    for team in range(MAX_PLAYERS):
        leader, points, living = NOBODY, 0, 0
        for side, score in enumerate(state.scores):
            if grid.teams[side] == team:
                leader = side if leader == NOBODY or score > state.scores[leader] else leader
                points, living = points + score, living + survivors[side]
        if living and points >= most:
            winner, most = leader if points > most else NOBODY, points
    return winner


@subkernel
def _record_frame(grid: BattleGrid, rules: Rules, state: State, film: Film, frame: int) -> None:
    if not len(film.units):
        return
    for number, unit in enumerate(state.units):
        squad, shown = state.squads[unit.squad], film.units[frame, number]
        shown[0], shown[1] = unit.x, unit.y
        shown[2] = (100 * unit.health + unit.full_health - 1) // unit.full_health
        shown[3], shown[4], shown[6] = squad.order, squad.goal, unit.target
        shown[5] = is_supplied(grid, rules, state, unit.side, unit.x, unit.y)
    for post, holder in enumerate(state.holders):
        film.holders[frame, post] = holder


@inlined
def _record_cells(state: State, film: Film, noon: int) -> None:
    if len(film.owners):
        for row in range(state.owners.shape[0]):
            for column in range(state.owners.shape[1]):
                film.owners[noon, row, column] = state.owners[row, column]
