"""The browser's controls: what each one is, what it shows, and what a change of it does."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, get_origin

from playground.app.shell.previews import preview_url
from playground.app.shell.sidebar import findable_items, folds_of, heading_of
from playground.app.state.connection import Connection
from playground.app.state.labels import seed_note, title_of, with_labels
from playground.app.state.store import Store
from playground.app.state.view_state import looks
from playground.app.tools.brush import paint_options
from playground.app.tools.editor import draw_options
from playground.app.tools.lists import changes_for, kind_options
from playground.core import checks
from playground.core.symmetry import TRANSFORMS
from playground.core.text import tr
from playground.explore.definitions import DEFINITIONS
from playground.explore.metrics import metrics_of
from playground.recipe.consistency import nearest_counts
from playground.recipe.errors import RecipeError
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe, differing, parameter_at, parameters, parameters_of
from playground.recipe.parameters import HEIGHT_UNIT, Parameter
from playground.recipe.scaling import SCALED_UNITS, Scaling
from playground.recipe.sections.landforms import Landform, members_of

_SEEDS = "seed", "match"
_TILE_WIDTH = "scale.tile_width"
_SYMMETRY = "layout.symmetry"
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
    sliders = [member for member in looks().values() if member.title]
    return [
        *map(_describe, (*_settings(), *sliders)),
        *(_describe(each) | {"name": _selected_path(each)} for each in _selected_settings()),
    ]


class Controls:
    """Values flow one way each: the browser proposes one, and `state` says what holds."""

    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._connection = store, connection

    def set(
        self, name: str, value: Any, final: bool, item: int | None = None, entry: int | None = None
    ) -> None:
        """`item` is the key of the list's item that the control showed, wherever that is now.

        A typed value has the number of its `entry`, which the browser keeps if it is refused.
        """
        if (path := self._path(name, item)) is None:
            return
        try:
            if name == "comparing":
                self._store.look(pinned=self._store.recipe if value else None)
            elif name in looks():
                cleared = _CLEARS.get(name, {}) | _BRINGS.get((name, str(value)), {})
                self._store.look(passing=not final, **{name: self._read(name, value)}, **cleared)
            elif path == _TILE_WIDTH:
                self._rescale(value, final)
            elif path == _SYMMETRY:
                self._set_symmetry(value)
            else:
                changes = changes_for(self._store.recipe, path, self._read(path, value))
                self._store.edit(changes, gesture=path)
        except ValueError as error:
            text = _about_control(error, path, self._store.recipe)
            if entry is None:
                # A drag that meets a limit stays at its last good value.
                raise (RecipeError if self._store.in_gesture else _unchanged)(text) from None
            self._connection.send("refused", entry=entry, text=with_labels(text))

    def _rescale(self, width: Any, final: bool) -> None:
        """Each step of a drag starts from the same recipe, so that no clamping carries over."""
        start, hints = self._store.recipe_before(_TILE_WIDTH), parameters()[_TILE_WIDTH].hints
        width = checks.number(_TILE_WIDTH, width, hints.low or 0, hints.high or 0)
        scaling = Scaling.even(start, width / start.scale.tile_width)
        self._store.open(start.with_changes(scaling.changes), gesture=_TILE_WIDTH)
        if final and scaling.clamped:
            self._connection.say(with_labels(scaling.note), problem=False)

    def _set_symmetry(self, kind: Any) -> None:
        """The players follow, or no number of them could lead from one symmetry to another."""
        players, copies = self._store.recipe.players, len(TRANSFORMS.get(str(kind), [None]))
        more_first = nearest_counts(players.count, copies)[::-1]
        count = min(more_first, key=lambda each: abs(each - players.count))
        changes = {"players.count": count, "players.teams": min(players.teams, count)}
        self._store.edit({_SYMMETRY: kind, **changes}, gesture=_SYMMETRY)
        if count != players.count:
            text = tr("There are now {count} players, so that each copy has as many.", count=count)
            self._connection.say(text, problem=False)

    def _path(self, name: str, item: int | None) -> str | None:
        """Where a control's value goes. None if it is for an item that has gone."""
        if item is None and name.startswith("selected."):
            item = self._selected_key() or 0
        return self._store.keys.path_for(name, item)

    def _read(self, path: str, value: Any) -> Any:
        """A list is typed as words, and a seed as anything."""
        member = looks().get(path) or parameter_at(path, self._store.recipe)
        if member and path in _SEEDS:
            seed = checks.as_seed(value, member.title)
            if str(seed) != str(value).strip():
                self._connection.say(seed_note(value, seed), problem=False)
            return seed
        if member and get_origin(member.field.annotation) is tuple and _kind(member) == "text":
            return re.findall(r"[^\s,、;\[\]()]+", checks.normalise_typed(str(value)).lower())
        return value

    def revert(self, name: str) -> None:
        """To its value in the recipe that the app was started with."""
        value = self._store.first_recipe.value(name)
        try:
            if name == _TILE_WIDTH:
                self._rescale(value, final=True)
                self._store.end_gesture()
            else:
                self._store.edit({name: value})
        except RecipeError as error:
            raise _unchanged(error) from None

    def _selected_key(self) -> int | None:
        selected = self._store.view_state.selected
        return selected and self._store.keys.key_at(*selected)

    def _item_controls(self) -> Iterator[tuple[str, Parameter, Any]]:
        """For each control of an item of a list: its path, its parameter and the item, if any."""
        recipe, selected, own = self._store.recipe, None, dict[str, Parameter]()
        for whole in _settings():
            for number, item in enumerate(recipe.value(whole.path) if whole.hints.new_item else ()):
                members = {member.name: member for member in _item_settings(whole, item)}
                if (whole.path, number) == self._store.view_state.selected:
                    selected, own = item, members
                for name, member in members.items():
                    yield f"{whole.path}.{number}.{name}", member, item
        for member in _selected_settings():
            shown = own.get(member.name)
            yield _selected_path(member), shown or member, shown and selected

    def state(self) -> dict[str, Any]:
        store, recipe, view_state = self._store, self._store.recipe, self._store.view_state
        values = {member.path: _shown(member, recipe.value(member.path)) for member in _settings()}
        values["forest.mask"] = preview_url(
            recipe.forest.mask, "picture", recipe.forest.invert_mask
        )
        hidden = [member.path for member in _settings() if not member.applies_to(recipe)]
        changed, inherited = differing(store.first_recipe, recipe), []
        drawn = [member.path for member in _settings() if member.hints.drawn]
        hidden += [path for path in drawn if not (values[path] or path in changed)]
        hidden += ["strength"] * (view_state.paint not in ("raise", "lower"))
        for path, member, item in self._item_controls():
            if (
                item
                and member.applies_to_item(item)
                and (getattr(item, member.name) or not member.hints.drawn)
            ):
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
        options = {
            "floor": [*numbered, ("all", tr("All floors"))],
            "paint": paint_options(recipe),
            "drawn": draw_options(recipe),
            "landforms": kind_options(),
        }
        landform_keys = store.keys.by_list["landforms"]
        return {
            "keys": {**store.keys.by_list, "selected": [self._selected_key()]},
            "maps_opened": store.maps_opened,
            "metrics": [
                (name, tr(each.unit))
                for name, each in metrics_of(recipe).items()
                if name not in DEFINITIONS
            ],
            "forms": {
                each.kind: _form(each)
                for each in {each.kind: each for each in recipe.landforms}.values()
            },
            "variables": [
                {
                    "name": path,
                    "id": f"{landform_keys[int(path.split('.')[1])]}.{member.name}",
                    "full_title": title_of(path, recipe),
                    "kind": _kind(member),
                    "tries": _tries(member),
                }
                for path, member in parameters_of(recipe).items()
                if path not in parameters() and _tries(member)
            ],
            "values": values,
            "hidden": hidden + ["floor"] * (floors == 1),
            "inherited": inherited,
            "changed": changed,
            "findable": {
                member.path: findable_items(member, recipe, store.first_recipe)
                for member in _settings()
                if _kind(member) in ("list", "drawn")
            },
            "options": options,
            "is_sketching": bool(view_state.sketch),
            "history": {"undo": store.can_undo, "redo": store.can_redo},
        }


