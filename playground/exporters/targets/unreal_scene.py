"""The level with no ground, as a glTF scene for the default settings of Unreal's importer.

A node named UCX_ and then another node's name becomes a convex hull of that node's mesh. A mesh
with no such node gets one hull round all of it, so what is not solid gets a tiny buried hull.
Every mesh is built for Nanite, which draws nothing translucent, so the water is opaque.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from tempfile import TemporaryFile

import numpy as np

from playground.core.arrays import Floats
from playground.core.images import encode_png
from playground.exporters.content.landscape import Landscape
from playground.exporters.content.placement import matrices_of, node_matrices
from playground.exporters.formats.glb import Entry, Glb
from playground.exporters.level.scene import fits_a_scene
from playground.recipe.sections.lists import file_names
from playground.scene.instances import Instances, instances_of
from playground.scene.meshes import Mesh, box, palette
from playground.scene.objects import Objects, Shape
from playground.scene.scenery import StaticMesh, static_meshes

_BATCH = 2048
# In metres.
_SHEET_THICKNESS, _DUMMY_DEPTH = 0.5, 10
_BOX, _DUMMY_HULL = box(0, 1), box((0, -1, 0), 0.05)


def scene_file(landscape: Landscape, is_separate: bool) -> Iterator[bytes | float]:
    world = landscape.world
    pieces = list(static_meshes(world.pipeline))
    groups = [each for each in instances_of(world.pipeline) if fits_a_scene(world, each)]
    titles = [each.name for each in pieces] + [each.name for each in groups]
    # With a prefix, no name of the user's can pass for a hull's.
    names = (f"SM_{name}" for name in file_names(titles))
    with TemporaryFile() as buffer:
        scene = _Scene(landscape, Glb(buffer))
        for piece, name in zip(pieces, names, strict=False):
            scene.add_piece(piece, f"{name}_1")
        for done, (group, name) in enumerate(zip(groups, names, strict=True)):
            yield done / len(groups)
            if not group.model:
                scene.add_nodes(group, f"{group.name} ")
            elif is_separate:
                scene.add_each(group, name)
            else:
                scene.add_batches(group, name)
        yield from scene.pieces()


class _Scene:
    def __init__(self, landscape: Landscape, glb: Glb) -> None:
        self._landscape, self._glb = landscape, glb
        colours = {"baseColorTexture": glb.add_texture("palette", encode_png(palette()), "png")}
        water = glb.add_material("water", colours | {"roughnessFactor": 0.2}, doubleSided=True)
        self._materials = {"palette": glb.add_material("palette", colours), "water": water}
        self._shown: dict[str, list[Iterator[Entry]]] = defaultdict(list)
        self._hulls: list[Iterator[Entry]] = []

    def add_piece(self, piece: StaticMesh, name: str) -> None:
        self._add_in_place("scenery", name, piece.mesh, piece.material)
        hulls = _convex_pieces(piece.mesh) if piece.is_solid else [self._dummy_hull()]
        self._hulls += [iter([self._hull(name, each)]) for each in hulls]

    def add_nodes(self, group: Instances, prefix: str, **entry: int) -> None:
        nodes = enumerate(self._placed(group, group.objects), 1)
        named = ({"name": f"{prefix}{number}", **entry, **node} for number, node in nodes)
        self._shown[group.kind.group].append(named)

    def add_each(self, group: Instances, stem: str) -> None:
        """A node for each object. They share one mesh, so only the first needs hulls."""
        name, first = f"{stem}_1", group.objects.where(slice(1))
        mesh = self._glb.add_mesh(name, group.shared_mesh(), self._materials["palette"])
        self.add_nodes(group, f"{stem}_", mesh=mesh)
        for hull in _hulls_of(group) or [_DUMMY_HULL]:
            self._add_hulls(name, hull, group, first)

    def add_batches(self, group: Instances, stem: str) -> None:
        hulls = _hulls_of(group)
        for number, objects in enumerate(group.objects.batches(_BATCH), 1):
            name = f"{stem}_{number}"
            matrices = matrices_of(self._landscape, group.kind.shape, objects)
            mesh = Mesh.joined(
                part.mesh.copies(matrices, group.colours(part, objects)) for part in group.model
            )
            self._add_in_place(group.kind.group, name, mesh, "palette")
            for hull in hulls:
                self._add_hulls(name, hull, group, objects)
            if not hulls:
                self._hulls.append(iter([self._hull(name, self._dummy_hull())]))

    def pieces(self) -> Iterator[bytes]:
        """The importer looks for each hull's node from the start, so the hulls come last."""
        shown = {name: chain(*nodes) for name, nodes in self._shown.items()}
        return self._glb.pieces(shown | {"collision hulls": chain(*self._hulls)})

    def _add_in_place(self, parent: str, name: str, mesh: Mesh, material: str) -> None:
        number = self._glb.add_mesh(name, mesh, self._materials[material])
        self._shown[parent].append(iter([{"name": name, "mesh": number}]))

    def _add_hulls(self, name: str, hull: Mesh, group: Instances, objects: Objects) -> None:
        shared = self._hull(name, hull)
        self._hulls.append(shared | node for node in self._placed(group, objects))

    def _hull(self, name: str, mesh: Mesh) -> Entry:
        """The importer goes by the mesh's name if nodes share it. A number after the name would
        cost it a search of the whole scene for each."""
        name = f"UCX_{name}"
        return {"name": name, "mesh": self._glb.add_mesh(name, mesh, self._materials["palette"])}

    def _dummy_hull(self) -> Mesh:
        return _DUMMY_HULL.moved((0, self._landscape.height_range[0] - _DUMMY_DEPTH, 0))

    def _placed(self, group: Instances, objects: Objects) -> Iterator[Entry]:
        matrices = node_matrices(self._landscape, group.kind.shape, objects)
        return ({"matrix": matrix} for matrix in matrices)


def _hulls_of(group: Instances) -> list[Mesh]:
    """A hull for each solid part. A ruin is an arch, so each of its stones gets its own."""
    solid = [part.mesh for part in group.model if part.is_solid]
    return [*chain(*map(_convex_pieces, solid))] if group.kind.shape is Shape.RING else solid


def _convex_pieces(mesh: Mesh) -> list[Mesh]:
    """Each box of a mesh of boxes, or a slab under each square of a mesh that is level."""
    if (mesh.normals[:, 1] == 1).all():
        return [_slab(corners) for corners in mesh.vertices.reshape(-1, 4, 3)]
    boxes = (each.reshape(-1, *_BOX.vertices.shape) for each in (mesh.vertices, mesh.normals))
    return [
        replace(_BOX, vertices=vertices, normals=normals)
        for vertices, normals in zip(*boxes, strict=True)
    ]


def _slab(corners: Floats) -> Mesh:
    down = np.array([0, _SHEET_THICKNESS / 2, 0])
    return box(corners.mean(axis=0) - down, np.ptp(corners, axis=0) / 2 + down)
