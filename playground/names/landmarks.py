"""What is worth a name, and where its name goes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Mask, Points
from playground.core.random import Stream, derive
from playground.core.shapes import headings, lengths
from playground.names.words import invent
from playground.recipe.model import Recipe
from playground.recipe.names import NAMED
from playground.scatter.towns import Town
from playground.tactics.regions import label_regions
from playground.terrain.distances import distances_to
from playground.terrain.ground import Ground, at_samples
from playground.terrain.noise import WORKING_SIZE, thinned
from playground.terrain.rivers import LEVEL
from playground.terrain.smoothing import blur, unjoined
from playground.terrain.waters import Waters

# In tiles: the shortest river, and the least area of each kind, that is named.
_SHORTEST_RIVER, _LEAST_AREAS = 3, {"range": 2.5, "sea": 6, "lake": 0.8}
_MOST_OF_A_KIND = 40
# A gradient. High ground that is gentler is a plateau, and no range.
_RUGGED = 0.4
# Areas are found on every so many working samples.
_STEP = 2


class Landmark(NamedTuple):
    kind: str
    """A town, river, range, sea or lake."""
    number: int
    """Among its kind, from 1. Towns are in their own order, and the rest are largest first."""
    name: str
    position: tuple[float, float]
    """In metres."""
    heading: float
    """The way that a river runs there, in degrees clockwise from east. Other kinds have 0."""


class _Place(NamedTuple):
    position: Points
    heading: float = 0
    name: str = ""


def name_landmarks(
    recipe: Recipe, ground: Ground, waters: Waters, towns: Sequence[Town], seed: int
) -> tuple[Landmark, ...]:
    is_high = blur(waters.heights, WORKING_SIZE // 4, ground.wrap) > recipe.cover.tree_line
    is_high &= (
        blur(at_samples(ground.gradient, ground.wrap), WORKING_SIZE // 4, ground.wrap) > _RUGGED
    )
    areas = {
        "range": is_high,
        "sea": waters.wet & ~waters.in_lake(),
        "lake": waters.wet & waters.in_lake(),
    }
    places = {kind: list(_areas(mask, _LEAST_AREAS[kind], ground)) for kind, mask in areas.items()}
    places["town"] = [_Place(_foot(town.outline).clip(0, ground.extent)) for town in towns]
    places["river"] = list(_rivers(recipe, ground, waters))
    given = {(str(each.kind), each.number): each.name for each in recipe.names.given}
    found = []
    for use, kind in enumerate(NAMED):
        invented = invent(kind, derive(seed, Stream.NAMES, use))
        for number, (place, word) in enumerate(zip(places[kind], invented, strict=False), 1):
            name, (x, y) = given.get((kind, number), place.name or word), place.position.tolist()
            if kind != "town" or len(towns[number - 1].houses):
                found.append(Landmark(kind, number, name, (x, y), place.heading))
    return tuple(found)


def _foot(outline: Points) -> Points:
    """South of its middle, where its name hides none of it."""
    return np.array([(outline[:, 0].min() + outline[:, 0].max()) / 2, outline[:, 1].max()])


def _areas(samples: Mask, least: float, ground: Ground) -> Iterator[_Place]:
    """Each is named where it is widest, away from the map's edges."""
    inside = unjoined(thinned(samples, _STEP), ground.wrap)
    regions = label_regions(inside, ground.wrap).ravel()
    sizes = np.bincount(regions, inside.ravel()) * (_STEP / WORKING_SIZE) ** 2
    depths = distances_to(np.pad(~inside, 1, constant_values=True), wrap=False)[1:-1, 1:-1].ravel()
    for region in np.argsort(-sizes, kind="stable")[: min((sizes >= least).sum(), _MOST_OF_A_KIND)]:
        own = np.flatnonzero(regions == region)
        row, column = divmod(own[depths[own].argmax()], inside.shape[1])
        yield _Place(np.array([column, row]) * _STEP * ground.spacing)


def _rivers(recipe: Recipe, ground: Ground, waters: Waters) -> Iterator[_Place]:
    """One that is drawn keeps any name that it was given there."""
    lines = [course[:, :LEVEL] for course in waters.courses]
    spans = np.array([lengths(np.diff(line, axis=0)).sum() for line in lines]) / WORKING_SIZE
    named = [each for each in recipe.features if each.kind == "river" and each.name != each.kind]
    longest = np.argsort(-spans, kind="stable")[: (spans >= _SHORTEST_RIVER).sum()]
    for line in (lines[number] for number in longest[:_MOST_OF_A_KIND]):
        middle, aside = len(line) // 2, max(len(line) // 8, 1)
        piece = line[max(middle - aside, 0) : middle + aside + 1]
        own = (each.name for each in named if _runs_through(line / WORKING_SIZE, each.path))
        position = ground.on_map((piece.mean(axis=0) + line[middle]) / 2 * ground.spacing).clip(
            0, ground.extent
        )
        yield _Place(position, float(headings(piece[-1] - piece[0])), next(own, ""))


def _runs_through(line: Points, path: Sequence[tuple[float, float]]) -> bool:
    return bool(lengths(line[:, None] - np.array(path)).min() < 1e-6)
