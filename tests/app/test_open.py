"""One Open takes every file that can be read, and the library names the way for the others."""

import io
import json
import re
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image

import playground as pg
from playground.cli.options import find_recipe
from playground.core.images import encode_floats
from playground.recipe.io.files import kind_of
from tests.app.rigs import Rig
from tests.importers.elevation.surveyed import hills, write
from tests.importers.tmx import layer, tileset, tmx

SMALL = pg.Recipe(seed=8, layout={"columns": 3, "rows": 3}, terrain={"tile_size": 16})
FLOOR = {"name": "Floor", "width": 3, "height": 3, "data": [1] * 9}
ROOM = json.dumps({"layers": [FLOOR], "orientation": "orthogonal", "tilewidth": 16}).encode()
ROOM_XML = b"""<?xml version="1.0"?>
<map orientation="orthogonal"><layer name="Floor" width="3" height="3">
<data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer></map>"""
WALLED = ("#####", "#...#", "#...#", "#...#", "#####")
NEEDY = tmx(layer("Ground", WALLED), tileset='<tileset firstgid="1" source="../sets/art.tsx"/>')
NEEDY, ART = NEEDY.encode(), tileset('<tile id="1" type="wall"/>').encode()


def picture(kind):
    Image.fromarray(hills(0, 255, (9, 9)).astype(np.uint8)).save(file := io.BytesIO(), kind)
    return file.getvalue()


