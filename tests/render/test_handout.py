"""The handout is read back as XML and as pixels."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import playground as pg
from playground.core.images import render_svg
from playground.generators.dungeon.inking import inked
from playground.generators.dungeon.site import Tile
from playground.recipe.sections.dungeon.spawns import MAX_SPAWNS, NEW_SPAWN
from tests.dungeons import AWKWARD_NAMES, STYLES, random_dungeon

SVG = "{http://www.w3.org/2000/svg}"


def texts_of(handout):
    return [each.text for each in ElementTree.fromstring(handout.svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("style", STYLES)
def test_the_floor_is_white_and_the_rock_is_not_and_only_its_edge_is_hatched(style):
    floor = pg.generate_dungeon(15, seed=4, style=style, obstacles=0, enemies=0, loot=0)
    plan = floor.plan()
    rows, columns = plan.tiles.shape
    svg = f'<svg xmlns="{SVG[1:-1]}" viewBox="0 0 {columns} {rows}">{inked(floor, plan)}</svg>'
    pixels = np.array(Image.open(io.BytesIO(render_svg(svg, 9 * columns))))
    is_white = (pixels[4::9, 4::9] > 240).all(axis=2)
    is_floor, is_dug = plan.tiles == Tile.FLOOR, plan.tiles > Tile.WALL
    assert is_white[ndimage.binary_erosion(is_floor, np.ones((3, 3)))].mean() > 0.99
    assert is_white[is_floor].mean() > 0.75
    assert is_white[~is_dug].mean() < 0.005
    has_ink = (pixels[..., 3] > 0).reshape(rows, 9, columns, 9).any(axis=(1, 3))
    assert has_ink[plan.tiles == Tile.WALL].all()
    assert not has_ink[~ndimage.binary_dilation(is_dug, np.ones((7, 7)))].any()


def test_it_numbers_every_room_and_has_a_symbol_for_each_thing():
    floor = pg.generate(pg.preset("crypt")).dungeons[0]
    plan, handout = floor.plan(), floor.handout("The Crypt")
    texts, counts = texts_of(handout), {}
    assert {"The Crypt", *map(str, range(1, len(floor.rooms) + 1))} <= set(texts)
    assert f"{floor.boss + 1}. Boss, throne room" in texts
    drawing = ElementTree.fromstring(f"<g>{inked(floor, plan)}</g>")
    for path in drawing.iterfind(".//path[@class]"):
        counts[path.get("class")] = counts.get(path.get("class"), 0) + path.get("d").count("M")
    tiles = {"door": Tile.DOOR, "locked": Tile.LOCKED_DOOR, "secret": Tile.SECRET_DOOR}
    things = {"enemy": plan.enemies, "loot": plan.loot, "mark": plan.marks, "key": plan.keys}
    assert {name: counts[name] for name in (*tiles, *things)} == {
        **{name: (plan.tiles == tile).sum() for name, tile in tiles.items()},
        **{name: len(places) for name, places in things.items()},
    }


def test_each_leaf_of_a_wide_door_lies_along_its_wall():
    hall = {"name": "hall", "grid": ["#===#", *["=...="] * 3, "#===#"]}
    floor = pg.generate_dungeon(9, templates=[hall], template_share=100)
    paths = ElementTree.fromstring(floor.handout().svg).iterfind(f".//{SVG}path[@class='door']")
    lying, upright = (path.get("d").count("M") for path in list(paths)[:2])
    east, south = abs(np.diff(floor.rooms[floor.links], axis=1)).sum(axis=(0, 1))
    assert (lying, upright) == (6 * south, 6 * east)


@pytest.mark.parametrize("seed", range(4))
def test_any_floor_makes_a_sound_page_in_which_text_stays_text(seed):
    random, title = np.random.default_rng(seed), "</text><script>x()</script>&"
    for _ in range(5):
        for floor in pg.generate_dungeon(seed=seed, **random_dungeon(random)).floors:
            handout = floor.handout(f"{title}\0")
            assert "nan" not in handout.svg
            assert texts_of(handout)[0] == f"{title} "
    named = pg.generate_dungeon(9, spawns=[{"name": AWKWARD_NAMES[-1]}]).handout()
    assert any(text.startswith(AWKWARD_NAMES[-1]) for text in texts_of(named))


def test_it_is_saved_by_its_ending_and_within_limits(tmp_path):
    handout = pg.generate_dungeon(5).handout()
    handout.save(tmp_path / "a.SVG"), handout.save(tmp_path / "a.png")
    assert (tmp_path / "a.SVG").read_text("utf-8") == handout.svg
    assert Image.open(tmp_path / "a.png").size == handout.size
    with pytest.raises(ValueError, match=r"ends in \.svg or \.png"):
        handout.save(tmp_path / "a.jpg")
    with pytest.raises(ValueError, match="width is 9000"):
        handout.png(9000)
    with pytest.raises(ValueError, match="at most 3,000"):
        pg.generate_dungeon(3001).handout()


def test_each_kind_of_enemy_and_mark_looks_its_own_way_on_the_plan_and_in_the_key():
    hall = {"name": "hall", "role": "boss", "grid": ["ABCDEFG", *["." * 7] * 6]}
    spawns = [{"name": name} for name in ("rat", "bat", "troll")]
    floor = pg.generate_dungeon(20, spawns=spawns, templates=[hall])
    page = ElementTree.fromstring(floor.handout().svg)
    for role, count in (("enemy", 3), ("mark", 7)):
        colours = [each.get("fill") for each in page.iterfind(f".//{SVG}path[@class='{role}']")]
        assert len(set(colours)) == count
        assert colours[:count] == colours[count:]
    assert set("ABCDEFG") <= set(texts_of(floor.handout()))


def test_a_kind_that_is_added_gets_a_new_colour():
    spawns = []
    for _ in range(MAX_SPAWNS):
        spawns.append(NEW_SPAWN.distinct_from(spawns))
    assert len({each.colour for each in spawns}) == MAX_SPAWNS
