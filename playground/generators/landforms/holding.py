"""The ground that a landform is held to: by its rules, its outline, its picture and its strokes."""

from collections.abc import Callable

import numpy as np

from playground.core.arrays import Field, Mask
from playground.core.rasterising import cover_polygons
from playground.core.resampling import stretched
from playground.core.symmetry import Symmetry
from playground.generators.symmetric_grids import images_of
from playground.generators.terrain.brushing import Brush
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.smoothing import blur
from playground.landforms.site import smoothstep
from playground.recipe.rules.fields import FieldRule
from playground.recipe.sections import masks
from playground.recipe.sections.landforms import Landform


def allowed_ground(
    step: Landform, shape: tuple[int, ...], symmetry: Symmetry, holds: Callable[[FieldRule], Mask]
) -> Field | None:
    """From 0 to 1, or None if nothing holds it. The symmetry is in tile widths."""
    is_bounded = bool(step.where or step.outline or step.mask)
    if not (is_bounded or step.strokes):
        return None
    # What is only painted in starts from nowhere.
    is_everywhere = is_bounded or all(stroke.paint != "in" for stroke in step.strokes)
    allowed = np.full(shape, is_everywhere, np.float32)
    for rule in step.rules:
        allowed *= holds(rule)
    if step.outline:
        allowed *= _inside(np.array(step.outline), shape, symmetry)
    if step.mask:
        picture = stretched(masks.density(step.mask, invert=False), shape)
        allowed *= images_of(picture, symmetry).max(axis=0) if symmetry else picture
    brush, unpainted = Brush.over(shape, symmetry), allowed.copy()
    for stroke in step.strokes:
        rows, is_touched = brush.touched(stroke)
        paint = unpainted[rows] if stroke.paint == "erase" else stroke.paint == "in"
        np.copyto(allowed[rows], paint, where=is_touched)
    return allowed


def _inside(corners: np.ndarray, shape: tuple[int, ...], symmetry: Symmetry) -> Mask:
    cell = symmetry.width / (shape[1] - 1)
    shifts = (0, -symmetry.width, symmetry.width)[: 3 if symmetry.wrap else 1]
    outlines = np.concatenate([symmetry.images(corners) + np.array([x, 0]) for x in shifts])
    grid = -cell / 2, -cell / 2, cell, cell
    return cover_polygons(np.zeros(shape, np.float32), outlines, grid) >= 0.5


def feathered(allowed: Field, edge: float, wrap: bool) -> Field:
    """Faded in over `edge` intervals, inside its own bounds."""
    inside = np.minimum(distances_to(allowed <= 0, wrap), np.float32(edge + 4))
    # The blur hides the grid's steps in the outline.
    return allowed * smoothstep(blur(inside, 1, wrap), 0.7, 0.7 + max(edge, 1))
