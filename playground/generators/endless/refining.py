"""One level's land from the coarser level's: twice the samples, with new noise and new gullies."""

import math

import numpy as np

from playground.core.arrays import Field
from playground.core.compiling import subkernel
from playground.core.random import Key, Stream, draw
from playground.generators.detail.crests import crest_rows
from playground.generators.detail.gullies import cut_rows, erode_rows, rain_rows
from playground.generators.detail.levels import double_rows
from playground.generators.detail.runoff import choose_steps, run_down
from playground.generators.endless import windows as w
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.units import NODE_LEVEL
from playground.generators.endless.views import as_grid
from playground.generators.endless.windows import DROP_REACH, SPREAD, TAPS, Window, crop
from playground.generators.terrain.ground import fill_gradients
from playground.generators.terrain.noise import refine_rows

# The noise that a level adds: as a gradient, and as a share of the slope.
_GRAIN, _CRAGS = 0.028, 0.2
# The first level's noise in the moisture and in the woods, and what each level keeps of the last's.
_DAMP_NOISE, _WOODS_NOISE, _PERSISTENCE = 0.05, 0.16, 0.68
# How much of the coarser gullies' depth still shades the ground.
_FADING = 0.4
# Slopes count for this much more toward crests, since wide samples average them away.
_BOLDNESS = 2.2
# In units above the sea: where gullies reach their full strength.
_SHORE = 0.004


@subkernel
def refine(settings: Settings, memory: Memory, coarse: Window, fine: Window) -> None:
    half, depth = fine.size // 2 + 1, NODE_LEVEL - coarse.level
    top, left = fine.top // 2 - coarse.top, fine.left // 2 - coarse.left
    steepness = settings.height / (settings.spacing * w.width_at(fine.level))
    amplitudes, around = as_grid(memory.floats[0], half, half), memory.floats[1]
    land = as_grid(memory.carried[w.LAND], coarse.size, coarse.size)
    crop(land, top - 1, left - 1, as_grid(around, half + 2, half + 2))
    fill_gradients(as_grid(around, half + 2, half + 2), np.float32(_CRAGS / 4), amplitudes)
    gain, fading = settings.shapes.amplitude * 2 * settings.shapes.roughness, 1.0
    for _ in range(depth):
        gain, fading = gain * (0.75 + 0.5 * settings.shapes.roughness), fading * _PERSISTENCE
    flat = memory.floats[0, : half * half]
    for at in range(len(flat)):
        flat[at] = (flat[at] + np.float32(_GRAIN / steepness)) * np.float32(gain)
    _interpolate(memory, w.LAND, coarse, fine, settings.shapes.relief_key)
    flat[:] = _DAMP_NOISE * fading
    _interpolate(memory, w.DAMP, coarse, fine, draw(settings.seed, Stream.MOISTURE.value))
    flat[:] = _WOODS_NOISE * fading
    _interpolate(memory, w.WOODS, coarse, fine, settings.forest_key)
    if settings.area_count:
        flat[:] = 0
        _interpolate(memory, w.BARE, coarse, fine, settings.seed)
        _interpolate(memory, w.FORMED, coarse, fine, settings.seed)
    for field in range(w.CUT, w.WET + 1):
        room, part = memory.carried[field], as_grid(around, half, half)
        crop(as_grid(room, coarse.size, coarse.size), top, left, part)
        double_rows(part, as_grid(room, fine.size, fine.size), 0, fine.size)
    if settings.gullies:
        _erode(settings, memory, fine, np.float32(steepness))


@subkernel
def _interpolate(memory: Memory, field: int, coarse: Window, fine: Window, key: Key) -> None:
    """The noise's amplitudes are in the first of the memory's floats."""
    half, room, origin = fine.size // 2 + 1, memory.carried[field], (fine.top // 2, fine.left // 2)
    source = as_grid(memory.floats[1], half + 2 * TAPS, half + 2 * TAPS)
    top, left = origin[0] - coarse.top - TAPS, origin[1] - coarse.left - TAPS
    crop(as_grid(room, coarse.size, coarse.size), top, left, source)
    lines, amplitudes = as_grid(memory.floats[2], 6, len(source)), memory.floats[0]
    lines[:] = 0
    refine_rows(
        source,
        as_grid(room, fine.size, fine.size),
        draw(key, 100 + fine.level),
        origin,
        as_grid(amplitudes, half, half),
        0,
        False,
        lines,
        memory.unsigned,
        0,
        half,
    )


