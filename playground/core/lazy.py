"""Attributes that are computed when first read."""

import functools
import threading
from typing import Any, Self, TypeVar, cast, overload

Result = TypeVar("Result")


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
        with results.setdefault(f"{name} lock", threading.Lock()):
            try:
                if name not in results:
                    results[name] = self.func(instance)
            finally:
                results.pop(f"{name} lock", None)
        return cast(Result, results[name])
