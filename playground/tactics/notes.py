"""In words, where starts and flags are not as asked, and what nobody can get to."""

from collections.abc import Iterator, Sequence

import numpy as np

from playground.core.arrays import Flags, Points
from playground.recipe.model import Recipe
from playground.recipe.settlements import Spot
from playground.tactics.standings import Standings
from playground.terrain.ground import Ground
from playground.terrain.noise import WORKING_SIZE

# In working cells: a smaller move is not worth a note.
_NOTED_MOVE = 2
_MOST_NAMED = 8


def start_notes(
    recipe: Recipe, ground: Ground, starts: Points, standings: Standings
) -> Iterator[str]:
    if len(starts) < (asked := recipe.players.count):
        yield (
            f"Only {len(starts)} of {asked} starts fit: each needs level, dry land, a tile from "
            "the others and joined to them."
        )
    elif not standings.connected:
        yield "Not every player can reach the others."
    for number, moved in _moved(recipe.players.placed, starts, ground):
        yield f"Start {number} was placed where no one can stand, and has moved {moved:,.0f} m."


def flag_notes(recipe: Recipe, ground: Ground, flags: Points) -> Iterator[str]:
    asked = recipe.supply.flags + recipe.symmetry.copies * len(recipe.supply.placed)
    if len(flags) < asked:
        yield f"There is land for only {len(flags)} of {asked} flags."
    for number, moved in _moved(recipe.supply.placed, flags, ground):
        yield f"Flag {number} was placed where no one can stand, and has moved {moved:,.0f} m."


def reach_notes(kind: str, points: Points, ground: Ground, reachable: Flags) -> Iterator[str]:
    """`kind` is what stands at the points, in the singular."""
    numbers = np.flatnonzero(~reachable[ground.cells_at(points)]) + 1
    if len(numbers) > _MOST_NAMED:
        yield f"No player can reach {len(numbers):,} of the {len(points):,} {kind}s."
    elif len(numbers) > 1:
        yield f"No player can reach {kind}s {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}."
    elif len(numbers):
        yield f"No player can reach {kind} {numbers[0]}."


def _moved(placed: Sequence[Spot], points: Points, ground: Ground) -> Iterator[tuple[int, float]]:
    """The number of each that is not where it was placed, and by how many metres."""
    copies, tile_width = ground.symmetry.copies, WORKING_SIZE * ground.spacing
    for index, (spot, point) in enumerate(zip(placed, points[::copies], strict=False)):
        moved = float(ground.distances(np.multiply(spot, tile_width), point))
        if moved > _NOTED_MOVE * ground.spacing:
            yield copies * index + 1, moved
