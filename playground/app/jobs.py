"""Long work beside the live map: on a thread, since all pages share one loop."""

import logging
import threading
from collections.abc import Callable

from playground.app.board import Board
from playground.core.cancelling import cancelled_by, checkpoint

_log = logging.getLogger(__name__)


class Job:
    """One piece of work at a time. Starting the next cancels the last, and waits for it."""

    def __init__(self, board: Board, status: str) -> None:
        """`status` names the line of text that shows why a piece of work failed."""
        self._board, self._status = board, status
        self._cancelled, self._running = threading.Event(), threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._running.locked()

    def start(self, work: Callable[[], None]) -> None:
        self.cancel()
        self._cancelled = self._board.new_signal()
        threading.Thread(
            target=self._run, args=(work, self._cancelled), name="playground-job", daemon=True
        ).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[], None], cancelled: threading.Event) -> None:
        with self._running, cancelled_by(cancelled):
            try:
                checkpoint()
                work()
            except ValueError as error:
                self._board.show({self._status: {"text": str(error), "problem": True}})
            except Exception as error:
                _log.exception("A job failed")
                self._board.show(
                    {self._status: {"text": f"This failed: {error!r}.", "problem": True}}
                )
