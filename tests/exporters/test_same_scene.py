"""The 3D view and an export show the same things."""

from itertools import product

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

import playground as pg
from playground.render.scene3d import billboard_models, geometry_of
from playground.scene.forms import FORM_NAMES, FORMS
from playground.scene.models import figure_model
from tests.exporters.test_gltf import Scene

FORD = [
    {"kind": "river", "path": [[1, 14], [4, 14]], "width": 12},
    {"kind": "ford", "path": [[2.5, 13.7], [2.5, 14.3]]},
]
RECIPE = pg.Recipe(terrain={"tile_size": 16}, forest={"coverage": 0}, props=[], features=FORD)
CUBE = np.array(list(product((-1, 1), repeat=3)))


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    world, folder = pg.generate(RECIPE), tmp_path_factory.mktemp("same")
    pg.export(world, "gltf", folder, separate_objects=True)
    return geometry_of(world.pipeline, 17, True), Scene(folder / "map.glb")


def corners(rows, is_ridged=False):
    """Of the 3D view's boxes, as its shader finds them, in glTF's axes."""
    rows = rows.reshape(-1, 5, 3)
    cube = CUBE * np.where(is_ridged & (CUBE[:, 2:] > 0), (1, 0, 1), 1)
    return (rows[:, :1] + cube @ rows[:, 1:4]).reshape(-1, 3)[:, [0, 2, 1]]


def vertices(scene, group):
    nodes = (scene.tree["nodes"][child] for child in scene.nodes[group]["children"])
    return np.vstack([placed(scene, node) for node in nodes if "mesh" in node])


def placed(scene, node):
    matrix = np.reshape(node.get("matrix", np.eye(4)), (4, 4))
    return scene.triangles(node["name"]).reshape(-1, 3) @ matrix[:3, :3] + matrix[3, :3]


def gaps(points, others):
    return KDTree(others).query(points)[0]


def test_the_3d_view_has_all_the_exported_scenery_and_ruins(both):
    view, export = both
    names = "bridges-col", "quays-col", "walls-col", "rubble-col", "fords", "hedges"
    children = {export.tree["nodes"][each]["name"] for each in export.nodes["scenery"]["children"]}
    assert children == {"water", *names}
    for name in names:
        assert gaps(placed(export, export.nodes[name]), corners(view["blocks"])).max() < 0.01, name
    assert gaps(vertices(export, "ruins"), corners(view["blocks"])).max() < 0.01


def test_the_export_has_every_box_of_the_3d_view_and_the_same_houses(both):
    view, export = both
    shown = np.vstack(
        [*map(corners, (view["blocks"], view["walls"])), corners(view["roofs"], True)]
    )
    houses = vertices(export, "houses")
    exported = np.vstack([houses, vertices(export, "scenery"), vertices(export, "ruins")])
    # An export sinks a house that stands on a slope, so only the plans are compared.
    assert gaps(shown[:, ::2], exported[:, ::2]).max() < 0.01
    assert gaps(houses[:, ::2], shown[:, ::2]).max() < 0.01
    assert np.median(gaps(houses, shown)) < 0.01


@pytest.mark.parametrize("name", FORMS)
def test_a_billboard_is_baked_from_the_shape_that_is_exported(name):
    parts = [
        trimesh.Trimesh(each.mesh.vertices, each.mesh.faces) for each in figure_model(FORMS[name])
    ]
    assert all(part.is_volume for part in parts)
    exported = trimesh.util.concatenate(parts)
    baked = billboard_models()[FORM_NAMES.index(name)].reshape(-1, 7)[:, :3]
    # A crown of five sides lies up to a fifth of its radius, or 0.1, inside a round one. The
    # billboard's lumps and rounded corners add as much again.
    assert trimesh.proximity.closest_point_naive(exported, baked)[1].max() < 0.2
    np.testing.assert_allclose([baked.min(axis=0), baked.max(axis=0)], exported.bounds, atol=0.2)
