"""Trees, props and entrances. Each layer has its spots, and chance decides which are used."""

import math

import numpy as np

from playground.core.arrays import Field, Floats, Points
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.fading import ramp
from playground.core.random import Key, Stream, draw, layer_key, uniform
from playground.generators.endless import model as m
from playground.generators.endless.memory import memory_in
from playground.generators.endless.model import Made, Settings
from playground.generators.endless.noise import fractal
from playground.generators.endless.reading import read_settings
from playground.generators.endless.rules import compare, group_at
from playground.generators.endless.spots import cells_between, key_of, spot_in
from playground.generators.endless.units import CHUNK, LAST_TREE_LEVEL
from playground.generators.endless.views import Bytes
from playground.generators.endless.windows import Window, width_at

_OAK, _PINE, _BIRCH = range(3)
# In metres: the width of a clump of props.
_CLUMP = 48.0
# The room that a tree takes on the ground, as a share of the trees' spacing.
_TRUNK = 0.3


@subkernel
def place_things(settings: Settings, pattern: Floats, chunk: Window, made: Made) -> int:
    """Returns how many. Only level 0 has more than trees."""
    count = 0
    if 0 <= chunk.level <= LAST_TREE_LEVEL:
        for layer in range(m.TREES, 0 if chunk.level else len(settings.layers)):
            count = _place_layer(settings, pattern, layer, chunk, made, count)
    return count


@kernel
def list_entrance_spots(
    settings: Floats, seed: int, room: Bytes, box: Floats, spots: Points
) -> int:
    """Where entrances may be, in a box and a little round it. Returns how many."""
    own, pattern, count = read_settings(settings, seed), memory_in(room).pattern, 0
    key, spacing = _key_and_spacing(own, len(own.layers) - 1)
    for row in cells_between(key, spacing, 1, box[1], box[3]):
        for column in cells_between(key, spacing, 0, box[0], box[2]):
            x, y = spot_in(pattern, key, spacing, column, row)
            if not math.isnan(x) and count < len(spots):
                spots[count, 0], spots[count, 1], count = x, y, count + 1
    return count


@inlined
def _key_and_spacing(settings: Settings, layer: int) -> tuple[Key, float]:
    if layer == m.TREES:
        return settings.forest_key, settings.tree_spacing
    kind = settings.layers[layer]
    seed = layer_key(settings.seed, kind[m.SEED_OFFSET])
    return draw(draw(seed, Stream.PROPS.value), int(kind[m.STREAM])), kind[m.SPACING]


@subkernel
def _place_layer(
    settings: Settings, pattern: Floats, layer: int, chunk: Window, made: Made, count: int
) -> int:
    (key, spacing), width = _key_and_spacing(settings, layer), _sample_width(settings, chunk)
    if not spacing:
        return count
    left, right = chunk.left * width, (chunk.left + CHUNK) * width
    top, bottom = chunk.top * width, (chunk.top + CHUNK) * width
    for row in cells_between(key, spacing, 1, top, bottom):
        for column in cells_between(key, spacing, 0, left, right):
            x, y = spot_in(pattern, key, spacing, column, row)
            if left <= x < right and top <= y < bottom:
                thing, own = made.things[count], key_of(key, column, row)
                if _is_used(settings, layer, own, (x, y), chunk, made.fields, thing):
                    count += layer == m.TREES or _has_room(settings, pattern, chunk, made, count)
    return count


@inlined
def _sample_width(settings: Settings, chunk: Window) -> float:
    return settings.spacing * width_at(chunk.level)


