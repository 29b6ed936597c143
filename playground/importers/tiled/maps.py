"""A Tiled map as a list of layers, with tilesets, templates and offsets worked in."""

import base64
import math
import struct
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from playground.core.lazy import cached_property
from playground.core.text import tr
from playground.importers.tiled.files import Entry, NamedFiles, UnusableError, path_from
from playground.importers.tiled.shapes import (
    Cover,
    Outline,
    box,
    cover_of,
    divided,
    object_transform,
    outline_of,
    point_of,
    scaled,
    tile_at,
)
from playground.recipe.sections.dungeon.stamps import Place

_MAX_TILES = 512**2
_MAX_STEPS = 2**20
"""The budget for work on shapes, in corners and in tiles crossed or covered."""
_TILE_BITS = 0x0FFFFFFF
_FLIP_ACROSS, _FLIP_DOWN, _FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


@dataclass(frozen=True, eq=False)
class Tile:
    """A tile of a tileset, flipped as the map has it. Lengths are in pixels."""

    class_name: str = ""
    properties: Entry = field(default_factory=dict)
    size: complex = 0
    offset: complex = 0
    alignment: str = "bottomleft"
    collision: tuple[Outline, ...] = ()
    """From its top left corner."""
    is_missing: bool = False
    """Its tileset's file was not found."""


class MapObject(NamedTuple):
    """An object of an object layer. Its outlines are in tiles."""

    name: str
    class_name: str
    properties: Entry
    place: Place
    outlines: list[Outline]
    tile: Tile | None
    collision: list[Outline]
    """Its tile's collision shapes."""
    is_missing: bool
    """Its template's file, or its tileset's, was not found."""


class Layer(NamedTuple):
    entries: tuple[Entry, ...]
    """Its own, and then those of the groups that it is in."""

    @property
    def is_visible(self) -> bool:
        return all(map(_is_visible, self.entries))

    @property
    def offset(self) -> complex:
        return sum(point_of(each, "offsetx", "offsety") for each in self.entries)

    @property
    def parts(self) -> list[Entry]:
        """Those that hold tiles: itself, or its chunks in an infinite map."""
        own = self.entries[0]
        return own.get("chunks") or [own] * bool(own.get("data"))


def class_of(entry: Entry) -> str:
    """Tiled 1.9 alone calls it class."""
    return str(entry.get("type") or entry.get("class") or "")


def properties_of(entry: Entry) -> Entry:
    """Before Tiled 1.2, JSON had a mapping here."""
    found = entry.get("properties") or {}
    if isinstance(found, dict):
        return found
    return {str(each["name"]): each.get("value") for each in found}


