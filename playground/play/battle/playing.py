"""A match from its first dawn to its last night."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Indices
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.random import Key, draw
from playground.play.battle.bots import TEMPERAMENTS, command, muster
from playground.play.battle.fighting import shoot
from playground.play.battle.holding import (
    enlist,
    pass_night,
    reinforce,
    take_cells,
    take_flags,
    wound,
)
from playground.play.battle.marching import march
from playground.play.battle.state import NOBODY, NOON, TICKS, Board, Rules, State, is_supplied, roll

FRAMES = TICKS + 1
"""In a day: one at dawn, and one after each tick."""
FILMED = ("x", "y", "health", "order", "goal", "is_supplied", "target")
_TEMPERAMENT_COUNT = len(TEMPERAMENTS)
_BOTS = 0
"""The draw of a seed that picks the bots. Those after it are the days'."""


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
    """A match frame by frame, with one more after the last night. It is empty unless wanted."""

    units: NDArray[np.int16]  # (frames, units, FILMED), with health as a percentage
    holders: NDArray[np.int8]  # (frames, posts)
    owners: NDArray[np.int8]  # the control cells at first, and after each noon
    scores: NDArray[np.int64]  # after each night


@kernel
def play_matches(
    board: Board,
    rules: Rules,
    state: State,
    seeds: NDArray[np.uint32],
    results: Results,
    heat: Heat,
    film: Film,
) -> None:
    for match, seed in enumerate(seeds):
        _deploy(board, rules, state, seed)
        _film_cells(state, film, 0)
        days, survivors = 0, results.survivors[match]
        while days < rules.days and _count_survivors(state, survivors) > 1:
            _play_day(board, rules, state, heat, film, days, draw(seed, _BOTS + 1 + days))
            days += 1
        _film(board, rules, state, film, days * FRAMES)
        _count_survivors(state, survivors)
        results.winners[match], results.days[match] = _winner(state, survivors), days
        for side in range(len(survivors)):
            results.scores[match, side] = state.scores[side]
            results.temperaments[match, side] = state.temperaments[side]
            results.skills[match, side] = state.skills[side]


@inlined
def _deploy(board: Board, rules: Rules, state: State, seed: Key) -> None:
    """In a run of seeds the same bots take each start in turn, so no start gets the better ones."""
    sides = len(board.starts)
    key = draw(np.uint32(seed // sides), _BOTS)
    for side in range(sides):
        bot = draw(key, (side + seed) % sides)
        state.scores[side], state.temperaments[side] = 0, roll(bot, 0, _TEMPERAMENT_COUNT)
        state.skills[side] = 100 - rules.skill + roll(bot, 1, 2 * rules.skill + 1)
    for unit in state.units:
        start = board.starts[unit.side]
        enlist(unit, board.posts[start, 0], board.posts[start, 1])
    for squad in state.squads:
        squad.order = squad.is_under_fire = squad.stays_out = 0
    for post in range(len(state.holders)):
        state.holders[post] = NOBODY
    if rules.by_cells:
        for row in range(state.owners.shape[0]):
            for column in range(state.owners.shape[1]):
                state.owners[row, column] = NOBODY
        take_cells(board, state)
    else:
        take_flags(board, state)


@inlined
def _play_day(
    board: Board, rules: Rules, state: State, heat: Heat, film: Film, day: int, key: Key
) -> None:
    for side in range(len(state.hastes)):
        luck = 100 - rules.luck + roll(key, TICKS + side, 2 * rules.luck + 1)
        state.hastes[side] = luck * state.skills[side] // 100
    for tick in range(TICKS):
        tick_key = draw(key, tick)
        muster(board, state)
        command(board, rules, state, tick, draw(tick_key, 0))
        if tick == 0:
            _film(board, rules, state, film, day * FRAMES)
        shoot(board, rules, state, draw(tick_key, 1))
        for unit in state.units:
            wound(unit, unit.wounds, heat.losses, heat.scale)
            unit.wounds = 0
        march(board, rules, state, heat.traffic, heat.scale, draw(tick_key, 2))
        if not rules.by_cells:
            take_flags(board, state)
        elif tick + 1 == NOON:
            take_cells(board, state)
            _film_cells(state, film, day + 1)
        _film(board, rules, state, film, day * FRAMES + tick + 1)
    pass_night(board, rules, state, heat.losses, heat.scale)
    muster(board, state)
    reinforce(board, rules, state)
    for unit in state.units:
        unit.target, unit.spare_time = NOBODY, 0
    if len(film.scores):
        for side, score in enumerate(state.scores):
            film.scores[day, side] = score


@inlined
def _count_survivors(state: State, survivors: Indices) -> int:
    """Each side's living units. Gives how many sides have any."""
    for side in range(len(survivors)):
        survivors[side] = 0
    sides = 0
    for unit in state.units:
        if unit.health > 0:
            sides += not survivors[unit.side]
            survivors[unit.side] += 1
    return sides


@inlined
def _winner(state: State, survivors: Indices) -> int:
    """Of the sides that are left, the one with the most points, unless it has an equal."""
    winner, most = NOBODY, -1
    for side, score in enumerate(state.scores):
        if survivors[side] and score >= most:
            winner, most = side if score > most else NOBODY, score
    return winner


@subkernel
def _film(board: Board, rules: Rules, state: State, film: Film, frame: int) -> None:
    if not len(film.units):
        return
    for number, unit in enumerate(state.units):
        squad, shown = state.squads[unit.squad], film.units[frame, number]
        shown[0], shown[1] = unit.x, unit.y
        shown[2] = (100 * unit.health + unit.full_health - 1) // unit.full_health
        shown[3], shown[4], shown[6] = squad.order, squad.goal, unit.target
        shown[5] = is_supplied(board, rules, state, unit.side, unit.x, unit.y)
    for post, holder in enumerate(state.holders):
        film.holders[frame, post] = holder


@inlined
def _film_cells(state: State, film: Film, noon: int) -> None:
    if len(film.owners):
        for row in range(state.owners.shape[0]):
            for column in range(state.owners.shape[1]):
                film.owners[noon, row, column] = state.owners[row, column]