def _about_control(error: ValueError, path: str, recipe: Recipe) -> str:
    """A refusal, with the control's title for a path that `with_labels` does not know."""
    member, text = (
        looks().get(path) or parameter_at(path, recipe),
        re.sub(r"^[\w.]+: ", "", str(error)),
    )
    if member is None or path in parameters():
        return text
    return re.sub(rf"^{re.escape(path)}(\.\d+)?", member.title or path, text)


def _unchanged(error: object) -> RecipeError:
    return RecipeError(tr("Nothing was changed. {error}", error=error))


@cache
def _settings() -> list[Parameter]:
    """What is drawn on the map has a control only if it is a list, to count and to clear it."""
    members = (each for path, each in parameters().items() if path != "heightmap.replaced")
    return [each for each in members if not each.hints.drawn or each.default == ()]


def _selected_settings() -> list[Parameter]:
    """Those of the feature that is selected, which are shown above the map."""
    return [each for each in _item_settings(parameters()["features"]) if each.name != "name"]


def _selected_path(member: Parameter) -> str:
    return f"selected.{member.name}"


def _item_settings(whole: Parameter, item: object = None) -> list[Parameter]:
    """A landform's depend on its kind, and include a count of what it is held to on the map."""
    if not isinstance(item, Landform):
        return [member for member in whole.item_members() if not member.hints.drawn]
    members = members_of(item.traits, whole).values()
    return [each for each in members if not each.hints.drawn or each.name in ("outline", "strokes")]


