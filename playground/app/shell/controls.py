"""The browser's controls: what each one is, what it shows, and what a change of it does."""

import re
from collections.abc import Iterator
from functools import cache
from gettext import NullTranslations
from typing import Any

from playground.app.state.store import Store
from playground.app.state.view_state import looks
from playground.app.tools.brush import paint_options
from playground.app.tools.lists import changes_for
from playground.core.text import language, tr
from playground.explore.catalogue import METRICS
from playground.explore.metrics import metrics_of
from playground.recipe.errors import RecipeError
from playground.recipe.features import Feature
from playground.recipe.model import Recipe, differing, parameter_at, parameters
from playground.recipe.parameters import Parameter

_PAN = {"tool": "pan"}
# What else changes with a control. An analysis needs the pan tool for its clicks and drags.
_CLEARS: dict[str, dict[str, Any]] = {
    "floor": {"room": None},
    "analysis": _PAN,
    "drawn": {"edit": "draw", "selected": None},
}
# What else changes when a control takes one value. Only the flat Map tab has the other tools.
_BRINGS: dict[tuple[str, str], dict[str, Any]] = {
    ("tab", "analyse"): _PAN,
    ("tab", "explore"): _PAN,
    ("in_3d", "True"): _PAN,
    ("walking", "True"): {"as_plan": True, "walked": 100, "room": None},
    ("as_plan", "False"): {"walking": False},
    ("floor", "all"): {"walking": False},
}


def descriptions() -> list[dict[str, Any]]:
    """What the browser needs to build each control."""
    return _descriptions(language.get())


@cache
def _descriptions(_language: NullTranslations) -> list[dict[str, Any]]:
    sliders = [member for member in looks().values() if member.title]
    return [
        *map(_describe, (*_settings(), *sliders)),
        *map(_describe_selected, _selected_settings()),
    ]


class Controls:
    """Values flow one way each: the browser proposes one, and `state` says what holds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._refusals: dict[str, str] = {}
        self._refused_in: Recipe | None = None

    def set(self, name: str, value: Any, final: bool) -> None:
        store = self._store
        if name == "comparing":
            store.look(pinned=store.recipe if value else None)
        elif name in looks():
            cleared = _CLEARS.get(name, {}) | _BRINGS.get((name, str(value)), {})
            store.look(passing=not final, **{name: value}, **cleared)
        elif not name.startswith("selected."):
            self._edit(name, value)
        elif self._selected():
            path = name.replace("selected", f"features.{store.view_state.selected}")
            store.edit({path: value}, gesture=path)

    def revert(self, name: str) -> None:
        """To its value in the recipe that the app was started with."""
        try:
            self._store.edit({name: self._store.first_recipe.value(name)})
        except RecipeError as error:
            raise _unchanged(error) from None

    def _selected(self) -> Feature | None:
        number, features = self._store.view_state.selected, self._store.recipe.features
        return features[number] if number is not None and number < len(features) else None

    def _edit(self, path: str, value: Any) -> None:
        """A value of a list's item is refused beside its box, which keeps what was typed."""
        store, member, self._refusals = self._store, parameter_at(path), {}
        is_listing = isinstance(store.recipe.value(path), tuple)
        if member and is_listing and not member.hints.control:
            value = re.findall(r"[^\s,;\[\]()]+", str(value).lower())
        try:
            store.edit(changes_for(store.recipe, path, value), gesture=path)
        except RecipeError as error:
            if path in parameters():
                raise _unchanged(error) from None
            text = re.sub(r"^[\w.]+: ", "", str(error))
            text = re.sub(rf"^{re.escape(path)}(\.\d+)?", member.title if member else path, text)
            self._refusals, self._refused_in = {path: text}, store.recipe

    def _item_controls(self) -> Iterator[tuple[str, Parameter, Any]]:
        """For each control of an item of a list: its path, its parameter and the item, if any."""
        for whole in _settings():
            for member in _item_settings(whole):
                for number, item in enumerate(self._store.recipe.value(whole.path)):
                    yield f"{whole.path}.{number}.{member.name}", member, item
        for member in _selected_settings():
            yield _selected_path(member), member, self._selected()

    def state(self) -> dict[str, Any]:
        store, recipe, view_state = self._store, self._store.recipe, self._store.view_state
        values = {member.path: _shown(member, recipe.value(member.path)) for member in _settings()}
        hidden = [member.path for member in _settings() if not member.applies_to(recipe)]
        inherited = []
        hidden += ["strength"] * (view_state.paint not in ("raise", "lower"))
        for path, member, item in self._item_controls():
            if item and (member.hints.when is None or member.hints.when(item)):
                if (value := getattr(item, member.name)) is None:
                    value = getattr(recipe.dungeon.on_floor(item.floor - 1), member.name)
                    inherited.append(path)
                values[path] = _shown(member, value)
            else:
                hidden.append(path)
        values |= {
            name: value for name, value in view_state if isinstance(value, str | int | float)
        }
        floors = recipe.dungeon.floors
        floor = view_state.floor if view_state.floor == "all" else view_state.floor_among(floors)
        values |= {
            "comparing": view_state.pinned is not None,
            "floor": floor,
            "as_plan": view_state.shows_plan(recipe.dungeon),
        }
        numbered = [(number, tr("Floor {number}", number=number + 1)) for number in range(floors)]
        options = {"floor": [*numbered, ("all", tr("All floors"))], "paint": paint_options(recipe)}
        return {
            "refusals": self._refusals if self._refused_in is recipe else {},
            "metrics": [
                (name, tr(each.unit))
                for name, each in metrics_of(recipe).items()
                if name not in METRICS
            ],
            "values": values,
            "hidden": hidden + ["floor"] * (floors == 1),
            "inherited": inherited,
            "changed": differing(store.first_recipe, recipe),
            "options": options,
            "is_sketching": bool(view_state.sketch),
            "history": {"undo": store.can_undo, "redo": store.can_redo},
        }


