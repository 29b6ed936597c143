"""Changes to a recipe's lists: adding, moving, removing and renaming their items."""

from typing import Any

from playground.app.state.store import Store
from playground.recipe.fields import OR, BiomeRule, FieldRule
from playground.recipe.model import Recipe, parameters


def edit_list(store: Store, path: str, action: str, number: int) -> None:
    """The actions are add, which puts a new item at this place, and copy, up, down and remove."""
    recipe = store.recipe
    new_item: Any = parameters()[path].hints.new_item
    items, changes = list(recipe.value(path)), dict[str, Any]()
    if action == "add":
        items.insert(number, new_item.apart_from(items))
    elif number >= len(items):
        return  # A second click can arrive before the page has heard of the first.
    elif action == "copy":
        items.insert(number + 1, items[number].apart_from(items))
    elif action != "remove":
        items.insert(max(number + (1 if action == "down" else -1), 0), items.pop(number))
    elif path == "biomes":
        name = items.pop(number).name.casefold()
        strokes = recipe.painting.biomes
        changes["painting.biomes"] = [each for each in strokes if each.biome.casefold() != name]
    else:
        del items[number]
    store.edit({path: items, **changes})
    if path == "features":
        store.look(selected=None)


def changes_for(recipe: Recipe, path: str, value: Any) -> dict[str, Any]:
    """Setting one value. A biome that is renamed takes its strokes and props' rules with it."""
    if not (path.startswith("biomes.") and path.endswith(".name") and isinstance(value, str)):
        return {path: value}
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
    # The name is checked first, so that a refusal is about the name.
    recipe.with_changes({path: value, "props": ()})
    return {path: value, "painting.biomes": strokes, **rules}
