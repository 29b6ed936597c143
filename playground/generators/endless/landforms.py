"""Landforms on endless land: where each one lies, and what it adds to a level.

Each level works them out afresh on smooth land, and adds what the coarser level had missed. The
bulk of a large one is made with its basin, so that rivers follow it. A small one stands clear of
rivers and lakes. One over an area gives way to them, since their valleys are shaped after it.
"""

import math
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Floats
from playground.core.compiling import inlined, subkernel
from playground.core.fading import ramp
from playground.core.random import Key, Stream, draw, layer_key, uniform
from playground.generators.endless import model as m
from playground.generators.endless import programs as p
from playground.generators.endless import windows as w
from playground.generators.endless.footing import Footing, footing_at, weight_at
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.spots import cells_between, key_of, spot_in
from playground.generators.endless.units import NODE_LEVEL
from playground.generators.endless.windows import Window

# The rows of `Memory.forms`. The first four are of one landform, and the others of all so far.
_RISE, _FALL, _AREA, _KEPT, _CHANGE, _ERODIBLE = range(6)
# The last row of a program's values holds the weights.
_WEIGHTS = -1
# In units.
_MOST_CHANGE = 8.0
_ADD, _RAISE, _CUT = range(3)


class _Instance(NamedTuple):
    key: Key
    x: float
    y: float
    turn: complex
    scale: float
    base: float
    """In units."""
    is_on_level_ground: bool


@subkernel
def add_landforms(settings: Settings, memory: Memory, nodes: Window, window: Window) -> None:
    count, carried, forms = window.size * window.size, memory.carried, memory.forms
    land, bare, formed = carried[w.LAND], carried[w.BARE], carried[w.FORMED]
    change, erodible = forms[_CHANGE], forms[_ERODIBLE]
    if window.level >= NODE_LEVEL:
        for at in range(count):
            bare[at], formed[at] = land[at], 0
    change[:count], erodible[:count], memory.areas[: settings.area_count, :count] = 0, 1, 0
    for form in settings.forms:
        has_bulk = form[m.IS_LARGE] and window.level <= NODE_LEVEL
        _form(settings, memory, form, Footing(nodes, 0.0), window, bare, bool(has_bulk))
        area, sheltering = memory.areas[int(form[m.PLANE])], form[m.SHELTERING]
        for at in range(count):
            own = forms[_RISE, at] + forms[_FALL, at]
            change[at], area[at] = change[at] + own, max(area[at], forms[_AREA, at])
            wanted = form[m.EROSION] * (forms[_AREA, at] - forms[_KEPT, at])
            erodible[at] += (wanted - erodible[at] * forms[_AREA, at]) * sheltering
            if has_bulk and window.level == NODE_LEVEL:
                bare[at], formed[at] = bare[at] - own, formed[at] + own
    for at in range(count):
        wear = land[at] - bare[at] - formed[at]
        land[at] += change[at] - formed[at] - wear * (np.float32(1) - erodible[at])
        formed[at], carried[w.CUT, at] = change[at], carried[w.CUT, at] * erodible[at]


@subkernel
def add_bulk(
    settings: Settings, memory: Memory, basin: Window, headroom: float, heights: Field
) -> None:
    """The large landforms, on a basin that is not yet eroded."""
    memory.forms[_CHANGE] = 0
    for form in settings.forms:
        if form[m.IS_LARGE]:
            _form(settings, memory, form, Footing(basin, headroom), basin, heights, False)
            for at in range(basin.size * basin.size):
                heights[at] += memory.forms[_RISE, at] + memory.forms[_FALL, at]


@subkernel
def _form(
    settings: Settings,
    memory: Memory,
    form: Floats,
    footing: Footing,
    window: Window,
    bare: Field,
    is_on_level_ground: bool,
) -> None:
    memory.forms[:_CHANGE, : window.size * window.size] = 0
    p.load_constants(settings.steps[_program(form)], memory.values)
    key = draw(layer_key(settings.terrain_seed, form[m.SEED_OFFSET]), Stream.LANDFORMS.value)
    key, spacing = draw(key, int(form[m.STREAM])), form[m.SPACING]
    turn = complex(form[m.COSINE], form[m.SINE])
    if not spacing:
        everywhere = _Instance(key, 0.0, 0.0, turn, 1.0, settings.plains, False)
        _cover_area(settings, memory, form, everywhere, window, bare)
        return
    width, reach = settings.spacing * w.width_at(window.level), form[m.REACH]
    if form[m.RADIUS] < width / 2 or (window.level > NODE_LEVEL and not form[m.IS_LARGE]):
        return
    left, top, side = window.left * width - reach, window.top * width - reach, window.size * width
    for row in cells_between(key, spacing, 1, top, top + side + 2 * reach):
        for column in cells_between(key, spacing, 0, left, left + side + 2 * reach):
            x, y = spot_in(memory.pattern, key, spacing, column, row)
            if not (0 < x - left < side + 2 * reach and 0 < y - top < side + 2 * reach):
                continue
            # The number that are larger than a size goes as its inverse square, as on a map.
            own, smallest = key_of(key, column, row), form[m.SMALLEST_SCALE]
            scale = 1 / math.sqrt(1 + uniform(own, -1) * (1 / (smallest * smallest) - 1))
            base = footing_at(settings, memory, form, footing, (x, y), scale)
            if not math.isnan(base):
                turned = turn * _any_turn(own)
                instance = _Instance(own, x, y, turned, scale, base, is_on_level_ground)
                _stand(settings, memory, form, instance, window, bare)


