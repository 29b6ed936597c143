"""What is no kind of object: water, ice, bridges, quays, fords, hedges and fallen stones."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Field, Floats
from playground.core.shapes import lengths, perpendicular
from playground.generators.terrain.ground import every_corner
from playground.render.ruins import fallen_stones
from playground.scene import solids
from playground.scene.meshes import Mesh, boxes_mesh, lattice
from playground.world import World

WATER, _ICE = "#3d86b1", "#d8e6ee"
# In units of height.
_ICE_ABOVE, _NO_WATER = 0.002, -1e9


class Piece(NamedTuple):
    name: str
    mesh: Mesh
    is_solid: bool
    material: str = "palette"


def scenery_of(world: World) -> Iterator[Piece]:
    """Those that the map has."""
    if water := _water(world):
        yield Piece("water", _level_mesh(water, world, WATER), False, "water")
    if ice := _ice(world):
        yield Piece("ice", _level_mesh(ice, world, _ICE), True)
    for name, makers, is_solid in (
        ("bridges", (solids.bridges, solids.approaches), True),
        ("quays", (solids.quays,), True),
        ("rubble", (fallen_stones,), True),
        ("fords", (solids.stepping_stones,), False),
        ("hedges", (solids.hedges,), False),
    ):
        if len((mesh := Mesh.joined(boxes_mesh(make(world.pipeline)) for make in makers)).faces):
            yield Piece(name, mesh, is_solid)


def _water(world: World) -> list[Floats]:
    """A sheet for the sea, a strip for each row of lake, and a ribbon for each river."""
    waters, cell, (width, length) = (
        world.pipeline.land.waters,
        world.ground.spacing,
        world.recipe.extent,
    )
    levels, sea, sheets = waters.cell_levels(), world.recipe.water.sea_level, []
    if world.heights.min() < sea:
        sheets.append(_sheet(0, 0, width, length, sea))
    sheets += _strips(levels, sea, cell)
    for river in world.rivers:
        onward = np.gradient(river.points, axis=0) + 1e-9
        aside = perpendicular(onward) * (0.58 * river.widths / lengths(onward))[:, None]
        banks = np.stack([river.points + aside, river.points - aside], axis=1)
        for shift in {0, -world.ground.period, world.ground.period}:
            x, z = np.moveaxis((banks + np.array([shift, 0])).clip(0, (width, length)), 2, 0)
            if np.ptp(x):
                sheets.append(np.dstack([x, np.column_stack([river.levels] * 2), z]))
    return sheets


def _ice(world: World) -> list[Floats]:
    """A strip for each row of frozen water, just above it."""
    is_ice = every_corner(world.pipeline.land.frozen()) & world.ground.at_sea(
        world.pipeline.land.waters
    )
    levels = np.where(is_ice, world.pipeline.land.waters.cell_levels() + _ICE_ABOVE, _NO_WATER)
    return _strips(levels, _NO_WATER, world.ground.spacing)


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


def _sheet(left: float, top: float, right: float, bottom: float, level: float) -> Floats:
    return np.array([[(x, level, z) for x in (left, right)] for z in (top, bottom)], np.float64)


def _level_mesh(sheets: list[Floats], world: World, colour: str) -> Mesh:
    """All of it is lit as level, or each change in a river's fall would be a band."""
    meshes = []
    for sheet in sheets:
        vertices = sheet.reshape(-1, 3) * (1, world.height_scale, 1)
        normals = np.broadcast_to((0.0, 1, 0), vertices.shape)
        meshes.append(Mesh(vertices, normals, lattice(*sheet.shape[:2]), vertices[:, :2]))
    return Mesh.joined(meshes).painted(ImageColor.getrgb(colour))
