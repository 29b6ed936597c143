"""The fractal method: one diamond-square over the whole map."""

import math

import numpy as np

from playground.core.arrays import Field, Tiles
from playground.core.random import Stream, derive, uniform_grid
from playground.core.resampling import bilinear
from playground.core.tiling import Tiling
from playground.generators.terrain.diamond_square import refine
from playground.recipe.sections.land import PLAIN_HEIGHT
from playground.recipe.sections.terrain import Terrain

_RELIEF = 0.55
# The map's median height: a little above the plain, so that the default sea leaves mostly land.
_MEDIAN = PLAIN_HEIGHT + 0.04
# With plains at their usual height, a tile whose mean passes each of these is of a higher type.
_TYPE_THRESHOLDS = (0.315, 0.39, 0.47, 0.6)


def fractal_heights(tiling: Tiling, terrain: Terrain, size: int, seed: int) -> Field:
    """Start from cells half as wide as the map, and cut off what overhangs after each level."""
    key = derive(seed, Stream.RELIEF)
    rows, columns = tiling.samples(size)
    tiles_across = math.ceil(tiling.width)
    step = size * max(1 << (max(tiling.rows, tiles_across) - 1).bit_length() >> 1, 1)

    def lattice_shape() -> tuple[int, int]:
        return -(-(rows - 1) // step) + 1, -(-(columns - 1) // step) + 1

    amplitude = _RELIEF * terrain.amplitude
    heights = (uniform_grid(derive(key, 0), *lattice_shape()) - 0.5) * np.float32(amplitude)
    if tiling.wrap:
        heights[:, -1] = heights[:, 0]
    level = 0
    while step > 1:
        if step == size:
            heights = _squeezed(heights, tiles_across + 1)
            heights += np.float32(_MEDIAN) - np.median(heights)
        step, level, amplitude = step // 2, level + 1, amplitude * terrain.roughness
        down, across = lattice_shape()
        heights = refine(heights, derive(key, level), amplitude, tiling.wrap)
        heights = heights[:down, : None if tiling.wrap else across]
    return np.ascontiguousarray(heights)


def _squeezed(heights: Field, columns: int) -> Field:
    """A wrapped lattice cannot be cut short, so it is squeezed to the map's width instead."""
    x, y = np.meshgrid(np.linspace(0, heights.shape[1] - 1, columns), np.arange(len(heights)))
    return bilinear(heights, np.stack([x, y], axis=-1)).astype(np.float32)


def tiles_by_height(heights: Field, tiling: Tiling, tile_size: int, plains: float) -> Tiles:
    """The tile types that describe land which was not made from tiles."""
    centres = tiling.centres()
    around = [(x / 4, y / 4) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    means = sum(bilinear(heights, (centres + shift) * tile_size) for shift in around) / len(around)
    thresholds = np.add(_TYPE_THRESHOLDS, plains - PLAIN_HEIGHT)
    return (len(thresholds) - np.digitize(means, thresholds)).astype(np.uint8)
