"""What the items of a recipe's lists have in common: names, colours and brush strokes."""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Self

from PIL import ImageColor
from pydantic import AfterValidator, Field

from playground.core.text import tr
from playground.recipe.parameters import Condition, ExplainedError, Section, parameter
from playground.recipe.sections.settlements import TilePoint

MAX_STROKES, MAX_STROKE_POINTS = 2000, 100_000
LONGEST_NAME = 40


def tidy_name(name: str) -> str:
    if not (name := " ".join(name.split())) or not name.isprintable():
        raise ValueError(name)
    return name


def _as_hex(colour: str) -> str:
    if len(channels := ImageColor.getrgb(colour.strip())) != 3 or max(channels) > 255:
        raise ValueError(colour)
    return "#" + bytes(channels).hex()


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(tidy_name)]
Colour = Annotated[str, AfterValidator(_as_hex)]


def name_parameter(description: str) -> Any:
    return parameter(..., "Name", description, allowed=f"text of 1 to {LONGEST_NAME} characters")


def colour_parameter(
    default: str, title: str, description: str, when: Condition | None = None
) -> Any:
    allowed = "a colour such as #8a8f98, or its name in CSS"
    return parameter(default, title, description, allowed=allowed, control="colour", when=when)


class Named(Section):
    """An item of a list that users edit."""

    name: Name

    def distinct_from(self, others: Iterable[Self]) -> Self:
        """A copy with a name that none of the others has."""
        name = free_name(self.name[: LONGEST_NAME - 4].strip(), (each.name for each in others))
        return self.model_copy(update={"name": name})


class BrushStroke(Section):
    """In tile widths."""

    radius: float = Field(0.5, ge=0.01, le=16)
    path: tuple[TilePoint, ...] = Field(min_length=1)


def check_names(items: tuple[Named, ...]) -> tuple[Named, ...]:
    for name, count in Counter(item.name.casefold() for item in items).items():
        if count > 1:
            raise ExplainedError(
                tr("Two are named {name}, but each needs its own name.", name=reprlib.repr(name))
            )
    return items


def free_name(name: str, taken: Iterable[str], separator: str = " ") -> str:
    """
    >>> free_name("rock", ["Rock", "rock 2"])
    'rock 3'
    """
    taken, free, number = {each.casefold() for each in taken}, name, 1
    while free.casefold() in taken:
        number += 1
        free = f"{name}{separator}{number}"
    return free


def file_names(names: Iterable[str]) -> list[str]:
    """The names made safe for files: none could be a path, and no two are alike.

    >>> file_names(["dry grass", "../dry/grass", "?"])
    ['dry_grass', 'dry_grass_2', 'layer']
    """
    safe: list[str] = []
    for name in names:
        safe.append(free_name(re.sub(r"[\W_]+", "_", name).strip("_") or "layer", safe, "_"))
    return safe
