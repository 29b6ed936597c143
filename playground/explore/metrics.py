"""Measuring a world, by built-in metrics and a user's own."""

import inspect
import reprlib
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar, overload

from playground.core.checks import refusal
from playground.core.progress import announced
from playground.core.text import tr
from playground.explore.catalogue import METRICS, Metric, values_of
from playground.explore.definitions import DEFINITIONS, FAMILIES, Function
from playground.recipe.errors import with_suggestion
from playground.recipe.model import Recipe, parameters
from playground.world import World, as_world

Wanted = Iterable[str | Function | Metric] | Mapping[str, Function] | str | Function | None
"""Names, groups such as "dungeon", and functions of a world; or functions by name."""
Measuring = TypeVar("Measuring", bound=Function)

_GROUPS = {*FAMILIES, *(name.partition(".")[0] for name in DEFINITIONS)}


@announced("Measuring the map")
def measure(world: World, metrics: Wanted = None) -> dict[str, float]:
    """The world's metrics by name: all of `METRICS` and its props' counts, or those asked for.

    If a function of your own fails, its value is NaN, with a warning. If all fail, it raises.

    >>> from playground import generate
    >>> measure(generate(), ["dungeon.boss_distance"])
    {'dungeon.boss_distance': 8}
    """
    world = as_world(world)
    chosen = choose(metrics, world.recipe)
    values, errors = values_of(chosen, world)
    if len(errors) == len(chosen):
        raise errors[0]
    for error in errors:
        warnings.warn(str(error), stacklevel=3)
    return {
        metric.name: int(value) if metric.is_whole and value.is_integer() else value
        for metric, value in zip(chosen, values, strict=True)
    }


@overload
def metric(function: Measuring, /) -> Measuring: ...
@overload
def metric(*, unit: str = ..., name: str | None = ...) -> Callable[[Measuring], Measuring]: ...
def metric(
    function: Measuring | None = None, /, *, unit: str = "", name: str | None = None
) -> Measuring | Callable[[Measuring], Measuring]:
    """Enter a function of a world in `METRICS`, so that rules, sweeps and the app know its name."""

    def define(function: Measuring) -> Measuring:
        own = str(name or getattr(function, "__name__", ""))
        if not own.isidentifier() or own in _GROUPS:
            allowed = tr("letters, digits and underscores, and no group such as terrain")
            raise refusal(tr("A metric's name"), own, allowed)
        description = (inspect.getdoc(function) or "").partition("\n")[0]
        METRICS.define(
            own, replace(_custom_metric(own, function), unit=unit, description=description)
        )
        return function

    return define if function is None else define(function)


def metrics_of(recipe: Recipe) -> dict[str, Metric]:
    """`METRICS`, and one for each of the recipe's props and biomes."""
    names = [f"props.{prop.name}" for prop in recipe.layers]
    names += [f"biomes.{name}" for name in recipe.biome_names]
    return {name: METRICS[name] for name in (*METRICS, *names)}


def choose(wanted: Wanted, recipe: Recipe) -> tuple[Metric, ...]:
    known = metrics_of(recipe)
    if wanted is None:
        return tuple(metric for name, metric in known.items() if not name.startswith("biomes."))
    if isinstance(wanted, Mapping):
        found = [_custom_metric(name, function) for name, function in wanted.items()]
    else:
        found = [
            metric
            for each in ([wanted] if isinstance(wanted, str) or callable(wanted) else wanted)
            for metric in _find(each, known)
        ]
    chosen = tuple(dict.fromkeys(found))
    if len({metric.name for metric in chosen}) < len(chosen):
        raise ValueError(tr("Two metrics have the same name. Give functions as {name: function}."))
    if not chosen:
        raise refusal("metrics", wanted, tr("at least one metric"))
    return chosen


def _find(wanted: object, known: Mapping[str, Metric]) -> list[Metric]:
    if isinstance(wanted, Metric):
        return [wanted]
    if callable(wanted):
        listed = [metric for metric in known.values() if metric.function is wanted]
        return listed or [_custom_metric(getattr(wanted, "__name__", "function"), wanted)]
    found = [metric for name, metric in known.items() if wanted in (name, name.partition(".")[0])]
    if not found:
        fault = tr("There is no metric {name}.", name=reprlib.repr(wanted))
        raise ValueError(with_suggestion(fault, wanted, known, cutoff=0.5))
    return found


def _custom_metric(name: str, function: Function) -> Metric:
    if not callable(function):
        raise refusal(tr("The metric {name}", name=name), function, tr("a function of a world"))
    if name in parameters() or name in ("error", "recipe"):
        raise ValueError(
            tr(
                "A metric cannot be named {name}, which a table needs for something else.",
                name=name,
            )
        )
    return Metric(name, "", "", function)
