"""A chunk as an engine takes it. pg_land.h describes each array."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Packed
from playground.core.compiling import kernel, subkernel
from playground.core.resampling import bilinear_at
from playground.generators.endless import model as m
from playground.generators.endless.memory import MOST_SEGMENTS
from playground.generators.endless.model import Made, Settings
from playground.generators.endless.reading import read_settings
from playground.generators.endless.units import SIDE
from playground.generators.endless.views import Bytes, take
from playground.generators.endless.windows import Window, width_at
from playground.generators.terrain.soil import COVER_COLOURS, mix_rows, shade_of

# In samples: how far aside a river's level is given, and how far it is under dry ground.
_BESIDE_RIVER, _DRY = 3.0, 0.05


class Finished(NamedTuple):
    heights: Field
    water: Field
    splat: Bytes
    colours: Packed
    biomes: NDArray[np.int8]
    objects: Field
    entrances: Field
    rivers: Field
    kinds: Packed
    seeds: Packed
    """These two are the same memory as the objects and the entrances, for their last columns."""


@subkernel
def finished_in(
    room: Bytes, at: int, most_objects: int, most_entrances: int
) -> tuple[Finished, int]:
    heights, at = take(room, at, np.float32, (SIDE, SIDE))
    water, at = take(room, at, np.float32, (SIDE, SIDE))
    splat, at = take(room, at, np.uint8, (SIDE, SIDE, 5))
    colours, at = take(room, at, np.uint32, (SIDE, SIDE))
    biomes, at = take(room, at, np.int8, (SIDE, SIDE))
    kinds, _ = take(room, at, np.uint32, (most_objects, 7))
    objects, at = take(room, at, np.float32, (most_objects, 7))
    seeds, _ = take(room, at, np.uint32, (most_entrances, 4))
    entrances, at = take(room, at, np.float32, (most_entrances, 4))
    rivers, at = take(room, at, np.float32, (MOST_SEGMENTS, 2, 4))
    return Finished(
        heights, water, splat, colours, biomes, objects, entrances, rivers, kinds, seeds
    ), at


@kernel
def finish_chunk(
    settings: Floats, left: int, top: int, level: int, made: Made, out: Finished
) -> tuple[int, int]:
    """`made` holds only its own segments and things. Returns how many objects and entrances."""
    own, chunk = read_settings(settings, 0), Window(level, left, top, SIDE)
    width = own.spacing * width_at(level)
    _fill_ground(made, np.float32(_DRY * width), out)
    _paint(own, made, out.colours)
    for at in range(len(made.segments)):
        for end in range(2):
            given, river = made.segments[at, end], out.rivers[at, end]
            river[0], river[1] = given[0] - left * width, given[1] - top * width
            river[2], river[3] = given[2], given[3]
    return _list_things(own, chunk, made, out)


@subkernel
def _fill_ground(made: Made, dry: np.float32, out: Finished) -> None:
    for row in range(SIDE):
        for column in range(SIDE):
            here, at = made.fields[:, row, column], (row, column)
            out.heights[at], out.biomes[at] = here[m.HEIGHT], here[m.BIOME]
            # The level runs on under the shore, so that a sheet of water meets the ground.
            reach = 0.0 if here[m.DEPTH] > 0 else _BESIDE_RIVER
            level = here[m.STILL_LEVEL]
            if here[m.TO_BANK] < reach:
                level = max(level, here[m.RIVER_LEVEL])
            out.water[at] = level if here[m.DEPTH] > 0 else min(level, here[m.HEIGHT] - dry)
            # The running total is rounded, so that they add up to 255.
            total, given = np.float32(0), 0
            for cover in range(5):
                total += made.cover[cover, row, column]
                rounded = (
                    255 if cover == 4 else min(int(total * np.float32(255) + np.float32(0.5)), 255)
                )
                out.splat[row, column, cover], given = rounded - given, rounded


@subkernel
def _paint(settings: Settings, made: Made, colours: Packed) -> None:
    fields = made.fields
    for row in range(SIDE):
        for column in range(SIDE):
            here = fields[:, row, column]
            shade = shade_of(np.int8(here[m.BIOME]), here[m.MOISTURE], here[m.SLOPE])
            colours[row, column] = np.int64(settings.shades[shade])
    mix_rows(made.cover, COVER_COLOURS, colours, fields[m.MOISTURE], colours, 0, SIDE)
    for row in range(SIDE):
        for column in range(SIDE):
            woods = np.int32(fields[m.FOREST, row, column] * np.float32(255))
            colours[row, column] = colours[row, column] & 0xFFFFFF | woods << 24


@subkernel
def _list_things(settings: Settings, chunk: Window, made: Made, out: Finished) -> tuple[int, int]:
    objects, entrances, width = 0, 0, settings.spacing * width_at(chunk.level)
    first_prop = len(settings.sizes) - len(settings.layers)
    for thing in made.things:
        x, y, layer = (
            thing[m.X] - chunk.left * width,
            thing[m.Y] - chunk.top * width,
            int(thing[m.LAYER]),
        )
        is_entrance = layer != m.TREES and layer == len(settings.layers) - 1
        row = out.entrances[entrances] if is_entrance else out.objects[objects]
        row[0], row[1], row[2] = x, y, bilinear_at(out.heights, x / width, y / width)
        if is_entrance:
            out.seeds[entrances, 3] = np.int64(thing[m.VARIANT])
            entrances += 1
        else:
            kind = int(thing[m.VARIANT]) if layer == m.TREES else first_prop + layer
            row[3], row[4] = (
                thing[m.SIZE] * settings.sizes[kind, 0],
                thing[m.SIZE] * settings.sizes[kind, 1],
            )
            row[5], out.kinds[objects, 6] = thing[m.TURN], kind
            objects += 1
    return objects, entrances
