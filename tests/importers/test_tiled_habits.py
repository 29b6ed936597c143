"""The ways in which games lay out a room in Tiled."""

import json
import warnings

import numpy as np
import pytest
import shapely
from PIL import Image

import playground as pg
from playground.generators.dungeon.site import Tile
from tests.importers.tmx import embedded, flag, layer, objects, only, run, thing, tileset, tmx

ROOM = ("#######", "#.....#", "#.....#", "#.....#", "#######")
ART, FLOOR, WALLS = layer("Tile Layer 1", ROOM), only(".", "Floor", ROOM), only("#", "Walls", ROOM)
FILLED = layer("Floor", ["." * 7] * 5)
BOXES = (0, 0, 112, 16), (0, 64, 112, 16), (0, 16, 16, 48), (96, 16, 16, 48)
THIN = (10, 10, 92, 3), (10, 67, 92, 3), (10, 10, 3, 60), (99, 10, 3, 60)
CLASSES = '<tile id="0" type="floor"/><tile id="1" type="wall"/>'
EXTERNAL = '<tileset firstgid="1" source="../sets/art.tsx"/>'
RING = "0,0 112,0 112,80 0,80 0,16 16,16 16,64 96,64 96,16 0,16"
SQUARE = f'<tile id="1">{objects("", thing(1, 2, 14, 13))}</tile>'


def boxes(name, sizes=BOXES, own=None, **more):
    return objects(name, *(thing(*size, **(own or {})) for size in sizes), **more)


def read(folder, text, files=None):
    """Gives the template, and its warnings as one text."""
    for name, content in {"maps/room.tmx": text, **(files or {})}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        template = pg.read_template(folder / "maps/room.tmx")
    return template, " ".join(str(each.message) for each in caught)


def grid(folder, text, files=None):
    template, notes = read(folder, text, files)
    assert not notes
    return template.grid


HABITS = {
    "decoration": tmx(FILLED, WALLS, layer("Decor", ["  +", "  + +"])),
    "tile property": tmx(
        layer("Ground", ROOM), tileset=embedded(f'<tile id="1">{flag("collides")}</tile>')
    ),
    "not walkable": tmx(
        ART, tileset=embedded(f'<tile id="1">{flag("isWalkable", "false")}</tile>')
    ),
    "false property": tmx(
        FLOOR, WALLS, tileset=embedded(f'<tile id="0">{flag("solid", "false")}</tile>')
    ),
    "tile shape": tmx(ART, tileset=embedded(SQUARE)),
    "layer property": tmx(ART, only("#", "World", ROOM, inner=flag("collides"))),
    "hidden collision": tmx(ART, only("#", "Collision", ROOM, visible=0)),
    "collision under the floor": tmx(only("#", "collisions", ROOM), FILLED),
    "denied": tmx(ART, only("#", "trees_blocking", ROOM), only(".", "NonBlocking", ROOM)),
    "group": tmx(ART, f'<group name="Walls">{only("#", "north", ROOM)}</group>'),
    "walls alone": tmx(WALLS),
    "boxes in a layer": tmx(ART, boxes("Collisions")),
    "hidden boxes": tmx(ART, boxes("Walls", visible=0)),
    "boxes by class": tmx(ART, boxes("Objects", own={"class": "StoneWall"})),
    "boxes by property": tmx(ART, boxes("Objects", own={"inner": flag("solid")})),
    "boxes over a picture": tmx(boxes("Collision")),
    "unsnapped boxes": tmx(ART, boxes("Walls", [(x + 2.5, y - 3, w, h) for x, y, w, h in BOXES])),
    "polygon": tmx(ART, objects("Walls", thing(0, 0, inner=f'<polygon points="{RING}"/>'))),
    "offset": tmx(FILLED, only("#", "Walls", ROOM, offsety=-4)),
}


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_gives_the_room(habit, tmp_path):
    assert grid(tmp_path, HABITS[habit]) == ROOM


@pytest.mark.parametrize(
    "walls",
    [
        boxes("Collision", THIN),
        objects("Walls", thing(16, 16, inner='<polyline points="0,0 80,0 80,48 0,48 0,0"/>')),
    ],
    ids=["thin", "line"],
)
def test_walls_between_the_tiles_middles_still_hold(walls, tmp_path):
    assert read(tmp_path, tmx(ART, walls))[0].stamps[0].rows == (".....",) * 3


