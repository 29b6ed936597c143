"""The editor script, run in Mono against a stand-in for Unity."""

from itertools import combinations

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image
from scipy.ndimage import map_coordinates
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

import playground as pg
from tests.exporters.readers import manifest, read_png
from tests.exporters.test_gltf import Scene
from tests.exporters.unity_project import add_map, use

pytestmark = pytest.mark.slow

RECIPE = pg.Recipe(
    layout={"columns": 12, "rows": 8, "weights": {"lowland": 8}},
    terrain={"tile_size": 16},
    props=[{"name": '岩 "x", y', "spacing": 20, "min_size": 3, "max_size": 9}],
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
    add_map(project := tmp_path_factory.mktemp("project"), folder, "Assets/Map")
    levels, _ = use(project, "urp", "Assets/Map", "pine", "Assets/Map")
    return levels["Assets/Map"]


def terrains(built, *facts):
    return [[part[fact] for fact in facts] for part in built.values() if "heights" in part]


def paint(built, folder):
    """For each terrain: the weights that it has, and those in its files, with the roads last."""
    textures = manifest(folder)["textures"]
    for name, alphamaps, layers in terrains(built, "name", "alphamaps", "layers"):
        suffix, painted = name.removeprefix("terrain"), np.zeros((64, 64, len(textures)))
        shown = [textures.index(each.removeprefix("Assets/Map/")) for each in layers]
        painted[..., shown] = np.reshape(alphamaps, (64, 64, -1))[::-1]
        np.testing.assert_allclose(painted.sum(axis=2), 1, atol=1e-5)
        assert painted[..., shown].any(axis=(0, 1)).all()
        splats = np.dstack(
            [read_png(path)[0] for path in sorted(folder.glob(f"splat?{suffix}.png"))]
        )
        road = read_png(folder / f"roads{suffix}.png")[0][..., None] / 255
        yield painted, np.dstack([splats[..., : len(textures) - 1] / 255 * (1 - road), road])


def from_north_west(places):
    return np.array(places)[..., ::2] * (1, -1) + (0, LENGTH)


def test_the_terrains_are_the_land_and_know_their_neighbours(built):
    assert len(terrains(built)) == 6
    for corner, size, heights in terrains(built, "position", "size", "heights"):
        north, east = np.indices((65, 65)).reshape(2, -1) / 64
        places = corner + np.column_stack([east, heights, north]) * size
        np.testing.assert_allclose(
            places[:, 1], pg.generate(RECIPE).elevation(from_north_west(places)), atol=0.01
        )
    assert built["terrain_1_0"]["neighbours"] == ["terrain_0_0", "terrain_1_1", "terrain_2_0", None]
    assert built["terrain_2_1"]["neighbours"] == ["terrain_1_1", None, None, "terrain_2_0"]


def test_each_terrain_is_painted_with_its_own_splats_and_roads(built, folder):
    painted, expected = map(np.vstack, zip(*paint(built, folder), strict=True))
    np.testing.assert_allclose(painted, expected, atol=0.02)
    assert painted[..., -1].sum() > 20
    assert painted.any(axis=(0, 1)).sum() > 8


def test_hdrp_gets_the_roads_and_seven_layers_that_stand_in_for_the_rest(folder, tmp_path):
    add_map(tmp_path, folder, "Assets/Map")
    levels, _ = use(tmp_path, "hdrp", "Assets/Map")
    painted, whole = map(np.vstack, zip(*paint(levels["Assets/Map"], folder), strict=True))
    *kept, road = np.flatnonzero(painted.any(axis=(0, 1)))
    assert (len(kept), road) == (7, whole.shape[2] - 1)
    textures = (Image.open(folder / name) for name in manifest(folder)["textures"])
    colours = [np.mean(each, axis=(0, 1)) for each in textures]
    colours = np.reshape(colours, (-1, 3)) * np.sqrt((2, 4, 3))
    drawn_as = [*np.take(kept, KDTree(colours[kept]).query(colours[:-1])[1]), road]
    np.testing.assert_allclose(painted, whole @ np.eye(len(colours))[drawn_as], atol=0.02)

    def change(layers):
        return KDTree(colours[list(layers)]).query(colours[:-1])[0] @ whole.sum(axis=(0, 1))[:-1]

    shown = np.flatnonzero(whole.any(axis=(0, 1)))[:-1]
    assert change(kept) <= 1.1 * min(map(change, combinations(shown, 7)))


def is_scenery(part):
    return ": " in part["name"] and not part["name"].startswith("tree: ")


def stand_ins(built):
    """Each of our models' name, place, rotation and scale, as a terrain's tree or a GameObject."""
    for corner, size, trees in terrains(built, "position", "size", "trees"):
        for name, shares, turn, width, height in trees:
            place = corner + np.multiply(shares, size)
            yield name, place, Rotation.from_rotvec([0, turn, 0]), (width, height, width)
    for part in built.values():
        if (
            (name := part["source"])
            and name != "my pine"
            and "/" not in name
            and not is_scenery(part)
        ):
            yield name, part["position"], Rotation.from_quat(part["rotation"]), part["scale"]


def test_all_trees_props_and_houses_are_bedded_in_the_terrains(built, folder):
    world, heights = pg.generate(RECIPE), np.empty((129, 193))
    for (x, low, z), size, own in terrains(built, "position", "size", "heights"):
        row, column = round(64 * z / size[2]), round(64 * x / size[0])
        heights[row : row + 65, column : column + 65] = low + np.reshape(own, (65, 65)) * size[1]
    rims, places, gaps, tilts = {}, [], [], []
    for name, place, rotation, scale in stand_ins(built):
        if name not in rims:
            model = trimesh.load_mesh(folder / f"models/{name}.obj").vertices * (-1, 1, 1)
            rims[name] = model[model[:, 1] == model[:, 1].min()]
        x, y, z = (place + rotation.apply(rims[name] * scale)).T
        at = [64 * z / size[2], 64 * x / size[0]]
        gaps.append((y - map_coordinates(heights, at, order=1, mode="nearest")).max())
        tilts.append(np.degrees(np.arccos(min(rotation.apply([0, 1, 0])[1], 1))))
        places.append(place)
        top = place[1] + scale[1] - world.elevation(from_north_west([place]))[0]
        assert top > 0, "It is buried."
    assert max(gaps) < 0.2
    assert (np.array(tilts) > 20).sum() > 20
    expected = np.vstack(
        [world.trees[world.forest.species != 1], *world.props.values(), world.houses]
    )
    assert len(places) == len(expected) > 500
    assert KDTree(from_north_west(places)).query(expected)[0].max() < 1e-3


def test_agents_get_a_navmesh_of_the_open_ground_and_unseen_walls_face_it(built, folder):
    world = pg.generate(RECIPE)
    ((source, settings),), after = built["navigation"]["on play"]
    assert not after

    def in_unity(file):
        """Mirrored, which also turns each face's corners the other way."""
        mesh = trimesh.load_mesh(folder / file.removeprefix("Assets/Map/"))
        return mesh.apply_transform(np.diag([-1, 1, 1, 1]))

    def is_open(places):
        is_on = shapely.intersects_xy(floor, *from_north_west(places).T)
        columns, rows = (from_north_west(places) // world.ground.spacing).astype(int).T + 1
        return is_on, np.pad(read_png(folder / "walkable.png")[0] > 0, 1)[rows, columns]

    mesh, walls = in_unity(source), in_unity(built["blockers"]["unseen collider"])
    floor = shapely.union_all(shapely.polygons(from_north_west(mesh.triangles)))
    assert (mesh.face_normals[:, 1] > 0).all()
    places = np.random.default_rng(0).random((5000, 3)) * (RECIPE.extent[0], 0, LENGTH)
    is_on, is_walkable = is_open(places)
    assert not (is_on & ~is_walkable).any()
    assert is_on[is_walkable].mean() > 0.95
    before, behind = (
        is_open(walls.triangles_center + side * 1.5 * walls.face_normals)[1].mean()
        for side in (1, -1)
    )
    assert before > 0.9 > 0.1 > behind
    # The limits that Unity's Navigation window warns of.
    rise = 2 * settings["voxelSize"] * np.tan(np.radians(settings["agentSlope"]))
    assert settings["overrideVoxelSize"]
    assert rise < settings["agentClimb"] < settings["agentHeight"]
    assert 2 * (settings["agentRadius"] + settings["voxelSize"]) < world.ground.spacing


def test_a_users_prefab_takes_the_place_of_ours_and_houses_face_their_streets(built):
    world = pg.generate(RECIPE)

    def placed(start):
        rows = [parts for name, parts in built.items() if name.startswith(start)]
        return (
            np.array([row[fact] for row in rows])
            for fact in ("source", "position", "rotation", "scale")
        )

    sources, places, _, scales = placed("tree: pine ")
    is_pine = world.forest.species == 1
    assert set(sources) == {"my pine"}
    np.testing.assert_allclose(from_north_west(places), world.trees[is_pine], atol=1e-3)
    np.testing.assert_allclose(2 * scales.T, [world.forest.heights[is_pine]] * 3, atol=1e-3)
    sources, places, turns, scales = placed("house ")
    assert {name[:-1] for name in sources} == {"house_"}
    assert len(set(sources)) > 1
    facing = Rotation.from_quat(turns).apply([0, 0, 1])[:, ::2] * (1, -1)
    np.testing.assert_allclose(facing, np.vstack([town.facing for town in world.towns]), atol=1e-3)
    np.testing.assert_allclose(
        from_north_west([built["start 2"]["position"]])[0], world.starts[1], atol=1e-3
    )


def test_scenery_lies_where_the_map_has_it_once_unity_has_mirrored_it(built, folder):
    world = pg.generate(RECIPE)
    assert built["water"]["source"] == "Assets/Map/models/water.obj"
    water = trimesh.load_mesh(folder / "models/water.obj")
    assert (water.face_normals[:, 1] > 0).mean() > 0.9
    banks = KDTree(from_north_west(water.vertices * (-1, 1, 1)))
    for river in world.rivers:
        assert (banks.query(river.points)[0] < river.widths).all()


def test_each_piece_of_scenery_has_the_place_that_the_gltf_gives_it(built, tmp_path):
    pg.export(pg.generate(RECIPE), "gltf", tmp_path)
    scene, corners = Scene(tmp_path / "map.glb"), np.array([(0.5, 0, 0.5), (0.5, 1, -0.5)])
    ours = [
        Rotation.from_quat(part["rotation"]).apply(corners * (-1, 1, 1) * part["scale"])
        + part["position"]
        for part in built.values()
        if is_scenery(part) and part["source"]
    ]
    theirs = [
        trimesh.transform_points(corners, matrix) * (1, 1, -1) + (0, 0, LENGTH)
        for name in ("deck", "rail", "wall", "merlon", "tower", "spire", "stone", "hedge", "portal")
        for matrix in scene.matrices(name)
    ]
    assert len(ours) == len(theirs) > 100
    # A portal stands on the ground, which Unity samples anew.
    assert KDTree(np.reshape(ours, (-1, 6))).query(np.reshape(theirs, (-1, 6)))[0].max() < 0.05


def test_textures_repeat_with_no_seam(folder):
    for name in manifest(folder)["textures"]:
        pixels = np.array(Image.open(folder / name)).astype(int)
        for each in (pixels, pixels.swapaxes(0, 1)):
            # Stones and strata make some rows differ more than others.
            inside = abs(np.diff(each, axis=0)).mean(axis=(1, 2))
            assert 0 < abs(each[0] - each[-1]).mean() < 1.1 * inside.max()


def test_the_water_takes_its_colour_from_a_picture_whatever_the_colour_space(folder):
    water = trimesh.load_mesh(folder / "models/water.obj").visual
    assert tuple(water.material.diffuse[:3]) == (255, 255, 255)
    assert abs(water.to_color().vertex_colors[:, :3] - np.array([0x3D, 0x86, 0xB1])).max() <= 4


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    recipe = RECIPE.with_changes({"layout": {"columns": 4, "rows": 4}})
    pg.export(pg.generate(recipe), "unity", folder := tmp_path_factory.mktemp("small"))
    return folder


def test_two_maps_and_a_copy_share_one_set_of_scripts_and_keep_their_own_art(
    folder, small, tmp_path
):
    places = {"Assets/Map": folder, "Assets/Small": small, "Assets/Copy": small}
    for place, export in places.items():
        add_map(tmp_path, export, place)
    scripts = [*tmp_path.rglob("*.cs"), *tmp_path.rglob("*.asmdef")]
    assert all(path.is_relative_to(tmp_path / "Assets/MapPlayground") for path in scripts)
    levels, said = use(tmp_path, "Assets/Small", "pine", *places)
    assert not said
    assert [len(terrains(levels[place])) for place in places] == [6, 1, 1]
    assert ["tree: pine 1" in levels[place] for place in places] == [False, True, False]


EARLIER_ART = """\
%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!114 &11400000
MonoBehaviour:
  m_ObjectHideFlags: 0
  m_Script: {fileID: 11500000, guid: 0123456789abcdef0123456789abcdef, type: 3}
  m_Name: Art
  m_EditorClassIdentifier: MapPlayground.Map1a2b3c4d::MapPlayground.Art
  things:
  - name: 'tree: pine'
    prefab: {fileID: 100100000, guid: aaaa, type: 3}
    fitHeight: 1
    asTrees: 0
  layers:
  - name: sand
    layer: {fileID: 8574412962073106934, guid: bbbb, type: 2}
"""


def test_the_table_of_an_export_with_its_own_scripts_is_copied_and_left_alone(small, tmp_path):
    tables = {
        "Assets/Unix": EARLIER_ART.encode(),
        "Assets/Windows": EARLIER_ART.replace("\n", "\r\n").encode(),
        "Assets/Binary": bytes(range(256)),
    }
    for place, table in tables.items():
        (add_map(tmp_path, small, place) / "Art.asset").write_bytes(table)
    levels, said = use(tmp_path, *tables)
    assert {place: (tmp_path / place / "Art.asset").read_bytes() for place in tables} == tables
    for place in ("Assets/Unix", "Assets/Windows"):
        assert levels[place]["tree: pine 1"]["source"] == "aaaa"
        assert "bbbb" in levels[place]["terrain"]["layers"]
    assert "terrain" in levels["Assets/Binary"]
    assert "rows were not copied" in said[-1]


def test_an_unreadable_table_or_another_export_is_refused_and_nothing_changes(small, tmp_path):
    (table := add_map(tmp_path, small, "Assets/Map") / "ArtTable.asset").write_text("<<<<<<< mine")
    pg.export(pg.generate(pg.Recipe.load(small / "recipe.json")), "data", tmp_path / "Assets/Other")
    levels, said = use(tmp_path, "Assets/Map", "Assets/Other")
    assert not levels
    assert table.read_text() == "<<<<<<< mine"
    assert "ArtTable.asset cannot be read" in said[0]
    assert "cannot build this export" in said[1]
