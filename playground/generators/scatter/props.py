"""Scatters each layer of props where its rules hold, clear of trees and earlier layers."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.lazy import cached_property
from playground.core.random import Key, Stream, derive, layer_seed, uniform_at
from playground.core.threads import banded
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.scatter.forest import Trees
from playground.generators.symmetric_grids import copied
from playground.generators.terrain.biomes import needs_water
from playground.generators.terrain.brushing import paint_density
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.ground import Ground, at_cells
from playground.generators.terrain.noise import noise
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import BiomeRule, FieldRule, asks_for_water, is_distance
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.places import MAXIMAL_DENSITY
from playground.recipe.sections.props import Prop

# Height over width.
_HEIGHT_RATIO = {
    "boulder": 0.65,
    "bush": 0.75,
    "reed": 1.3,
    "tuft": 0.6,
    "crystal": 1.4,
    "stump": 0.6,
    "marker": 1.5,
}
# The share of its ground that the tightest clumps leave bare, and the density at a clump's edge.
_BARE, _EDGE_DENSITY = 0.9, 0.25
# A layer gets at least this many, or its own limit if that is lower, where there is room.
_MIN_COUNT = 16


@dataclass(frozen=True, eq=False)
class PropLayer:
    """Those placed by hand come first."""

    points: Points
    sizes: Floats
    """Each one's width in metres."""
    heights: Floats
    rotations: Floats
    rules_with_room: int
    """How many of its rules, from the first, leave any ground. −1 if none is free at all."""


@dataclass(frozen=True, eq=False)
class Surroundings:
    """What props must fit among, on the cells of the working grid."""

    ground: Ground
    at_sea: Mask
    taken: Mask
    trees: Trees
    holds: Callable[[FieldRule], Mask]
    holds_at_samples: Callable[[Rule], Mask]

    @cached_property
    def _clearance(self) -> Field:
        """Metres from each cell to the nearest that is taken."""
        taken, wrap = self.taken, self.ground.wrap
        cells = distances_to(np.hstack([taken, taken[:, :1]]) if wrap else taken, wrap)
        return np.asarray((cells[:, : taken.shape[1]] - math.sqrt(2)).clip(0) * self.ground.spacing)

    def free(self, radius: float, in_water: bool) -> Mask:
        """The cells with room for this radius. `taken` already has a margin of a quarter cell."""
        ground = self.ground
        free = (ground.dry | self.at_sea if in_water else ground.dry) & ~self.taken
        if radius > ground.spacing / 4:
            free &= self._clearance >= radius - ground.spacing / 4
        return free


def place_props(around: Surroundings, recipe: Recipe) -> Iterator[PropLayer]:
    points, radii = around.trees.points, around.trees.trunks
    for prop in recipe.props:
        key = derive(layer_seed(recipe.seed, prop.seed_offset), Stream.PROPS, prop.stream)
        yield (layer := _place(prop, around, recipe, points, radii, key))
        points = np.concatenate([points, layer.points])
        radii = np.concatenate([radii, np.minimum(layer.sizes, prop.spacing) / 2])


def _place(
    prop: Prop, around: Surroundings, recipe: Recipe, earlier: Points, radii: Floats, key: Key
) -> PropLayer:
    ground, symmetry = around.ground, around.ground.symmetry
    least, greatest = sorted((prop.min_size, prop.max_size))
    radius = min(greatest, prop.spacing) / 2
    density, rules_with_room = _density(prop, around, recipe, radius, derive(key, 0))
    points = np.reshape(prop.placed, (-1, 2)) * recipe.scale.tile_width
    points = points[ground.holds(points) & symmetry.in_play(points)]
    if prop.most and density.any():
        by_hand = symmetry.interleaved(points)
        avoid = np.concatenate([earlier, by_hand])
        clearance = np.concatenate([radii + radius, np.full(len(by_hand), prop.spacing)])
        found = _scatter(prop, around, recipe, density, avoid, clearance, key)
        points = np.concatenate([points, found])
    size, turn = (uniform_at(derive(key, use), points / prop.spacing) for use in (2, 3))
    sizes = (least + (greatest - least) * size * size).repeat(symmetry.copies)
    heights, rotations = sizes * _HEIGHT_RATIO[prop.shape], (360 * turn).repeat(symmetry.copies)
    return PropLayer(symmetry.interleaved(points), sizes, heights, rotations, rules_with_room)


