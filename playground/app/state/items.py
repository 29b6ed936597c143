"""Which item of a recipe's lists is which, as they are edited, moved, removed and brought back."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any, Self

from playground.recipe.model import Recipe, parameters

_new_keys = count(1)
# An item is known by the first of these that it shares with an earlier one.
_TRAITS: tuple[Callable[[Any], Hashable], ...] = id, hash, attrgetter("name")


@dataclass(frozen=True)
class ItemKeys:
    """A number for each item, which stays with it. A recipe has only their places."""

    recipe: Recipe
    by_list: dict[str, tuple[int, ...]]

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        return cls(recipe, {path: _carried((), (), recipe.value(path), False) for path in _lists()})

    def following(self, recipe: Recipe, is_edit: bool) -> Self:
        """Those of the next recipe. Unless it is an edit of this one, only namesakes carry over."""
        by_list = {
            path: _carried(keys, self.recipe.value(path), recipe.value(path), is_edit)
            for path, keys in self.by_list.items()
        }
        return type(self)(recipe, by_list)

    def place(self, path: str, key: int | None) -> int | None:
        """Where an item is in this list, unless it has gone."""
        keys = self.by_list[path]
        return keys.index(key) if key in keys else None

    def key_at(self, path: str, number: int) -> int | None:
        keys = self.by_list[path]
        return keys[number] if number < len(keys) else None

    def path_of(self, key: int) -> str | None:
        """Such as "biomes.3", unless the item has gone."""
        found = (f"{path}.{keys.index(key)}" for path, keys in self.by_list.items() if key in keys)
        return next(found, None)

    def path_for(self, name: str, key: int | None) -> str | None:
        """Where a control's value goes, wherever its item is now. None if that has gone."""
        if key is None:
            return name
        whole = self.path_of(key)
        return whole and f"{whole}.{name.rpartition('.')[2]}"

    def renamed_in(self, later: Self, path: str) -> dict[str, str]:
        """For each name in a list, that item's later name."""
        before, after = (
            dict(zip(each.by_list[path], each.recipe.value(path), strict=True))
            for each in (self, later)
        )
        return {item.name: after[key].name for key, item in before.items() if key in after}


@cache
def _lists() -> list[str]:
    return [path for path, member in parameters().items() if member.hints.new_item]


def _carried(
    keys: tuple[int, ...], old: Sequence[Any], new: Sequence[Any], is_edit: bool
) -> tuple[int, ...]:
    if old == new:
        return keys
    left, found = dict(zip(keys, old, strict=True)), dict[int, int]()
    for trait in _TRAITS:
        waiting: dict[Hashable, list[int]] = {}
        for key, item in left.items():
            waiting.setdefault(trait(item), []).append(key)
        for place, item in enumerate(new):
            if place not in found and (alike := waiting.get(trait(item))):
                found[place] = alike.pop(0)
                del left[found[place]]
    # If as many came as went, they were renamed.
    unknown = [place for place in range(len(new)) if place not in found]
    if is_edit and len(unknown) == len(left):
        found |= zip(unknown, left, strict=True)
    return tuple(found.get(place) or next(_new_keys) for place in range(len(new)))
