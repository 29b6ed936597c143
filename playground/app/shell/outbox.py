"""Callbacks from any thread, run in order where Panel's objects may be changed."""

import logging
import threading
from collections import deque
from collections.abc import Callable

Callback = Callable[[], object]

_log = logging.getLogger(__name__)


class Outbox:
    """Bokeh can lose a callback that is scheduled while another runs, so those are queued here."""

    def __init__(self, call_soon: Callable[[Callback], None]) -> None:
        self._call_soon, self._lock, self._is_running = call_soon, threading.Lock(), False
        self._waiting: deque[Callback] = deque()

    def add(self, callback: Callback) -> None:
        with self._lock:
            self._waiting.append(callback)
            if self._is_running:
                return
        self._call_soon(self._run)

    def _run(self) -> None:
        while callback := self._next():
            try:
                callback()
            except Exception:
                _log.exception("The page could not be changed")

    def _next(self) -> Callback | None:
        with self._lock:
            self._is_running = bool(self._waiting)
            return self._waiting.popleft() if self._is_running else None
