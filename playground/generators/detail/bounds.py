"""Limits fine detail where it would break a rule by which props were placed."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from playground.core.arrays import Field, Mask, with_border
from playground.generators.detail.levels import doubled
from playground.generators.terrain.ground import Ground, gradient_of, gradients, least_corner
from playground.generators.terrain.noise import downsampled
from playground.recipe.rules.parsing import Rule

BOUNDED_FIELDS = ("slope", "height")
"""The fields that detail changes."""

# Each round removes this share of the change from the samples around a broken rule.
_REDUCTION, _ROUNDS = np.float32(0.5), 4
_SIGNS = {"<": 1, ">": -1}

Bounds = dict[tuple[str, str], Field]
"""By field and by ">" or "<": each cell's bound, negated for ">". That of a slope is a gradient."""


def bounds_of(layers: Iterable[Sequence[Rule]], holds: Callable[[Rule], Mask]) -> Bounds:
    """The tightest bounds on each cell, from the prop layers whose rules it meets."""
    bounds: Bounds = {}
    for rules in layers:
        fit = np.logical_and.reduce([holds(rule) for rule in rules])
        for rule in rules:
            limits = ((sign[0], value) for sign, value in rule.bounds if sign[0] in _SIGNS)
            for side, value in limits:
                bound = gradient_of(min(max(value, -1), 90)) if rule.name == "slope" else value
                bound = np.float32(_SIGNS[side] * min(max(bound, -1e30), 1e30))
                own = np.where(fit, bound, np.float32(np.inf))
                bounds[rule.name, side] = np.minimum(bounds.get((rule.name, side), own), own)
    return bounds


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
        (name, np.greater, np.maximum(_finer(bound, ground.wrap), before[name]))
        if side == "<"
        else (name, np.less, np.minimum(-_finer(bound, ground.wrap), before[name]))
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
    return ground.symmetry.copied(shares)


def _finer(cells: Field, wrap: bool) -> Field:
    """For each sample of a grid twice as fine, the least value of the cells that it touches."""
    return least_corner(with_border(cells, wrap).repeat(2, axis=0).repeat(2, axis=1)[1:-1, 1:-1])


def _within_a_cell(samples: Mask, wrap: bool) -> Mask:
    """The working samples from which the slope is measured at any of these finer ones."""
    for axis in range(2):
        around = np.pad(samples, ((2, 2), (0, 0)))
        if wrap and axis:
            around[:2], around[-2:] = samples[-3:-1], samples[1:3]
        near = [around[shift : shift + len(samples) : 2] for shift in range(5)]
        samples = np.logical_or.reduce(near).T
    return np.ascontiguousarray(samples)
