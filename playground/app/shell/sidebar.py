"""The sidebar's headings and sections, and the words by which its finder knows a list's items."""

from typing import Any

from playground.core.text import marked, tr
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe
from playground.recipe.parameters import Parameter
from playground.recipe.sections.landforms import Landform, members_of

GENERATORS = {
    marked("Diamond-square: heights"): ("terrain.roughness", "terrain.amplitude"),
    marked("Tile layout: where land lies"): ("layout.pattern", "layout.continents", "layout.grid"),
    marked("Drainage: valleys and water"): ("erosion.strength", "water.sea_level", "water.rivers"),
    marked("Smoothing: box blur"): ("smoothing.range",),
    marked("Poisson disk: trees and houses"): ("forest.radius", "towns.count"),
    marked("Room walk: dungeon"): ("dungeon.rooms",),
}
"""The captions on the first screen, each with the controls that drive that generator."""
GROUPS = {
    marked(
        "Landscape"
    ): "terrain heightmap endless layout painting landforms features erosion scale",
    marked("Water and climate"): "water climate biomes cover",
    marked("On the ground"): "forest species towns ruins props art names",
    marked("Dungeons and battles"): "dungeon entrances arena travel players supply sight skirmish",
}
"""The headings below those, each with its sections of the recipe."""


def heading_of(member: Parameter) -> str:
    """Its key in `GENERATORS` or `GROUPS`. The seed, the method and the name have none."""
    if member.hints.common:
        return next((key for key, paths in GENERATORS.items() if member.path in paths), "")
    section = member.path.partition(".")[0]
    return next((key for key, sections in GROUPS.items() if section in sections.split()), "")


def folds_of(member: Parameter) -> list[str]:
    """The titles of the collapsible sections that hold its control, outermost first."""
    if member.hints.new_item:
        return [each.title for each in (*member.groups, member)]
    return [] if member.hints.common else [group.title for group in member.groups] or [tr("About")]


def findable_items(member: Parameter, recipe: Recipe, first: Recipe) -> list[tuple[str, bool]]:
    """For each item of a list: the words that find it, and whether the first recipe lacks it.

    What was drawn on the map has no rows of its own, so items with the same words count once.
    """
    items = recipe.value(member.path)
    if not member.hints.new_item:
        found = {_words(member, item) for item in items}
        return [(f"{words} {_in_english(member)}", True) for words in found]
    originals = set(first.value(member.path))
    return [(_words(member, item), item not in originals) for item in items]


def _words(whole: Parameter, item: Any) -> str:
    """Its name and kind, also as the page shows them, and what was painted or placed in it."""
    names = [getattr(item, field, "") for field in ("name", "kind", "paint", "biome")]
    words = [*names, *(item_label(path, name) for name in names for path in (whole.path, "biomes"))]
    for member in whole.item_members:
        if member.hints.drawn and member.default == () and getattr(item, member.name):
            words += member.title, member.description, _in_english(member)
    if isinstance(item, Landform):
        members = members_of(item.traits, whole)
        words += [members[setting.name].title for setting in item.traits.settings]
    return " ".join(filter(None, words))


def _in_english(member: Parameter) -> str:
    """English finds a control by its path in any language, but these paths do not say "paint"."""
    return f"{member.field.title} {member.field.description}"
