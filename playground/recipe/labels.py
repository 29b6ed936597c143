"""The names of the built-in biomes, props, landforms and features, in the language of the page."""

import re
from functools import cache

from playground.core.text import ENGLISH, language
from playground.landforms.kinds import KINDS
from playground.recipe.presets.catalogue import PRESETS, preset
from playground.recipe.sections.biomes import NEW_BIOME
from playground.recipe.sections.features import FEATURE_KINDS
from playground.recipe.sections.props import NEW_PROP
from playground.recipe.sections.species import NEW_SPECIES


@cache
def built_in_names() -> dict[str, set[str]]:
    """By the path of their list, which is their context in a catalogue."""
    recipes = [preset(name) for name in PRESETS]
    usual = {
        "biomes": [NEW_BIOME.name],
        "props": [NEW_PROP.name],
        "species": [NEW_SPECIES.name],
        "landforms": [kind.label for kind in KINDS.values() if kind.is_built_in],
        "features": [kind.label for kind in FEATURE_KINDS.values()],
    }
    return {
        path: {*names, *(item.name for recipe in recipes for item in recipe.value(path))}
        for path, names in usual.items()
    }


def item_label(path: str, name: str) -> str:
    """What to show for a name in the list at this path. A user's own name stays as it is.

    A copy such as "rock 2" keeps its number. Recipes, rules and files have the name itself.
    """
    if language.get() is ENGLISH:
        return name
    stem = re.sub(r" [0-9]+$", "", name)
    if stem not in built_in_names().get(path, ()):
        return name
    return language.get().pgettext(path, stem) + name.removeprefix(stem)
