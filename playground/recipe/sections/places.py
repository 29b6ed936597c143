"""The sections for the forest and the dungeons' entrances."""

from typing import Any, Literal

from playground.recipe.parameters import (
    AnyRecipe,
    Section,
    fraction,
    metres,
    parameter,
    seed_offset,
)
from playground.recipe.sections import masks
from playground.recipe.sections.biomes import USUAL_WOODLAND
from playground.recipe.sections.lists import MAX_STROKES, BrushStroke

MAX_ENTRANCES = 64
# A maximal Poisson-disk sample has this many points per square of the radius.
MAXIMAL_DENSITY = 0.7


class ForestStroke(BrushStroke):
    paint: Literal["forest", "clearing", "erase"]


class Forest(Section):
    radius: float = metres(
        4.5,
        "Tree spacing",
        "No two trees are closer than this. They stand farther apart toward a wood's edge.",
        (1, 20),
        0.5,
        scales_as="object",
        common=True,
    )
    coverage: float = fraction(
        USUAL_WOODLAND,
        "Woodland",
        "The share of the free ground that is wooded. Each biome raises or lowers it.",
        when=lambda recipe: not recipe.forest.mask,
    )
    max_slope: float = parameter(
        34.0,
        "Steepest ground",
        "Trees stand on no slope steeper than this.",
        unit="°",
        low=0,
        high=90,
        step=1,
    )
    largest_crown: float = metres(
        4.5,
        "Largest crown",
        "Trees grow with their spacing until their crowns have about this radius.",
        (0.1, 12),
        0.1,
        scales_as="object",
    )
    method: Literal["maximal", "bridson"] = parameter(
        "maximal",
        "Sampler",
        "Maximal leaves no room for another tree; Bridson's classic method leaves small gaps.",
    )
    tries: int = parameter(
        30,
        "Tries",
        "How many spots Bridson's method tries around a tree before it moves on.",
        unit="candidates",
        low=1,
        high=100,
        when=lambda recipe: recipe.forest.method == "bridson",
    )
    seed_offset: int = seed_offset("trees")
    mask: masks.EmbeddedMask = parameter(
        "",
        "Picture",
        "A picture that replaces the natural woods. Black means dense trees, and grey means fewer.",
        allowed="empty, or the text that embed_mask gives",
        control="picture",
    )
    invert_mask: bool = parameter(
        False,
        "Invert the picture",
        "Plant trees on the picture's white parts. Transparent parts stay bare.",
        when=lambda recipe: bool(recipe.forest.mask),
    )
    strokes: tuple[ForestStroke, ...] = parameter(
        (),
        "Forest strokes",
        "Woods painted in or out, in order.",
        allowed="a list of up to 2,000 strokes, each with a paint (forest, clearing or erase), a "
        "radius and a path of [x, y] points, in tile widths",
        count=(0, MAX_STROKES),
        drawn=True,
    )


def has_dungeons(recipe: AnyRecipe) -> Any:
    return recipe.dungeon_count > 0


class Entrances(Section):
    count: int = parameter(
        3,
        "Dungeons",
        "Dungeons under the map, each with one entrance.",
        unit="entrances",
        low=0,
        high=MAX_ENTRANCES,
        slider_high=12,
    )
    room: float = metres(
        3.0,
        "Room at the door",
        "An entrance steps aside until no trunk or prop is this near, if there is such a gap.",
        (0, 10),
        0.5,
        low=0,
        scales_as="object",
        when=has_dungeons,
    )
    seed_offset: int = seed_offset("entrances", when=has_dungeons)
