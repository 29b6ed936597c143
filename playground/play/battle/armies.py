"""A recipe's skirmish as the kernels take it."""

import math

import numpy as np
from numpy.typing import NDArray

from playground.core.text import marked
from playground.play.battle.field import Battlefield
from playground.play.battle.state import PACE, POINT, SQUAD, TICKS, UNIT, Rules, State
from playground.recipe.model import Recipe
from playground.recipe.sections.skirmish import Skirmish

KINDS = (marked("foot"), marked("scout"), marked("gun"))
_SCOUT = 1
# A tick is no longer than this many of the quickest steps, which bounds a match's work.
_MOST_STEPS = 256
_LEAST_RANGE = 1.5
"""In cells: a unit can always hit its neighbours."""


def rules_for(field: Battlefield, recipe: Recipe) -> Rules:
    rules, steps = recipe.skirmish, recipe.supply.day_length / TICKS / field.step
    return Rules(
        days=rules.days,
        tick=max(round(PACE * min(steps, _MOST_STEPS)), 1),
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
        longest_range=int(max(_ranges(field, recipe))),
    )


def new_state(field: Battlefield, recipe: Recipe) -> State:
    sides, posts, rules = len(field.players), len(field.board.posts), recipe.skirmish
    kinds, squad_numbers = _roster(rules)
    each = squad_numbers.max() + 1
    units = np.zeros((sides, rules.units), UNIT)
    units["side"], units["kind"] = np.arange(sides)[:, None], kinds
    units["squad"] = units["side"] * each + squad_numbers
    for name, values in (
        ("speed", [kind.speed for kind in rules.kinds]),
        ("damage", [POINT * kind.damage for kind in rules.kinds]),
        ("full_health", [POINT * kind.health for kind in rules.kinds]),
        ("squared_range", np.square(_ranges(field, recipe))),
    ):
        units[name] = np.array(values)[kinds]
    squads, numbers = np.zeros(sides * each, SQUAD), np.arange(sides * each)
    squads["side"] = numbers // each
    squads["first"] = np.searchsorted(units["squad"].ravel(), numbers)
    squads["stop"] = np.searchsorted(units["squad"].ravel(), numbers, "right")
    shapes = {
        **dict.fromkeys(("temperaments", "skills", "hastes"), (sides,)),
        **dict.fromkeys(("holders", "at_posts", "fronts"), (posts,)),
        **dict.fromkeys(("owners", "at_blocks"), field.blocks.shape),
        "contacts": squads.shape,
    }
    tables = {name: np.zeros(shape, np.int32) for name, shape in shapes.items()}
    return State(units.ravel(), squads, scores=np.zeros(sides, np.int64), **tables)


def _ranges(field: Battlefield, recipe: Recipe) -> list[float]:
    """In cells. Nobody shoots farther than the recipe's sight."""
    metres = (min(kind.range, recipe.sight.range) for kind in recipe.skirmish.kinds)
    longest = sum(field.board.paces.shape)
    return [min(max(each / field.ground.spacing, _LEAST_RANGE), longest) for each in metres]


def _roster(rules: Skirmish) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each unit's kind and squad, in the order of the squads. None is empty."""
    shares = np.cumsum([kind.share for kind in rules.kinds])
    kinds = np.searchsorted(shares * rules.units, (np.arange(rules.units) + 0.5) * shares[-1])
    is_apart = (kinds == _SCOUT) & (rules.squads > 1) & (kinds != _SCOUT).any()
    others = rules.squads - is_apart.any()
    squads = np.where(is_apart, others, np.cumsum(~is_apart) % others)
    order = np.argsort(squads, kind="stable")
    return kinds[order], np.unique(squads, return_inverse=True)[1][order]
