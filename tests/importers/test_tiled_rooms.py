"""Templates from Tiled maps, as Tiled itself saves them."""

import base64
import json
import zlib

import numpy as np
import pytest

import playground as pg
from playground.exporters.targets.tiled_tilesets import DUNGEON
from tests.importers.tmx import run

ROOM = ("", " ##+###", " #a..*#", " #.@.a+", " ######")
FLIPPED = 2**31


def tile_layer(name, numbers):
    data = [numbers.get(sign, 0) for row in ROOM for sign in row.ljust(8)]
    return {"type": "tilelayer", "name": name, "width": 8, "height": 5, "data": data}


def thing(name, column, row, **more):
    return {"name": name, "x": 16 * column + 3, "y": 16 * row + 3, "width": 8, "height": 8, **more}


def drawn(by_class=False):
    """The tiles' meanings are in the layers' names, or in the tileset."""
    tileset = DUNGEON.entry() | ({} if by_class else {"tiles": []})
    floor, wall, obstacle, door = map(DUNGEON.number, ("floor", "wall", "obstacle", "door"))
    tiles = [
        tile_layer("Ground", dict.fromkeys("#+.*a@", floor)),
        {
            "type": "group",
            "name": "built",
            "layers": [tile_layer("OuterWalls 2", {"#": wall + FLIPPED})],
        },
        tile_layer("obstacles", {"*": obstacle}),
        tile_layer("DOORS", {"+": door}),
    ]
    if by_class:
        tiles = [
            tile_layer(
                "Tile Layer 1", dict.fromkeys(".a@", floor) | {"#": wall, "*": obstacle, "+": door}
            )
        ]
    objects = [
        thing("altar", 2, 2),
        thing("", 5, 3, type="altar", gid=floor, x=16 * 5 + 8, y=16 * 3 + 8),
        thing("Centre", 3, 3),
    ]
    layers = [
        *tiles,
        tile_layer("sketch", {".": wall}) | {"visible": False},
        {
            "type": "objectgroup",
            "name": "things",
            "objects": [{"visible": True, **each} for each in objects],
        },
    ]
    return {
        **{"type": "map", "orientation": "orthogonal", "width": 8, "height": 5},
        **{"tilewidth": 16, "tileheight": 16, "tilesets": [tileset]},
        "properties": [
            {"name": "role", "type": "string", "value": "boss"},
            {"name": "Weight", "type": "int", "value": 3},
        ],
        "layers": [shown(each) for each in layers],
    }


def shown(layer):
    inner = {"layers": list(map(shown, layer["layers"]))} if "layers" in layer else {}
    return {"visible": True, "opacity": 1, **layer, **inner}


def packed(whole, compression):
    for layer in whole["layers"]:
        if "data" in layer:
            data = np.array(layer["data"], "<u4").tobytes()
            data = (
                zlib.compress(data, wbits=31 if compression == "gzip" else 15)
                if compression
                else data
            )
            layer |= {
                "data": base64.b64encode(data).decode(),
                "encoding": "base64",
                "compression": compression,
            }
        elif "layers" in layer:
            packed(layer, compression)
    return whole


def saved(folder, whole):
    (folder / "dungeon.png").write_bytes(DUNGEON.picture())
    (path := folder / "Chapel.tmj").write_text(json.dumps(whole))
    return path


@pytest.mark.parametrize("by_class", [False, True])
@pytest.mark.parametrize("form", ["csv", "", "zlib", "gzip", "infinite"])
def test_each_way_that_tiled_saves_a_room_gives_the_same_template(tmp_path, by_class, form):
    whole = drawn(by_class) | {"infinite": form == "infinite"}
    paths = [saved(tmp_path, whole if form in ("csv", "infinite") else packed(whole, form))]
    for ending in ("tmx", "json"):
        paths.append(paths[0].with_suffix(f".{ending}"))
        run("tiled", "--export-map", ending, paths[0], paths[-1])
    for path in paths:
        template = pg.read_template(path)
        assert (template.grid, template.marks) == (ROOM, ("a = altar",))
        assert (template.name, template.role, template.weight) == ("Chapel", "boss", 3)
    floor = pg.generate_dungeon(5, boss_in_dead_end=True, templates=[template])
    assert floor.plan().mark_names == ("altar", "altar")


def spoil(whole, path, value):
    *steps, last = path
    for step in steps:
        whole = whole[step]
    whole[last] = value


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("layers", 5, "objects", 2, "x"), 19, "Row 4, column 2: 'Centre' needs a tile of floor"),
        (("layers", 3, "data", 8 * 1 + 1), 5, "Row 2, column 2: This door is blocked"),
        (("layers",), [], "no floor"),
        (("layers", 0, "data"), [1, 2], "not a whole Tiled map"),
        (("layers", 0, "width"), 10**9, "too many tiles"),
        (("orientation",), "hexagonal", "needs an orthogonal map"),
        (("properties", 0, "value"), "king", "role is 'king', but must be one of any"),
        (("editorsettings",), " " * 2**20, "limit for a room, 1 MB"),
    ],
)
def test_a_map_that_is_no_room_is_refused_with_the_reason(tmp_path, path, value, reason):
    spoil(whole := drawn(), path, value)
    with pytest.raises(ValueError, match=rf"Chapel\.tmj: .*{reason}"):
        pg.read_template(saved(tmp_path, whole))


@pytest.mark.parametrize("content", [b"", b"\x89PNG", b"<map", b"<tileset/>", b"{}", b"{" * 9999])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (path := tmp_path / "room.tmx").write_bytes(content)
    with pytest.raises(ValueError, match="not a whole Tiled map"):
        pg.read_template(path)
