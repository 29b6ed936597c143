"""Attributes that are computed when first read."""

import functools
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar, cast, overload

Result = TypeVar("Result")

_locks: dict[tuple[int, str], threading.Lock] = {}


@contextmanager
def computing(instance: object, name: str) -> Iterator[None]:
    """Only one thread at a time computes this attribute of this object."""
    key = id(instance), name
    with _locks.setdefault(key, threading.Lock()):
        try:
            yield
        finally:
            _locks.pop(key, None)


class cached_property(functools.cached_property[Result]):  # noqa: N801, TID251
    """With a lock for each instance. Python 3.11 has one for them all, and 3.12 has none."""

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Result: ...
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | Result:
        if instance is None:
            return self
        results, name = vars(instance), str(self.attrname)
        with computing(instance, name):
            if name not in results:
                results[name] = self.func(instance)
        return cast(Result, results[name])
