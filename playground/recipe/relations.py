"""What each layer of props goes by, the order of placing that follows, and circles."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from playground.core.text import tr
from playground.recipe.errors import with_suggestion
from playground.recipe.parameters import AnyRecipe
from playground.recipe.rules.fields import LAYER, field_kind
from playground.recipe.sections.props import Prop


class Round(IntEnum):
    """Layers are placed round by round, and within a round in the recipe's order."""

    FIRST = 0
    ON_TILES = 1
    """The resources of a map that is played on its tiles. They go by its table."""
    AFTER_STARTS = 2


def rounds_of(recipe: AnyRecipe) -> tuple[Round, ...]:
    return _rounds(recipe.props, recipe.layout.by_tile)


@lru_cache(maxsize=16)
def _rounds(props: tuple[Prop, ...], by_tile: bool) -> tuple[Round, ...]:
    """A layer waits for those that it measures from."""
    found: dict[str, Round] = {}
    for prop in props:
        own = Round.ON_TILES if by_tile and prop.value else Round.FIRST
        if prop.per_start or any(field_kind(name).follows_starts for name in prop.fields):
            own = Round.AFTER_STARTS
        found[prop.field] = max([own, *(found[name] for name in prop.fields if name in found)])
    return tuple(found.values())


@lru_cache(maxsize=16)
def references(props: tuple[Prop, ...]) -> tuple[tuple[int, ...], ...]:
    """For each layer, the numbers of those that it measures from."""
    numbers = {prop.field: number for number, prop in enumerate(props)}
    return tuple(tuple(numbers[name] for name in each.fields if name in numbers) for each in props)


def entrances_among_props(recipe: AnyRecipe) -> int:
    """The most that there can be, twins aside."""
    symmetry, count = recipe.layout.symmetry_in_tiles, 0
    for prop in (prop for prop in recipe.props if prop.is_entrance):
        found = prop.most and max(prop.most // symmetry.copies, 1)
        if prop.per_start:
            found = min(found, prop.per_start * symmetry.originals(recipe.players.count))
        count += len(prop.placed) + found
    return count


def check_relations(props: Sequence[Prop], by_tile: bool) -> None:
    by_field = {prop.field: prop for prop in props}
    for prop in props:
        for name in (each for each in prop.fields if each.startswith(LAYER)):
            if name not in by_field:
                fault = tr(
                    "{name} goes by {field}, but no layer has that name.",
                    name=repr(prop.name),
                    field=name,
                )
                raise ValueError(with_suggestion(fault, name, by_field))
    needs = _needs(props, by_tile)
    for number, prop in enumerate(props):
        if circle := _circle([prop.field], needs, set()):
            raise ValueError(_circle_fault(circle, by_field))
        wanted = {*prop.fields, *(needs["to_entrance"] if "to_entrance" in prop.fields else ())}
        if later := next((each for each in props[number:] if each.field in wanted), None):
            raise ValueError(
                tr(
                    "{name} goes by {other}, which comes later in the list. Move that before it.",
                    name=repr(prop.name),
                    other=repr(later.name),
                )
            )


def _needs(props: Sequence[Prop], by_tile: bool) -> dict[str, list[str]]:
    """For each layer and each thing that depends on layers, what must be known before it."""
    blockers = [prop.field for prop in props if prop.blocks_travel]
    needs = dict.fromkeys(("reachable", "to_start", "per_start", "layout.by_tile"), blockers)
    needs["to_entrance"] = [prop.field for prop in props if prop.is_entrance] + blockers
    for prop in props:
        others = {"per_start": prop.per_start, "layout.by_tile": by_tile and prop.value}
        needs[prop.field] = [*prop.fields, *filter(others.get, others)]
    return needs


def _circle(path: list[str], needs: dict[str, list[str]], seen: set[str]) -> list[str] | None:
    """A way on from the path's end that leads back to its start."""
    for name in needs.get(path[-1], ()):
        if name == path[0]:
            return [*path, name]
        if name not in seen:
            seen.add(name)
            if found := _circle([*path, name], needs, seen):
                return found
    return None


def _circle_fault(circle: list[str], by_field: dict[str, Prop]) -> str:
    names = (repr(by_field[each].name) if each in by_field else each for each in circle)
    sentences = [
        tr("These make a circle, as each waits for the next: {circle}.", circle=" → ".join(names))
    ]
    for cause, name in pairwise(circle):
        if cause not in by_field and by_field[name].blocks_travel:
            sentences.append(
                tr("That is because {name} blocks travel.", name=repr(by_field[name].name))
            )
    return " ".join(sentences)
