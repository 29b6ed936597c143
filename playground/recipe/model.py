"""The recipe itself: how it is checked, read by path, changed and saved."""

import json
import re
import reprlib
import warnings
from collections.abc import Mapping
from functools import cache, reduce
from os import PathLike
from pathlib import Path
from typing import Any, Self

from pydantic import PrivateAttr, ValidationError, model_validator

from playground.core import checks
from playground.core.files import write_atomically
from playground.core.text import tr
from playground.landforms.kinds import KINDS
from playground.recipe.consistency import check_consistency
from playground.recipe.errors import RecipeError, explain, of_first_item, unknown_field
from playground.recipe.io.files import RECIPE_NAME
from playground.recipe.io.migration import FORMAT_VERSION
from playground.recipe.io.reading import MAX_BYTES, parse, read_content
from playground.recipe.landform_items import as_landform
from playground.recipe.limits import check_limits
from playground.recipe.metres import from_metres
from playground.recipe.parameters import HEIGHT_UNIT, Parameter, Section, walk
from playground.recipe.paths import part_at, set_at
from playground.recipe.reshaping import Reshape, as_step
from playground.recipe.scaling import Scaling
from playground.recipe.schema import Schema
from playground.recipe.sections.features import (
    scale_of_features,
    with_default_sizes,
)
from playground.recipe.sections.land import Scale
from playground.recipe.sections.landforms import (
    MAX_LANDFORMS,
    Landform,
    members_of,
)

_SETTING = re.compile(r"landforms\.([0-9]{1,9})\.\w+")


class Recipe(Schema):
    """Everything that decides a map. It is immutable; `with_changes` gives a new one.

    >>> Recipe(seed=7).with_changes({"terrain.roughness": 0.6}).terrain.roughness
    0.6
    """

    _reshape: Landform | None = PrivateAttr(None)

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise explain(error, _members()) from None
        except UnicodeEncodeError as error:  # Pydantic cannot quote half a character.
            fault = reprlib.repr(error.object[error.start : error.end])
            raise RecipeError(tr("{fault} is not valid text.", fault=fault)) from None

    def __eq__(self, other: object) -> bool:
        """By their data, which a `reshape` is no part of."""
        return isinstance(other, Recipe) and vars(self) == vars(other)

    __hash__ = Section.__hash__

    @model_validator(mode="before")
    @classmethod
    def _with_a_numbered_seed(cls, values: Any) -> Any:
        if isinstance(values, Mapping) and "seed" in values:
            return {**values, "seed": checks.as_seed(values["seed"])}
        return values

    @model_validator(mode="before")
    @classmethod
    def _with_sizes_to_scale(cls, values: Any) -> Any:
        """Heights in metres, and the default sizes of what is drawn, depend on the scale."""
        if not (isinstance(values, Mapping) and values):
            return values
        try:
            scale = Scale.model_validate(values.get("scale", {}))
        except ValidationError:
            return values  # The field itself will name the fault.
        values = from_metres(values, _members(), scale.height)
        if isinstance(features := values.get("features"), list | tuple):
            terrain = values.get("terrain")
            method = (
                terrain.get("method")
                if isinstance(terrain, Mapping)
                else getattr(terrain, "method", "")
            )
            own = scale_of_features(scale, method)
            values["features"] = [with_default_sizes(each, own) for each in features]
        if isinstance(items := values.get("landforms"), list | tuple):
            values["landforms"] = [
                as_landform(each, number, scale, parameters()["landforms"])
                for number, each in enumerate(items[: MAX_LANDFORMS + 1])
            ]
        return values

    @model_validator(mode="after")
    def _is_valid_as_a_whole(self) -> Self:
        check_consistency(self)
        check_limits(self)
        return self

    def value(self, path: str) -> Any:
        """The value at a dotted path such as "terrain.roughness" or "props.0.spacing"."""
        return reduce(part_at, _known(path, self).split("."), self)

    def in_metres(self, path: str) -> float:
        """The value at a path in metres, whether it is stored in those or in units of height.

        >>> Recipe(water={"sea_level": "30 m"}).in_metres("water.sea_level")
        30.0
        """
        value, unit = self.value(path), _members(self, path)[of_first_item(path)].hints.unit
        if unit not in ("m", HEIGHT_UNIT):
            raise RecipeError(tr("{path} is not in metres or in units of height.", path=path))
        return float(value * (self.scale.height if unit == HEIGHT_UNIT else 1))

    def rescaled(self, factor: float) -> Self:
        """The same map, with all its lengths and heights multiplied by the factor.

        Speeds stay, so times such as the length of a day are multiplied too. A value that would
        leave its range stops at the end of it, with a warning.

        >>> small = Recipe().rescaled(0.25)
        >>> small.extent, small.towns.radius, small.props[2].where[0]
        ((256.0, 256.0), 13.0, 'to_fresh_water <= 3.25')
        """
        scaling = Scaling.even(self, factor)
        if scaling.clamped:
            warnings.warn(scaling.note, stacklevel=2)
        return self.with_changes(scaling.changes)

    def with_changes(self, changes: Mapping[str, Any]) -> Self:
        """A checked copy with new values at these dotted paths."""
        values = dict(vars(self))
        for path, value in changes.items():
            # A landform's settings depend on its kind, so they are checked with the item.
            is_setting = isinstance(path, str) and _SETTING.fullmatch(path)
            set_at(values, (path if is_setting else _known(path, self)).split("."), value)
        return type(self)(**values).carrying(self.reshape)

    @property
    def reshape(self) -> Landform | None:
        """The step of a `reshape=` function. Copies keep it, but files and links do not."""
        return self._reshape

    def carrying(self, step: Landform | None) -> Self:
        """The same recipe with this `reshape`."""
        if step is self._reshape:
            return self
        copy = self.model_copy()
        copy._reshape = step
        return copy

    def refreshed(self) -> Self:
        """With each landform's function as it was last defined."""
        return self.with_changes({}) if any(each.is_stale for each in self.landforms) else self

    def to_json(self) -> str:
        """It writes every value, so that a later change of a default cannot change this map."""
        values = {"version": FORMAT_VERSION, **self.model_dump(mode="json")}
        return json.dumps(values, indent=2) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Values that the text leaves out take the defaults of its `version`, or else today's."""
        return cls(**parse(text, MAX_BYTES))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the recipe as JSON, whole or not at all."""
        write_atomically(Path(path), self.to_json().encode())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a JSON recipe, or the one in an exported page, zip or folder."""
        path = Path(path) / RECIPE_NAME if Path(path).is_dir() else Path(path)
        content = read_content(path)
        try:
            return cls(**parse(content, MAX_BYTES, path.name))
        except RecipeError as error:
            raise RecipeError(f"{path}: {error}") from None


