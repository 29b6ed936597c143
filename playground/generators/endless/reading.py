"""From the array of settings and a seed to what the kernels take, and whether that is safe."""

import math

import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple

from playground.core.arrays import Floats
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.random import Stream, draw, layer_key
from playground.generators.endless import model as m
from playground.generators.endless import programs as p
from playground.generators.endless import settings_file as f
from playground.generators.endless.model import Settings, Shapes, Weather
from playground.generators.endless.settings_file import LARGE, NUMBER_COUNT, Numbers, Tables
from playground.generators.endless.units import CHUNK, LAST_TREE_LEVEL
from playground.generators.endless.views import Bytes, as_grid, take
from playground.generators.terrain.soil import SHADES
from playground.recipe.endless import MOST_LANDFORMS
from playground.recipe.sections.species import SPECIES

OK, WRONG_VERSION, DAMAGED, TOO_LITTLE_MEMORY, OUT_OF_RANGE = range(5)
"""The codes of pg_land.h."""

_FEWEST_SPECIES, _ROWS = len(SPECIES), p.INPUT_COUNT + p.MOST_STEPS
_MOST_BIOMES, _MOST_LAYERS = 127, 64
# The columns of a form that must lie from 0 to 1.
_SHARES = m.SMALLEST_SCALE, m.EROSION, m.DRYNESS, m.SHELTERING


@inlined
def _table(settings: Floats, number: int) -> tuple[Floats]:
    """In a tuple, since Numba returns no bare array that it was not given."""
    shapes, start = settings[f.FIRST_SHAPE :], f.FIRST_TABLE
    for each in range(number):
        start += int(shapes[2 * each]) * int(shapes[2 * each + 1])
    return (as_grid(settings[start:], int(shapes[2 * number]), int(shapes[2 * number + 1])),)


@subkernel
def _parts(settings: Floats) -> tuple[Numbers, Tables]:
    tables = (
        _table(settings, 0) + _table(settings, 1) + _table(settings, 2) + _table(settings, 3)
        + _table(settings, 4) + _table(settings, 5) + _table(settings, 6) + _table(settings, 7)
        + _table(settings, 8) + _table(settings, 9) + _table(settings, 10) + _table(settings, 11)
    )  # fmt: skip
    return Numbers(*to_fixed_tuple(settings[f.HEADER :], NUMBER_COUNT)), Tables(*tables)


@subkernel
def read_settings(settings: Floats, seed: int) -> Settings:
    (n, tables), key = _parts(settings), np.uint32(seed)
    layout_key = draw(layer_key(key, n.layout_offset), Stream.TILES.value)
    relief_key = draw(layer_key(key, n.relief_offset), Stream.RELIEF.value)
    wind, climate_key = (n.wind_east, n.wind_south), draw(key, Stream.CLIMATE.value)
    return Settings(
        seed=key,
        terrain_seed=layer_key(key, n.relief_offset),
        basin_key=int(n.basin_key) ^ seed << 31,
        shapes=Shapes(layout_key, relief_key, n.shore, tables.types, n.roughness, n.amplitude),
        weather=Weather(climate_key, n.latitude, n.span, n.rain_contrast, wind, tables.by_latitude),
        spacing=n.spacing,
        height=n.height,
        sea_level=n.sea_level,
        erosion=n.erosion,
        gullies=n.gullies,
        least_flow=n.least_flow,
        lakes=n.lakes,
        moisture=n.moisture,
        cooling=n.cooling,
        plains=n.plains,
        tree_line=n.tree_line,
        snow_line=n.snow_line,
        cover=tables.cover[0],
        reach=int(n.reach),
        rules=tables.rules,
        first_rules=tables.first_rules[0],
        woods=tables.woods,
        forest_key=draw(layer_key(key, n.forest_offset), Stream.FOREST.value),
        tree_spacing=n.tree_spacing,
        steepest_wood=n.steepest_wood,
        pine_line=n.pine_line,
        layers=tables.layers,
        forms=tables.forms,
        steps=tables.steps,
        grids=tables.grids[0],
        area_count=int(n.area_count),
        node_margin=int(n.node_margin),
        shades=tables.shades[0],
        sizes=tables.sizes,
    )


@kernel
def most_things(settings: Floats, level: int) -> int:
    """In a chunk, with room for two more. Points a spacing apart take 0.866 of its square each."""
    if not 0 <= level <= LAST_TREE_LEVEL:
        return 0
    (numbers, tables), count = _parts(settings), 2
    for layer in range(m.TREES, 0 if level else len(tables.layers)):
        spacing = numbers.tree_spacing if layer == m.TREES else tables.layers[layer, m.SPACING]
        if spacing:
            across = (CHUNK << level) * numbers.spacing / spacing + 1
            count += math.ceil(across * across / 0.866)
    return count


