"""The connected regions of a map."""

from collections.abc import Iterator

import numpy as np

from playground.core.arrays import Indices, Mask, Points
from playground.generators.symmetric_grids import image_numbers
from playground.generators.terrain.components import label_regions
from playground.play.tactics.movement import Movement
from playground.recipe.sections.play import MAX_PLAYERS


def reachable_from(movement: Movement, labels: Indices, points: Points) -> Mask:
    """The cells to which there is a way from any of the points."""
    is_reached = np.zeros(labels.max() + 1, np.bool_)
    is_reached[labels[movement.ground.cells_at(points)]] = True
    return is_reached[labels] & movement.passable


def start_regions(movement: Movement, labels: Indices) -> Iterator[Mask]:
    """Where to put the players, best first: the region with the most usable land.

    On a symmetric map that is one which joins the copies, and failing that a set of twins.
    """
    images = _in_each_copy(labels, movement)
    is_joined = (images == labels).all(axis=0)
    if (land := movement.usable & is_joined).any():
        yield labels == np.bincount(labels[land]).argmax()
    if (land := movement.usable & ~is_joined).any():
        yield (images == np.bincount(labels[land]).argmax()).any(axis=0) & movement.passable


def continents(movement: Movement, labels: Indices) -> Iterator[tuple[int, Mask]]:
    """For each landmass, largest first: its best region's usable area, and that region.

    Twin landmasses count as one. Rivers do not split landmasses, and boats do not join them.
    """
    ground, usable = movement.ground, movement.usable
    masses = label_regions(~movement.at_sea, ground.wrap)
    masses, labels = (_in_each_copy(each, movement).min(axis=0) for each in (masses, labels))
    areas = np.bincount(masses[usable])
    for mass in np.argsort(-areas, kind="stable")[: min(np.count_nonzero(areas), MAX_PLAYERS)]:
        by_region = np.bincount(labels[usable & (masses == mass)])
        yield int(by_region.max()), (masses == mass) & (labels == by_region.argmax())


def _in_each_copy(labels: Indices, movement: Movement) -> Indices:
    """Along a new first axis: each cell's label, then its twins'."""
    symmetry = movement.ground.symmetry
    return labels.take(image_numbers(labels.shape, symmetry)) if symmetry else labels[None]
