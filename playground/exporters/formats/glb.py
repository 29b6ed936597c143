"""A binary glTF file, kept on disk as it grows: a library would hold all of it in memory."""

import struct
from collections.abc import Iterable, Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from playground.core.cancelling import checkpoint
from playground.core.lazy import cached_property
from playground.core.tables import json_pieces
from playground.scene.meshes import Mesh
from playground.scene.models.model import Material, Part

Entry = dict[str, Any]

_COMPONENTS = {"uint16": 5123, "uint32": 5125, "float32": 5126}
_VERTICES, _INDICES, _CLAMP, _REPEAT = 34962, 34963, 33071, 10497
_MAX_UINT16 = 2**16 - 1
_PIECE = 2**20


class Glb:
    def __init__(self, buffer: IO[bytes]) -> None:
        """`buffer` is an empty file to keep the arrays in."""
        self._buffer = buffer
        self._lists: dict[str, list[Entry]] = {}
        self._textures: dict[str, Entry] = {}
        self._materials: dict[Material, int] = {}
        self._models: dict[str, int] = {}

    def add_material(self, name: str, surface: Entry, **more: Any) -> int:
        surface = {"metallicFactor": 0, **surface}
        return self._add("materials", {"name": name, "pbrMetallicRoughness": surface, **more})

    def add_texture(self, name: str, content: bytes, kind: str, repeats: bool = False) -> Entry:
        """`kind` is png or jpeg."""
        image = {"name": name, "mimeType": f"image/{kind}", "bufferView": self._add_view(content)}
        wrap = _REPEAT if repeats else _CLAMP
        sampler = {"magFilter": 9729, "minFilter": 9987, "wrapS": wrap, "wrapT": wrap}
        texture = {"source": self._add("images", image), "sampler": self._add("samplers", sampler)}
        return {"index": self._add("textures", texture)}

    def add_mesh(self, name: str, mesh: Mesh, material: int | None = None) -> int:
        """With no material it is invisible, and has no normals or UVs."""
        return self._add("meshes", {"name": name, "primitives": [self._primitive(mesh, material)]})

    def model(self, name: str, parts: Iterable[Part]) -> int:
        """The number of the mesh of this name, which is added the first time."""
        if name not in self._models:
            primitives = [self._primitive(mesh, self.material(own)) for mesh, own in parts]
            self._models[name] = self._add("meshes", {"name": name, "primitives": primitives})
        return self._models[name]

    def material(self, material: Material) -> int:
        """glTF knows no hour, so windows are dark."""
        if material not in self._materials:
            picture = self.texture_of(material)
            more: Entry = {"doubleSided": True} if material.is_two_sided else {}
            if material.is_cutout:
                more["alphaMode"] = "MASK"
            if material.glows == "always":
                more |= {"emissiveTexture": picture, "emissiveFactor": (1, 1, 1)}
            surface = {"baseColorTexture": picture}
            self._materials[material] = self.add_material(material.name, surface, **more)
        return self._materials[material]

    def texture_of(self, material: Material) -> Entry:
        if (name := material.picture_name) not in self._textures:
            repeats = bool(material.own_picture)
            self._textures[name] = self.add_texture(
                name, material.picture, material.ending, repeats
            )
        return self._textures[name]

    def _primitive(self, mesh: Mesh, material: int | None) -> Entry:
        vertices = mesh.vertices.astype(np.float32)
        # NumPy reduces a long row many times as quickly as a long column.
        axes = np.ascontiguousarray(vertices.T)
        bounds = {"min": axes.min(axis=1).tolist(), "max": axes.max(axis=1).tolist()}
        faces = mesh.faces.astype(np.uint16 if len(vertices) <= _MAX_UINT16 else np.uint32)
        attributes = {"POSITION": self._add_array(vertices, "VEC3", **bounds)}
        if material is not None:
            attributes |= {
                "NORMAL": self._add_array(mesh.normals.astype(np.float32), "VEC3"),
                "TEXCOORD_0": self._add_array(mesh.uvs.astype(np.float32), "VEC2"),
            }
        return {
            "attributes": attributes,
            "indices": self._add_array(faces.ravel(), "SCALAR"),
            "material": self._invisible if material is None else material,
        }

    @cached_property
    def _invisible(self) -> int:
        return self.add_material("unseen", {"baseColorFactor": (1, 1, 1, 0)}, alphaMode="MASK")

    def pieces(self, groups: dict[str, Iterator[Entry]]) -> Iterator[bytes]:
        """The whole file, with a root node for each group of nodes."""
        roots: list[int] = []
        tree = {
            "asset": {"version": "2.0", "generator": "Map playground"},
            "nodes": _with_parents(groups, roots),
            "scene": 0,
            "scenes": [{"name": "map", "nodes": roots}],
            **self._lists,
            "buffers": [{"byteLength": (size := self._buffer.tell())}],
        }
        with TemporaryFile() as text:
            for piece in json_pieces(tree):
                checkpoint()
                text.write(piece)
            text.write(b" " * (-text.tell() % 4))
            yield struct.pack("<4sII", b"glTF", 2, 28 + text.tell() + size)
            yield from _chunk(b"JSON", text)
        yield from _chunk(b"BIN", self._buffer)

    def _add(self, name: str, entry: Entry) -> int:
        (entries := self._lists.setdefault(name, [])).append(entry)
        return len(entries) - 1

    def _add_view(self, content: bytes, **more: int) -> int:
        view = {"buffer": 0, "byteOffset": self._buffer.tell(), "byteLength": len(content), **more}
        self._buffer.write(content + bytes(-len(content) % 4))
        return self._add("bufferViews", view)

    def _add_array(self, array: np.ndarray, kind: str, **more: Any) -> int:
        view = self._add_view(array.tobytes(), target=_INDICES if kind == "SCALAR" else _VERTICES)
        layout = {"componentType": _COMPONENTS[array.dtype.name], "type": kind, "count": len(array)}
        return self._add("accessors", {"bufferView": view, **layout, **more})


def _with_parents(groups: dict[str, Iterator[Entry]], roots: list[int]) -> Iterator[Entry]:
    """Each group's nodes, and then their parent, whose number joins the roots."""
    count = 0
    for name, nodes in groups.items():
        first = count
        for node in nodes:
            count += 1
            yield node
        if count > first:
            yield {"name": name, "children": list(range(first, count))}
            roots.append(count)
            count += 1


def _chunk(kind: bytes, file: IO[bytes]) -> Iterator[bytes]:
    yield struct.pack("<I4s", file.tell(), kind)
    file.seek(0)
    yield from iter(partial(file.read, _PIECE), b"")
