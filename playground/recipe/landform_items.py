"""Makes an item of `landforms` from the values that a user gives."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from playground.core.checks import refusal
from playground.core.text import tr
from playground.landforms.kinds import Kind, known_kind
from playground.recipe.errors import RecipeError, explain
from playground.recipe.parameters import Parameter
from playground.recipe.scaling import sized_for
from playground.recipe.sections.land import Scale
from playground.recipe.sections.landforms import Landform, members_of, model_of


def as_landform(given: object, number: int, scale: Scale, whole: Parameter) -> Landform:
    """An item of the list, checked. The lengths that it leaves out suit the map's scale."""
    if isinstance(given, Landform):
        return given.refreshed()
    path = f"{whole.path}.{number}"
    if not (isinstance(given, Mapping) and "kind" in given):
        raise refusal(path, given, tr("a group of named values, with a kind"))
    try:
        kind = known_kind(given["kind"])
    except ValueError as error:
        raise RecipeError(f"{path}: {error}") from None
    try:
        return model_of(kind).model_validate({**_usual(kind, scale), **given, "kind": kind.name})
    except ValidationError as error:
        members = {each.path: each for each in members_of(kind, whole).values()}
        raise explain(error, members, within=path) from None


@lru_cache(maxsize=64)
def _usual(kind: Kind, scale: Scale) -> dict[str, Any]:
    names = {"kind": kind.name, "name": kind.label}
    return dict(sized_for(scale, model_of(kind).model_validate(names | dict(kind.defaults))))
