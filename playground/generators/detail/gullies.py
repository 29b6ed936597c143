"""Gullies, cut afresh at each doubling of the detail, with the fans and scree below them.

The plan is that of Schott and others, "Terrain Amplification using Multi-scale Erosion" (2024).
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Indices
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, derive, draw, uniform
from playground.core.threads import in_bands
from playground.generators.detail.crests import crest_heights
from playground.generators.detail.levels import Level, doubled
from playground.generators.detail.runoff import Drops, gather, steps_down
from playground.generators.detail.scree import scree_depths
from playground.generators.terrain.noise import enlarged, thinned, without_ripples
from playground.generators.terrain.smoothing import blur

MARGIN = 32
"""In samples: one round's effect on a sample comes from no farther."""

# Rounds at twice the working grid's detail and at four times. Finer levels have the last.
_ROUNDS = (4, 3, 2)
# After so many doublings ridges are sharp, and more of the same would raise fins on them.
_CRESTED = 2
# In steps: how far a drop runs, and how far down its way the cut looks.
_REACH, _AHEAD = 18, 4
# Gradients: gentler ground is left alone, and steeper ground is cut in full.
_GENTLE, _STEEP = 0.17, 0.5
# As shares of the rise between samples: the bumps that turn a drop aside.
_JITTER = 0.5
_POWER = 0.2
# What is cut comes back to the ground within twice so many samples, which keeps its mean height.
_GIVEN_BACK, _SPREAD = 0.95, 4
# The gradient that a fan gains from a gully's full flow.
_FAN = 0.5
_FULL_RAIN = 16


class Weathering(NamedTuple):
    """In units of height."""

    shelter: Field
    """How far the ground is lowered, or below 0 raised."""
    laid: Field
    """The depth of fans and scree."""


