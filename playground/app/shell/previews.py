"""Small pictures of the masks, stamps and art in a recipe, for their controls."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from playground.core.arrays import Picture
from playground.core.images import encode_png, encode_webp
from playground.recipe.sections.embedded import Surface, unpack_model, unpack_texture
from playground.recipe.sections.heightmaps import unpack_stamp
from playground.recipe.sections.masks import density
from playground.scene.models.model import Model, Part
from playground.scene.models.own import own_model
from playground.scene.models.sampling import rasterise

_SIZE, _ART_SIZE, _VARIANTS_A_ROW = 150, 64, 4
# From the front, a little to the right and above.
_VIEW = np.array([[0.87, 0, -0.5], [0.2, -0.92, 0.34], [0.46, 0.4, 0.79]])
_LIGHT = np.array([-0.2, 0.8, 0.57])


@lru_cache(maxsize=192)
def preview_url(text: str, control: str, invert: bool = False) -> str:
    if not text:
        return ""
    if control == "model":
        kind, content = "webp", encode_webp(_portraits(text))
    elif control == "texture":
        small = Image.fromarray(unpack_texture(text)).resize((_ART_SIZE, _ART_SIZE))
        kind, content = "webp", encode_webp(np.asarray(small))
    else:
        kind, content = "png", encode_png(_greys(text, control, invert))
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _greys(text: str, control: str, invert: bool) -> Picture:
    """Stretched square. A mask is black wherever it allows, and a stamp white where it is high."""
    shades = unpack_stamp(text).clip(0, 1) if control == "heights" else 1 - density(text, invert)
    rows, columns = ((2 * np.arange(_SIZE) + 1) * side // (2 * _SIZE) for side in shades.shape)
    return np.asarray(255 * shades[np.ix_(rows, columns)]).astype(np.uint8)


def _portraits(text: str) -> Picture:
    """Each variant, in rows."""
    pictures = list(map(_portrait, unpack_model(text)))
    across = min(len(pictures), _VARIANTS_A_ROW)
    pictures += [0 * pictures[0]] * (-len(pictures) % across)
    return np.vstack(
        [np.hstack(pictures[at : at + across]) for at in range(0, len(pictures), across)]
    )


def _portrait(surfaces: Sequence[Surface]) -> Picture:
    model = own_model(surfaces, np.ones(3), "plot", is_solid=False)
    seen = model.vertices @ _VIEW.T
    middle = np.linalg.solve(_VIEW, (seen.min(axis=0) + seen.max(axis=0)) / 2)
    parts = (
        Part(replace(mesh, vertices=mesh.vertices - middle), look) for mesh, look in model.parts
    )
    scale = 0.92 / np.ptp(seen[:, :2], axis=0).max().clip(0.01)
    pixels, normals = rasterise(Model(tuple(parts)), scale * _VIEW, _ART_SIZE)
    facing = normals @ _LIGHT * np.sign(normals @ _VIEW[2])
    pixels[..., :3] = pixels[..., :3] * (0.55 + 0.45 * facing.clip(0, 1))[..., None]
    return pixels