class TiledMap:
    """Only what is asked for is unpacked, and only the files that this needs are read."""

    def __init__(self, whole: Entry, files: NamedFiles) -> None:
        if whole["orientation"] != "orthogonal":
            raise UnusableError(tr("A room needs an orthogonal map, with square tiles in rows."))
        self._files, self._tiles_left, self._steps_left = files, _MAX_TILES, _MAX_STEPS
        self._cell = point_of(whole, "tilewidth", "tileheight")
        self._tilesets = sorted(whole.get("tilesets", ()), key=_first_gid)
        self._tile = cache(self._tile_by_gid)
        self._tile_entries: dict[int, dict[int, Entry]] = {}
        self.properties, self.layers = properties_of(whole), list(_layers(whole))

    def tiles(self, layer: Layer) -> Iterator[tuple[Place, Tile]]:
        east, south = self._shift(layer)
        for part in layer.parts:
            width, height = int(part["width"]), int(part["height"])
            self._tiles_left -= abs(width * height)
            if self._tiles_left < 0:
                raise UnusableError(tr("It has too many tiles for one room."))
            left, top = int(part.get("x", 0)) + east, int(part.get("y", 0)) + south
            gids = _gids(part["data"], layer.entries[0], width * height)
            for index, gid in zip(range(width * height), gids, strict=True):
                if gid & _TILE_BITS:
                    yield (left + index % width, top + index // width), self._tile(gid)

    def collision(self, layer: Layer, tile: Tile) -> Cover:
        """The tile's collision, as if in the first cell. A large tile is aligned bottom left."""
        rest = layer.offset - scaled(complex(*self._shift(layer)), self._cell)
        corner = rest + tile.offset + 1j * (self._cell.imag - tile.size.imag)
        return self.cover(
            [each.moved(lambda point: self._in_tiles(corner + point)) for each in tile.collision]
        )

    def cover(self, outlines: list[Outline]) -> Cover:
        return cover_of(outlines, self.charge)

    def charge(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise UnusableError(tr("Its shapes are too many or too large for one room."))

    def objects(self, layer: Layer) -> Iterator[MapObject]:
        for own in layer.entries[0].get("objects", ()):
            path = path_from("", own["template"]) if "template" in own else ""
            template = self._files.get(path, "template") if path else {}
            base = template["object"] if template else {}
            if not _is_visible(entry := base | own):
                continue
            tile = None
            if gid := int(own.get("gid", 0)):
                tile = self._tile(gid)
            elif template and (gid := int(base.get("gid", 0))):
                tile = self._tile_of(template["tileset"], gid, path)
            middle, outlines, collision = self._geometry(entry, tile, layer.offset)
            yield MapObject(
                str(entry.get("name") or ""),
                class_of(own) or class_of(base) or (tile.class_name if tile else ""),
                properties_of(base) | properties_of(own),
                tile_at(middle),
                outlines,
                tile,
                collision,
                template is None or bool(tile and tile.is_missing),
            )

    def _geometry(
        self, entry: Entry, tile: Tile | None, offset: complex
    ) -> tuple[complex, list[Outline], list[Outline]]:
        """An object's middle, its outline and its tile's collision shapes."""
        place, size = object_transform(entry), point_of(entry, "width", "height")
        if tile is None:
            outlines = [outline] if (outline := outline_of(entry)) else []
            self.charge(sum(len(each.points) for each in outlines))
            moved = [each.moved(lambda at: self._in_tiles(offset + at)) for each in outlines]
            return self._in_tiles(offset + place(size / 2)), moved, []
        size, side = size or tile.size, tile.alignment
        stretch = divided(size, tile.size) if tile.size.real and tile.size.imag else 1 + 1j
        anchor = complex(
            1 + ("right" in side) - ("left" in side), 1 + ("bottom" in side) - ("top" in side)
        )
        corner = scaled(tile.offset, stretch) - scaled(anchor / 2, size)

        def move(point: complex) -> complex:
            return self._in_tiles(offset + place(corner + point))

        self.charge(sum(len(each.points) for each in tile.collision))
        collision = [each.moved(lambda at: move(scaled(at, stretch))) for each in tile.collision]
        return move(size / 2), [box(size).moved(move)], collision

    @cached_property
    def _origin(self) -> complex:
        """The lowest layer of tiles sets the grid, even if it is offset by part of a tile."""
        lowest = next((each for each in self.layers if each.parts and each.is_visible), None)
        return lowest.offset - scaled(complex(*self._shift(lowest)), self._cell) if lowest else 0

    def _shift(self, layer: Layer) -> Place:
        """The layer's offset in whole tiles. Halves round toward zero."""
        tiles = divided(layer.offset, self._cell) if layer.offset else 0j
        east, south = (
            math.copysign(math.ceil(abs(at) - 0.5), at) for at in (tiles.real, tiles.imag)
        )
        return int(east), int(south)

    def _in_tiles(self, point: complex) -> complex:
        return divided(point - self._origin, self._cell)

    def _tile_by_gid(self, gid: int) -> Tile:
        found = bisect_right(self._tilesets, gid & _TILE_BITS, key=_first_gid)
        return self._tile_of(self._tilesets[found - 1], gid, "") if found else Tile()

    def _tile_of(self, named: Entry, gid: int, file: str) -> Tile:
        """`named` is the tileset as `file` has it: whole, or only its path."""
        source = named.get("source")
        tileset = self._files.get(path_from(file, source), "tileset") if source else named
        if tileset is None:
            return Tile(is_missing=True)
        if id(tileset) not in self._tile_entries:
            self._tile_entries[id(tileset)] = _tile_entries(tileset)
        own = self._tile_entries[id(tileset)].get((gid & _TILE_BITS) - _first_gid(named), {})
        size = (
            point_of(own, "width", "height")
            or point_of(own, "imagewidth", "imageheight")
            or point_of(tileset, "tilewidth", "tileheight")
        )
        size, flip = _flipping(gid, size)
        outlines = list(
            filter(None, map(outline_of, own.get("objectgroup", {}).get("objects", ())))
        )
        self.charge(sum(len(each.points) for each in outlines))
        alignment = tileset.get("objectalignment", "unspecified")
        return Tile(
            class_of(own),
            properties_of(own),
            size,
            point_of(tileset.get("tileoffset", {})),
            alignment.replace("unspecified", Tile.alignment),
            tuple(each.moved(flip) for each in outlines),
        )


def _first_gid(tileset: Entry) -> int:
    return int(tileset["firstgid"])


def _is_visible(entry: Entry) -> bool:
    return entry.get("visible") not in (False, "0")


def _layers(group: Entry, above: tuple[Entry, ...] = ()) -> Iterator[Layer]:
    """From the bottom up."""
    for entry in group.get("layers", ()):
        yield Layer((entry, *above))
        yield from _layers(entry, (entry, *above))


def _tile_entries(tileset: Entry) -> dict[int, Entry]:
    """Before Tiled 1.2, JSON had them by number, and their properties apart."""
    tiles = tileset.get("tiles", ())
    pairs = tiles.items() if isinstance(tiles, dict) else ((each["id"], each) for each in tiles)
    entries = {int(tile_id): each for tile_id, each in pairs}
    for tile_id, properties in tileset.get("tileproperties", {}).items():
        entries[int(tile_id)] = entries.get(int(tile_id), {}) | {"properties": properties}
    return entries


def _flipping(gid: int, size: complex) -> tuple[complex, Callable[[complex], complex]]:
    """A tile's size after its GID's flip flags, and a function that flips its points."""

    def swapped(point: complex) -> complex:
        return complex(point.imag, point.real) if gid & _FLIP_DIAGONAL else point

    def flip(point: complex) -> complex:
        near, far = swapped(point), swapped(size - point)
        across, down = (far if gid & bit else near for bit in (_FLIP_ACROSS, _FLIP_DOWN))
        return complex(across.real, down.imag)

    return swapped(size), flip


def _gids(data: str | list[int], layer: Entry, count: int) -> Iterator[int]:
    if not isinstance(data, str):
        return map(int, data)
    if layer.get("encoding") != "base64":
        return map(int, data.split(","))
    packed = base64.b64decode(data)
    if layer.get("compression") == "zstd":
        raise UnusableError(
            tr("Its layers are packed with Zstandard. In Map Properties, choose CSV or zlib.")
        )
    if layer.get("compression"):
        # 32 more window bits accept both gzip and zlib.
        packed = zlib.decompressobj(zlib.MAX_WBITS + 32).decompress(packed, 4 * count + 1)
    return iter(struct.unpack(f"<{count}I", packed))
