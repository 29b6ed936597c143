"""A chunk's fields, biomes, woods and cover, from the last window."""

import math

import numpy as np

from playground.core.arrays import Field
from playground.core.compiling import inlined, subkernel
from playground.generators.endless import model as m
from playground.generators.endless import windows as w
from playground.generators.endless.model import Made, Memory, Settings
from playground.generators.endless.rules import compare, group_at
from playground.generators.endless.units import SIDE
from playground.generators.endless.views import as_grid
from playground.generators.endless.windows import Window, crop
from playground.generators.terrain.climate import TEMPERATE
from playground.generators.terrain.cover import SNOW_LINE_RISE, weigh_covers
from playground.generators.terrain.ground import fill_gradients
from playground.recipe.sections.landforms import DRIEST

# Below this density trees would stand alone. Woods reach their full density this far from it.
_MIN_DENSITY, _EDGE = 0.07, 0.16
# The °C that a unit of the moisture's noise takes away, which frays the climates' borders.
_FRAYING = 4.0
_FAR = 1e4


@inlined
def reach_at(settings: Settings, level: int) -> int:
    """How far distances to water are measured, in that level's samples."""
    return (settings.reach >> max(level, 0)) + 1 if settings.reach else 0


@subkernel
def make_surface(
    settings: Settings, memory: Memory, window: Window, top: int, left: int, made: Made
) -> None:
    """`top` and `left` are where the chunk starts in the window."""
    fields, size = made.fields, window.size
    spacing = settings.spacing * w.width_at(window.level)
    for source, field in (
        (w.LAND, m.HEIGHT),
        (w.DAMP, m.MOISTURE),
        (w.WOODS, m.SUITABILITY),
        (w.CUT, m.GULLY_DEPTH),
        (w.WARM, m.WARMTH),
        (w.WET, m.RAIN),
        (w.STILL, m.STILL_LEVEL),
        (w.RIVER, m.RIVER_LEVEL),
        (w.BANK, m.TO_BANK),
    ):
        crop(as_grid(memory.carried[source], size, size), top, left, fields[field])
    for area in range(settings.area_count):
        crop(as_grid(memory.areas[area], size, size), top, left, fields[m.FIELD_COUNT + area])
    _measure_to_water(settings, memory, window, top, left, False, fields[m.TO_SEA])
    _measure_to_water(settings, memory, window, top, left, True, fields[m.TO_FRESH])
    around = as_grid(memory.floats[0], SIDE + 2, SIDE + 2)
    crop(as_grid(memory.carried[w.LAND], size, size), top - 1, left - 1, around)
    fill_gradients(around, np.float32(settings.height / spacing / 2), fields[m.SLOPE])
    _derive_fields(settings, fields)
    _dry(settings, fields)
    _classify(settings, fields, memory)
    _grow_woods(settings, fields)
    parameters = memory.floats[1, : len(settings.cover)]
    for at in range(len(parameters)):
        parameters[at] = settings.cover[at]
    # The first and the last are in proportion to a sample's width.
    parameters[0] /= w.width_at(window.level)
    parameters[-1] /= w.width_at(window.level)
    moisture, warmth, gullies = fields[m.MOISTURE], fields[m.WARMTH], fields[m.GULLY_DEPTH]
    weigh_covers(around, moisture, warmth, gullies, parameters, made.cover, 0, SIDE)


@subkernel
def _measure_to_water(
    settings: Settings,
    memory: Memory,
    window: Window,
    top: int,
    left: int,
    is_fresh: bool,
    distances: Field,
) -> None:
    """In metres, to the nearest wet sample. Past the reach it is infinite."""
    size, reach, sea = window.size, reach_at(settings, window.level), np.float32(settings.sea_level)
    land, still, banks = memory.carried[w.LAND], memory.carried[w.STILL], memory.carried[w.BANK]
    # First how far the water is along each column.
    along, has_water = memory.floats[0, : size * size], False
    for at in range(len(along)):
        is_sea = (land[at] < sea) & (still[at] == sea)
        is_wet = ((land[at] < still[at]) | (banks[at] < 0)) & (not is_sea) if is_fresh else is_sea
        along[at], has_water = np.float32(0 if is_wet else _FAR), has_water | is_wet
    distances[:] = np.inf
    if not (has_water and reach):
        return
    lines = as_grid(along, size, size)
    for first, stop, step in ((1, size, 1), (size - 2, -1, -1)):
        for row in range(first, stop, step):
            line, before = lines[row], lines[row - step]
            for at in range(size):
                line[at] = min(line[at], before[at] + np.float32(1))
    spacing = np.float32(settings.spacing * w.width_at(window.level))
    for row in range(SIDE):
        out = distances[row]
        for aside in range(-reach, reach + 1):
            line, square = lines[top + row, left + aside :], np.float32(aside * aside)
            for at in range(SIDE):
                out[at] = min(out[at], line[at] * line[at] + square)
        for at in range(SIDE):
            is_near = out[at] <= reach * reach
            out[at] = np.float32(math.sqrt(out[at])) * spacing if is_near else np.float32(np.inf)


