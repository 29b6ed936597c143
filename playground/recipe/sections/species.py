"""The species of tree: the built-in ones, and those that a recipe changes or adds."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, model_validator

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError, parameter
from playground.recipe.sections.embedded import EmbeddedModel, model_parameter
from playground.recipe.sections.lists import Colour, Name, Named, colour_parameter, name_parameter

MAX_SPECIES = 24

TreeShape = Literal["oak", "pine", "birch", "palm", "cactus", "acacia"]
SPECIES: tuple[str, ...] = get_args(TreeShape)
"""The built-in species, each of which has a shape of its own."""


class Habit(NamedTuple):
    crown: float
    """The crown's radius, relative to an oak's."""
    tallness: float
    """The height, in crown radii."""
    colour: str


HABITS = {
    "oak": Habit(1, 2.5, "#467634"),
    "pine": Habit(0.85, 3.8, "#2a5c42"),
    "birch": Habit(0.8, 3.3, "#7a9c42"),
    "palm": Habit(1.05, 3.1, "#3f8f3a"),
    "cactus": Habit(0.45, 3.6, "#5c8a55"),
    "acacia": Habit(1.3, 1.6, "#6f8238"),
}


def _has_no_comma(name: str) -> str:
    if "," in name:
        raise ExplainedError(tr("A species cannot have a comma in its name."))
    return name


def _factor(title: str, description: str) -> Any:
    return parameter(1.0, title, description, unit="×", low=0.1, high=8, step=0.05, slider_high=3)


class Species(Named):
    name: Annotated[Name, AfterValidator(_has_no_comma)] = name_parameter(
        "It grows in the biomes whose Trees list this name. With the name of a built-in species, "
        "such as oak, it takes that one's place."
    )
    shape: TreeShape = parameter("oak", "Shape", "The built-in tree whose form and size it has.")
    colour: Colour = colour_parameter(
        HABITS["oak"].colour,
        "Colour",
        "The colour of its leaves.",
        lambda species: not species.model,
    )
    width: float = _factor(
        "Width", "Multiplies the width of its shape. With a model, only the room that it takes."
    )
    height: float = _factor("Height", "Multiplies the height of its shape.")
    model: EmbeddedModel = model_parameter(
        "Model", "Your own tree. It is scaled to each tree's height, and keeps its proportions."
    )

    @model_validator(mode="before")
    @classmethod
    def _like_its_namesake(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        shape = str(values.get("shape", values.get("name"))).strip().lower()
        return (
            {"shape": shape, "colour": HABITS[shape].colour, **values}
            if shape in HABITS
            else values
        )

    @property
    def crown(self) -> float:
        return HABITS[self.shape].crown * self.width

    @property
    def tallness(self) -> float:
        return HABITS[self.shape].tallness * self.height / self.width


NEW_SPECIES = Species(name="species", colour="#b5642c")


@lru_cache(maxsize=32)
def all_species(own: tuple[Species, ...]) -> tuple[Species, ...]:
    """The built-in ones or their replacements, and then the others. A tree holds its place here."""
    by_name = {name: Species(name=name) for name in SPECIES}
    return tuple((by_name | {each.name.casefold(): each for each in own}).values())


def places_of(names: tuple[str, ...], species: tuple[Species, ...]) -> list[int]:
    known = [each.name.casefold() for each in species]
    return [known.index(name.casefold()) for name in names]
