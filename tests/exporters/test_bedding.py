"""Nothing floats over the exported ground, however steep it is."""

import json
from operator import itemgetter

import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

import playground as pg
from tests.exporters.test_gltf import Scene, surface

SHAPES = {"boulder": 9, "bush": 3, "reed": 2, "tuft": 1, "crystal": 4, "stump": 2}
# Props of every shape, with no rule to keep them off the cliffs.
RECIPE = pg.preset("badlands").with_changes(
    {
        "layout.columns": 6,
        "layout.rows": 6,
        "towns.levelling": 0,
        "props": [
            {"name": shape, "shape": shape, "min_size": size / 2, "max_size": size, "spacing": 16}
            for shape, size in SHAPES.items()
        ],
    }
)


@pytest.fixture(scope="module", params=[16, 64])
def scene(request, tmp_path_factory):
    folder, options = tmp_path_factory.mktemp("bedded"), {"tile_size": request.param}
    pg.export(pg.generate(RECIPE), "godot", folder, separate_objects=True, **options)
    table = json.loads((folder / "objects.json").read_bytes())
    return Scene(folder / "map.glb"), table, request.param == 16


@pytest.fixture(scope="module")
def ground(scene):
    return surface(scene[0].triangles("terrain"))


def placed(matrices, points):
    return points @ matrices[:, :3, :3].swapaxes(1, 2) + matrices[:, None, :3, 3]


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", [*SHAPES, "tree", "house"])
def test_each_model_has_its_rim_in_the_ground_and_its_top_out(scene, ground, kind):
    scene, _, is_coarse = scene
    nodes = {name: node for name, node in scene.nodes.items() if name.startswith(f"{kind} ")}
    assert nodes
    meshes = np.array([node["mesh"] for node in nodes.values()])
    for mesh, name in dict(zip(meshes, nodes, strict=True)).items():
        model = trimesh.Trimesh(**trimesh.triangles.to_kwargs(scene.triangles(name)))
        matrices = scene.matrices(kind)[meshes == mesh]
        lowest = model.vertices[model.vertices[:, 1] < model.bounds[0, 1] + 1e-6]
        rims, whole = (
            placed(matrices, points).reshape(-1, 3)
            for points in (lowest, model.convex_hull.vertices)
        )
        rim, shown = (
            each[:, 1] - ground(each[:, ::2].clip(0, RECIPE.extent)) for each in (rims, whole)
        )
        assert rim.max(initial=0) <= 0.2
        # On coarser ground, a small prop may be lost in the fold of a cliff.
        assert shown.reshape(len(matrices), -1).max(axis=1).min() > 0 or is_coarse


def test_boulders_lie_with_the_slope_and_reeds_and_trees_stand_up(scene, ground):
    scene = scene[0]
    for kind in ("reed", "tree"):
        assert abs(scene.matrices(kind)[:, [0, 2], 1]).max() < 1e-9
    matrices = scene.matrices("boulder")
    ups, points = trimesh.unitize(matrices[:, :3, 1]), matrices[:, ::2, 3][:, :2]
    before, after = (
        [ground((points + way * step).clip(0, RECIPE.extent)) for step in np.eye(2)]
        for way in (-2.5, 2.5)
    )
    normals = trimesh.unitize(np.insert(np.subtract(before, after).T, 1, 5, axis=1))
    assert np.degrees(np.arccos(normals[:, 1].min())) > 45
    assert np.degrees(np.median(np.arccos((ups * normals).sum(axis=1).clip(max=1)))) < 5


def test_the_table_gives_the_same_poses(scene):
    rows = [row for row in scene[1] if row["kind"] == "boulder"]
    assert any(row["sink"] for row in rows)
    matrices = sorted(scene[0].matrices("boulder"), key=lambda each: (each[0, 3], each[2, 3]))
    for row, matrix in zip(sorted(rows, key=itemgetter("x", "z")), matrices, strict=True):
        tilt, _ = Rotation.align_vectors([[row[f"up_{axis}"] for axis in "xyz"]], [[0, 1, 0]])
        # Godot's things face −z, and glTF's models z.
        turn = Rotation.from_euler("y", row["rotation"] + 180, degrees=True)
        axes = (tilt * turn).as_matrix() * [row["width"], row["height"], row["depth"]]
        np.testing.assert_allclose(matrix[:3, :3], axes, atol=5e-3)
        foot = row["x"], row["y"] - row["sink"], row["z"]
        np.testing.assert_allclose(matrix[:3, 3], foot, atol=1e-3)
