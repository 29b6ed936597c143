"""Gullies, cut afresh at each doubling of the detail, with the fans and scree below them.

The method follows Schott and others, "Terrain Amplification using Multi-scale Erosion" (2024).
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Indices
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, derive, draw, uniform
from playground.core.threads import in_bands
from playground.generators.detail.crests import with_crests
from playground.generators.detail.levels import Level, doubled
from playground.generators.detail.runoff import Drops, Flow, accumulate_flow, flow_directions
from playground.generators.detail.scree import scree_depths
from playground.generators.terrain.noise import downsampled, low_pass, upsampled
from playground.generators.terrain.smoothing import blur

MARGIN = 32
"""In samples: one round's effect on a sample comes from no farther."""

# Rounds at twice the working grid's detail and at four times. Finer levels have the last.
_ROUNDS = (4, 3, 2)
# After this many doublings ridges are sharp, and sharpening them again would raise fins.
_LAST_CRESTED_LEVEL = 2
# In steps: how far a drop runs, and how far downstream the implicit solver looks.
_REACH, _LOOK_AHEAD = 18, 4
# Gradients: gentler ground is left alone, and steeper ground is cut in full.
_GENTLE, _STEEP = 0.17, 0.5
# The noise that deflects a drop, as a share of the rise between samples.
_JITTER = 0.5
_POWER = 0.2
# This share of what is eroded is put back, blurred by this radius, to keep the mean height.
_REDEPOSITED, _SPREAD = 0.95, 4
# The gradient that a fan gains from a gully's full flow.
_FAN = 0.5
_FULL_RAIN = 16


class Weathering(NamedTuple):
    """In units of height."""

    erosion_depth: Field
    """How far the ground is lowered, or below 0 raised."""
    deposit: Field
    """The depth of fans and scree."""


