"""Cooperative cancellation. A kernel cannot be interrupted, so work stops between kernels."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar, copy_context

_signals: ContextVar[tuple[threading.Event, ...]] = ContextVar("signals", default=())


class _Cancelled(BaseException):
    """Not an `Exception`, so that handlers of failed maps do not catch it."""


@contextmanager
def cancelled_by(signal: threading.Event) -> Iterator[None]:
    """Once the signal is set, the block is left at its next `checkpoint`."""
    token = _signals.set((signal,))
    try:
        with suppress(_Cancelled):
            yield
    finally:
        _signals.reset(token)


def worker_context(signal: threading.Event) -> Context:
    """A context for a worker thread, which is cancelled by this signal or with its caller."""
    context = copy_context()
    context.run(_signals.set, (*_signals.get(), signal))
    return context


def checkpoint() -> None:
    for signal in _signals.get():
        if signal.is_set():
            raise _Cancelled
