"""The fields that a map has, and the rules that choose ground by them."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from playground.core.checks import one_of
from playground.core.text import marked, tr
from playground.recipe.errors import with_suggestion
from playground.recipe.parameters import ExplainedError, parameter
from playground.recipe.rules.parsing import (
    LONGEST_RULE,
    SIGN_LETTERS,
    Rule,
    check_agreement,
    checked_rule,
    contradiction,
    parse_rule,
    split_rules,
)
from playground.recipe.rules.units import Measure

MAX_RULES = 20
# It separates the names in a rule about biomes.
OR = "or"
AREA = "landforms."
"""Before a landform's name, it makes the field of that landform's area."""
LAYER = "to."
"""Before the name of a layer of props, it makes the field of the distance to those."""
SHORES = "to_sea", "to_fresh_water"
FINE_CELLS = 2
"""A rule about a distance is *fine* if it has a bound, or leaves a band, of fewer cells."""


class FieldKind(NamedTuple):
    label: str
    unit: str
    follows_biomes: bool = False
    """It follows from the biomes, so their own rules cannot use it."""
    follows_starts: bool = False


FIELDS = {
    "height": FieldKind(marked("Height"), "m"),
    "slope": FieldKind(marked("Slope"), "°"),
    "prominence": FieldKind(marked("Prominence"), "m"),
    "depth": FieldKind(marked("Water depth"), "m"),
    "temperature": FieldKind(marked("Temperature"), "°C"),
    "rain": FieldKind(marked("Rain"), "×"),
    "moisture": FieldKind(marked("Moisture"), ""),
    "biome": FieldKind(marked("Biomes"), "", follows_biomes=True),
    "forest": FieldKind(marked("Forest"), "", follows_biomes=True),
    "to_sea": FieldKind(marked("To the sea"), "m"),
    "to_fresh_water": FieldKind(marked("To fresh water"), "m"),
    "to_road": FieldKind(marked("To a road"), "m", follows_biomes=True),
    "to_town": FieldKind(marked("To a town"), "m", follows_biomes=True),
    "to_wood_edge": FieldKind(marked("To a wood’s edge"), "m", follows_biomes=True),
    "to_ruin": FieldKind(marked("To a ruin"), "m", follows_biomes=True),
    "reachable": FieldKind(marked("Reachable"), "", follows_biomes=True, follows_starts=True),
    "to_start": FieldKind(marked("To a start"), "m", follows_biomes=True, follows_starts=True),
    "to_entrance": FieldKind(
        marked("To an entrance"), "m", follows_biomes=True, follows_starts=True
    ),
}
# Moisture passes 1 by fresh water.
_SHARES = {"forest": Measure(is_share=True, most=1), "moisture": Measure(is_share=True, most=3)}
NOWHERE = Rule("nowhere", "height", (("<", -1e30),))
"""A rule that never holds, for a layer that is only painted or placed by hand."""
_REACHABLE = {"reachable": ">", "not reachable": "<"}
_ABOUT_BIOMES = re.compile(r"biome ?(==?|!=|≠) ?(.+)", re.IGNORECASE)
# An "and" is part of a biome's name if it is between quotes, or if no comparison follows it.
_IN_A_NAME = f'"[^"]*"| and (?!(not )?reachable( and |$))(?=[^{SIGN_LETTERS}]*( and |$))'


@dataclass(frozen=True)
class BiomeRule:
    """Such as `biome == steppe or desert`."""

    text: str
    wanted: str
    is_negated: bool
    name = "biome"

    def numbers(self, biomes: Sequence[str]) -> list[int]:
        """The indices, among these biomes, of those that the rule names."""
        places = {name.casefold(): number for number, name in enumerate(biomes)}
        whole = self.wanted.casefold()
        names = [whole] if whole in places else whole.split(f" {OR} ")
        numbers = [places.get(name, places.get(name.strip("\"'"))) for name in names]
        if None in numbers:
            name = names[numbers.index(None)]
            fault = tr("There is no biome {name}.", name=reprlib.repr(name))
            raise ExplainedError(with_suggestion(fault, name, biomes))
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
    if text.lower() == NOWHERE.text:
        return NOWHERE
    if sign := _REACHABLE.get(text.lower()):
        return Rule(text, "reachable", ((sign, 0.5),))
    if rule := biome_rule(text):
        return rule
    name, limits = parse_rule(text, "slope >= 25, 5 < temperature < 20, biome == steppe")
    name = known_field(name.lower())
    if name == "biome":
        raise ValueError(tr("A biome is no number. Write its name, as in biome == steppe."))
    return checked_rule(text, name, limits, _measure(name))


def field_kind(name: str) -> FieldKind:
    if name.startswith(LAYER):
        return FieldKind(name, "m", follows_biomes=True)
    return FieldKind(name, "") if name.startswith(AREA) else FIELDS[name]


def _measure(name: str) -> Measure:
    if name.startswith(AREA):
        return Measure(is_share=True, most=1)
    return _SHARES.get(name) or Measure(field_kind(name).unit)


def biome_rule(text: str) -> BiomeRule | None:
    text = " ".join(text.split())
    match = _ABOUT_BIOMES.fullmatch(text) if len(text) <= LONGEST_RULE else None
    return match and BiomeRule(text, match[2], "=" not in match[1][0])


def rules_in(line: str) -> list[str]:
    """
    >>> rules_in("biome == salt and sand and slope < 20°")
    ['biome == salt and sand', 'slope < 20°']
    """
    return split_rules(line[: MAX_RULES * LONGEST_RULE + 1], _IN_A_NAME)


def check_together(rules: Iterable[FieldRule]) -> None:
    """Refuses bounds that contradict each other, unless the rules say that they hold nowhere."""
    bounded = [rule for rule in rules if isinstance(rule, Rule)]
    if NOWHERE not in bounded:
        for name in dict.fromkeys(rule.name for rule in bounded):
            check_agreement([rule for rule in bounded if rule.name == name])


def check_biome_rules(rules: Sequence[FieldRule], biomes: Sequence[str]) -> None:
    """Refuses rules that name an unknown biome, or that together allow no biome."""
    about = [rule for rule in rules if isinstance(rule, BiomeRule)]
    # One more stands for ground that has no biome.
    left = set(range(len(biomes) + 1))
    for rule in about:
        named = set(rule.numbers(biomes))
        left = left - named if rule.is_negated else left & named
    if not left and NOWHERE not in rules:
        advice = tr("For either of two biomes, write biome == steppe or desert.")
        raise ValueError(f"{contradiction([rule.text for rule in about])} {advice}")


def known_field(name: str) -> str:
    if name not in FIELDS and not name.startswith((AREA, LAYER)):
        fault = tr("There is no field {name}.", name=reprlib.repr(name))
        # Such as distance_to_sea, or water.
        alike = [each for each in FIELDS if name and (each in name or name in each)]
        text = with_suggestion(fault, name, alike or FIELDS, 0 if alike else 0.6)
        listed = tr(
            "It must be {allowed}.", allowed=one_of([*FIELDS, f"{LAYER}NAME", f"{AREA}NAME"])
        )
        raise ValueError(f"{fault} {listed}" if text == fault else text)
    return name


def is_distance(name: str) -> bool:
    return name.startswith(("to_", LAYER))


def asks_for_water(rules: Iterable[FieldRule]) -> bool:
    """Whether any rule is about the depth, or requires a distance of 0 from water."""
    return any(
        rule.name == "depth"
        or (
            isinstance(rule, Rule)
            and rule.name in SHORES
            and not {("==", 0), ("<=", 0)}.isdisjoint(rule.bounds)
        )
        for rule in rules
    )


def _checked(given: object) -> object:
    """Splits text into single rules, at line breaks and at each `and`, and checks them.

    Anything but text or a list of text is left for Pydantic to refuse.
    """
    texts = given.splitlines() if isinstance(given, str) else given
    if not (isinstance(texts, list | tuple) and all(isinstance(each, str) for each in texts)):
        return given
    texts = [each for line in texts if line.strip() for each in rules_in(line.strip())]
    if len(texts) > MAX_RULES:
        raise ExplainedError(
            tr(
                "There are {count:,} rules, but the limit is {limit}.",
                count=len(texts),
                limit=MAX_RULES,
            )
        )
    try:
        rules = [field_rule(each[: LONGEST_RULE + 1]) for each in texts]
        check_together(rules)
    except ValueError as error:
        raise ExplainedError(str(error)) from None
    return tuple(rule.text for rule in rules)


Rules = Annotated[tuple[str, ...], BeforeValidator(_checked)]


def rules_parameter(description: str, fields: Iterable[str]) -> Any:
    return parameter(
        (),
        "Rules",
        description,
        allowed=f"up to {MAX_RULES} rules such as slope >= 25, over {', '.join(fields)}",
        control="rules",
    )
