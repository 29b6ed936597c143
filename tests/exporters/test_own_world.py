"""A user's biomes, props and fields in every export, whatever they are named."""

import csv
import json
import os
import subprocess
import zipfile

import numpy as np
import pandas as pd
import pytest
import pytiled_parser
import trimesh
from PIL import Image, ImageColor

import playground as pg
from playground.recipe.rules.fields import FIELDS
from playground.render.fields import biome_swatches
from tests.exporters.readers import gltf_issues, manifest, program, read_png
from tests.exporters.test_tiled import classes

ODD = '=1+1, "岩" <b>/../x'
RECIPE = pg.Recipe(
    layout={"columns": 9, "rows": 8},
    terrain={"tile_size": 16},
    towns={"count": 0},
    biomes=[
        {"name": "floe", "where": ["depth > 3"], "frozen": True, "colour": "white"},
        {"name": ODD, "where": ["height > 36"], "colour": "red"},
        {"name": "nowhere", "where": ["height > 999"]},
        {"name": "Sand", "where": ["depth == 0", "moisture > 0.5"], "opacity": 0, "colour": "blue"},
    ],
    props=[
        {"name": ODD, "spacing": 50, "value": 1, "shape": "crystal", "min_size": 4, "max_size": 4},
        {"name": "water", "spacing": 70},
        {"name": "none", "where": ["slope > 89"]},
    ],
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for target in ("data", "unity", "unreal", "godot", "tiled", "gltf"):
        pg.export(pg.generate(RECIPE), target, folder / target, separate_objects=target == "gltf")
    return folder


@pytest.mark.parametrize("target", ["data", "unity", "unreal", "godot"])
def test_objects_have_the_props_under_names_that_stay_text(folder, target):
    world = pg.generate(RECIPE)
    rows = [
        row
        for row in json.loads((folder / target / "objects.json").read_bytes())
        if row["kind"] == ODD
    ]
    scale = 100 if target == "unreal" else 1
    assert [row["x"] / scale for row in rows] == pytest.approx(world.props[ODD][:, 0], abs=1e-3)
    assert {(row["variant"], row["width"] / scale) for row in rows} == {("crystal", 4)}
    if target == "godot":
        return
    with (folder / target / "objects.csv").open(encoding="utf-8") as file:
        kinds = [row["kind"] for row in csv.DictReader(file)]
    assert kinds.count(f"'{ODD}") == len(rows) > 5
    assert "resource" not in kinds


@pytest.mark.parametrize("target", ["unity", "unreal", "godot"])
def test_splats_have_a_layer_for_each_biome_and_sum_to_one(folder, target):
    world, listed = pg.generate(RECIPE), manifest(folder / target)
    assert listed["layers"][5:] == ["floe", ODD, "nowhere", "Sand 2"]
    files = [name for name in listed["files"] if name.startswith(("splat", "weight"))]
    assert len({name.lower() for name in files}) == (9 if target == "unreal" else 3)
    weights = np.dstack([read_png(folder / target / name)[0] for name in files]).astype(int)
    assert (weights.sum(axis=2) == 255).all()
    rows, columns = (
        np.linspace(0, new - 1, old).round().astype(int)
        for old, new in zip(world.biomes.shape, weights.shape, strict=False)
    )
    weights = weights[np.ix_(rows, columns)]
    for biome in (0, 1, 3):
        own = weights[..., 5 + biome]
        assert own[world.biomes == biome].mean() > 150 > 5 * own[world.biomes != biome].mean()
    assert not weights[..., 7].any()


def test_each_field_reads_back_from_its_mask(folder):
    world, fields = pg.generate(RECIPE), manifest(folder / "unity")["fields"]
    assert list(fields) == list(FIELDS)
    for name, facts in fields.items():
        levels, own = np.squeeze(read_png(folder / "unity" / facts["file"])[0]), world.field(name)
        if name == "biome":
            names = np.array([*RECIPE.biome_names, None])[own]
            assert [facts["levels"][str(level)] for level in levels.flat] == list(names.flat)
        elif np.isinf(own).all():
            assert (levels == 65535).all()
        else:
            step = (facts["white"] - facts["black"]) / 65535
            np.testing.assert_allclose(facts["black"] + levels * step, own, atol=step)


def test_the_arrays_have_them_under_names_that_are_no_paths(folder):
    arrays = np.load(path := folder / "data/world.npz")
    np.testing.assert_array_equal(arrays["props/1_1_岩_b_x"], pg.generate(RECIPE).props[ODD])
    assert arrays["water"].dtype == bool
    assert not any(".." in name for name in zipfile.ZipFile(path).namelist())


def test_gltf_has_a_node_for_each_and_ice(folder):
    scene = trimesh.load(path := folder / "gltf/map.glb")
    matrix, mesh = scene.graph[f"{ODD} 1"]
    crystal = scene.geometry[mesh].copy().apply_transform(matrix)
    assert abs(matrix[[0, 2], 3] - pg.generate(RECIPE).props[ODD]).max(axis=1).min() < 1e-4
    up = trimesh.unitize(matrix[:3, 1])
    assert ((crystal.vertices - matrix[:3, 3]) @ up).max() == pytest.approx(4 * 1.4)
    # Each facet has a shade of its own.
    colour = crystal.visual.to_color().vertex_colors[:, :3].mean(axis=0)
    assert colour.tolist() == pytest.approx(ImageColor.getrgb("#9a968e"), rel=0.08)
    assert scene.geometry["ice"].area == pytest.approx(
        16 * (pg.generate(RECIPE).biomes == 0).sum(), rel=0.2
    )
    assert gltf_issues(path)["numErrors"] == 0


def test_the_table_tiled_and_the_board_agree(folder):
    world = pg.generate(RECIPE)
    table, saved = (
        world.tile_table(),
        pd.read_csv(folder / "tiled/tiles.csv", keep_default_na=False),
    )
    for column in ("biome", "resource"):
        assert saved[column].tolist() == table[column].replace(ODD, f"'{ODD}").tolist()
        assert ODD in set(table[column])
    tiled = pytiled_parser.parse_map(folder / "tiled/map.tmj")
    layers = {layer.name: layer for layer in tiled.layers}
    assert classes(folder / "tiled", "biomes").ravel().tolist() == table["biome"].tolist()
    assert len(layers[ODD].tiled_objects) == len(world.props[ODD])

    command = [program("tmxrasterizer"), folder / "tiled/map.tmj", drawn := folder / "drawn.png"]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    assert Image.open(drawn).size == (9 * 48, 8 * 48)
    # Near each tile's corner, clear of its symbols and rivers.
    board = world.picture(9 * 40, "board")[5::40, 5::40, :3].reshape(-1, 3)
    colours = dict(
        zip(RECIPE.biome_names, map(ImageColor.getrgb, biome_swatches(RECIPE)), strict=False)
    )
    for tile, colour in zip(table.itertuples(), board.astype(int), strict=True):
        if tile.biome == "floe" or (tile.biome and tile.water == "land"):
            assert abs(colour - colours[tile.biome]).max() <= 1
        else:
            assert (colour[2] > colour[1]) == (tile.water != "land")
