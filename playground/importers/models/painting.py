"""A glTF material as one picture, which is all that a stored model keeps of it."""

import io
import math
from typing import Any

import numpy as np
from PIL import Image

from playground.core.arrays import Floats, Picture, Points
from playground.core.images import encode_png
from playground.core.text import tr
from playground.importers.models.checking import ModelError, Tree
from playground.recipe.sections.embedded import MODEL_PICTURE_SIDE

_LARGEST_SIDE = 8192
# Some of Pillow's other decoders start a program.
_FORMATS = "PNG", "JPEG", "MPO", "WEBP"
_GAMMA = 2.2
# In pixels: the side of one plain colour's square. Engines compress a texture in such blocks.
_BLOCK = 4
_CLAMP = 33071


def material_at(tree: Tree, number: int) -> Tree:
    return {} if number == -1 else dict(tree["materials"][number])


def base_colour(material: Tree) -> tuple[Floats, Tree | None]:
    """Its linear RGBA factor, and its reference to a texture if it has one."""
    if older := material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness"):
        factor, texture = older.get("diffuseFactor"), older.get("diffuseTexture")
    else:
        usual = material.get("pbrMetallicRoughness", {})
        factor, texture = usual.get("baseColorFactor"), usual.get("baseColorTexture")
    return np.array(factor or (1, 1, 1, 1), np.float64).reshape(4).clip(0, 1), texture


def uv_set(texture: Tree) -> int:
    return int(({"texCoord": 0} | texture | _transform(texture))["texCoord"])


def _transform(texture: Tree) -> Tree:
    return dict(texture.get("extensions", {}).get("KHR_texture_transform", {}))


def placed_uvs(uvs: Points, tree: Tree, texture: Tree) -> Points:
    """Every stored picture repeats, so those that should not have their coordinates held in."""
    transform, entry = _transform(texture), tree["textures"][texture["index"]]
    cos, sin = (each(transform.get("rotation", 0)) for each in (math.cos, math.sin))
    turned = (uvs * transform.get("scale", 1)) @ np.array([[cos, -sin], [sin, cos]])
    sampler = tree["samplers"][entry["sampler"]] if "sampler" in entry else {}
    is_held = [sampler.get(name) == _CLAMP for name in ("wrapS", "wrapT")]
    moved = turned + transform.get("offset", 0)
    return np.asarray(np.where(is_held, moved.clip(0.001, 0.999), moved))


class Pictures:
    """Decodes each image once, and frees it, since one can take a quarter of a gigabyte."""

    def __init__(self) -> None:
        self._shrunk: dict[int, Picture] = {}

    def shrunk(self, image: Any) -> Picture:
        """RGBA."""
        if image is None or image.format not in _FORMATS or max(image.size) > _LARGEST_SIDE:
            raise ModelError(
                tr(
                    "One of its pictures cannot be read, or is over {limit:,} pixels wide. Export "
                    "it with smaller PNG or JPEG images.",
                    limit=_LARGEST_SIDE,
                )
            )
        if id(image) not in self._shrunk:
            self._shrunk[id(image)] = _shrunk(image)
            image.close()
        return self._shrunk[id(image)]


def _shrunk(image: Image.Image) -> Picture:
    size = min(image.width, MODEL_PICTURE_SIDE), min(image.height, MODEL_PICTURE_SIDE)
    image.draft("RGB", size)
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    # Each channel by itself, or the colours under a clear alpha would be lost.
    bands = image.convert("RGBA").split()
    return np.dstack(
        [np.asarray(each.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)) for each in bands]
    )


def picture_of(pixels: Picture, factor: Floats, material: Tree) -> tuple[bytes, bool]:
    """The pixels times the factor, as a file, and whether it has holes."""
    levels = pixels * np.append(factor[:3] ** (1 / _GAMMA), factor[3]).astype(np.float32)
    mode, alpha = material.get("alphaMode", "OPAQUE"), levels[..., 3] / 255
    # What is blended evenly, such as glass, stays whole.
    least = material.get("alphaCutoff", 0.5) if mode == "MASK" else alpha.max() / 2
    if mode != "OPAQUE" and (alpha < least).any():
        levels[..., 3] = 255 * (alpha >= least)
        return encode_png(levels.round().astype(np.uint8)), True
    opaque = Image.fromarray(levels[..., :3].round().astype(np.uint8))
    opaque.save(file := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    return file.getvalue(), False


def swatches(colours: Floats) -> tuple[bytes, Points]:
    """A picture of these linear colours, and where each lies in it."""
    levels = (255 * colours.clip(0, 1) ** (1 / _GAMMA)).round().astype(np.uint8)
    known, places = np.unique(levels, axis=0, return_inverse=True)
    if len(known) > (MODEL_PICTURE_SIDE // _BLOCK) ** 2:
        known, places = np.unique(levels // 8 * 8 + 4, axis=0, return_inverse=True)
    side = 1 << math.ceil(math.log2(len(known)) / 2)
    picture: Picture = np.resize(known, (side, side, 3)).repeat(_BLOCK, 0).repeat(_BLOCK, 1)
    rows, columns = np.divmod(places.ravel(), side)
    return encode_png(picture), (np.column_stack([columns, rows]) + 0.5) / side
