"""The one list of scenery: what is built in place, and belongs to no kind of object."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from playground.core.arrays import Floats
from playground.core.random import uniform_at
from playground.core.shapes import Box, lengths, on_circle, perpendicular
from playground.generators.scatter.walls import WALL_HEIGHT
from playground.pipeline.pipeline import Pipeline
from playground.scene.boxes import NO_BOXES, Boxes, beams, random_shades, shades, with_z
from playground.scene.models.builder import TIMBER
from playground.scene.ruins import STONE, rubble, standing_stones
from playground.scene.water import surface_level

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

Result = TypeVar("Result")


def _kept(build: Callable[[Pipeline], Result]) -> Callable[[Pipeline], Result]:
    """Each result lasts as long as its pipeline. Its readers must not change it."""
    results: WeakKeyDictionary[Pipeline, Result] = WeakKeyDictionary()

    @wraps(build)
    def kept(pipeline: Pipeline) -> Result:
        if pipeline not in results:
            results[pipeline] = build(pipeline)
        return results[pipeline]

    return kept


class Scenery(NamedTuple):
    group: str
    look: str
    boxes: Callable[[Pipeline], Boxes]
    is_solid: bool = True
    length: float = np.inf
    """In metres beside a road of the default width: about how long one of its models is."""
    follows_ground: bool = False

    def pieces(self, pipeline: Pipeline, near: Box | None = None) -> Boxes:
        """A box for each model. With `near`, any stretch that cannot reach it is left out."""
        whole = self.boxes(pipeline)
        if near:
            middles, reach = whole.centres[:, :2], abs(whole.axes[:, 0, :2])
            overlaps = (middles + reach >= near[:2]) & (middles - reach <= near[2:])
            whole = whole.where(overlaps[:, 0] & overlaps[:, 1])
        pieces = whole.cut(self.length * pipeline.recipe.towns.road_scale)
        if self.follows_ground and len(pieces.centres):
            ends = pipeline.heightfield.elevation(pieces.corners([(-1, 0, 0), (1, 0, 0)])[..., :2])
            pieces.axes[:, 0, 2] = np.diff(ends)[:, 0] / 2
            pieces.centres[:, 2] = ends.mean(axis=1) - pieces.axes[:, 2, 2] / 3
        return pieces


@_kept
def scenery_boxes(pipeline: Pipeline) -> Boxes:
    """All the scenery, for a picture."""
    return Boxes.joined(*(each.boxes(pipeline) for each in SCENERY))


@_kept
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


@_kept
def _spans(pipeline: Pipeline) -> Boxes:
    ends, tops, half_widths = decks(pipeline)
    half = _DECK * pipeline.recipe.towns.road_scale
    return beams(ends, tops - half, half_widths, half, shades(_WOOD, np.zeros(len(ends))))


def _bridges(pipeline: Pipeline) -> Boxes:
    """Each has a deck, and at each end a ramp for walking onto it."""
    (ends, tops, half_widths), deck = decks(pipeline), _spans(pipeline)
    half, run = np.multiply((_DECK, _RAMP), pipeline.recipe.towns.road_scale)
    parts = [deck]
    for end, side in enumerate((-1, 1)):
        outward = side * deck.axes[:, 0, :2]
        feet = ends[:, end] + outward * (run / lengths(outward))[:, None]
        levels = np.column_stack([tops[:, end], pipeline.heightfield.elevation(feet) - half / 5])
        ramp = np.stack([ends[:, end], feet], axis=1)
        parts.append(beams(ramp, levels - half, half_widths, half, deck.colours))
    return Boxes.joined(*parts)


def _rails(pipeline: Pipeline) -> Boxes:
    deck = _spans(pipeline)
    axes = deck.axes * np.array([1, 0.1, 1.6])[:, None]
    timber = shades(_WOOD, np.ones(len(deck.axes)))
    return Boxes.joined(
        *(
            Boxes(deck.centres + side * deck.axes[:, 1] + axes[:, 2], axes, timber)
            for side in (-0.9, 0.9)
        )
    )


def _quays(pipeline: Pipeline) -> Boxes:
    """Level decks, a little above the water. Each town's second one is lower and darker."""
    strokes = np.concatenate([np.empty((0, 2, 3)), *(town.quay for town in pipeline.places.towns)])
    ends, half_widths = strokes[..., :2], strokes[:, 0, 2]
    darkness = np.resize([0, 0.45], len(ends))
    half = _QUAY_HEIGHT * pipeline.recipe.towns.road_scale
    levels = pipeline.land.water_level(ends[1::2, 1]).repeat(2) + half * (1 - darkness / 2)
    colours = shades(_WOOD, darkness)
    return beams(ends, np.column_stack([levels, levels]), half_widths, half, colours)


