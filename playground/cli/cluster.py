"""The workers that --scheduler names."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager


@contextmanager
def executor_at(scheduler: str | None) -> Iterator[Executor | None]:
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ValueError(
            '--scheduler needs Dask: in the clone, run pip install ".[cluster]".'
        ) from None
    with Client(scheduler, timeout=10) as client:
        yield client.get_executor(pure=False)
