"""An import gives the same map whatever was imported before, and what is drawn on it shows."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from rasterio.transform import Affine

import playground as pg
from playground.app.panels.import_dialog import ImportDialog
from playground.app.state.connection import Connection
from playground.cli.commands import commands
from playground.recipe.links import from_link, to_fragment
from tests.importers.elevation.surveyed import hills, write

ROAD = {"kind": "road", "path": [[2, 4], [14, 4]]}
OWN = pg.Recipe(
    seed=9,
    scale={"tile_width": 100, "height": 120},
    water={"rivers": 0.8, "sea_level": 0.33},
    forest={"radius": 7},
    props=[*pg.Recipe().props, {"name": "gem", "spacing": 30}],
    features=[ROAD, ROAD | {"width": 9}],
)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder, land = tmp_path_factory.mktemp("land"), hills(shape=(65, 65))
    Image.fromarray(hills(0, 65535, (65, 129)).astype(np.uint16)).save(png := folder / "isle.png")
    small = pg.Recipe(layout={"columns": 8, "rows": 8}, terrain={"tile_size": 16})
    pg.export(pg.generate(small), "data", folder / "export")
    wide = Affine(1562.5, 0, 500_000, 0, -1562.5, 5_100_000)
    return {
        "100 km": (write(folder / "wide.tif", land, transform=wide), {}),
        "survey": (write(folder / "near.tif", land), {}),
        "2 km": (png, {"metres_wide": 2000}),
        "measured": (png, {"metres_wide": 9000, "highest": 700}),
        "plain": (png, {}),
        "shore": (land, {"shore": 40}),
        "export": (folder / "export", {}),
    }


def imported(source, recipe=None):
    return pg.import_heightmap(source[0], recipe, **source[1])


@pytest.mark.parametrize("start", [pg.Recipe(), OWN], ids=["usual", "own"])
def test_an_import_after_another_equals_it_alone(start, sources):
    alone = {name: imported(source, start) for name, source in sources.items()}
    for first, second in itertools.product(sources, repeat=2):
        saved = from_link(to_fragment(pg.Recipe.from_json(alone[first].to_json())))
        assert imported(sources[second], saved) == alone[second], (first, second)


def earlier_import(version):
    """Of 100 km of land, as earlier releases made it: they overwrote some lengths and speeds."""
    sizes = {
        "layout.columns": 32,
        "layout.rows": 32,
        "scale.tile_width": 3125,
        "forest.radius": 180,
        "forest.largest_crown": 110,
        "towns.radius": 1000,
        "towns.house_spacing": 100,
        "towns.field_reach": 1000,
        "towns.parcel_size": 460,
        "ruins.size": 930,
        "travel.open_speed": 40,
        "travel.road_speed": 59,
        "travel.forest_speed": 20,
        "travel.river_speed": 5.9,
        "travel.chokepoint_width": 9800,
        "players.nearby": 590,
        "supply.radius": 2900,
        "supply.day_length": 1200,
        "sight.range": 49_000,
    }
    usual, reed = pg.Recipe(), {"spacing": 97.5, "min_size": 50.7, "max_size": 89.7}
    record = [{"path": path, "before": usual.value(path), "after": sizes[path]} for path in sizes]
    for name, value in reed.items():
        before = usual.value(f"props.2.{name}")
        record.append({"prop": "reed", "path": name, "before": before, "after": value})
    near, *others = usual.props[2].where
    reed["where"] = [far := "to_fresh_water <= 980", *others]
    record.append({"prop": "reed", "path": "where", "before": near, "after": far})
    return pg.import_heightmap(np.eye(9)).with_changes(
        sizes
        | {f"props.2.{name}": value for name, value in reed.items()}
        | {"heightmap.replaced": record if version == 3 else []}
    )


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("second", ["100 km", "2 km", "plain"])
def test_so_does_one_after_an_import_by_an_earlier_release(version, second, sources):
    assert imported(sources[second], earlier_import(version)) == imported(sources[second])


def test_so_does_one_after_the_map_was_rescaled(sources):
    wider = imported(sources["measured"]).rescaled(3)
    assert imported(sources["2 km"], wider) == imported(sources["2 km"])


def test_edits_between_the_two_are_kept_and_lengths_follow_the_land(sources):
    anywhere = {"water.rivers": 0.3, "towns.count": 5, "props.0.colour": "red"}
    wide = imported(sources["100 km"])
    edited = wide.with_changes(anywhere | {"forest.radius": 2 * wide.forest.radius})
    expected = imported(sources["2 km"], pg.Recipe().with_changes(anywhere | {"forest.radius": 9}))
    assert imported(sources["2 km"], edited) == expected
    assert imported(sources["100 km"], edited).forest == edited.forest


@pytest.mark.parametrize(
    ("wide", "distances", "objects", "sites"),
    [(250, 1 / 4, 1, 1 / 4), (1400, 1, 1, 1), (4096, 4, 1, 1), (100_000, 128, 32, 32)],
)
def test_distances_follow_the_land_but_trees_and_houses_keep_their_size_while_they_can(
    wide, distances, objects, sites
):
    own = pg.Recipe(props=[{"name": "gem", "where": ["to_sea < 10", "height > 40"]}])
    recipe = pg.import_heightmap(np.eye(9), own, metres_wide=wide)
    for factor, paths in (
        (distances, ("sight.range", "supply.day_length", "skirmish.guns.range")),
        (objects, ("forest.radius", "towns.house_spacing", "props.0.max_size")),
        (sites, ("towns.radius", "ruins.size")),
        (1, ("scale.height", "sight.eye_height", "travel.open_speed")),
    ):
        assert [recipe.value(path) / own.value(path) for path in paths] == [factor] * len(paths)
    assert recipe.props[0].where == (f"to_sea < {10 * distances:g}", "height > 40")


def test_the_app_and_the_commands_start_afresh_too(sources, tmp_path):
    first, png = imported(sources["100 km"]), sources["plain"][0]
    form = dict.fromkeys(["width", "depth", "flip", "encoding", "metres_wide", "lowest", "shore"])
    form |= {"byte_order": "little", "fill_no_data": False, "smooth_terraces": False}
    sent = []
    transport = type("Transport", (), {"deliver": staticmethod(sent.append)})
    dialog = ImportDialog(Connection(transport), png.name, png.read_bytes())
    dialog.preview(form | {"highest": None}, first)
    assert sent[-1]["layers"]["import-form"]["usual"]["highest"] == 72
    assert dialog.imported(form | {"highest": 90}, first) == pg.import_heightmap(png, highest=90)

    first.save(tmp_path / "first.json")
    flags = ["--heightmap", png, "--rule", "dungeon.room_count > 0", "--vary", "dungeon.rooms"]
    arguments = ["tune", tmp_path / "first.json", *flags, "--out", tmp_path / "second.json"]
    commands(list(map(str, arguments)), result_action="return_value")
    assert pg.Recipe.load(tmp_path / "second.json") == pg.import_heightmap(png)


def test_a_new_feature_suits_the_scale_and_an_older_one_follows_the_land(sources):
    wide = imported(sources["100 km"])
    ridge = ROAD | {"kind": "ridge"}
    road, ridge_drawn, given = wide.with_changes(
        {"features": [ROAD, ridge, ROAD | {"width": 5}]}
    ).features
    assert road.width == pytest.approx(5 / 64 * wide.scale.tile_width, rel=0.05)
    assert ridge_drawn.height == pytest.approx(45 / 80 * wide.scale.height, rel=0.05)
    assert given.width == 5
    assert [each.width for each in imported(sources["100 km"], OWN).features] == [5 * 64, 9 * 64]
    stored = {"version": 2, "scale": {"tile_width": 200}, "features": [ROAD]}
    assert pg.Recipe.from_json(json.dumps(stored)).features[0].width == 5


@pytest.mark.parametrize("kind", ["road", "river", "bridge"])
def test_a_line_thinner_than_a_pixel_still_shows(kind):
    flat = pg.import_heightmap(np.zeros((9, 9)), metres_wide=100_000, lowest=50, highest=50)
    flat = flat.with_changes({"forest.coverage": 0, "towns.count": 0, "props": []})
    line = {"kind": kind, "width": 5, "path": [[4, 16.03], [28, 16.03]]}
    drawn = pg.generate(flat.with_changes({"features": [line]}))
    rows = drawn.picture(512, names=False)[:, 100:400, :3].astype(int)
    assert np.median(abs(rows[256] - rows[259]).sum(axis=1)) > 60


def test_the_usual_props_of_a_stored_recipe_grow_with_the_land_and_shrink_back(sources):
    stored = pg.Recipe.load(Path(__file__).parents[2] / "recipes/version-2/default.json")
    wide = imported(sources["100 km"], stored)
    assert wide.props[0].spacing / 7 == pytest.approx(wide.props[0].max_size / 4.2)
    assert wide.props[0].max_size > 100
    unrecorded = wide.with_changes({"heightmap.replaced": ()})
    assert imported(sources["plain"], unrecorded).props[0].max_size == 4.2
    assert imported(sources["plain"], wide).props == stored.props
