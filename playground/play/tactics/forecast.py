"""The forecast: each start's chance of winning, from a small neural network.

For each player and each post, the network reads how near that post is to this player, to its
nearest rival and to everyone. A player's strength is the sum of the answers, weighted by worth.
`python -m tests.forecasting` fits it to played matches.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Self

import numpy as np

from playground.core.arrays import Field, Floats, Indices, read_only
from playground.core.compiling import inlined, kernel
from playground.play.tactics.quick_score import by_way_of_flags, softmax, with_supply_penalty

FLAG, OWN_START, OTHER_START = range(3)
# Each measure of nearness is for an army this quick, and is a half at this many days.
_MEASURES = ((0.8, 1.0), (1.6, 0.625), (1.4, 4.0))
_DIRECT_HALF = 0.5
# In days: a march that risks a night out of supply, and the longest that a bot sets out on.
_SAFE_MARCH, _LONGEST_MARCH = 0.9, 3.0


class Network(NamedTuple):
    """One hidden layer of rectified units, which is the last axis of each."""

    own: Field
    """The weights of the player's measures of nearness."""
    rival: Field
    """Those of the greatest among the other players."""
    everyone: Field
    """Those of their sums over all players."""
    biases: Field
    """For each kind of post."""
    output: Field


@cache
def fitted_network() -> Network:
    weights = json.loads((files(__package__) / "forecast.json").read_bytes())
    return Network(
        **{name: read_only(np.array(each, np.float32)) for name, each in weights.items()}
    )


@dataclass(frozen=True, eq=False)
class Forecast:
    """A *place* is a possible start or a flag. The flags come last."""

    nearness: Field
    """Shape (places, places, measures), from 0 to 1. The last is the second's nearness to flags."""
    start_worth: Floats
    """For each place, what it would score in a night as a start."""
    flag_worth: Floats
    flag_losses: Floats
    """For each place, what a start there would take from each flag's worth."""

    @classmethod
    def of(
        cls, days: Floats, flags: int, to_resources: Floats, values: Floats, points: int
    ) -> Self:
        """Times are in days from each place. `points` is a post's worth without its resources."""
        first = len(days) - flags
        measures = [np.square(days / _DIRECT_HALF)]
        for speed, half in _MEASURES:
            marches = with_supply_penalty(days / speed, _SAFE_MARCH, _LONGEST_MARCH)
            measures.append(by_way_of_flags(marches, first) / half)
        # A resource goes with its nearest post within half a day. The last row stands for none.
        to_flags = np.vstack([to_resources[first:], np.full(len(values), 0.5)])
        goes_with = to_flags.argmin(axis=0)[:, None] == np.arange(flags)
        taken = (to_resources < to_flags.min(axis=0)) * values
        losses = np.einsum("pr,rf->pf", taken, goes_with)
        flag_worth = points + (values[:, None] * goes_with).sum(axis=0)
        nearness = [1 / (1 + each) for each in measures]
        to_all = (nearness[2][:, first:] * flag_worth).sum(axis=1) / max(flag_worth.sum(), 1)
        table = np.dstack([*nearness, np.broadcast_to(to_all.round(9), days.shape)])
        return cls(table.astype(np.float32), points + taken.sum(axis=1), flag_worth, losses)

    def inputs(self, lineups: Indices) -> tuple[Field, Field]:
        """The nearness of each player to each post, and each post's share of all their worth.

        The posts are the line-up's starts, and then the flags.
        """
        flags = np.arange(len(self.nearness) - len(self.flag_worth), len(self.nearness))
        posts = np.hstack([lineups, np.tile(flags, (len(lineups), 1))])
        left = (self.flag_worth - self.flag_losses[lineups].sum(axis=1)).clip(0)
        worth = np.hstack([self.start_worth[lineups], left])
        pairs = lineups[..., None] * len(self.nearness) + posts[:, None]
        nearness = self.nearness.reshape(-1, self.nearness.shape[2]).take(pairs, axis=0)
        return nearness, (worth / worth.sum(axis=1, keepdims=True).clip(1)).astype(np.float32)

    def chances(self, lineups: Indices) -> Floats:
        """For each line-up and each of its players."""
        strengths, network = np.zeros(lineups.shape), fitted_network()
        scratch = np.empty((2 + lineups.shape[1], len(network.output)), np.float32)
        nearness, worth = self.inputs(lineups)
        # With bounds checks, LLVM aborts on this sum inside the kernel.
        _add_strengths(nearness, nearness.sum(axis=1), worth, network, scratch, strengths)
        return np.asarray(softmax(strengths) / lineups.shape[1])


@kernel
def _add_strengths(
    nearness: Field,
    totals: Field,
    worth: Field,
    network: Network,
    scratch: Field,
    strengths: Floats,
) -> None:
    lineups, players, posts, measures = nearness.shape
    shared, hidden, answers = scratch[0], scratch[1], scratch[2:]
    for lineup in range(lineups):
        near = nearness[lineup]
        for player in range(players):
            _clear(answers[player])
        for post in range(posts):
            _clear(shared)
            for measure in range(measures):
                _add(shared, totals[lineup, post, measure], network.everyone[measure])
            for player in range(players):
                kind = FLAG if post >= players else OWN_START if post == player else OTHER_START
                for unit in range(len(hidden)):
                    hidden[unit] = shared[unit] + network.biases[kind, unit]
                for measure in range(measures):
                    _add(hidden, near[player, post, measure], network.own[measure])
                    _add(hidden, _most_but(near[:, post, measure], player), network.rival[measure])
                share, own = worth[lineup, post], answers[player]
                for unit in range(len(hidden)):
                    own[unit] += share * (hidden[unit] if hidden[unit] > 0 else np.float32(0))
        for player in range(players):
            for unit in range(len(hidden)):
                strengths[lineup, player] += answers[player, unit] * network.output[unit]


@inlined
def _clear(units: Field) -> None:
    for unit in range(len(units)):
        units[unit] = 0


@inlined
def _add(units: Field, value: np.float32, weights: Field) -> None:
    for unit in range(len(units)):
        units[unit] += value * weights[unit]


@inlined
def _most_but(values: Field, left_out: int) -> np.float32:
    most = np.float32(0)
    for at in range(len(values)):
        most = max(most, values[at] * np.float32(at != left_out))
    return most
