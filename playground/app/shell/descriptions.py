"""What each of the browser's controls is."""

from functools import cache
from typing import Any

from playground.app.shell.sidebar import folds_of, heading_of
from playground.app.state.view_state import looks
from playground.core.text import tr
from playground.recipe.model import parameter_at, parameters
from playground.recipe.parameters import HEIGHT_UNIT, Parameter
from playground.recipe.scaling import SCALED_UNITS
from playground.recipe.sections.landforms import Landform, members_of

SEEDS = "seed", "match"
TILE_WIDTH = "scale.tile_width"


def descriptions() -> list[dict[str, Any]]:
    """What the browser needs to build each control."""
    sliders = [member for member in looks().values() if member.title]
    return [
        *map(_describe, (*settings(), *sliders)),
        *(_describe(each) | {"name": selected_path(each)} for each in selected_settings()),
    ]


@cache
def settings() -> list[Parameter]:
    """What is drawn on the map has a control only if it is a list, to count and to clear it."""
    members = (each for path, each in parameters().items() if path != "heightmap.replaced")
    return [each for each in members if not each.hints.drawn or each.default == ()]


def selected_settings() -> list[Parameter]:
    """Those of the feature that is selected, which are shown above the map."""
    return [each for each in item_settings(parameters()["features"]) if each.name != "name"]


def selected_path(member: Parameter) -> str:
    return f"selected.{member.name}"


def item_settings(whole: Parameter, item: object = None) -> list[Parameter]:
    """A landform's depend on its kind, and include a count of what it is held to on the map."""
    if not isinstance(item, Landform):
        return [member for member in whole.item_members if not member.hints.drawn]
    members = members_of(item.traits, whole).values()
    return [each for each in members if not each.hints.drawn or each.name in ("outline", "strokes")]


def form_of(landform: Landform) -> list[dict[str, Any]]:
    return list(map(_describe, item_settings(parameters()["landforms"], landform)))


def _describe(member: Parameter) -> dict[str, Any]:
    hints = member.hints
    scales = hints.unit in SCALED_UNITS and member.path != TILE_WIDTH
    return {
        "name": member.path,
        "kind": control_kind(member),
        "title": member.title,
        "unit": tr(hints.unit),
        "is_height": hints.unit == HEIGHT_UNIT,
        "usual_tile_width": parameters()[TILE_WIDTH].default if scales else None,
        "in_recipe": parameter_at(member.path) is not None,
        "is_words": member.field.annotation is str or member.path in SEEDS,
        "tip": member.help,
        "heading": heading_of(member),
        "folds": folds_of(member),
        "options": [(choice, member.label_of(choice)) for choice in member.choices],
        "summary": member.description,
        "adds": hints.adds,
        "upload": hints.upload,
        "is_optional": member.field.default is None,
        "item": list(map(_describe, item_settings(member))),
        "full_title": member.full_title,
        "ends": member.slider_ends,
        "limits": (hints.low, hints.high),
        "tries": tries_of(member) if member.path in parameters() else "",
        "step": hints.step or 1,
    }


def tries_of(member: Parameter) -> str:
    """Some values to vary a field of the recipe over."""
    if member.is_slider:
        (low, high), step = member.slider_ends, member.hints.step or 1
        spread = (
            low + round((high - low) * share / step) * step for share in (0.1, 0.3, 0.5, 0.7, 0.9)
        )
        return ", ".join(dict.fromkeys(f"{value:g}" for value in spread))
    return (
        "false, true" if control_kind(member) == "switch" else ", ".join(map(str, member.choices))
    )


def control_kind(member: Parameter) -> str:
    if member.hints.drawn:
        return "drawn"
    if member.hints.control or member.hints.new_item:
        return member.hints.control or "list"
    if member.is_slider:
        return "slider"
    if member.field.annotation is bool:
        return "switch"
    return "choice" if member.choices else "text"
