"""Ground that is raised, lowered, smoothed or flattened with a brush."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Field, Mask
from playground.core.shapes import decimated
from playground.generators.features.patches import Lattice, Patch, Samples, falloff
from playground.generators.symmetric_grids import snapped
from playground.generators.terrain.smoothing import add_seam, blur, drop_seam
from playground.recipe.model import Recipe
from playground.recipe.sections.painting import SculptStroke

# As shares of the brush's radius: where it has its full effect, and how far it smooths.
_CORE, _SMOOTHED = 0.45, 0.25
# In intervals: the least side of the blocks in which a stroke is smoothed.
_BLOCK = 128


@dataclass(frozen=True, eq=False)
class Sculpted:
    land: Field
    flatness: Field
    """From 0 to 1: how much finer detail is lost, where it was smoothed or flattened."""
    dug: Mask
    """Where it was lowered. Depressions there are intended, so they are not filled."""

    @classmethod
    def untouched(cls, land: Field) -> Self:
        return cls(land, np.zeros(land.shape, np.float32), np.zeros(land.shape, np.bool_))


def sculpt(
    before: Sculpted, strokes: Sequence[SculptStroke], recipe: Recipe, size: int
) -> Sculpted:
    """On a grid of `size` intervals a tile."""
    if not strokes:
        return before
    symmetry = recipe.layout.symmetry_in_tiles.scaled(size)
    land, flatness, dug = (drop_seam(each, symmetry.wrap).copy() for each in vars(before).values())
    lattice = Lattice(land.shape, symmetry.wrap)
    for stroke in strokes:
        radius = max(stroke.radius * size, 1)
        path = decimated(np.array(stroke.path) * size, radius / 4)
        patches = [lattice.near_line(each, radius) for each in symmetry.repeated(path[None])]
        start = float(land.take(lattice.samples_at(path[0])))
        # Compute a stroke and its twins before applying any, so that overlaps do not add up.
        results = [
            _brushed(land, lattice, patch, stroke, radius, start, recipe) for patch in patches
        ]
        strongest = (
            np.argsort(np.concatenate([weights for _, weights in results]), kind="stable")
            if symmetry
            else slice(None)
        )
        samples, heights, weights = (
            np.concatenate(parts)[strongest]
            for parts in ([patch.samples for patch in patches], *zip(*results, strict=True))
        )
        land.flat[samples] = heights
        if stroke.paint in ("smooth", "flatten"):
            flatness.flat[samples] = np.maximum(flatness.flat[samples], weights)
        else:
            dug.flat[samples[weights > 0.5]] = stroke.paint == "lower"
    arrays: tuple[np.ndarray, ...] = land, flatness, dug
    return Sculpted(*(snapped(add_seam(each, symmetry.wrap), symmetry) for each in arrays))


def _brushed(
    land: Field,
    lattice: Lattice,
    patch: Patch,
    stroke: SculptStroke,
    radius: float,
    start: float,
    recipe: Recipe,
) -> tuple[Field, Field]:
    """The patch's new heights, and the weights. It flattens to the height at its `start`."""
    heights = land.take(patch.samples)
    if stroke.paint in ("raise", "lower"):
        weights = falloff(patch.distance, 0, radius)
        step = stroke.height / recipe.scale.height * (1 if stroke.paint == "raise" else -1)
        return heights + np.float32(step) * weights, weights
    weights = falloff(patch.distance, _CORE * radius, (1 - _CORE) * radius)
    target = start if stroke.paint == "flatten" else _blurred(land, lattice, patch, radius)
    return heights + (target - heights) * weights, weights


def _blurred(land: Field, lattice: Lattice, patch: Patch, radius: float) -> Field:
    """The blurred land at the patch's samples, in blocks: a long stroke's box may span the map."""
    if not len(patch.samples):
        return patch.distance
    reach, blurred = max(round(_SMOOTHED * radius), 1), np.empty_like(patch.distance)
    rows, columns = np.divmod(patch.samples, lattice.columns)
    side = max(_BLOCK, 16 * reach)
    if np.ptp(rows) * np.ptp(columns) < 4 * side * side:
        return _blurred_at(land, rows, columns, reach, lattice.wrap)
    blocks = rows // side * lattice.columns + columns // side
    order = np.argsort(blocks, kind="stable")
    for part in np.split(order, np.flatnonzero(np.diff(blocks[order])) + 1):
        blurred[part] = _blurred_at(land, rows[part], columns[part], reach, lattice.wrap)
    return blurred


def _blurred_at(land: Field, rows: Samples, columns: Samples, reach: int, wrap: bool) -> Field:
    down, across = (
        np.arange(each.min() - 2 * reach, each.max() + 2 * reach + 1) for each in (rows, columns)
    )
    width = land.shape[1]
    within = across % width if wrap else across.clip(0, width - 1)
    window = land.take(down.clip(0, len(land) - 1)[:, None] * width + within)
    return np.asarray(blur(window, reach, wrap=False)[rows - down[0], columns - across[0]])
