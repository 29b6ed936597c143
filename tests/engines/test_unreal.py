"""Unreal's files, read by the steps of its importers."""

import csv
import re

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import playground as pg
from tests.engines.readers import objects, read_png, typed, unreal
from tests.engines.test_gltf import Scene

RECIPE = pg.Recipe(
    layout={"columns": 14, "rows": 9, "weights": {"lowland": 10}},
    terrain={"tile_size": 32},
    biomes=[{"name": "lv2 box3", "where": ["height > 30"]}],
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pg.export(pg.generate(RECIPE), "unreal", folder := tmp_path_factory.mktemp("ue"), chunks=(3, 2))
    return folder


def test_tiles_laid_side_by_side_are_the_land_where_the_dialog_puts_it(folder):
    tiles = [[unreal(folder, f"heights_x{x}_y{y}.png") for x in range(3)] for y in range(2)]
    heights, scale = np.block(tiles), typed(folder, "Scale")[:2]
    text = " ".join((folder / "README.txt").read_text().split())
    quads, sections, *components = map(
        int, re.search(r"Size (\d+)x.*? Component (\d)x.*? Components (\d+) x (\d+)", text).groups()
    )
    cells = np.multiply(components, quads * sections)
    assert heights.shape[::-1] == tuple(cells)
    corner = typed(folder, "Location")[:2] - cells // 2 * scale
    places = (corner + np.argwhere(np.ones(heights.shape))[:, ::-1] * scale) / 100
    np.testing.assert_allclose(places[[0, -1]], [(0, 0), RECIPE.extent], atol=0.01)
    assert (
        abs(heights.ravel() - pg.generate(RECIPE).elevation(places.clip(0, RECIPE.extent))).mean()
        < 0.05
    )


def test_a_name_holds_no_tile_number_but_its_own(folder):
    weights = [path.name for path in folder.glob("weight_*")]
    assert len(weights) == 6 * 6
    assert {tuple(re.findall(r"([uvxy])-?\d", name)) for name in weights} == {("x", "y")}
    assert read_png(folder / "weight_lv_2_box_3_x2_y1.png")[0].shape == (252, 252)


def test_the_data_table_has_a_transform_for_each_object(folder):
    with (folder / "data_table.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    kinds, places = objects(folder)
    assert len({row["Name"] for row in rows}) == len(kinds)
    form = r"\(Rotation=\(X=N,Y=N,Z=N,W=N\),Translation=\(X=N,Y=N,Z=N\),Scale3D=\(X=N,Y=N,Z=N\)\)"
    pattern = re.compile(form.replace("N", r"(-?[\d.]+)"))
    numbers = np.array([pattern.fullmatch(row["Transform"]).groups() for row in rows], float)
    np.testing.assert_allclose(numbers[:, 4:7], places[:, :3], atol=0.01)
    assert numbers[:, 7:].min() > 0
    forward = Rotation.from_quat(numbers[kinds == "house", :4]).apply([1, 0, 0])
    facing = np.vstack([town.facing for town in pg.generate(RECIPE).towns])
    np.testing.assert_allclose(forward[:, :2], facing, atol=1e-3)


def test_the_scenery_has_no_second_ground(folder):
    scene = Scene(folder / "scenery.glb")
    assert {"water", "solids", "foliage", "starts"} < scene.nodes.keys()
    assert "terrain" not in scene.nodes