def test_shapes_cover_the_tiles_that_shapely_finds(tmp_path):
    random, floor = np.random.default_rng(4), layer("Floor", ["." * 24] * 24)
    for is_round in (False, True) * 6:
        (x, y), (width, height) = random.uniform(170, 210, 2), random.uniform(50, 110, 2)
        shape, turn = shapely.box(0, 0, 1, 1), random.uniform(0, 360)
        if is_round:
            shape = shapely.Point(0.5, 0.5).buffer(0.5)
        shape = shapely.affinity.affine_transform(shape, [width, 0, 0, height, x + 5, y - 9])
        shape = shapely.affinity.rotate(shape, turn, (x + 5, y - 9))
        wall = thing(x, y, width, height, "<ellipse/>" * is_round, rotation=turn)
        rows = grid(tmp_path, tmx(floor, objects("Walls", wall, offsetx=5, offsety=-9)))
        is_wall = np.array([list(row) for row in rows]) == "#"
        middles = shapely.points(*(16 * np.indices((24, 24))[::-1] + 8))
        assert is_wall[shapely.contains(shape.buffer(-0.5), middles)].all()
        assert shapely.distance(shape, middles[is_wall]).max() <= 8


@pytest.mark.parametrize(
    ("alignment", "turn"),
    [("unspecified", 0), ("unspecified", 90), ("center", 30), ("topright", 200), ("bottom", -75)],
)
def test_a_mark_lands_on_the_tile_where_tiled_draws_it(alignment, turn, tmp_path):
    art = embedded('<tileoffset x="5" y="-3"/>', objectalignment=alignment)
    altar = objects("things", thing(90, 100, 48, 32, gid=3, name="X", rotation=turn), offsetx=21)
    floor = layer("Floor", ["#" * 14] + ["." * 14] * 13, numbers={".": 1})
    whole = floor, layer("Walls", ["#"]), f'<group offsety="19">{altar}</group>'
    rows = grid(tmp_path, tmx(*whole, tileset=art, width=14, height=14))
    pixels = np.zeros((16, 64, 4), np.uint8)
    pixels[:, 32:48] = 255
    Image.fromarray(pixels).save(tmp_path / "maps/art.png")
    # Without the offsets Tiled adds no margin, and they only shift the picture.
    plain = (tmp_path / "maps/room.tmx").read_text().replace("offsetx", "a").replace("offsety", "b")
    (tmp_path / "maps/plain.tmx").write_text(plain)
    run("tmxrasterizer", tmp_path / "maps/plain.tmx", tmp_path / "drawn.png")
    shown = np.argwhere(np.array(Image.open(tmp_path / "drawn.png"))[..., 3] > 127).mean(axis=0)
    row, column = ((shown + 0.5 + (19, 21)) // 16).astype(int)
    assert rows[row][column] == "X"


@pytest.mark.parametrize(
    ("flips", "wall"), [(0, (3, 2)), (4, (3, 3)), (2, (2, 2)), (1, (2, 3)), (5, (2, 2))]
)
def test_a_large_tiles_shape_is_flipped_with_it(flips, wall, tmp_path):
    shape = f'<tile id="0">{objects("", thing(0, 16, 16, 16))}</tile>'
    art = embedded() + tileset(shape, firstgid=5, tilewidth=32, tileheight=32)
    tree = layer("Trees", ["", "", "", "  T"], numbers={"T": 5 + (flips << 29)})
    rows = grid(tmp_path, tmx(FILLED, tree, tileset=art))
    assert np.argwhere(np.array([list(row) for row in rows]) == "#").tolist() == [list(wall)]


def test_tilesets_and_templates_are_read_in_both_formats(tmp_path):
    chest = f'<template>{EXTERNAL}<object gid="3" width="16" height="16"/></template>'
    pillar = '<template><object type="collision" width="16" height="16"/></template>'
    files = {
        "sets/art.tsx": tileset(CLASSES + '<tile id="2" type="chest"/>'),
        "things/chest.tx": chest,
        "things/pillar.tx": pillar,
    }
    things = objects(
        "things",
        '<object template="../things/chest.tx" x="32" y="32"/>',
        '<object template="../things/chest.tx" x="64" y="32" name="mimic"/>',
        '<object template="../things/pillar.tx" x="32" y="32" width="32" height="16"/>',
    )
    expected = (ROOM[0], "#.c.m.#", "#.##..#", *ROOM[3:])
    assert grid(tmp_path, tmx(ART, things, tileset=EXTERNAL), files) == expected
    Image.new("RGB", (64, 16)).save(tmp_path / "sets/art.png")
    run(
        "tiled", "--export-map", "json", tmp_path / "maps/room.tmx", path := tmp_path / "maps/a.tmj"
    )
    run("tiled", "--export-tileset", "json", tmp_path / "sets/art.tsx", tmp_path / "sets/art.tsj")
    source = {"firstgid": 1, "source": "../sets/art.tsj"}
    chest = {"type": "template", "tileset": source, "object": {"gid": 3}}
    (tmp_path / "things/chest.tj").write_text(json.dumps(chest))
    path.write_text(path.read_text().replace("art.tsx", "art.tsj").replace("chest.tx", "chest.tj"))
    (tmp_path / "sets/art.tsx").unlink()
    assert pg.read_template(path).grid == expected


def test_json_from_before_tiled_1_2_is_read(tmp_path):
    art = {"firstgid": 1, "tiles": {"0": {}}, "tileproperties": {"1": {"collides": True}}}
    data = [1 + (sign == "#") for sign in "".join(ROOM)]
    whole = {"orientation": "orthogonal", "tilesets": [art], "properties": {"role": "shop"}}
    template, _ = read(
        tmp_path, json.dumps(whole | {"layers": [{"width": 7, "height": 5, "data": data}]})
    )
    assert (template.grid, template.role) == (ROOM, "shop")


def test_a_missing_file_is_named_and_refused_only_if_it_is_needed(tmp_path):
    template, notes = read(tmp_path, tmx(FLOOR, WALLS, tileset=EXTERNAL))
    assert template.grid == ROOM
    assert "missing: ../sets/art.tsx" in notes
    assert read(tmp_path, tmx(FILLED, tileset=EXTERNAL))[0].grid == ("." * 7,) * 5
    with pytest.raises(ValueError, match=r"missing: \.\./sets/art\.tsx"):
        read(tmp_path, tmx(layer("Ground", ROOM), tileset=EXTERNAL))
    lost = objects("things", '<object template="a.tx" x="20" y="20"/>')
    with pytest.raises(ValueError, match=r"missing: \.\./sets/art\.tsx, a\.tx\."):
        read(tmp_path, tmx(layer("Ground", ROOM), lost, tileset=EXTERNAL))


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("notes.txt", tileset(CLASSES), "not a whole Tiled tileset"),
        ("art.tsx", "<tileset", "not a whole Tiled tileset"),
        ("art.xml", "<settings/>", "not a whole Tiled tileset"),
        ("art.tsx", tileset(CLASSES + " " * 2**20), "over the limit"),
    ],
    ids=range(4),
)
def test_only_a_tileset_within_the_limit_is_read(name, content, reason, tmp_path):
    text = tmx(ART, tileset=f'<tileset firstgid="1" source="{name}"/>')
    with pytest.raises(ValueError, match=f"{name}.* {reason}"):
        read(tmp_path, text, {f"maps/{name}": content})


