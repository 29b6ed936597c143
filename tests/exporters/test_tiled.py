import os
import subprocess

import numpy as np
import pytest
import pytiled_parser
from PIL import Image, ImageColor

import playground as pg
from playground.exporters.targets.tiled_tilesets import terrain_tileset
from playground.recipe.sections.land import TILE_TYPES
from tests.exporters.readers import program

LAYOUTS = [{}, {"grid": "hex"}, {"grid": "hex", "wrap": True}]


def exported(folder, layout, **options):
    layout = {"columns": 11, "rows": 8, "weights": {"lowland": 8}, **layout}
    world = pg.generate(
        pg.preset("roguelike").with_changes(
            {"layout": layout, "terrain.tile_size": 16, "forest.coverage": 0.8}
        )
    )
    pg.export(world, "tiled", folder, **options)
    return world


def layers(path):
    return {layer.name: layer for layer in pytiled_parser.parse_map(path).layers}


def classes(folder, layer):
    tiled = pytiled_parser.parse_map(folder / "map.tmj")
    names = {0: ""} | {
        first + number: tile.class_
        for first, tileset in tiled.tilesets.items()
        for number, tile in tileset.tiles.items()
    }
    return np.vectorize(names.get, [object])(layers(folder / "map.tmj")[layer].data)


@pytest.fixture(scope="module", params=[False, True], ids=["flat", "wrapped"])
def square_map(request, tmp_path_factory):
    exported(folder := tmp_path_factory.mktemp("tiled"), {"wrap": request.param})
    return folder, request.param


@pytest.mark.exhaustive
@pytest.mark.parametrize("layer", ["terrain", "water", "biomes", "woods"])
def test_each_tile_is_the_one_that_its_terrain_set_asks_for(layer, square_map):
    folder, wrap = square_map
    wang_ids = {
        first + tile.tile_id: tile.wang_id
        for first, tileset in pytiled_parser.parse_map(folder / "map.tmj").tilesets.items()
        for wang_set in tileset.wang_sets or ()
        for tile in wang_set.wang_tiles.values()
    }
    names, numbers = classes(folder, layer), layers(folder / "map.tmj")[layer].data
    around = np.pad(
        np.pad(names, ((1, 1), (0, 0)), "edge"), ((0, 0), (1, 1)), "wrap" if wrap else "edge"
    )
    assert len(np.unique(numbers)) > 8
    for row, column in np.argwhere(names != ""):
        same = around[row : row + 3, column : column + 3] == names[row, column]
        edges = same[0, 1], same[1, 2], same[2, 1], same[1, 0]
        corners = same[:2, 1:].all(), same[1:, 1:].all(), same[1:, :2].all(), same[:2, :2].all()
        assert (
            wang_ids.get(numbers[row][column], [0] * 8) == np.ravel([edges, corners], "F").tolist()
        )


def test_a_hex_map_has_woods_and_no_specks(tmp_path):
    table = exported(tmp_path, {"grid": "hex"}).tile_table()
    assert not {"trees", "rock", "bush"} & layers(tmp_path / "map.tmj").keys()
    is_wooded = (table["forest"] > 0.4) & (table["water"] == "land")
    assert (classes(tmp_path, "woods").ravel() == "woods").tolist() == is_wooded.tolist()
    assert is_wooded.any()


