"""The 3D view and an export show the same things."""

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

import playground as pg
from playground.recipe.sections.props import PROP_SHAPES
from playground.render.things3d import models_of, things_in
from playground.scene.looks import land_looks, piece_looks
from playground.scene.materials import materials_of

FORD = [
    {"kind": "river", "path": [[1, 14], [4, 14]], "width": 12},
    {"kind": "ford", "path": [[2.5, 13.7], [2.5, 14.3]]},
]
RECIPE = pg.Recipe(
    terrain={"tile_size": 16},
    forest={"radius": 30},
    towns={"field_reach": 20},
    props=[{"name": shape, "shape": shape, "most": 20} for shape in PROP_SHAPES],
    features=FORD,
)


def signature(vertices, linear, origin):
    """Of a placed mesh: its count of vertices, their mean, and three of them."""
    chosen = np.vstack([vertices.mean(axis=0), vertices[[0, len(vertices) // 2, -1]]])
    return [len(vertices), *(chosen @ linear.T + origin).ravel()]


def test_the_view_draws_every_exported_mesh_in_its_place_and_no_other(tmp_path):
    world = pg.generate(RECIPE)
    scene = trimesh.load_scene(pg.export(world, "gltf", tmp_path)[0].with_name("map.glb"))
    exported = [
        signature(scene.geometry[mesh].vertices, matrix[:3, :3], matrix[:3, 3])
        for matrix, mesh in map(scene.graph.get, scene.graph.nodes_geometry)
        # The ground, the water and all that is unseen are in place already.
        if matrix[:3, 3].any()
    ]
    box, models = (0, 0, *RECIPE.extent), models_of(land_looks(RECIPE))["models"]
    parts = {each["number"]: each["parts"] for each in models}
    shown = [
        signature(part["vertices"].reshape(-1, 8)[:, :3], row[3:12].reshape(3, 3).T, row[:3])
        for row in things_in(world.pipeline, box)
        for part in parts[row[12]]
    ]
    assert len(shown) == len(exported) > 1000
    groups = {"trees", "houses", "bridges", "quays", "walls", "stones", "rubble", "fords", "hedges"}
    assert groups <= set(scene.graph.nodes)
    assert KDTree(exported).query(shown, p=np.inf)[0].max() < 0.01
    assert KDTree(shown).query(exported, p=np.inf)[0].max() < 0.01


LOOKS = [*land_looks(RECIPE), *piece_looks(RECIPE).values()]


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.name)
def test_a_models_variants_differ_and_its_solid_is_closed(look):
    assert (
        len(
            {
                each.vertices.round(3).tobytes() + each.parts[0].mesh.uvs.tobytes()
                for each in look.models
            }
        )
        == look.count
        or look.shape == "marker"
    )
    for model in look.models:
        assert sum(len(part.mesh.faces) for part in model.parts) < 2000
        assert np.isfinite(np.vstack([part.mesh.normals for part in model.parts])).all()
        if model.solid:
            assert trimesh.Trimesh(model.solid.vertices, model.solid.faces).is_volume


@pytest.mark.parametrize("number", range(10))
def test_a_ground_texture_has_no_seam(number):
    material = materials_of(pg.Recipe())[number]
    for picture in (material.colours.astype(float), material.heights):
        for axis in (0, 1):
            steps = (
                abs(picture - np.roll(picture, 1, axis))
                .swapaxes(0, axis)
                .reshape(len(picture), -1)
                .mean(axis=1)
            )
            assert 0 < steps[0] <= steps[1:].max()
