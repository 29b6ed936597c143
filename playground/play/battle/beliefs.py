"""What trials have shown about a shortlist of line-ups, including those that were never tried.

The forecast makes much the same mistake wherever the starts are in much the same places. So its
error is taken for a Gaussian process, which each trial updates as in a Kalman filter.
"""

import numpy as np

from playground.core.arrays import Floats, Indices
from playground.play.tactics.shortlist import Shortlist

# Variances of the forecast's error in a lead, for each rival team: the part that like line-ups
# share, and the part that is a line-up's own.
_SHARED_ERROR, _OWN_ERROR = 0.024, 0.007
_TEAM_ERROR = 0.08
"""It knows nothing of teams. They add this to the first part, and as much for all line-ups."""
_NEAR = 0.45
"""In days: starts this far apart are about half alike."""
_UNLIKE = 4.5
"""The squared distance at which line-ups are a quarter alike. A start that moves far adds 2."""


class Beliefs:
    """A *lead* is how far a team's chance is above an even one, as a share of that."""

    def __init__(self, shortlist: Shortlist, days: Floats, teams: Indices) -> None:
        numbers, self._firsts, self._teams, sizes = np.unique_all(teams)
        count, self._lineups = len(numbers), shortlist.lineups
        self._leads = shortlist.chances[:, self._firsts] * count - 1
        self._gains: list[Floats] = []

        # A product of features is a valid covariance, which a function of travel time may not be.
        features = 1 / np.square(1 + np.square(days / _NEAR))
        features /= np.sqrt(np.square(features).sum(axis=1, keepdims=True))
        self._alike = np.einsum("af,bf->ab", features, features).round(9)
        # It takes the mean over a team's players, less the mean of all teams.
        members = (teams == numbers[:, None]) / sizes[:, None]
        self._by_team = (members - members.mean(axis=0)) * np.sqrt(count / (count - 1))
        self._between_teams = (np.eye(count) * count - 1) / (count - 1)
        self._common = _TEAM_ERROR * (count < len(teams))
        self._shared = _SHARED_ERROR * (count - 1) + self._common
        self._own = _OWN_ERROR * (count - 1)

        within = self._alike[self._lineups[..., None], self._lineups[:, None]]
        self._lengths = within.sum(axis=(1, 2))
        variances = np.einsum("ap,lpq,aq->la", self._by_team, within, self._by_team).round(9)
        # Starts that crowd together are no easier to forecast, so all get the same doubt.
        self._scales = 1 / np.sqrt(variances.mean(axis=1) + 1e-6)
        self._doubts = self._shared * variances * np.square(self._scales)[:, None]
        self._doubts += self._own + self._common

    def unfairness(self, caution: float) -> Floats:
        """For each line-up, its mean square lead. With a `caution` of 1, that to be expected."""
        return np.asarray((np.square(self._leads) + caution * self._doubts).mean(axis=1).round(9))

    def chances(self, lineup: int) -> Floats:
        """Those of each player's team."""
        shares = (self._leads[lineup] + 1).clip(0.01).round(9)
        return np.asarray(shares / shares.sum())[self._teams]

    def learn(self, lineup: int, chances: Floats, noise: float) -> None:
        """From a measure of each player's chance, whose leads have this variance."""
        count = len(self._firsts)
        # The leads add up to 0, so they hold one fact fewer than they seem to.
        noise *= count / (count - 1)
        for team, covariance in enumerate(self._covariances(lineup)):
            for gain in self._gains:
                covariance -= gain * gain[lineup, team]
            spread = np.sqrt(covariance[lineup, team] + noise)
            surprise = chances[self._firsts[team]] * count - 1 - self._leads[lineup, team]
            self._gains.append(gain := covariance / spread)
            self._leads += gain * (surprise / spread)
            self._doubts -= gain * gain

    def _covariances(self, lineup: int) -> Floats:
        """Between each team's error in this line-up, and each team's in every one."""
        starts = self._alike[self._lineups[lineup][:, None, None], self._lineups]
        squares = self._lengths[lineup] + self._lengths - 2 * starts.sum(axis=(0, 2))
        alike = self._scales[lineup] * self._scales / np.square(1 + squares / _UNLIKE)
        teams = np.einsum("ap,plq->alq", self._by_team, starts)
        teams = np.einsum("alq,bq->alb", teams, self._by_team)
        found = self._shared * teams * alike[:, None] + self._common * self._between_teams[:, None]
        found[:, lineup] += self._own * self._between_teams
        return np.asarray(found.round(9))
