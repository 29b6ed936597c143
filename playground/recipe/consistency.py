"""The checks that one section of a recipe agrees with another."""

from collections.abc import Sequence
from functools import lru_cache

from playground.core.text import tr
from playground.recipe.endless import check_endless
from playground.recipe.errors import with_suggestion
from playground.recipe.playfield import check_arena
from playground.recipe.relations import check_relations
from playground.recipe.rules.fields import AREA, BiomeRule, check_biome_rules
from playground.recipe.schema import Schema
from playground.recipe.sections.biomes import Biome
from playground.recipe.sections.landforms import Landform
from playground.recipe.sections.play import MAX_PLAYERS, MIN_PLAYERS
from playground.recipe.sections.props import Prop
from playground.recipe.sections.species import Species


def check_consistency(recipe: Schema) -> None:
    _check_method(recipe)
    _check_player_count(recipe)
    check_endless(recipe)
    lists = recipe.landforms, recipe.biomes, recipe.props, recipe.tree_species
    _check_lists(*lists, recipe.layout.by_tile)
    check_arena(recipe)


# A drag or a sweep makes many recipes that have the same lists.
@lru_cache(maxsize=1)
def _check_lists(
    landforms: Sequence[Landform],
    biomes: Sequence[Biome],
    props: Sequence[Prop],
    species: Sequence[Species],
    by_tile: bool,
) -> None:
    _check_biomes_of_props(props, [biome.name for biome in biomes])
    _check_areas(landforms, [*biomes, *props])
    _check_species(biomes, species)
    check_relations(props, by_tile)


def _check_biomes_of_props(props: Sequence[Prop], biome_names: Sequence[str]) -> None:
    for prop in props:
        for rule in (rule for rule in prop.rules if isinstance(rule, BiomeRule)):
            try:
                rule.numbers(biome_names)
            except ValueError as error:
                fault = tr("{name} has the rule {rule}.", name=repr(prop.name), rule=rule.text)
                raise ValueError(f"{fault} {error}") from None
        try:
            check_biome_rules(prop.rules, biome_names)
        except ValueError as error:
            raise ValueError(f"{prop.name!r}: {error}") from None


def _check_species(biomes: Sequence[Biome], species: Sequence[Species]) -> None:
    known = [each.name.casefold() for each in species]
    for biome in biomes:
        for name in (name for name in biome.trees if name.casefold() not in known):
            fault = tr(
                "{biome} has the tree {name}, but the species are {known}.",
                biome=repr(biome.name),
                name=repr(name),
                known=", ".join(known),
            )
            raise ValueError(with_suggestion(fault, name, known))


def _check_areas(landforms: Sequence[Landform], others: Sequence[Biome | Prop]) -> None:
    """A rule may name the area of any landform, but a landform's only that of an earlier one."""
    areas = [each.field for each in landforms]
    items: list[Landform | Biome | Prop] = [*landforms, *others]
    for number, item in enumerate(items):
        for rule in item.rules:
            if rule.name.startswith(AREA) and rule.name not in areas[:number]:
                fault = tr("{name} has the rule {rule}.", name=repr(item.name), rule=rule.text)
                name = rule.name.removeprefix(AREA)
                earlier = [each.removeprefix(AREA) for each in areas[:number]]
                if number < len(areas):
                    cause = tr("No landform before it is named {name}.", name=repr(name))
                else:
                    cause = tr(
                        "That needs a landform named {name}, which may be switched off.",
                        name=repr(name),
                    )
                raise ValueError(f"{fault} {with_suggestion(cause, name, earlier)}")


def _check_method(recipe: Schema) -> None:
    if recipe.terrain.method == "classic" and recipe.layout.grid == "hex":
        raise ValueError(
            tr(
                "terrain.method 'classic' cannot run on layout.grid 'hex', since it needs "
                "square tiles. Use the blended method, or a square grid."
            )
        )
    if recipe.terrain.method == "imported" and not recipe.heightmap.data:
        raise ValueError(tr("terrain.method 'imported' needs a heightmap: import one first."))


def nearest_counts(count: int, copies: int) -> list[int]:
    """The numbers of players on each side of this one that give every copy as many."""
    fewer = count - count % copies
    return [each for each in (fewer, fewer + copies) if MIN_PLAYERS <= each <= MAX_PLAYERS]


def _check_player_count(recipe: Schema) -> None:
    count, copies = recipe.players.count, recipe.symmetry.copies
    if count % copies:
        fault = tr(
            "layout.symmetry {symmetry!r} has no exact form for players.count {count}, since each "
            "of its {copies} copies has as many starts.",
            symmetry=recipe.layout.symmetry,
            count=count,
            copies=copies,
        )
        *fewer, more = nearest_counts(count, copies)
        advice = (
            tr("The nearest that work are {fewer} and {more}.", fewer=fewer[0], more=more)
            if fewer
            else tr("The nearest that works is {nearest}.", nearest=more)
        )
        other = tr("With layout.symmetry 'none', any number works.")
        if count % 3 == 0 and not recipe.layout.wrap:
            other += " " + tr("So does this one with 'rotational-3'.")
        raise ValueError(f"{fault} {advice} {other}")
