"""Bonus resources, which bring the poorer starts' yields up toward the richest's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Indices, Mask
from playground.play.tiles.board import Board
from playground.play.tiles.starts import HOME_REACH

FAIR_YIELD = 0.85
"""The least that the poorest start should have, as a share of the richest's."""
# The share at which adding stops, and the most that one start is given.
_ENOUGH, _MOST = 0.9, 8


class Offer(NamedTuple):
    """A kind of resource that may be added."""

    value: int
    allowed: Mask
    """The tiles on which its rules hold."""
    left: int
    """How many more its layer may have, twins aside."""


class Bonus(NamedTuple):
    player: int
    kind: int
    """A place among the map's kinds of resource."""
    tile: int


def choose_bonuses(
    board: Board, starts: Indices, yields: Indices, offers: Sequence[Offer]
) -> tuple[Bonus, ...]:
    """Twins aside. The poorest start gets one at a time: the nearest that best fills its gap."""
    copies, size = len(board.twins), board.graph.size
    homes = board.graph.within(HOME_REACH)[starts]
    totals, is_free = np.append(yields, 0)[homes].sum(axis=1), np.ones(size, np.bool_)
    richest, found = totals.max(initial=0), list[Bonus]()
    waiting = set(range(0, len(starts), copies))
    is_free[starts] = False
    while poor := [each for each in sorted(waiting) if totals[each] < _ENOUGH * richest]:
        player = min(poor, key=lambda each: totals[each])
        home, options = homes[player][homes[player] < size], []
        away = board.figures.ground.distances(board.anchors[starts[player]], board.anchors[home])
        # For each start, how many of a tile and its twins lie in its home.
        shared = (homes[:, None, :, None] == board.twins[:, home].T[:, None]).sum(axis=(2, 3))
        for kind, (value, allowed, left) in enumerate(offers):
            fits = (
                allowed[home]
                & is_free[home]
                & (totals[:, None] + value * shared <= richest).all(axis=0)
            )
            if fits.any() and sum(each.kind == kind for each in found) < left:
                at = int(np.where(fits, away, np.inf).argmin())
                repeats = sum(each[:2] == (player, kind) for each in found)
                options.append(
                    (abs(_ENOUGH * richest - totals[player] - value) + 2 * repeats, kind, at)
                )
        if not options or sum(each.player == player for each in found) == _MOST:
            waiting.remove(player)
            continue
        _, kind, at = min(options)
        found.append(Bonus(player, kind, int(home[at])))
        totals += offers[kind].value * shared[:, at]
        is_free[board.twins[:, home[at]]] = False
    return tuple(found)
