"""The land as it looks: its cover and biomes, its water, and all that stands on it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from playground.core.arrays import Field, Packed, Picture
from playground.core.pixels import unpacked
from playground.core.threads import in_bands, together
from playground.generators.terrain.biomes import Biomes, blended
from playground.generators.terrain.cover import ROCK, cover_weights
from playground.generators.terrain.soil import COVER_COLOURS, mix_rows
from playground.recipe.model import Recipe
from playground.recipe.sections.art import textures_of
from playground.render.canvas import Canvas
from playground.render.own_textures import Shares, paint_textures
from playground.render.relief import SEA, flood, light
from playground.render.rivers import paint_banks, paint_current
from playground.render.texture import add_texture
from playground.render.top_down import LAYERS, TopDown


def covers_of(canvas: Canvas) -> Field:
    return cover_weights(
        canvas.heights,
        canvas.moisture,
        canvas.warmth,
        canvas.erosion_depth,
        canvas.steepness,
        canvas.recipe,
    )


def biome_shares(canvas: Canvas) -> Shares:
    return shares_of(canvas.recipe, canvas.pipeline.land.biomes, canvas.at_pixels)


def shares_of(recipe: Recipe, found: Biomes, at_pixels: Callable[[Field], Field]) -> Shares:
    def share(number: int) -> Field:
        return at_pixels(blended((found == number).astype(np.float32), recipe.layout.wrap))

    return [(each, share(at).clip(0, 1)) for at, each in enumerate(recipe.biomes) if each.texture]


def cover_colours(canvas: Canvas) -> Packed:
    weights = covers_of(canvas)
    ground = mixed_covers(weights, canvas.soil, canvas.moisture)
    if any(textures_of(recipe := canvas.recipe)):
        paint_textures(ground, recipe, weights, canvas.soil, biome_shares(canvas), canvas.viewport)
    add_texture(ground, weights[ROCK], canvas)
    return ground


def mixed_covers(weights: Field, soil: Packed, moisture: Field) -> Packed:
    ground = np.empty(soil.shape, np.uint32)
    in_bands(partial(mix_rows, weights, COVER_COLOURS, soil, moisture, ground), *soil.shape)
    return ground


def unlit_ground(canvas: Canvas) -> Packed:
    """Its cover, fields and roads, with no light and no water."""
    ground = cover_colours(canvas)
    TopDown.of(canvas).paint_flat_things(unpacked(ground))
    return ground


def flooded_ground(canvas: Canvas) -> Picture:
    """With water but no light, since an engine brings its own."""

    def draw(block: Canvas) -> Picture:
        _flood(ground := unlit_ground(block), block)
        return unpacked(ground)

    return canvas.draw_in_blocks(draw)


def _flood(ground: Packed, canvas: Canvas) -> None:
    level = canvas.apparent_level
    if canvas.ice is not None:
        # Toward the ice the water pales as if it grew shallow, and then the ground's colour shows.
        level = level - 1.2 * canvas.ice * np.maximum(level - canvas.heights, 0) - 0.02 * canvas.ice
    rivers, pixel = canvas.river_field, canvas.cells_per_pixel
    paint_banks(ground, canvas)
    flood(ground, canvas.heights, level, rivers.beyond, pixel, SEA, rivers.midstream, is_clear=True)
    paint_current(ground, canvas)


def flood_and_light(ground: Packed, canvas: Canvas, shadows: Field) -> None:
    """`shadows` are those of what stands on the land."""
    _flood(ground, canvas)
    shade = np.maximum(shadows, canvas.shade)
    light(
        ground,
        canvas.surface,
        canvas.steepness,
        canvas.sun,
        shade,
        canvas.rivers,
        canvas.cells_per_pixel,
    )


def shadows_of(top_down: TopDown) -> Field:
    shadows = np.zeros(top_down.canvas.viewport.shape, np.float32)
    for layer in LAYERS:
        top_down.cast_shadows(shadows, layer)
    return shadows


def lit_ground(top_down: TopDown) -> Packed:
    """The ground and the shadows on it, without the things that cast them."""
    canvas = top_down.canvas
    ground, shadows, _ = together(
        partial(unlit_ground, canvas), partial(shadows_of, top_down), canvas.prepare_light
    )
    flood_and_light(ground, canvas, shadows)
    return np.asarray(ground)


def ground_with_objects(canvas: Canvas) -> Packed:
    ground = lit_ground(top_down := TopDown.of(canvas))
    for layer in LAYERS:
        top_down.paint(unpacked(ground), layer)
    return ground
