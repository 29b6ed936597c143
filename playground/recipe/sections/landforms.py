"""An item of `landforms`. Each kind has a class of its own, made from its function's arguments."""

import math
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, ValidationError, create_model, model_validator

from playground.core import arrays
from playground.core.checks import one_of
from playground.core.text import tr
from playground.landforms.kinds import KINDS, Blend, Kind
from playground.landforms.settings import Setting, Slider
from playground.recipe.parameters import (
    ExplainedError,
    Parameter,
    fraction,
    memoised,
    metres,
    parameter,
    seed_offset,
)
from playground.recipe.rules.fields import AREA, FieldRule, Rules, field_rule, rules_parameter
from playground.recipe.sections import heightmaps, masks
from playground.recipe.sections.features import MAX_PATH_POINTS
from playground.recipe.sections.lists import MAX_STROKES, Name, Named, name_parameter
from playground.recipe.sections.props import PropStroke
from playground.recipe.sections.settlements import TilePoint

MAX_LANDFORMS, MAX_COUNT = 64, 1000
LAND_FIELDS = ("height", "slope", "depth", "temperature", "to_sea")
"""Those that exist before erosion."""
DRIEST = -1.0
"""The moisture that a dryness of 1 leaves."""
_COLOURS = ("#ff8f66", "#ffd166", "#9be07a", "#6fd6e8", "#9fb0ff", "#e59cf0", "#ff9db4")
_POINTS = f"{MAX_PATH_POINTS} [x, y] points in tile widths"
_LARGEST = 1e9


def _of_the_land_so_far(texts: tuple[str, ...]) -> tuple[str, ...]:
    for rule in map(field_rule, texts):
        if not (rule.name in LAND_FIELDS or rule.name.startswith(AREA)):
            raise ExplainedError(
                tr(
                    "A landform cannot go by {name}, which comes after it. It can go by {fields}, "
                    "or an earlier landform.",
                    name=rule.name,
                    fields=one_of(LAND_FIELDS),
                )
            )
    return texts


def _outline_or_none(corners: tuple[TilePoint, ...]) -> tuple[TilePoint, ...]:
    if 0 < len(set(corners)) < 3:
        raise ValueError(corners)
    return corners


def _shapes_the_land(item: "Landform") -> bool:
    return item.kind != "mask"


class Landform(Named):
    traits: ClassVar[Kind] = KINDS["mask"]

    kind: str = parameter(..., "Kind", "The kind of landform.", allowed="a kind's name", drawn=True)
    name: Name = name_parameter(
        "Rules name its area as landforms.NAME. Several may share a name. The default is its kind."
    )
    enabled: bool = parameter(True, "On", "Switch it off to see the land without it.")
    strength: float = parameter(
        1.0,
        "Strength",
        "Scales all that it does to the heights.",
        unit="×",
        low=0,
        high=2,
        step=0.01,
        when=_shapes_the_land,
    )
    blend: Blend = parameter(
        "add",
        "Blend",
        "Add builds it on the land as it is. The others build it on level ground, and then raise "
        "the land to it, cut the land to it, or replace the land with it.",
        when=_shapes_the_land,
    )
    edge: float = metres(
        30.0, "Soft edge", "The width over which it fades out, inside its area.", (0, 200), 1, low=0
    )
    erosion: float = fraction(
        1.0,
        "Erosion",
        "How much valleys, gullies, strata and coasts act on it. Below 0.3 its hollows stay dry, "
        "and are not silted up.",
        when=_shapes_the_land,
    )
    dryness: float = fraction(
        0.0, "Dryness", "How far it dries its ground. At 1 that is bare sand."
    )
    where: Annotated[Rules, AfterValidator(_of_the_land_so_far)] = rules_parameter(
        "It is held to where all of these rules hold, on the land so far.",
        (*LAND_FIELDS, f"{AREA}NAME"),
    )
    outline: Annotated[tuple[TilePoint, ...], AfterValidator(_outline_or_none)] = parameter(
        (),
        "Outline",
        "It is held to the inside of this outline.",
        allowed=f"empty, or a list of 3 to {_POINTS}",
        count=(0, MAX_PATH_POINTS),
        drawn=True,
    )
    mask: masks.EmbeddedMask = parameter(
        "",
        "Mask",
        "It is held to the dark parts of this picture, which is stretched over the map.",
        allowed="empty, or the text that embed_mask gives",
        control="picture",
    )
    strokes: tuple[PropStroke, ...] = parameter(
        (),
        "Strokes",
        "Where it is painted in or out, whatever else it is held to.",
        allowed=f"a list of up to {MAX_STROKES:,} strokes, each with a paint (in, out or erase), a "
        "radius and a path of [x, y] points, in tile widths",
        count=(0, MAX_STROKES),
        drawn=True,
    )
    seed_offset: int = seed_offset("shapes")

    @property
    @memoised
    def rules(self) -> tuple[FieldRule, ...]:
        return tuple(map(field_rule, self.where))

    @property
    def field(self) -> str:
        """The name of its area in rules."""
        return AREA + self.name.lower()

    @property
    def is_valley(self) -> bool:
        return self.kind in ("canyon", "glacial_valley", "fjord")

    @property
    def stream(self) -> int:
        """With `seed_offset`, it decides the random numbers, which a move or a new name keeps."""
        return zlib.crc32(self.kind.encode())

    @property
    def colour(self) -> str:
        return _COLOURS[self.stream % len(_COLOURS)]

    def distinct_from(self, others: Iterable[Self]) -> Self:
        """It also gets a shape of its own."""
        others = list(others)
        taken = {each.seed_offset for each in others if each.kind == self.kind}
        offset = next(
            each for each in (self.seed_offset, *range(len(taken) + 1)) if each not in taken
        )
        return super().distinct_from(others).model_copy(update={"seed_offset": offset})

    @property
    def is_stale(self) -> bool:
        """Whether its function has been defined again since."""
        return KINDS.get(self.kind, self.traits) is not self.traits

    def refreshed(self) -> "Landform":
        """Of its kind as that is now. A value that no longer fits gives way to the default."""
        if not self.is_stale:
            return self
        model, values = model_of(KINDS[self.kind]), {"kind": self.kind, "name": self.name}
        for name, value in self:
            with suppress(ValidationError):
                model.model_validate(values | {name: value})
                values[name] = value
        return model.model_validate(values)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.traits, dict(self))


