import json
import struct

import numpy as np
import pytest
import shapely
import trimesh
from scipy.ndimage import map_coordinates
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

import playground as pg
from playground.exporters.level.simplifying import simplified
from tests.exporters.readers import gltf_issues, manifest

RECIPE = pg.Recipe(
    layout={"columns": 17, "rows": 16, "wrap": True},
    terrain={"tile_size": 16},
    water={"lakes": 0.9},
    forest={"radius": 12},
)


class Scene:
    """Read by the specification alone."""

    def __init__(self, path):
        content = path.read_bytes()
        (length,) = struct.unpack_from("<I", content, 12)
        self.tree, self._data = json.loads(content[20 : 20 + length]), content[28 + length :]
        self.nodes = {node["name"]: node for node in self.tree["nodes"]}

    def view(self, entry):
        view = self.tree["bufferViews"][entry["bufferView"]]
        return self._data[view["byteOffset"] :][: view["byteLength"]]

    def array(self, number):
        accessor = self.tree["accessors"][number]
        start = self.tree["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(self._data, kind, accessor["count"] * width, start).reshape(-1, width)

    def triangles(self, name, attribute="POSITION"):
        """Of a node, or of its children."""
        if children := self.nodes[name].get("children"):
            names = (self.tree["nodes"][child]["name"] for child in children)
            return np.vstack([self.triangles(each, attribute) for each in names])
        return np.vstack(
            [
                self.array(part["attributes"][attribute])[
                    self.array(part["indices"]).reshape(-1, 3)
                ]
                for part in self.tree["meshes"][self.nodes[name]["mesh"]]["primitives"]
            ]
        ).astype(float)

    def matrices(self, kind):
        nodes = (node for name, node in self.nodes.items() if name.startswith(f"{kind} "))
        return np.array([matrix_of(node) for node in nodes])


def matrix_of(node):
    matrix, turn = np.eye(4), Rotation.from_quat(node.get("rotation", (0, 0, 0, 1)))
    matrix[:3, :3] = turn.as_matrix() * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def exported(folder, recipe=RECIPE, **options):
    return pg.export(pg.generate(recipe), "gltf", folder, **options)[0]


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("fixed"))


@pytest.fixture(scope="module")
def separate(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("separate"), separate_objects=True)


def surface(triangles):
    """A function from points to heights, by Shapely's search for the triangle under each."""
    tree = shapely.STRtree(shapely.polygons(triangles[..., ::2]))

    def heights(points):
        found, under = tree.query_nearest(shapely.points(points), 1e-3, all_matches=False)
        assert len(found) == len(points)
        first, second, third = np.moveaxis(triangles[under], 1, 0)
        normals = np.cross(second - first, third - first)
        drops = ((points - first[:, ::2]) * normals[:, ::2]).sum(axis=1) / normals[:, 1]
        return first[:, 1] - drops

    return heights


def heights_at(triangles, points):
    return surface(triangles)(points)


@pytest.mark.parametrize("file", ["fixed", "separate"])
def test_the_khronos_validator_finds_no_fault(file, request):
    path = request.getfixturevalue(file)
    issues = gltf_issues(path)
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:5]
    unlit = [
        each["name"]
        for each in Scene(path).tree["meshes"]
        if "NORMAL" not in each["primitives"][0]["attributes"]
    ]
    assert {name.split()[0] for name in unlit} == {"blockers", "navigation", "solids"}


def test_the_default_map_is_small_and_its_objects_share_a_few_meshes(tmp_path):
    tree = Scene(exported(tmp_path, pg.Recipe())).tree
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.glb")) <= 20e6
    assert len(tree["meshes"]) < 150 < 7000 < len(tree["nodes"])


def test_the_ground_is_whole_and_within_its_stated_error(fixed):
    world, scene = pg.generate(RECIPE), Scene(fixed)
    ground, error = scene.triangles("terrain"), manifest(fixed.parent)["ground_error"]
    assert [each["node"] for each in manifest(fixed.parent)["chunks"]] == [
        "terrain_0_0-col",
        "terrain_1_0-col",
    ]
    np.testing.assert_allclose(
        scene.triangles("terrain", "TEXCOORD_0"), ground[..., ::2] / RECIPE.extent, atol=1e-6
    )
    areas = np.cross(ground[:, 1] - ground[:, 0], ground[:, 2] - ground[:, 0])[:, 1] / 2
    assert areas.min() > 0
    assert areas.sum() == pytest.approx(np.prod(RECIPE.extent))
    assert len(ground) < 1.2 * world.heights.size
    samples = np.argwhere(np.ones(world.heights.shape))[:, ::-1] * world.spacing
    off = abs(heights_at(ground, samples) - 80 * world.heights.ravel())
    assert 0.9 * error < off.max() < error + 1e-3 < 0.21
    # With no crack between chunks, the only edges that one triangle has are the map's own.
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(ground))
    edges, counts = np.unique(mesh.edges_sorted, axis=0, return_counts=True)
    rim = mesh.vertices[edges[counts == 1]][..., ::2]
    assert ((rim == 0) | (rim == RECIPE.extent)).all(axis=1).any(axis=1).all()


