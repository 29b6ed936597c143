"""A model, its parts and their materials."""

import hashlib
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from playground.core.arrays import Floats, Picture, Points
from playground.core.images import decode_picture, encode_png
from playground.core.lazy import cached_property
from playground.scene.meshes import Mesh, palette


@dataclass(frozen=True)
class Material:
    own_picture: bytes = b""
    """A JPEG or a PNG. With none, it has the palette."""
    is_cutout: bool = False
    is_two_sided: bool = False
    glows: Literal["never", "at night", "always"] = "never"

    @property
    def picture(self) -> bytes:
        return self.own_picture or _palette_png()

    @property
    def ending(self) -> str:
        return "png" if self.picture.startswith(b"\x89PNG") else "jpeg"

    @cached_property
    def picture_name(self) -> str:
        return hashlib.sha256(self.own_picture).hexdigest()[:12] if self.own_picture else "palette"

    @property
    def name(self) -> str:
        plain = self.picture_name + "_cutout" * self.is_cutout + "_both" * self.is_two_sided
        return {"never": plain, "at night": "windows", "always": "flames"}[self.glows]

    @cached_property
    def pixels(self) -> Picture:
        return decode_picture(self.picture)

    def colours_at(self, uvs: Points) -> Picture:
        """RGBA."""
        rows, columns, _ = self.pixels.shape
        x, y = (uvs % 1 * (columns, rows)).astype(np.intp).T
        return np.asarray(self.pixels[y % rows, x % columns])


PALETTE, WINDOWS, FLAMES = Material(), Material(glows="at night"), Material(glows="always")


@cache
def _palette_png() -> bytes:
    return encode_png(palette())


class Part(NamedTuple):
    mesh: Mesh
    material: Material = PALETTE


@dataclass(frozen=True, eq=False)
class Model:
    parts: tuple[Part, ...]
    solid: Mesh | None = None
    """A simple convex shape that stops a walker: a trunk, and not its leaves."""
    far: tuple[Part, ...] = ()
    """A few triangles that stand for it in the distance. With none, it is a billboard there."""

    @cached_property
    def vertices(self) -> Floats:
        return np.vstack([each.mesh.vertices for each in self.parts])

    @property
    def girth(self) -> float:
        """The radius of what is solid in it, as a share of its width."""
        return round(float(abs(self.solid.vertices[:, ::2]).max()), 3) if self.solid else 0.0
