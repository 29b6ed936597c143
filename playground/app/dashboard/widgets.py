"""Panel widgets for a recipe's fields."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import panel as pn
from pydantic_core import to_jsonable_python

from playground.app.workarounds import report_sooner
from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, parameters, parameters_of
from playground.recipe.parameters import FILES, HEIGHT_UNIT, Parameter


def widgets_for(app: Any, paths: Iterable[str]) -> Iterator[pn.widgets.Widget]:
    """`app` has a `recipe` parameter. A section gives one for each field that is not drawn."""
    for path in paths:
        # A landform is a section too.
        app.recipe.value(re.sub(r"^landforms\.[0-9]+$", r"\g<0>.name", path))
        for own, member in (parameters() | parameters_of(app.recipe)).items():
            is_typed = not (member.hints.drawn or member.hints.control in FILES)
            if own == path or (own.startswith(f"{path}.") and is_typed):
                yield _linked(app, replace(member, path=own))


def _linked(app: Any, member: Parameter) -> pn.widgets.Widget:
    report_sooner(widget := _widget(member))

    def show(event: object = None) -> None:
        try:
            state = _state(member, app.recipe)
        except RecipeError:  # Its landform has gone.
            widget.disabled = True
            return
        widget.disabled = False
        if event and member.is_slider and state["value"] == widget.value:
            # It may be in a drag, and its ends must not close in under the pointer.
            start, end = min(state["start"], widget.start), max(state["end"], widget.end)
            state = {"start": start, "end": end}
        widget.param.update(label=_label(member, app.recipe), **state)

    def propose(event: Any) -> None:
        if event.new == _state(member, app.recipe)["value"]:
            return
        try:
            app.recipe = app.recipe.with_changes({member.path: event.new})
        except RecipeError as error:
            show()
            # A browser shows nothing of an exception.
            widget.label = f"{widget.label}: {error}"
            raise

    show()
    widget.param.watch(propose, "value")
    app.param.watch(show, "recipe")
    return widget


def _label(member: Parameter, recipe: Recipe) -> str:
    title, unit = member.title, tr(member.hints.unit)
    if member.hints.unit == HEIGHT_UNIT:
        return tr("{title} (units of {metres:g} m)", title=title, metres=recipe.scale.height)
    is_needless = member.hints.unit == "of 1" or unit.lower() in title.lower()
    return title if is_needless else f"{title} ({unit})"


def _widget(member: Parameter) -> pn.widgets.Widget:
    kind, hints = member.field.annotation, member.hints
    if member.choices:
        return pn.widgets.Select(options={member.label_of(each): each for each in member.choices})
    if member.is_slider and kind is int:
        return pn.widgets.IntSlider(step=hints.step or 1)
    if member.is_slider:
        return pn.widgets.FloatSlider(step=hints.step or 1, format="0[.][0000]")
    if kind is int:
        return pn.widgets.IntInput(start=hints.low, end=hints.high)
    if kind is bool:
        return pn.widgets.Checkbox()
    return pn.widgets.TextInput() if kind is str else pn.widgets.LiteralInput(serializer="json")


def _state(member: Parameter, recipe: Recipe) -> dict[str, Any]:
    """A slider's ends stretch to hold its value."""
    value = recipe.value(member.path)
    if isinstance(value, tuple):
        return {"value": to_jsonable_python(value)}
    if not member.is_slider:
        return {"value": value}
    low, high = member.slider_ends
    return {"value": value, "start": min(low, value), "end": max(high, value)}
