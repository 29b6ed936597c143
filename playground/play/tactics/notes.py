"""Messages for the user about starts and flags that are not as asked, or cannot be reached."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.text import tr, trn
from playground.generators.terrain.ground import Ground
from playground.play.tactics.standings import Standings
from playground.play.tactics.starts import Sites, has_room
from playground.recipe.model import Recipe
from playground.recipe.sections.play import Players
from playground.recipe.sections.settlements import TilePoint

# In working cells: a smaller move is not worth a note.
_NOTED_MOVE = 2
_MAX_LISTED = 8
_FAIR = 0.45


def start_notes(
    recipe: Recipe,
    ground: Ground,
    starts: Points,
    standings: Standings,
    if_habitable: Callable[[], Sites],
) -> Iterator[str]:
    """`if_habitable` gives the sites that there would be if every biome were habitable."""
    count, asked = len(starts), recipe.players.count
    if count < asked and ground.symmetry.copies * len(if_habitable().points) > count:
        yield tr(
            "Only {count} of {asked} starts fit: the other level, dry land lies in biomes that are "
            "not habitable.",
            count=count,
            asked=asked,
        )
    elif count < asked:
        yield tr(
            "Only {count} of {asked} starts fit: each needs level, dry land, a tile "
            "from the others and joined to them.",
            count=count,
            asked=asked,
        )
    elif not (standings.connected or recipe.players.spread):
        yield tr("Not every player can reach the others.")
    for number, moved in _moved(recipe.players.placed, starts, ground):
        if recipe.layout.by_tile and moved < 0.75 * ground.tile_width:
            continue
        yield tr(
            "Start {number} was placed where no one can stand, and has moved {moved:,.0f} m.",
            number=number,
            moved=moved,
        )


def room_notes(
    recipe: Recipe, ground: Ground, starts: Points, obstacles: Callable[[], Floats]
) -> Iterator[str]:
    room, found = recipe.players.room, starts[ground.symmetry.copies * len(recipe.players.placed) :]
    if room and not has_room(found, obstacles(), room, ground).all():
        yield tr(
            "Too few places have {room:g} m free of trunks and boulders, so some starts have less "
            "room to build.",
            room=room,
        )


def fairness_notes(players: Players, standings: Standings) -> Iterator[str]:
    chances = standings.chances
    if not (standings.is_complete and chances.any()) or standings.fairness >= _FAIR:
        return
    yield tr(
        "No fair set of starts was found: the weakest side wins {least:.0%} of the bots' matches, "
        "and the strongest {most:.0%}.",
        least=chances.min(),
        most=chances.max(),
    )
    if not players.tries_matches:
        yield tr("To search harder, set players.search to 'matches'.")


def flag_notes(recipe: Recipe, ground: Ground, flags: Points) -> Iterator[str]:
    asked = recipe.supply.flags + recipe.symmetry.copies * len(recipe.supply.placed)
    if len(flags) < asked:
        yield tr("There is land for only {count} of {asked} flags.", count=len(flags), asked=asked)
    for number, moved in _moved(recipe.supply.placed, flags, ground):
        yield tr(
            "Flag {number} was placed where no one can stand, and has moved {moved:,.0f} m.",
            number=number,
            moved=moved,
        )


def reach_notes(kind: str, points: Points, ground: Ground, reachable: Mask) -> Iterator[str]:
    """`kind` is what stands at the points: an entrance or a flag."""
    numbers = np.flatnonzero(~reachable[ground.cells_at(points)]) + 1
    if not (count := len(numbers)):
        return
    named = str(numbers[-1])
    if count > _MAX_LISTED:
        named = tr(
            "{first} and {count:,} more", first=", ".join(map(str, numbers[:3])), count=count - 3
        )
    elif count > 1:
        named = tr("{first} and {last}", first=", ".join(map(str, numbers[:-1])), last=named)
    if kind == "entrance":
        yield trn(
            "No player can reach entrance {named}.",
            "No player can reach entrances {named}.",
            count,
            named=named,
        )
    else:
        yield trn(
            "No player can reach flag {named}.",
            "No player can reach flags {named}.",
            count,
            named=named,
        )


def resource_notes(name: str, is_reached: Mask) -> Iterator[str]:
    if not is_reached.all():
        yield tr(
            "No player can reach {count:,} of the {total:,} in the layer {name}.",
            count=np.count_nonzero(~is_reached),
            total=len(is_reached),
            name=name,
        )


def _moved(
    placed: Sequence[TilePoint], points: Points, ground: Ground
) -> Iterator[tuple[int, float]]:
    """The number of each that is not where it was placed, and by how many metres."""
    copies, tile_width = ground.symmetry.copies, ground.tile_width
    for index, (spot, point) in enumerate(zip(placed, points[::copies], strict=False)):
        moved = float(ground.distances(np.multiply(spot, tile_width), point))
        if moved > _NOTED_MOVE * ground.spacing:
            yield copies * index + 1, moved
