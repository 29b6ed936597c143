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
from playground.core.text import tr
from playground.engines import meshes
from playground.engines.axes import GLTF
from playground.engines.bundle import Bundle
from playground.engines.landscape import Landscape
from playground.images import ramp
from playground.objects.kinds import Kind, kinds_of
from playground.objects.model import Objects, Shape
from playground.render import solids
from playground.render.canvas import Canvas
from playground.render.ground import unlit_ground
from playground.render.relief import unpacked
from playground.render.scenery import Scenery
from playground.render.viewport import Viewport

_MOST_SAMPLES, _MOST_NODES = 4097**2, 500_000
_LARGEST_TEXTURE = 4096

Node = dict[str, Any]
Meshes = dict[str, tuple[meshes.Mesh, str]]
"""Each with its material, by name."""


def gltf(landscape: Landscape) -> Bundle:
    if (samples := landscape.shape[0] * landscape.shape[1]) > _MOST_SAMPLES:
        raise ValueError(
            tr(
                "This mesh would have {samples:,} vertices, but the limit for glTF is "
                "{limit:,}. Use a lower `tile_size`.",
                samples=samples,
                limit=_MOST_SAMPLES,
            )
        )
    world = landscape.world
    if (count := len(world.trees) + sum(map(len, world.props.values()))) > _MOST_NODES:
        raise ValueError(
            tr(
                "This map has {count:,} trees and props, but the limit for glTF is {limit:,}. Use "
                "a larger forest.radius, fewer props, or another target.",
                count=count,
                limit=_MOST_NODES,
            )
        )
    bundle = Bundle(landscape, GLTF, {"map.glb": partial(_scene, landscape)})
    for chunk in landscape.chunks():
        bundle.add_chunk(chunk, "map.glb", node=f"terrain{chunk.suffix}")
    bundle.steps += [
        "Import map.glb at a scale of 1. It is in metres from the north-west corner: x east, y up "
        "and z south.",
        "Trees, props and houses are nodes that share a few meshes, so replacing a mesh replaces "
        "them all. Entrances, starts, plain resources and flags are empty nodes.",
    ]
    return bundle


def _scene(landscape: Landscape) -> Iterator[bytes]:
    """trimesh writes the meshes. Nodes are written here, since it holds kilobytes for each."""
    world, scenery = landscape.world, _scenery(landscape)
    objects = {kind: kind.place(world) for kind in kinds_of(world.recipe)}
    shapes = {
        name: (mesh, "palette")
        for kind, each in objects.items()
        for name, mesh in _object_meshes(landscape, kind, each).items()
    }
    content = _meshes_file(scenery | shapes, landscape)
    (length,) = struct.unpack_from("<I", content, 12)
    tree, buffers = json.loads(content[20 : 20 + length]), content[20 + length :]
    numbers = {mesh["name"]: number for number, mesh in enumerate(tree["meshes"])}

    def text() -> Iterator[bytes]:
        roots: list[Node] = [{"name": name, "mesh": numbers[name]} for name in scenery]
        first = len(roots) + len(objects)
        for kind, each in objects.items():
            children = range(first, first := first + len(each.points))
            roots.append({"name": kind.group, **({"children": list(children)} if children else {})})
        nodes = chain(roots, *(_nodes(landscape, *each, numbers) for each in objects.items()))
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
    if ice := meshes.ice_mesh(world):
        scenery["ice"] = ice, "palette"
    for name, boxes, colour in (
        ("bridges", solids.bridges(world), "timber"),
        ("quays", solids.quays(world), "timber"),
        ("fords", solids.stepping_stones(world), "stone"),
    ):
        if len(boxes.centres):
            scenery[name] = meshes.boxes_mesh(boxes, slice(None), np.zeros(3), colour), "palette"
    return scenery


def _mesh_name(kind: Kind, label: str) -> str:
    if kind.shape is Shape.PROP:
        return f"{kind.name} ({label})"
    return {Shape.CROWN: label, Shape.RING: f"{kind.name} {label}"}.get(kind.shape, kind.name)


def _object_meshes(landscape: Landscape, kind: Kind, objects: Objects) -> dict[str, meshes.Mesh]:
    if kind.shape is Shape.MARKER or not len(objects.points):
        return {}
    if kind.shape is Shape.CROWN:
        species = (objects.variant_names[each] for each in np.unique(objects.variants))
        return {name: meshes.tree_mesh(name) for name in species}
    if kind.shape is Shape.HOUSE:
        return {kind.name: meshes.house_mesh()}
    if kind.shape is Shape.PROP:
        mesh = meshes.prop_mesh(landscape.world.recipe, kind.name)
        return {_mesh_name(kind, objects.variant_names[objects.variants[0]]): mesh}
    stones = solids.stones(landscape.world)
    firsts = np.cumsum([0, *landscape.world.rings.standing.sum(axis=1)])
    feet = meshes.on_ground(landscape, objects.points)
    return {
        _mesh_name(kind, label): meshes.boxes_mesh(
            stones, slice(firsts[ring], firsts[ring + 1]), foot, "stone"
        )
        for ring, label, foot in zip(objects.variants, objects.labels, feet, strict=True)
        if firsts[ring] < firsts[ring + 1]
    }


def _meshes_file(named: Meshes, landscape: Landscape) -> bytes:
    # Imported late, since only this target needs it.
    import trimesh
    from trimesh.visual.material import PBRMaterial

    def matt(name: str, picture: np.ndarray) -> Any:
        texture = Image.fromarray(picture[..., :3])
        return PBRMaterial(name, baseColorTexture=texture, metallicFactor=0, roughnessFactor=1)

    world, colours = landscape.world, meshes.palette(landscape.world.recipe)
    size = min(max(2 * max(landscape.shape) - 2, 1024), _LARGEST_TEXTURE)
    canvas = Canvas(world, Viewport.whole(world.recipe.extent, size))
    palette = ramp(colours, np.linspace(0, 1, len(colours))[None]).repeat(4, axis=1)
    materials = {
        "ground": matt("ground", unpacked(unlit_ground(Scenery(world, canvas)))),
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


def _nodes(
    landscape: Landscape, kind: Kind, objects: Objects, numbers: dict[str, int]
) -> Iterator[Node]:
    """`numbers` are those of the meshes, by name."""
    counter = count(1)
    for part in objects.in_parts():
        columns_first = _matrices(landscape, kind.shape, part).swapaxes(1, 2).reshape(-1, 16)
        for label, matrix in rows_of(part.labels, columns_first):
            node = {"name": f"{kind.name} {next(counter)}", "matrix": matrix}
            mesh = _mesh_name(kind, label)
            yield node | {"mesh": numbers[mesh]} if mesh in numbers else node


def _matrices(landscape: Landscape, shape: Shape, objects: Objects) -> Floats:
    """A mesh that is shared is turned and sized by each node. A ring's mesh is its own."""
    matrices = np.tile(np.eye(4), (len(objects.points), 1, 1))
    matrices[:, :3, 3] = meshes.on_ground(landscape, objects.points)
    if shape not in (Shape.RING, Shape.MARKER):
        turn = np.radians(GLTF.turned(objects.headings))
        matrices[:, 0, 0] = matrices[:, 2, 2] = np.cos(turn)
        matrices[:, 0, 2], matrices[:, 2, 0] = np.sin(turn), -np.sin(turn)
        matrices[:, :3, :3] *= objects.sizes[:, None, [0, 2, 1]]
    return matrices