def as_recipe(recipe: object, reshape: Reshape | None = None) -> Recipe:
    """A user's argument. It gets the `reshape` that came with it, and no other."""
    if not isinstance(recipe, Recipe):
        raise checks.refusal(
            "recipe", recipe, tr("a Recipe, such as Recipe.load(path) or preset(name)")
        )
    return recipe.refreshed().carrying(None if reshape is None else as_step(reshape))


@cache
def _fixed_members() -> dict[str, Parameter]:
    groups = ((member, *member.item_members) for member in walk(Recipe()))
    return {member.path: member for group in groups for member in group}


def _members(recipe: Recipe | None = None, path: str = "") -> dict[str, Parameter]:
    """With the settings of a landform that the path leads into, or with no recipe of any kind."""
    if not (found := _SETTING.fullmatch(path)):
        return _fixed_members()
    kinds = [part_at(recipe.landforms, found[1]).traits] if recipe else reversed(KINDS.values())
    whole = parameters()["landforms"]
    return {each.path: each for kind in kinds for each in members_of(kind, whole).values()}


@cache
def parameters() -> dict[str, Parameter]:
    """Every single value of a recipe, by path. A list is one value."""
    return {each.path: each for each in walk(Recipe()) if not isinstance(each.default, Section)}


def parameters_of(recipe: Recipe) -> dict[str, Parameter]:
    """Those of `parameters`, and the settings of its landforms, that apply to this recipe."""
    whole = parameters()["landforms"]
    fixed = {path: each for path, each in parameters().items() if each.applies_to(recipe)}
    return fixed | {
        f"landforms.{number}.{name}": member
        for number, item in enumerate(recipe.landforms)
        for name, member in members_of(item.traits, whole).items()
        if item.enabled and member.applies_to_item(item)
    }


def parameter_at(path: str, recipe: Recipe | None = None) -> Parameter | None:
    """One of `parameters`, or a value of a list's item."""
    member = _members(recipe, path).get(of_first_item(path))
    return None if member is None or isinstance(member.default, Section) else member


def differing(one: Section, other: Section) -> list[str]:
    """The paths at which two recipes, or two of their sections, have different values."""
    paths = []
    for name, value in vars(one).items():
        if value is (other_value := getattr(other, name)):
            continue
        if isinstance(value, Section):
            paths += [f"{name}.{path}" for path in differing(value, other_value)]
        elif value != other_value:
            paths.append(name)
    return paths


def _known(path: str, recipe: Recipe) -> str:
    if not isinstance(path, str):
        raise RecipeError(unknown_field(path, _members()))
    if path not in parameters() and of_first_item(path) not in (members := _members(recipe, path)):
        raise RecipeError(unknown_field(path, members))
    return path
