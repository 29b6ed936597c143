"""The level with no ground, as a glTF scene for the default settings of Unreal's importer.

A node named UCX_ and then another node's name becomes a convex hull of that node's mesh. A mesh
with no such node gets one hull round all of it, so what is not solid gets a tiny buried hull.
Every mesh is built for Nanite, which draws nothing translucent, so the water is opaque.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from tempfile import TemporaryFile

import numpy as np

from playground.core.arrays import Floats
from playground.exporters.content.landscape import Landscape
from playground.exporters.content.placement import empty_kinds, node_places
from playground.exporters.formats.glb import Entry, Glb
from playground.recipe.sections.lists import file_names
from playground.scene.instances import Instances
from playground.scene.meshes import Mesh, box
from playground.scene.models.model import PALETTE
from playground.scene.water import StaticMesh, static_meshes

# In metres.
_SHEET_THICKNESS, _DUMMY_DEPTH = 0.5, 10
_DUMMY_HULL = box((0, -1, 0), 0.05)


def scene_file(landscape: Landscape) -> Iterator[bytes | float]:
    pieces, groups = list(static_meshes(landscape.world.pipeline)), landscape.instances
    models = (landscape.model_names.of(each.look, each.variant) for each in groups)
    # With a prefix, no name of the user's can pass for a hull's. A model that two groups share
    # gets two meshes, since only one of them may be solid.
    names = (f"SM_{name}" for name in file_names([*(each.name for each in pieces), *models]))
    with TemporaryFile() as buffer:
        scene = _Scene(Glb(buffer), landscape.height_range[0] - _DUMMY_DEPTH)
        for piece, name in zip(pieces, names, strict=False):
            scene.add_piece(piece, f"{name}_1")
        for done, (group, name) in enumerate(zip(groups, names, strict=True)):
            yield done / len(groups)
            scene.add_instances(group, name)
        for kind, matrices in empty_kinds(landscape):
            scene.add_nodes(kind.group, f"{kind.name} ", matrices)
        yield from scene.pieces()


class _Scene:
    def __init__(self, glb: Glb, buried: float) -> None:
        """`buried` is a height under all the ground."""
        self._glb, self._buried = glb, buried
        self._shown: dict[str, list[Iterator[Entry]]] = defaultdict(list)
        self._hulls: list[Entry] = []

    def add_piece(self, piece: StaticMesh, name: str) -> None:
        glb, material = self._glb, self._glb.material(PALETTE)
        if piece.material == "water":
            surface = {"baseColorTexture": glb.texture_of(PALETTE), "roughnessFactor": 0.2}
            material = glb.add_material("water", surface, doubleSided=True)
        node = {"name": name, "mesh": glb.add_mesh(name, piece.mesh, material)}
        self._shown["scenery"].append(iter([node]))
        hulls = _slabs(piece.mesh) if piece.is_solid else [_DUMMY_HULL.moved((0, self._buried, 0))]
        self._hulls += [self._hull(name, each) for each in hulls]

    def add_nodes(self, group: str, prefix: str, matrices: Floats, **entry: int) -> None:
        places = enumerate(node_places(matrices), 1)
        named = ({"name": f"{prefix}{number}", **entry, **place} for number, place in places)
        self._shown[group].append(named)

    def add_instances(self, each: Instances, stem: str) -> None:
        """They share one mesh, so only the first needs a hull."""
        name, solid = f"{stem}_1", each.model.solid if each.is_solid else None
        mesh = self._glb.model(name, each.model.parts)
        self.add_nodes(each.group, f"{stem}_", each.matrices, mesh=mesh)
        (first,) = node_places(each.matrices[:1])
        self._hulls.append(self._hull(name, solid or _DUMMY_HULL) | first)

    def pieces(self) -> Iterator[bytes]:
        """The importer looks for each hull's node from the start, so the hulls come last."""
        shown: dict[str, Iterator[Entry]] = {
            name: chain(*nodes) for name, nodes in self._shown.items()
        }
        return self._glb.pieces(shown | {"collision hulls": iter(self._hulls)})

    def _hull(self, name: str, mesh: Mesh) -> Entry:
        """The importer goes by the mesh's name if nodes share it. A number after the name would
        cost it a search of the whole scene for each."""
        name = f"UCX_{name}"
        return {"name": name, "mesh": self._glb.add_mesh(name, mesh, self._glb.material(PALETTE))}


def _slabs(level: Mesh) -> list[Mesh]:
    """One under each of its squares."""
    down = np.array([0, _SHEET_THICKNESS / 2, 0])
    return [
        box(corners.mean(axis=0) - down, np.ptp(corners, axis=0) / 2 + down)
        for corners in level.vertices.reshape(-1, 4, 3)
    ]
