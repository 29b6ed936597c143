"""Threads that work ahead of the one that reports an export's progress."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from playground.core.cancelling import checkpoint, worker_context
from playground.core.threads import thread_count

# Each holds a file or a picture in memory, and more would mostly wait for the GIL.
_MOST_WORKERS = 4

Result = TypeVar("Result")


@contextmanager
def workers(most: int = _MOST_WORKERS) -> Iterator[Callable[[Callable[[], Any]], Future[Any]]]:
    """Gives a function that queues a job. None is still running once the block is left."""
    pool = ThreadPoolExecutor(min(most, _MOST_WORKERS, thread_count()), "playground-export")
    left = threading.Event()
    try:
        yield lambda job: pool.submit(worker_context(left).run, job)
    finally:
        left.set()
        pool.shutdown(cancel_futures=True)


def results_of(jobs: Iterable[Callable[[], Result]], ahead: int) -> Iterator[Result]:
    """In order. At most `ahead` jobs are queued beyond the one whose result is next."""
    waiting: deque[Future[Result]] = deque()
    with workers() as start:
        for job in jobs:
            waiting.append(start(job))
            if len(waiting) > ahead:
                checkpoint()
                yield waiting.popleft().result()
        while waiting:
            checkpoint()
            yield waiting.popleft().result()
