"""The tilesets that go with Tiled's maps."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from playground.core.arrays import Indices
from playground.core.images import encode_png
from playground.exporters.formats.blobs import MASKS, blob_numbers, blob_shape, wang_id
from playground.generators.dungeon import picture
from playground.generators.dungeon.site import Tile
from playground.recipe.model import Recipe
from playground.recipe.sections.land import TILE_TYPES
from playground.recipe.sections.lists import file_names
from playground.render.fields import biome_swatches
from playground.render.styles import TILE_COLOURS
from playground.scene.kinds import Kind, kinds_of
from playground.scene.objects import Shape

Outline = tuple[tuple[float, float], ...]
"""Corners from 0 to 1 across and down a tile. With none, a disc."""

_SQUARE: Outline = ((0, 0), (1, 0), (1, 1), (0, 1))
_HEX: Outline = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
_DIAMOND: Outline = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))
_PENNANT: Outline = ((0.1, 0), (1, 0.5), (0.1, 1))
_SUPERSAMPLING = 4
_RIM, _CROWNS = 0.93, "#5b9552"


@dataclass(frozen=True)
class Tileset:
    name: str
    width: int
    height: int
    tiles: dict[str, tuple[str, Outline]]
    first: int = 1
    """The number that a map gives its first tile."""

    @property
    def rows(self) -> int:
        return 1

    def number(self, tile: str) -> int:
        return self.first + list(self.tiles).index(tile)

    def entry(self) -> dict[str, Any]:
        names = [*self.tiles] * self.rows
        return {
            "firstgid": self.first,
            "name": self.name,
            "image": f"{self.name}.png",
            "imagewidth": self.width * len(self.tiles),
            "imageheight": self.height * self.rows,
            "tilewidth": self.width,
            "tileheight": self.height,
            "columns": len(self.tiles),
            "tilecount": len(names),
            "margin": 0,
            "spacing": 0,
            "objectalignment": "center",
            "tiles": [{"id": number, "type": name} for number, name in enumerate(names)],
        }

    def picture(self) -> bytes:
        rows = (
            np.hstack(
                [np.asarray(self._drawn(name, row).reduce(_SUPERSAMPLING)) for name in self.tiles]
            )
            for row in range(self.rows)
        )
        return encode_png(np.vstack([*rows]))

    def _drawn(self, name: str, _row: int) -> Image.Image:
        colour, outline = self.tiles[name]
        width, height = _SUPERSAMPLING * self.width, _SUPERSAMPLING * self.height
        tile = Image.new("RGBA", (width, height))
        if outline:
            ImageDraw.Draw(tile).polygon([(x * width, y * height) for x, y in outline], colour)
        else:
            ImageDraw.Draw(tile).ellipse((0, 0, width, height), colour)
        return tile


class MarkerSet(Tileset):
    """Tiled's Godot exporter takes an object only if it names a scene."""

    @property
    def scenes(self) -> list[str]:
        return [f"{self.name}/{name}.tscn" for name in file_names(self.tiles)]

    def entry(self) -> dict[str, Any]:
        entry = super().entry()
        for tile, scene in zip(entry["tiles"], self.scenes, strict=True):
            tile["properties"] = [{"name": "resPath", "type": "string", "value": f"res://{scene}"}]
        return entry


@dataclass(frozen=True)
class TerrainSet(Tileset):
    """A column for each type of ground, and on squares a row for each blob tile."""

    is_hex: bool = False
    see_through: tuple[str, ...] = ()
    """These show the layer below beyond their edges, where the others are darker."""

    @property
    def rows(self) -> int:
        return 1 if self.is_hex else len(MASKS)

    def numbers(self, types: Indices, wrap: bool) -> Indices:
        """For a layer, from each tile's column here, or −1 for none."""
        rows = 0 if self.is_hex else blob_numbers(types, wrap)
        return np.where(types < 0, 0, self.first + rows * len(self.tiles) + types.astype(np.int32))

    def entry(self) -> dict[str, Any]:
        return super().entry() | {"wangsets": list(map(self._wang_set, count(), self.tiles))}

    def _wang_set(self, column: int, name: str) -> dict[str, Any]:
        colour = {"name": name, "color": self.tiles[name][0], "probability": 1, "tile": column}
        tiles = [
            {"tileid": row * len(self.tiles) + column, "wangid": wang_id(mask)}
            for row, mask in enumerate(MASKS[: self.rows])
            if mask
        ]
        return {
            "name": name,
            "type": "mixed",
            "tile": column,
            "colors": [colour],
            "wangtiles": tiles,
        }

    def _drawn(self, name: str, row: int) -> Image.Image:
        tile = super()._drawn(name, row)
        if (self.name, name) == ("terrain", "woods"):
            _add_crowns(tile)
        if self.is_hex:
            return tile
        rim = ImageEnhance.Brightness(tile).enhance(_RIM)
        rim.putalpha(0 if name in self.see_through else 255)
        return Image.composite(tile, rim, blob_shape(MASKS[row], tile.width))


def _add_crowns(tile: Image.Image) -> None:
    for x, y in ((0.34, 0.36), (0.66, 0.42), (0.46, 0.66)):
        ImageDraw.Draw(tile).circle((x * tile.width, y * tile.height), tile.width / 7, _CROWNS)


def terrain_tileset(is_hex: bool) -> TerrainSet:
    """A hex's side is half its height, as Tiled's Godot exporter needs, and rows are ⅞ apart."""
    colours = {
        **dict(zip(TILE_TYPES, TILE_COLOURS, strict=True)),
        "lowland": "#a9c8a0",
        "water": "#3f83bd",
        "woods": "#3d7443",
    }
    tiles = {name: (colour, _HEX if is_hex else _SQUARE) for name, colour in colours.items()}
    return TerrainSet("terrain", 48, 56 if is_hex else 48, tiles, 1, is_hex, ("water", "woods"))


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


MARKERS = MarkerSet(
    "markers", 32, 32, _symbols(kinds_of(Recipe(props=()))) | _DUNGEON_MARKERS, first=1001
)


def prop_tileset(recipe: Recipe) -> MarkerSet:
    kinds = (kind for kind in kinds_of(recipe) if kind.shape is Shape.PROP)
    return MarkerSet("props", 32, 32, _symbols(kinds), first=2001)


def biome_tileset(recipe: Recipe) -> TerrainSet:
    terrain = terrain_tileset(recipe.layout.tiling.is_hex)
    (_, outline), colours = terrain.tiles["water"], biome_swatches(recipe)
    tiles = {
        name: (colour, outline) for name, colour in zip(recipe.biome_names, colours, strict=False)
    }
    return replace(terrain, name="biomes", tiles=tiles, first=3001, see_through=())
