"""How the biomes' lists of trees follow a species that is added, renamed or removed."""

from collections.abc import Callable
from typing import Any

from playground.recipe.model import Recipe
from playground.recipe.sections.biomes import MOST_TREES, Biome
from playground.recipe.sections.species import HABITS, SPECIES, Species

# What an empty list stands for, as nearly as a list can say it.
_USUAL = "oak", "birch", "pine"


def planting(recipe: Recipe, name: str) -> dict[str, Any]:
    """A new species starts in every wood, or nothing would show that it had been added."""

    def planted(biome: Biome) -> tuple[str, ...]:
        has_room = biome.woods and len(biome.trees) < MOST_TREES
        return (*(biome.trees or _USUAL), name) if has_room else biome.trees

    return _changes(recipe, planted)


def felling(recipe: Recipe, name: str) -> dict[str, Any]:
    """Where it replaced a built-in species, that one comes back."""

    def felled(biome: Biome) -> tuple[str, ...]:
        others = tuple(each for each in biome.trees if each.casefold() != name.casefold())
        return () if biome.trees != others == _USUAL else others

    return {} if name.casefold() in SPECIES else _changes(recipe, felled)


def renaming(recipe: Recipe, number: int, typed: str) -> dict[str, Any]:
    """With a built-in species' name, it takes that one's shape, colour and places."""
    old, new, path = recipe.species[number].name, " ".join(typed.split()), f"species.{number}"
    # The name is checked first, so that a refusal is about the name.
    recipe.with_changes(felling(recipe, old) | {f"{path}.name": typed})
    if (shape := new.casefold()) in SPECIES and shape != old.casefold():
        looks = {f"{path}.shape": shape, f"{path}.colour": HABITS[shape].colour}
        return looks | felling(recipe, old)

    def renamed(biome: Biome) -> tuple[str, ...]:
        return tuple(new if each.casefold() == old.casefold() else each for each in biome.trees)

    return _changes(recipe, renamed)


def with_species(recipe: Recipe, species: tuple[Species, ...]) -> Recipe:
    """Another list, and none of the trees that only the old one had."""
    names = {each.name.casefold() for each in species}
    for gone in (each.name for each in recipe.species if each.name.casefold() not in names):
        recipe = recipe.with_changes(felling(recipe, gone))
    return recipe.with_changes({"species": species})


def _changes(recipe: Recipe, trees_of: Callable[[Biome], tuple[str, ...]]) -> dict[str, Any]:
    return {
        f"biomes.{number}.trees": trees
        for number, biome in enumerate(recipe.biomes)
        if (trees := trees_of(biome)) != biome.trees
    }