def _angle() -> Any:
    text = "How far it is turned clockwise."
    return parameter(
        0.0,
        "Angle",
        text,
        unit="°",
        low=-360,
        high=360,
        step=1,
        slider_low=0,
        when=_shapes_the_land,
    )


class AreaLandform(Landform):
    angle: float = _angle()


class PlacedLandform(Landform):
    radius: float = 0
    at: TilePoint | None = parameter(
        None,
        "Centre",
        "Where it stands. The default is the middle of the map.",
        allowed="an [x, y] point in tile widths",
        drawn=True,
    )
    angle: float = _angle()
    count: int = parameter(
        0,
        "Count",
        "Above 0, so many are scattered in place of the one, with their centres where it is held.",
        unit="copies",
        low=0,
        high=MAX_COUNT,
        slider_high=40,
    )
    variety: float = fraction(
        0.5,
        "Variety",
        "How much smaller than the first the last of those is. Small ones are more common.",
        high=0.95,
        when=lambda item: item.count > 1,
    )


class PathLandform(Landform):
    width: float = 0
    path: tuple[TilePoint, ...] = parameter(
        (),
        "Path",
        "The points that it curves through, downhill. The default crosses the map southward.",
        allowed=f"empty, or a list of 2 to {_POINTS}",
        count=(0, MAX_PATH_POINTS),
        drawn=True,
    )

    @property
    def path_length(self) -> float:
        """In tiles, straight from point to point."""
        return sum(math.dist(*pair) for pair in pairwise(self.path))

    def path_on(self, width: float, height: float) -> tuple[TilePoint, ...]:
        """Its own, or else the default on a map of this size in tiles."""
        return self.path or ((0.42 * width, 0), (0.56 * width, height / 2), (0.48 * width, height))

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if self.path and self.path_length < 0.01:
            raise ExplainedError(tr("A {kind} needs points that lie apart.", kind=self.kind))
        return self


_SORTS: dict[str, type[Landform]] = {
    "place": PlacedLandform,
    "path": PathLandform,
    "area": AreaLandform,
}
NEW_LANDFORM = Landform(kind="mask", name="mask")


@lru_cache(maxsize=256)
def model_of(kind: Kind) -> type[Landform]:
    fields: dict[str, Any] = {each.name: _field(each) for each in kind.settings}
    model: type[Landform] = create_model(kind.name, __base__=_SORTS[kind.sort], **fields)
    model.traits = kind
    return model


def _rebuilt(kind: Kind, values: dict[str, Any]) -> Landform:
    return model_of(kind).model_construct(**values)


def _field(setting: Setting) -> tuple[Any, Any]:
    """Its type, and its declaration."""
    kind, default = setting.type, setting.default
    title = setting.name.replace("_", " ").capitalize()
    if kind is arrays.Field:
        allowed = "empty, or the text that embed_heights gives"
        return heightmaps.Stamp, parameter(
            "", title, setting.help, allowed=allowed, control="heights"
        )
    if kind not in (int, float):
        return kind, parameter(default, title, setting.help)
    span = 4 * abs(default) or (10 if kind is int else 1)
    slider = setting.slider or Slider(-span * (default <= 0), span)
    low, high = (slider.low, slider.high) if setting.slider else (-_LARGEST, _LARGEST)
    if setting.is_length:
        low, high = (-100_000 if low < 0 else min(low, 0.01)), max(high, 100_000)
    step = 10 ** math.floor(math.log10((slider.high - slider.low) / 50))
    ends = {"low": low, "high": high, "slider_low": slider.low, "slider_high": slider.high}
    step = slider.step or (max(step, 1) if kind is int else step)
    return kind, parameter(kind(default), title, setting.help, unit=slider.unit, step=step, **ends)


@lru_cache(maxsize=256)
def members_of(kind: Kind, whole: Parameter) -> dict[str, Parameter]:
    """By name, with the paths of a list's first item. Its own settings follow its switch."""
    fields = model_of(kind).model_fields
    names = ["kind", "name", "enabled", *(each.name for each in kind.settings)]
    names += [name for name in fields if name not in Landform.model_fields] + list(fields)
    defaults = {name: field.default for name, field in fields.items()} | dict(kind.defaults)
    return {
        name: Parameter(f"{whole.path}.0.{name}", fields[name], defaults[name], whole)
        for name in names
    }
