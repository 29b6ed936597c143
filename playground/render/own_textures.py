"""Which material lies where, and the user's pictures tiled over the ground."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import Image

from playground.core.arrays import Field, Packed, Picture
from playground.core.images import rgba
from playground.core.pixels import unpacked
from playground.generators.terrain.cover import DRY_GRASS, GRASS, SAND
from playground.recipe.model import Recipe
from playground.recipe.sections.biomes import Biome
from playground.recipe.sections.embedded import TEXTURE_SIDE, mean_colour, unpack_texture
from playground.render.painting import lay_over, paint_cover
from playground.render.viewport import Viewport
from playground.scene.materials import bareness

Shares = Sequence[tuple[Biome, Field]]
"""Each biome that has a picture, and how much of each pixel is its own."""

# In pixels: a smaller repeat would show only as a grid, so it is drawn as its mean.
_LEAST_REPEAT = 8


def material_weights(covers: Field, soil: Packed, woods: Field, own: Shares) -> list[Field]:
    """Of the covers, the woods' litter, and each biome that has a picture.

    A biome's picture replaces the grass, and hides the other covers by its opacity. Sand replaces
    the grass of bare soil, and litter some of what is left. Games do the same by `biome_table`.
    """
    grassy, litter = covers[GRASS] + covers[DRY_GRASS], (0.8 * woods).clip(0, 0.62)
    kept = 1 - sum((share for _, share in own), np.float32(0))
    showing = 1 - sum((share * biome.opacity for biome, share in own), np.float32(0))
    green = kept * (1 - bareness(unpacked(soil)))
    weights = [
        cover * (green * (1 - litter) if at in (GRASS, DRY_GRASS) else showing)
        for at, cover in enumerate(covers)
    ]
    weights[SAND] += grassy * (kept - green)
    pictures = (share * (grassy + biome.opacity * (1 - grassy)) for biome, share in own)
    return [*weights, grassy * green * litter, *pictures]


def paint_textures(
    ground: Packed, recipe: Recipe, covers: Field, soil: Packed, shares: Shares, viewport: Viewport
) -> None:
    weights = material_weights(covers, soil, np.zeros((1, 1), np.float32), shares)
    del weights[len(covers)]
    textures = *recipe.art.textures.values_but("size"), *(biome.texture for biome, _ in shares)
    own = [(text, weight) for text, weight in zip(textures, weights, strict=True) if text]
    # Each is laid over all before it, by its share of what they weigh together.
    total = (1 - sum(weight for _, weight in own)).clip(1e-4)  # type: ignore[union-attr]
    repeat = recipe.art.textures.size / viewport.pixel
    for texture, weight in own:
        total += weight
        cover = (weight / total).clip(0, 1)
        if repeat < _LEAST_REPEAT:
            paint_cover(unpacked(ground), cover, rgba(mean_colour(texture)))
        elif (where := cover > 1 / 255).any():
            tile = _tile(texture, min(int(repeat / 1.2), TEXTURE_SIDE))
            top = _tiled(tile, recipe.art.textures.size, viewport)
            top[..., 3] = cover * 255 + 0.5
            lay_over(unpacked(ground), top, where)


@lru_cache(maxsize=40)
def _tile(texture: str, side: int) -> Picture:
    """RGBA, with no detail finer than the pixels that it is for."""
    whole = Image.fromarray(unpack_texture(texture))
    return np.asarray(whole.resize((side, side), Image.Resampling.LANCZOS).convert("RGBA"))


def _tiled(tile: Picture, size: float, viewport: Viewport) -> Picture:
    """Bilinear. A repeat starts at the origin, so that blocks and views agree."""
    pixels = tile.astype(np.uint16)
    for axis, centres in zip((1, 0), viewport.pixel_centres(), strict=True):
        before, along = np.divmod(centres / size % 1 * len(tile) - 0.5, 1)
        steps = (256 * along).astype(np.uint16).reshape(-1, *[1] * (2 - axis))
        one, other = (pixels.take(before.astype(np.intp) + by, axis, mode="wrap") for by in (0, 1))
        pixels = (one * (256 - steps) + other * steps + 128) >> 8
    return pixels.astype(np.uint8)