def test_a_room_with_no_wall_is_never_taken_in_silence(tmp_path):
    template, notes = read(
        tmp_path, tmx(layer("Ground", ROOM), only("#", "Walls", ROOM, visible=0))
    )
    assert template.grid == ("." * 7,) * 5
    assert "No wall was recognised" in notes
    with pytest.raises(ValueError, match="No wall was recognised"):
        read(tmp_path, tmx(ART, objects("things", thing(16, 16, 32, 16))))
    template, notes = read(tmp_path, tmx(ART, boxes("Object Layer 1")))
    assert template.grid == ROOM
    assert "shapes with no name became walls" in notes


def test_objects_that_only_sound_solid_stay_marks(tmp_path):
    things = objects(
        "things",
        thing(16, 16, 16, 16, name="pillar"),
        thing(32, 16, 40, 16, name="wall torch"),
        thing(16, 32, 16, 16, flag("collides"), name="chest"),
        thing(64, 32, 16, 16, name="trap door"),
    )
    assert grid(tmp_path, tmx(FLOOR, WALLS, things))[1:3] == ("#p.w..#", "#c..t.#")


def test_objects_that_cannot_be_marks_are_told_of(tmp_path):
    things = (
        thing(0, 0, name="music"),
        thing(20, 20, name="a"),
        thing(24, 24, name="b"),
        thing(40, 40),
    )
    template, notes = read(tmp_path, tmx(FLOOR, WALLS, objects("Events", *things)))
    assert template.marks == ("a = a",)
    assert "left out: music, b." in notes
    assert "no name or class were left out: 1." in notes


