"""The line-ups that the forecast finds most promising."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices
from playground.core.lazy import cached_property
from playground.core.random import Key, derive, uniform_grid
from playground.play.tactics.coarse import CoarseMap, Reach
from playground.play.tactics.forecast import Forecast
from playground.play.tactics.lineups import unevenness, with_twins
from playground.play.tactics.quick_score import FlagGraph
from playground.play.tactics.standings import Assets, evaluate, with_unserved
from playground.play.tactics.starts import Sites
from playground.play.tactics.teams import team_totals, times_to_rivals, togetherness

# The line-ups that are kept, the children of each, and the generations for each start to be found.
_KEPT, _CHILDREN, _GENERATIONS = 400, 6, 2
# The error in the chances, as a share of an even one, that halves a line-up's score.
_TOLERANCE = 0.2
# A line-up's score is halved once so many better ones have one of its starts.
_CROWD = 50
_UNEVEN = 1.0
"""The weight of uneven assets."""
_NEIGHBOURS = 4

Keys = NDArray[np.int64]
"""A number for each line-up, with a byte for each of its starts."""


class Shortlist(NamedTuple):
    lineups: Indices
    """Places among the sites and their twins."""
    chances: Floats
    """The forecast for each player's team."""
    merits: Floats
    """Greater where enemies are far apart, allies are not, and all have as much land."""

    def then(self, other: "Shortlist") -> "Shortlist":
        return Shortlist._make(np.concatenate([own, other[at]]) for at, own in enumerate(self))


@dataclass(frozen=True, eq=False)
class Prospects:
    """What is known of each site and its twins."""

    reach: Reach
    forecast: Forecast
    days: Floats
    """From each to each."""

    @classmethod
    def of(cls, coarse: CoarseMap, spots: Indices, assets: Assets, graph: FlagGraph) -> Self:
        """The spots are blocks."""
        resources = coarse.blocks.sums(assets.resources).ravel()
        places, held = np.append(spots, coarse.blocks_of(graph.cells)), np.flatnonzero(resources)
        reach = coarse.reach(places, np.append(places, held), with_unserved(assets, graph))
        times = reach.to_targets.astype(np.float64) / graph.day_length
        days, to_resources = np.hsplit(times, [len(places)])
        values = graph.resource_worth * resources[held]
        return cls(
            reach,
            Forecast.of(days, len(graph.cells), to_resources, values, graph.start_worth),
            days,
        )