@subkernel
def _derive_fields(settings: Settings, fields: Field) -> None:
    """Heights and levels come in as units, and leave as metres."""
    scale, plains, zero = np.float32(settings.height), np.float32(settings.plains), np.float32(0)
    cooling, usual = np.float32(settings.cooling), np.float32(settings.moisture)
    tree_line, lowest_snow = np.float32(settings.tree_line), np.float32(settings.snow_line - 0.07)
    for row in range(SIDE):
        heights, still = fields[m.HEIGHT, row], fields[m.STILL_LEVEL, row]
        river, banks, damp = (
            fields[m.RIVER_LEVEL, row],
            fields[m.TO_BANK, row],
            fields[m.MOISTURE, row],
        )
        depth, warmth, rain = fields[m.DEPTH, row], fields[m.WARMTH, row], fields[m.RAIN, row]
        temperature, woods = fields[m.TEMPERATURE, row], fields[m.SUITABILITY, row]
        slope = fields[m.SLOPE, row]
        for at in range(SIDE):
            level = max(still[at], river[at] if banks[at] < 0 else zero)
            depth[at] = max(level - heights[at], zero) * scale
        for at in range(SIDE):
            above = max(max(heights[at], still[at]) - plains, zero)
            fraying = np.float32(_FRAYING) * damp[at]
            temperature[at] = np.float32(TEMPERATE) + warmth[at] - cooling * above - fraying
        for at in range(SIDE):
            woods[at] += np.float32(0.4) * damp[at] + np.float32(0.7) * min(
                slope[at], np.float32(0.3)
            )
            woods[at] -= np.float32(4) * max(heights[at] - tree_line, zero)
            snow_line = lowest_snow + np.float32(SNOW_LINE_RISE) * warmth[at]
            woods[at] -= np.float32(20) * max(heights[at] - snow_line, zero)
        for at in range(SIDE):
            damp[at] += usual + np.float32(0.8) * (rain[at] - np.float32(1) - heights[at] + plains)
        for line in (heights, still, river):
            for at in range(SIDE):
                line[at] *= scale


@subkernel
def _dry(settings: Settings, fields: Field) -> None:
    """The landforms' areas, which then suit trees less."""
    for form in settings.forms:
        dryness = np.float32(form[m.DRYNESS])
        for row in range(SIDE if dryness else 0):
            area = fields[m.FIELD_COUNT + int(form[m.PLANE]), row]
            damp, woods = fields[m.MOISTURE, row], fields[m.SUITABILITY, row]
            for at in range(SIDE):
                change = dryness * area[at] * (np.float32(DRIEST) - damp[at])
                damp[at], woods[at] = damp[at] + change, woods[at] + np.float32(0.4) * change


@subkernel
def _classify(settings: Settings, fields: Field, memory: Memory) -> None:
    """Each sample has the first biome whose rules hold, or else −1."""
    holds = memory.octets[:SIDE]
    for row in range(SIDE):
        found = fields[m.BIOME, row]
        found[:] = -1
        for biome in range(len(settings.woods) - 2, -1, -1):
            holds[:] = 1
            for field, sign, bound in settings.rules[group_at(settings, biome)]:
                values = fields[int(field), row]
                for at in range(SIDE):
                    holds[at] &= compare(values[at], sign, np.float32(bound))
            for at in range(SIDE):
                found[at] = np.float32(biome) if holds[at] else found[at]


@subkernel
def _grow_woods(settings: Settings, fields: Field) -> None:
    for row in range(SIDE):
        woods, biomes = fields[m.FOREST, row], fields[m.BIOME, row]
        suitability = fields[m.SUITABILITY, row]
        depth, slope = fields[m.DEPTH, row], fields[m.SLOPE, row]
        for at in range(SIDE):
            kind = settings.woods[int(biomes[at])]
            inside = (suitability[at] - kind[m.THRESHOLD]) * (1 / _EDGE)
            is_wood = (inside >= 0) & (depth[at] == 0) & (slope[at] <= settings.steepest_wood)
            woods[at] = min(max(inside, _MIN_DENSITY), 1.0) * kind[m.DENSITY] * is_wood
