"""Places each layer of props where its rules hold, clear of trees and earlier layers."""

import math

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.random import derive, uniform_at
from playground.core.shapes import headings
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.scatter.picking import pick
from playground.generators.scatter.placing import Placing
from playground.generators.scatter.surroundings import PropLayer, Surroundings
from playground.recipe.model import Recipe
from playground.recipe.relations import Round, rounds_of
from playground.recipe.rules.preferences import preference
from playground.recipe.sections.places import MAXIMAL_DENSITY

# A layer gets at least this many, or its own limit if that is lower, where there is room.
_MIN_COUNT = 16

Placed = tuple[tuple[int, PropLayer], ...]
"""Each layer with its place in the recipe, in the order in which they were placed."""


def place_round(
    wanted: Round, around: Surroundings, recipe: Recipe, earlier: Placed = ()
) -> Placed:
    """The earlier layers, and then those of this round."""
    layers = dict(earlier)
    for number, (prop, own) in enumerate(zip(recipe.props, rounds_of(recipe), strict=True)):
        if own is wanted:
            layers[number] = _place(Placing(prop, around, recipe, dict(layers)))
    return tuple(layers.items())


def _place(placing: Placing) -> PropLayer:
    prop, points = placing.prop, placing.by_hand
    if prop.most and placing.allowed[0].any():
        is_picked = prop.prefer or prop.per_start or placing.tiles or placing.is_in_a_narrow_band
        points = np.concatenate([points, pick(placing) if is_picked else _scatter(placing)])
    return layer_at(placing, points)


def layer_at(placing: Placing, points: Points) -> PropLayer:
    """With a prop at each of these points, and at their twins."""
    prop, symmetry = placing.prop, placing.around.ground.symmetry
    least, greatest = sorted((prop.min_size, prop.max_size))
    size, turn = (uniform_at(derive(placing.key, use), points / prop.spacing) for use in (2, 3))
    sizes = (least + (greatest - least) * size * size).repeat(symmetry.copies)
    rotations = _rotations(placing, points, (360 * turn).repeat(symmetry.copies))
    heights, rules_with_room = sizes * prop.tallness, placing.allowed[1]
    return PropLayer(symmetry.interleaved(points), sizes, heights, rotations, rules_with_room)


def _rotations(placing: Placing, points: Points, random: Floats) -> Floats:
    """Where the field that it faces is flat, a prop keeps its random one."""
    if not ((faced := preference(placing.prop.faces)) and len(points)):
        return random
    onward = faced.sign * placing.fields.gradient_at(faced.name, points)
    onward = placing.around.ground.symmetry.turned(onward).swapaxes(0, 1).reshape(-1, 2)
    return np.where(onward.any(axis=1), headings(onward) % 360, random)


def _scatter(placing: Placing) -> Points:
    """Up to `prop.most` points, spread over all the allowed ground, without their twins."""
    prop, ground, density = placing.prop, placing.around.ground, placing.allowed[0]
    symmetry, (avoid, clearance) = ground.symmetry, placing.avoided
    most, area = max(prop.most // symmetry.copies, 1), math.prod(ground.extent)
    fit = area * float(density.mean(dtype=np.float64))
    spacing = math.sqrt(MAXIMAL_DENSITY * max(area / prop.capacity(area), fit / prop.most))
    least, free = prop.spacing * symmetry.stretch, placing.around.free(0, placing.goes_in_water)
    spacing, closest = max(round(spacing, 9), least), max(least, ground.spacing)
    while True:
        found = poisson_disk(
            *ground.extent,
            spacing,
            seed=int(placing.key),
            mask=density,
            wrap=spacing <= ground.period,
            avoid=avoid,
            clearance=clearance,
        )
        found = symmetry.spaced(found[placing.is_in_range(found)], spacing)
        found = ground.with_twins_on(free, found)
        # The spacing is only an estimate, which for a few is often too wide.
        if len(found) >= min(most, _MIN_COUNT) or spacing <= closest:
            break
        spacing = max(0.7 * spacing, closest)
    draws = uniform_at(derive(placing.key, 1), found / spacing)
    return np.asarray(found[np.sort(np.argsort(draws, kind="stable")[:most])])
