"""The starts, flags and other points that an analysis shows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from playground.app.state.frame import Frame
from playground.app.state.view_state import Position
from playground.core.arrays import Indices, Points
from playground.play.tactics.standings import NOBODY
from playground.render.overlays import CHOKEPOINT, NEUTRAL
from playground.render.players import player_colours, player_label


@dataclass(frozen=True)
class Marker:
    kind: Literal["start", "flag", "end", "chokepoint"]
    number: int
    at: Position
    label: str
    colour: str


def first_rival(teams: Indices) -> int:
    """The first player who is not on the first one's team, or else the second."""
    return next((player for player, team in enumerate(teams) if team != teams[0]), 1)


def ends(frame: Frame) -> Points:
    """The ends of the route, or the observer and the target. Until set, some that show the idea."""
    world, view_state = frame.world, frame.view_state
    if frame.analysis == "travel":
        rivals = world.starts[:: first_rival(world.teams)][:2]
        points = np.reshape(view_state.route, (-1, 2)) if view_state.route else rivals
    elif frame.analysis != "sight":
        points = np.empty((0, 2))
    elif view_state.sighting:
        points = np.array(view_state.sighting)
    else:
        points = np.multiply([(0.42, 0.55), (0.64, 0.4)], frame.recipe.extent)
    return np.asarray(points.clip(0, frame.recipe.extent))


def markers(frame: Frame) -> list[Marker]:
    """The last is on top."""
    world, analysis, shown = frame.world, frame.analysis, []
    if analysis in ("supply", "sight", "playtest"):
        for number, (x, y) in enumerate(world.flags.tolist()):
            holder = world.supply.holders[number] if analysis == "supply" else NOBODY
            colour = NEUTRAL if holder == NOBODY else player_colours(world.teams)[holder]
            shown.append(Marker("flag", number, (x, y), str(number + 1), colour))
    if analysis == "travel":
        for number, chokepoint in enumerate(world.chokepoints):
            # Beyond one end, where it hides neither the gap nor the route.
            start, end = chokepoint.ends
            beyond = 9 * frame.screen_pixel("heightmap") / max(chokepoint.width, 1e-9)
            x, y = world.ground.on_map(end + (end - start) * beyond)
            shown.append(
                Marker("chokepoint", number, (float(x), float(y)), str(number + 1), CHOKEPOINT)
            )
    if analysis and analysis != "sight":
        for number, colour in enumerate(player_colours(world.teams)):
            x, y = world.starts[number].tolist()
            shown.append(Marker("start", number, (x, y), player_label(number), colour))
    if analysis == "sight" or frame.view_state.route:
        for number, (x, y) in enumerate(ends(frame).tolist()):
            shown.append(Marker("end", number, (x, y), "AB"[number], NEUTRAL))
    return shown
