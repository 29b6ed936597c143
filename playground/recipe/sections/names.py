"""The names of places."""

from typing import Any, Literal, Self, get_args

from pydantic import Field, model_serializer, model_validator

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError, Section, parameter, seed_offset
from playground.recipe.sections.lists import Name
from playground.recipe.sections.settlements import TilePoint

NamedKind = Literal["town", "sea", "range", "lake", "river"]
NAMED: tuple[str, ...] = get_args(NamedKind)
"""Where two names would overlap, the earlier kind is shown."""


class GivenName(Section):
    """A user's name for a place, which is identified by its position or by its number."""

    kind: NamedKind
    number: int | None = Field(None, ge=1, le=1000)
    at: TilePoint | None = None
    name: Name

    @model_validator(mode="after")
    def _has_a_place_or_a_number(self) -> Self:
        if (self.number is None) == (self.at is None):
            raise ExplainedError(tr("Give a name either at or number, to say which place has it."))
        return self

    @model_serializer
    def _stored(self) -> dict[str, Any]:
        return {name: value for name, value in self if value is not None}


class Names(Section):
    seed_offset: int = seed_offset("names")
    by_place: bool = parameter(
        True,
        "Invented by place",
        "Each name is invented from where its place lies. If false, as in recipes of format 2, "
        "names are dealt out in the order of the places' numbers.",
        drawn=True,
    )
    given: tuple[GivenName, ...] = parameter(
        (),
        "Given names",
        "Your own names, which replace invented ones.",
        allowed="a list of up to 1,000, each with a kind (town, sea, range, lake or river), a "
        "name, and either at, an [x, y] on the place in tile widths, or its number among that kind",
        count=(0, 1000),
        drawn=True,
    )
