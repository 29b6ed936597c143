"""The section that lays out a battlefield."""

from typing import Any, Literal

from playground.recipe.parameters import (
    AnyRecipe,
    Section,
    fraction,
    metres,
    parameter,
    seed_offset,
)
from playground.recipe.sections.lists import LONGEST_NAME

MAIN, NATURAL, EXPANSION, CONTESTED = "main", "natural", "expansion", "contested"


def is_base(feature: Any) -> bool:
    return feature.kind == "clearing" and feature.name in (MAIN, NATURAL, EXPANSION, CONTESTED)


def has_arena(recipe: AnyRecipe) -> bool:
    return bool(recipe.arena.style != "none")


def has_no_arena(recipe: AnyRecipe) -> bool:
    return not has_arena(recipe)


def _count(default: int, title: str, description: str, unit: str, low: int, high: int) -> Any:
    return parameter(default, title, description, unit=unit, low=low, high=high, when=has_arena)


class Arena(Section):
    style: Literal["none", "ladder", "lanes", "hill", "islands"] = parameter(
        "none",
        "Style",
        "Ladder has bases on several levels. Lanes has jungle between its roads, hill one prize in "
        "the centre, and islands has bridges.",
    )
    rush_distance: float = fraction(
        0.7,
        "Rush distance",
        "How far a main base lies from its nearest rival, from the least that fits to the most.",
        when=has_arena,
    )
    bases: int = _count(
        4,
        "Bases a player",
        "With the main and the natural. Contested ones are extra.",
        "bases",
        2,
        8,
    )
    lanes: int = _count(3, "Lanes", "The separate ways to a neighbouring rival.", "lanes", 1, 4)
    choke_width: float = metres(
        32.0,
        "Choke width",
        "The width of the way out of a natural. A main's ramp is narrower, and other ways wider.",
        (20, 52),
        1,
        when=has_arena,
    )
    openness: float = fraction(
        0.5, "Openness", "Higher values give fewer obstacles and more side paths.", when=has_arena
    )
    levels: int = _count(
        2, "Levels of high ground", "The mains stand on the highest.", "levels", 1, 3
    )
    water: float = fraction(
        0.4, "Water", "How many of the obstacles are lakes and rivers, not rock.", when=has_arena
    )
    base_biome: str = parameter(
        "",
        "Biome of bases",
        "A biome to paint under the bases and the ramps.",
        allowed="a biome's name, or nothing",
        count=(0, LONGEST_NAME),
        when=has_arena,
    )
    seed_offset: int = seed_offset("layouts", when=has_arena)
