"""Converts a recipe's skirmish settings to the rules and state that the kernels take."""

import math

import numpy as np
from numpy.typing import NDArray

from playground.core.text import marked
from playground.play.battle.battlefield import Battlefield
from playground.play.battle.state import PACE, POINT, SQUAD, TICKS, UNIT, Rules, State
from playground.play.tactics.teams import are_allies
from playground.recipe.model import Recipe
from playground.recipe.sections.skirmish import Skirmish

KINDS = (marked("foot"), marked("scout"), marked("gun"))
_SCOUT = 1
# A tick is no longer than this many of the quickest steps, which bounds a match's work.
_MAX_STEPS = 256
_MIN_RANGE = 1.5
"""In cells: a unit can always hit its neighbours."""


def rules_for(battlefield: Battlefield, recipe: Recipe) -> Rules:
    rules, steps = recipe.skirmish, recipe.supply.day_length / TICKS / battlefield.step
    return Rules(
        days=rules.days,
        tick=max(round(PACE * min(steps, _MAX_STEPS)), 1),
        by_cells=rules.supply == "cells",
        skill=rules.skill,
        luck=rules.luck,
        height_bonus=rules.height_bonus,
        cover=rules.cover,
        healing=rules.healing,
        withering=rules.withering,
        reinforcements=math.ceil(rules.units * rules.reinforcements / 100),
        eye=round(100 * recipe.sight.eye_height),
        target=round(100 * recipe.sight.target_height),
        longest_range=int(max(_ranges(battlefield, recipe))),
    )


def new_state(battlefield: Battlefield, recipe: Recipe) -> State:
    sides, posts, rules = len(battlefield.players), len(battlefield.grid.posts), recipe.skirmish
    kinds, squad_numbers = _roster(rules)
    each = squad_numbers.max() + 1
    units = np.zeros((sides, rules.units), UNIT)
    units["side"], units["kind"] = np.arange(sides)[:, None], kinds
    teams = battlefield.grid.teams[:-1]
    is_ally = are_allies(teams) & ~np.eye(sides, dtype=np.bool_)
    units["allies"] = (is_ally << np.arange(sides)).sum(axis=1, keepdims=True)
    units["squad"] = units["side"] * each + squad_numbers
    for name, values in (
        ("speed", [kind.speed for kind in rules.kinds]),
        ("damage", [POINT * kind.damage for kind in rules.kinds]),
        ("full_health", [POINT * kind.health for kind in rules.kinds]),
        ("squared_range", np.square(_ranges(battlefield, recipe))),
    ):
        units[name] = np.array(values)[kinds]
    squads, numbers = np.zeros(sides * each, SQUAD), np.arange(sides * each)
    squads["side"] = numbers // each
    squads["first"] = np.searchsorted(units["squad"].ravel(), numbers)
    squads["stop"] = np.searchsorted(units["squad"].ravel(), numbers, "right")
    shapes = {
        **dict.fromkeys(("temperaments", "skills", "speed_factors"), (sides,)),
        **dict.fromkeys(("holders", "at_posts", "fronts"), (posts,)),
        **dict.fromkeys(("owners", "at_blocks"), battlefield.blocks.shape),
        "contacts": squads.shape,
    }
    tables = {name: np.zeros(shape, np.int32) for name, shape in shapes.items()}
    return State(units.ravel(), squads, scores=np.zeros(sides, np.int64), **tables)


def _ranges(battlefield: Battlefield, recipe: Recipe) -> list[float]:
    """In cells. Nobody shoots farther than the recipe's sight."""
    metres = (min(kind.range, recipe.sight.range) for kind in recipe.skirmish.kinds)
    longest = sum(battlefield.grid.costs.shape)
    return [min(max(each / battlefield.spacing, _MIN_RANGE), longest) for each in metres]


def _roster(rules: Skirmish) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each unit's kind and squad, sorted by squad. Scouts get a squad of their own."""
    shares = np.cumsum([kind.share for kind in rules.kinds])
    kinds = np.searchsorted(shares * rules.units, (np.arange(rules.units) + 0.5) * shares[-1])
    is_scout = (kinds == _SCOUT) & (rules.squads > 1) & (kinds != _SCOUT).any()
    others = rules.squads - is_scout.any()
    squads = np.where(is_scout, others, np.cumsum(~is_scout) % others)
    order = np.argsort(squads, kind="stable")
    return kinds[order], np.unique(squads, return_inverse=True)[1][order]
