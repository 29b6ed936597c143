"""A recipe's landforms as the rows and programs that the kernels take."""

import math
from typing import NamedTuple, get_args

import numpy as np

from playground.core.arrays import Floats
from playground.core.shapes import on_circle
from playground.generators.endless import model as m
from playground.generators.endless.programs import STEP_COLUMNS
from playground.generators.endless.spots import DENSITY
from playground.generators.endless.tracing import program_of
from playground.generators.endless.units import NODE, SMALL_REACH
from playground.generators.terrain.climate import wind_direction
from playground.landforms.kinds import Blend
from playground.recipe.endless import own_landforms
from playground.recipe.model import Recipe
from playground.recipe.sections.endless import SAMPLES_A_TILE
from playground.recipe.sections.landforms import Landform, PlacedLandform


class Forms(NamedTuple):
    items: list[Landform]
    """In the order of the rows, which has the large ones first."""
    rows: Floats
    steps: Floats
    grids: Floats


def area_names(recipe: Recipe) -> tuple[str, ...]:
    """The fields that a chunk has after its usual ones."""
    return tuple(dict.fromkeys(each.field for each in own_landforms(recipe)))


def spacing_for(count: float, recipe: Recipe) -> float:
    """In metres: what gives so many spots in a region."""
    side = recipe.endless.region * recipe.endless.tile_width(recipe.scale.tile_width)
    return side * math.sqrt(DENSITY / count)


def forms_of(recipe: Recipe, first_group: int) -> Forms:
    """Their groups of rules are to follow each other from `first_group`."""
    items = [each for each in own_landforms(recipe) if each.enabled]
    items.sort(key=lambda each: not _is_large(each, recipe))
    rows = np.zeros((len(items), m.FORM_COLUMNS))
    steps, grids = np.empty((0, STEP_COLUMNS)), np.empty(0)
    for number, (item, row) in enumerate(zip(items, rows, strict=True)):
        program = program_of(item, recipe.scale.height, wind_direction(recipe.climate))
        row[[m.RULES, m.FIRST_STEP, m.FIRST_GRID]] = first_group + number, len(steps), len(grids)
        steps, grids = np.vstack([steps, program.steps]), np.append(grids, program.grids)
        row[m.STOP_STEP], row[m.RESULTS :] = len(steps), program.results
        _describe(item, recipe, row)
    return Forms(items, rows, steps, grids)


def _is_large(item: Landform, recipe: Recipe) -> bool:
    node = NODE * recipe.endless.tile_width(recipe.scale.tile_width) / SAMPLES_A_TILE
    return isinstance(item, PlacedLandform) and item.radius * item.traits.reach > SMALL_REACH * node


def _describe(item: Landform, recipe: Recipe, row: Floats) -> None:
    row[[m.SEED_OFFSET, m.STREAM]] = item.seed_offset, item.stream
    row[m.PLANE], row[m.BLEND] = (
        area_names(recipe).index(item.field),
        get_args(Blend).index(item.blend),
    )
    row[[m.STRENGTH, m.EDGE, m.EROSION]] = item.strength, item.edge, item.erosion
    row[m.DRYNESS] = item.dryness
    row[m.SHELTERING] = min(item.strength, 1) * (item.kind != "mask")
    row[[m.COSINE, m.SINE]] = on_circle(np.array(getattr(item, "angle", 0) / 360))
    if isinstance(item, PlacedLandform):
        row[m.SPACING] = max(spacing_for(item.count, recipe), item.radius)
        row[[m.RADIUS, m.REACH]] = item.radius, item.radius * item.traits.reach
        row[m.SMALLEST_SCALE] = 1 - item.variety * (item.count > 1)
        row[m.IS_LARGE] = _is_large(item, recipe)
