"""The names and colours of players and teams."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Indices
from playground.core.text import tr

# Okabe and Ito's colours, which stay apart without colour vision. Markers carry numbers too.
TEAM_COLOURS = (
    *("#d55e00", "#0072b2", "#f0e442", "#cc79a7"),
    *("#56b4e9", "#e69f00", "#009e73", "#3a3a3a"),
)


class Side(NamedTuple):
    """A team, or a player who has no ally."""

    label: str
    players: list[int]
    colour: str


def player_label(player: int) -> str:
    return tr("P{number}", number=player + 1)


def player_colours(teams: Indices) -> list[str]:
    """Allies have the same one."""
    return [TEAM_COLOURS[team] for team in teams]


def sides_of(teams: Indices) -> list[Side]:
    sides = []
    for team in np.unique(teams).tolist():
        own = np.flatnonzero(teams == team).tolist()
        label = tr("Team {number}", number=team + 1) if len(own) > 1 else player_label(own[0])
        sides.append(Side(label, own, TEAM_COLOURS[team]))
    return sides


def table_rows(teams: Indices) -> list[Side]:
    """Each side, and under a team each of its players, with no colour."""
    rows = []
    for side in sides_of(teams):
        members = side.players if len(side.players) > 1 else []
        rows += [side, *(Side(player_label(each), [each], "") for each in members)]
    return rows
