"""What stands on the land as figures, boxes and prisms, for the flat picture and the 3D one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Floats, Points
from playground.core.images import ramp
from playground.core.random import uniform_at
from playground.core.shapes import lengths, on_circle, perpendicular
from playground.generators.scatter.ruins import STONES, SUNK, THICKNESS
from playground.pipeline.pipeline import Pipeline
from playground.scene.forms import FORMS
from playground.scene.kinds import kinds_of
from playground.scene.model import Objects, Shape

ROOFS = ("#b5543a", "#c9714a", "#9c4636", "#7c6a66", "#b98a55")
WALLS = ("#eadfc6", "#d8c7a5", "#f1ead9")
STONE = ("#cfcab9", "#a9ab98")
TIMBER, _PLANKS = "#7a5637", "#b3905f"
# In metres: how much wider a bridge is than its road, on each side.
_PARAPET = 0.425
# In metres: half a deck's thickness, and the length of the ramp up to it.
_DECK, _APPROACH = 0.35, 3
HEDGE = ("#3d6a35", "#4c7a3a")
# In metres.
HEDGE_HALF_WIDTH, HEDGE_HEIGHT, _QUAY_HEIGHT = 0.55, 1.1, 0.5
# Along one ford.
_MOST_STONES = 200
_LEAVES = np.array([ImageColor.getrgb(form.leaves) for form in FORMS.values() if form.leaves])


class Figures(NamedTuple):
    """Trees or props, whose variants are their forms."""

    objects: Objects
    colours: Floats


@dataclass(frozen=True, eq=False)
class Solids:
    """In metres east, south and up."""

    centres: Floats
    axes: Floats
    """Shape (n, 3, 3): three vectors from the centre to the middle of a face."""
    colours: Floats

    def corners(self, signs: list[tuple[float, float, float]]) -> Floats:
        """Shape (n, len(signs), 3): the points so far along each axis."""
        return np.asarray(self.centres[:, None] + np.array(signs) @ self.axes)


def of_shape(pipeline: Pipeline, shape: Shape) -> Objects:
    """The objects of all kinds that have this shape."""
    parts = [Objects.alike(np.empty((0, 2)))]
    parts += [kind.place(pipeline) for kind in kinds_of(pipeline.recipe) if kind.shape is shape]
    arrays = ((each.points, each.headings, each.sizes, each.variants) for each in parts)
    points, turns, sizes, variants = map(np.concatenate, zip(*arrays, strict=True))
    return Objects(points, turns, sizes, variants)


def trees(pipeline: Pipeline) -> Figures:
    """No two are quite alike."""
    objects = of_shape(pipeline, Shape.CROWN)
    shades = (objects.headings[:, None] / 360 - 0.5) * (34, 24, 6)
    return Figures(objects, _LEAVES[objects.variants] + shades)


def props(pipeline: Pipeline) -> Figures:
    objects = of_shape(pipeline, Shape.PROP)
    colours = np.reshape(
        [ImageColor.getrgb(prop.colour) for prop in pipeline.recipe.props], (-1, 3)
    )
    each_own = colours.repeat([len(layer.points) for layer in pipeline.props.layers], axis=0)
    return Figures(objects, each_own * (0.9 + 0.2 / 360 * objects.headings[:, None]))


def _level_axes(objects: Objects) -> tuple[Floats, Floats]:
    facing, halves = on_circle(objects.headings / 360), objects.sizes / 2
    return _raised(perpendicular(facing) * halves[:, :1]), _raised(facing * halves[:, 1:2])


def houses(pipeline: Pipeline) -> tuple[Solids, Solids]:
    """Their walls, and their roofs, whose ridges run along the first axis."""
    objects = of_shape(pipeline, Shape.HOUSE)
    points, level = objects.points, _level_axes(objects)
    ground, depth = pipeline.terrain.elevation(points), objects.sizes[:, 1] / 2
    up = _raised(0 * points, depth)
    chance = uniform_at(np.uint32(0), points)
    # The walls go on below the ground, so that none floats where it slopes.
    walls = Solids(
        _raised(points, ground + 0.45 * depth),
        np.stack([*level, up], axis=1),
        _colours(WALLS, chance),
    )
    roof_axes = np.stack([1.06 * level[0], 1.12 * level[1], 0.5 * up], axis=1)
    return walls, Solids(
        _raised(points, ground + 1.9 * depth), roof_axes, _colours(ROOFS, chance * 7 % 1)
    )


def stones(pipeline: Pipeline) -> Solids:
    """The axes run round the ring, through it, and outward."""
    rings = pipeline.places.rings
    ring, stone = np.nonzero(rings.standing)
    down, aside = on_circle((stone + 0.5) / STONES).T
    across = perpendicular(rings.directions)[ring]
    outward = _raised(across * aside[:, None], -down)
    onward = _raised(across * down[:, None], aside)
    middle = rings.radius * (1 - THICKNESS / 2)
    hubs = _raised(
        rings.points, pipeline.terrain.elevation(rings.points) + (1 - SUNK) * rings.radius
    )[ring]
    chance = uniform_at(np.uint32(0), np.column_stack([ring, stone]).astype(np.float64))
    girth = (THICKNESS * rings.radius / 2 * (1 - 0.16 * chance))[:, None]
    axes = (
        onward * rings.radius * np.pi / STONES,
        _raised(rings.directions[ring]) * 1.2 * girth,
        outward * girth,
    )
    return Solids(hubs + middle * outward, np.stack(axes, axis=1), _colours(STONE, chance))


def _spans(pipeline: Pipeline) -> tuple[Floats, Floats, Floats]:
    """Each bridge's ends, the level of its deck's middle at each, and half its width."""
    ends, widths = pipeline.places.roads.bridges, pipeline.places.roads.bridge_widths
    is_long = lengths(ends[:, 1] - ends[:, 0]) > 0
    ends, widths = ends[is_long], widths[is_long]
    ends = ends + (pipeline.surface.ground.on_map(ends.mean(axis=1)) - ends.mean(axis=1))[:, None]
    banks = np.maximum(pipeline.terrain.elevation(ends), pipeline.land.water_level(ends))
    return ends, banks + 0.3, widths / 2 + _PARAPET


def decks(pipeline: Pipeline) -> tuple[Floats, Floats, Floats]:
    """Each bridge's ends, the level of its deck's top at each, and half its width."""
    ends, levels, widths = _spans(pipeline)
    return ends, levels + _DECK, widths


def approaches(pipeline: Pipeline) -> Solids:
    """A ramp up to each end of each bridge, since a deck is too high a step to walk onto."""
    ends, levels, widths = _spans(pipeline)
    outward = (ends - ends[:, ::-1]).reshape(-1, 2)
    tops = ends.reshape(-1, 2)
    feet = tops + outward * (_APPROACH / lengths(outward))[:, None]
    slopes = np.column_stack([levels.ravel(), pipeline.terrain.elevation(feet) - 1.2 * _DECK])
    colours = _colours((_PLANKS,), np.zeros(len(feet)))
    return _beams(np.stack([tops, feet], axis=1), slopes, widths.repeat(2), _DECK, colours)


def bridges(pipeline: Pipeline) -> Solids:
    """Their decks, and a parapet along each side."""
    beams = _beams(*_spans(pipeline), _DECK, np.empty(0))
    centres, decks = beams.centres, beams.axes
    rails = decks * np.array([1, 0.1, 1.6])[:, None]
    sides = (centres + 0.9 * side * decks[:, 1] + rails[:, 2] for side in (-1, 1))
    shades = np.repeat([0.0, 1, 1], len(decks))
    return Solids(
        np.vstack([centres, *sides]),
        np.vstack([decks, rails, rails]),
        _colours((_PLANKS, TIMBER), shades),
    )


def quays(pipeline: Pipeline) -> Solids:
    """Level decks, a little above the water."""
    strokes = np.concatenate([np.empty((0, 2, 3)), *(town.quay for town in pipeline.places.towns)])
    ends, widths = strokes[..., :2], strokes[:, 0, 2]
    levels = pipeline.land.water_level(ends[1::2, 1]).repeat(2) + _QUAY_HEIGHT
    shades = np.resize([0, 0.45], len(ends))
    return _beams(
        ends,
        np.column_stack([levels, levels]) - shades[:, None] / 4,
        widths,
        0.5,
        _colours((_PLANKS, TIMBER), shades),
    )


def hedges(pipeline: Pipeline) -> Solids:
    ends = pipeline.places.farmland.hedges
    chance = uniform_at(np.uint32(0), ends.mean(axis=1))
    # Each reaches twice as far down as up, so that it does not float over a dip.
    middles, widths = (
        pipeline.terrain.elevation(ends) - HEDGE_HEIGHT / 2,
        np.full(len(ends), HEDGE_HALF_WIDTH),
    )
    return _beams(ends, middles, widths, 1.5 * HEDGE_HEIGHT, _colours(HEDGE, chance))


def _beams(ends: Floats, levels: Floats, widths: Floats, up: float, colours: Floats) -> Solids:
    """From end to end at these levels, reaching so far to each side, and up and down."""
    half = (ends[:, 1] - ends[:, 0]) / 2
    aside = perpendicular(half) * (widths / lengths(half))[:, None]
    axes = _raised(half, np.diff(levels)[:, 0] / 2), _raised(aside), _raised(0 * half, up)
    return Solids(_raised(ends.mean(axis=1), levels.mean(axis=1)), np.stack(axes, axis=1), colours)


def stepping_stones(pipeline: Pipeline) -> Solids:
    """Where the fords are under water."""
    spots, sizes = [np.empty((0, 2))], [np.empty(0)]
    for (start, end), width in zip(
        pipeline.places.roads.fords, pipeline.places.roads.ford_widths, strict=True
    ):
        length = float(lengths(end - start))
        pitch = max(width / 4, length / _MOST_STONES)
        along = (end - start) / length
        steps = np.mgrid[0:length:pitch, -1.5:2].reshape(2, -1).T * (1, width / 4)
        spots.append(start + steps[:, :1] * along + steps[:, 1:] * perpendicular(along))
        sizes.append(np.full(len(steps), width / 11))
    points, size = pipeline.surface.ground.on_map(np.concatenate(spots)), np.concatenate(sizes)
    is_wet = ~pipeline.surface.ground.dry[pipeline.surface.ground.cells_at(points)]
    points, size, chance = points[is_wet], size[is_wet], uniform_at(np.uint32(0), points[is_wet])
    points += on_circle(chance * 13) * 0.4 * size[:, None]
    facing = on_circle(chance * 7) * (size * (0.7 + 0.4 * chance))[:, None]
    axes = _raised(facing), _raised(0.8 * perpendicular(facing)), _raised(0 * facing, 0.4)
    tops = np.maximum(pipeline.terrain.elevation(points), pipeline.land.water_level(points)) + 0.2
    return Solids(_raised(points, tops), np.stack(axes, axis=1), _colours(STONE, chance))


def _raised(level: Points, up: Floats | float = 0) -> Floats:
    return np.column_stack([level, np.broadcast_to(up, len(level))])


def _colours(shades: tuple[str, ...], at: Floats) -> Floats:
    return ramp(shades, at)[:, :3].astype(np.float64)
