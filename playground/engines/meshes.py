"""Triangles for the ground, the water and what stands on them. x is east, y up and z south."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from playground.core.arrays import Field, Floats, Points
from playground.core.shapes import lengths, on_circle, turned
from playground.engines.landscape import Chunk, Landscape
from playground.objects.forms import FORMS, Profile
from playground.recipe.model import Recipe
from playground.recipe.props import MAX_PROPS
from playground.render.solids import ROOFS, STONE, TIMBER, WALLS, Solids
from playground.terrain.ground import every_corner
from playground.world import World

_COLOURS = {
    **{name: form.leaves for name, form in FORMS.items() if form.leaves},
    "ice": "#d8e6ee",
    "timber": TIMBER,
    "wall": WALLS[0],
    "roof": ROOFS[0],
    "stone": STONE[0],
}
# In units of height.
_ICE_ABOVE, _NO_WATER = 0.002, -1e9
_CUBE = np.array(list(product((-1, 1), repeat=3)), np.float64)
_CUBE_FACES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Floats
    faces: np.ndarray
    """Anticlockwise, seen from outside."""
    texture_places: Points
    """From 0 to 1 across a texture, and up it."""
    normals: Floats | None = None


def palette(recipe: Recipe) -> list[str]:
    """Our own colours, and then a place for each prop that there could be."""
    props = [prop.colour for prop in recipe.props]
    return [*_COLOURS.values(), *props, *[TIMBER] * (MAX_PROPS - len(props))]


def ground_mesh(landscape: Landscape, chunk: Chunk) -> Mesh:
    """Each cell is cut from its north-west corner to its south-east."""
    (across, down), extent = landscape.spacing, landscape.world.recipe.extent
    rows, columns = np.mgrid[chunk.cut]
    vertices = np.dstack([columns * across, landscape.heights[chunk.cut], rows * down]).reshape(
        -1, 3
    )
    # From the whole map, so that chunks agree along their borders.
    heights, (last_row, last_column) = landscape.heights, np.subtract(landscape.shape, 1)
    west, east, north, south = (
        (columns - 1).clip(0),
        (columns + 1).clip(max=last_column),
        (rows - 1).clip(0),
        (rows + 1).clip(max=last_row),
    )
    eastward = (heights[rows, east] - heights[rows, west]) / ((east - west) * across)
    southward = (heights[south, columns] - heights[north, columns]) / ((south - north) * down)
    normals = np.dstack([-eastward, np.ones(rows.shape), -southward]).reshape(-1, 3)
    places = vertices[:, ::2] / extent * (1, -1) + (0, 1)
    return Mesh(vertices, _lattice(*rows.shape), places, normals / lengths(normals)[:, None])


def on_ground(landscape: Landscape, points: Points) -> Floats:
    """Shape (n, 3): the points on the ground mesh's own triangles."""
    heights, at = landscape.heights, points / landscape.spacing
    corner = np.minimum(at.astype(np.intp), np.subtract(heights.shape[::-1], 2))
    (column, row), (east, south) = corner.T, (at - corner).T
    first, last = heights[row, column], heights[row + 1, column + 1]
    middle = np.where(east > south, heights[row, column + 1], heights[row + 1, column])
    up = (
        first
        + (middle - first) * np.maximum(east, south)
        + (last - middle) * np.minimum(east, south)
    )
    return np.column_stack([points[:, 0], up, points[:, 1]])


def water_mesh(world: World) -> Mesh | None:
    """A sheet for the sea, a strip for each row of lake, and a ribbon for each river."""
    waters, cell, (width, length) = world.waters, world.ground.spacing, world.recipe.extent
    levels, sea, sheets = waters.cell_levels(), world.recipe.water.sea_level, []
    if world.heights.min() < sea:
        sheets.append(_sheet(0, 0, width, length, sea))
    sheets += _strips(levels, sea, cell)
    for river in world.rivers:
        onward = np.gradient(river.points, axis=0) + 1e-9
        aside = turned(onward) * (0.75 * river.widths / lengths(onward))[:, None]
        for shift in {0, -world.ground.period, world.ground.period}:
            banks = np.stack([river.points + aside, river.points - aside], axis=1) + np.array(
                [shift, 0]
            )
            x, z = np.moveaxis(banks.clip(0, (width, length)), 2, 0)
            if np.ptp(x):
                sheets.append(np.dstack([x, np.column_stack([river.levels] * 2), z]))
    return _sheets_mesh(sheets, world, "stone")