@kernel
def check_settings(content: Bytes) -> int:
    """A code. The checksum finds damage, and the rest finds settings that were made wrongly."""
    if len(content) % 8 or len(content) < 8 * f.FIRST_TABLE:
        return DAMAGED
    settings, _ = take(content, 0, np.float64, (len(content) // 8,))
    if settings[f.AT_MAGIC] != f.MAGIC:
        return DAMAGED
    if settings[f.AT_VERSION] != f.VERSION:
        return WRONG_VERSION
    if settings[f.AT_CHECKSUM] != f.checksum(content[8 * f.HEADER :]) or not _is_whole(settings):
        return DAMAGED
    numbers, tables = _parts(settings)
    is_sound = _has_its_shapes(tables) and _has_sound_land(numbers, tables)
    is_sound = is_sound and _has_sound_things(numbers, tables) and _has_sound_forms(numbers, tables)
    return OK if is_sound else DAMAGED


@subkernel
def _is_whole(settings: Floats) -> bool:
    for at in range(NUMBER_COUNT):
        if not f.RANGES[at, 0] <= settings[f.HEADER + at] <= f.RANGES[at, 1]:
            return False
    shapes, length = as_grid(settings[f.FIRST_SHAPE :], f.TABLE_COUNT, 2), f.FIRST_TABLE
    if not _within(shapes, 0, min(len(settings) + 32, 2**28)):
        return False
    for shape in shapes:
        length += int(shape[0]) * int(shape[1])
    return length == len(settings)


@subkernel
def _within(table: Floats, low: float, high: float) -> bool:
    return _columns_within(table, 0, table.shape[1], float(low), float(high))


@subkernel
def _columns_within(table: Floats, first: int, stop: int, low: float, high: float) -> bool:
    """NaN is not."""
    for row in table:
        for value in row[first:stop]:
            if not low <= value <= high:
                return False
    return True


@inlined
def _column_within(table: Floats, column: int, low: float, high: float) -> bool:
    return _columns_within(table, column, column + 1, float(low), float(high))


@subkernel
def _has_its_shapes(t: Tables) -> bool:
    is_fixed = (
        t.types.shape == (4, 3) and t.by_latitude.shape == (91, 2) and t.cover.shape == (1, 9)
    )
    are_rows = len(t.first_rules) == len(t.grids) == len(t.shades) == 1
    have_columns = (t.rules.shape[1], t.layers.shape[1]) == (3, m.LAYER_COLUMNS) and (
        (t.forms.shape[1], t.steps.shape[1]) == (m.FORM_COLUMNS, p.STEP_COLUMNS)
    )
    are_few = 0 < len(t.woods) <= _MOST_BIOMES and len(t.layers) <= _MOST_LAYERS
    agree = t.shades.shape[1] == SHADES * len(t.woods) and t.woods.shape[1] >= m.FIRST_SPECIES
    agree = agree and len(t.sizes) >= _FEWEST_SPECIES + len(t.layers) and t.sizes.shape[1] == 2
    return (
        is_fixed
        and are_rows
        and have_columns
        and are_few
        and agree
        and len(t.forms) <= MOST_LANDFORMS
    )


@subkernel
def _has_sound_land(numbers: Numbers, t: Tables) -> bool:
    """Among other things, no height may become NaN, since water would not know where to run."""
    fields, groups = m.FIELD_COUNT + int(numbers.area_count), t.first_rules.shape[1] - 1
    is_rising = t.types[0, 0] <= t.types[1, 0] <= t.types[2, 0] <= t.types[3, 0]
    return (
        (_within(t.types, -20, 20) and is_rising and _within(t.by_latitude, -100, 100))
        and (_within(t.cover, -LARGE, LARGE) and _within(t.shades, 0, 2**32 - 1))
        and (_column_within(t.rules, 0, 0, fields - 1) and _within(t.first_rules, 0, len(t.rules)))
        and len(t.woods) - 1 <= groups
        and _column_within(t.layers, m.RULES, 0, groups - 1)
        and _column_within(t.forms, m.RULES, 0, groups - 1)
    )


@subkernel
def _has_sound_things(numbers: Numbers, t: Tables) -> bool:
    least, columns = 0.999 * numbers.spacing, t.woods.shape[1]
    last_species = len(t.sizes) - len(t.layers) - 1.0
    for layer in t.layers:
        if 0 < layer[m.SPACING] < least:
            return False
    return (
        not 0 < numbers.tree_spacing < least
        and (_within(t.layers, 0, LARGE) and _within(t.sizes, 0, LARGE))
        and (_within(t.woods, -LARGE, LARGE) and _column_within(t.woods, m.DENSITY, 0, 1))
        and _column_within(t.woods, m.SPECIES_COUNT, 0, columns - m.FIRST_SPECIES)
        and _columns_within(t.woods, m.FIRST_SPECIES, columns, 0.0, last_species)
    )


@subkernel
def _has_sound_forms(numbers: Numbers, t: Tables) -> bool:
    forms, steps = t.forms, t.steps
    is_sound = (
        (_within(forms, -1, LARGE) and _column_within(forms, m.STRENGTH, 0, 2))
        and _columns_within(forms, m.COSINE, m.SINE + 1, -1.0, 1.0)
        and _column_within(forms, m.PLANE, 0, int(numbers.area_count) - 1)
        and _columns_within(forms, m.FIRST_STEP, m.STOP_STEP + 1, 0.0, float(len(steps)))
        and _column_within(forms, m.FIRST_GRID, 0, t.grids.shape[1])
        and _columns_within(forms, m.RESULTS, m.FORM_COLUMNS, 0.0, _ROWS - 1.0)
        and _columns_within(steps, 0, p.FIRST_NUMBER, 0.0, _ROWS - 1.0)
    )
    for column in _SHARES:
        is_sound = is_sound and _column_within(forms, column, 0, 1)
    for form in forms[: len(forms) * is_sound]:
        program = steps[int(form[m.FIRST_STEP]) : int(form[m.STOP_STEP])]
        is_sound &= len(program) <= p.MOST_STEPS and form[m.EDGE] >= 0
        if form[m.SPACING]:
            is_sound &= 0 < form[m.REACH] <= 10.01 * form[m.RADIUS] <= 10.01 * form[m.SPACING]
            is_sound &= form[m.SMALLEST_SCALE] >= 0.01
        for step in program:
            start, rows, columns, _ = step[p.FIRST_NUMBER :]
            end = int(form[m.FIRST_GRID]) + start + rows * columns
            is_inside = start >= 0 and rows >= 2 and columns >= 2 and end <= t.grids.shape[1]
            is_sound &= int(step[0]) != p.SAMPLE or is_inside
    return is_sound
