"""Builds the towns, each by the plan that its size calls for."""

import math
from itertools import chain

import numpy as np

from playground.core.arrays import Field, Mask, Points
from playground.core.random import Stream, derive
from playground.core.shapes import polygon_distances
from playground.generators.scatter.plots import Plot, Town
from playground.generators.scatter.roads import Roads
from playground.generators.scatter.sites import spots_over
from playground.generators.symmetric_grids import in_every_copy
from playground.generators.terrain.ground import Ground
from playground.recipe.sections.settlements import Towns

STEEPEST = 18.0
# In town radii: mixed towns whose area is that of a smaller disc are hamlets, and villages.
_HAMLET, _VILLAGE = 0.64, 0.92


def build_towns(
    ground: Ground,
    outlines: tuple[Points, ...],
    roads: Roads,
    ruined: Mask,
    open_water: Mask,
    heights: Field,
    towns: Towns,
    seed: int,
) -> tuple[Town, ...]:
    """Where two outlines overlap, the earlier town has the ground."""
    symmetry, plots, plans = ground.symmetry, [], []
    buildable = in_every_copy(ground.dry & ground.no_steeper_than(STEEPEST) & ~ruined, symmetry)
    originals = len(outlines) // symmetry.copies
    for number, (outline, square) in enumerate(
        zip(outlines[:originals], roads.squares, strict=False)
    ):
        key = derive(seed, Stream.HOUSES, number)
        earlier = tuple(each for at, each in enumerate(outlines) if at % originals < number)
        plot = Plot(
            ground,
            buildable,
            outline,
            earlier,
            towns.house_spacing,
            heights,
            _kind(outline, towns),
        )
        plans.append(plot.plan(square, roads, open_water, key))
        plots.append((plot, key))
    ways = np.concatenate([roads.strokes, *map(symmetry.repeated, chain.from_iterable(plans))])
    built = tuple(
        plot.town(plan, ways, ruined, key) for (plot, key), plan in zip(plots, plans, strict=True)
    )
    copies = range(1, symmetry.copies)
    return built + tuple(town.twin(symmetry, copy) for copy in copies for town in built)


def _kind(outline: Points, towns: Towns) -> str:
    """By its outline alone, so that a town stays as it is when it becomes a drawn one."""
    if towns.plan != "mixed":
        return towns.plan
    # By sampling, since the lobes of an outline that crosses itself would cancel in a formula.
    area = (polygon_distances(spots_over(outline), outline) < 0).mean()
    area *= np.ptp(outline, axis=0).prod()
    size = math.sqrt(area / math.pi) / towns.radius
    return "hamlet" if size < _HAMLET else "village" if size < _VILLAGE else "walled"
