"""The surface of the water and the ice."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.shapes import lengths, perpendicular
from playground.generators.terrain.ground import every_corner
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL
from playground.pipeline.pipeline import Pipeline
from playground.scene.meshes import Mesh, grid_faces

WATER_COLOUR, _ICE = "#3d86b1", "#d8e6ee"
# In units of height.
_ICE_ABOVE, _NO_WATER = 0.002, -1e9
# A river's ribbon is this much wider than the river, so that its edges lie in the banks.
_OVERLAP = 1.16


class StaticMesh(NamedTuple):
    """A mesh that is already in place on the map."""

    name: str
    mesh: Mesh
    is_solid: bool
    material: str = "palette"


def static_meshes(pipeline: Pipeline) -> Iterator[StaticMesh]:
    """The water and ice that the map has."""
    if water := _water_mesh(pipeline):
        yield StaticMesh("water", water, False, "water")
    if ice := _ice_mesh(pipeline):
        yield StaticMesh("ice", ice, True)


def surface_level(pipeline: Pipeline, points: Points) -> Floats:
    """In metres: the height of the ground, or of the water where that covers it."""
    return np.maximum(pipeline.heightfield.elevation(points), pipeline.land.water_level(points))


def _water_mesh(pipeline: Pipeline) -> Mesh | None:
    """A sheet for the sea, a strip for each row of lake, and a ribbon for each river."""
    waters, cell, period = pipeline.land.waters, pipeline.cell_width, pipeline.surface.ground.period
    extent, sea, sheets = pipeline.recipe.extent, pipeline.recipe.water.sea_level, []
    if pipeline.detail.heights.min() < sea:
        sheets.append(_sheet(0, 0, *extent, sea))
    sheets += _strips(waters.cell_levels(), sea, cell)
    for course, are_open in zip(waters.courses, _open_ends(pipeline), strict=True):
        banks, levels = _ribbon(course, *are_open.tolist())
        for shift in {0, -period, period}:
            x, z = np.moveaxis((banks * cell + np.array([shift, 0])).clip(0, extent), 2, 0)
            if np.ptp(x):
                sheets.append(np.dstack([x, np.column_stack([levels, levels]), z]))
    return _level_mesh(sheets, pipeline.height_scale, WATER_COLOUR)


def _open_ends(pipeline: Pipeline) -> Mask:
    """For each river, whether its source and its mouth lie in no other water."""
    if not (courses := pipeline.land.waters.courses):
        return np.empty((0, 2), np.bool_)
    points = np.concatenate(courses)[:, :LEVEL]
    by_x = np.argsort(points[:, 0])
    points, owners = points[by_x], np.arange(len(courses)).repeat([*map(len, courses)])[by_x]
    ends = np.concatenate([course[[0, -1]] for course in courses])
    places, reaches = ends[:, :LEVEL], ends[:, HALF_WIDTH]
    metres = places * pipeline.cell_width
    is_open = pipeline.land.water_level(metres) < pipeline.heightfield.elevation(metres)
    firsts, stops = (np.searchsorted(points[:, 0], places[:, 0] + by) for by in (-reaches, reaches))
    for end in np.flatnonzero(is_open):
        beside = slice(firsts[end], stops[end])
        is_near = lengths(points[beside] - places[end]) < reaches[end]
        is_open[end] = (owners[beside][is_near] == end // 2).all()
    return is_open.reshape(-1, 2)


def _ribbon(course: Floats, has_open_source: bool, has_open_mouth: bool) -> tuple[Floats, Floats]:
    """The two banks at each point, in cells, and its level. The bed runs on round an open end."""
    points, onward = course[:, :LEVEL], np.gradient(course[:, :LEVEL], axis=0) + 1e-9
    onward *= (_OVERLAP * course[:, HALF_WIDTH] / lengths(onward))[:, None]
    rows = np.array([0] * has_open_source + [*range(len(points))] + [-1] * has_open_mouth)
    middles, aside = points[rows], perpendicular(onward[rows])
    middles[0] -= onward[0] * has_open_source
    middles[-1] += onward[-1] * has_open_mouth
    return np.stack([middles + aside, middles - aside], axis=1), course[rows, LEVEL]


def _ice_mesh(pipeline: Pipeline) -> Mesh | None:
    """A strip for each row of frozen water, just above it."""
    land = pipeline.land
    is_ice = every_corner(land.frozen()) & pipeline.surface.ground.at_sea(land.waters)
    levels = np.where(is_ice, land.waters.cell_levels() + _ICE_ABOVE, _NO_WATER)
    return _level_mesh(_strips(levels, _NO_WATER, pipeline.cell_width), pipeline.height_scale, _ICE)


def _strips(levels: Field, above: float, cell: float) -> list[Floats]:
    """A sheet for each run of cells in a row that share a level above this one."""
    return [
        _sheet(first * cell, row * cell, stop * cell, (row + 1) * cell, line[first])
        for row, line in enumerate(levels)
        for first, stop in pairwise(np.flatnonzero(np.diff(line, prepend=np.inf, append=np.inf)))
        if line[first] > np.float32(above)
    ]


def _sheet(left: float, top: float, right: float, bottom: float, level: float) -> Floats:
    return np.array([[(x, level, z) for x in (left, right)] for z in (top, bottom)], np.float64)


def _level_mesh(sheets: list[Floats], height_scale: float, colour: str) -> Mesh | None:
    """All its normals point up, or each change in a river's slope would show as a band."""
    meshes = []
    for sheet in sheets:
        vertices = sheet.reshape(-1, 3) * (1, height_scale, 1)
        normals = np.broadcast_to((0.0, 1, 0), vertices.shape)
        meshes.append(Mesh(vertices, normals, grid_faces(*sheet.shape[:2]), vertices[:, :2]))
    return Mesh.joined(meshes).painted(ImageColor.getrgb(colour)) if meshes else None
