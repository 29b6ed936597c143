"""The blended method: tile types set a base height and a relief, and one noise runs through all."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from playground.core.arrays import Field, Tiles
from playground.core.compiling import kernel
from playground.core.random import Stream, derive
from playground.core.resampling import resampled
from playground.core.threads import banded, in_bands
from playground.core.tiling import Tiling
from playground.generators.terrain.noise import WORKING_SIZE, noise, refine_smoothly
from playground.generators.terrain.smoothing import (
    add_seam,
    blur,
    drop_seam,
    smooth_by_tile,
    soften,
)
from playground.recipe.sections.land import HILL, LOWLAND, PLAIN_HEIGHT
from playground.recipe.sections.terrain import Smoothing, Terrain, TileTypes

# In tiles: a tile's radius of influence, and how far noise warps its outline.
_BLEND_RADIUS = 1.3
_WARP = 0.33
_COAST_RELIEF = 0.2
_DETAIL_AMPLITUDE = 0.02
_DETAIL_SMOOTHING = 2


@dataclass(frozen=True, eq=False)
class BaseTerrain:
    """The base height and relief that the tile types give, on the working grid."""

    base: Field
    relief: Field
    """The height of the noise, before the recipe's amplitude scales it."""
    coast_relief: Field
    """Extra relief along the coast."""


def warp_outlines(tiling: Tiling, seed: int, size: int) -> tuple[Field, ...]:
    """The domain warp: how far noise moves the tiles' outlines east and south, in tiles."""
    keys = (derive(seed, Stream.RELIEF, 1, axis) for axis in range(2))
    return tuple(noise(key, tiling, 0.45, size=size) * np.float32(_WARP) for key in keys)


