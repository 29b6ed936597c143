"""How a parameter is declared, and how the sidebar, the docs and the errors read it back."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator
from pydantic.fields import FieldInfo

from playground.core.checks import MAX_SEED, one_of
from playground.core.lazy import cached_property
from playground.core.text import language, tr

AnyRecipe = Any
"""A whole recipe. Its class is built from the sections, which therefore cannot import it."""
Condition = Callable[[AnyRecipe], Any]
HEIGHT_UNIT = "units"
"""That of `world.heights`. One of them is `scale.height` metres."""
FILES = "picture", "heights", "model", "texture"
"""The kinds of control whose values are the user's files, and may be megabytes long."""
LengthKind = Literal["distance", "height", "object", "site"]
"""An object is such as a tree or a house, and a site such as a town."""
Owner = TypeVar("Owner", bound="Section")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Hints:
    """What a parameter's control needs besides its type."""

    unit: str = ""
    scales_as: LengthKind = "distance"
    """For metres and seconds. An import scales each kind by a factor of its own."""
    low: float | None = None
    high: float | None = None
    step: float | None = None
    slider_low: float | None = None
    slider_high: float | None = None
    """Where the slider starts and ends, if it covers only part of the range."""
    count: tuple[int, int] | None = None
    """The fewest and most items of a list."""
    allowed: str = ""
    """The values that it takes, in words, where its type and range do not say."""
    common: bool = False
    """It is on the app's first screen."""
    drawn: bool = False
    """It has no control in the sidebar: it is edited on the map, or kept by the app."""
    when: Condition | None = None
    """Whether the parameter has any effect on this recipe's map. An item's is given the item."""
    control: Literal[
        "", "colour", "picture", "heights", "model", "texture", "rules", "lines", "grid"
    ] = ""
    """Its kind of control, where its type does not say."""
    new_item: "Section | None" = None
    """The item that the Add button adds. Only a list that has one gets an editor."""
    adds: Literal["first", "last", "on the map", "by kind"] = "last"
    """Where a new item goes."""
    upload: str = ""
    """The purpose of an upload that adds an item."""

    def clamped(self, value: float) -> float:
        """The nearest value within its range."""
        low = value if self.low is None else max(value, self.low)
        return float(low if self.high is None else min(low, self.high))


class ExplainedError(ValueError):
    """An error in a field, whose own message is shown in place of the field's allowed values."""


def parameter(default: Any, title: str, description: str, **keywords: Any) -> Any:
    """A field of a section. The keywords are those of `Hints`."""
    hints = Hints(**keywords)
    fewest, most = hints.count or (None, None)
    field: Any = Field(
        default,
        title=title,
        description=description,
        ge=hints.low,
        le=hints.high,
        min_length=fewest,
        max_length=most,
        repr=hints.control not in FILES,
    )
    field.metadata.append(hints)
    return field


def metres(
    default: float,
    title: str,
    description: str,
    slider: tuple[float, float],
    step: float,
    **keywords: Any,
) -> Any:
    """A length. Its range is much wider than its slider, so that a map can be rescaled."""
    ends = {"low": 0.01, "high": 100_000, "slider_low": slider[0], "slider_high": slider[1]}
    return parameter(default, title, description, unit="m", step=step, **ends | keywords)


def fraction(default: float, title: str, description: str, **keywords: Any) -> Any:
    hints = {"low": 0, "high": 1, "step": 0.01} | keywords
    return parameter(default, title, description, unit="of 1", **hints)


def percent(default: float, title: str, description: str, **keywords: Any) -> Any:
    return parameter(default, title, description, unit="%", **{"low": 0, "high": 100} | keywords)


def readable(unpack: Callable[[str], object]) -> AfterValidator:
    """For a file that is packed as text. It must be empty, or unpack without a `ValueError`."""

    def checked(text: str) -> str:
        if text:
            unpack(text)
        return text

    return AfterValidator(checked)


def seed_offset(layer: str, when: Condition | None = None) -> Any:
    """The field that lets one layer be rerolled alone."""
    description = f"Each value gives other {layer} from the same seed."
    return parameter(0, "Variation", description, low=0, high=MAX_SEED, when=when)


class Section(BaseModel):
    """A frozen group of parameters, and so a cache key."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    # Pydantic neither copies nor pickles a slot, so a changed copy never has stale results.
    __slots__ = ("_hash", "_memo")

    def __hash__(self) -> int:
        """Cached, since every frame of a drag looks up dozens of stages by the same sections."""
        if (known := getattr(self, "_hash", None)) is None:
            object.__setattr__(self, "_hash", known := hash(tuple(vars(self).values())))
        return known

    @property
    def memo(self) -> dict[Hashable, Any]:
        """What has been worked out from its values alone, by the function that did so."""
        if (memo := getattr(self, "_memo", None)) is None:
            object.__setattr__(self, "_memo", memo := {})
        return memo

    def values_but(self, *names: str) -> tuple[Any, ...]:
        """The other values, as a cache key for a result that does not depend on these."""
        return tuple([value for name, value in vars(self).items() if name not in names])

    @model_validator(mode="before")
    @classmethod
    def _complete_subsections(cls, values: Any) -> Any:
        """A partly given subsection takes the rest from its own default, not its class's."""
        if not isinstance(values, Mapping):
            return values
        completed = dict(values)
        for name, default in _subsections(cls).items():
            if isinstance(values.get(name), Mapping):
                completed[name] = {**vars(default), **values[name]}
        return completed

    @field_validator("*", mode="before")
    @classmethod
    def _normalised(cls, value: Any, info: Any) -> Any:
        """A choice ignores case and spaces. True and False are refused as numbers."""
        if not isinstance(value, bool | str):
            return value
        field = cls.model_fields[info.field_name]
        if isinstance(value, str):
            return next(
                (each for each in _choices(field) if str(each) == value.strip().lower()), value
            )
        if field.annotation not in (bool, bool | None):
            raise ValueError(value)
        return value


