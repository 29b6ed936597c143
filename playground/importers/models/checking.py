"""Refuses a file before any of its data is read, with the cause and the setting to change."""

import json
import struct
from collections.abc import Sequence
from typing import Any

from playground.core.text import marked, tr
from playground.recipe.sections.embedded import MAX_TRIANGLES

Tree = dict[str, Any]
"""The JSON of a glTF file."""

MAX_BYTES, MAX_OBJECTS = 256 * 2**20, 10_000
_MAX_VALUES, _MAX_ELEMENTS = 2_000_000, 5_000_000
_HEADER = struct.Struct("<4sIII4s")
_TRIANGLES, _STRIP, _FAN = 4, 5, 6

_COMPRESSED = marked(
    "Its meshes are compressed ({name}). Export it with Compression off. With gltfpack, use -noq."
)
_PICTURES = marked("Its pictures need {name}. Export it with Images set to Automatic, or JPEG.")
_TOO_MUCH = marked("It holds too much else. Export it with Animation and Shape Keys off.")
_UNREAD = {
    "KHR_draco_mesh_compression": _COMPRESSED,
    "EXT_meshopt_compression": _COMPRESSED,
    "KHR_meshopt_compression": _COMPRESSED,
    "KHR_mesh_quantization": _COMPRESSED,
    "KHR_texture_basisu": _PICTURES,
    "EXT_texture_avif": _PICTURES,
}
_INSTANCING = "EXT_mesh_gpu_instancing"
# These are read, or only change how a surface shines.
_HARMLESS = "KHR_materials_", "KHR_lights_", "KHR_texture_transform", "EXT_texture_webp"


class ModelError(ValueError):
    """A refusal that names its cause. Any other error means that the file is damaged."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        limit = MAX_BYTES >> 20
        raise ModelError(
            tr("It is larger than the limit for such a file, {limit} MB.", limit=limit)
        )


def split(content: bytes) -> tuple[Tree, bytes]:
    """A binary glTF file's JSON, and all that follows it."""
    check_size(len(content))
    if not content.startswith(b"glTF"):
        raise ModelError(
            tr("It is not a .glb file. Export it with the Format set to glTF Binary (.glb).")
        )
    _, version, size, length, _ = _HEADER.unpack_from(content)
    if version != 2:
        raise ModelError(tr("It is glTF {version}. Export it as glTF 2.0.", version=version))
    if len(content) < size:
        raise ModelError(tr("It is cut short. Export or copy it again."))
    end = _HEADER.size + length
    if content.count(b",", 0, end) > _MAX_VALUES:
        raise ModelError(tr(_TOO_MUCH))
    return json.loads(content[_HEADER.size : end]), content[end:size]


def joined(tree: Tree, rest: bytes) -> bytes:
    text = json.dumps(tree).encode()
    text += b" " * (-len(text) % 4)
    size = _HEADER.size + len(text) + len(rest)
    return _HEADER.pack(b"glTF", 2, size, len(text), b"JSON") + text + rest


def check_needs(tree: Tree) -> None:
    """The extensions and the other files that it asks for."""
    if _INSTANCING in tree.get("extensionsUsed", ()):
        raise ModelError(tr("It has instances of its own. Export it with GPU Instances off."))
    for name in tree.get("extensionsRequired", ()):
        if not name.startswith(_HARMLESS):
            text = _UNREAD.get(name, marked("It needs the extension {name}. Export it without."))
            raise ModelError(tr(text, name=name[:80]))
    for entry in (*tree.get("buffers", ()), *tree.get("images", ())):
        if not (uri := entry.get("uri", "data:")).startswith("data:"):
            raise ModelError(
                tr(
                    "It needs the file {name}, which is not opened. Export it as glTF Binary "
                    "(.glb), with Keep Original off.",
                    name=repr(uri[:80]),
                )
            )


def check_objects(count: int) -> None:
    if count > MAX_OBJECTS:
        raise ModelError(
            tr("It has over {limit:,} objects. Join them, and export again.", limit=MAX_OBJECTS)
        )


def check_triangles(count: int) -> None:
    if not count:
        raise ModelError(tr("It has no triangles. Export it with its meshes selected and visible."))
    if count > MAX_TRIANGLES:
        raise ModelError(
            tr(
                "It has {count:,} triangles, but the limit is {limit:,}. Add a Decimate modifier, "
                "and export it with Apply Modifiers on.",
                count=count,
                limit=MAX_TRIANGLES,
            )
        )


def check_arrays(accessors: Sequence[Tree], views: Sequence[Tree]) -> None:
    """Each is copied as it is read, and a small file can name the same bytes many times."""
    if any("sparse" in each for each in accessors):
        raise ModelError(tr("It has sparse arrays. Open it in Blender, and export it again."))
    elements = sum(abs(each["count"]) for each in accessors)
    if elements > _MAX_ELEMENTS or sum(abs(each["byteLength"]) for each in views) > MAX_BYTES:
        raise ModelError(tr(_TOO_MUCH))


def triangles_in(tree: Tree, primitive: Tree) -> int:
    """Points and lines have none."""
    if (mode := primitive.get("mode", _TRIANGLES)) < _TRIANGLES:
        return 0
    if mode == _FAN:
        raise ModelError(tr("It has triangle fans. Open it in Blender, and export it again."))
    order = primitive.get("indices", primitive["attributes"]["POSITION"])
    count = abs(int(tree["accessors"][order]["count"]))
    return max(count - 2, 0) if mode == _STRIP else count // 3
