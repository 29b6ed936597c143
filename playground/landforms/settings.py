"""A landform's settings, read from the keyword arguments of its function."""

import inspect
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from playground.core.arrays import Field
from playground.core.text import tr


@dataclass(frozen=True)
class Slider:
    """A number's range, as in `size: Annotated[float, Slider(5, 80, "m")] = 20`.

    A length in "m" is scaled with the map, and may be typed beyond the slider's ends.
    """

    low: float
    high: float
    unit: str = ""
    help: str = ""
    step: float | None = None


Heights = Annotated[Field, "A heightmap, from 0 at its lowest to 1 at its highest."]
"""The recipe holds it as the text that `embed_heights` gives."""


class Setting(NamedTuple):
    name: str
    type: Any
    """float, int, bool, a `Literal` of words, or `Field` for `Heights`."""
    default: Any
    slider: Slider | None = None
    help: str = ""

    @property
    def is_length(self) -> bool:
        return self.slider is not None and self.slider.unit == "m"


def setting_of(argument: inspect.Parameter) -> Setting:
    """Raises `ValueError` if no control could set it."""
    kind, default, name = argument.annotation, argument.default, argument.name
    kind, *notes = get_args(kind) if get_origin(kind) is Annotated else (kind,)
    slider = next((each for each in notes if isinstance(each, Slider)), None)
    text = slider.help if slider else next((each for each in notes if isinstance(each, str)), "")
    if argument.annotation is Heights:
        return Setting(name, Field, "", None, text)
    if default is argument.empty:
        raise ValueError(tr("Its argument {name} needs a default.", name=name))
    kind = type(default) if kind is argument.empty else kind
    is_words = get_origin(kind) is Literal and all(isinstance(w, str) for w in get_args(kind))
    if not (is_words or kind in (float, int, bool)):
        raise ValueError(
            tr("Its argument {name} must be a float, int, bool or Literal of words.", name=name)
        )
    is_number = kind in (float, int) and isinstance(default, kind | int)
    if not (default in get_args(kind) if is_words else is_number or isinstance(default, kind)):
        raise ValueError(tr("The default of {name} is not of its type.", name=name))
    if slider and not (is_number and slider.low <= default <= slider.high > slider.low):
        raise ValueError(tr("The default of {name} must be a number on its slider.", name=name))
    return Setting(name, kind, default, slider, text)
