"""Finds the places that get a name, and where each label goes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.shapes import headings, lengths, polygon_distances
from playground.generators.scatter.plots import Town
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.ground import Ground, at_samples
from playground.generators.terrain.noise import WORKING_SIZE, downsampled
from playground.generators.terrain.rivers import LEVEL
from playground.generators.terrain.smoothing import blur, drop_seam
from playground.generators.terrain.waters import Waters
from playground.recipe.model import Recipe

# In tiles: the shortest river, and the least area of each kind, that is named.
_SHORTEST_RIVER, _MIN_AREAS = 3, {"range": 2.5, "sea": 6, "lake": 0.8}
_MAX_PER_KIND = 40
REACH = 0.3
"""In tiles: how far a place may shift from a name that was given to it."""
# A gradient. High ground that is gentler is a plateau, and no range.
_RUGGED = 0.4
# Areas are found on every second working sample.
_STEP = 2
# Sample points per tile width.
_TOWN_POINTS = 4


class Place(NamedTuple):
    """In metres."""

    position: Points
    """Where its name is written."""
    anchor: Points
    points: Points
    """Spread all over it."""
    depths: Floats
    """How far inside it each of those lies, in any unit. All are above 0."""
    heading: float = 0
    name: str = ""


def find_places(
    kind: str, recipe: Recipe, ground: Ground, waters: Waters, towns: Sequence[Town]
) -> list[Place]:
    """Towns are in their own order, and the rest are largest first.

    One that was given a name counts, however small it has become.
    """
    given = [each.at for each in recipe.names.given if each.kind == kind and each.at]
    named = np.reshape(given, (-1, 2)) * ground.tile_width
    match kind:
        case "town":
            return [town_place(town.outline, ground) for town in towns]
        case "river":
            return list(_rivers(recipe, ground, waters, named))
        case "range":
            reach, gradient = WORKING_SIZE // 4, at_samples(ground.gradient, ground.wrap)
            samples = blur(waters.heights, reach, ground.wrap) > recipe.cover.tree_line
            samples &= blur(gradient, reach, ground.wrap) > _RUGGED
        case _:
            samples = waters.lakes() if kind == "lake" else waters.sea
    return list(_areas(samples, _MIN_AREAS[kind], ground, named))


def town_place(outline: Points, ground: Ground) -> Place:
    middle, step = outline.mean(axis=0), ground.tile_width / _TOWN_POINTS
    bounds = np.clip([outline.min(axis=0), outline.max(axis=0)], 0, ground.extent) // step
    x, y = (np.arange(first, last + 1) + 0.5 for first, last in bounds.T)
    points = np.vstack([middle, np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2) * step])
    depths = -polygon_distances(points, outline)
    # Its middle stands for it only if it is too small to hold any other point.
    depths[0] = step / 1000
    is_inside = depths > 0
    anchor = points[depths.argmax()]
    return Place(
        _bottom_centre(outline).clip(0, ground.extent), anchor, points[is_inside], depths[is_inside]
    )


def _bottom_centre(outline: Points) -> Points:
    """Where a label hides none of the town."""
    return np.array([(outline[:, 0].min() + outline[:, 0].max()) / 2, outline[:, 1].max()])


def _areas(samples: Mask, least: float, ground: Ground, named: Points) -> Iterator[Place]:
    """Each is named where it is widest, away from the map's edges."""
    inside = drop_seam(downsampled(samples, _STEP), ground.wrap)
    regions = label_regions(inside, ground.wrap).ravel()
    sizes = np.bincount(regions, inside.ravel()) * (_STEP / WORKING_SIZE) ** 2
    depths = distances_to(np.pad(~inside, 1, constant_values=True), wrap=False)[1:-1, 1:-1].ravel()
    columns, rows = (ground.on_map(named) / (_STEP * ground.spacing)).round().astype(np.intp).T
    under = regions[np.ravel_multi_index((rows, columns), inside.shape, mode="clip")]
    for region in _worth_naming(sizes, least, under[sizes[under] > 0]):
        own = np.flatnonzero(regions == region)
        points = np.column_stack(np.divmod(own, inside.shape[1])[::-1]) * _STEP * ground.spacing
        widest = points[depths[own].argmax()]
        yield Place(widest, widest, points, depths[own].astype(np.float64))


def _worth_naming(sizes: np.ndarray, least: float, named: Iterable[int]) -> list[int]:
    """The largest first."""
    largest = np.argsort(-sizes, kind="stable")[: min((sizes >= least).sum(), _MAX_PER_KIND)]
    return sorted({*largest.tolist(), *map(int, named)}, key=lambda each: (-sizes[each], each))


def _rivers(recipe: Recipe, ground: Ground, waters: Waters, named: Points) -> Iterator[Place]:
    """A drawn river keeps its feature's name, if the user gave it one."""
    lines = [course[:, :LEVEL] for course in waters.courses]
    spans = np.array([lengths(np.diff(line, axis=0)).sum() for line in lines]) / WORKING_SIZE
    drawn = [each for each in recipe.features if each.kind == "river" and each.name != each.kind]
    nodes = np.concatenate([np.empty((0, 2)), *lines]) * ground.spacing
    owners = np.arange(len(lines)).repeat([len(line) for line in lines])
    distances = (ground.distances(at, nodes) for at in named if lines)
    under = [owners[each.argmin()] for each in distances if each.min() < REACH * ground.tile_width]
    for line in (lines[number] for number in _worth_naming(spans, _SHORTEST_RIVER, under)):
        middle, aside = len(line) // 2, max(len(line) // 8, 1)
        piece = line[max(middle - aside, 0) : middle + aside + 1]
        own = (each.name for each in drawn if _runs_through(line / WORKING_SIZE, each.path))
        position = ground.on_map((piece.mean(axis=0) + line[middle]) / 2 * ground.spacing).clip(
            0, ground.extent
        )
        # Points near the ends weigh least, since the ends change most often.
        points, steps = ground.on_map(line * ground.spacing), np.arange(len(line))
        depths, heading = 1.0 + np.minimum(steps, steps[::-1]), headings(piece[-1] - piece[0])
        yield Place(position, points[middle], points, depths, float(heading), next(own, ""))


def _runs_through(line: Points, path: Sequence[tuple[float, float]]) -> bool:
    return bool(lengths(line[:, None] - np.array(path)).min() < 1e-6)
