"""The process-wide LRU cache of stage results, shared by every page and notebook cell."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

BUDGET = 2**30
# Charged per entry for its key and its objects, so that tiny results cannot pile up unbounded.
_OVERHEAD = 8192
# The share of the budget that entries may fill. The rest allows for heap fragmentation.
_USABLE_SHARE = 0.85

Result = TypeVar("Result")


def bytes_in(value: object) -> int:
    """Of its arrays, also inside tuples and dataclasses."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, tuple):
        return sum(map(bytes_in, value))
    names = getattr(value, "__dataclass_fields__", ())
    return sum([bytes_in(getattr(value, name)) for name in names])


_results: LRUCache[Hashable, Any] = LRUCache(
    _USABLE_SHARE * BUDGET,
    getsizeof=lambda value: _OVERHEAD + bytes_in(value),
)
_condition = threading.Condition()


def remembered(key: Hashable, compute: Callable[[], Result]) -> Result:
    """The result stored under this key, computed once however many threads ask at a time."""
    return cast(Result, _remembered(key, compute))


# A key is hashed many times, and `hashkey` caches its hash.
@cached(_results, key=lambda key, _compute: hashkey(key), condition=_condition)
def _remembered(_key: Hashable, compute: Callable[[], object]) -> object:
    return compute()


def forget_stages() -> None:
    """Empty the cache."""
    with _condition:
        _results.clear()
