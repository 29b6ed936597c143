"""Long work beside the live map: on a thread, since all pages share one loop."""

import logging
import threading
from collections.abc import Callable

from playground.app.state.connection import Connection
from playground.app.state.labels import in_words
from playground.core.cancelling import cancelled_by, checkpoint
from playground.core.text import tr, use_language

_log = logging.getLogger(__name__)


class Job:
    """One piece of work at a time. Starting the next cancels the last, and waits for it."""

    def __init__(self, connection: Connection, status: str) -> None:
        """`status` names the line of text that shows why a piece of work failed."""
        self._connection, self._status = connection, status
        self._cancelled, self._running = threading.Event(), threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._running.locked()

    def start(self, work: Callable[[], None]) -> None:
        self.cancel()
        self._cancelled = self._connection.lifetime.new_signal()
        threading.Thread(
            target=self._run, args=(work, self._cancelled), name="playground-job", daemon=True
        ).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[], None], cancelled: threading.Event) -> None:
        with self._running, cancelled_by(cancelled), use_language(self._connection.language):
            try:
                checkpoint()
                work()
            except ValueError as error:
                self._fail(in_words(error))
            except Exception as error:
                _log.exception("A job failed")
                self._fail(tr("This failed: {error!r}.", error=error))

    def _fail(self, text: str) -> None:
        self._connection.show({self._status: {"text": text, "problem": True}})