@pytest.mark.parametrize("side", [12, 90])
def test_the_ground_round_a_house_is_left_out(side, tmp_path):
    house = only("#", "Walls", ROOM, offsetx=32, offsety=48)
    door = objects("things", thing(80, 48, 16, 16, name="door"))
    template, notes = read(tmp_path, tmx(layer("Ground", ["." * side] * side), house, door))
    assert template.stamps[0][:2] == ((".....",) * 3, (((2, 1),), (), (), ()))
    assert "Row 1, column 1: The floor here cannot be reached" in notes
    assert f"Such tiles: {side * side - 35:,}." in notes


def test_of_two_rooms_the_centre_chooses_one(tmp_path):
    rows = ("#######", "#..#..#", "#######")
    both = only(".", "Floor", rows), only("#", "Walls", rows)
    with pytest.raises(ValueError, match="2 separate parts"):
        read(tmp_path, tmx(*both))
    template, _ = read(tmp_path, tmx(*both, objects("things", thing(70, 20, name="centre"))))
    assert template.grid[1] == "#  #@.#"


def with_doors(rows):
    return tmx(only(".", "Floor", rows), only("#", "Walls", rows), only("+", "Doors", rows))


def test_a_door_that_is_drawn_wide_is_wide(tmp_path):
    doors = objects("doors", thing(32, 0, 32, 16), thing(96, 16, 16, 48, name="East Door"))
    rows = ("##==###", "#.....=", "#.....=", "#.....=", "#######")
    assert grid(tmp_path, tmx(FLOOR, WALLS, doors)) == rows
    assert grid(tmp_path, with_doors([row.replace("=", "+") for row in rows])) == rows


def test_a_long_row_of_doors_or_an_object_for_each_is_a_choice_of_places(tmp_path):
    rows = ("#++++##", *ROOM[1:])
    assert grid(tmp_path, with_doors(rows)) == rows
    doors = objects("things", thing(40, 8, name="door"), thing(48, 0, 16, 16, name="door"))
    assert grid(tmp_path, tmx(FLOOR, WALLS, doors))[0] == "##++###"


def test_a_door_through_a_thick_wall_is_one_door(tmp_path):
    assert grid(tmp_path, with_doors(("#+#", "#+#", "#.#", "###"))) == ("###", "#+#", "#.#", "###")


def test_a_door_between_two_parts_joins_them(tmp_path):
    template, notes = read(tmp_path, with_doors(("#######", "+..+..#", "#######")))
    assert template.grid[1] == "+.....#"
    assert "Row 2, column 4: This door does not lead out" in notes


def test_a_door_that_became_floor_may_be_in_the_way_of_another(tmp_path):
    rows = ("#######", "#.+####", "#.#####", "#.#+###", "#.....#", "#######")
    template, notes = read(tmp_path, with_doors(rows))
    assert template.grid == rows
    rows = ("#######", "#..####", "#.+####", "#.#+###", "#.....#", "#######")
    template, notes = read(tmp_path, with_doors(rows))
    assert template.grid == tuple(row.replace("+", ".") for row in rows)
    assert notes.count("does not lead out") == 2


def test_a_wide_door_in_the_notch_of_an_l_is_in_the_plan_as_drawn(tmp_path):
    rows = ("####", "#..#", "#..#++#", "#.....#", "#######")
    template, notes = read(tmp_path, with_doors(rows))
    assert (template.grid, notes) == (tuple(row.replace("+", "=") for row in rows), "")
    boss = template.model_dump() | {"role": "boss"}
    floor = pg.generate_dungeon(6, boss_in_dead_end=True, templates=[boss])
    plan = floor.plan()
    tiles = plan.tiles[plan.owners == floor.boss].tolist()
    assert (tiles.count(Tile.FLOOR), tiles.count(Tile.DOOR)) == (9, 2)


def test_a_vast_shape_is_refused_before_it_is_filled(tmp_path):
    with pytest.raises(ValueError, match="too many or too large"):
        read(tmp_path, tmx(FLOOR, objects("Walls", thing(0, 0, 1e12, 1e12))))