@_kept
def _hedges(pipeline: Pipeline) -> Boxes:
    ends, (half_width, height) = pipeline.places.farmland.hedges, hedge_size(pipeline)
    # Each runs a little past its ends, which closes the corners of a field.
    along = ends - ends[:, ::-1]
    ends = ends + along * (0.6 * half_width / lengths(along))[..., None]
    # Each reaches twice as far down as up, so that it does not float over a dip.
    levels = pipeline.heightfield.elevation(ends) - height / 2
    colours = random_shades(_HEDGE, ends.mean(axis=1))
    return beams(ends, levels, np.full(len(ends), half_width), 1.5 * height, colours)


@_kept
def _walls(pipeline: Pipeline) -> Boxes:
    """Each stretch is cut into level pieces, which step with the ground."""
    strokes, height = pipeline.places.walls, wall_height(pipeline)
    strokes = strokes[(strokes[:, 0] != strokes[:, 1]).any(axis=1)]
    level = np.zeros((len(strokes), 2))
    pieces = beams(strokes[..., :2], level, strokes[:, 0, 2], 0.75 * height, level).cut(height)
    middles = pieces.centres[:, :2]
    # A third of each lies below the ground, so that it does not float over a dip.
    centres = with_z(middles, pipeline.heightfield.elevation(middles) + height / 4)
    return Boxes(centres, pieces.axes, random_shades(_MASONRY, middles))


def _merlons(pipeline: Pipeline) -> Boxes:
    walls = _walls(pipeline)
    axes = walls.axes * np.array([0.5, 1, 0.16])[:, None]
    return Boxes(walls.centres + walls.axes[:, 2] + axes[:, 2], axes, 1.08 * walls.colours)


@_kept
def _towers(pipeline: Pipeline) -> Boxes:
    """Each is square to the nearest wall."""
    strokes, walls, height = pipeline.places.walls, _walls(pipeline), wall_height(pipeline)
    spots, radii = np.hsplit(strokes[(strokes[:, 0] == strokes[:, 1]).all(axis=1), 0], [2])
    if not len(spots):
        return NO_BOXES
    along = walls.axes[lengths(spots[:, None] - walls.centres[:, :2]).argmin(axis=1), 0, :2]
    along *= 0.8 * radii / lengths(along)[:, None]
    levels = pipeline.heightfield.elevation(spots)[:, None].repeat(2, 1) + 0.55 * height
    ends, colours = np.stack([spots - along, spots + along], axis=1), random_shades(_MASONRY, spots)
    return beams(ends, levels, 0.8 * radii[:, 0], 1.05 * height, colours)


def _spires(pipeline: Pipeline) -> Boxes:
    towers = _towers(pipeline)
    axes = towers.axes * np.array([1.18, 1.18, 0.1])[:, None]
    colours = random_shades(_SLATE, towers.centres[:, :2])
    return Boxes(towers.centres + towers.axes[:, 2], axes, colours)


def _stepping_stones(pipeline: Pipeline) -> Boxes:
    """Four rows of them, wherever a ford is under water."""
    roads, ground = pipeline.places.roads, pipeline.surface.ground
    if not len(roads.fords):
        return NO_BOXES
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
    Scenery("bridges", "deck", _bridges, length=2),
    Scenery("bridges", "rail", _rails, length=2),
    Scenery("quays", "deck", _quays, length=2),
    Scenery("walls", "wall", _walls),
    Scenery("walls", "merlon", _merlons),
    Scenery("walls", "tower", _towers),
    Scenery("walls", "spire", _spires),
    Scenery("stones", "stone", standing_stones),
    Scenery("rubble", "stone", rubble),
    Scenery("fords", "stone", _stepping_stones, is_solid=False),
    Scenery("hedges", "hedge", _hedges, is_solid=False, length=3, follows_ground=True),
)
