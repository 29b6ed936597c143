"""Binary glTF files as the text that a recipe's models hold."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

import numpy as np

from playground.core import checks
from playground.core.arrays import Floats
from playground.core.text import tr
from playground.importers.models import checking, painting
from playground.importers.models.checking import ModelError, Tree
from playground.importers.models.loading import Primitive, load
from playground.recipe.sections.embedded import (
    MAX_MATERIALS,
    MAX_VARIANTS,
    Surface,
    check_surface,
    pack_model,
)

File = str | PathLike[str]

# Neither this package nor its libraries check every value of a file before they use it.
_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError),
    *(RecursionError, OSError, SyntaxError, struct.error),
)


def embed_model(*files: File | Iterable[File]) -> str:
    """One .glb file, or up to 8 variants, as the text that a recipe's models take.

    All the meshes of a file make one model, whatever its origin and scale. It keeps its base
    colours and their textures. Nothing outside the file is opened.
    """
    paths = [
        Path(each) for one in files for each in ([one] if isinstance(one, str | PathLike) else one)
    ]
    check_variants(len(paths))
    variants = []
    for path in paths:
        if not path.is_file():
            raise FileNotFoundError(tr("There is no file {path}.", path=path))
        try:
            checking.check_size(path.stat().st_size)
            variants.append(read_model(path.read_bytes()))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return pack_model(variants)


def check_variants(count: int) -> None:
    checks.whole_number(tr("The number of files"), count, 1, MAX_VARIANTS)


def read_model(content: bytes) -> list[Surface]:
    """Its longest side is 1, and it stands on the origin."""
    try:
        with np.errstate(all="ignore"):
            tree, rest = checking.split(content)
            primitives = [each for each in load(tree, rest) if len(each.corners)]
            checking.check_triangles(len(primitives))
            _stand_on_origin([each.corners for each in primitives])
            surfaces = list(_surfaces(tree, primitives))
        for surface in surfaces:
            check_surface(surface)
    except ModelError:
        raise
    except _DAMAGE:
        raise ModelError(tr("It is damaged, or is not valid glTF. Export it again.")) from None
    return surfaces


def _stand_on_origin(primitives: list[Floats]) -> None:
    points = np.concatenate(primitives)[..., :3].reshape(-1, 3)
    low, high = points.min(axis=0), points.max(axis=0)
    for corners in primitives:
        corners[..., :3] -= np.where((1, 0, 1), (low + high) / 2, low)
        corners[..., :3] /= (high - low).max()


def _surfaces(tree: Tree, primitives: list[Primitive]) -> Iterator[Surface]:
    """One for each material that has a picture. All the plain colours share one more."""
    by_material, pictures = defaultdict(list), painting.Pictures()
    for primitive in primitives:
        by_material[primitive.material].append(primitive)
    materials = {at: painting.material_at(tree, at) for at in sorted(by_material)}
    textured = [each for each in materials.values() if painting.base_colour(each)[1]]
    if len(textured) >= MAX_MATERIALS:
        raise ModelError(
            tr(
                "It has {count} materials with pictures, but the limit is {limit}. Bake them into "
                "fewer, and export again.",
                count=len(textured),
                limit=MAX_MATERIALS - 1,
            )
        )
    plain, colours, is_two_sided = [], [], False
    for number, material in materials.items():
        own = by_material[number]
        factor, texture = painting.base_colour(material)
        corners = np.concatenate([each.corners for each in own])
        tints = np.concatenate([each.colours for each in own])
        if texture:
            corners[..., 6:] = painting.placed_uvs(corners[..., 6:], tree, texture)
            factor[:3] *= tints.mean(axis=0)
            picture = painting.picture_of(pictures.shrunk(own[0].image), factor, material)
            yield _surface(corners, *picture, bool(material.get("doubleSided")))
        else:
            plain.append(corners)
            colours.append(tints * factor[:3])
            is_two_sided |= bool(material.get("doubleSided"))
    if plain:
        corners, (swatches, uvs) = np.concatenate(plain), painting.swatches(np.concatenate(colours))
        corners[..., 6:] = uvs[:, None]
        yield _surface(corners, swatches, False, is_two_sided)


def _surface(corners: Floats, picture: bytes, is_cutout: bool, is_two_sided: bool) -> Surface:
    rows = np.ascontiguousarray(corners.reshape(-1, 8), np.float32)
    _, firsts, places = np.unique(rows.view("V32"), return_index=True, return_inverse=True)
    faces = places.reshape(-1, 3).astype(np.uint32)
    return Surface(rows[firsts], faces, picture, is_cutout, is_two_sided)