def weather(land: Field, freedom: Field, level: Level) -> Weathering:
    """What every level of detail does to this land.

    `level` is the working grid's, where `freedom` says from 0 to 1 how far ground may change.
    """
    shelter, laid = np.zeros_like(freedom), np.zeros_like(freedom)
    while len(freedom) < len(land):
        level, freedom, laid = level.doubled(), doubled(freedom), doubled(laid)
        shelter = enlarged(without_ripples(shelter, level.wrap), len(freedom), level.wrap)
        # Enlarging spills a little onto ground that must not change.
        shelter *= freedom > 0
        plain = thinned(land, (len(land) - 1) // (len(freedom) - 1))
        worn = weather_level(np.subtract(plain, shelter, out=shelter), freedom, level, laid)
        np.subtract(plain, worn, out=shelter)
    return Weathering(shelter, laid)


def weather_level(land: Field, freedom: Field, level: Level, laid: Field) -> Field:
    """The land after one level's rounds. What they lay down is added to `laid`."""
    margin = MARGIN * level.wrap
    rows, columns = level.places(land.shape, margin)
    inside = slice(margin, margin + land.shape[1])

    def widened(field: Field) -> Field:
        return field.take(columns, axis=1) if level.wrap else field

    land, freedom, rounds = widened(land), widened(freedom), _ROUNDS[: level.number][-1]
    if level.number <= _CRESTED:
        land = land + crest_heights(land, freedom, level.steepness)
    for turn in range(rounds):
        key = derive(level.key, level.number, turn)
        land, fans = _round(land, freedom, level.steepness, key, rows, columns, turn + 1 == rounds)
        land = widened(land[:, inside])
    settled = fans + scree_depths(land, freedom, level.steepness)
    laid += settled[:, inside]
    return np.asarray((land + settled)[:, inside])


def _round(
    land: Field,
    freedom: Field,
    steepness: np.float32,
    key: Key,
    rows: Indices,
    columns: Indices,
    has_fans: bool,
) -> tuple[Field, Field]:
    """The land once it is cut, and the depth of any fans, which are not yet on it."""
    bumpy, rain = np.empty_like(land), np.zeros(land.shape, np.uint8)
    arrays = land, freedom, steepness, key, rows, columns, bumpy, rain
    in_bands(partial(_wet_rows, *arrays), *land.shape)
    steps = steps_down(bumpy, derive(key, 0), rows, columns)
    flow, cut = gather(steps, rain, _REACH), bumpy
    in_bands(partial(_cut_rows, land.ravel(), steps.ravel(), flow, rain, cut), *land.shape)
    del steps
    worn = blur(cut, _SPREAD, wrap=False)
    in_bands(partial(_wear_rows, land, freedom, cut, worn), *land.shape)
    if not has_fans:
        return worn, cut
    in_bands(partial(_spill_rows, flow, rain, np.float32(_FAN) / steepness, cut), *land.shape)
    return worn, blur(cut, 2, wrap=False) * freedom


@kernel
def _wet_rows(
    land: Field,
    freedom: Field,
    steepness: np.float32,
    key: Key,
    rows: Indices,
    columns: Indices,
    bumpy: Field,
    rain: Drops,
    first: int,
    stop: int,
) -> None:
    """Rain falls only on steep ground, so plains cost nothing and stay calm."""
    for row in range(first, stop):
        north, south = land[max(row - 1, 0)], land[min(row + 1, len(land) - 1)]
        line, free, made, wet = land[row], freedom[row, 1:], bumpy[row, 1:], rain[row, 1:]
        row_key, bumpy[row, 0], bumpy[row, -1] = draw(key, rows[row]), line[0], line[-1]
        for west in range(len(line) - 2):
            across, down = line[west + 2] - line[west], south[west + 1] - north[west + 1]
            rise = np.float32(0.5) * math.sqrt(across * across + down * down)
            chance = np.float32(2) * uniform(row_key, columns[west + 1]) - np.float32(1)
            made[west] = line[west + 1] + np.float32(_JITTER) * rise * chance
            share = (rise * steepness - np.float32(_GENTLE)) * np.float32(1 / (_STEEP - _GENTLE))
            share = min(max(share, np.float32(0)), np.float32(1)) * free[west]
            wet[west] = np.int32(share * np.float32(_FULL_RAIN) + np.float32(0.5))


@inlined
def _rate(flow: np.int32) -> np.float32:
    area = np.float32(flow) * np.float32(1 / _FULL_RAIN)
    return np.float32(_POWER) * max(np.float32(math.sqrt(area)) - np.float32(1), np.float32(0))


@kernel
def _cut_rows(
    land: Field, steps: Indices, flow: Indices, rain: Drops, cut: Field, first: int, stop: int
) -> None:
    """The stream power law, solved implicitly along the next few steps alone."""
    for row in range(first, stop):
        for column in range(cut.shape[1]):
            depth = np.float32(0)
            if flow[row, column] > _FULL_RAIN:
                rate, sample = _rate(flow[row, column]), np.uint32(row * cut.shape[1] + column)
                share, weight = rate / (np.float32(1) + rate), np.float32(1)
                for _ in range(_AHEAD):
                    below, weight = np.uint32(sample + steps[sample]), weight * share
                    depth, sample = depth + weight * (land[sample] - land[below]), below
            cut[row, column] = max(depth, np.float32(0)) * rain[row, column] / _FULL_RAIN


@kernel
def _wear_rows(land: Field, freedom: Field, cut: Field, worn: Field, first: int, stop: int) -> None:
    """`worn` comes with the cut spread wide. The cut itself is softened, to hide the grid."""
    for row in range(first, stop):
        north, south = cut[max(row - 1, 0)], cut[min(row + 1, len(cut) - 1)]
        line, old, free, made = cut[row], land[row, 1:], freedom[row, 1:], worn[row, 1:]
        worn[row, 0], worn[row, -1] = land[row, 0], land[row, -1]
        for west in range(len(line) - 2):
            sides = line[west] + line[west + 2] + north[west + 1] + south[west + 1]
            corners = north[west] + north[west + 2] + south[west] + south[west + 2]
            depth = np.float32(0.36) * line[west + 1] + np.float32(0.12) * sides
            depth += np.float32(0.04) * corners
            made[west] = old[west] + (np.float32(_GIVEN_BACK) * made[west] - depth) * free[west]


@kernel
def _spill_rows(
    flow: Indices, rain: Drops, depth: np.float32, spilt: Field, first: int, stop: int
) -> None:
    """Flow that reaches gentle ground came off a steep slope, and drops its load there."""
    for row in range(first, stop):
        for column in range(flow.shape[1]):
            is_gentle = np.float32(1) - np.float32(rain[row, column]) * np.float32(1 / _FULL_RAIN)
            spilt[row, column] = depth * _rate(flow[row, column]) * is_gentle * is_gentle
