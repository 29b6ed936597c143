"""The parts of a map between which there is no way."""

from collections.abc import Iterator

import numpy as np

from playground.core.arrays import Indices, Mask, Points
from playground.core.compiling import kernel
from playground.recipe.play import MAX_PLAYERS
from playground.tactics.movement import Movement


def label_regions(passable: Mask, wrap: bool) -> Indices:
    """Cells that are joined by their sides share a number from 1. Closed ones have 0."""
    labels = -passable.astype(np.int32)
    _flood(labels, np.empty(labels.size, np.int32), wrap)
    return labels


def reachable_from(movement: Movement, labels: Indices, points: Points) -> Mask:
    """The cells to which there is a way from any of the points."""
    is_reached = np.zeros(labels.max() + 1, np.bool_)
    is_reached[labels[movement.ground.cells_at(points)]] = True
    return is_reached[labels] & movement.passable


def homelands(movement: Movement, labels: Indices) -> Iterator[Mask]:
    """Where to put the players, best first: the region with the most usable land.

    On a symmetric map that is one which joins the halves, and failing that a pair of twins.
    """
    symmetry = movement.ground.symmetry
    twins = symmetry.flipped(labels)
    for fit in [labels == twins, *[labels != twins] * bool(symmetry)]:
        if (land := movement.usable & fit).any():
            best = np.bincount(labels[land]).argmax()
            yield (labels == best) | (twins == best)


def continents(movement: Movement, labels: Indices) -> Iterator[tuple[int, Mask]]:
    """For the largest landmasses, first the largest: the usable cells of its best region, and that.

    Twin landmasses count as one. Rivers part none, and boats join none.
    """
    ground, usable = movement.ground, movement.usable
    masses = label_regions(~movement.at_sea, ground.wrap)
    masses, labels = (np.minimum(each, ground.symmetry.flipped(each)) for each in (masses, labels))
    areas = np.bincount(masses[usable])
    for mass in np.argsort(-areas, kind="stable")[: min(np.count_nonzero(areas), MAX_PLAYERS)]:
        by_region = np.bincount(labels[usable & (masses == mass)])
        yield int(by_region.max()), (masses == mass) & (labels == by_region.argmax())


@kernel
def _flood(labels: Indices, waiting: Indices, wrap: bool) -> None:
    """Cells that are still to be numbered hold −1."""
    (rows, columns), count = labels.shape, 0
    for first in range(labels.size):
        if labels[first // columns, first % columns] != -1:
            continue
        count, waiting[0], left = count + 1, first, 1
        labels[first // columns, first % columns] = count
        while left:
            left -= 1
            row, column = divmod(waiting[left], columns)
            west = column - 1 if column else (columns - 1) * wrap
            east = column + 1 if column + 1 < columns else column * (not wrap)
            north, south = max(row - 1, 0), min(row + 1, rows - 1)
            for down, across in ((north, column), (south, column), (row, west), (row, east)):
                if labels[down, across] == -1:
                    labels[down, across] = count
                    waiting[left], left = down * columns + across, left + 1
