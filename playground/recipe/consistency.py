"""The checks that one section of a recipe agrees with another."""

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


def check_consistency(recipe: Schema) -> None:
    _check_biomes_of_props(recipe)
    _check_areas(recipe)
    _check_method(recipe)
    _check_player_count(recipe)
    _check_species(recipe)
    check_endless(recipe)
    check_relations(recipe)
    check_arena(recipe)


def _check_biomes_of_props(recipe: Schema) -> None:
    for prop in recipe.props:
        for rule in (rule for rule in prop.rules if isinstance(rule, BiomeRule)):
            try:
                rule.numbers(recipe.biome_names)
            except ValueError as error:
                fault = tr("{name} has the rule {rule}.", name=repr(prop.name), rule=rule.text)
                raise ValueError(f"{fault} {error}") from None
        try:
            check_biome_rules(prop.rules, recipe.biome_names)
        except ValueError as error:
            raise ValueError(f"{prop.name!r}: {error}") from None


def _check_species(recipe: Schema) -> None:
    known = [each.name.casefold() for each in recipe.tree_species]
    for biome in recipe.biomes:
        for name in (name for name in biome.trees if name.casefold() not in known):
            fault = tr(
                "{biome} has the tree {name}, but the species are {known}.",
                biome=repr(biome.name),
                name=repr(name),
                known=", ".join(known),
            )
            raise ValueError(with_suggestion(fault, name, known))


def _check_areas(recipe: Schema) -> None:
    """A rule may name the area of any landform, but a landform's only that of an earlier one."""
    areas = [each.field for each in recipe.landforms]
    items: list[Landform | Biome | Prop] = [*recipe.landforms, *recipe.biomes, *recipe.props]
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