@pytest.mark.parametrize("seed", range(8))
def test_simplifying_holds_on_rough_ground_with_feet_anywhere(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(2, 40, 2)
    heights = random.normal(size=shape).cumsum(axis=seed % 2).astype(np.float32)
    tolerances = random.choice([0.2, 1], shape).astype(np.float32)
    last = shape[::-1] - 1
    # Some lie on samples, on the border, and on each other.
    places = np.vstack([random.random((20, 2)), (random.random((20, 2)) * 4).round() / 4]) * last
    places = np.vstack([places, places[:9].round()])
    feet = np.column_stack(
        [places, map_coordinates(heights, places.T[::-1], order=1, mode="nearest")]
    )
    vertices, faces = simplified(heights, tolerances, feet)
    triangles = vertices[faces][..., [0, 2, 1]]
    assert shapely.area(shapely.polygons(triangles[..., ::2])).sum() == pytest.approx(last.prod())
    samples = np.argwhere(np.ones(shape))[:, ::-1].astype(float)
    assert (
        abs(heights_at(triangles, samples) - heights.ravel()) <= tolerances.ravel() + 1e-4
    ).all()
    np.testing.assert_allclose(heights_at(triangles, places), feet[:, 2], atol=0.03)


def test_things_stand_on_the_grounds_own_triangles(separate):
    world, scene = pg.generate(RECIPE), Scene(separate)
    ground = scene.triangles("terrain")
    for kind in ("tree", "house", "ruin", "start"):
        feet, own = scene.matrices(kind)[:, :3, 3], getattr(world, f"{kind}s")
        assert len(feet) == len(own)
        assert KDTree(feet[:, ::2]).query(own)[0].max() < 1e-4
        np.testing.assert_allclose(heights_at(ground, own), world.elevation(own), atol=5e-3)
    houses = scene.matrices("house")
    forward, order = houses[:, [0, 2], 2], KDTree(world.houses).query(houses[:, [0, 2], 3])[1]
    np.testing.assert_allclose(
        forward / np.hypot(*forward.T)[:, None],
        np.vstack([town.facing for town in world.towns])[order],
        atol=1e-3,
    )
    levels = np.unique(scene.triangles("water")[..., 1].round(2))
    assert (
        np.isin(
            np.unique(world.pipeline.land.waters.level * np.float32(80)).astype(float).round(1),
            levels.round(1),
        ).mean()
        > 0.7
    )


def test_a_ruins_stones_make_rings_of_its_radius_that_stand_on_the_ground(fixed):
    world, scene = pg.generate(RECIPE), Scene(fixed)
    stones = [scene.tree["nodes"][each] for each in scene.nodes["stones"]["children"]]
    middles = np.array([matrix_of(each)[:3] @ (0, 0.5, 0, 1) for each in stones])
    assert len(middles) == world.rings.standing.sum() > 0
    aside, ring = KDTree(world.ruins).query(middles[:, ::2])
    above = middles[:, 1] - world.elevation(world.ruins)[ring]
    assert 0.8 < aside.max() / world.rings.radius < 1
    assert 1.5 < above.max() / world.rings.radius < 2


def test_trunks_and_houses_have_baked_solids_unless_they_are_to_be_moved(fixed, separate):
    world = pg.generate(RECIPE)

    def is_solid(file, points):
        plan = shapely.STRtree(shapely.polygons(Scene(file).triangles("solids")[..., ::2]))
        hit = plan.query(shapely.points(points), "dwithin", 0.01)[0]
        return np.isin(np.arange(len(points)), hit)

    for points in (world.trees, world.houses):
        assert is_solid(fixed, points).all()
        assert is_solid(separate, points).mean() < 0.01
    assert is_solid(fixed, world.props["bush"]).mean() < 0.02
    assert is_solid(separate, world.roads.bridges.mean(axis=1)).all()
    assert ("house 1" in Scene(fixed).nodes, "house 1-col" in Scene(separate).nodes) == (True, True)


@pytest.mark.parametrize("name", ["tree 1", "house 1-col", "rock 1", "deck 1"])
def test_normals_agree_with_the_faces(separate, name):
    triangles, normals = (Scene(separate).triangles(name, each) for each in ("POSITION", "NORMAL"))
    facing = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    assert np.linalg.det(triangles - triangles.mean(axis=(0, 1))).sum() > 0
    assert ((facing * normals.sum(axis=1)).sum(axis=1) > 0).mean() > 0.85


def test_water_fills_the_bed_round_the_ends_of_a_drawn_river(tmp_path):
    ends = np.array([(1.0, 1), (3, 3)])
    recipe = pg.Recipe(
        layout={"columns": 4, "rows": 4},
        scale={"height": 20},
        water={"sea_level": 0, "lakes": 0, "rivers": 0},
        forest={"coverage": 0},
        features=[{"kind": "river", "path": ends.tolist(), "width": 24}],
    )
    world, water = pg.generate(recipe), Scene(exported(tmp_path, recipe)).triangles("water")
    beyond = 64 * ends + [(-5, -5), (5, 5)]
    assert world.water[tuple(beyond.T[::-1].astype(int))].all()
    assert (heights_at(water, beyond) > world.elevation(beyond)).all()
