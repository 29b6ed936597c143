"""Tells the browser what is going on while a frame is slow."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playground.app.state.connection import Connection
from playground.core.compiling import compiled
from playground.core.text import tr, use_language

REPORT_SECONDS = 0.3


class Progress:
    """One thread watches a run of frames, since starting one for each would slow a drag."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._lock = connection, threading.Lock()
        self._due: float | None = None
        self._is_watching = False

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """No report is sent once the block has ended."""
        with self._lock:
            self._due = time.monotonic() + REPORT_SECONDS
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(
                    target=self._watch, name="playground-progress", daemon=True
                ).start()
        try:
            yield
        finally:
            with self._lock:
                self._due = None

    def _watch(self) -> None:
        while True:
            with self._lock:
                if self._due is None:
                    self._is_watching = False
                    return
                if self._due <= (now := time.monotonic()):
                    self._report()
                    self._due = now + REPORT_SECONDS
                rest = self._due - now
            time.sleep(rest)

    def _report(self) -> None:
        with use_language(self._connection.language):
            text = tr("Building the map…")
            if compiled.is_busy:
                text = tr(
                    "Compiling the generators, first run only: step {step}", step=compiled.started
                )
        self._connection.send("progress", text=text)
