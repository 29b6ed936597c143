"""One pool of threads for every kernel in the process."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from playground.core.cancelling import checkpoint

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

# Handing a band to another thread costs about as much as filling this many samples.
BAND_SAMPLES = 1 << 17
_TRIAL_ROWS = 8

Item = TypeVar("Item")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_pool = ThreadPoolExecutor(CORES, thread_name_prefix="playground-kernel")
_threads = ContextVar("threads", default=CORES)


@contextmanager
def limit_threads(count: int) -> Iterator[None]:
    """Run the generators called inside the block on at most `count` threads."""
    token = _threads.set(count)
    try:
        yield
    finally:
        _threads.reset(token)


def thread_count() -> int:
    """How many threads the caller may use."""
    return _threads.get()


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The work's result for each item, in order.

    The calling thread takes items too, so it never waits for a pool that is busy with another map.
    """
    results: list[Any] = [None] * len(items)
    waiting = iter(range(len(items)))

    def take_items() -> None:
        try:
            for number in waiting:
                checkpoint()
                results[number] = work(items[number])
        finally:
            deque(waiting, 0)  # After an error, no thread takes another.

    helpers = [
        _pool.submit(copy_context().run, take_items)
        for _ in range(min(_threads.get(), len(items)) - 1)
    ]
    try:
        take_items()
    finally:
        errors = [helper.exception() for helper in helpers if not helper.cancel()]
    for error in filter(None, errors):
        raise error
    return results


def together(*jobs: Callable[[], Any]) -> list[Any]:
    """Each job's result. They start in order, so put the longest first."""
    return in_parallel(lambda job: job(), jobs)


def in_bands(
    work: Callable[[int, int], Result], rows: int, columns: int, least: int = 1
) -> list[Result]:
    """Call `work(first, stop)` on bands of at least `least` rows that together cover all rows.

    The bands do not depend on the number of threads, so neither does the result.
    """
    height = max(least, BAND_SAMPLES // max(columns, 1), 1)
    return in_parallel(lambda first: work(first, min(first + height, rows)), range(0, rows, height))


def banded(function: Function) -> Function:
    """Run a NumPy function on bands of large arrays. Its temporaries then stay in the cache.

    The arrays that are passed by position are cut into bands, and those passed by name are not.
    Each row of the result may depend only on the same row of the arrays, and on rows after it if
    the result is shorter. The result is an array or a tuple of them.
    """

    @wraps(function)
    def run(*arguments: Any, **whole: Any) -> Any:
        arrays = [each for each in arguments if isinstance(each, np.ndarray) and each.ndim]
        rows, size = min(map(len, arrays), default=0), max((a.size for a in arrays), default=0)
        if size <= 2 * BAND_SAMPLES or rows <= _TRIAL_ROWS:
            return function(*arguments, **whole)

        def on_rows(first: int, left_out: int) -> Any:
            return function(*(_cut(each, first, left_out) for each in arguments), **whole)

        trial = on_rows(0, rows - _TRIAL_ROWS)
        length = len(_parts(trial)[0]) + rows - _TRIAL_ROWS
        results = tuple(np.empty((length, *part.shape[1:]), part.dtype) for part in _parts(trial))

        def fill(first: int, stop: int) -> None:
            for result, part in zip(results, _parts(on_rows(first, length - stop)), strict=True):
                result[first:stop] = part

        in_bands(fill, length, size // rows)
        return results if isinstance(trial, tuple) else results[0]

    return cast(Function, run)


def _cut(argument: object, first: int, left_out: int) -> object:
    if isinstance(argument, np.ndarray) and argument.ndim:
        return argument[first : len(argument) - left_out]
    return argument


def _parts(result: Any) -> tuple[np.ndarray, ...]:
    return result if isinstance(result, tuple) else (result,)
