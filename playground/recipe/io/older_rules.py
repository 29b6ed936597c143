"""Rewrites rules that format 2 accepted and that are now refused, so that they mean the same."""

from collections.abc import Iterator, Sequence

from playground.recipe.rules.fields import (
    NOWHERE,
    BiomeRule,
    biome_rule,
    check_biome_rules,
    check_together,
    field_rule,
    rules_in,
)
from playground.recipe.rules.parsing import Limit, parse_rule


def from_format_2(texts: Sequence[str], biomes: Sequence[str]) -> list[str]:
    """Raises `ValueError` if format 2 refused them too."""
    lines = [line for text in texts if text.strip() for line in _accepted(text)]
    rules = list(map(field_rule, lines))
    for rule in rules:
        if isinstance(rule, BiomeRule):
            rule.numbers(biomes)
    try:
        check_together(rules)
        check_biome_rules(rules, biomes)
    except ValueError:
        lines.append(NOWHERE.text)
    return lines


def _accepted(text: str) -> Iterator[str]:
    if rule := biome_rule(text):
        is_whole = len(rules_in(text)) == 1
        yield text if is_whole else f'biome {"!=" if rule.is_negated else "=="} "{rule.wanted}"'
    elif _is_rule(text):
        yield text
    else:
        name, limits = parse_rule(text, "")
        yield from (_bound(name, limit) for limit in limits)


def _bound(name: str, limit: Limit) -> str:
    if limit.unit not in ("", "%"):
        raise ValueError(limit.unit)
    value = limit.number / 100 if limit.unit else limit.number
    plain = f"{name} {limit.sign} {str(value).removesuffix('.0')}"
    # A share above 1 is accepted only as a percentage.
    return plain if _is_rule(plain) else f"{name} {limit.sign} {min(100 * value, 1e300):.15g}%"


def _is_rule(text: str) -> bool:
    try:
        field_rule(text)
    except ValueError:
        return False
    return True
