"""The shapes that the built-in models are put together from, in metres."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats
from playground.core.images import rgba
from playground.core.shapes import lengths, on_circle
from playground.scene.meshes import Mesh, box, fanned, flat_mesh, loft, unit
from playground.scene.models.model import PALETTE, Material, Model, Part

Colour = str | Floats
TIMBER, DARK_TIMBER, IRON = "#7a5637", "#54402e", "#3c3f46"
UP = np.array([0.0, 1, 0])

_BOX = (_UNIT := box(0, 0.5)).vertices[_UNIT.faces]
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_CHIPPED = np.array([(0.08, 0), (1, 0), (1, 0.8), (0.92, 1), (0, 1), (0, 0.18)])
_OTHER_CHIPS = (_CHIPPED * (-1, 1) + (1, 0))[::-1]
# Half a joint's width in metres, and the mortar's shade of the stones' colour.
_JOINT, _MORTAR = 0.016, 0.68


def rgb(colour: Colour) -> Floats:
    return rgba(colour)[:3].astype(np.float64) if isinstance(colour, str) else colour


def around(turns: ArrayLike, radius: ArrayLike = 1, height: ArrayLike = 0) -> Floats:
    """Points round the y axis."""
    x, z = (each * radius for each in np.moveaxis(on_circle(np.asarray(turns, np.float64)), -1, 0))
    return np.stack(np.broadcast_arrays(x, np.asarray(height), z), axis=-1)


class Builder:
    """Gathers coloured triangles. The same seed always gives the same model."""

    def __init__(self, size: ArrayLike, seed: int = 0) -> None:
        """`size` is the width, height and depth that become the unit cube."""
        self.size, self.random = np.asarray(size, np.float64), np.random.default_rng(seed)
        self._added: dict[Material, list[tuple[Floats, Floats]]] = defaultdict(list)
        self._turn = np.eye(3)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    @contextmanager
    def turned(self, turns: float) -> Iterator[None]:
        """What is added in the block is turned about the y axis."""
        before, (cos, _, sin) = self._turn, around(turns)
        self._turn = np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]]) @ before
        yield
        self._turn = before

    def add(
        self,
        polygons: ArrayLike,
        colour: Colour,
        mottle: float = 0.05,
        material: Material = PALETTE,
    ) -> None:
        """Shape (n, corners, 3), anticlockwise from outside, in one colour or one for each."""
        corners = np.asarray(polygons, np.float64)
        tones = 1 + mottle * self.random.uniform(-1, 1, (len(corners), 1))
        colours = (rgb(colour) * tones).repeat(corners.shape[1] - 2, axis=0)
        self._added[material].append((fanned(corners) @ self._turn, colours))

    def leaves(self, polygons: ArrayLike, colour: Colour, mottle: float = 0.1) -> None:
        """They are seen from both sides."""
        self.add(polygons, colour, mottle)
        self.add(np.asarray(polygons)[:, ::-1], colour, mottle)

    def box(
        self, centre: ArrayLike, size: ArrayLike, colour: Colour, material: Material = PALETTE
    ) -> None:
        self.add(_BOX * size + centre, rgb(colour) * self.between(0.94, 1.06), 0, material)

    def beam(self, start: ArrayLike, end: ArrayLike, width: float, colour: Colour) -> None:
        self.tube(
            np.array([start, end]), width / 2**0.5, 4, rgb(colour) * self.between(0.92, 1.08), 0
        )

    def tube(
        self, path: ArrayLike, radii: ArrayLike, sides: int, colour: Colour, mottle: float = 0.08
    ) -> None:
        self.add(tube(path, radii, sides), colour, mottle)

    def lump(
        self, centre: ArrayLike, radii: ArrayLike, sides: int = 6, rough: float = 0.16
    ) -> Floats:
        """The triangles of a dented ball."""
        levels = np.array([-1, -0.62, 0.02, 0.66, 1])[:, None]
        turns = (np.arange(sides) + np.arange(5)[:, None] / 2) / sides + self.between(0, 1)
        rings = around(turns, np.sqrt(1 - levels**2), levels)
        rings[1:-1] += rough * self.random.uniform(-1, 1, (3, sides, 3))
        return closed(rings * np.asarray(radii) + np.asarray(centre))

    def foliage(
        self, centre: ArrayLike, radii: ArrayLike, colour: Colour, sides: int = 6, leaf: float = 0.3
    ) -> None:
        """A clump that is warmer on top, with a leaf of this length on each facet."""
        triangles = self.lump(centre, np.multiply(radii, 0.92), sides, 0.11)
        normals, middles = face_normals(triangles), triangles.mean(axis=1)
        shades = rgb(colour) * self.between(0.98, 1.2) * (1 + normals[:, 1:2] * (0.13, 0.09, 0))
        self.add(triangles, shades * 0.96, 0.05)
        onward = unit(np.cross(normals, self.random.normal(size=normals.shape)))
        aside = 0.36 * leaf * np.cross(normals, onward)
        roots, tips = middles + 0.1 * leaf * normals, middles + leaf * (onward + 0.7 * normals)
        leaves = np.stack([roots - aside, tips, roots + aside], axis=1)
        self.add(leaves, shades * (1.2, 1.14, 1), 0.1)

    def stones(
        self,
        face: ArrayLike,
        courses: int,
        count: int,
        colours: Sequence[str],
        relief: float = 0.05,
    ) -> None:
        """A wall of rough stones, in the rectangle of a corner and its two sides, right and up."""
        corner, across, up = np.asarray(face, np.float64)
        outward, sizes = unit(np.cross(across, up)), lengths(np.array([across, up]))
        whole = corner + _SQUARE @ [across, up]
        self.add([whole], rgb(colours[0]) * _MORTAR, 0)
        for course in range(courses):
            joints = np.arange(0.5 if course % 2 else 1, count - 0.1)
            ends = np.array([0, *(joints + self.random.uniform(-0.2, 0.2, len(joints))), count])
            low, high = (
                np.column_stack([own / count, np.full(len(own), row / courses)])[:, None]
                for own, row in ((ends[:-1], course), (ends[1:], course + 1))
            )
            # Each has two chipped corners, and is set a little askew in its mortar.
            chipped = np.where(self.random.random((len(low), 1, 1)) < 0.5, _CHIPPED, _OTHER_CHIPS)
            joint = _JOINT / sizes * self.random.uniform(0.5, 1.5, chipped.shape)
            places = low + joint + chipped * (high - low - 2 * joint)
            tilts = (chipped - 0.5) @ self.random.uniform(-0.4, 0.4, (len(low), 2, 1))
            shades = np.array(list(map(rgb, self.random.choice(colours, len(low)))))
            self.add(corner + places @ [across, up] + relief * (1 + tilts) * outward, shades, 0.06)

    def masonry(
        self, centre: ArrayLike, size: ArrayLike, stone: float, colours: Sequence[str]
    ) -> None:
        """A block with stones of about this length on all four sides."""
        (width, height, depth), courses = np.asarray(size), round(1.7 * np.asarray(size)[1] / stone)
        for quarter, (along, out) in enumerate([(width, depth), (depth, width)] * 2):
            right, outward = around(-quarter / 4) * along, around((1 - quarter) / 4) * out
            corner = centre + (outward - right - UP * height) / 2
            face = corner, right, UP * height
            self.stones(face, max(courses, 1), max(round(along / stone), 1), colours, stone / 24)
        self.add((_BOX * size + centre)[abs(face_normals(_BOX)[:, 1]) > 0.5], colours[0], 0)

    def parts(self) -> tuple[Part, ...]:
        parts = []
        for material, added in self._added.items():
            triangles, colours = (np.concatenate(each) for each in zip(*added, strict=True))
            has_area = lengths(_crossed(triangles)) > 1e-9
            mesh = flat_mesh(triangles[has_area] / self.size)
            parts.append(Part(mesh.painted(colours[has_area].repeat(3, axis=0)), material))
        return tuple(parts)

    def model(self, solid: Mesh | None = None, far: tuple[Part, ...] = ()) -> Model:
        """`solid` is in metres too."""
        scaled = solid and replace(solid, vertices=solid.vertices / self.size)
        return Model(self.parts(), scaled, far)


def _crossed(triangles: Floats) -> Floats:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def face_normals(triangles: Floats) -> Floats:
    return unit(_crossed(triangles) + 1e-12)


def closed(rings: Floats) -> Floats:
    """The triangles of a solid through these rings, facing outward whichever way the rings run."""
    mesh = loft(rings)
    triangles = mesh.vertices[mesh.faces]
    is_outward = np.linalg.det(triangles - mesh.vertices.mean(axis=0)).sum() > 0
    return np.asarray(triangles if is_outward else triangles[:, ::-1])


def tube(path: ArrayLike, radii: ArrayLike, sides: int) -> Floats:
    points = np.asarray(path, np.float64)
    onward = unit(np.gradient(points, axis=0))
    # One reference for the whole length, or the rings would twist against each other.
    aside = unit(np.cross(onward, np.eye(3)[abs(onward).max(axis=0).argmin()]))
    cos, sin = on_circle((np.arange(sides) + 0.5) / sides).T[..., None]
    rims = aside[:, None] * cos + np.cross(onward, aside)[:, None] * sin
    return closed(points[:, None] + rims * np.reshape(radii, (-1, 1, 1)))


def post(radius: float, bottom: float, top: float) -> Mesh:
    """A square one, as the solid of a trunk."""
    return loft(around(np.arange(4) / 4, radius, np.array([[bottom], [top]])))
