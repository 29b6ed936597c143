"""Attributes that are computed when first read."""

import functools
from typing import Any, Self, TypeVar, overload

Result = TypeVar("Result")


class cached_property(functools.cached_property[Result]):  # noqa: N801, TID251
    """As in Python 3.12. In 3.11 all instances share one lock, so a large map stalls the others."""

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Result: ...
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | Result:
        if instance is None:
            return self
        result: Result = vars(instance).setdefault(str(self.attrname), self.func(instance))
        return result