def base_terrain(
    tiles: Tiles,
    sea_bed: Field | None,
    warp: tuple[Field, ...],
    tiling: Tiling,
    types: TileTypes,
    size: int,
) -> BaseTerrain:
    table = np.array([(kind.base, kind.relief) for _, kind in types], np.float32)
    values = table[tiles]
    values[..., 0] += _sharpening(values[..., 0], tiles, tiling.wrap)
    base, relief = _blend_tiles(values, tiling, size, *warp)

    # High ground lifts its surroundings, which gives ranges a spine and rivers a way to the sea.
    # Open water sinks, which gives coasts a shelf.
    surroundings = blur(base, 3 * size // 4, tiling.wrap)
    on_land = _on_land(base)
    inland = blur(on_land, 3 * size // 2, tiling.wrap)
    base, coast_relief = _lifted(base, surroundings, on_land, inland)
    if sea_bed is not None:
        base += _at_samples(sea_bed, tiling, base.shape, size) * (1 - on_land)
    return BaseTerrain(base, relief, coast_relief)


def _at_samples(by_tile: Field, tiling: Tiling, shape: tuple[int, ...], size: int) -> Field:
    """A smooth field, for which the shift of every other row of hexes does not matter."""
    around = np.pad(by_tile, ((0, 0), (1, 1)), "wrap" if tiling.wrap else "edge")
    y, x = (np.arange(count) / size for count in shape)
    rows = ((y - tiling.first_row) / tiling.row_pitch).clip(0, tiling.rows - 1)
    columns = (x + 0.5 - 0.25 * tiling.is_hex).clip(0, tiling.columns + 1)
    return resampled(np.pad(around, ((0, 1), (0, 0)), "edge"), columns, rows)


@banded
def _on_land(base: Field) -> Field:
    return np.clip((base - np.float32(0.27)) * np.float32(12), 0, 1)


@banded
def _lifted(base: Field, surroundings: Field, on_land: Field, inland: Field) -> tuple[Field, Field]:
    lift = np.maximum(surroundings - np.float32(PLAIN_HEIGHT), 0) * 0.2 + inland * inland * 0.03
    base = base + (on_land * lift - (1 - on_land) * (1 - inland) * (1 - inland) * 0.09)
    # Extra noise at the shore hides the tiles' edges, and makes bays, spits and islets.
    return base, on_land * (1 - on_land) * np.float32(_COAST_RELIEF)


def raise_land(
    base_land: BaseTerrain, tiling: Tiling, terrain: Terrain, seed: int, size: int
) -> Field:
    """Height is base + relief × detail. Where the relief is great, the detail is ridged."""
    key, relief = derive(seed, Stream.RELIEF), base_land.relief
    rolling = noise(derive(key, 2), tiling, 1.2 * terrain.roughness, size=size)
    folds = noise(derive(key, 3), tiling, 0.8 * terrain.roughness, size=size)
    amplitude = np.float32(terrain.amplitude)
    return _raised(base_land.base, relief, base_land.coast_relief, rolling, folds, amplitude)


@banded
def _raised(
    base: Field,
    relief: Field,
    coast_relief: Field,
    rolling: Field,
    folds: Field,
    amplitude: np.float32,
) -> Field:
    ridged = np.clip(relief * np.float32(4), 0, 0.72)
    detail = rolling + (0.62 - 1.45 * np.sqrt(folds * folds + 0.001) - rolling) * ridged
    return np.asarray(base + (relief + coast_relief) * detail * amplitude)


def add_detail(
    heights: Field,
    flatness: Field,
    relief: Field,
    terrain: Terrain,
    smoothing: Smoothing,
    wrap: bool,
    seed: int,
) -> Field:
    """Continue diamond-square from the working grid, which is already smoothed, to full detail.

    Where `flatness` reaches 1, no detail is added.
    """
    key, size = derive(seed, Stream.RELIEF, 4), WORKING_SIZE
    persistence = 2 * terrain.roughness
    scale = np.float32(_DETAIL_AMPLITUDE * terrain.amplitude * persistence * persistence)
    amplitudes = (relief + 0.035) * (1 - flatness) * scale
    # Mostly the detail is just made fainter: smoothing the land again would move its shores.
    amplitudes /= math.sqrt(max(smoothing.range / _DETAIL_SMOOTHING, 1))
    while size < terrain.tile_size:
        size *= 2
        heights = refine_smoothly(heights, derive(key, size), amplitudes, wrap)
        amplitudes = amplitudes * np.float32(0.9 * terrain.roughness)
    return heights


def smooth_detail(heights: Field, terrain: Terrain, smoothing: Smoothing, wrap: bool) -> Field:
    return smooth_by_tile(heights, min(smoothing.range, _DETAIL_SMOOTHING), terrain.tile_size, wrap)


def _sharpening(bases: Field, tiles: Tiles, wrap: bool) -> Field:
    """An unsharp mask, since blending would flatten a lone peak and fill a lone pool."""
    around = drop_seam(soften(add_seam(bases, wrap), wrap), wrap)
    contrast = np.clip(0.8 * (bases - around), -0.07, 0.14)
    return np.where(np.where(contrast > 0, tiles <= HILL, tiles == LOWLAND), contrast, 0)


def _blend_tiles(
    values: Field, tiling: Tiling, size: int, east: Field, south: Field
) -> tuple[Field, Field]:
    """Each tile's base and relief, blended with its neighbours' at warped positions."""
    around = np.pad(values, ((4, 4), (0, 0), (0, 0)), "edge")
    around = np.pad(around, ((0, 0), (4, 4), (0, 0)), "wrap" if tiling.wrap else "edge")
    blended = np.empty((2, *east.shape), np.float32)
    geometry = np.array([tiling.first_row, tiling.row_pitch, 0.5 * tiling.is_hex, size], np.float32)
    in_bands(
        partial(_blend_rows, around, geometry, east, south, blended), len(east), 8 * east.shape[1]
    )
    if tiling.wrap:
        blended[..., -1] = blended[..., 0]
    return blended[0], blended[1].copy()


@kernel
def _blend_rows(
    values: Field, geometry: Field, east: Field, south: Field, blended: Field, first: int, stop: int
) -> None:
    """`values` has a margin of four tiles."""
    first_row, pitch, shift, size = geometry
    one, half = np.float32(1), np.float32(0.5)
    for row in range(first, stop):
        for column in range(east.shape[1]):
            x = np.float32(column / size + 4) + east[row, column]
            y = (np.float32(row / size) + south[row, column] - first_row) / pitch + np.float32(4)
            base = relief = total = np.float32(0)
            for down in range(3):
                tile_row = np.uint32(np.int32(y + half) + down - 1)
                rise = (y - np.float32(tile_row)) * pitch
                across = x - shift * np.float32(tile_row & 1)
                for step in range(3):
                    tile_column = np.uint32(np.int32(across) + step - 1)
                    run = across - half - np.float32(tile_column)
                    squared = (run * run + rise * rise) * np.float32(_BLEND_RADIUS**-2)
                    weight = max(one - squared, np.float32(0))
                    weight *= weight * weight
                    base += weight * values[tile_row, tile_column, 0]
                    relief += weight * values[tile_row, tile_column, 1]
                    total += weight
            blended[0, row, column], blended[1, row, column] = base / total, relief / total