def zipped(**files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return file.getvalue()


def exported(world, target, folder):
    pg.export(world, target, folder / "map")
    return folder / shutil.make_archive(folder / "map", "zip", folder, "map")


def hand(rig, files, upload=1):
    rig.send("piece", upload=upload, content=b"".join(files.values()))
    listed = [{"name": name, "size": len(content)} for name, content in files.items()]
    rig.send("file", upload=upload, purpose="any", files=listed)


@pytest.fixture
def read():
    """Hands a file to Open, and gives the rig."""
    rigs = []

    def open_file(name, content, others=None):
        rigs.append(rig := Rig(SMALL.with_changes({"seed": 1})))
        hand(rig, {name: content, **(others or {})})
        return rig

    yield open_file
    for rig in rigs:
        rig.screen.close()


def applied(rig, upload=1):
    rig.wait_for(lambda message: message["kind"] == "prepared" and message["upload"] == upload)
    rig.send("apply", upload=upload)
    return rig.store.recipe


def said(rig):
    return rig.wait_for(lambda each: "message" in each.get("layers", ()))["layers"]["message"][
        "text"
    ]


@pytest.mark.parametrize("target", ["unity", "data"])
def test_an_export_opens_as_its_map(target, read, tmp_path):
    path = exported(pg.generate(SMALL), target, tmp_path)
    assert applied(read(path.name, path.read_bytes())) == SMALL
    assert pg.Recipe.load(path) == find_recipe(str(tmp_path / "map")) == SMALL
    with pytest.raises(pg.RecipeError, match=r"manifest\. Open the recipe\.json"):
        pg.Recipe.load(tmp_path / "map" / "manifest.json")
    with pytest.raises(pg.RecipeError, match="dungeon that was exported"):
        pg.Recipe.load(tmp_path / "map" / "dungeons.json")


@pytest.mark.filterwarnings("ignore:This land was reshaped")
def test_a_reshaped_export_is_land_since_its_recipe_would_give_another_map(tmp_path):
    world = pg.generate(SMALL, reshape=lambda heights, _spacing: heights / 2)
    assert kind_of("map.zip", exported(world, "data", tmp_path).read_bytes()) == "heightmap"


@pytest.mark.parametrize(("name", "content"), [("cell.json", ROOM), ("cell.xml", ROOM_XML)])
def test_a_room_joins_the_templates(name, content, read):
    rig = read(name, content)
    assert [each.name for each in applied(rig).dungeon.templates] == ["cell"]
    assert said(rig).startswith("cell is now one of the dungeon’s templates. No wall was recog")


def test_rooms_open_together_with_their_tileset(read):
    rig = read("art.png", picture("PNG"), {"Art.TSX": ART, "a.tmx": NEEDY, "b.tmx": NEEDY})
    templates = applied(rig).dungeon.templates
    assert [(each.name, each.grid) for each in templates] == [("a", WALLED), ("b", WALLED)]


def test_one_bad_map_opens_none_and_says_so(read):
    bad = ROOM_XML.replace(b"orthogonal", b"isometric")
    rig = read("good.tmx", ROOM_XML, {"bad.tmx": bad})
    assert re.fullmatch(r"bad\.tmx was not opened\..* None of the 2 maps was opened\.", said(rig))
    assert not rig.store.recipe.dungeon.templates
    assert "None of" not in said(read("bad.tmx", bad))


def test_files_that_are_not_read_beside_a_room_are_named(read):
    rig = read("alps.tif", picture("TIFF"), {"a.tmx": NEEDY, "art.tsx": ART, "b.json": b"{}"})
    assert [each.name for each in applied(rig).dungeon.templates] == ["a"]
    assert "were read, and not alps.tif, b.json. Open" in said(rig)


def test_a_room_waits_for_a_tileset_from_another_folder(read):
    rig = read("cell.tmx", NEEDY)
    assert "missing: ../sets/art.tsx. Open them next" in said(rig)
    assert not rig.store.recipe.dungeon.templates
    hand(rig, {"art.tsx": ART}, upload=2)
    assert [each.grid for each in applied(rig, upload=2).dungeon.templates] == [WALLED]


@pytest.mark.parametrize(
    ("name", "content", "others", "words"),
    [
        ("art.tsx", ART, {}, "together with a map"),
        ("a.json", b"{}", {"b.json": b"{}"}, "one file at a time"),
        ("a.zip", zipped(recipe_json="{}")[:-30], {}, "cut short"),
        (
            "a.tmx",
            NEEDY.replace(b"<layer", b'<tileset firstgid="2" source="art.tsx"/><layer'),
            {"art.tsx": ART},
            "cannot tell apart",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_do_not_go_together_are_refused(name, content, others, words, read):
    text = said(read(name, content, others))
    assert text.startswith(f"{name} was not opened.")
    assert words in text


def test_a_picture_with_the_wrong_name_is_previewed(read):
    applied(rig := read("download.json", picture("PNG")))
    assert rig.wait_for(lambda message: message["kind"] == "importing")["is_raw"] is False


def test_every_documented_heightmap_is_known(tmp_path):
    np.save(array := io.BytesIO(), np.zeros((2, 2)))
    signed = [
        *map(picture, ("PNG", "JPEG", "TIFF", "WEBP")),
        write(tmp_path / "a.tif", hills(), bigtiff="yes").read_bytes(),
        write(tmp_path / "a.asc", hills(), driver="AAIGrid").read_bytes(),
        encode_floats(hills(), "exr"),
        array.getvalue(),
        zipped(N46E007_hgt=b"\0\0"),
    ]
    assert {kind_of("no ending", content) for content in signed} == {"heightmap"}
    for name in ("a.RAW", "a.r16", "a.r32", "a.r8", "N46E007.hgt"):
        assert kind_of(name, b"{}") == "heightmap"


def test_anything_else_is_named(read):
    rig = read("notes.pdf", b"%PDF-1.7\xe2\0")
    assert said(rig).startswith("notes.pdf was not opened. This is no kind of file")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.png", picture("PNG"), "holds no recipe.*--heightmap.*import_heightmap"),
        ("a.raw", b"{}", "holds no recipe"),
        ("a.zip", zipped(a_txt="a"), "holds no recipe"),
        ("a.zip", zipped(recipe_json="{}").replace(b"{}", b"{ "), "cut short or damaged"),
        ("a.tmj", ROOM, "Tiled map.*read_template"),
        ("a.tsx", ART, "Tiled tileset"),
        ("a.pdf", b"%PDF\xe2\0", "no kind of file"),
        ("a.json", '{\n"name": "Île"}'.encode("cp1252"), "Line 2 is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_library_and_the_command_name_the_way(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content)
    for load in (pg.Recipe.load, find_recipe):
        with pytest.raises(pg.RecipeError, match=f"{name}: .*{words}"):
            load(str(tmp_path / name))