@subkernel
def _erode(settings: Settings, memory: Memory, window: Window, steepness: np.float32) -> None:
    size, area = window.size, window.size * window.size
    land, depth = memory.carried[w.LAND, :area], memory.carried[w.CUT, :area]
    erodible, eroded = memory.floats[0, :area], memory.floats[1, :area]
    sea, strength = np.float32(settings.sea_level), np.float32(settings.gullies)
    for at in range(area):
        ashore = (land[at] - sea) * np.float32(1 / _SHORE)
        erodible[at] = strength * min(max(ashore, np.float32(0)), np.float32(1))
        depth[at] *= np.float32(_FADING)
    if w.has_crests(window.level):
        _sharpen_crests(memory, size, np.float32(_BOLDNESS) * steepness)
    rows, columns = memory.wholes[0, :size], memory.wholes[1, :size]
    for at in range(size):
        rows[at], columns[at] = window.top + at, window.left + at
    key = draw(draw(settings.seed, Stream.GULLIES.value), 100 + window.level)
    for turn in range(w.rounds_at(window.level)):
        if _erosion_round(memory, size, steepness, draw(key, turn)):
            for at in range(area):
                depth[at] += land[at] - eroded[at]
            for at in range(area):
                land[at] = eroded[at]


@subkernel
def _sharpen_crests(memory: Memory, size: int, steepness: np.float32) -> None:
    """The erodible share is in the first of the memory's floats."""
    area, floats, flat = size * size, memory.floats, memory.carried[w.LAND, : size * size]
    rise = floats[1, :area]
    rise[:] = 0
    for at in range(size, area - size):
        across, down = flat[at + 1] - flat[at - 1], flat[at + size] - flat[at - size]
        rise[at] = np.float32(0.5) * math.sqrt(across * across + down * down)
    for source, blurred in ((rise, floats[2, :area]), (flat, floats[3, :area])):
        _spread(source, 1, floats[4, :area])
        _spread(floats[4, :area], size, blurred)
    land, erodible = as_grid(flat, size, size), as_grid(floats[0], size, size)
    around, flanks = as_grid(floats[3], size, size), as_grid(floats[2], size, size)
    rises, edge = as_grid(rise, size, size), SPREAD + 1
    crest_rows(land, around, rises, flanks, erodible, steepness, land, edge, size - edge)


@subkernel
def _erosion_round(memory: Memory, size: int, steepness: np.float32, key: Key) -> bool:
    """The finite maps' round. Returns False if the land is too gentle for any rain to fall."""
    area, floats = size * size, memory.floats
    land, erodible = as_grid(memory.carried[w.LAND], size, size), as_grid(floats[0], size, size)
    eroded, cut = as_grid(floats[1], size, size), as_grid(floats[2], size, size)
    rows, columns, steps = memory.wholes[0], memory.wholes[1], memory.wholes[2, :area]
    drops, flow = memory.octets[:area], memory.shorts[0, :area]
    rain, amounts = as_grid(drops, size, size), as_grid(memory.shorts[1], 2, area)
    drops[:] = 0
    rain_rows(land, erodible, steepness, key, rows, columns, cut, rain, 0, size)
    falling, most = amounts[0], np.uint8(0)
    for at in range(area):
        falling[at], most = drops[at], max(most, drops[at])
    if not most:
        return False
    steps[:], flow[:], amounts[1][:] = 0, 0, 0
    choose_steps(cut, draw(key, 0), rows, columns, floats[3], as_grid(steps, size, size), 0, size)
    run_down(steps, DROP_REACH, amounts, memory.unsigned, flow)
    flows = as_grid(flow, size, size)
    cut_rows(memory.carried[w.LAND], steps, flows, rain, cut, memory.unsigned, 0, size)
    _spread(floats[2, :area], 1, floats[3, :area])
    _spread(floats[3, :area], size, floats[1, :area])
    erode_rows(land, erodible, cut, eroded, 0, size)
    return True


@subkernel
def _spread(values: Field, stride: int, spread: Field) -> None:
    """A triangular filter. A running sum would depend on where the window starts."""
    reach, count = SPREAD * stride, len(values) - 2 * SPREAD * stride
    spread[:] = 0
    inside = spread[reach:]
    for tap in range(2 * SPREAD + 1):
        weight = np.float32((SPREAD + 1 - abs(tap - SPREAD)) / (SPREAD + 1) ** 2)
        shifted = values[tap * stride :]
        for at in range(count):
            inside[at] += weight * shifted[at]
