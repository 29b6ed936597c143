"""The arrays and records of a match. Times are in 16ths of the quickest cell's crossing time."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Indices
from playground.core.compiling import inlined
from playground.core.random import Key, draw

TICKS = 40
"""From dawn to dusk."""
NOON = TICKS // 2
NOBODY, FAR = -1, 2**30
PACE = 16
POINT = 100
"""Health and damage are counted in hundredths of a point."""
# The eight neighbours. The first four share a side.
EAST_STEPS, SOUTH_STEPS = (1, 0, -1, 0, 1, -1, -1, 1), (0, 1, 0, -1, 1, 1, -1, -1)


class Order(IntEnum):
    ATTACK = 0
    GUARD = 1
    RETURN = 2


class BattleGrid(NamedTuple):
    """The working grid. A post is a start or a flag."""

    costs: Indices  # the time to cross each cell, or 0 if it is closed
    times: Indices  # from each cell to each post
    heights: Indices  # in centimetres
    tops: Indices  # the same, with whatever blocks the view
    cover: NDArray[np.int8]  # from 100 in dense woods to −100 on a crossing
    post_at: NDArray[np.int16]  # the post within whose radius each cell lies
    posts: Indices  # each one's column and row
    worth: NDArray[np.int64]  # what each scores in a night
    priorities: Indices  # the same from 1 to 1,000, for the bots
    starts: Indices  # each side's post
    teams: Indices  # each side's, and then NOBODY, which is the team of NOBODY
    block_columns: Indices  # the control cell of each column, and of each row
    block_rows: Indices
    wrap: bool


class Rules(NamedTuple):
    days: int
    tick: int
    by_cells: bool
    skill: int
    luck: int
    height_bonus: int
    cover: int
    healing: int
    withering: int
    reinforcements: int  # units a night
    eye: int  # centimetres above the ground
    target: int
    longest_range: int  # in cells


UNIT = np.dtype(
    [
        (name, np.int32)
        for name in (
            *("side", "squad", "kind", "speed", "damage", "full_health"),
            "squared_range",  # in cells
            *("x", "y", "health", "target"),
            "spare_time",  # toward its next step
            "wounds",  # those of this tick, which all take effect together
            "is_dug_in",
            "allies",  # a bit for each other side of its team
            *("seen_by", "sighted_by"),  # a bit for each side that saw it last tick, and this one
        )
    ]
)
SQUAD = np.dtype(
    [
        (name, np.int32)
        for name in (
            *("side", "first", "stop", "goal", "order"),
            *("strength", "dawn_strength"),  # as percentages of a unit's health, summed
            *("x", "y", "spread"),  # its first living unit's cell, and how far the others lie
            "speed",  # that of its slowest unit
            "rear",  # the time to its goal from its hindmost marching unit
            "is_under_fire",
            "stays_out",  # it has chosen a march of more than a day
        )
    ]
)
Record = Any
"""A unit or a squad."""


class State(NamedTuple):
    units: NDArray[np.void]  # by side, and then by squad
    squads: NDArray[np.void]
    temperaments: Indices
    skills: Indices  # percentages
    speed_factors: Indices  # percentages, drawn anew each day
    scores: NDArray[np.int64]
    holders: Indices  # of each post
    owners: Indices  # of each control cell
    at_posts: Indices  # a bit for each side that is there
    at_blocks: Indices
    fronts: Indices  # the time from each post to the nearest that its holder does not hold
    contacts: Indices  # scratch space for the enemy squads that one may be in range of


@inlined
def roll(key: Key, index: int, count: int) -> int:
    """A number from 0 to `count` − 1."""
    return int((np.int64(draw(key, index)) * count) >> 32)


@inlined
def column_offset(grid: BattleGrid, start: int, end: int) -> int:
    """From one column to another, the short way round."""
    offset, columns = end - start, grid.costs.shape[1]
    if grid.wrap and 2 * abs(offset) > columns:
        offset += -columns if offset > 0 else columns
    return offset


@inlined
def wrap_column(grid: BattleGrid, x: int) -> int:
    """Wrap a column that is a little past the edge, or clamp it if the map does not wrap."""
    columns = grid.costs.shape[1]
    if grid.wrap:
        return x + columns if x < 0 else x - columns if x >= columns else x
    return min(max(x, 0), columns - 1)


@inlined
def are_allied(grid: BattleGrid, side: int, other: int) -> bool:
    """A side is its own ally. Either may be `NOBODY`."""
    return bool(grid.teams[side] == grid.teams[other])


@inlined
def is_supplied(grid: BattleGrid, rules: Rules, state: State, side: int, x: int, y: int) -> bool:
    if rules.by_cells:
        return are_allied(grid, side, state.owners[grid.block_rows[y], grid.block_columns[x]])
    post = grid.post_at[y, x]
    return bool(post != NOBODY and are_allied(grid, side, state.holders[post]))


@inlined
def nearest_held(grid: BattleGrid, state: State, side: int, x: int, y: int) -> int:
    nearest, soonest = NOBODY, FAR
    for post, holder in enumerate(state.holders):
        if are_allied(grid, side, holder) and grid.times[post, y, x] < soonest:
            nearest, soonest = post, grid.times[post, y, x]
    return nearest
