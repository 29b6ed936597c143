"""Connected components of a grid."""

import numpy as np

from playground.core.arrays import Indices, Mask, read_only
from playground.core.compiling import inlined, kernel


def label_regions(passable: Mask, wrap: bool) -> Indices:
    """Label 4-connected regions from 1, in reading order. Impassable cells get 0."""
    labels, rows = np.empty(passable.shape, np.int32), len(passable)
    # A row has at most a run for every second cell.
    _label(read_only(passable), wrap, np.empty(passable.size // 2 + rows + 1, np.int32), labels)
    return labels


@kernel
def _label(passable: Mask, wrap: bool, parents: Indices, labels: Indices) -> None:
    """Number each run of cells in a row, join the runs that touch, and number their groups."""
    runs, parents[0] = 0, 0
    for row in range(len(labels)):
        line, above, was_open = labels[row], labels[max(row - 1, 0)], False
        for column in range(len(line)):
            is_open = passable[row, column]
            if is_open and not was_open:
                runs += 1
                parents[runs] = runs
            line[column], was_open = runs if is_open else 0, is_open
        was_joined = False
        for column in range(len(line)):
            is_joined = (line[column] > 0) & (above[column] > 0)
            if is_joined and not was_joined:
                join(parents, line[column], above[column])
            was_joined = is_joined
        if wrap and line[0] and line[-1]:
            join(parents, line[0], line[-1])
    count = 0
    for run in range(1, runs + 1):
        count += parents[run] == run
        parents[run] = count if parents[run] == run else parents[parents[run]]
    for line in labels:
        for column in range(len(line)):
            line[column] = parents[np.uint32(line[column])]


@inlined
def join(parents: Indices, one: int, other: int) -> None:
    """The union of union-find. A group's root is its lowest member."""
    one, other = root(parents, one), root(parents, other)
    parents[max(one, other)] = min(one, other)


@inlined
def root(parents: Indices, member: int) -> int:
    """The find of union-find, with path halving."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member
