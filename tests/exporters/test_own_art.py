"""The user's models, pictures and species in the exports of a map."""

import csv
import io
import json

import numpy as np
import pytest
import trimesh
from PIL import Image

import playground as pg
from tests.exporters.own_art import CYAN, PINK, SPECIES, with_own_art
from tests.exporters.readers import files_in, gltf_issues, manifest
from tests.exporters.test_gltf import Scene


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    for target in ("data", "unity", "unreal", "tiled", "gltf"):
        pg.export(pg.generate(with_own_art()), target, folder / target)
    return folder


def rows(folder):
    return json.loads((folder / "objects.json").read_bytes())


@pytest.mark.parametrize("file", ["data/objects.csv", "unity/objects.csv", "unreal/data_table.csv"])
def test_a_species_name_stays_text_in_a_table(folder, file):
    with (folder / file).open(encoding="utf-8") as table:
        cells = {cell for row in csv.reader(table) for cell in row}
    assert f"'{SPECIES}" in cells
    assert SPECIES not in cells


def test_tiled_names_the_species_and_no_file_leaves_its_folder(folder):
    layers = json.loads((folder / "tiled/map.tmj").read_bytes())["layers"]
    (trees,) = (each["objects"] for each in layers if each["name"] == "trees")
    assert SPECIES in {each["properties"][0]["value"] for each in trees}
    listed = {folder / "unity" / name for name in manifest(folder / "unity")["files"]}
    assert {each.parent.name for each in listed} == {"unity", "models", "textures"}
    assert listed < files_in(folder / "unity")


@pytest.mark.slow
@pytest.mark.parametrize(
    "file", ["gltf/map.glb", "unreal/scenery.glb", "gltf/dungeons/dungeon_1_floor_1.glb"]
)
def test_each_gltf_is_valid_and_has_the_models_materials(folder, file):
    issues, scene = gltf_issues(folder / file), Scene(folder / file)
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:5]
    (holed,) = (each for each in scene.tree["materials"] if each["name"].endswith("_both"))
    assert (holed["alphaMode"], holed["doubleSided"]) == ("MASK", True)
    texture = scene.tree["textures"][holed["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
    assert scene.tree["samplers"][texture["sampler"]]["wrapS"] == 10497
    picture = Image.open(io.BytesIO(scene.view(scene.tree["images"][texture["source"]])))
    assert picture.getpixel((4, 4)) == (*CYAN, 255)


def test_the_table_names_the_mesh_of_each_node_which_is_as_tall_as_its_tree(folder):
    scene = Scene(folder / "gltf/map.glb")
    listed = {
        (round(row["x"], 2), round(row["y"], 2)): row
        for row in rows(folder / "data")
        if row["variant"] == SPECIES
    }
    found = set()
    for name, node in scene.nodes.items():
        if name.startswith("tree ") and (
            row := listed.get(tuple(round(each, 2) for each in node["translation"][::2]))
        ):
            assert scene.tree["meshes"][node["mesh"]]["name"] == row["model"]
            top = scene.triangles(name)[..., 1].max() * node["scale"][1]
            assert top == pytest.approx(row["height"], abs=0.01)
            found.add(row["model"])
    assert found == {"SUM_1_杉_x_wheel_a", "SUM_1_杉_x_wheel_b"}


def test_unity_gets_each_variant_with_its_pictures_and_the_biomes_own_texture(folder):
    folder, facts = folder / "unity", manifest(folder / "unity")
    files = {each["name"]: each["file"] for each in facts["models"]}
    # A prop that has a species' name keeps a model of its own.
    assert {row["model"] for row in rows(folder) if row["kind"] == "oak"} == {"oak_2_a", "oak_2_b"}
    parts = trimesh.load_scene(folder / files["oak_2_b"]).geometry.values()
    seen = {len(each.faces): each.visual.material.image.getpixel((4, 4))[:3] for each in parts}
    np.testing.assert_allclose([seen[12], seen[2]], [PINK, CYAN], atol=4)
    stripes = Image.open(folder / "textures/own.png")
    np.testing.assert_allclose([stripes.getpixel((9, y)) for y in (64, 192)], [PINK, CYAN], atol=6)
    assert facts["texture_sizes"][facts["textures"].index("textures/own.png")] == 4
