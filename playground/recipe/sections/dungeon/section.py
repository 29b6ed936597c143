"""A dungeon's rules, and how they change with depth."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self

from pydantic import create_model, field_validator, model_serializer, model_validator
from pydantic.fields import FieldInfo

from playground.core.text import tr
from playground.recipe.parameters import (
    ExplainedError,
    Hints,
    Section,
    parameter,
)
from playground.recipe.sections.dungeon.floor_rules import FloorRules
from playground.recipe.sections.dungeon.spawns import MAX_FLOORS, MAX_SPAWNS, floor_parameter
from playground.recipe.sections.dungeon.templates import MAX_TEMPLATES
from playground.recipe.sections.lists import check_names


class Override(Section):
    """Some of the rules, from one floor down. The others are None, and are not stored."""

    floor: int = floor_parameter(
        ..., "From floor", "The first floor that has these rules. The top floor is 1."
    )

    @model_validator(mode="before")
    @classmethod
    def _only_those_given(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        if whole := sorted({"floors", "by_floor"} & values.keys()):
            raise ExplainedError(
                tr("{name} is for the whole dungeon, and cannot change with depth.", name=whole[0])
            )
        return {name: value for name, value in values.items() if value is not None}

    @model_serializer
    def _stored(self) -> dict[str, Any]:
        return {"floor": self.floor, **self.changes}

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self if name != "floor" and value is not None}

    @property
    def name(self) -> str:
        fields = (FloorRules.model_fields[name] for name in self.changes)
        titles = (tr(str(field.title)).lower() for field in fields)
        return tr("Floor {number}: {rules}", number=self.floor, rules=", ".join(titles) or "…")

    @property
    def colour(self) -> str:
        return ""

    def distinct_from(self, others: Iterable[Self]) -> Self:
        """A copy that starts one floor below the deepest of the others."""
        deepest = max((each.floor for each in others), default=1)
        return self.model_copy(update={"floor": min(deepest + 1, MAX_FLOORS)})


def _optional(field: FieldInfo) -> FieldInfo:
    """A list inside a list has no editor, so an override's own tables are for files and code."""
    field = copy(field)
    field.default = None
    field.metadata = [
        replace(each, when=None, new_item=None, drawn=each.new_item is not None)
        if isinstance(each, Hints)
        else each
        for each in field.metadata
    ]
    return field


_OPTIONAL: dict[str, Any] = {
    name: (field.annotation, _optional(field)) for name, field in FloorRules.model_fields.items()
}
FloorOverride: Any = create_model("FloorOverride", __base__=Override, **_OPTIONAL)


class DungeonRules(FloorRules):
    floors: int = parameter(
        1,
        "Floors",
        "Each boss room leads down to the next.",
        unit="floors",
        low=1,
        high=MAX_FLOORS,
        slider_high=10,
    )
    by_floor: tuple[FloorOverride, ...] = parameter(
        (),
        "By floor",
        "Rules that change from a given floor down. A deeper change adds to the changes above it.",
        allowed=f"a list of up to {MAX_FLOORS} changes, each with a floor and any rules",
        count=(0, MAX_FLOORS),
        new_item=FloorOverride(floor=2),
    )

    @property
    def stages(self) -> dict[int, "DungeonRules"]:
        """The rules from the top floor and from each where they change, counted from 0."""
        return _stages(self) if self.by_floor else {0: self}

    def on_floor(self, floor: int) -> "DungeonRules":
        """The rules that hold on a floor, counted from 0, even one below the last."""
        if not self.by_floor:
            return self
        changes: dict[str, Any] = {"by_floor": ()}
        for override in sorted(self.by_floor, key=lambda each: each.floor):
            changes |= override.changes if override.floor <= floor + 1 else {}
        return self.model_copy(update=changes)

    @property
    def most_rooms(self) -> int:
        """On all floors together."""
        stages = self.stages
        stops = [*stages, self.floors][1:]
        return sum(
            (stop - first) * (rules.rooms + rules.extra_rooms)
            for (first, rules), stop in zip(stages.items(), stops, strict=True)
        )

    @model_validator(mode="after")
    def _is_valid_on_every_floor(self) -> Self:
        for floor, rules in self.stages.items():
            try:
                rules.check()
            except ValueError as error:
                if not any(each.floor == floor + 1 for each in self.by_floor):
                    raise
                where = tr("From floor {number}, with dungeon.by_floor:", number=floor + 1)
                raise ValueError(f"{where} {error}") from None
        return self

    @field_validator("by_floor")
    @classmethod
    def _within_table_limits(cls, overrides: Any) -> Any:
        for table, limit in (("templates", MAX_TEMPLATES), ("spawns", MAX_SPAWNS)):
            tables = [getattr(each, table) or () for each in overrides]
            for rows in tables:
                check_names(rows)
            if (count := sum(map(len, tables))) > limit:
                raise ExplainedError(
                    tr(
                        "Together these have {count:,} {table}, but the limit is {limit:,}.",
                        count=count,
                        table=tr(str(FloorRules.model_fields[table].title)).lower(),
                        limit=limit,
                    )
                )
        return overrides


@lru_cache(maxsize=16)
def _stages(rules: DungeonRules) -> dict[int, DungeonRules]:
    firsts = {0, *(each.floor - 1 for each in rules.by_floor if each.floor <= rules.floors)}
    return {floor: rules.on_floor(floor) for floor in sorted(firsts)}
