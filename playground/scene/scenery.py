"""The one list of scenery: what is built in place from boxes, and belongs to no kind of object."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.random import uniform_at
from playground.core.shapes import lengths, on_circle, perpendicular
from playground.generators.scatter.walls import WALL_HEIGHT
from playground.pipeline.pipeline import Pipeline
from playground.scene.boxes import Boxes, beams, random_shades, shades, with_z
from playground.scene.forms import TIMBER
from playground.scene.meshes import Mesh
from playground.scene.ruins import STONE, rubble
from playground.scene.water import ice_mesh, surface_level, water_mesh

_WOOD, _HEDGE = ("#b3905f", TIMBER), ("#3d6a35", "#4c7a3a")
_MASONRY, _SLATE = ("#b0a999", "#c4bdad"), ("#5f6672", "#6f7580")
# These are in metres beside a road of the default width, and are multiplied by `road_scale`.
# How much wider a bridge is than its road, on each side, and how far its middle is above the banks.
_PARAPET, _CLEARANCE = 0.425, 0.3
# Half a deck's thickness, and the length of the ramp up to it.
_DECK, _RAMP = 0.35, 3
_HEDGE_HALF_WIDTH, _HEDGE_HEIGHT, _QUAY_HEIGHT = 0.55, 1.1, 0.5
# Along one ford.
_MOST_STONES = 200


class Scenery(NamedTuple):
    name: str
    boxes: Callable[[Pipeline], Boxes]
    is_solid: bool


class StaticMesh(NamedTuple):
    """A mesh that is already in place on the map."""

    name: str
    mesh: Mesh
    is_solid: bool
    material: str = "palette"


def scenery_boxes(pipeline: Pipeline) -> Boxes:
    """All the scenery, for a picture."""
    return Boxes.joined(*(each.boxes(pipeline) for each in SCENERY))


def static_meshes(pipeline: Pipeline) -> Iterator[StaticMesh]:
    """The scenery that the map has, for an engine, which needs the water and ice as meshes too."""
    if water := water_mesh(pipeline):
        yield StaticMesh("water", water, False, "water")
    if ice := ice_mesh(pipeline):
        yield StaticMesh("ice", ice, True)
    for each in SCENERY:
        if len((boxes := each.boxes(pipeline)).centres):
            yield StaticMesh(each.name, boxes.mesh(), each.is_solid)


def decks(pipeline: Pipeline) -> tuple[Floats, Floats, Floats]:
    """Each bridge's ends, the level of its deck's top at each end, and half its width."""
    roads, scale = pipeline.places.roads, pipeline.recipe.towns.road_scale
    is_long = lengths(roads.bridges[:, 1] - roads.bridges[:, 0]) > 0
    ends, widths = roads.bridges[is_long], roads.bridge_widths[is_long]
    middles = ends.mean(axis=1)
    ends = ends + (pipeline.surface.ground.on_map(middles) - middles)[:, None]
    tops = surface_level(pipeline, ends) + (_CLEARANCE + _DECK) * scale
    return ends, tops, widths / 2 + _PARAPET * scale


def hedge_size(pipeline: Pipeline) -> tuple[float, float]:
    """Half its width, and its height."""
    scale = pipeline.recipe.towns.road_scale
    return _HEDGE_HALF_WIDTH * scale, _HEDGE_HEIGHT * scale


def wall_height(pipeline: Pipeline) -> float:
    return WALL_HEIGHT * pipeline.recipe.towns.house_spacing


def _bridges(pipeline: Pipeline) -> Boxes:
    """Each has a deck, a rail along each side, and at each end a ramp for walking onto it."""
    ends, tops, half_widths = decks(pipeline)
    half, run = np.multiply((_DECK, _RAMP), pipeline.recipe.towns.road_scale)
    planks, timber = (shades(_WOOD, np.full(len(ends), shade)) for shade in (0, 1))
    deck = beams(ends, tops - half, half_widths, half, planks)
    rail = deck.axes * np.array([1, 0.1, 1.6])[:, None]
    parts = [deck]
    for end, side in enumerate((-1, 1)):
        parts.append(Boxes(deck.centres + 0.9 * side * deck.axes[:, 1] + rail[:, 2], rail, timber))
        outward = side * deck.axes[:, 0, :2]
        feet = ends[:, end] + outward * (run / lengths(outward))[:, None]
        levels = np.column_stack([tops[:, end], pipeline.heightfield.elevation(feet) - half / 5])
        ramp = np.stack([ends[:, end], feet], axis=1)
        parts.append(beams(ramp, levels - half, half_widths, half, planks))
    return Boxes.joined(*parts)


def _quays(pipeline: Pipeline) -> Boxes:
    """Level decks, a little above the water. Each town's second one is lower and darker."""
    strokes = np.concatenate([np.empty((0, 2, 3)), *(town.quay for town in pipeline.places.towns)])
    ends, half_widths = strokes[..., :2], strokes[:, 0, 2]
    darkness, half = (
        np.resize([0, 0.45], len(ends)),
        _QUAY_HEIGHT * pipeline.recipe.towns.road_scale,
    )
    levels = pipeline.land.water_level(ends[1::2, 1]).repeat(2) + half * (1 - darkness / 2)
    colours = shades(_WOOD, darkness)
    return beams(ends, np.column_stack([levels, levels]), half_widths, half, colours)