def memoised(function: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
    """For a function of one section, which every frame of a drag would otherwise repeat."""

    @wraps(function)
    def recall(section: Owner) -> Result:
        if function not in (memo := section.memo):
            memo[function] = function(section)
        result: Result = memo[function]
        return result

    return recall


@cache
def _subsections(kind: type[Section]) -> dict[str, Section]:
    defaults = {name: field.default for name, field in kind.model_fields.items()}
    return {name: each for name, each in defaults.items() if isinstance(each, Section)}


@cache
def hints_of(kind: type[Section], name: str) -> Hints:
    return _hints(kind.model_fields[name])


def _hints(field: FieldInfo) -> Hints:
    return next((item for item in field.metadata if isinstance(item, Hints)), Hints())


def _choices(field: FieldInfo) -> tuple[Any, ...]:
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


@dataclass(frozen=True, eq=False)
class Parameter:
    """One value of a recipe, or a group of them, by its dotted path."""

    path: str
    field: FieldInfo
    default: Any
    group: "Parameter | None"

    @property
    def groups(self) -> tuple["Parameter", ...]:
        """The groups that hold it, outermost first."""
        return (*self.group.groups, self.group) if self.group else ()

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def title(self) -> str:
        return tr(self.field.title) if self.field.title else ""

    @property
    def full_title(self) -> str:
        """As the sidebar has it: under the titles of its groups."""
        return " › ".join(dict.fromkeys(member.title for member in (*self.groups, self)))

    @property
    def is_slider(self) -> bool:
        """A number with no unit and no step, such as a seed, gets a text box."""
        return self.hints.low is not None and bool(self.hints.unit or self.hints.step)

    @property
    def slider_ends(self) -> tuple[float, float]:
        hints = self.hints
        low = hints.low if hints.slider_low is None else hints.slider_low
        return low or 0, (hints.high if hints.slider_high is None else hints.slider_high) or 0

    @property
    def description(self) -> str:
        return tr(self.field.description) if self.field.description else ""

    @property
    def help(self) -> str:
        return tr(
            "{description} It takes {allowed}.", description=self.description, allowed=self.allowed
        )

    def label_of(self, choice: object) -> str:
        """A word can mean different things in two menus, so the path is its context."""
        label = language.get().pgettext(self.path, str(choice))
        return "none" if label == "0" else label

    @cached_property
    def hints(self) -> Hints:
        return _hints(self.field)

    @property
    def choices(self) -> tuple[Any, ...]:
        return _choices(self.field)

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.choices:
            return one_of(self.choices)
        kind, hints = self.field.annotation, self.hints
        if hints.allowed:
            return tr(hints.allowed)
        if kind is int:
            return tr("a whole number from {low:,} to {high:,}", low=hints.low, high=hints.high)
        if hints.unit == HEIGHT_UNIT:
            return tr(
                "a number from {low:,.10g} to {high:,.10g}, or metres written as 30 m",
                low=hints.low,
                high=hints.high,
            )
        if kind is float:
            return tr("a number from {low:,.10g} to {high:,.10g}", low=hints.low, high=hints.high)
        if kind is bool:
            return tr("true or false")
        return tr("a group of named values")

    @cached_property
    def item_members(self) -> list["Parameter"]:
        """The parameters of a list's items, with the paths of its first item."""
        if (item := self.hints.new_item) is None:
            return []
        return [
            Parameter(f"{self.path}.0.{name}", field, field.default, self)
            for name, field in type(item).model_fields.items()
        ]

    def applies_to(self, recipe: AnyRecipe) -> bool:
        """False where changing it would not change the map."""
        when = self.hints.when
        in_use = recipe.may_read(self.path) and (not self.group or self.group.applies_to(recipe))
        return in_use and (when is None or bool(when(recipe)))

    def applies_to_item(self, item: Section) -> bool:
        """The same for a parameter of a list's items."""
        return self.hints.when is None or bool(self.hints.when(item))


def walk(section: Section, group: Parameter | None = None) -> Iterator[Parameter]:
    """Every group and parameter under a section, each group before its members."""
    for name, field in type(section).model_fields.items():
        path = f"{group.path}.{name}" if group else name
        member = Parameter(path, field, getattr(section, name), group)
        yield member
        if isinstance(member.default, Section):
            yield from walk(member.default, member)