@dataclass(frozen=True, eq=False)
class LineupSearch:
    prospects: Prospects
    sites: Sites
    teams: Indices
    nearby: float
    key: Key

    def promising(self) -> Shortlist:
        """The best first. In each generation, every line-up has children with a start moved."""
        fixed, wanted, found = len(self.sites.placed), len(self.sites.slots), len(self.sites.found)
        drawn = np.argsort(uniform_grid(self.key, _KEPT, found), axis=1, kind="stable")[:, :wanted]
        children = np.hstack([np.tile(np.arange(fixed), (_KEPT, 1)), fixed + drawn], dtype=np.int32)
        kept, scores, seen, least = children[:0], np.empty(0), np.empty(0, np.int64), -1.0
        for generation in range(_GENERATIONS * wanted):
            sizes = self._sizes(children)
            # No score is above the size, so many need no forecast.
            new = np.flatnonzero(sizes > least)
            new = new[self._new(children[new], seen)]
            seen = np.append(seen, self._keys(children[new]))
            scores = np.append(scores, _scores(sizes[new], self._chances(children[new])))
            kept = np.vstack([kept, children[new]])
            shared = _shared_scores(kept[:, fixed:], scores)
            best = np.argsort(-shared, kind="stable")[:_KEPT]
            kept, scores = kept[best], scores[best]
            least = shared[best[-1]] if len(best) == _KEPT else least

            children = kept.repeat(_CHILDREN, axis=0)
            draws = uniform_grid(derive(self.key, generation), 2, len(children)).astype(np.float64)
            players, places = fixed + (draws * [[wanted], [found]]).astype(np.intp)
            children[np.arange(len(children)), players] = places
        rated = self._rated(kept)
        order = np.argsort(-_scores(np.square(rated.merits), rated.chances), kind="stable")
        return Shortlist._make(each[order] for each in rated)

    def around(self, lineup: Indices, known: Shortlist) -> Shortlist:
        """Those not yet known that have a start or two moved a little."""
        copies, fixed = self._copies, len(self.sites.placed)
        own = lineup[::copies] // copies
        free = slice(copies * fixed, copies * len(self.sites.points), copies)
        nearest = fixed + np.argsort(self.prospects.days[lineup[::copies], free], kind="stable")
        draws = uniform_grid(derive(self.key, len(known.lineups), 0), _KEPT, len(own))
        # Each draw keeps a start, or picks one of its neighbours.
        picks = (draws * _NEIGHBOURS * max(len(self.sites.slots) / 2, 1)).astype(np.intp) + 1
        moves = (picks <= min(_NEIGHBOURS, nearest.shape[1] - 1)) & (np.arange(len(own)) >= fixed)
        children = np.where(moves, nearest[np.arange(len(own)), picks * moves], own)
        seen = self._keys(known.lineups[:, ::copies] // copies)
        return self._rated(children[self._new(children, seen)])

    @property
    def _copies(self) -> int:
        return len(self.teams) // (len(self.sites.placed) + len(self.sites.slots))

    @cached_property
    def _roles(self) -> Indices:
        """Equal for starts that are in one team, and whose twins are too."""
        has_teams = len(set(self.teams.tolist())) < len(self.teams)
        _, roles = np.unique(self.teams.reshape(-1, self._copies), axis=0, return_inverse=True)
        return np.asarray(has_teams * roles.ravel(), np.int32)

    def _keys(self, lineups: Indices) -> Keys:
        """Equal where players have only changed places within a team, or with no teams."""
        places = np.sort(lineups + 256 * self._roles) % 256
        return np.asarray((places << 8 * np.arange(places.shape[1], dtype=np.int64)).sum(axis=1))

    def _new(self, lineups: Indices, seen: Keys) -> NDArray[np.intp]:
        """The first of each that uses no site twice, and is not among those seen."""
        keys, firsts = np.unique(self._keys(lineups), return_index=True)
        firsts = np.sort(firsts[~np.isin(keys, seen)])
        return np.asarray(firsts[np.diff(np.sort(lineups[firsts]), axis=1).all(axis=1)])

    def _chances(self, lineups: Indices) -> Floats:
        own = self.prospects.forecast.chances(with_twins(lineups, self._copies))
        return team_totals(own, self.teams)

    def _sizes(self, lineups: Indices) -> Floats:
        """Greater where enemies are far apart, and allies are not."""
        days, whole = self.prospects.days, with_twins(lineups, self._copies)
        to_rival = np.nan_to_num(times_to_rivals(days, whole, self.teams).min(axis=1), posinf=1e-3)
        return np.asarray(np.square(to_rival * togetherness(days, whole, self.teams)))

    def _rated(self, lineups: Indices) -> Shortlist:
        whole, reach = with_twins(lineups, self._copies), self.prospects.reach
        figures = evaluate(reach.times, reach.parcels, whole, self.teams, reach.assets, self.nearby)
        uneven = _UNEVEN * unevenness(np.delete(figures, 4, axis=2))
        merits = np.sqrt(self._sizes(lineups) * (figures[..., 0].min(axis=1) + 1) / (1 + uneven))
        return Shortlist(
            whole, self._chances(lineups), merits.astype(np.float32).astype(np.float64)
        )


def _shared_scores(lineups: Indices, scores: Floats) -> Floats:
    """Fitness sharing. If all had one start, a mistake in its forecast would spoil them all."""
    order = np.argsort(-scores, kind="stable")
    uses, rows = np.zeros((len(order), lineups.max() + 1), np.int32), np.arange(len(order))[:, None]
    uses[rows, lineups[order]] = 1
    crowds = np.empty(len(order))
    crowds[order] = uses.cumsum(axis=0)[rows, lineups[order]].max(axis=1)
    return np.asarray(scores / (1 + np.square(crowds / _CROWD)))


def _scores(sizes: Floats, chances: Floats) -> Floats:
    unfairness = np.square(chances / chances.mean(axis=1, keepdims=True) - 1).mean(axis=1)
    return np.asarray((sizes / (1 + unfairness / _TOLERANCE**2)).astype(np.float32))
