"""Reading the user's models and textures. Each file is built here, so its truth is known."""

import base64
import copy
import io
import json
import random
import sys
import zlib

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

import playground as pg
from playground.importers.models.embedding import read_model
from playground.recipe.sections.embedded import unpack_model, unpack_texture
from tests.art import BLUE, CORNERS, GREEN, RED, Glb, block, model, png, texture

QUARTERS = np.kron([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.ones((32, 32, 1)))


def triangles(glb):
    """Their corners, and the RGBA at the middle of each."""
    corners, colours = [], []
    for vertices, faces, picture, *_ in read_model(bytes(glb)):
        pixels = np.asarray(Image.open(io.BytesIO(picture)).convert("RGBA"))
        x, y = (vertices[faces, 6:].mean(axis=1) % 1 * pixels.shape[1::-1]).astype(int).T
        corners.append(vertices[faces])
        colours.append(pixels[y, x])
    return np.vstack(corners), np.vstack(colours).astype(int)


def assert_same_points(found, expected):
    low, high = expected.min(axis=0), expected.max(axis=0)
    standing = (expected - (low + high) / 2 * (1, 0, 1) - low * (0, 1, 0)) / (high - low).max()
    gaps = abs(found[..., :3].reshape(-1, 1, 3) - standing).max(axis=2)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 1e-5


@pytest.mark.parametrize("scale", [1e-4, 1, -300])
def test_nested_and_mirrored_nodes_make_one_model_that_stands_on_the_origin(scale):
    glb, turn = Glb(), Rotation.from_euler("xyz", (0.3, 1.1, -0.5))
    moved = np.eye(4)
    moved[:3, 3] = 0, 4, 1
    leaf = glb.add("nodes", mesh=glb.cube(BLUE, NORMAL=CORNERS), matrix=moved.T.ravel().tolist())
    inner = glb.add(
        "nodes", camera=0, children=[leaf], rotation=turn.as_quat().tolist(), scale=[1, 2, 3]
    )
    glb.root(mesh=glb.cube(RED), children=[inner], translation=[90, -7, 5], scale=[scale] * 3)
    glb.add("nodes", mesh=glb.cube(GREEN), translation=[0, -99, 0])
    corners, colours = triangles(glb)
    expected = scale * np.vstack([CORNERS, turn.apply((CORNERS + moved[:3, 3]) * (1, 2, 3))])
    assert_same_points(corners, expected)
    assert colours[:, :3].tolist() == [[0, 0, 255]] * 12 + [[255, 0, 0]] * 12
    for cube in np.split(corners, 2):
        points = cube[..., :3]
        outward = points.mean(axis=1) - points.mean(axis=(0, 1))
        winding = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        assert ((winding * outward).sum(axis=1) > 0).all()
        assert ((cube[..., 3:6].mean(axis=1) * outward).sum(axis=1) > 0).all()


def test_bones_place_a_skin_whatever_its_own_node_says():
    glb, is_top = Glb(), CORNERS[:, 1:2] > 0
    joints, weights = (
        (is_top * (1, 0, 0, 0)).astype("u1"),
        np.tile(np.float32((1, 0, 0, 0)), (8, 1)),
    )
    bones = [glb.root(scale=[0.01] * 3), glb.root(translation=[2, 3, 0])]
    bind = glb.array(np.float32([np.diag((100, 100, 100, 1)), np.eye(4)]).reshape(2, 16))
    skin = glb.add("skins", joints=bones, inverseBindMatrices=bind)
    glb.root(mesh=glb.cube(JOINTS_0=joints, WEIGHTS_0=weights), skin=skin, scale=[9, 1, 1])
    assert_same_points(triangles(glb)[0], CORNERS + is_top * (2, 3, 0))


def test_vertex_colours_are_linear_and_multiply_the_material_s():
    glb = Glb()
    glb.root(mesh=glb.cube((1, 0.5, 0), COLOR_0=np.full((8, 4), 2**15, "<u2")))
    assert abs(triangles(glb)[1] - (188, 137, 0, 255)).max() <= 2


@pytest.mark.parametrize(("mode", "has_holes"), [("OPAQUE", 0), ("MASK", 1), ("BLEND", 1)])
def test_a_picture_keeps_its_place_and_its_holes(mode, has_holes):
    glb, alpha = Glb(), 255 * (QUARTERS[..., 2] == 0)
    glb.root(mesh=glb.cube(image=png(np.dstack([QUARTERS, alpha])), material={"alphaMode": mode}))
    ((vertices, _, picture, is_cutout, _),) = read_model(bytes(glb))
    np.testing.assert_allclose(vertices[:, 6:], vertices[:, 0:3:2] + 0.5)
    found = np.asarray(Image.open(io.BytesIO(picture)).convert("RGBA"), int)[16::32, 16::32]
    assert abs(found[..., :3] - QUARTERS[16::32, 16::32]).max() < 4
    assert is_cutout == has_holes
    assert found[..., 3].tolist() == [[255, 255], [255 * (not has_holes), 255]]


def textured():
    (glb := Glb()).root(mesh=glb.cube(image=png(QUARTERS), NORMAL=CORNERS), scale=[1, 2, 1])
    return glb


def many(name, count):
    glb = textured()
    for _ in range(count):
        glb.root(mesh=0 if name == "nodes" else glb.cube(image=png(QUARTERS)))
    return bytes(glb)


def changed(path, value):
    *outer, last = path
    part = (glb := textured()).tree
    for name in outer:
        part = part[name]
    part[last] = value
    return bytes(glb)


REFUSALS = {
    "glTF Binary": json.dumps(textured().tree).encode(),
    "as glTF 2.0": b"glTF\1" + block()[5:],
    "cut short": block()[:-9],
    "Compression off": changed(["extensionsRequired"], ["KHR_draco_mesh_compression"]),
    "Images set to": changed(["extensionsRequired"], ["KHR_texture_basisu"]),
    "GPU Instances off": changed(["extensionsUsed"], ["EXT_mesh_gpu_instancing"]),
    "no triangles": changed(["meshes", 0, "primitives", 0, "mode"], 1),
    "sparse": changed(["accessors", 0, "sparse"], {}),
    "108,012 triangles.*Decimate": many("nodes", 9000),
    "Join them": many("nodes", 10_001),
    "Bake them": many("materials", 16),
    "too much else": changed(["accessors", 0, "count"], 10**9),
    "smaller PNG or JPEG": block(image=png(np.zeros((1, 8193)))),
    "cannot be read": block(image=png(QUARTERS, "EPS")),
    "damaged": changed(["nodes", 0, "children"], [0]),
}


@pytest.mark.parametrize("advice", REFUSALS)
def test_a_refusal_names_the_file_and_what_to_change(advice, tmp_path):
    (tmp_path / "hut.glb").write_bytes(REFUSALS[advice])
    with pytest.raises(ValueError, match=f"hut.glb: .*{advice}"):
        pg.embed_model(tmp_path / "hut.glb")


def test_a_model_opens_no_other_file(tmp_path, monkeypatch):
    (other := tmp_path / "other.png").write_bytes(png(QUARTERS))
    opened = []
    sys.addaudithook(
        lambda event, facts: event == "open" and facts[0] == str(other) and opened.append(1)
    )
    monkeypatch.chdir(tmp_path)
    for uri in (str(other), other.name, other.as_uri()):
        for path in (["images"], ["buffers"]):
            with pytest.raises(ValueError, match="is not opened"):
                read_model(changed(path, [{"uri": uri}]))
    assert not opened


def places_in(part, path=()):
    for name, inner in part.items() if isinstance(part, dict) else enumerate(part):
        yield *path, name
        if isinstance(inner, dict | list):
            yield from places_in(inner, (*path, name))


def test_a_damaged_file_is_refused_or_gives_a_model_that_a_recipe_takes():
    dice, whole, read = random.Random(1), bytes(textured()), 0
    values = None, -1, 0, 1, 7, 2**40, 1e308, float("nan"), "", "x", [], [[]], {}, True
    places = list(places_in(textured().tree))
    files = [changed(dice.choice(places), copy.copy(dice.choice(values))) for _ in range(400)]
    for _ in range(200):
        at = dice.randrange(len(whole))
        files.append(whole[:at] + dice.randbytes(2) + whole[at + 2 :])
    for content in files:
        try:
            text = model.__wrapped__(content)
        except ValueError:
            continue
        read += bool(unpack_model.__wrapped__(text))
    assert 50 < read < 550


def test_variants_keep_their_order_and_are_at_most_eight():
    heights = [
        each[0].vertices[:, 1].max() for each in unpack_model(model(block(size=(4, 1, 1)), block()))
    ]
    assert heights == [0.25, 1]
    with pytest.raises(ValueError, match="number of files is 9"):
        model(*[block()] * 9)


def test_a_recipe_refuses_damaged_art_briefly_and_never_prints_it():
    content = zlib.decompress(base64.b64decode(text := model(block())))
    cut = (
        base64.b64encode(zlib.compress(content[:end])).decode() for end in range(1, len(content), 7)
    )
    for bad in (*cut, text[:-8], "house.glb", texture(png(QUARTERS))):
        with pytest.raises(pg.RecipeError, match="embed_model") as error:
            pg.Recipe(art={"house": bad})
        assert len(str(error.value)) < 200
    assert text[:40] not in repr(
        pg.Recipe(art={"house": text}, props=[{"name": "a", "model": text}])
    )


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TGA", "BMP", "TIFF"])
def test_a_texture_keeps_its_colours_and_its_way_up(kind):
    found = unpack_texture(texture(png(QUARTERS, kind)))[128::256, 128::256]
    assert abs(found - QUARTERS[16::32, 16::32]).max() < 6