def weather(land: Field, erodible: Field, level: Level) -> Weathering:
    """Erode the land at each level of detail in turn.

    `level` is the working grid's, where `erodible` says from 0 to 1 how far ground may change.
    """
    depth, deposit = np.zeros_like(erodible), np.zeros_like(erodible)
    while len(erodible) < len(land):
        level, erodible, deposit = level.doubled(), doubled(erodible), doubled(deposit)
        depth = upsampled(low_pass(depth, level.wrap), len(erodible), level.wrap)
        # Enlarging spills a little onto ground that must not change.
        depth *= erodible > 0
        original = downsampled(land, (len(land) - 1) // (len(erodible) - 1))
        eroded = weather_level(np.subtract(original, depth, out=depth), erodible, level, deposit)
        np.subtract(original, eroded, out=depth)
    return Weathering(depth, deposit)


def weather_level(land: Field, erodible: Field, level: Level, deposit: Field) -> Field:
    """The land after one level's rounds. Their fans and scree are added to `deposit`."""
    margin = MARGIN * level.wrap
    rows, columns = level.places(land.shape, margin)
    inside = slice(margin, margin + land.shape[1])

    def wrap_padded(field: Field) -> Field:
        return field.take(columns, axis=1) if level.wrap else field

    land, erodible, rounds = wrap_padded(land), wrap_padded(erodible), _ROUNDS[: level.number][-1]
    if level.number <= _LAST_CRESTED_LEVEL:
        land = with_crests(land, erodible, level.steepness)
    for index in range(rounds):
        key, is_last = derive(level.key, level.number, index), index + 1 == rounds
        land, fans = _erosion_round(land, erodible, level.steepness, key, rows, columns, is_last)
        land = wrap_padded(land[:, inside])
    scree = scree_depths(land, erodible, level.steepness)

    def settle(first: int, stop: int) -> None:
        own = slice(first, stop), inside
        settled = fans[own] + scree[own]
        deposit[first:stop] += settled
        land[own] += settled

    in_bands(settle, *land.shape)
    return land[:, inside]


def _erosion_round(
    land: Field,
    erodible: Field,
    steepness: np.float32,
    key: Key,
    rows: Indices,
    columns: Indices,
    has_fans: bool,
) -> tuple[Field, Field]:
    """The land once it is cut, and the depth of any fans, which are not yet on it."""
    jittered, rain = np.empty_like(land), np.zeros(land.shape, np.uint8)
    band = partial(rain_rows, land, erodible, steepness, key, rows, columns, jittered, rain)
    in_bands(band, *land.shape)
    steps = flow_directions(jittered, derive(key, 0), rows, columns)
    flow, cut = accumulate_flow(steps, rain, _REACH), jittered
    _cut(land, steps, flow, rain, cut)
    del steps
    eroded = blur(cut, _SPREAD, wrap=False)
    in_bands(partial(erode_rows, land, erodible, cut, eroded), *land.shape)
    if not has_fans:
        return eroded, cut
    in_bands(partial(_fan_rows, flow, rain, np.float32(_FAN) / steepness, cut), *land.shape)
    return eroded, blur(cut, 2, wrap=False) * erodible


@kernel
def rain_rows(
    land: Field,
    erodible: Field,
    steepness: np.float32,
    key: Key,
    rows: Indices,
    columns: Indices,
    jittered: Field,
    rain: Drops,
    first: int,
    stop: int,
) -> None:
    """Rain falls only on steep ground, so plains cost nothing and stay calm."""
    for row in range(first, stop):
        north, south = land[max(row - 1, 0)], land[min(row + 1, len(land) - 1)]
        line, mask, out, wet = land[row], erodible[row, 1:], jittered[row, 1:], rain[row, 1:]
        row_key, jittered[row, 0], jittered[row, -1] = draw(key, rows[row]), line[0], line[-1]
        for west in range(len(line) - 2):
            out[west] = np.float32(2) * uniform(row_key, columns[west + 1]) - np.float32(1)
        for west in range(len(line) - 2):
            across, down = line[west + 2] - line[west], south[west + 1] - north[west + 1]
            rise = np.float32(0.5) * math.sqrt(across * across + down * down)
            out[west] = line[west + 1] + np.float32(_JITTER) * rise * out[west]
            share = (rise * steepness - np.float32(_GENTLE)) * np.float32(1 / (_STEEP - _GENTLE))
            share = min(max(share, np.float32(0)), np.float32(1)) * mask[west]
            wet[west] = np.int32(share * np.float32(_FULL_RAIN) + np.float32(0.5))


@inlined
def _rate(flow: np.uint16) -> np.float32:
    area = np.float32(flow) * np.float32(1 / _FULL_RAIN)
    return np.float32(_POWER) * max(np.float32(math.sqrt(area)) - np.float32(1), np.float32(0))


def _cut(land: Field, steps: Indices, flow: Flow, rain: Drops, cut: Field) -> None:
    def band(first: int, stop: int) -> None:
        streams = np.empty(land.shape[1], np.uint32)
        cut_rows(land.ravel(), steps.ravel(), flow, rain, cut, streams, first, stop)

    in_bands(band, *land.shape)


@kernel
def cut_rows(
    land: Field,
    steps: Indices,
    flow: Flow,
    rain: Drops,
    cut: Field,
    streams: np.ndarray,
    first: int,
    stop: int,
) -> None:
    """The stream power law, solved implicitly along the next few steps alone."""
    for row in range(first, stop):
        flows, wet, out, count = flow[row], rain[row], cut[row], 0
        for column in range(len(out)):
            streams[np.uint64(count)], out[column] = column, 0
            count += (flows[column] > _FULL_RAIN) & (wet[column] > 0)
        for column in streams[:count]:
            rate, sample = _rate(flows[column]), np.uint32(row * len(out) + column)
            share, weight, depth = rate / (np.float32(1) + rate), np.float32(1), np.float32(0)
            for _ in range(_LOOK_AHEAD):
                below, weight = np.uint32(sample + steps[sample]), weight * share
                depth, sample = depth + weight * (land[sample] - land[below]), below
            out[column] = max(depth, np.float32(0)) * wet[column] * np.float32(1 / _FULL_RAIN)


@kernel
def erode_rows(
    land: Field, erodible: Field, cut: Field, eroded: Field, first: int, stop: int
) -> None:
    """`eroded` comes in holding the blurred cut. The cut is smoothed 3 × 3, to hide the grid."""
    for row in range(first, stop):
        north, south = cut[max(row - 1, 0)], cut[min(row + 1, len(cut) - 1)]
        line, old, mask, out = cut[row], land[row, 1:], erodible[row, 1:], eroded[row, 1:]
        eroded[row, 0], eroded[row, -1] = land[row, 0], land[row, -1]
        for west in range(len(line) - 2):
            sides = line[west] + line[west + 2] + north[west + 1] + south[west + 1]
            corners = north[west] + north[west + 2] + south[west] + south[west + 2]
            depth = np.float32(0.36) * line[west + 1] + np.float32(0.12) * sides
            depth += np.float32(0.04) * corners
            out[west] = old[west] + (np.float32(_REDEPOSITED) * out[west] - depth) * mask[west]


@kernel
def _fan_rows(
    flow: Flow, rain: Drops, depth: np.float32, fans: Field, first: int, stop: int
) -> None:
    """Flow that reaches gentle ground came off a steep slope, and drops its load there."""
    for row in range(first, stop):
        for column in range(flow.shape[1]):
            is_gentle = np.float32(1) - np.float32(rain[row, column]) * np.float32(1 / _FULL_RAIN)
            fans[row, column] = depth * _rate(flow[row, column]) * is_gentle * is_gentle