def _hedges(pipeline: Pipeline) -> Boxes:
    ends, (half_width, height) = pipeline.places.farmland.hedges, hedge_size(pipeline)
    # Each runs a little past its ends, which closes the corners of a field.
    along = ends - ends[:, ::-1]
    ends = ends + along * (0.6 * half_width / lengths(along))[..., None]
    # Each reaches twice as far down as up, so that it does not float over a dip.
    levels = pipeline.heightfield.elevation(ends) - height / 2
    colours = random_shades(_HEDGE, ends.mean(axis=1))
    return beams(ends, levels, np.full(len(ends), half_width), 1.5 * height, colours)


def _walls(pipeline: Pipeline) -> Boxes:
    """Each stretch is cut into pieces that follow the ground, with a merlon on each."""
    strokes, elevation = pipeline.places.walls, pipeline.heightfield.elevation
    height = wall_height(pipeline)
    is_tower = (strokes[:, 0] == strokes[:, 1]).all(axis=1)
    (start, end), half_widths = strokes[~is_tower, :, :2].swapaxes(0, 1), strokes[~is_tower, 0, 2]
    counts = np.ceil(lengths(end - start) / height).astype(np.intp)
    stretch = np.arange(len(start)).repeat(counts)
    steps = (np.arange(len(stretch)) - (counts.cumsum() - counts)[stretch])[:, None] + (0, 1)
    ends = (
        start[stretch, None]
        + (steps / counts[stretch, None])[..., None] * (end - start)[stretch, None]
    )
    levels, colours = elevation(ends), random_shades(_MASONRY, ends.mean(axis=1))
    # All of it reaches below the ground, so that it does not float over a dip.
    pieces = beams(ends, levels + height / 4, half_widths[stretch], 0.75 * height, colours)
    merlons = pieces.axes * np.array([0.5, 1, 0.16])[:, None]
    merlons = Boxes(pieces.centres + pieces.axes[:, 2] + merlons[:, 2], merlons, 1.08 * colours)

    spots, radii = strokes[is_tower, 0, :2], strokes[is_tower, 0, 2]
    nearest = (
        lengths(spots[:, None] - ends.mean(axis=1)).argmin(axis=1) if len(spots) else stretch[:0]
    )
    along = (end - start)[stretch[nearest]]
    along *= (0.8 * radii / lengths(along))[:, None]
    across, feet = (
        np.stack([spots - along, spots + along], axis=1),
        elevation(spots)[:, None].repeat(2, 1),
    )
    towers = beams(
        across, feet + 0.55 * height, 0.8 * radii, 1.05 * height, random_shades(_MASONRY, spots)
    )
    tops = towers.axes * np.array([1.18, 1.18, 0.1])[:, None]
    tops = Boxes(towers.centres + towers.axes[:, 2], tops, random_shades(_SLATE, spots))
    return Boxes.joined(pieces, merlons, towers, tops)


def _stepping_stones(pipeline: Pipeline) -> Boxes:
    """Four rows of them, wherever a ford is under water."""
    roads, ground = pipeline.places.roads, pipeline.surface.ground
    spots, sizes = [np.empty((0, 2))], [np.empty(0)]
    for (start, end), width in zip(roads.fords, roads.ford_widths, strict=True):
        length = float(lengths(end - start))
        pitch = max(width / 4, length / _MOST_STONES)
        along = (end - start) / length
        steps = np.mgrid[0:length:pitch, -1.5:2].reshape(2, -1).T * (1, width / 4)
        spots.append(start + steps[:, :1] * along + steps[:, 1:] * perpendicular(along))
        sizes.append(np.full(len(steps), width / 11))
    points, size = ground.on_map(np.concatenate(spots)), np.concatenate(sizes)
    is_wet = ~ground.dry[ground.cells_at(points)]
    points, size, chance = points[is_wet], size[is_wet], uniform_at(np.uint32(0), points[is_wet])
    points += on_circle(chance * 13) * 0.4 * size[:, None]
    facing = on_circle(chance * 7) * (size * (0.7 + 0.4 * chance))[:, None]
    half = 0.4 * pipeline.recipe.towns.road_scale
    axes = with_z(facing), with_z(0.8 * perpendicular(facing)), with_z(0 * facing, half)
    centres = with_z(points, surface_level(pipeline, points) + half / 2)
    return Boxes(centres, np.stack(axes, axis=1), shades(STONE, chance))


SCENERY = (
    Scenery("bridges", _bridges, is_solid=True),
    Scenery("quays", _quays, is_solid=True),
    Scenery("walls", _walls, is_solid=True),
    Scenery("rubble", rubble, is_solid=True),
    Scenery("fords", _stepping_stones, is_solid=False),
    Scenery("hedges", _hedges, is_solid=False),
)
