"""The triangles of a glTF file's scene, each where its node or its bones put it."""

import io
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.images import as_fractions
from playground.importers.models import checking, painting
from playground.importers.models.checking import Tree


class Primitive(NamedTuple):
    corners: Floats
    """Shape (triangles, 3, 8): a position, a normal and a place in its picture."""
    colours: Floats
    """Each triangle's, in linear RGB."""
    material: int
    """Its place among the file's materials, or −1."""
    image: Any


class _Use(NamedTuple):
    """One node's showing of a primitive."""

    number: int
    node: Tree
    primitive: Tree


def load(tree: Tree, rest: bytes) -> Iterator[Primitive]:
    """Trimesh decodes the arrays and pictures. Its scenes ignore bones, so nodes are read here."""
    checking.check_needs(tree)
    matrices, uses = _matrices(tree), list[_Use]()
    for number in matrices:
        if "mesh" in (node := tree["nodes"][number]):
            uses += (
                _Use(number, node, each) for each in tree["meshes"][node["mesh"]]["primitives"]
            )
            checking.check_objects(len(uses))
    counts = [checking.triangles_in(tree, use.primitive) for use in uses]
    checking.check_triangles(sum(counts))
    uses = [use for use, count in zip(uses, counts, strict=True) if count]
    meshes = _decoded(_only(uses, tree), rest)
    for place, use in enumerate(uses):
        mesh = meshes[str(place)]
        faces, given = np.asarray(mesh["faces"]), mesh.get("vertex_attributes", {})
        if "_JOINTS" in given:
            bones = np.array([matrices[at] for at in tree["skins"][use.node["skin"]]["joints"]])
            placing = _skinning(bones, given, faces)
        else:
            placing = matrices[use.number][None, None]
        corners, colours = _placed(mesh["vertices"], faces, given, placing)
        image = mesh["visual"].material.baseColorTexture
        yield Primitive(corners, colours, use.primitive.get("material", -1), image)


def _matrices(tree: Tree) -> dict[int, Floats]:
    """For each node of the scene, from its own space to the scene's."""
    scenes, found = tree.get("scenes") or [{}], dict[int, Floats]()
    waiting = [(number, np.eye(4)) for number in scenes[tree.get("scene", 0)].get("nodes", ())]
    while waiting:
        number, above = waiting.pop()
        if number in found:
            raise LookupError("a node has two parents")
        node = tree["nodes"][number]
        found[number] = above @ _own_matrix(node)
        checking.check_objects(len(found))
        waiting += [(child, found[number]) for child in node.get("children", ())]
    return found


def _own_matrix(node: Tree) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], np.float64).reshape(4, 4).T
    x, y, z, w = np.array(node.get("rotation", (0, 0, 0, 1)), np.float64)
    matrix, cross = np.eye(4), np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix[:3, :3] += 2 * (w * cross + cross @ cross) / (x * x + y * y + z * z + w * w)
    matrix[:3, :3] *= node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def _only(uses: list[_Use], tree: Tree) -> Tree:
    """A file with a mesh for each use, and nothing that they do not need.

    Trimesh hands over an attribute as it is only if its name starts with _.
    """
    accessors, materials, meshes = dict[int, int](), dict[int, int](), []
    for place, (_, node, primitive) in enumerate(uses):
        material = primitive.get("material", -1)
        _, texture = painting.base_colour(painting.material_at(tree, material))
        names = {"POSITION": "POSITION", "_NORMAL": "NORMAL", "_COLOUR": "COLOR_0"}
        names["_UV"] = f"TEXCOORD_{painting.uv_set(texture)}" if texture else ""
        given = primitive["attributes"]
        arrays = {new: given[old] for new, old in names.items() if old in given}
        if "skin" in node and "JOINTS_0" in given:
            arrays |= {"_JOINTS": given["JOINTS_0"], "_WEIGHTS": given["WEIGHTS_0"]}
            if (bind := tree["skins"][node["skin"]].get("inverseBindMatrices")) is not None:
                arrays["_BIND"] = bind
        own = {
            "attributes": {
                name: accessors.setdefault(at, len(accessors)) for name, at in arrays.items()
            },
            "material": materials.setdefault(material, len(materials)),
            "mode": primitive.get("mode", 4),
        }
        if "indices" in primitive:
            own["indices"] = accessors.setdefault(primitive["indices"], len(accessors))
        meshes.append({"name": str(place), "primitives": [own]})
    needed = [tree["accessors"][at] for at in accessors]
    checking.check_arrays(needed, tree["bufferViews"])
    textures = (painting.base_colour(painting.material_at(tree, at))[1] for at in materials)
    return {
        **{name: tree.get(name, []) for name in ("buffers", "bufferViews", "images", "textures")},
        "asset": {"version": "2.0"},
        "accessors": needed,
        "materials": [{"baseColorTexture": each} if each else {} for each in textures],
        "meshes": meshes,
    }


def _decoded(tree: Tree, rest: bytes) -> dict[str, Any]:
    # Imported late, since it takes half a second.
    from trimesh.exchange.gltf import load_glb
    from trimesh.resolvers import ZipResolver

    file = io.BytesIO(checking.joined(tree, rest))
    return dict(load_glb(file, resolver=ZipResolver({}))["geometry"])


def _skinning(bones: Floats, given: dict[str, Any], faces: np.ndarray) -> Floats:
    """A matrix for each corner, in the pose that the file was saved in."""
    if "_BIND" in given:
        bones = bones @ given["_BIND"].reshape(-1, 4, 4)[: len(bones)].swapaxes(1, 2)
    joints, weights = given["_JOINTS"][faces], as_fractions(given["_WEIGHTS"][faces])
    weights = weights / weights.sum(axis=2, keepdims=True)
    return np.asarray(sum(bones[joints[..., at]] * weights[..., at, None, None] for at in range(4)))


def _placed(
    vertices: Floats, faces: np.ndarray, given: dict[str, Any], matrices: Floats
) -> tuple[Floats, Floats]:
    """The corners and colours of a `Primitive`. There is one matrix, or one for each corner."""
    linear = matrices[..., :3, :3]
    points = (linear @ vertices[faces][..., None])[..., 0] + matrices[..., :3, 3]
    # A mirrored node turns its triangles inside out.
    sign = -1 if np.linalg.det(linear[0, 0]) < 0 else 1
    flat = sign * np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    normals = np.broadcast_to(flat[:, None], points.shape)
    if "_NORMAL" in given:
        cofactors = np.cross(np.roll(linear, -1, axis=-2), np.roll(linear, -2, axis=-2))
        smooth = sign * (cofactors @ given["_NORMAL"][faces][..., None])[..., 0]
        normals = np.where(np.linalg.norm(smooth, axis=2, keepdims=True) > 0, smooth, normals)
    normals = normals / np.linalg.norm(normals, axis=2, keepdims=True)
    uvs = as_fractions(given["_UV"][faces]) if "_UV" in given else np.zeros((*faces.shape, 2))
    colours = np.ones((len(faces), 3))
    if "_COLOUR" in given:
        colours *= as_fractions(given["_COLOUR"][faces, :3]).mean(axis=1)
    has_area = flat.any(axis=1)
    return np.dstack([points, normals, uvs])[has_area, ::sign], colours[has_area]
