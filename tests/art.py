"""Small .glb files and pictures, written without any of the package's code."""

import io
import json
import struct
import tempfile
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

import playground as pg

CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)), "<f4")
QUADS = (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)
FACES = np.array([(a, b, c, a, c, d) for a, b, c, d in QUADS], "<u2").ravel()
RED, GREEN, BLUE = (1, 0, 0), (0, 1, 0), (0, 0, 1)
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_NUMBERS = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}


class Glb:
    def __init__(self):
        lists = "accessors", "bufferViews", "materials", "meshes", "nodes", "images", "textures"
        self.tree, self.data = {name: [] for name in lists}, b""
        self.tree |= {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}

    def add(self, name, **entry):
        self.tree.setdefault(name, []).append(entry)
        return len(self.tree[name]) - 1

    def view(self, content):
        start, self.data = len(self.data), self.data + content + bytes(-len(content) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(content))

    def array(self, values):
        kind = {"type": _TYPES[values[0].size], "componentType": _NUMBERS[values.dtype.name]}
        return self.add(
            "accessors", bufferView=self.view(values.tobytes()), count=len(values), **kind
        )

    def cube(self, colour=(1, 1, 1), image=None, material=(), **arrays):
        """A mesh. Its picture lies on it as a map does, seen from above."""
        paint = {"baseColorFactor": [*colour, 1]}
        if image:
            source = self.add("images", bufferView=self.view(image), mimeType="image/png")
            paint["baseColorTexture"] = {"index": self.add("textures", source=source)}
            arrays["TEXCOORD_0"] = CORNERS[:, ::2] + 0.5
        primitive = {
            "attributes": {
                name: self.array(each) for name, each in {"POSITION": CORNERS, **arrays}.items()
            },
            "indices": self.array(FACES),
            "material": self.add("materials", pbrMetallicRoughness=paint, **dict(material)),
        }
        return self.add("meshes", primitives=[primitive])

    def root(self, **node):
        self.tree["scenes"][0]["nodes"].append(number := self.add("nodes", **node))
        return number

    def __bytes__(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.data)}]} | self.tree).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def png(pixels, kind="PNG"):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file := io.BytesIO(), kind)
    return file.getvalue()


def noise(side, seed=0):
    """A picture that does not compress."""
    return png(np.random.default_rng(seed).integers(0, 256, (side, side, 3)))


def block(colour=RED, size=(1, 1, 1), image=None):
    (glb := Glb()).root(mesh=glb.cube(colour, image), scale=size)
    return bytes(glb)


def _through_files(embed, contents):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        return embed(*paths)


@cache
def model(*contents):
    return _through_files(pg.embed_model, contents)


@cache
def texture(content):
    return _through_files(pg.embed_texture, [content])


def plain(red, green, blue):
    return texture(png([[(red, green, blue)]]))
