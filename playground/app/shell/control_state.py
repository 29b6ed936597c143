"""What the browser's controls show."""

from collections.abc import Iterator
from typing import Any

from playground.app.editing.lists import kind_options
from playground.app.shell.descriptions import (
    control_kind,
    form_of,
    item_settings,
    selected_path,
    selected_settings,
    settings,
    tries_of,
)
from playground.app.shell.previews import preview_url
from playground.app.shell.sidebar import findable_items
from playground.app.state.labels import title_of
from playground.app.state.store import Store
from playground.app.tools.brush import paint_options
from playground.app.tools.editor import draw_options
from playground.core.text import tr
from playground.explore.definitions import DEFINITIONS
from playground.explore.metrics import metrics_of
from playground.recipe.labels import item_label
from playground.recipe.model import differing, parameters, parameters_of
from playground.recipe.parameters import FILES, Parameter
from playground.recipe.sections.biomes import as_shown


def selected_key(store: Store) -> int | None:
    selected = store.view_state.selected
    return selected and store.keys.key_at(*selected)


def _item_controls(store: Store) -> Iterator[tuple[str, Parameter, Any]]:
    """For each control of an item of a list: its path, its parameter and the item, if any."""
    recipe, selected, own = store.recipe, None, dict[str, Parameter]()
    for whole in settings():
        for number, item in enumerate(recipe.value(whole.path) if whole.hints.new_item else ()):
            members = {member.name: member for member in item_settings(whole, item)}
            if (whole.path, number) == store.view_state.selected:
                selected, own = item, members
            for name, member in members.items():
                yield f"{whole.path}.{number}.{name}", member, item
    for member in selected_settings():
        shown = own.get(member.name)
        yield selected_path(member), shown or member, shown and selected


def control_state(store: Store) -> dict[str, Any]:
    recipe, view_state = store.recipe, store.view_state
    values = {member.path: _shown(member, recipe.value(member.path)) for member in settings()}
    values["forest.mask"] = preview_url(recipe.forest.mask, "picture", recipe.forest.invert_mask)
    hidden = [member.path for member in settings() if not member.applies_to(recipe)]
    changed, inherited = differing(store.first_recipe, recipe), []
    drawn = [member.path for member in settings() if member.hints.drawn]
    hidden += [path for path in drawn if not (values[path] or path in changed)]
    hidden += ["strength"] * (view_state.paint not in ("raise", "lower"))
    for path, member, item in _item_controls(store):
        if (
            item
            and recipe.may_read(path)
            and member.applies_to_item(item)
            and (getattr(item, member.name) or not member.hints.drawn)
        ):
            if (value := getattr(item, member.name)) is None:
                value = getattr(recipe.dungeon.on_floor(item.floor - 1), member.name)
                inherited.append(path)
            values[path] = _shown(member, value)
        else:
            hidden.append(path)
    values |= {name: value for name, value in view_state if isinstance(value, str | int | float)}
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
        "landforms": kind_options(recipe),
    }
    landform_keys = store.keys.by_list["landforms"]
    return {
        "keys": {**store.keys.by_list, "selected": [selected_key(store)]},
        "maps_opened": store.maps_opened,
        "metrics": [
            (name, tr(each.unit))
            for name, each in metrics_of(recipe).items()
            if name not in DEFINITIONS
        ],
        "forms": {
            each.kind: form_of(each)
            for each in {each.kind: each for each in recipe.landforms}.values()
        },
        "variables": [
            {
                "name": path,
                "id": f"{landform_keys[int(path.split('.')[1])]}.{member.name}",
                "full_title": title_of(path, recipe),
                "kind": control_kind(member),
                "tries": tries_of(member),
            }
            for path, member in parameters_of(recipe).items()
            if path not in parameters() and tries_of(member)
        ],
        "values": values,
        "hidden": hidden + ["floor"] * (floors == 1),
        "inherited": inherited,
        "changed": changed,
        "findable": {
            member.path: findable_items(member, recipe, store.first_recipe)
            for member in settings()
            if control_kind(member) in ("list", "drawn")
        },
        "options": options,
        "is_sketching": bool(view_state.sketch),
        "history": {"undo": store.can_undo, "redo": store.can_redo},
    }


def _shown(member: Parameter, value: Any) -> Any:
    if (kind := control_kind(member)) in FILES:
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
            for item in (as_shown(value) if member.path == "biomes" else value)
        ]
    separator = "\n" if kind in ("rules", "lines", "grid") else ", "
    return separator.join(map(str, value)) if isinstance(value, tuple) else value
