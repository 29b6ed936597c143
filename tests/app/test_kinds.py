"""A new kind of object costs its placement and one row."""

import csv
import json

import numpy as np
import pytest
import trimesh

import playground as pg
from playground.app.state.scene import Scene
from playground.app.state.view_state import ViewState
from playground.app.views.figures import all_layers
from playground.objects.kinds import KINDS, Kind
from playground.objects.model import Objects, Shape
from tests.app.rigs import CAMERA

RECIPE = pg.Recipe(layout={"columns": 8, "rows": 8}, terrain={"tile_size": 16})
SIZE = 12, 8, 6


@pytest.fixture(autouse=True)
def rocks():
    """Magenta boxes, beside the starts."""

    def place(world):
        return Objects.alike(world.starts + 9, SIZE)

    KINDS.append(Kind("rock", "rocks", pg.World.starts, place, Shape.BOX, "#ff00ff"))
    yield pg.generate(RECIPE).starts + 9
    KINDS.pop()


def layers(recipe=RECIPE, **looks):
    return {
        each.name: each for each in all_layers(Scene(recipe, ViewState(**looks), CAMERA, False))
    }


def is_magenta(layer, points):
    pixels = layer.draw()["pixels"]
    columns, rows = (points / RECIPE.extent * pixels.shape[:2]).astype(int).T
    red, green, blue, _ = pixels[rows, columns].T.astype(int)
    return (red > green + 60) & (blue > green + 60)


def test_it_is_drawn_listed_and_redrawn(rocks):
    shown = layers()
    assert is_magenta(shown["land"], rocks).all()
    assert is_magenta(shown["trees"], rocks).all()
    assert not is_magenta(layers(hidden={"rocks"})["trees"], rocks).any()
    assert ("rocks", "rocks", "#ff00ff", True) in shown["kinds"].draw()
    blocks = layers(in_3d=True)["3d-shape"].draw()["blocks"].reshape(-1, 15)
    np.testing.assert_allclose(blocks[blocks[:, 13] == 0, :2], rocks)
    moved = layers(RECIPE.with_changes({"players.seed_offset": 1}))
    assert all(moved[name].inputs != shown[name].inputs for name in ("land", "trees"))
    np.testing.assert_array_equal(
        pg.plot(pg.generate(RECIPE), "scatter").select(kind="rock").array(["x", "y"]), rocks
    )


def test_every_export_has_it(rocks, tmp_path):
    for target in ("data", "unity", "tiled", "gltf"):
        pg.export(pg.generate(RECIPE), target, tmp_path / target)
    np.testing.assert_array_equal(np.load(tmp_path / "data/world.npz")["rocks"], rocks)
    with (tmp_path / "unity/objects.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] == "rock"]
    assert [float(row["x"]) for row in rows] == pytest.approx(rocks[:, 0])
    tiled = {
        each["name"]: each
        for each in json.loads((tmp_path / "tiled/map.tmj").read_text())["layers"]
    }
    assert len(tiled["rocks"]["objects"]) == len(rocks)
    scene = trimesh.load(tmp_path / "gltf/map.glb")
    matrix, mesh = scene.graph["rock 1"]
    box = scene.geometry[mesh].copy().apply_transform(matrix)
    assert sorted(box.extents) == pytest.approx(sorted(SIZE))
    assert box.centroid[[0, 2]] == pytest.approx(rocks[0], abs=0.001)
