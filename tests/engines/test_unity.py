"""The editor script, run in Mono against a stand-in for Unity."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy.ndimage import map_coordinates
from scipy.spatial import KDTree

import playground as pg
from tests.engines.readers import compile_all, files_in, manifest, program, read_png, run

pytestmark = pytest.mark.slow

RECIPE = pg.Recipe(
    layout={"columns": 12, "rows": 8, "weights": {"lowland": 8}},
    terrain={"tile_size": 16},
    props=[{"name": '岩 "x", y', "spacing": 40}],
)
LENGTH = RECIPE.extent[1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pg.export(
        pg.generate(RECIPE), "unity", folder := tmp_path_factory.mktemp("unity"), chunks=(3, 2)
    )
    return folder


@pytest.fixture(scope="module")
def built(folder, tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    shutil.copytree(folder, copy := project / "Assets/Map")
    for path in (*copy.glob("splat*"), *copy.glob("roads*")):
        path.write_bytes(np.array(Image.open(path).convert("RGBA"))[::-1].tobytes())
    for path in (*copy.glob("Editor/*.cs"), Path(__file__).with_name("UnityStandIn.cs")):
        shutil.copy(path, project)
    compile_all(project, "-out:build.exe")
    lines = run(project, program("mono"), "build.exe").splitlines()
    return {name: rest for name, *rest in map(json.loads, lines)}


def terrains(built):
    return {name: parts for name, parts in built.items() if name.startswith("terrain")}


def from_north_west(places):
    return np.array(places)[..., ::2] * (1, -1) + (0, LENGTH)


def test_the_terrains_are_the_land_and_know_their_neighbours(built):
    assert len(terrains(built)) == 6
    for corner, size, heights, *_ in terrains(built).values():
        north, east = np.indices((65, 65)).reshape(2, -1) / 64
        places = corner + np.column_stack([east, heights, north]) * size
        np.testing.assert_allclose(
            places[:, 1], pg.generate(RECIPE).elevation(from_north_west(places)), atol=0.01
        )
    assert built["terrain_1_0"][5] == ["terrain_0_0", "terrain_1_1", "terrain_2_0", None]
    assert built["terrain_2_1"][5] == ["terrain_1_1", None, None, "terrain_2_0"]


def test_each_terrain_is_painted_with_its_own_splats_and_roads(built, folder):
    textures, roads = manifest(folder)["textures"], 0
    for name, (*_, alphamaps, layers, _, _) in terrains(built).items():
        suffix, painted = name.removeprefix("terrain"), np.zeros((64, 64, len(textures)))
        shown = [textures.index(each.removeprefix("Assets/Map/")) for each in layers]
        painted[..., shown] = np.reshape(alphamaps, (64, 64, -1))[::-1]
        splats = np.dstack(
            [read_png(path)[0] for path in sorted(folder.glob(f"splat?{suffix}.png"))]
        )
        road = read_png(folder / f"roads{suffix}.png")[0][..., None] / 255
        expected = np.dstack([splats[..., : len(textures) - 1] / 255 * (1 - road), road])
        np.testing.assert_allclose(painted, expected, atol=0.02)
        np.testing.assert_allclose(painted.sum(axis=2), 1, atol=1e-5)
        assert painted[..., shown].any(axis=(0, 1)).all()
        roads += road.sum()
    assert roads > 20


def test_trees_and_props_stand_on_their_terrains(built):
    world, found = pg.generate(RECIPE), []
    for corner, size, heights, *_, trees in terrains(built).values():
        shares = np.reshape([each[1] for each in trees], (-1, 3))
        under = map_coordinates(np.reshape(heights, (65, 65)), 64 * shares.T[[2, 0]], order=1)
        np.testing.assert_allclose(shares[:, 1] * size[1], under * size[1], atol=0.01)
        found += list(from_north_west(corner + shares * size))
    expected = np.vstack([world.trees[world.forest.species != 1], *world.props.values()])
    assert len(found) == len(expected) > 500
    assert KDTree(found).query(expected)[0].max() < 1e-3


def test_a_users_prefab_takes_the_place_of_ours_and_houses_face_their_streets(built):
    world = pg.generate(RECIPE)

    def placed(start):
        rows = [parts for name, parts in built.items() if name.startswith(start)]
        return map(np.array, zip(*rows, strict=True))

    sources, places, _, scales = placed("tree: pine ")
    is_pine = world.forest.species == 1
    assert set(sources) == {"my pine"}
    np.testing.assert_allclose(from_north_west(places), world.trees[is_pine], atol=1e-3)
    np.testing.assert_allclose(2 * scales.T, [world.forest.heights[is_pine]] * 3, atol=1e-3)
    sources, places, yaws, scales = placed("house ")
    assert set(sources) == {"house"}
    facing = np.column_stack([np.sin(np.radians(yaws)), -np.cos(np.radians(yaws))])
    np.testing.assert_allclose(facing, np.vstack([town.facing for town in world.towns]), atol=1e-3)
    np.testing.assert_allclose(
        from_north_west([built["start 2"][1]])[0], world.starts[1], atol=1e-3
    )


def test_scenery_lies_where_the_map_has_it_once_unity_has_mirrored_it(built, folder):
    world = pg.generate(RECIPE)
    assert built["water"][0] == "Assets/Map/models/water.obj"
    water = trimesh.load_mesh(folder / "models/water.obj")
    assert (water.face_normals[:, 1] > 0).mean() > 0.9
    banks = KDTree(from_north_west(water.vertices * (-1, 1, 1)))
    for river in world.rivers:
        assert (banks.query(river.points)[0] < river.widths).all()


def test_textures_repeat_with_no_seam(folder):
    for name in manifest(folder)["textures"]:
        pixels = np.array(Image.open(folder / name)).astype(int)
        for each in (pixels, pixels.swapaxes(0, 1)):
            assert 0 < abs(each[0] - each[-1]).mean() < 1.3 * abs(np.diff(each, axis=0)).mean()


def test_two_maps_in_one_project_have_their_own_assemblies(folder, tmp_path):
    pg.export(pg.generate(RECIPE.with_changes({"name": "Other"})), "unity", tmp_path)
    names = [
        json.loads(path.read_bytes())["name"]
        for path in files_in(folder) | files_in(tmp_path)
        if path.suffix == ".asmdef"
    ]
    assert len(set(names)) == 2