@inlined
def _program(form: Floats) -> slice:
    return slice(int(form[m.FIRST_STEP]), int(form[m.STOP_STEP]))


@inlined
def _any_turn(key: Key) -> complex:
    """A unit vector, from the tangent of half its angle."""
    half = 2 * np.float64(uniform(key, -2)) - 1
    scale = (1.0 if uniform(key, -3) < 0.5 else -1.0) / (1 + half * half)
    return complex((1 - half * half) * scale, 2 * half * scale)


@subkernel
def _stand(
    settings: Settings, memory: Memory, form: Floats, one: _Instance, window: Window, bare: Field
) -> None:
    width, reach = settings.spacing * w.width_at(window.level), form[m.REACH] * one.scale
    edge = max(min(form[m.EDGE] * one.scale, reach / 2), settings.spacing)
    north = max(math.ceil((one.y - reach) / width) - window.top, 0)
    for row in range(north, min(math.ceil((one.y + reach) / width) - window.top, window.size)):
        down = (window.top + row) * width - one.y
        half = math.sqrt(max(reach * reach - down * down, 0.0))
        first = max(math.ceil((one.x - half) / width) - window.left, 0)
        stop = min(math.ceil((one.x + half) / width) - window.left, window.size)
        for column in range(first, stop):
            across = (window.left + column) * width - one.x
            away = math.sqrt(across * across + down * down)
            memory.values[_WEIGHTS, column - first] = ramp(away, reach, reach - edge)
        if first < stop:
            _shape_row(settings, memory, form, one, window, bare, (row, first, stop))


@subkernel
def _cover_area(
    settings: Settings, memory: Memory, form: Floats, one: _Instance, window: Window, bare: Field
) -> None:
    size, weights, change = window.size, memory.values[_WEIGHTS], memory.forms[_CHANGE]
    steepness = settings.height / (2 * settings.spacing * w.width_at(window.level))
    for row in range(1, size - 1):
        is_used = False
        for column in range(1, size - 1):
            at = row * size + column
            across, down = bare[at + 1] - bare[at - 1], bare[at + size] - bare[at - size]
            slope = math.sqrt(across * across + down * down) * steepness
            height, warmth = bare[at] + change[at], memory.carried[w.WARM, at]
            weights[column - 1] = weight_at(settings, form, height, slope, warmth, form[m.EDGE])
            is_used |= weights[column - 1] > 0
        if is_used:
            _shape_row(settings, memory, form, one, window, bare, (row, 1, size - 1))


@inlined
def _share(value: float) -> float:
    """From 0 to 1. NaN counts as 0."""
    return min(value, 1.0) if value > 0 else 0.0


@subkernel
def _shape_row(
    settings: Settings,
    memory: Memory,
    form: Floats,
    one: _Instance,
    window: Window,
    bare: Field,
    span: tuple[int, int, int],
) -> None:
    """A smaller instance is the same shape, so it is worked out in a larger unit than metres."""
    (row, first, stop), values, forms = span, memory.values, memory.forms
    width, unit = settings.spacing * w.width_at(window.level), settings.height / one.scale
    start, count, blend = row * window.size + first, stop - first, form[m.BLEND]
    down = ((window.top + row) * width - one.y) / one.scale
    for at in range(count):
        across = ((window.left + first + at) * width - one.x) / one.scale
        values[p.X, at] = across * one.turn.real + down * one.turn.imag
        values[p.Y, at] = down * one.turn.real - across * one.turn.imag
        land = one.base if one.is_on_level_ground else bare[start + at] + forms[_CHANGE, start + at]
        values[p.HEIGHTS, at] = (land if blend == _ADD else one.base) * unit
        values[p.LAND, at], values[p.BASE, at] = land * unit, one.base * unit
        values[p.SEA_LEVEL, at], values[p.SPACING, at] = (
            settings.sea_level * unit,
            width / one.scale,
        )
    p.run(
        settings.steps[_program(form)],
        settings.grids[int(form[m.FIRST_GRID]) :],
        one.key,
        values,
        count,
    )
    heights, fades = values[int(form[m.RESULTS])], values[int(form[m.RESULTS + 1])]
    areas, kept = values[int(form[m.RESULTS + 2])], values[int(form[m.RESULTS + 3])]
    lowest = 0.0 if blend == _RAISE else -_MOST_CHANGE
    highest = 0.0 if blend == _CUT else _MOST_CHANGE
    for at in range(count):
        weight, here = values[_WEIGHTS, at] * _share(fades[at]), start + at
        change = (heights[at] - values[p.LAND, at]) / unit
        change = min(max(change, lowest), highest) if math.isfinite(change) else 0.0
        change *= weight * form[m.STRENGTH]
        if change > 0 and not form[m.SPACING]:
            # The shore stays where it is, or rivers would end short of the sea.
            change *= ramp(values[p.LAND, at] / unit - settings.sea_level, 0, change / 2)
        forms[_RISE, here] = max(forms[_RISE, here], change)
        forms[_FALL, here] = min(forms[_FALL, here], change)
        area = weight * _share(areas[at])
        forms[_AREA, here] = max(forms[_AREA, here], area)
        forms[_KEPT, here] = max(forms[_KEPT, here], area * _share(kept[at]))
