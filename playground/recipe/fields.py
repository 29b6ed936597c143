"""The fields that a map has, and the rules that choose ground by them."""

import difflib
import re
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeGuard

from pydantic import BeforeValidator

from playground.core.checks import one_of
from playground.core.text import marked, tr
from playground.recipe.parameters import ExplainedError, parameter
from playground.recipe.rules import LONGEST_RULE, Rule, parse_rule

MAX_RULES = 8
# A space on each side of it parts the names in a rule about biomes.
OR = "or"


class FieldKind(NamedTuple):
    label: str
    unit: str
    is_late: bool = False
    """It follows from the biomes, so their own rules cannot use it."""


FIELDS = {
    "height": FieldKind(marked("Height"), "m"),
    "slope": FieldKind(marked("Slope"), "°"),
    "depth": FieldKind(marked("Water depth"), "m"),
    "temperature": FieldKind(marked("Temperature"), "°C"),
    "rain": FieldKind(marked("Rain"), "×"),
    "moisture": FieldKind(marked("Moisture"), ""),
    "biome": FieldKind(marked("Biomes"), "", is_late=True),
    "forest": FieldKind(marked("Forest"), "", is_late=True),
    "to_sea": FieldKind(marked("To the sea"), "m"),
    "to_fresh_water": FieldKind(marked("To fresh water"), "m"),
    "to_road": FieldKind(marked("To a road"), "m", is_late=True),
    "to_town": FieldKind(marked("To a town"), "m", is_late=True),
    "to_wood_edge": FieldKind(marked("To a wood’s edge"), "m", is_late=True),
}
_ABOUT_BIOMES = re.compile(r"biome ?(==?|!=|≠) ?(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class BiomeRule:
    """Such as `biome == steppe or desert`."""

    text: str
    wanted: str
    is_negated: bool
    name = "biome"

    def numbers(self, biomes: Sequence[str]) -> list[int]:
        """Those that it names, by their places among these names."""
        places = {name.casefold(): number for number, name in enumerate(biomes)}
        whole = self.wanted.casefold()
        names = [whole] if whole in places else whole.split(f" {OR} ")
        numbers = [places.get(name, places.get(name.strip("\"'"))) for name in names]
        if None in numbers:
            name = names[numbers.index(None)]
            fault = tr("There is no biome {name}.", name=reprlib.repr(name))
            raise ExplainedError(" ".join([fault, *_suggestion(name, biomes)]))
        return [number for number in numbers if number is not None]


FieldRule = Rule | BiomeRule


@lru_cache(maxsize=1024)
def field_rule(text: str) -> FieldRule:
    """
    >>> field_rule("slop > 25")
    Traceback (most recent call last):
    ValueError: There is no field 'slop'. Did you mean slope?
    """
    text = " ".join(text.split())
    if len(text) <= LONGEST_RULE and (match := _ABOUT_BIOMES.fullmatch(text)):
        return BiomeRule(text, match[2], "=" not in match[1][0])
    rule = parse_rule(text, "slope >= 25, 5 < temperature < 20, biome == steppe")
    name = known_field(rule.name.lower())
    if name == "biome":
        raise ValueError(tr("A biome is no number. Write its name, as in biome == steppe."))
    return Rule(rule.text, name, rule.bounds)


def known_field(name: str) -> str:
    if name not in FIELDS:
        fault = tr("There is no field {name}.", name=reprlib.repr(name))
        # Such as distance_to_sea, or water.
        alike = [each for each in FIELDS if name and (each in name or name in each)]
        advice = _suggestion(name, alike, 0) or _suggestion(name, FIELDS)
        listed = tr("It must be {allowed}.", allowed=one_of(FIELDS))
        raise ValueError(" ".join([fault, *(advice or [listed])]))
    return name


def is_distance(rule: FieldRule) -> TypeGuard[Rule]:
    return rule.name.startswith("to_")


def asks_for_water(rules: Iterable[FieldRule]) -> bool:
    """Whether one is about the depth, or leaves no distance from the water."""
    return any(
        rule.name == "depth"
        or (
            isinstance(rule, Rule)
            and rule.name in ("to_sea", "to_fresh_water")
            and not {("==", 0), ("<=", 0)}.isdisjoint(rule.bounds)
        )
        for rule in rules
    )


def _suggestion(name: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    nearest = difflib.get_close_matches(name[:100], list(names), n=1, cutoff=cutoff)
    return [tr("Did you mean {name}?", name=each) for each in nearest]


def _checked(given: object) -> object:
    """Text is a rule on each line. What is no list of text is left for the type to refuse."""
    texts = given.splitlines() if isinstance(given, str) else given
    if not (isinstance(texts, list | tuple) and all(isinstance(each, str) for each in texts)):
        return given
    texts = [each for each in texts if each.strip()]
    if len(texts) > MAX_RULES:
        raise ExplainedError(
            tr(
                "There are {count:,} rules, but the limit is {limit}.",
                count=len(texts),
                limit=MAX_RULES,
            )
        )
    try:
        return tuple(field_rule(each[: LONGEST_RULE + 1]).text for each in texts)
    except ValueError as error:
        raise ExplainedError(str(error)) from None


Rules = Annotated[tuple[str, ...], BeforeValidator(_checked)]


def rules_parameter(description: str, fields: Iterable[str]) -> Any:
    return parameter(
        (),
        "Rules",
        description,
        allowed=f"up to {MAX_RULES} rules such as slope >= 25, over {', '.join(fields)}",
        control="rules",
    )
