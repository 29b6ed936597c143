"""The units that a rule's numbers may have."""

import math
from typing import NamedTuple

from playground.core.text import tr

_DEGREES = ("°", "º", "deg", "degree", "degrees", "度")
# For each unit, how else it may be written, and what a number is then multiplied by.
_SPELLINGS: dict[str, dict[str, float]] = {
    "m": dict.fromkeys(("metre", "metres", "meter", "meters", "米", "メートル"), 1) | {"km": 1000},
    "°": dict.fromkeys(_DEGREES, 1),
    "°C": dict.fromkeys((*_DEGREES, "°c", "ºc", "c"), 1),
    "×": {"x": 1},
    "s": dict.fromkeys(("sec", "second", "seconds", "秒"), 1) | {"min": 60},
}


class Measure(NamedTuple):
    """What a field or a metric is given in."""

    unit: str = ""
    is_share: bool = False
    most: float = math.inf
    """The greatest value of a share. A bare number above it was meant as a percentage."""
    is_whole: bool = False

    def convert(self, number: float, unit: str, name: str) -> float:
        """`unit` is as it was written, in lower case."""
        if unit == "%" and self.is_share:
            return number / 100
        if not unit and number > self.most:
            raise ValueError(
                tr(
                    "{name} runs from 0 to 1. For {most:g}%, write {share:g}.",
                    name=name,
                    most=number,
                    share=number / 100,
                )
            )
        own = {"": 1, self.unit: 1} | _SPELLINGS.get(self.unit, {self.unit.removesuffix("s"): 1})
        if unit in own:
            return number * own[unit]
        fault = (
            tr("{name} cannot be a percentage.", name=name)
            if unit == "%"
            else tr("{name} is not measured in {unit}.", name=name, unit=unit)
        )
        advice = (
            tr("Give it in {unit}.", unit=tr(self.unit))
            if self.unit
            else tr("Give it as a plain number.")
        )
        raise ValueError(f"{fault} {advice}")
