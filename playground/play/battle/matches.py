"""Plays one match and records it, or many and tallies the results."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices, read_only
from playground.core.threads import BAND_SAMPLES, in_bands
from playground.play.battle.armies import KINDS, new_state, rules_for
from playground.play.battle.battlefield import Battlefield
from playground.play.battle.bots import TEMPERAMENTS
from playground.play.battle.playing import FILMED, FRAMES, Film, Heat, Results, play_matches
from playground.play.battle.state import NOBODY, TICKS
from playground.play.tactics.teams import shares_of_team
from playground.recipe.model import Recipe

_HEAT_SQUARES = 256
# In units × ticks: the work that a thread takes at a time, and that between two progress reports.
_BAND_WORK, _ROUND_WORK = 100_000, 4_000_000
_Z = 1.959964
"""Standard deviations that hold 95%."""


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    """Arrays and tuples go by player."""

    seed: int
    winner: int
    """A player's index, or −1 for a draw. Of a team, it is the one who scored most."""
    team: int
    """The winning team, or −1."""
    scores: NDArray[np.int64]
    days: int
    survivors: Indices
    temperaments: tuple[str, ...]
    skills: Indices
    """Percentages."""
    history: NDArray[np.int64]
    """(days, players): the scores after each night."""
    players: Indices
    """Each unit's."""
    kinds: tuple[str, ...]
    film: Film
    """The replay. Its holders and owners are players, not sides."""

    def __repr__(self) -> str:
        result = "drawn" if self.winner == NOBODY else f"won by player {self.winner}"
        result += f" for team {self.team}" * (self.team != self.winner)
        return f"<Match {result} after {self.days} days, with scores {self.scores.tolist()}>"


@dataclass(frozen=True, eq=False)
class Tally:
    results: Results
    """By player, not by side."""
    heat: Heat
    teams: Indices
    """Each player's."""

    def __len__(self) -> int:
        return len(self.results.winners)

    def __add__(self, other: Self) -> Self:
        results = Results._make(
            np.concatenate([one, other.results[at]]) for at, one in enumerate(self.results)
        )
        traffic, losses, scale = self.heat
        heat = Heat(traffic + other.heat.traffic, losses + other.heat.losses, scale)
        return type(self)(results, heat, self.teams)

    @property
    def winning_teams(self) -> Indices:
        return np.append(self.teams, np.int32(NOBODY))[self.results.winners]

    @property
    def win_rates(self) -> Floats:
        """The share of all matches, draws included, that each player or its team wins."""
        return np.asarray((self.winning_teams[:, None] == self.teams).mean(axis=0))

    @property
    def contributions(self) -> Floats:
        """Each player's share of its team's points."""
        return shares_of_team(self.results.scores.sum(axis=0), self.teams)

    @property
    def intervals(self) -> Floats:
        """(players, 2): Wilson's 95% interval of each win rate."""
        rates, spread = self.win_rates, _Z * _Z / len(self)
        half = np.sqrt(spread * rates * (1 - rates) + spread * spread / 4)
        return np.asarray(
            ((rates + spread / 2)[:, None] + np.outer(half, (-1, 1))) / (1 + spread)
        ).clip(0, 1)

    @property
    def draws(self) -> float:
        return float((self.results.winners == NOBODY).mean())

    @property
    def mean_days(self) -> float:
        return float(self.results.days.mean())

    @property
    def balance(self) -> float:
        """The fewest wins ÷ the most; NaN if nobody won."""
        rates = self.win_rates
        return float(rates.min() / rates.max()) if rates.any() else math.nan


def film_match(battlefield: Battlefield, recipe: Recipe, seed: int) -> Match:
    state, days = new_state(battlefield, recipe), recipe.skirmish.days
    frames, noons = days * FRAMES + 1, (days + 1) * (recipe.skirmish.supply == "cells")
    film = _new_film(battlefield, frames, len(state.units), noons, days)
    tally = play(battlefield, recipe, np.array([seed], np.uint32), film)
    results = tally.results
    days, players = int(results.days[0]), np.append(battlefield.players, NOBODY).astype(np.int8)
    frames, sides = days * FRAMES + 1, battlefield.players.argsort()
    history = film.scores[:days, sides]
    return Match(
        seed=seed,
        winner=int(results.winners[0]),
        team=int(tally.winning_teams[0]),
        scores=results.scores[0],
        days=days,
        survivors=results.survivors[0],
        temperaments=tuple(TEMPERAMENTS[each] for each in results.temperaments[0]),
        skills=results.skills[0],
        history=history,
        players=battlefield.players[state.units["side"]],
        kinds=tuple(KINDS[kind] for kind in state.units["kind"]),
        film=Film(
            film.units[:frames],
            players[film.holders[:frames]],
            players[film.owners[: days + 1]],
            history,
        ),
    )


def tallies(battlefield: Battlefield, recipe: Recipe, seeds: NDArray[np.uint32]) -> Iterator[Tally]:
    """Yields the running tally a few times a second. The thread count changes no result."""
    work = len(battlefield.players) * recipe.skirmish.units * recipe.skirmish.days * TICKS
    total, first = None, 0
    while first < len(seeds):
        # Rounds grow with the tally, so that adding to it costs no more than playing does.
        stop = first + max(_ROUND_WORK // work, 2, first // 16)
        latest = _in_threads(battlefield, recipe, seeds[first:stop], max(_BAND_WORK // work, 1))
        total, first = total + latest if total else latest, stop
        yield total


def _in_threads(
    battlefield: Battlefield, recipe: Recipe, seeds: NDArray[np.uint32], each: int
) -> Tally:
    parts: dict[int, Tally] = {}

    def band(first: int, stop: int) -> None:
        parts[first] = play(battlefield, recipe, seeds[first:stop])

    in_bands(band, len(seeds), BAND_SAMPLES, least=each)
    head, *rest = (parts[first] for first in sorted(parts))
    return sum(rest, head)


def _new_film(battlefield: Battlefield, frames: int, units: int, noons: int, days: int) -> Film:
    return Film(
        np.zeros((frames, units, len(FILMED)), np.int16),
        np.zeros((frames, len(battlefield.grid.posts)), np.int8),
        np.zeros((noons, *battlefield.blocks.shape), np.int8),
        np.zeros((days, len(battlefield.players)), np.int64),
    )


def play(
    battlefield: Battlefield, recipe: Recipe, seeds: NDArray[np.uint32], film: Film | None = None
) -> Tally:
    """On the caller's thread."""
    film = film or _new_film(battlefield, 0, 0, 0, 0)
    shape, by_side = battlefield.grid.costs.shape, (len(seeds), len(battlefield.players))
    scale = math.ceil(max(shape) / _HEAT_SQUARES)
    traffic, losses = np.zeros((2, *(math.ceil(side / scale) for side in shape)), np.int32)
    heat = Heat(traffic, losses, scale)
    winners, days = np.zeros((2, len(seeds)), np.int32)
    results = Results(
        winners, days, np.zeros(by_side, np.int64), *np.zeros((3, *by_side), np.int32)
    )
    rules, state = rules_for(battlefield, recipe), new_state(battlefield, recipe)
    play_matches(battlefield.grid, rules, state, read_only(seeds), results, heat, film)
    sides = battlefield.players.argsort()
    by_player = (each[:, sides] for each in results[2:])
    winners = np.append(battlefield.players, NOBODY)[winners]
    return Tally(Results._make([winners, days, *by_player]), heat, battlefield.grid.teams[sides])
