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
    """A team, or a player who has none."""

    label: str
    players: list[int]
    colour: str


def player_label(player: int) -> str:
    return tr("P{number}", number=player + 1)


def player_colours(teams: Indices) -> list[str]:
    """Allies have the same one."""
    return [TEAM_COLOURS[team] for team in teams]


def sides_of(teams: Indices) -> list[Side]:
    numbers = np.unique(teams).tolist()
    members = [np.flatnonzero(teams == team).tolist() for team in numbers]
    return [
        Side(
            tr("Team {number}", number=team + 1)
            if len(numbers) < len(teams)
            else player_label(own[0]),
            own,
            TEAM_COLOURS[team],
        )
        for team, own in zip(numbers, members, strict=True)
    ]


def table_rows(teams: Indices) -> list[Side]:
    """Each side, and under a team each of its players, with no colour."""
    sides = sides_of(teams)
    if len(sides) == len(teams):
        return sides
    return [
        row
        for side in sides
        for row in (side, *(Side(player_label(each), [each], "") for each in side.players))
    ]
