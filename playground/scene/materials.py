"""The ground's materials: the built-in ones, and the user's pictures."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

import numpy as np
from PIL import Image

from playground.core.arrays import Field, Floats, Picture
from playground.core.pixels import unpacked
from playground.generators.terrain.cover import COVERS
from playground.generators.terrain.soil import SHADES, soil_shades
from playground.recipe.model import Recipe
from playground.recipe.sections.art import textures_of
from playground.recipe.sections.biomes import as_shown
from playground.recipe.sections.embedded import TEXTURE_SIDE, unpack_texture
from playground.scene.textures import TEXTURES

_RELIEF_SIDE = TEXTURE_SIDE // 2
BUILT_IN = tuple(TEXTURES)
"""In the order that the shaders know. Those of the user's biomes follow."""
FIRST_COVER = BUILT_IN.index(COVERS[0].name)
# In metres: how deep the shades of a user's picture are taken to be.
_OWN_DEPTH = 0.03
# Soil this opaque has no grass at all, unless it is so many levels greener than red and blue.
_BARE, _GREEN = 0.6, 10


@dataclass(frozen=True, eq=False)
class GroundMaterial:
    name: str
    colours: Picture
    """RGB, which tiles."""
    heights: Field
    """From 0 to 1."""
    size: float
    """In metres, of one repeat."""
    depth: float
    """In metres, from its lowest to its highest."""
    opacity: float
    """How much its own mean colour hides the land's. At 0 it only adds its pattern."""

    @property
    def mean(self) -> Floats:
        return np.asarray(self.colours[::4, ::4].mean(axis=(0, 1)))

    def tinted(self, colour: Floats) -> Picture:
        """As it shows on land of this RGB."""
        tint = colour / self.mean.clip(1) * (1 - self.opacity) + self.opacity
        return np.asarray((self.colours * tint).round().clip(0, 255), np.uint8)

    def relief(self) -> Picture:
        """RGB at half the size: the falls along u and v, with none at mid-grey, and the height."""
        heights = np.asarray(Image.fromarray(self.heights).reduce(TEXTURE_SIDE // _RELIEF_SIDE))
        steepness = self.depth * _RELIEF_SIDE / self.size / 2
        falls = [
            (np.roll(heights, 1, axis) - np.roll(heights, -1, axis)) * steepness for axis in (1, 0)
        ]
        channels = [*(0.5 + each / 2 for each in falls), heights]
        return np.asarray((255 * np.dstack(channels)).round().clip(0, 255), np.uint8)


@cache
def built_in(name: str) -> GroundMaterial:
    paint, size, depth, opacity = TEXTURES[name]
    colours, heights = paint()
    levels = colours.round().clip(0, 255).astype(np.uint8)
    return GroundMaterial(name, levels, heights.clip(0, 1).astype(np.float32), size, depth, opacity)


@lru_cache(maxsize=40)
def _own_material(name: str, texture: str, size: float) -> GroundMaterial:
    colours = unpack_texture(texture)
    shades = colours.mean(axis=2, dtype=np.float32)
    heights = 0.5 + (shades - shades.mean()) / max(5 * shades.std(), 40)
    return GroundMaterial(name, colours, heights.clip(0, 1), size, _OWN_DEPTH, 1)


def materials_of(recipe: Recipe) -> list[GroundMaterial]:
    """The built-in ones, with any of the user's in their places, and then those of biomes."""
    size, covers = recipe.art.textures.size, (each.name for each in COVERS)
    own = dict(zip(covers, textures_of(recipe), strict=False))
    return [
        *(
            _own_material(name, own[name], size) if own.get(name) else built_in(name)
            for name in BUILT_IN
        ),
        *(_own_material(each.name, each.texture, size) for each in recipe.biomes if each.texture),
    ]


def bareness(soil: Picture) -> Field:
    """From 0 to 1, for RGBA soil: the share of its grass that has the pattern of sand instead."""
    red, green, blue, opacity = np.moveaxis(soil, -1, 0)
    greenness = (green - np.maximum(red, blue).astype(np.float32)) / _GREEN
    bare = (opacity * np.float32(1 / 255 / _BARE)).clip(0, 1)
    return np.asarray(bare * (1 - greenness).clip(0, 1))


def biome_table(recipe: Recipe) -> list[tuple[int, float, float]]:
    """For no biome and then for each: a material, and the shares that it takes of the grass and of
    the other covers. Materials count from sand. A biome with no picture puts sand where it is bare.
    """
    shades = unpacked(soil_shades(as_shown(recipe.biomes))).reshape(-1, SHADES, 4)
    pictures, bares = count(len(BUILT_IN) - FIRST_COVER), bareness(shades[1:]).mean(axis=1).tolist()
    return [(0, 0.0, 0.0)] + [
        (next(pictures), 1.0, each.opacity) if each.texture else (0, bare, 0.0)
        for each, bare in zip(recipe.biomes, bares, strict=True)
    ]


def weight_maps(recipe: Recipe) -> int:
    """How many RGB pictures hold a weight for each material from sand on."""
    return math.ceil((len(materials_of(recipe)) - FIRST_COVER) / 3)


def material_strips(materials: list[GroundMaterial]) -> dict[str, Picture]:
    """Their colours, one below another, and their reliefs."""
    return {
        "colours": np.vstack([each.colours for each in materials]),
        "reliefs": np.vstack([each.relief() for each in materials]),
    }


def material_table(materials: list[GroundMaterial]) -> dict[str, list[list[float]]]:
    """For the shaders: each one's mean colour with its opacity, and its repeats in a metre."""
    return {
        "material_means": [
            [*(each.mean.clip(1) / 255).tolist(), each.opacity] for each in materials
        ],
        "material_scales": [[1 / each.size] for each in materials],
    }
