"""Limits fine detail where it would break a rule by which props were placed."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

import numpy as np

from playground.core.arrays import Field, Mask, with_border
from playground.generators.detail.levels import doubled
from playground.generators.symmetric_grids import snapped
from playground.generators.terrain.ground import Ground, gradient_of, gradients, least_corner
from playground.generators.terrain.noise import downsampled
from playground.recipe.rules.parsing import Rule

BOUNDED_FIELDS = ("slope", "height")
"""The fields that detail changes."""

# Each round removes this share of the change from the samples around a broken rule.
_REDUCTION, _ROUNDS = np.float32(0.5), 4
_SIGNS = {"<": 1, ">": -1}

Bounds = dict[tuple[str, str], Field]
"""By field and by ">" or "<": the bounds, negated for ">". That of a slope is a gradient.

They are on a grid twice as fine as the working one.
"""


def bounds_of(
    layers: Iterable[Sequence[Rule]], holds: Callable[[Rule], Mask], wrap: bool
) -> Bounds:
    """The tightest bounds, from the prop layers whose rules each cell meets."""
    bounds: Bounds = {}
    for rules in layers:
        fit = np.logical_and.reduce([holds(rule) for rule in rules])
        for rule in rules:
            limits = ((sign[0], value) for sign, value in rule.bounds if sign[0] in _SIGNS)
            for side, value in limits:
                bound = gradient_of(value) if rule.name == "slope" else value
                bound = np.float32(_SIGNS[side] * min(max(bound, -1e30), 1e30))
                own = np.array([np.inf, bound], np.float32).take(fit.view(np.uint8))
                bounds[rule.name, side] = np.minimum(bounds.get((rule.name, side), own), own)
    return {key: _finer(bound, wrap) for key, bound in bounds.items()}


def allowed_share(
    changed: Field, change: Field, bounds: Bounds, ground: Ground, height_scale: float
) -> Field:
    """For each working sample, the share of a change that keeps the land within bounds.

    A slope is measured across the width of a cell. Land that is out of bounds before the change may
    stay as far out.
    """
    step = (len(change) - 1) // (2 * len(ground.dry))
    changed, change = (
        downsampled(each, step) * np.float32(height_scale) for each in (changed, change)
    )
    land = changed - change

    def fields(heights: Field) -> dict[str, Field]:
        return {"height": heights, "slope": gradients(heights, 2 / ground.spacing, ground.wrap)}

    before, shares = fields(land), np.ones_like(ground.heights)
    limits = [
        (name, np.greater, np.maximum(bound, before[name]))
        if side == "<"
        else (name, np.less, np.minimum(-bound, before[name]))
        for (name, side), bound in bounds.items()
    ]
    for _ in range(_ROUNDS):
        after, is_out = fields(land + change * doubled(shares)), np.zeros(land.shape, np.bool_)
        for name, breaks, limit in limits:
            is_out |= breaks(after[name], limit)
        reduced = _within_a_cell(is_out, ground.wrap) & (shares > 0)
        if not reduced.any():
            break
        shares -= _REDUCTION * reduced
    return snapped(shares, ground.symmetry)


def _finer(cells: Field, wrap: bool) -> Field:
    """For each sample of a grid twice as fine, the least value of the cells that it touches."""
    around = with_border(cells, wrap)
    finer = np.empty([2 * side + 1 for side in cells.shape], np.float32)
    finer[::2, ::2], finer[1::2, 1::2] = least_corner(around), cells
    finer[::2, 1::2] = np.minimum(around[1:, 1:-1], around[:-1, 1:-1])
    finer[1::2, ::2] = np.minimum(around[1:-1, 1:], around[1:-1, :-1])
    return finer


def _within_a_cell(samples: Mask, wrap: bool) -> Mask:
    """The working samples from which the slope is measured at any of these finer ones."""
    (rows, columns), around = samples.shape, np.pad(samples, 2)
    if wrap:
        around[2:-2, :2], around[2:-2, -2:] = samples[:, -3:-1], samples[:, 1:3]
    down = reduce(np.logical_or, (around[shift : shift + rows : 2] for shift in range(5)))
    across = reduce(np.logical_or, (down[:, shift : shift + columns] for shift in range(5)))
    return np.ascontiguousarray(across[:, ::2])
