"""The user's models and textures inside a recipe, as base64."""

import base64
import io
import json
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import AfterValidator

from playground.core import arrays
from playground.core.images import as_hex
from playground.core.text import tr
from playground.recipe.parameters import ExplainedError, parameter, readable

MAX_VARIANTS, MAX_TRIANGLES, MAX_MATERIALS = 8, 100_000, 16
"""The last two are for each variant."""
MAX_CHARACTERS = 64 * 2**20
"""Of all the art in a recipe."""
MODEL_PICTURE_SIDE, TEXTURE_SIDE = 1024, 512
# In bytes, and in bytes for each character. No real model comes near either.
_MAX_UNPACKED, _MAX_INFLATION = 160 * 2**20, 100
# In sizes of the model, and in repeats of a picture.
_FARTHEST = 1e6


class Surface(NamedTuple):
    """The triangles of a model that share a material."""

    vertices: arrays.Field
    """Rows of a position, a normal and a place in the picture. y is up."""
    faces: NDArray[np.uint32]
    picture: bytes
    """A JPEG, or a PNG."""
    is_cutout: bool
    """It has holes wherever its picture is less than half opaque."""
    is_two_sided: bool


Variants = Sequence[Sequence[Surface]]


def pack_model(variants: Variants) -> str:
    """A line of JSON, and then the arrays and pictures whose sizes it gives."""
    surfaces = [each for variant in variants for each in variant]
    pictures = list(dict.fromkeys(each.picture for each in surfaces))
    header = {
        "pictures": list(map(len, pictures)),
        "variants": [
            [
                (len(each.vertices), len(each.faces), pictures.index(each.picture), *each[3:])
                for each in variant
            ]
            for variant in variants
        ],
    }
    numbers = (
        each.vertices.astype("<f4").tobytes() + each.faces.astype("<u4").tobytes()
        for each in surfaces
    )
    content = b"".join([json.dumps(header).encode(), b"\n", *pictures, *numbers])
    return base64.b64encode(zlib.compress(content, 3)).decode()


@lru_cache(maxsize=96)
def unpack_model(text: str) -> Variants:
    """Raises `ValueError` if the text is not a packed model."""
    try:
        most = min(2**22 + _MAX_INFLATION * len(text), _MAX_UNPACKED)
        content = zlib.decompressobj().decompress(base64.b64decode(text, validate=True), most)
        header = json.loads((file := io.BytesIO(content)).readline())
        count = len(header["variants"])
        if not 0 < count <= MAX_VARIANTS or len(header["pictures"]) > count * MAX_MATERIALS:
            raise ValueError("too many variants")
        pictures = [file.read(size) for size in header["pictures"]]
        for picture in pictures:
            _decoded(picture, MODEL_PICTURE_SIDE)
        return tuple(_variant(file, pictures, each) for each in header["variants"])
    except (zlib.error, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise ValueError("not a model") from error


def _variant(file: io.BytesIO, pictures: list[bytes], rows: list[Any]) -> tuple[Surface, ...]:
    if not (0 < len(rows) <= MAX_MATERIALS and sum(row[1] for row in rows) <= MAX_TRIANGLES):
        raise ValueError("too large")
    surfaces = []
    for points, triangles, picture, is_cutout, is_two_sided in rows:
        if min(points, triangles) < 1:
            raise ValueError("empty")
        vertices = np.frombuffer(file.read(32 * points), "<f4").reshape(points, 8)
        faces = np.frombuffer(file.read(12 * triangles), "<u4").reshape(triangles, 3)
        surfaces.append(
            Surface(vertices, faces, pictures[picture], bool(is_cutout), bool(is_two_sided))
        )
        check_surface(surfaces[-1])
    return tuple(surfaces)


def check_surface(surface: Surface) -> None:
    vertices, faces, *_ = surface
    is_sound = (abs(vertices) < _FARTHEST).all() and vertices[:, 3:6].any(axis=1).all()
    if not (is_sound and faces.max() < len(vertices) <= faces.size):
        raise ValueError("damaged")


def size_of(variant: Sequence[Surface]) -> arrays.Floats:
    """Its width, height and depth. A flat model gets a little thickness, so it can be scaled."""
    size = np.ptp(np.vstack([each.vertices[:, :3] for each in variant]), axis=0).astype(np.float64)
    return np.asarray(np.maximum(size, size.max() / 100 or 1))


@lru_cache(maxsize=96)
def height_over_width(text: str) -> float:
    """Of a model's first variant."""
    width, height, depth = size_of(unpack_model(text)[0])
    return float(height / max(width, depth))


def pack_texture(picture: Image.Image) -> str:
    square = picture.convert("RGB").resize((TEXTURE_SIDE,) * 2, Image.Resampling.LANCZOS)
    square.save(file := io.BytesIO(), "JPEG", quality=92)
    return base64.b64encode(file.getvalue()).decode()


@lru_cache(maxsize=40)
def unpack_texture(text: str) -> arrays.Picture:
    """RGB. Raises `ValueError` if the text is not a packed texture."""
    picture = _decoded(base64.b64decode(text, validate=True), TEXTURE_SIDE)
    if picture.size != (TEXTURE_SIDE,) * 2:
        raise ValueError("the wrong size")
    return np.asarray(picture.convert("RGB"))


@lru_cache(maxsize=40)
def mean_colour(texture: str) -> str:
    return as_hex(unpack_texture(texture).mean(axis=(0, 1)).round().astype(int).tolist())


def _decoded(content: bytes, side: int) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(content), formats=["JPEG", "PNG"])
        if max(picture.size) > side:
            raise ValueError("too large")
        picture.load()
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError("not a picture") from error
    return picture


def _short_enough(text: str) -> str:
    # Pydantic's own check of length would count the characters at each step of a drag.
    if len(text) > MAX_CHARACTERS:
        raise ExplainedError(
            tr(
                "It takes {size:,.0f} MB, but the limit is {limit} MB. Use fewer variants, or "
                "smaller pictures.",
                size=len(text) / 2**20,
                limit=MAX_CHARACTERS >> 20,
            )
        )
    return text


EmbeddedModel = Annotated[str, AfterValidator(_short_enough), readable(unpack_model)]
EmbeddedTexture = Annotated[str, AfterValidator(_short_enough), readable(unpack_texture)]


def model_parameter(title: str, description: str) -> Any:
    allowed = "nothing, or what embed_model makes of .glb files"
    return parameter("", title, description, allowed=allowed, control="model")


def texture_parameter(title: str, description: str) -> Any:
    allowed = "nothing, or what embed_texture makes of a picture"
    return parameter("", title, description, allowed=allowed, control="texture")
