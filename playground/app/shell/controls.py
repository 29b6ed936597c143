"""The browser's controls: what each one is, what it shows, and what a change of it does."""

import re
from functools import cache
from gettext import NullTranslations
from typing import Any

from playground.app.state.store import Store
from playground.app.state.view_state import looks
from playground.core.text import language, tr
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, parameters
from playground.recipe.parameters import Parameter

# A choice of another floor lets go of the room. An analysis says what clicks and drags will do,
# which holds only with the pan tool.
_PAN = {"tool": "pan"}
_CLEARS: dict[str, dict[str, Any]] = {"floor": {"room": None}, "analysis": _PAN}
# These show an analysis, or hide the tools.
_PANNING = (("tab", "analyse"), ("tab", "explore"), ("in_3d", True))


def descriptions() -> list[dict[str, Any]]:
    """What the browser needs to build each control."""
    return _descriptions(language.get())


@cache
def _descriptions(_language: NullTranslations) -> list[dict[str, Any]]:
    sliders = [member for member in looks().values() if member.title]
    return [_describe(member) for member in (*_settings(), *sliders)]


class Controls:
    """Values flow one way each: the browser proposes one, and `state` says what holds."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def set(self, name: str, value: Any, final: bool) -> None:
        store = self._store
        if name == "comparing":
            store.look(pinned=store.recipe if value else None)
        elif name in looks():
            cleared = _PAN if (name, value) in _PANNING else _CLEARS.get(name, {})
            store.look(passing=not final, **{name: value}, **cleared)
        else:
            if isinstance(store.recipe.value(name), tuple):
                value = re.findall(r"[^\s,;\[\]()]+", str(value))
            try:
                store.edit({name: value}, gesture=name)
            except RecipeError as error:
                raise RecipeError(tr("Nothing was changed. {error}", error=error)) from None

    def state(self) -> dict[str, Any]:
        store, recipe, view_state = self._store, self._store.recipe, self._store.view_state
        values = {member.path: _shown(member, recipe) for member in _settings()}
        values |= {
            name: value for name, value in view_state if isinstance(value, str | int | float)
        }
        floors = recipe.dungeon.floors
        values |= {
            "comparing": view_state.pinned is not None,
            "floor": min(view_state.floor, floors - 1),
        }
        hidden = [member.path for member in _settings() if not member.applies_to(recipe)]
        options = {each.path: _offered(each, recipe) for each in _settings() if each.choices}
        options["floor"] = [
            (number, tr("Floor {number}", number=number + 1)) for number in range(floors)
        ]
        return {
            "values": values,
            "hidden": hidden + ["floor"] * (floors == 1),
            "options": options,
            "is_sketching": bool(view_state.sketch),
            "history": {"undo": store.can_undo, "redo": store.can_redo},
        }


@cache
def _settings() -> list[Parameter]:
    return [member for member in parameters().values() if not member.hints.drawn]


def _describe(member: Parameter) -> dict[str, Any]:
    hints = member.hints
    return {
        "name": member.path,
        "kind": _kind(member),
        "title": member.title,
        "unit": tr(hints.unit),
        "in_recipe": member.path in parameters(),
        "is_words": member.field.annotation is str,
        "tip": member.help,
        "folds": [] if hints.common else [group.title for group in member.groups] or [tr("About")],
        "full_title": member.full_title,
        "ends": member.slider_ends,
        "limits": (hints.low, hints.high),
        "tries": _tries(member),
        "step": hints.step or 1,
    }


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
    if member.path == "forest.mask":
        return "picture"
    if member.is_slider:
        return "slider"
    if isinstance(member.default, bool):
        return "switch"
    return "choice" if member.choices else "text"


def _shown(member: Parameter, recipe: Recipe) -> Any:
    value = recipe.value(member.path)
    if _kind(member) == "picture":
        return bool(value)
    return ", ".join(map(str, value)) if isinstance(value, tuple) else value


def _offered(member: Parameter, recipe: Recipe) -> list[tuple[Any, str]]:
    """A choice that the rest of the recipe rules out is not offered."""
    offered = []
    for choice in member.choices:
        try:
            if not member.hints.always_offered and choice != recipe.value(member.path):
                recipe.with_changes({member.path: choice})
        except RecipeError:
            continue
        offered.append((choice, member.label_of(choice)))
    return offered