def test_each_object_names_a_scene_for_tileds_godot_exporter(tmp_path):
    exported(tmp_path, {})
    tiled = pytiled_parser.parse_map(tmp_path / "map.tmj")
    scenes = {
        first + number: (tile.properties or {}).get("resPath")
        for first, tileset in tiled.tilesets.items()
        for number, tile in tileset.tiles.items()
    }
    for name in ("trees", "houses", "starts", "rock"):
        (scene,) = {scenes[each.gid] for each in layers(tmp_path / "map.tmj")[name].tiled_objects}
        assert (tmp_path / scene.removeprefix("res://")).read_text().startswith("[gd_scene")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_tiled_draws_each_object_on_the_tile_that_it_has_in_the_app(layout, tmp_path):
    world = exported(tmp_path, layout, separate_objects=True)
    read, picture = layers(tmp_path / "map.tmj"), tmp_path / "drawn.png"
    assert (classes(tmp_path, "terrain") == np.take(TILE_TYPES, world.tiles)).all()
    command = [program("tmxrasterizer"), "--show-layer", "terrain", tmp_path / "map.tmj", picture]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    pixels = np.array(Image.open(picture).convert("RGBA")).astype(int)
    colours = np.array(
        [ImageColor.getrgb(colour) for colour, _ in terrain_tileset(False).tiles.values()]
    )
    tiling = world.recipe.layout.tiling
    for name in ("trees", "houses", "entrances", "starts", "resources", "flags"):
        x, y = np.array([each.coordinates for each in read[name].tiled_objects]).astype(int).T
        points = getattr(world, name) / 64
        # A marker that is ashore in a tile of water stands on the land beside it.
        is_marker = name not in ("trees", "houses")
        tiles = world.tiles_of(points * 64) if is_marker else tiling.tile_at(*points.T)
        own, drawn = world.tiles[tiles], pixels[y, x]
        has_moved = np.not_equal(tiles, tiling.tile_at(*points.T)).any(axis=0)
        # A pixel on an edge is a mix of two tiles' colours.
        around = [
            world.tiles[tiling.tile_at(*(points + shift).T)]
            for shift in 0.04 * (np.argwhere(np.ones((3, 3))) - 1)
        ]
        is_plain = (around == own).all(axis=0) & (drawn[:, 3] > 0) & ~has_moved
        assert is_plain.mean() > 0.8 or len(own) < 100
        assert abs(drawn[is_plain, :3] - colours[own[is_plain]]).max() < 20, name


def test_each_floor_is_a_map(tmp_path):
    floor = exported(tmp_path, {}).dungeons[2].floors[1]
    assert len(list(tmp_path.glob("dungeon-*.tmj"))) == 9
    read, plan = layers(tmp_path / "dungeon-3-floor-2.tmj"), floor.plan()
    assert (np.array(read["tiles"].data) == plan.tiles).all()
    (boss,) = (each for each in read["rooms"].tiled_objects if each.class_ == "boss")
    assert (np.array(boss.coordinates) // 16 == plan.centres[floor.boss]).all()
    assert [len(read[name].tiled_objects) for name in ("keys", "enemies")] == [2, len(plan.enemies)]


def test_no_two_objects_have_one_name_as_nodes_in_godot(tmp_path):
    props = [{"name": name, "spacing": 30} for name in ("a.b", "a:b", "a_b", 'a\\"b', "a_b 1")]
    world = pg.generate(
        pg.preset("roguelike").with_changes({"terrain.tile_size": 16, "props": props})
    )
    pg.export(world, "tiled", tmp_path, separate_objects=True)
    for path in (tmp_path / "map.tmj", tmp_path / "dungeon-1-floor-2.tmj"):
        groups = [getattr(each, "tiled_objects", ()) for each in layers(path).values()]
        names = [each.name for group in groups for each in group if hasattr(each, "gid")]
        assert len(set(names)) == len(names) > 20
        assert set("".join(names)).isdisjoint('.:@/"%\\')
    read = layers(tmp_path / "map.tmj")
    assert all(read[each["name"]].tiled_objects for each in props)
    entrances = [
        (each.name, each.properties["variant"]) for each in read["entrances"].tiled_objects
    ]
    assert entrances == [(f"entrance {number}", str(number)) for number in (1, 2, 3)]
    enemies = layers(tmp_path / "dungeon-1-floor-2.tmj")["enemies"].tiled_objects
    kinds = world.dungeons[0].below.plan().enemy_kinds
    assert [each.properties["variant"] for each in enemies] == list(kinds)


def test_a_prop_does_not_take_the_name_of_a_layer(tmp_path):
    props = [{"name": name} for name in ("water", "woods", "Terrain")]
    recipe = pg.Recipe(layout={"columns": 3, "rows": 3}, terrain={"tile_size": 16}, props=props)
    pg.export(pg.generate(recipe), "tiled", tmp_path)
    names = [each.name for each in pytiled_parser.parse_map(tmp_path / "map.tmj").layers]
    assert len(set(names)) == len(names)
    assert names[-3:] == ["water 2", "woods 2", "Terrain 2"]
    assert isinstance(layers(tmp_path / "map.tmj")["water"], pytiled_parser.TileLayer)
