"""glTF: one scene with textured ground, water, and a node for everything on them."""

import json
import struct
from collections.abc import Iterator
from functools import partial
from itertools import chain, count
from typing import Any

import numpy as np
from PIL import Image

from playground.core.arrays import Floats
from playground.core.tables import json_pieces, rows_of
from playground.engines import meshes
from playground.engines.axes import GLTF
from playground.engines.bundle import Bundle
from playground.engines.landscape import Landscape
from playground.engines.objects import Objects, all_objects
from playground.images import ramp
from playground.render import solids
from playground.render.canvas import Canvas
from playground.render.relief import unpacked
from playground.render.viewport import Viewport
from playground.render.views import bare_ground
from playground.scatter.forest import SPECIES

_MOST_SAMPLES, _MOST_NODES = 4097**2, 500_000
_LARGEST_TEXTURE = 4096

Node = dict[str, Any]
Meshes = dict[str, tuple[meshes.Mesh, str]]
"""Each with its material, by name."""


def gltf(landscape: Landscape) -> Bundle:
    if (samples := landscape.shape[0] * landscape.shape[1]) > _MOST_SAMPLES:
        raise ValueError(
            f"This mesh would have {samples:,} vertices, but the limit for glTF is "
            f"{_MOST_SAMPLES:,}. Use a lower tile_size."
        )
    if (trees := len(landscape.world.trees)) > _MOST_NODES:
        raise ValueError(
            f"This map has {trees:,} trees, but the limit for glTF is {_MOST_NODES:,}. Use a "
            "larger forest.radius, or another target."
        )
    bundle = Bundle(landscape, GLTF, {"map.glb": partial(_scene, landscape)})
    for chunk in landscape.chunks():
        bundle.add_chunk(chunk, "map.glb", node=f"terrain{chunk.suffix}")
    bundle.steps += [
        "Import map.glb at a scale of 1. It is in metres from the north-west corner: x east, y up "
        "and z south.",
        "Trees and houses are nodes that share a few meshes, so replacing a mesh replaces them "
        "all. Entrances, starts, resources and flags are empty nodes.",
    ]
    return bundle


def _scene(landscape: Landscape) -> Iterator[bytes]:
    """trimesh writes the meshes. Nodes are written here, since it holds kilobytes for each."""
    objects, scenery = all_objects(landscape.world), _scenery(landscape)
    content = _meshes_file(scenery | _object_meshes(landscape, objects), landscape)
    (length,) = struct.unpack_from("<I", content, 12)
    tree, buffers = json.loads(content[20 : 20 + length]), content[20 + length :]
    numbers = {mesh["name"]: number for number, mesh in enumerate(tree["meshes"])}

    def text() -> Iterator[bytes]:
        roots: list[Node] = [{"name": name, "mesh": numbers[name]} for name in scenery]
        first = len(roots) + len(objects)
        for each in objects:
            children = range(first, first := first + len(each.points))
            roots.append(
                {"name": f"{each.kind}s", **({"children": list(children)} if children else {})}
            )
        nodes = chain(roots, *(_nodes(landscape, each, numbers) for each in objects))
        return json_pieces(tree | {"scenes": [{"nodes": list(range(len(roots)))}], "nodes": nodes})

    # The header gives the text's length, so the text is made twice rather than kept.
    length = sum(map(len, text()))
    padding = b" " * (-length % 4)
    length += len(padding)
    yield struct.pack("<4sIII4s", b"glTF", 2, 20 + length + len(buffers), length, b"JSON")
    yield from chain(text(), [padding, buffers])


def _scenery(landscape: Landscape) -> Meshes:
    """What lies in the map's own axes."""
    world = landscape.world
    scenery: Meshes = {
        f"terrain{chunk.suffix}": (meshes.ground_mesh(landscape, chunk), "ground")
        for chunk in landscape.chunks()
    }
    if water := meshes.water_mesh(world):
        scenery["water"] = water, "water"
    if len((bridges := solids.bridges(world)).centres):
        scenery["bridges"] = (
            meshes.boxes_mesh(bridges, slice(None), np.zeros(3), "timber"),
            "palette",
        )
    return scenery


