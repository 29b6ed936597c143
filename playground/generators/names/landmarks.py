"""Names each place from its position, so that an edit elsewhere does not rename it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Points
from playground.core.random import Key, Stream, derive, uniform_at
from playground.generators.names.places import REACH, Place, find_places
from playground.generators.names.words import invent
from playground.generators.scatter.plots import Town
from playground.generators.terrain.ground import Ground
from playground.generators.terrain.waters import Waters
from playground.recipe.model import Recipe
from playground.recipe.sections.names import NAMED, GivenName


class Landmark(NamedTuple):
    kind: str
    """A town, river, range, sea or lake."""
    number: int
    """Among its kind, from 1. Towns are in their own order, and the rest are largest first."""
    name: str
    position: tuple[float, float]
    """In metres: where its name is written."""
    heading: float
    """The way that a river runs there, in degrees clockwise from east. Other kinds have 0."""
    anchor: tuple[float, float]
    """In metres: a point well inside it."""
    given: tuple[int, ...]
    """The indices in `names.given` of the names that it was given. The last one counts."""


def name_landmarks(
    recipe: Recipe, ground: Ground, waters: Waters, towns: Sequence[Town], seed: int
) -> tuple[Landmark, ...]:
    found, given = [], recipe.names.given
    for stream, kind in enumerate(NAMED):
        places = find_places(kind, recipe, ground, waters, towns)
        key = derive(seed, Stream.NAMES, stream)
        words = _by_place(kind, places, key, ground) if recipe.names.by_place else invent(kind, key)
        owners = [_owner(each, places, ground) if each.kind == kind else 0 for each in given]
        for number, (place, word) in enumerate(zip(places, words, strict=False), 1):
            own = tuple(index for index, owner in enumerate(owners) if owner == number)
            name = given[own[-1]].name if own else place.name or word
            position, anchor = _pair(place.position), _pair(place.anchor)
            if kind != "town" or len(towns[number - 1].houses):
                found.append(Landmark(kind, number, name, position, place.heading, anchor, own))
    return tuple(found)


def _pair(point: Points) -> tuple[float, float]:
    return float(point[0]), float(point[1])


def _owner(given: GivenName, places: Sequence[Place], ground: Ground) -> int:
    """The number of the place that has this name, or 0."""
    if given.at is None:
        return given.number or 0
    at = np.multiply(given.at, ground.tile_width)
    distances = (ground.distances(at, place.points).min() for place in places)
    return int(np.argmin([REACH * ground.tile_width, *distances]))


def _by_place(kind: str, places: Sequence[Place], key: Key, ground: Ground) -> Iterator[str]:
    """Name each place by a weighted MinHash of the points inside it.

    A change to its outline seldom removes the winning point or adds a better one, especially as
    points deeper inside weigh more.
    """
    hashes = []
    for place in places:
        draws = uniform_at(key, place.points / ground.tile_width)
        hashes.append(float(draws[((draws + 2.0**-25) / np.square(place.depths)).argmin()]))
    words: dict[int, str] = {}
    for index in np.argsort(hashes, kind="stable").tolist():
        choices = invent(kind, derive(key, int(hashes[index] * 2**24)))
        words[index] = next(word for word in choices if word not in words.values())
    return (words[index] for index in range(len(places)))
