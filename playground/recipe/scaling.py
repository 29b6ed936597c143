"""Scaling all the lengths of a recipe, which are found by their declared units."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar, get_args

from playground.core import checks
from playground.core.text import tr
from playground.recipe.parameters import AnyRecipe, Hints, LengthKind, Section, hints_of
from playground.recipe.rules.fields import NOWHERE, field_kind, field_rule, is_distance
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.land import Scale

Item = TypeVar("Item", bound=Section)
Factors = Mapping[LengthKind, float]

# Speeds stay as they are, so the time that a journey takes grows with its length.
SCALED_UNITS = ("m", "s")
# Enough to keep the map, and few enough that 4.5 × 1.1 is 4.95.
_DIGITS = 12


class Scaling:
    """The `changes` that scale a recipe, and the paths of the values `clamped` to their ranges."""

    def __init__(self, recipe: AnyRecipe, factors: Factors) -> None:
        self._factors = factors
        self.clamped: list[str] = []
        self.changes = self._changes_in(recipe, "")

    @classmethod
    def even(cls, recipe: AnyRecipe, factor: float) -> "Scaling":
        """The same factor for every kind of length. The tile width must stay within its range."""
        hints, width = hints_of(Scale, "tile_width"), recipe.scale.tile_width
        with suppress(ValueError):
            wanted = _rounded(checks.length("factor", factor) * width)
            if wanted == hints.clamped(wanted):
                return cls(recipe, dict.fromkeys(get_args(LengthKind), float(factor)))
        low, high = hints.low or 0, hints.high or 0
        allowed = tr(
            "from {least:,g} to {most:,g}, to keep scale.tile_width from {low:,g} to {high:,g} m",
            least=low / width,
            most=high / width,
            low=low,
            high=high,
        )
        raise checks.refusal("factor", factor, allowed)

    @property
    def note(self) -> str:
        """What to tell the user if any value was clamped."""
        return tr(
            "These reached the ends of their ranges, so the map may differ: {paths}.",
            paths=", ".join(self.clamped),
        )

    def _changes_in(self, section: Section, prefix: str) -> dict[str, Any]:
        """By their paths within the section, whose own path is the prefix."""
        changes: dict[str, Any] = {}
        for name, value in vars(section).items():
            hints = hints_of(type(section), name)
            if isinstance(value, Section):
                inner = self._changes_in(value, f"{prefix}{name}.")
                changes |= {f"{name}.{path}": each for path, each in inner.items()}
            elif (scaled := self._value(value, hints, prefix + name)) != value:
                changes[name] = scaled
        return changes

    def _value(self, value: Any, hints: Hints, path: str) -> Any:
        if hints.unit in SCALED_UNITS and (factor := self._factors[hints.scales_as]) != 1:
            wanted = _rounded(factor * value)
            if wanted != (allowed := hints.clamped(wanted)):
                self.clamped.append(path)
            return allowed
        if hints.control == "rules":
            return tuple(map(self._rule, value))
        if isinstance(value, tuple) and value and isinstance(value[0], Section):
            return tuple(self._item(item, f"{path}.{place}.") for place, item in enumerate(value))
        return value

    def _item(self, item: Section, prefix: str) -> Section | dict[str, Any]:
        changes = self._changes_in(item, prefix)
        return dict(item) | changes if changes else item

    def _rule(self, text: str) -> str:
        rule = field_rule(text)
        if not isinstance(rule, Rule) or rule is NOWHERE or field_kind(rule.name).unit != "m":
            return text
        factor = self._factors["distance" if is_distance(rule.name) else "height"]
        return rule.with_bounds([_rounded(factor * bound) for _, bound in rule.bounds])


def sized_for(scale: Scale, item: Item) -> Item:
    """A new item of a list, with its lengths in proportion to a map of another scale."""
    factor = scale.tile_width / Scale().tile_width
    changes = Scaling(item, dict.fromkeys(get_args(LengthKind), factor)).changes
    return type(item)(**dict(item) | changes)


def _rounded(value: float) -> float:
    return float(f"{value:.{_DIGITS}g}")