def _form(landform: Landform) -> list[dict[str, Any]]:
    return list(map(_describe, _item_settings(parameters()["landforms"], landform)))


def _describe(member: Parameter) -> dict[str, Any]:
    hints = member.hints
    scales = hints.unit in SCALED_UNITS and member.path != _TILE_WIDTH
    return {
        "name": member.path,
        "kind": _kind(member),
        "title": member.title,
        "unit": tr(hints.unit),
        "is_height": hints.unit == HEIGHT_UNIT,
        "usual_tile_width": parameters()[_TILE_WIDTH].default if scales else None,
        "in_recipe": parameter_at(member.path) is not None,
        "is_words": member.field.annotation is str or member.path in _SEEDS,
        "tip": member.help,
        "heading": heading_of(member),
        "folds": folds_of(member),
        "options": [(choice, member.label_of(choice)) for choice in member.choices],
        "summary": member.description,
        "adds": hints.adds,
        "upload": hints.upload,
        "is_optional": member.field.default is None,
        "item": list(map(_describe, _item_settings(member))),
        "full_title": member.full_title,
        "ends": member.slider_ends,
        "limits": (hints.low, hints.high),
        "tries": _tries(member) if member.path in parameters() else "",
        "step": hints.step or 1,
    }


def _tries(member: Parameter) -> str:
    """Some values to vary a field of the recipe over."""
    if member.is_slider:
        (low, high), step = member.slider_ends, member.hints.step or 1
        spread = (
            low + round((high - low) * share / step) * step for share in (0.1, 0.3, 0.5, 0.7, 0.9)
        )
        return ", ".join(dict.fromkeys(f"{value:g}" for value in spread))
    return "false, true" if _kind(member) == "switch" else ", ".join(map(str, member.choices))


def _kind(member: Parameter) -> str:
    if member.hints.drawn:
        return "drawn"
    if member.hints.control or member.hints.new_item:
        return member.hints.control or "list"
    if member.is_slider:
        return "slider"
    if member.field.annotation is bool:
        return "switch"
    return "choice" if member.choices else "text"


def _shown(member: Parameter, value: Any) -> Any:
    if (kind := _kind(member)) in ("picture", "heights"):
        return preview_url(value, kind)
    if kind == "drawn":
        return len(value)
    if kind == "list":
        return [
            (
                item_label(member.path, item.name),
                item.colour,
                getattr(item, "kind", ""),
                getattr(item, "enabled", True),
            )
            for item in value
        ]
    separator = "\n" if kind in ("rules", "lines", "grid") else ", "
    return separator.join(map(str, value)) if isinstance(value, tuple) else value