def ice_mesh(world: World) -> Mesh | None:
    """A strip for each row of frozen water, just above it."""
    is_ice = every_corner(world.by_biome("frozen", False)) & world.ground.at_sea(world.waters)
    levels = np.where(is_ice, world.waters.cell_levels() + _ICE_ABOVE, _NO_WATER)
    return _sheets_mesh(_strips(levels, _NO_WATER, world.cell_width), world, "ice")


def _strips(levels: Field, above: float, cell: float) -> list[Floats]:
    """A sheet for each run of cells in a row that share a level above this one."""
    sheets = []
    for row, line in enumerate(levels):
        edges = np.flatnonzero(np.diff(line, prepend=np.inf, append=np.inf))
        for first, stop in pairwise(edges):
            if line[first] > np.float32(above):
                sheets.append(
                    _sheet(first * cell, row * cell, stop * cell, (row + 1) * cell, line[first])
                )
    return sheets


def _sheets_mesh(sheets: list[Floats], world: World, colour: str) -> Mesh | None:
    scale = 1, world.height_scale, 1
    parts = (
        _painted(sheet.reshape(-1, 3) * scale, _lattice(*sheet.shape[:2]), colour)
        for sheet in sheets
    )
    return _joined(parts) if sheets else None


def tree_mesh(species: str) -> Mesh:
    form = FORMS[species]
    trunks = [_turned_shape(((-0.05, 0.06), (form.trunk, 0.04)), "timber")] if form.trunk else []
    return _joined([*trunks, _turned_shape(form.profile, species)])


def prop_mesh(recipe: Recipe, name: str) -> Mesh:
    number = [prop.name for prop in recipe.props].index(name)
    return _turned_shape(FORMS[recipe.props[number].shape].profile, number)


def house_mesh() -> Mesh:
    """1 each way, facing z. The walls go on below the ground, so that none floats on a slope."""
    walls = _CUBE * (0.5, 0.42, 0.5) + (0, 0.18, 0)
    roof = _CUBE * (0.53, 0.21, 0.56) + (0, 0.79, 0)
    roof[_CUBE[:, 1] > 0, 2] *= 0.01
    return _joined(
        [
            _painted(walls, _halved(_CUBE_FACES), "wall"),
            _painted(roof, _halved(_CUBE_FACES), "roof"),
        ]
    )


def boxes_mesh(boxes: Solids, which: slice, origin: Floats, colour: str) -> Mesh:
    """Some of the solids, about an origin."""
    meshes = []
    for centre, axes in zip(
        boxes.centres[which, [0, 2, 1]], boxes.axes[which][..., [0, 2, 1]], strict=True
    ):
        faces = _halved(_CUBE_FACES)[:, :: 1 if np.linalg.det(axes) > 0 else -1]
        meshes.append(_painted(centre - origin + _CUBE @ axes, faces, colour))
    return _joined(meshes)


def _sheet(left: float, top: float, right: float, bottom: float, level: float) -> Floats:
    return np.array([[(x, level, z) for x in (left, right)] for z in (top, bottom)], np.float64)


def _lattice(rows: int, columns: int) -> np.ndarray:
    numbers = np.arange(rows * columns, dtype=np.uint32).reshape(rows, columns)
    corners = numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]
    return _halved(np.stack(corners, axis=-1).reshape(-1, 4))


def _halved(quads: np.ndarray) -> np.ndarray:
    return quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def _turned_shape(profile: Profile, colour: str | int, sides: int = 7) -> Mesh:
    x, z = on_circle(np.arange(sides + 1) / sides).T
    vertices = np.vstack(
        [
            np.column_stack([radius * x, np.full(sides + 1, up), radius * z])
            for up, radius in profile
        ]
    )
    return _painted(vertices, _lattice(len(profile), sides + 1), colour)


def _painted(vertices: Floats, faces: np.ndarray, colour: str | int) -> Mesh:
    """In a colour of the palette, a texture one pixel high: ours by name, or a prop's by number."""
    number = list(_COLOURS).index(colour) if isinstance(colour, str) else len(_COLOURS) + colour
    place = (number + 0.5) / (len(_COLOURS) + MAX_PROPS), 0.5
    return Mesh(vertices, faces, np.tile(place, (len(vertices), 1)))


def _joined(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    firsts = np.cumsum([0, *(len(part.vertices) for part in parts)])
    return Mesh(
        np.vstack([part.vertices for part in parts]),
        np.vstack([part.faces + first for part, first in zip(parts, firsts, strict=False)]),
        np.vstack([part.texture_places for part in parts]),
    )
