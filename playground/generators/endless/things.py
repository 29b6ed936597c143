"""Trees, props and entrances.

Each layer takes its places from one Poisson-disk pattern, which repeats across the plane. So its
spacing holds across every border. Chance, which does not repeat, decides which places are used.
"""

import math

import numpy as np

from playground.core.arrays import Field, Floats
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.random import Key, draw, uniform
from playground.generators.endless import model as m
from playground.generators.endless.model import Made, Settings
from playground.generators.endless.noise import fractal, ramp
from playground.generators.endless.surface import compare
from playground.generators.endless.units import CHUNK, LAST_TREE_LEVEL
from playground.generators.endless.windows import width_at

PERIOD = 64
"""Of the pattern, in spacings."""
_DARTS = 60 * PERIOD * PERIOD
_OAK, _PINE, _BIRCH = range(3)
# In metres: the width of a clump of props.
_CLUMP = 48.0


@kernel
def throw_darts(cells: Floats) -> None:
    """Fills a grid of half spacings, which starts as NaN, with points spaced on a torus."""
    side = len(cells)
    for dart in range(_DARTS):
        x, y = PERIOD * uniform(np.uint32(1), dart), PERIOD * uniform(np.uint32(2), dart)
        column, row, is_free = int(2 * x), int(2 * y), True
        for near in range(25):
            other = cells[(row + near // 5 - 2) % side, (column + near % 5 - 2) % side]
            across, down = abs(other[0] - x), abs(other[1] - y)
            across, down = min(across, PERIOD - across), min(down, PERIOD - down)
            is_free &= not across * across + down * down < 1
        if is_free:
            cells[row, column, 0], cells[row, column, 1] = x, y


@subkernel
def place_things(settings: Settings, column: int, row: int, level: int, made: Made) -> int:
    """Returns how many. Only level 0 has more than trees."""
    count, width = 0, settings.spacing * width_at(level)
    if 0 <= level <= LAST_TREE_LEVEL:
        for layer in range(m.TREES, 0 if level else len(settings.layers)):
            count = _place_layer(settings, layer, column, row, width, made, count)
    return count


@subkernel
def _place_layer(
    settings: Settings, layer: int, column: int, row: int, width: float, made: Made, count: int
) -> int:
    """`width` is a sample's, in metres."""
    key, spacing = settings.forest_key, settings.tree_spacing
    if layer != m.TREES:
        key = draw(settings.seed, int(settings.layers[layer, m.STREAM]))
        spacing = settings.layers[layer, m.SPACING]
    if not spacing:
        return count
    # Positions are in samples here. Each layer's pattern is shifted by its own amount.
    scale, left, top = spacing / width, column * CHUNK, row * CHUNK
    east, south, period = float(uniform(key, 0)), float(uniform(key, 1)), PERIOD * scale
    for down in range(math.floor(top / period - south), math.ceil((top + CHUNK) / period - south)):
        for across in range(
            math.floor(left / period - east), math.ceil((left + CHUNK) / period - east)
        ):
            repeat = draw(draw(draw(key, 2), down), across)
            for number in range(len(settings.pattern)):
                x = (across + east) * period + settings.pattern[number, 0] * scale
                y = (down + south) * period + settings.pattern[number, 1] * scale
                if not (left <= x < left + CHUNK and top <= y < top + CHUNK):
                    continue
                here = made.fields[:, int(y - top + 0.5), int(x - left + 0.5)]
                thing, own = made.things[count], draw(repeat, number)
                thing[m.X], thing[m.Y], thing[m.LAYER] = x * width, y * width, layer
                thing[m.TURN] = 360 * uniform(own, 3)
                if layer == m.TREES:
                    count += _plant(settings, own, here, thing)
                else:
                    count += _set_down(settings, layer, key, own, here, thing)
    return count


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
def _set_down(
    settings: Settings, layer: int, layer_key: Key, key: Key, here: Field, thing: Floats
) -> bool:
    kind, at = settings.layers[layer], len(settings.woods) - 1 + layer
    if here[m.DEPTH] > 0 and not kind[m.IN_WATER]:
        return False
    for rule in settings.rules[settings.first_rules[at] : settings.first_rules[at + 1]]:
        if not compare(here[int(rule[0])], rule[1], np.float32(rule[2])):
            return False
    clumping = kind[m.CLUMPING]
    if clumping:
        widest = max(_CLUMP, 6 * kind[m.SPACING])
        clump = fractal(draw(layer_key, 3), thing[m.X], thing[m.Y], widest, widest / 2, 0.6)
        edge = 1.5 * clumping - 0.95
        if uniform(key, 0) >= ramp(clump, edge - 0.1, edge + 0.25):
            return False
    small = uniform(key, 2)
    thing[m.SIZE] = kind[m.SMALLEST] + (kind[m.LARGEST] - kind[m.SMALLEST]) * small * small
    thing[m.VARIANT] = draw(key, 4)
    return True
