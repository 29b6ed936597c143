"""Fluvial erosion, which cuts valleys."""

import math

import numpy as np

from playground.core.arrays import Field, Indices
from playground.core.compiling import kernel
from playground.core.threads import banded
from playground.generators.terrain.drainage import drain
from playground.generators.terrain.noise import refine_smoothly
from playground.generators.terrain.smoothing import add_seam, blur, drop_seam, soften

_COARSE_ROUNDS = 2
_COARSE_POWER, _FINE_POWER = 1.0, 0.7
_DRAFT_POWER = 2.0
# Land whose height has changed by this much keeps none of its old valleys.
_MAX_DIFFERENCE = 0.25


def erode(heights: Field, strength: float, sea_level: float, wrap: bool, step: int = 1) -> Field:
    """Cut broad valleys at half the resolution, then gullies at the full one.

    A draft's grid has every `step`th working sample, and gets a single, stronger round.
    """
    if strength == 0:
        return heights
    if step > 1:
        return heights + _erosion_step(
            heights, _DRAFT_POWER * strength, sea_level, max(8 // step, 1), wrap
        )
    eroded = coarse = np.ascontiguousarray(soften(heights, wrap)[::2, ::2])
    for _ in range(_COARSE_ROUNDS):
        eroded = eroded + _erosion_step(eroded, _COARSE_POWER * strength, sea_level, 4, wrap)
    heights = heights + refine_smoothly(eroded - coarse, np.uint32(0), 0, wrap)
    return heights + _erosion_step(heights, _FINE_POWER * strength, sea_level, 3, wrap)


def borrow_valleys(heights: Field, other: Field, other_eroded: Field) -> Field:
    """Approximate erosion by reusing that of other land, wherever their heights are similar."""
    similarity = (np.float32(1) - abs(heights - other) * np.float32(1 / _MAX_DIFFERENCE)).clip(0)
    return np.asarray(heights + (other_eroded - other) * similarity)


def _erosion_step(heights: Field, power: float, sea_level: float, reach: int, wrap: bool) -> Field:
    """One round of the stream power law, solved implicitly as Braun and Willett do.

    What is cut from a neighbourhood is given back to it as uplift, so valleys deepen and ridges
    stand out while each tile keeps the height of its type.
    """
    land = drop_seam(heights, wrap)
    drainage, cut = drain(land, land < np.float32(sea_level), wrap), land.copy()
    _cut(cut.ravel(), drainage.receivers, drainage.order, drainage.flow, power, sea_level)
    depth = soften(add_seam(land - cut, wrap), wrap)
    return _change(heights, depth, blur(depth, reach, wrap), sea_level)


@banded
def _change(heights: Field, depth: Field, uplift: Field, sea_level: float) -> Field:
    above_sea = np.clip((heights - np.float32(sea_level)) * np.float32(30), 0, 1)
    return np.asarray(uplift * above_sea - depth)


@kernel
def _cut(
    heights: Field,
    receivers: Indices,
    order: Indices,
    flow: Indices,
    power: float,
    sea_level: float,
) -> None:
    """From the mouths upward, each sample sinks toward its receiver, more with more flow."""
    for sample in order:
        below = max(heights[receivers[sample]], sea_level + 0.008)
        if heights[sample] > below:
            rate = power * (math.sqrt(flow[sample]) - 0.8)
            heights[sample] = (heights[sample] + rate * below) / (1 + rate)
