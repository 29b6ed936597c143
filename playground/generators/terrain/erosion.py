"""Fluvial erosion, which cuts valleys."""

import math

import numpy as np

from playground.core.arrays import Field, Indices
from playground.core.compiling import kernel
from playground.core.random import Key, derive, uniform_grid
from playground.core.threads import banded
from playground.generators.terrain.drainage import drain
from playground.generators.terrain.ground import gradients
from playground.generators.terrain.noise import binomial_blur, upsampled
from playground.generators.terrain.smoothing import add_seam, blur, drop_seam, soften

_COARSE_ROUNDS = 2
_COARSE_POWER, _FINE_POWER = 1.0, 0.7
_DRAFT_POWER = 2.0
# The amplitudes of white noise. A blur leaves about a quarter of the broad one.
_FINE_BUMPS, _BROAD_BUMPS = 0.7, 4.4
# Land whose height has changed by this much keeps none of its old valleys.
_MAX_DIFFERENCE = 0.25


def erode(
    heights: Field, strength: float, sea_level: float, wrap: bool, key: Key | None, step: int = 1
) -> Field:
    """Cut broad valleys at half the resolution, then gullies at the full one.

    `key` draws the bumps that make valleys wander. With none, they run straight down the grid.
    A draft's grid has every `step`th working sample, and gets a single, stronger round.
    """
    if strength == 0:
        return heights

    def change(land: Field, power: float, reach: int, bumps: Field | None) -> Field:
        return _erosion_step(land, power * strength, sea_level, reach, wrap, bumps)

    if step > 1:
        bumps, *_ = _bumps(key, heights.shape, 1, wrap, _BROAD_BUMPS)
        return heights + change(heights, _DRAFT_POWER, max(8 // step, 1), bumps)
    eroded = coarse = np.ascontiguousarray(soften(heights, wrap)[::2, ::2])
    for bumps in _bumps(key, coarse.shape, _COARSE_ROUNDS, wrap, _BROAD_BUMPS):
        eroded = eroded + change(eroded, _COARSE_POWER, 4, bumps)
    heights = heights + upsampled(eroded - coarse, len(heights), wrap)
    bumps, *_ = _bumps(key, heights.shape, 1, wrap, 0)
    return heights + change(heights, _FINE_POWER, 3, bumps)


def _bumps(
    key: Key | None, shape: tuple[int, ...], rounds: int, wrap: bool, broad: float
) -> list[Field | None]:
    """For each round, noise that deflects the flow, as a share of the rise between samples.

    On a smooth slope every sample would drain the same one of eight ways, and no streams would
    meet. The broad bumps are the same in each round, so they gather streams into lasting valleys.
    """
    if key is None:
        return [None] * rounds

    def white(number: int, amplitude: float) -> Field:
        chances = uniform_grid(derive(key, number), *shape)
        return (chances - np.float32(0.5)) * np.float32(2 * amplitude)

    lasting = blur(white(rounds, broad), 1, wrap) if broad else np.float32(0)
    return [white(number, _FINE_BUMPS) + lasting for number in range(rounds)]


def borrow_valleys(heights: Field, other: Field, other_eroded: Field) -> Field:
    """Approximate erosion by reusing that of other land, wherever their heights are similar."""
    similarity = (np.float32(1) - abs(heights - other) * np.float32(1 / _MAX_DIFFERENCE)).clip(0)
    return np.asarray(heights + (other_eroded - other) * similarity)


def _erosion_step(
    heights: Field, power: float, sea_level: float, reach: int, wrap: bool, bumps: Field | None
) -> Field:
    """One round of the stream power law, solved implicitly as Braun and Willett do.

    What is cut from a neighbourhood is given back to it as uplift, so valleys deepen and ridges
    stand out while each tile keeps the height of its type.
    """
    land = drop_seam(heights, wrap)
    bumpy = heights if bumps is None else _bumpy(heights, gradients(heights, 1, wrap), bumps)
    drainage, cut = drain(drop_seam(bumpy, wrap), land < np.float32(sea_level), wrap), land.copy()
    cut_valleys(cut.ravel(), drainage.receivers, drainage.order, drainage.flow, power, sea_level)
    depth = (soften if bumps is None else binomial_blur)(add_seam(land - cut, wrap), wrap)
    return _change(heights, depth, blur(depth, reach, wrap), sea_level)


@banded
def _bumpy(heights: Field, rise: Field, bumps: Field) -> Field:
    return np.asarray(heights + rise * bumps)


@banded
def _change(heights: Field, depth: Field, uplift: Field, sea_level: float) -> Field:
    above_sea = np.clip((heights - np.float32(sea_level)) * np.float32(30), 0, 1)
    return np.asarray(uplift * above_sea - depth)


@kernel
def cut_valleys(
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