def _unchanged(error: RecipeError) -> RecipeError:
    return RecipeError(tr("Nothing was changed. {error}", error=error))


@cache
def _settings() -> list[Parameter]:
    return [member for member in parameters().values() if not member.hints.drawn]


def _selected_settings() -> list[Parameter]:
    """Those of the feature that is selected, which are shown above the map."""
    return [each for each in _item_settings(parameters()["features"]) if each.name != "name"]


def _selected_path(member: Parameter) -> str:
    return f"selected.{member.name}"


def _describe_selected(member: Parameter) -> dict[str, Any]:
    return _describe(member) | {"name": _selected_path(member)}


def _item_settings(whole: Parameter) -> list[Parameter]:
    return [member for member in whole.item_members() if not member.hints.drawn]


def _describe(member: Parameter) -> dict[str, Any]:
    hints = member.hints
    return {
        "name": member.path,
        "kind": _kind(member),
        "title": member.title,
        "unit": tr(hints.unit),
        "in_recipe": parameter_at(member.path) is not None,
        "is_words": member.field.annotation is str,
        "tip": member.help,
        "folds": _folds(member),
        "options": [(choice, member.label_of(choice)) for choice in member.choices],
        "summary": member.description,
        "adds": hints.adds,
        "upload": hints.upload,
        "is_optional": member.field.default is None,
        "item": list(map(_describe, _item_settings(member))),
        "full_title": member.full_title,
        "ends": member.slider_ends,
        "limits": (hints.low, hints.high),
        "tries": _tries(member),
        "step": hints.step or 1,
    }


def _folds(member: Parameter) -> list[str]:
    if member.hints.new_item:
        return [each.title for each in (*member.groups, member)]
    return [] if member.hints.common else [group.title for group in member.groups] or [tr("About")]


def _tries(member: Parameter) -> str:
    """Some values to vary a field of the recipe over."""
    if member.path not in parameters():
        return ""
    if member.is_slider:
        (low, high), step = member.slider_ends, member.hints.step or 1
        spread = (
            low + round((high - low) * share / step) * step for share in (0.1, 0.3, 0.5, 0.7, 0.9)
        )
        return ", ".join(dict.fromkeys(f"{value:g}" for value in spread))
    return "false, true" if _kind(member) == "switch" else ", ".join(map(str, member.choices))


def _kind(member: Parameter) -> str:
    if member.hints.control or member.hints.new_item:
        return member.hints.control or "list"
    if member.is_slider:
        return "slider"
    if member.field.annotation is bool:
        return "switch"
    return "choice" if member.choices else "text"


def _shown(member: Parameter, value: Any) -> Any:
    if (kind := _kind(member)) == "picture":
        return bool(value)
    if kind == "list":
        return [(item.name, item.colour) for item in value]
    separator = "\n" if kind in ("rules", "lines", "grid") else ", "
    return separator.join(map(str, value)) if isinstance(value, tuple) else value
