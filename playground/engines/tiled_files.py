"""Reading a Tiled map, in either of its formats. No other file is opened."""

import base64
import json
import struct
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from playground.core.text import tr

MAX_BYTES = 2**20
_MOST_TILES = 256**2
_TILE_BITS = 0x0FFFFFFF  # The four above them flip and turn the tile.

Entry = dict[str, Any]
Place = tuple[int, int]


class TiledMap(NamedTuple):
    """Its visible layers, from the bottom up. Places are columns and rows of tiles."""

    layers: list[tuple[str, dict[Place, str]]]
    """Each one's name, and the class of each of its tiles, which is empty where none is known."""
    objects: list[tuple[str, Place]]
    """Each one's name, or else its class."""
    properties: Entry


def read_tiled(content: bytes) -> TiledMap:
    try:
        is_json = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
        return _read(json.loads(content) if is_json else _as_json(ElementTree.fromstring(content)))
    except _UnsupportedError:
        raise
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        SyntaxError,
        TypeError,
        ValueError,
        struct.error,
        zlib.error,
    ):
        raise ValueError(tr("It is not a whole Tiled map, saved as .tmx or .tmj.")) from None


class _UnsupportedError(ValueError):
    """A sound map that cannot be used."""


def _as_json(element: ElementTree.Element) -> Entry:
    """The XML format has the same names, with a few more levels."""
    entry: Entry = dict(element.attrib)
    entry["layers"] = [
        _as_json(each) for each in element if each.tag in ("layer", "objectgroup", "group")
    ]
    for name, path in (
        ("tilesets", "tileset"),
        ("tiles", "tile"),
        ("objects", "object"),
        ("properties", "properties/property"),
        ("chunks", "data/chunk"),
    ):
        entry[name] = list(map(_as_json, element.iterfind(path)))
    if (data := element if element.tag == "chunk" else element.find("data")) is not None:
        entry |= data.attrib
        entry["data"] = [tile.get("gid", 0) for tile in data.iterfind("tile")] or (
            data.text or ""
        ).strip()
    return entry


def _read(whole: Entry) -> TiledMap:
    if whole["orientation"] != "orthogonal":
        raise _UnsupportedError(tr("A room needs an orthogonal map, with square tiles in rows."))
    tilesets = {int(each["firstgid"]): each for each in whole.get("tilesets", ())}
    classes = {
        first + int(tile["id"]): _class_of(tile)
        for first, tileset in tilesets.items()
        for tile in tileset.get("tiles", ())
    }
    layers, objects, spare = [], [], _MOST_TILES
    for layer in _visible(whole):
        tiles: dict[Place, str] = {}
        for part in layer.get("chunks") or [layer] * bool(layer.get("data")):
            if (spare := spare - abs(int(part["width"]) * int(part["height"]))) < 0:
                raise _UnsupportedError(tr("It has too many tiles for one room."))
            tiles |= {place: classes.get(number, "") for place, number in _tiles(part, layer)}
        layers.append((str(layer.get("name", "")), tiles))
        for each in filter(_is_visible, layer.get("objects", ())):
            number = int(each.get("gid", 0)) & _TILE_BITS
            tileset = (
                tilesets[max(first for first in tilesets if first <= number)] if number else None
            )
            name = each.get("name") or _class_of(each) or classes.get(number, "")
            objects.append((str(name), _middle(each, tileset, whole)))
    properties = {
        str(each["name"]).lower(): each.get("value") for each in whole.get("properties", ())
    }
    return TiledMap(layers, objects, properties)


def _class_of(entry: Entry) -> str:
    """Tiled 1.9 alone calls it class."""
    return str(entry.get("type") or entry.get("class") or "")


def _is_visible(entry: Entry) -> bool:
    return entry.get("visible") not in (False, "0")


def _visible(group: Entry) -> Iterator[Entry]:
    for layer in filter(_is_visible, group.get("layers", ())):
        yield layer
        yield from _visible(layer)


def _tiles(part: Entry, layer: Entry) -> Iterator[tuple[Place, int]]:
    """`part` is the layer, or a chunk of an infinite one."""
    data, width, height = part["data"], int(part["width"]), int(part["height"])
    if layer.get("encoding") == "base64":
        data = base64.b64decode(data)
        if layer.get("compression") == "zstd":
            raise _UnsupportedError(
                tr("Its layers are packed with Zstandard. In Map Properties, choose CSV or zlib.")
            )
        if layer.get("compression"):
            # 32 more window bits accept both gzip and zlib.
            data = zlib.decompressobj(zlib.MAX_WBITS + 32).decompress(data, 4 * width * height + 1)
        data = struct.unpack(f"<{width * height}I", data)
    numbers = data.split(",") if isinstance(data, str) else data
    left, top = int(part.get("x", 0)), int(part.get("y", 0))
    for index, number in zip(range(width * height), map(int, numbers), strict=True):
        if number:
            yield (left + index % width, top + index // width), number & _TILE_BITS


def _middle(each: Entry, tileset: Entry | None, whole: Entry) -> Place:
    """A shape is placed by its top left corner, and a tile as its tileset says."""
    anchor = "topleft" if tileset is None else tileset.get("objectalignment", "bottomleft")
    across = 0.5 * (("left" in anchor) - ("right" in anchor))
    down = 0.5 * (("top" in anchor) - ("bottom" in anchor))
    x = float(each.get("x", 0)) + across * float(each.get("width", 0))
    y = float(each.get("y", 0)) + down * float(each.get("height", 0))
    return int(x // float(whole["tilewidth"])), int(y // float(whole["tileheight"]))
