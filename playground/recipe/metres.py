"""Metres in place of units of height, as in `"water.sea_level": "30 m"`."""

from collections.abc import Mapping
from typing import Any

from playground.core.checks import refusal
from playground.core.text import tr
from playground.recipe.parameters import HEIGHT_UNIT, Parameter
from playground.recipe.rules.parsing import parse_number
from playground.recipe.rules.units import Measure


def from_metres(
    values: Mapping[str, Any], members: Mapping[str, Parameter], scale: float, prefix: str = ""
) -> dict[str, Any]:
    """A recipe's unchecked values, with units for any height that is given in metres."""
    converted = dict(values)
    for name, value in values.items():
        if isinstance(value, Mapping | str) and (member := members.get(f"{prefix}{name}")):
            if isinstance(value, Mapping):
                converted[name] = from_metres(value, members, scale, f"{member.path}.")
            elif member.hints.unit == HEIGHT_UNIT:
                converted[name] = _in_units(value, member, scale)
    return converted


def _in_units(text: str, member: Parameter, scale: float) -> float | str:
    """Text that is no length is left for the field to read or to refuse."""
    number, unit = parse_number(text.strip()) or (0, "")
    if not unit:
        return text
    try:
        units, hints = Measure("m").convert(number, unit, member.path) / scale, member.hints
    except ValueError:
        return text
    if units != hints.clamped(units):
        low, high = (scale * (end or 0) for end in (hints.low, hints.high))
        allowed = tr("from {low:,g} to {high:,g} m at this height scale", low=low, high=high)
        raise refusal(member.path, text, allowed)
    return units
