"""`@landform`, which makes a function a kind of landform, and the table of kinds."""

import inspect
import reprlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args, overload
from uuid import uuid4
from weakref import WeakValueDictionary

from playground.core import checks
from playground.core.plugins import Table, by_value
from playground.core.text import tr
from playground.landforms.settings import Setting, Slider, setting_of

Function = TypeVar("Function", bound=Callable[..., Any])
Sort = Literal["place", "path", "area"]
Blend = Literal["add", "raise", "cut", "replace"]

SHARED_SETTINGS = (
    *("kind", "name", "enabled", "strength", "blend", "edge", "erosion", "dryness"),
    *("seed_offset", "where", "outline", "mask", "strokes"),
    *("at", "angle", "count", "variety", "path"),
)
"""The names that the recipe keeps for itself."""
_SIZES = {
    "place": Setting("radius", float, 150.0, Slider(10, 500, "m")),
    "path": Setting("width", float, 100.0, Slider(10, 400, "m")),
}
"""The setting that says how much ground a form covers, for a function that does not name it."""


@dataclass(frozen=True, eq=False)
class Kind:
    """One definition of a function. No two share results, since what it reads may have changed."""

    name: str
    function: Callable[..., Any]
    arguments: tuple[str, ...] = ("site",)
    """Those that it takes by name."""
    settings: tuple[Setting, ...] = ()
    sort: Sort = "area"
    reach: float = 1
    is_pointwise: bool = False
    defaults: tuple[tuple[str, Any], ...] = ()
    """For the settings that all kinds have."""
    token: str = field(default_factory=lambda: uuid4().hex)
    """The same in every process that it is sent to."""

    def __post_init__(self) -> None:
        _by_token[self.token] = self

    @property
    def label(self) -> str:
        """The name that a new landform of this kind gets."""
        return self.name.replace("_", " ").strip() or self.name

    @property
    def description(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @property
    def is_built_in(self) -> bool:
        return KINDS.get(self.name) is self and self.function.__module__.startswith(__package__)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.is_built_in:
            return known_kind, (self.name,)
        return _received, (self.token, KINDS.get(self.name) is self, by_value(vars(self)))


KINDS = Table[Kind]()
_by_token = WeakValueDictionary[str, Kind]()


def _received(token: str, is_listed: bool, fields: dict[str, Any]) -> Kind:
    """A worker learns of a user's kind from the first recipe that has it."""
    if (kind := _by_token.get(token)) is None:
        kind = Kind(**fields)
        if is_listed:
            KINDS.define(kind.name, kind)
    return kind


def known_kind(name: object) -> Kind:
    """A name only ever picks from the table. It loads nothing."""
    word = name.strip().lower() if isinstance(name, str) else ""
    if kind := KINDS.get(word) or KINDS.get(word.replace(" ", "_")):
        return kind
    raise ValueError(
        tr(
            "There is no kind of landform {name}. If it is a plug-in's, load that first. The "
            "kinds are {kinds}.",
            name=reprlib.repr(name),
            kinds=", ".join(KINDS),
        )
    )


@overload
def landform(function: Function, /) -> Function: ...
@overload
def landform(
    *,
    sort: Sort = ...,
    name: str | None = ...,
    reach: float = ...,
    pointwise: bool = ...,
    blend: Blend = ...,
    edge: float = ...,
    erosion: float = ...,
    dryness: float = ...,
) -> Callable[[Function], Function]: ...
def landform(
    function: Function | None = None,
    /,
    *,
    sort: Sort = "area",
    name: str | None = None,
    reach: float = 1,
    pointwise: bool = False,
    blend: Blend = "add",
    edge: float = 30,
    erosion: float = 1,
    dryness: float = 0,
) -> Function | Callable[[Function], Function]:
    """Make a function of `heights, x, y`, in metres, a kind of landform. It returns new heights.

    Its keyword arguments become settings, but for one named `site`, which gets a `Site`. At a
    place, x and y are from the centre. Along a path, x is along it and y to its right. `reach` is
    how far the form extends, in radii or half widths. A `pointwise` function reads no neighbouring
    samples, so it can be run in bands on several threads. The last four are its defaults.
    """
    for option, value, words in (("sort", sort, Sort), ("blend", blend, Blend)):
        if value not in get_args(words):
            raise checks.refusal(option, value, checks.one_of(get_args(words)))
    reach, edge = checks.number("reach", reach, 0.1, 10), checks.number("edge", edge, 0, 100_000)
    defaults = (
        ("blend", blend),
        ("edge", edge),
        ("erosion", checks.number("erosion", erosion, 0, 1)),
        ("dryness", checks.number("dryness", dryness, 0, 1)),
    )

    def define(function: Function) -> Function:
        own = str(name or getattr(function, "__name__", "")).lower()
        try:
            _check_name(own)
            arguments, settings = _signature(function, sort)
        except ValueError as error:
            fault = tr("{name} cannot be a landform.", name=reprlib.repr(own or function))
            raise ValueError(f"{fault} {error}") from None
        kind = Kind(own, function, arguments, settings, sort, reach, bool(pointwise), defaults)
        KINDS.define(own, kind)
        return function

    return define if function is None else define(function)


def _check_name(name: str) -> None:
    if not name.isidentifier() or len(name) > 36:
        raise ValueError(tr("Give it a name of up to 36 letters, digits and underscores."))
    if name in KINDS and KINDS[name].is_built_in:
        raise ValueError(tr("A built-in one has that name. Give it another."))


def _signature(
    function: Callable[..., Any], sort: Sort
) -> tuple[tuple[str, ...], tuple[Setting, ...]]:
    """The arguments that it takes by name, and its settings."""
    arguments = list(inspect.signature(function, eval_str=True).parameters.values())
    is_plain = [each.kind is each.POSITIONAL_OR_KEYWORD for each in arguments]
    if not (len(arguments) >= 3 and all(is_plain[:3])):
        raise ValueError(tr("Its first three arguments must be the heights, x and y."))
    named = {each.name: each for each in arguments[3:]}
    for name in named:
        if name in SHARED_SETTINGS or name.startswith(("_", "model_")):
            raise ValueError(tr("The name {name} is taken. Rename that argument.", name=name))
    settings = {name: setting_of(each) for name, each in named.items() if name != "site"}
    if size := _SIZES.get(sort):
        own = settings.get(size.name, size)
        settings = {size.name: own} | settings
        if not own.is_length:
            settings[size.name] = own._replace(type=float, slider=size.slider)
    return tuple(named), tuple(settings.values())