def _scatter(
    prop: Prop,
    around: Surroundings,
    recipe: Recipe,
    density: Field,
    avoid: Points,
    clearance: Floats,
    key: Key,
) -> Points:
    """Up to `prop.most` points, spread over all the allowed ground, without their twins."""
    ground, symmetry = around.ground, around.ground.symmetry
    most, area = max(prop.most // symmetry.copies, 1), math.prod(ground.extent)
    fit = area * float(density.mean(dtype=np.float64))
    spacing = math.sqrt(MAXIMAL_DENSITY * max(area / prop.capacity(area), fit / prop.most))
    least, free = prop.spacing * symmetry.stretch, around.free(0, _goes_in_water(prop, recipe))
    spacing, closest = max(round(spacing, 9), least), max(least, ground.spacing)
    while True:
        found = poisson_disk(
            *ground.extent,
            spacing,
            seed=int(key),
            mask=density,
            wrap=spacing <= ground.period,
            avoid=avoid,
            clearance=clearance * symmetry.stretch,
        )
        found = symmetry.spaced(found[_is_in_range(prop, around, recipe, found)], spacing)
        found = ground.with_twins_on(free, found)
        # The spacing is only an estimate, which for a few is often too wide.
        if len(found) >= min(most, _MIN_COUNT) or spacing <= closest:
            break
        spacing = max(0.7 * spacing, closest)
    draws = uniform_at(derive(key, 1), found / spacing)
    return np.asarray(found[np.sort(np.argsort(draws, kind="stable")[:most])])


def _density(
    prop: Prop, around: Surroundings, recipe: Recipe, radius: float, key: Key
) -> tuple[Field, int]:
    """The density on each cell, and the layer's `rules_with_room`."""
    free = fit = around.free(radius, _goes_in_water(prop, recipe))
    rules_with_room = int(free.any()) - 1
    for rule in prop.rules:
        fit = fit & (fit.any() and around.holds(rule))
        rules_with_room += bool(fit.any())
    density = fit.astype(np.float32)
    if prop.clumping and fit.any():
        patches = at_cells(copied(noise(key, recipe.layout.tiling, 0.9), recipe.symmetry))
        threshold = np.quantile(patches[fit], _BARE * prop.clumping, method="lower")
        density = _clumped(density, patches, threshold, np.float32(0.6 * prop.clumping))
    if prop.strokes:
        density = _painted(density, prop, recipe) * free
    return density, rules_with_room


@banded
def _clumped(density: Field, patches: Field, threshold: np.float32, edge: np.float32) -> Field:
    depth = (patches - threshold) / edge
    return np.asarray(density * depth.clip(_EDGE_DENSITY, 1) * (depth >= 0))


def _painted(density: Field, prop: Prop, recipe: Recipe) -> Field:
    strokes = ((stroke.paint, stroke) for stroke in prop.strokes)
    paint_density(density, strokes, recipe.layout.symmetry_in_tiles)
    return density


def _is_in_range(prop: Prop, around: Surroundings, recipe: Recipe, points: Points) -> Mask:
    """Test distance rules at the nearest sample: a band by a shore may hold no whole cell."""
    ground, is_in = around.ground, np.ones(len(points), np.bool_)
    columns, rows = (points / ground.spacing).round().astype(np.intp).T
    for rule in filter(is_distance, prop.rules):
        is_in &= around.holds_at_samples(rule)[rows, columns]
    if prop.strokes:
        painted = _painted(np.zeros(ground.dry.shape, np.float32), prop, recipe)
        is_in |= painted[ground.cells_at(points)] > 0
    return is_in


def _goes_in_water(prop: Prop, recipe: Recipe) -> bool:
    named = (
        recipe.biomes[number]
        for rule in prop.rules
        if isinstance(rule, BiomeRule) and not rule.is_negated
        for number in rule.numbers(recipe.biome_names)
    )
    return asks_for_water(prop.rules) or any(map(needs_water, named))