@subkernel
def _is_used(
    settings: Settings,
    layer: int,
    key: Key,
    spot: tuple[float, float],
    chunk: Window,
    fields: Field,
    thing: Floats,
) -> bool:
    """Fills in the thing too. A spot outside the chunk is judged by the nearest ground in it."""
    width = _sample_width(settings, chunk)
    column = min(max(math.floor(spot[0] / width + 0.5) - chunk.left, 0), CHUNK)
    row = min(max(math.floor(spot[1] / width + 0.5) - chunk.top, 0), CHUNK)
    thing[m.X], thing[m.Y], thing[m.LAYER] = spot[0], spot[1], layer
    thing[m.TURN] = 360 * uniform(key, 3)
    if layer == m.TREES:
        return _plant(settings, key, fields[:, row, column], thing)
    return _set_down(settings, layer, key, fields[:, row, column], thing)


@subkernel
def _has_room(settings: Settings, pattern: Floats, chunk: Window, made: Made, number: int) -> bool:
    """Whether a prop is clear of the trees and the earlier layers. The next row is scratch."""
    thing, other = made.things[number], made.things[number + 1]
    x, y = thing[m.X], thing[m.Y]
    for layer in range(m.TREES, int(thing[m.LAYER])):
        key, spacing = _key_and_spacing(settings, layer)
        if not spacing:
            continue
        largest = _TRUNK * spacing if layer == m.TREES else settings.layers[layer, m.LARGEST]
        reach = min((thing[m.SIZE] + largest) / 2, 8 * spacing)
        for row in cells_between(key, spacing, 1, y - reach, y + reach):
            for column in cells_between(key, spacing, 0, x - reach, x + reach):
                spot, own = (
                    spot_in(pattern, key, spacing, column, row),
                    key_of(key, column, row),
                )
                away = math.sqrt((spot[0] - x) * (spot[0] - x) + (spot[1] - y) * (spot[1] - y))
                if away < reach and _is_used(settings, layer, own, spot, chunk, made.fields, other):
                    size = largest if layer == m.TREES else other[m.SIZE]
                    if 2 * away < thing[m.SIZE] + size:
                        return False
    return True


@inlined
def _plant(settings: Settings, key: Key, here: Field, thing: Floats) -> bool:
    """A biome that lists no species has pines up high, birches in the damp, and else oaks."""
    if uniform(key, 0) >= here[m.FOREST] or here[m.TO_BANK] < 1:
        return False
    kind, chance = settings.woods[int(here[m.BIOME])], uniform(key, 1)
    if kind[m.SPECIES_COUNT]:
        thing[m.VARIANT] = kind[m.FIRST_SPECIES + int(chance * kind[m.SPECIES_COUNT])]
    elif here[m.HEIGHT] / settings.height + 0.09 * chance > settings.pine_line:
        thing[m.VARIANT] = _PINE
    else:
        thing[m.VARIANT] = _BIRCH if here[m.MOISTURE] - 1.2 * chance > 0.4 else _OAK
    thing[m.SIZE] = 0.72 + 0.42 * uniform(key, 2)
    return True


@inlined
def _set_down(settings: Settings, layer: int, key: Key, here: Field, thing: Floats) -> bool:
    kind = settings.layers[layer]
    if here[m.DEPTH] > 0 and not kind[m.IN_WATER]:
        return False
    for rule in settings.rules[group_at(settings, kind[m.RULES])]:
        if not compare(here[int(rule[0])], rule[1], np.float32(rule[2])):
            return False
    clumping = kind[m.CLUMPING]
    if clumping:
        widest, clumps = (
            max(_CLUMP, 6 * kind[m.SPACING]),
            draw(_key_and_spacing(settings, layer)[0], 3),
        )
        clump = fractal(clumps, thing[m.X], thing[m.Y], widest, widest / 2, 0.6)
        edge = 1.5 * clumping - 0.95
        if uniform(key, 0) >= ramp(clump, edge - 0.1, edge + 0.25):
            return False
    small = uniform(key, 2)
    thing[m.SIZE] = kind[m.SMALLEST] + (kind[m.LARGEST] - kind[m.SMALLEST]) * small * small
    thing[m.VARIANT] = draw(key, 4)
    return True
