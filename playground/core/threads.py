"""One pool of threads for every kernel in the process."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context

from playground.core.cancelling import checkpoint

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

# Handing a band to another thread costs about as much as filling this many samples.
BAND_SAMPLES = 1 << 17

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


def in_bands(work: Callable[[int, int], object], rows: int, columns: int, least: int = 1) -> None:
    """Call `work(first, stop)` on bands of at least `least` rows that together cover all rows.

    The bands do not depend on the number of threads, so neither does the result. The calling thread
    works on bands too, so it never waits for a pool that is busy with another map.
    """
    height = max(least, BAND_SAMPLES // max(columns, 1), 1)
    firsts = range(0, rows, height)
    waiting = iter(firsts)

    def take_bands() -> None:
        for first in waiting:
            checkpoint()
            work(first, min(first + height, rows))

    helpers = [
        _pool.submit(copy_context().run, take_bands)
        for _ in range(min(_threads.get(), len(firsts)) - 1)
    ]
    take_bands()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
