"""The names of places."""

from typing import Literal, get_args

from pydantic import Field

from playground.recipe.lists import Name
from playground.recipe.parameters import Section, parameter, seed_offset

NamedKind = Literal["town", "sea", "range", "lake", "river"]
NAMED: tuple[str, ...] = get_args(NamedKind)
"""Where two names would overlap, the earlier kind is shown."""


class GivenName(Section):
    kind: NamedKind
    number: int = Field(ge=1, le=1000)
    name: Name


class Names(Section):
    seed_offset: int = seed_offset("names")
    given: tuple[GivenName, ...] = parameter(
        (),
        "Given names",
        "Your own, in place of invented ones.",
        allowed="a list of up to 1,000, each with a kind (town, sea, range, lake or river), its "
        "number among that kind, and a name",
        count=(0, 1000),
        drawn=True,
    )
