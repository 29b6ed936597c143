"""Attributes that are computed on first use, and shared between equal inputs."""

from collections.abc import Callable, Hashable
from functools import cache
from itertools import filterfalse
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar, cast, overload

from playground.core.arrays import frozen
from playground.core.cache import bytes_in, remembered
from playground.core.cancelling import checkpoint
from playground.core.lazy import computing
from playground.core.progress import Wait, note_step

Result = TypeVar("Result")
Reader = Callable[[Any], Hashable]
"""Picks out a part of a recipe."""
_ALWAYS_KEPT = 2**22
"""In bytes."""
_getter = cache(attrgetter)


class Inputs:
    """A reader of several things: recipe paths, functions of the recipe, and stages' inputs."""

    def __init__(self, *sources: "str | Reader | Stage[Any]") -> None:
        self._readers: dict[Reader, None] = {}
        for source in sources:
            if isinstance(source, Stage):
                self._readers |= source.inputs._readers
            else:
                self._readers[_getter(source) if isinstance(source, str) else source] = None

    def __call__(self, recipe: Any) -> Hashable:
        """Stages share most of their readers, so the recipe's `memo` keeps what each one found."""
        found = recipe.memo
        for read in filterfalse(found.__contains__, self._readers):
            found[read] = read(recipe)
        return tuple(map(found.__getitem__, self._readers))


class Stage(Generic[Result]):
    """A method of an object whose `context` has a `recipe`, a `memory` and a `key`.

    It depends on the parts of the recipe that it declares, and on that key. Its result is frozen,
    because other objects get the same one.
    """

    def __init__(self, compute: Callable[[Any], Result], inputs: "Inputs", is_kept: bool) -> None:
        self._compute, self.inputs, self._is_kept = compute, inputs, is_kept
        self.__doc__ = compute.__doc__

    def key(self, recipe: Any) -> Hashable:
        """Equal for two recipes that give this stage the same inputs."""
        return self._compute.__qualname__, self.inputs(recipe)

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, holder: object, owner: type) -> Result: ...
    def __get__(self, holder: Any, owner: type) -> Self | Result:
        if holder is None:
            return self
        checkpoint()
        results, name = vars(holder), self._compute.__name__
        # Two threads may want it at once, and only the shared cache would make one wait.
        with computing(holder, name):
            result = results[name] if name in results else self._recalled(holder)
            # The cache may drop it, or never take one so large.
            if self._is_kept or bytes_in(result) <= _ALWAYS_KEPT:
                results[name] = result
        return cast(Result, result)

    def _recalled(self, holder: Any) -> Result:
        def compute() -> Result:
            with Wait("Making the map"):
                note_step(self._compute.__name__)
                return self._compute(holder)

        return recalled(holder.context, self.key(holder.context.recipe), compute)


def recalled(context: Any, key: Hashable, compute: Callable[[], Result]) -> Result:
    """The frozen result for this key, from the context's memory or else the shared cache."""
    key = key, context.key
    if context.memory is None:
        return cast(Result, remembered(key, lambda: frozen(compute())))
    if (result := context.memory.get(key)) is None:
        result = context.memory[key] = frozen(compute())
    return cast(Result, result)


def stage(
    *inputs: str | Reader | Stage[Any], keep: bool = True
) -> Callable[[Callable[[Any], Result]], Stage[Result]]:
    """Declare a stage by what it reads: recipe paths, functions of the recipe, earlier stages.

    Without `keep`, a large result lasts only while the cache holds it. That suits one that is
    read about once, and is quick to make again.
    """
    return lambda compute: Stage(compute, Inputs(*inputs), keep)
