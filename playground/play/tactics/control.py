"""Supply by cells: a side owns the cells that it reaches first, up to a neutral front line."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Indices, Mask, with_border
from playground.play.tactics.blocks import Blocks
from playground.play.tactics.standings import NOBODY, first_to_arrive


@dataclass(frozen=True, eq=False)
class Control:
    blocks: Blocks
    owners: NDArray[np.int8]
    """For each coarse cell, its player, or −1 if it is neutral or out of reach."""
    front: Mask
    """The neutral cells: next to an enemy's, or reached by two enemies at once."""


def divide_control(times: Field, teams: Indices, across: int, wrap: bool) -> Control:
    """Cells are next to each other where they share a side."""
    blocks = Blocks.over(times.shape[1:], across)
    soonest = np.reshape([blocks.minima(own) for own in times], (-1, *blocks.shape))
    first = first_to_arrive(soonest, teams)
    around = with_border(np.append(teams, NOBODY)[first], wrap)
    own, front = around[1:-1, 1:-1], (first == NOBODY) & np.isfinite(soonest).any(axis=0)
    for other in (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]):
        front |= (own != other) & (own != NOBODY) & (other != NOBODY)
    return Control(blocks, np.where(front, np.int8(NOBODY), first), front)
