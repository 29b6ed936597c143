"""Changes to a recipe's lists: adding, moving, removing and renaming their items."""

import re
from typing import Any

from playground.app.editing import species
from playground.app.editing.landform_shapes import new_landform
from playground.app.state.store import Store
from playground.landforms.kinds import KINDS, known_kind
from playground.recipe.endless import LONGEST_REACH
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe, parameters
from playground.recipe.rules.fields import AREA, LAYER, OR, BiomeRule, FieldRule
from playground.recipe.rules.preferences import preference
from playground.recipe.scaling import sized_for
from playground.recipe.sections.biomes import NEW_BIOME


def kind_options(recipe: Recipe) -> list[tuple[str, str]]:
    """The kinds of landform that it can have, with their labels."""
    kinds = (each for each in KINDS.values() if not (recipe.is_endless and each.sort == "path"))
    return [(kind.name, item_label("landforms", kind.label)) for kind in kinds]


def edit_list(
    store: Store, path: str, action: str, item: int | None = None, of_kind: str = ""
) -> None:
    """The actions are add, and copy, up, down and remove, which take the key of an item.

    A new landform is of the kind `of_kind`.
    """
    recipe, hints = store.recipe, parameters()[path].hints
    new_item: Any = hints.new_item
    items, changes = list(recipe.value(path)), dict[str, Any]()
    if action == "add" and hints.adds == "by kind":
        is_scattered = recipe.is_endless and known_kind(of_kind).sort == "place"
        items.append(new_landform(recipe, of_kind, {"count": 1} if is_scattered else {}))
    elif action == "add":
        if recipe.is_endless and path == "biomes":
            new_item = new_item.model_copy(update={"where": (f"to_sea < {LONGEST_REACH}",)})
        added = sized_for(recipe.scale, new_item.distinct_from(items))
        items.insert(0 if hints.adds == "first" else len(items), added)
    elif (number := store.keys.place(path, item)) is None:
        return  # A second click can arrive before the page has heard of the first.
    elif action == "copy":
        items.insert(number + 1, items[number].distinct_from(items))
    elif action != "remove":
        items.insert(max(number + (1 if action == "down" else -1), 0), items.pop(number))
    elif path == "biomes":
        name = items.pop(number).name.casefold()
        strokes = recipe.painting.biomes
        changes["painting.biomes"] = [each for each in strokes if each.biome.casefold() != name]
        if recipe.arena.base_biome.casefold() == name:
            changes["arena.base_biome"] = ""
    elif path == "species":
        changes = species.felling(recipe, items.pop(number).name)
    else:
        del items[number]
    if path == "species" and action in ("add", "copy"):
        (new,) = set(items) - set(recipe.species)
        changes = species.planting(recipe, new.name)
    store.edit({path: items, **changes})


def changes_for(recipe: Recipe, path: str, value: Any) -> dict[str, Any]:
    """The changes that set one value, with any that must follow from it."""
    match path.split("."):
        case "biomes", _, "name" if isinstance(value, str):
            return _renaming(recipe, path, value)
        case "species", number, "name" if isinstance(value, str):
            return {path: value, **species.renaming(recipe, int(number), value)}
        case "landforms", number, "name" if isinstance(value, str):
            return {path: value, **_renaming_area(recipe, int(number), value)}
        case "props", number, "name" if isinstance(value, str) and value.strip():
            new = LAYER + " ".join(value.split()).lower()
            return {path: value, **_renaming_field(recipe, recipe.props[int(number)].field, new)}
        case "biomes", number, "colour" if _has_one_colour(recipe, number):
            return {path: value, f"biomes.{number}.dry_colour": value}
    return {path: value}


def _has_one_colour(recipe: Recipe, number: str) -> bool:
    """Whether a biome's dry ground has not been given a colour of its own."""
    biome = recipe.biomes[int(number)]
    return biome.dry_colour in (biome.colour, NEW_BIOME.dry_colour)


def _renaming(recipe: Recipe, path: str, value: str) -> dict[str, Any]:
    """Rename a biome, also in its strokes and in props' rules."""
    old, new = recipe.value(path).casefold(), " ".join(value.split())

    def renamed(rule: FieldRule) -> str:
        if not isinstance(rule, BiomeRule):
            return rule.text
        names = (recipe.biome_names[number] for number in rule.numbers(recipe.biome_names))
        wanted = f" {OR} ".join(new if name.casefold() == old else name for name in names)
        return f"biome {'!=' if rule.is_negated else '=='} {wanted}"

    strokes = [
        each.model_copy(update={"biome": new}) if each.biome.casefold() == old else each
        for each in recipe.painting.biomes
    ]
    rules = {
        f"props.{number}.where": list(map(renamed, prop.rules))
        for number, prop in enumerate(recipe.props)
    }
    floor = {"arena.base_biome": new} if recipe.arena.base_biome.casefold() == old else {}
    # The name is checked first, so that a refusal is about the name.
    recipe.with_changes({path: value, "props": (), "arena.style": "none"})
    return {path: value, "painting.biomes": strokes, **rules, **floor}


def _renaming_area(recipe: Recipe, number: int, name: str) -> dict[str, Any]:
    """Rules follow a landform's new name, unless another still has the old one."""
    old, new = recipe.landforms[number].field, AREA + " ".join(name.split()).lower()
    if not name.strip() or sum(each.field == old for each in recipe.landforms) > 1:
        return {}
    return _renaming_field(recipe, old, new)


def _renaming_field(recipe: Recipe, old: str, new: str) -> dict[str, Any]:
    def renamed(text: str) -> str:
        return re.sub(re.escape(old), lambda _: new, text, flags=re.IGNORECASE)

    rules = {
        f"{path}.{place}.where": [
            renamed(each.text) if each.name == old else each.text for each in item.rules
        ]
        for path in ("landforms", "biomes", "props")
        for place, item in enumerate(recipe.value(path))
        if any(rule.name == old for rule in item.rules)
    }
    phrases = {
        f"props.{place}.{name}": renamed(getattr(prop, name))
        for place, prop in enumerate(recipe.props)
        for name in ("prefer", "faces")
        if (phrase := preference(getattr(prop, name))) and phrase.name == old
    }
    return rules | phrases
