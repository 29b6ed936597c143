"""The tilesets that go with Tiled's maps."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from playground.dungeon import picture
from playground.dungeon.site import Tile
from playground.images import encode_png
from playground.objects.kinds import Kind, kinds_of
from playground.objects.model import Shape
from playground.recipe.land import TILE_TYPES
from playground.recipe.model import Recipe
from playground.render.fields import biome_swatches
from playground.render.styles import TILE_COLOURS

Outline = tuple[tuple[float, float], ...]
"""Corners from 0 to 1 across and down a tile. With none, a disc."""

_SQUARE: Outline = ((0, 0), (1, 0), (1, 1), (0, 1))
_HEX: Outline = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
_DIAMOND: Outline = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))
_PENNANT: Outline = ((0.1, 0), (1, 0.5), (0.1, 1))
_FINER = 4


@dataclass(frozen=True)
class Tileset:
    name: str
    width: int
    height: int
    tiles: dict[str, tuple[str, Outline]]
    first: int = 1
    """The number that a map gives its first tile."""

    def number(self, tile: str) -> int:
        return self.first + list(self.tiles).index(tile)

    def entry(self) -> dict[str, Any]:
        return {
            "firstgid": self.first,
            "name": self.name,
            "image": f"{self.name}.png",
            "imagewidth": self.width * len(self.tiles),
            "imageheight": self.height,
            "tilewidth": self.width,
            "tileheight": self.height,
            "columns": len(self.tiles),
            "tilecount": len(self.tiles),
            "margin": 0,
            "spacing": 0,
            "objectalignment": "center",
            "tiles": [{"id": number, "type": name} for number, name in enumerate(self.tiles)],
        }

    def picture(self) -> bytes:
        width, height, drawn = _FINER * self.width, _FINER * self.height, []
        for colour, outline in self.tiles.values():
            tile = Image.new("RGBA", (width, height))
            if outline:
                ImageDraw.Draw(tile).polygon([(x * width, y * height) for x, y in outline], colour)
            else:
                ImageDraw.Draw(tile).ellipse((0, 0, width, height), colour)
            drawn.append(np.asarray(tile.reduce(_FINER)))
        return encode_png(np.hstack(drawn))


def terrain_tileset(is_hex: bool) -> Tileset:
    """A hex's side is half its height, as Tiled's Godot exporter needs, and rows are ⅞ apart."""
    colours = {
        **dict(zip(TILE_TYPES, TILE_COLOURS, strict=True)),
        "lowland": "#a9c8a0",
        "water": "#3f83bd",
    }
    tiles = {name: (colour, _HEX if is_hex else _SQUARE) for name, colour in colours.items()}
    return Tileset("terrain", 48, 56 if is_hex else 48, tiles)


DUNGEON = Tileset(
    "dungeon",
    16,
    16,
    {tile.name.lower(): (picture.TILE_COLOURS[tile], _SQUARE) for tile in Tile if tile},
)
_SYMBOLS = {"disc": (), "square": _SQUARE, "diamond": _DIAMOND, "pennant": _PENNANT}
_DUNGEON_MARKERS = {
    "boss": (picture.BOSS_COLOUR, _HEX),
    "enemy": (picture.BOSS_COLOUR, ()),
    "key": (picture.LOCK_COLOUR, _PENNANT),
    "treasure": ("#b26a00", _DIAMOND),
    "shop": ("#1f6f8b", _SQUARE),
    "secret": (picture.SECRET_COLOUR, _DIAMOND),
    "loot": (picture.LOCK_COLOUR, _DIAMOND),
    "mark": (picture.MARK_COLOUR, _DIAMOND),
}


def _symbols(kinds: Iterable[Kind]) -> dict[str, tuple[str, Outline]]:
    return {kind.name: (kind.colour, _SYMBOLS[kind.symbol]) for kind in kinds}


MARKERS = Tileset(
    "markers", 32, 32, _symbols(kinds_of(Recipe(props=()))) | _DUNGEON_MARKERS, first=101
)


def prop_tileset(recipe: Recipe) -> Tileset:
    kinds = (kind for kind in kinds_of(recipe) if kind.shape is Shape.PROP)
    return Tileset("props", 32, 32, _symbols(kinds), first=201)


def biome_tileset(recipe: Recipe) -> Tileset:
    terrain = terrain_tileset(recipe.layout.tiling.is_hex)
    (_, outline), colours = terrain.tiles["water"], biome_swatches(recipe)
    tiles = {
        name: (colour, outline) for name, colour in zip(recipe.biome_names, colours, strict=False)
    }
    return replace(terrain, name="biomes", tiles=tiles, first=301)
