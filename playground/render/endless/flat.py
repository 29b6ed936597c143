"""Endless land from above, with the painters that maps use."""

from functools import partial

import numpy as np

from playground.core.arrays import Field, Packed, Picture
from playground.core.pixels import unpacked
from playground.generators.endless import model as m
from playground.generators.terrain.cover import ROCK, cover_weights
from playground.generators.terrain.noise import WORKING_SIZE
from playground.pipeline.chunks import ChunkMaker
from playground.recipe.sections.art import textures_of
from playground.recipe.sections.endless import SAMPLES_A_TILE
from playground.render.endless.canvas import EndlessCanvas, level_for
from playground.render.ground import mixed_covers, shares_of
from playground.render.own_textures import Shares, paint_textures
from playground.render.painting import paint_cover
from playground.render.relief import DEEPEST, flood, light
from playground.render.river_field import NEAR
from playground.render.rivers import paint_gravel
from playground.render.styles import FAINT_LAND, FAINT_SEA
from playground.render.sun import AFTERNOON, Sun, shadow_depths
from playground.render.texture import gully_tones, mottle, tint
from playground.render.top_down import cast_figure_shadows, paint_objects
from playground.render.viewport import Viewport

# In pixels: the margin that slopes and blended colours need, and the side of a block.
_MARGIN, _BLOCK = 12, 1024
# The woods' colour from afar.
_CANOPY = np.array([50, 94, 56, 185])
# In metres: water this deep has the darkest colour.
_DEEP_SEA = 170


def draw_endless(maker: ChunkMaker, viewport: Viewport, sun: Sun) -> Picture:
    """A block at a time, so that memory does not grow with the picture."""
    level = level_for(maker, viewport)
    return viewport.draw_in_blocks(
        lambda part: top_down(EndlessCanvas(maker, part, level), sun), _BLOCK, _MARGIN
    )


def top_down(canvas: EndlessCanvas, sun: Sun) -> Picture:
    picture, shade = lit_ground(canvas, sun)
    paint_figures(picture, canvas, shade, sun)
    return picture


def paint_figures(picture: Picture, canvas: EndlessCanvas, shade: Field, sun: Sun) -> None:
    for kind, objects in canvas.figures:
        paint_objects(picture, kind.shape, objects, canvas.viewport, shade, sun)


def lit_ground(canvas: EndlessCanvas, sun: Sun) -> tuple[Picture, Field]:
    """With the shadows of what stands on it, and how far the land itself shades each pixel."""
    land, viewport, recipe = canvas.land, canvas.viewport, canvas.maker.recipe
    ground, woods = cover_colours(canvas), canvas.of_life(m.FOREST).clip(0, 1)
    canopy = woods * np.float32(0.25) if canvas.figures else np.sqrt(woods)
    paint_cover(unpacked(ground), canopy, _CANOPY)
    _add_water(ground, canvas)
    above_sea = land.heights.clip(recipe.scale.height * recipe.water.sea_level)
    depths = shadow_depths(above_sea, land.spacing, sun)
    shade = canvas.at_pixels(land, 0.3 + depths * np.float32(0.5 / land.spacing)).clip(0, 1)
    shadows = shade.copy()
    for _, objects in canvas.figures:
        cast_figure_shadows(shadows, objects, viewport, sun)
    banks = canvas.to_banks + np.float32(canvas.level > 2)
    pixel = 1 if canvas.level > 0 else viewport.pixel
    light(ground, *_relief(canvas), sun, shadows, banks, pixel)
    return unpacked(ground), shade


def faint_land(canvas: EndlessCanvas) -> Picture:
    """A backdrop for things that stand on the land."""
    recipe, (surface, steepness) = canvas.maker.recipe, _relief(canvas)
    ground = FAINT_LAND.colour(surface, recipe.water.sea_level, 1)
    light(ground, surface, steepness, Sun.at(AFTERNOON))
    shades = _shades(canvas)
    flood(ground, -shades, np.zeros_like(shades), canvas.to_banks, _in_cells(canvas), FAINT_SEA)
    return unpacked(ground)


def _relief(canvas: EndlessCanvas) -> tuple[Field, float]:
    """The surface in units, and its steepness. From afar, slopes would be averaged away."""
    scale = canvas.maker.recipe.scale.height
    steepness = scale / canvas.viewport.pixel * (1 + 0.28 * max(canvas.level - 2, 0) ** 1.2)
    return np.asarray(np.maximum(canvas.heights, canvas.still_level) / np.float32(scale)), steepness


def _in_cells(canvas: EndlessCanvas) -> float:
    """A pixel's width in the working cells of a map."""
    return canvas.viewport.pixel / canvas.maker.spacing(0) * WORKING_SIZE / SAMPLES_A_TILE


def covers_of(canvas: EndlessCanvas) -> Field:
    recipe = canvas.maker.recipe
    return cover_weights(
        canvas.heights / np.float32(recipe.scale.height),
        canvas.of_life(m.MOISTURE),
        canvas.of_life(m.WARMTH),
        canvas.of_land(m.GULLY_DEPTH) * np.float32(recipe.endless.zoom * 2.0**-canvas.level),
        recipe.scale.height / canvas.viewport.pixel,
        recipe,
    )


def cover_colours(canvas: EndlessCanvas) -> Packed:
    recipe, spacing, moisture = canvas.maker.recipe, canvas.land.spacing, canvas.of_life(m.MOISTURE)
    gullies, scale, weights = canvas.of_land(m.GULLY_DEPTH), recipe.scale.height, covers_of(canvas)
    ground = mixed_covers(weights, soil := canvas.soil(), moisture)
    if any(textures_of(recipe)):
        paint_textures(ground, recipe, weights, soil, biome_shares(canvas), canvas.viewport)
    tones = gully_tones(gullies, np.float32(scale / spacing))
    mottle(tones, weights[ROCK], canvas.viewport)
    tint(ground, tones)
    return ground


def biome_shares(canvas: EndlessCanvas) -> Shares:
    life = canvas.life
    return shares_of(canvas.maker.recipe, life.biomes, partial(canvas.at_pixels, life))


def _shades(canvas: EndlessCanvas) -> Field:
    """Depths of still water as `flood` takes them. Lakes are shallow, so shallows get the most."""
    depths = canvas.still_level - canvas.heights
    return np.asarray(DEEPEST * depths / np.sqrt(_DEEP_SEA * (abs(depths) + 1)), np.float32)


def _add_water(ground: Packed, canvas: EndlessCanvas) -> None:
    view, pixel, shades = canvas.viewport, _in_cells(canvas), _shades(canvas)
    if pixel < NEAR:
        beyond = canvas.of_life(m.TO_BANK) * np.float32(canvas.life.spacing / view.pixel)
        is_ashore = (2 * (canvas.heights - canvas.still_level)).clip(0, 1)
        bars = (0.1 + 0.25 * (0.9 - canvas.of_life(m.FOREST)).clip(0)) * is_ashore
        paint_gravel(ground, beyond, bars, np.multiply(view.frame, pixel / view.pixel))
    flood(ground, -shades, np.zeros_like(shades), canvas.to_banks, pixel, is_clear=True)
