"""Triangles with normals, and the palette that colours them. x is east, y up and z south."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Picture, Points
from playground.core.shapes import lengths

# The palette has 32 levels of each channel, and a block of 4 × 4 pixels for each colour. Engines
# compress a texture in such blocks, so the colours survive it.
_LEVELS, _BLOCK = 32, 4
_PALETTE_ROWS, _PALETTE_COLUMNS = 128, 256
_CUBE = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], np.float64)
_CUBE_FACES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Floats
    normals: Floats
    faces: np.ndarray
    """Anticlockwise, seen from outside."""
    uvs: Points
    """From 0 to 1 across a texture, and down it."""

    @classmethod
    def joined(cls, meshes: Iterable[Self]) -> Self:
        parts = list(meshes)
        firsts = np.cumsum([0, *(len(part.vertices) for part in parts)])
        return cls(
            np.vstack([part.vertices for part in parts]),
            np.vstack([part.normals for part in parts]),
            np.vstack([part.faces + first for part, first in zip(parts, firsts, strict=False)]),
            np.vstack([part.uvs for part in parts]),
        )

    def moved(self, by: ArrayLike) -> Self:
        return replace(self, vertices=np.add(self.vertices, by))

    def painted(self, colours: ArrayLike) -> Self:
        """In one RGB colour, or one for each vertex."""
        return replace(self, uvs=np.broadcast_to(palette_uvs(colours), (len(self.vertices), 2)))

    def copies(self, matrices: Floats) -> Self:
        """One for each matrix of 3 × 4."""
        linear, count = matrices[..., :3], len(self.vertices)
        vertices = self.vertices @ linear.swapaxes(1, 2) + matrices[:, None, :, 3]
        faces = self.faces + count * np.arange(len(matrices))[:, None, None]
        return type(self)(
            vertices.reshape(-1, 3),
            unit((self.normals @ np.linalg.inv(linear)).reshape(-1, 3)),
            faces.reshape(-1, 3),
            np.tile(self.uvs, (len(matrices), 1)),
        )


def unit(vectors: Floats) -> Floats:
    return vectors / lengths(vectors)[..., None]


def smooth_mesh(vertices: Floats, faces: np.ndarray) -> Mesh:
    """Each vertex has the mean normal of the faces round it, by their areas."""
    first, second, third = vertices[faces.T]
    normals = np.zeros_like(vertices)
    np.add.at(normals, faces, np.cross(second - first, third - first)[:, None])
    return Mesh(vertices, unit(normals), faces, np.zeros((len(vertices), 2)))


def flat_mesh(polygons: Floats) -> Mesh:
    """From shape (n, corners, 3). No two share a vertex, so their edges are sharp."""
    count, corners, _ = polygons.shape
    faces = _fan(corners) + corners * np.arange(count)[:, None, None]
    return smooth_mesh(polygons.reshape(-1, 3), faces.reshape(-1, 3))


def fanned(polygons: Floats) -> Floats:
    """The same polygons as triangles."""
    return np.asarray(polygons[:, _fan(polygons.shape[1])].reshape(-1, 3, 3))


def _fan(corners: int) -> np.ndarray:
    return np.array([(0, corner, corner + 1) for corner in range(1, corners - 1)])


def box(centre: ArrayLike, halves: ArrayLike) -> Mesh:
    """With shape (n, 1, 3), the arguments give many boxes in one mesh."""
    corners = np.add(np.multiply(_CUBE, halves), centre)
    return flat_mesh(corners[..., _CUBE_FACES, :].reshape(-1, 4, 3))


def loft(rings: Floats) -> Mesh:
    """A closed surface through rings of shape (n, sides, 3). A ring may be a single point."""
    vertices, numbers = np.unique(rings.reshape(-1, 3), axis=0, return_inverse=True)
    numbers = np.pad(numbers.reshape(rings.shape[:2]), ((1, 1), (0, 1)), "wrap")
    # Each end is capped by a fan from one of its own vertices.
    numbers[0], numbers[-1] = numbers[1, 0], numbers[-2, 0]
    faces = numbers.ravel()[grid_faces(*numbers.shape)]
    return smooth_mesh(vertices, faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)])


def grid_faces(rows: int, columns: int) -> np.ndarray:
    """The faces between rows of vertices, which face up if rows run east and follow southward."""
    numbers = np.arange(rows * columns).reshape(rows, columns)
    corners = numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]
    return np.stack(corners, axis=-1)[..., [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def palette() -> Picture:
    """Every colour, so that one material serves all that is not ground or water."""
    levels = np.indices((_LEVELS,) * 3).reshape(3, _PALETTE_ROWS, _PALETTE_COLUMNS)
    colours = (np.dstack([*levels]) * (255 / (_LEVELS - 1))).round().astype(np.uint8)
    return np.asarray(colours.repeat(_BLOCK, axis=0).repeat(_BLOCK, axis=1))


def palette_uvs(colours: ArrayLike) -> Points:
    levels = (np.clip(colours, 0, 255) * ((_LEVELS - 1) / 255)).round()
    row, column = np.divmod(levels @ (_LEVELS**2, _LEVELS, 1), _PALETTE_COLUMNS)
    return np.stack([(column + 0.5) / _PALETTE_COLUMNS, (row + 0.5) / _PALETTE_ROWS], axis=-1)