def _object_meshes(landscape: Landscape, objects: list[Objects]) -> Meshes:
    world = landscape.world
    found = {
        SPECIES[kind]: meshes.tree_mesh(SPECIES[kind]) for kind in np.unique(world.forest.species)
    }
    if len(world.houses):
        found["house"] = meshes.house_mesh()
    (ruins,) = (each for each in objects if each.kind == "ruin")
    stones, firsts = solids.stones(world), np.cumsum([0, *world.rings.standing.sum(axis=1)])
    for label, foot in zip(ruins.variants, meshes.on_ground(landscape, ruins.points), strict=True):
        own = slice(firsts[int(label) - 1], firsts[int(label)])
        if own.start < own.stop:
            found[f"ruin {label}"] = meshes.boxes_mesh(stones, own, foot, "stone")
    return {name: (mesh, "palette") for name, mesh in found.items()}


def _meshes_file(named: Meshes, landscape: Landscape) -> bytes:
    # Imported late, since only this target needs it.
    import trimesh
    from trimesh.visual.material import PBRMaterial

    def matt(name: str, picture: np.ndarray) -> Any:
        texture = Image.fromarray(picture[..., :3])
        return PBRMaterial(name, baseColorTexture=texture, metallicFactor=0, roughnessFactor=1)

    world, colours = landscape.world, tuple(meshes.PALETTE.values())
    size = min(max(2 * max(landscape.shape) - 2, 1024), _LARGEST_TEXTURE)
    canvas = Canvas(world, Viewport.whole(world.recipe.extent, size))
    palette = ramp(colours, np.linspace(0, 1, len(colours))[None]).repeat(4, axis=1)
    materials = {
        "ground": matt("ground", unpacked(bare_ground(canvas))),
        "palette": matt("palette", palette),
        "water": PBRMaterial(
            "water",
            baseColorFactor=(16, 72, 124, 205),
            alphaMode="BLEND",
            metallicFactor=0,
            roughnessFactor=0.15,
            doubleSided=True,
        ),
    }
    scene = trimesh.Scene()
    for name, (mesh, material) in named.items():
        visual = trimesh.visual.TextureVisuals(mesh.texture_places, materials[material])
        geometry = trimesh.Trimesh(
            mesh.vertices, mesh.faces, vertex_normals=mesh.normals, visual=visual, process=False
        )
        scene.add_geometry(geometry, geom_name=name)
    return bytes(scene.export(file_type="glb"))


def _nodes(landscape: Landscape, objects: Objects, numbers: dict[str, int]) -> Iterator[Node]:
    """`numbers` are those of the meshes, by name."""
    kind, counter = objects.kind, count(1)
    for part in objects.in_parts():
        columns_first = _matrices(landscape, part).swapaxes(1, 2).reshape(-1, 16)
        for variant, matrix in rows_of(part.variants, columns_first):
            node = {"name": f"{kind} {next(counter)}", "matrix": matrix}
            mesh = {"tree": variant, "house": "house", "ruin": f"ruin {variant}"}.get(kind)
            yield node | {"mesh": numbers[mesh]} if mesh in numbers else node


def _matrices(landscape: Landscape, objects: Objects) -> Floats:
    """Trees and houses are turned and sized by their nodes. A ruin's mesh is its own."""
    matrices = np.tile(np.eye(4), (len(objects.points), 1, 1))
    matrices[:, :3, 3] = meshes.on_ground(landscape, objects.points)
    if objects.kind in ("tree", "house"):
        turn = np.radians(GLTF.turned(objects.headings))
        matrices[:, 0, 0] = matrices[:, 2, 2] = np.cos(turn)
        matrices[:, 0, 2], matrices[:, 2, 0] = np.sin(turn), -np.sin(turn)
        matrices[:, :3, :3] *= objects.sizes[:, None, [0, 2, 1]]
    return matrices
