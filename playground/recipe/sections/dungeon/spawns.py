"""The weighted tables of a dungeon: what their rows share, and the enemies and loot."""

import colorsys
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import Any, Literal, Self

from pydantic import model_validator

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError, parameter
from playground.recipe.sections.lists import Colour, Name, Named, colour_parameter, name_parameter

MAX_FLOORS, MAX_SPAWNS = 100, 200
_COLOURS = ("#2f9e44", "#7b4fd1", "#f07f1e", "#19a7b8", "#e565b0", "#8a5a2b", "#a6c42d", "#3b5bdb")
# Steps of the golden ratio round the hues keep each far from all before it.
_HUE_STEP = 0.618034


def spare_colours(taken: Iterable[str]) -> Iterator[str]:
    """An endless series of different colours."""
    shades = (colorsys.hls_to_rgb(n * _HUE_STEP % 1, 0.35 + n % 3 * 0.14, 0.7) for n in count())
    more = ("#" + bytes(round(255 * part) for part in shade).hex() for shade in shades)
    avoided = set(taken)
    return (colour for colour in chain(_COLOURS, more) if colour not in avoided)


def floor_parameter(default: Any, title: str, description: str) -> Any:
    return parameter(default, title, description, low=1, high=MAX_FLOORS)


class Weighted(Named):
    """A row that is picked at random by its weight, on some floors."""

    name: Name = name_parameter("Its name on the floor plan and in exports.")
    weight: int = parameter(
        1,
        "Weight",
        "How often it is picked. Twice the weight is picked twice as often, and 0 is never picked.",
        unit="parts",
        low=0,
        high=10_000,
        slider_high=20,
    )
    from_floor: int = floor_parameter(
        1, "From floor", "The first floor on which it appears. The top floor is 1."
    )
    to_floor: int = floor_parameter(MAX_FLOORS, "To floor", "The last floor on which it appears.")

    @model_validator(mode="after")
    def _has_some_floor(self) -> Self:
        if self.from_floor > self.to_floor:
            raise ExplainedError(
                tr(
                    "No floor lies from {first} down to {last}. The top floor is 1.",
                    first=self.from_floor,
                    last=self.to_floor,
                )
            )
        return self

    def weight_on(self, floor: int) -> int:
        """`floor` counts from 0."""
        return self.weight if self.from_floor <= floor + 1 <= self.to_floor else 0


class Spawn(Weighted):
    role: Literal["enemy", "loot"] = parameter(
        "enemy", "Role", "Whether it is placed as an enemy or as loot."
    )
    threat: int = parameter(
        1,
        "Threat",
        "What each one adds to its floor's difficulty in the chart.",
        unit="points",
        low=0,
        high=1000,
        slider_high=20,
        when=lambda spawn: spawn.role == "enemy",
    )
    colour: Colour = colour_parameter("#c8323e", "Colour", "Its colour on the floor plan.")

    def distinct_from(self, others: Iterable[Self]) -> Self:
        """It also gets an unused colour."""
        others = list(others)
        taken = [each.colour for each in others]
        colour = next(spare_colours(taken)) if self.colour in taken else self.colour
        return super().distinct_from(others).model_copy(update={"colour": colour})


NEW_SPAWN = Spawn(name="goblin")
_PLAIN = Spawn(name="enemy"), Spawn(name="loot", role="loot", colour="#e0a400")


def with_plain_kinds(spawns: tuple[Spawn, ...]) -> tuple[Spawn, ...]:
    """A role that the table leaves out has one kind, named for it."""
    roles = {spawn.role for spawn in spawns}
    return (*spawns, *(plain for plain in _PLAIN if plain.role not in roles))
