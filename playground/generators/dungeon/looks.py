"""A colour and a symbol for each kind of enemy, loot and mark, alike on the plan and in its key."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from playground.core.shapes import on_circle
from playground.generators.dungeon.picture import MARK_COLOUR
from playground.recipe.sections.dungeon.floor_rules import FloorRules
from playground.recipe.sections.dungeon.spawns import NEW_SPAWN, spare_colours, with_plain_kinds

# Path data from a tile's middle. What is inked inside tells kinds apart on a page with no colour.
_BODIES = {"enemy": "m.38 0a.38.38 0 1 0 0 .01z", "loot": "m0-.42l.42.42l-.42.42l-.42-.42z"}
_INSIDES = (
    "",
    "m0-.05v.1z",
    "m-.2 0h.4z",
    "m0-.2v.4z",
    "m-.2 0h.4m-.2-.2v.4m0-.2",
    "m-.14-.14l.28.28m0-.28l-.28.28m.14-.14",
)
_STAR_POINTS = (4, 5, 3, 6, 8)


class Look(NamedTuple):
    colour: str
    body: str
    inside: str = ""


def looks_of(rules: FloorRules) -> dict[tuple[str, str], Look]:
    """By role (or "mark") and name. Looks follow the spawn tables, so all floors agree."""
    looks: dict[tuple[str, str], Look] = {}
    kinds, numbers = with_plain_kinds(rules.spawns), Counter[str]()
    spare, used = spare_colours(kind.colour for kind in kinds), set()
    for kind in kinds:
        # Kinds that were given no colour all have the usual one.
        is_repeat = kind.colour == NEW_SPAWN.colour and kind.colour in used
        inside = _INSIDES[numbers[kind.role] % len(_INSIDES)]
        colour = next(spare) if is_repeat else kind.colour
        looks[kind.role, kind.name] = Look(colour, _BODIES[kind.role], inside)
        used.add(kind.colour)
        numbers[kind.role] += 1
    names = dict.fromkeys(name for each in rules.templates for name in each.mark_names.values())
    for number, name in enumerate(names):
        star = _star(_STAR_POINTS[number % len(_STAR_POINTS)])
        looks["mark", name] = Look(next(spare) if number else MARK_COLOUR, star)
    return looks


def _star(points: int) -> str:
    radii = np.resize([0.55, 0.14 + 0.025 * points], 2 * points)[:, None]
    corners = (on_circle(np.arange(2 * points) / (2 * points) - 0.25) * radii).round(2)
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in np.diff(corners, axis=0, prepend=0))
    return f"m{first}l{' '.join(rest)}z"
