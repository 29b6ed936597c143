"""Reading and setting a value deep in a recipe, by the names on its dotted path."""

from collections.abc import Mapping
from typing import Any

from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.parameters import Section


def part_at(whole: Any, name: str) -> Any:
    if not isinstance(whole, list | tuple):
        return getattr(whole, name)
    if int(name) >= len(whole):
        raise RecipeError(
            tr(
                "There is no item {number}: this list has {count}, counted from 0.",
                number=name,
                count=len(whole),
            )
        )
    return whole[int(name)]


def set_at(values: dict[str, Any], names: list[str], value: Any) -> None:
    """Set a nested value, opening only the sections on its path; a mapping changes a group."""
    name, *rest = names
    if not rest and not (
        isinstance(value, Mapping) and isinstance(values.get(name), Section | dict)
    ):
        values[name] = value
        return
    old = values[name]
    if isinstance(old, list | tuple) and rest[0].isdigit():
        item = {name: part_at(old, rest[0])}
        set_at(item, [name, *rest[1:]], value)
        values[name] = (*old[: int(rest[0])], item[name], *old[int(rest[0]) + 1 :])
        return
    if not isinstance(old, Section | Mapping):
        return  # An earlier change put something else here, which validation will name.
    section = values[name] = dict(vars(old) if isinstance(old, Section) else old)
    for path, inner in [(rest, value)] if rest else (([key], item) for key, item in value.items()):
        set_at(section, path, inner)
