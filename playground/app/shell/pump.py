"""Sends frames no faster than the browser shows them, and always draws the last."""

import logging
import math
import threading
import time
from collections.abc import Callable

from playground.app.shell.turns import Turns
from playground.core.threads import CORES

# A frame that is never acknowledged, as in a hidden tab, holds the next one up this long.
ACKNOWLEDGE_SECONDS = 2.0
REST_SECONDS = 0.18

_turns = Turns(CORES, seconds=0.3)
_log = logging.getLogger(__name__)


class Pump:
    """One job runs and one waits: requests made meanwhile merge into the next frame.

    `draw(draft)` gives a function that sends the frame, or None if it gave up, so the next is drawn
    while the browser shows the last. A change gets a quick draft, and the full picture follows once
    things are at rest. The thread lives only while there is work, so it keeps no closed page alive.
    """

    def __init__(self, draw: Callable[[bool], Callable[[], None] | None]) -> None:
        self._draw = draw
        self._condition = threading.Condition()
        self.requests = 0
        self._running = self._dirty = False
        self._rest_until = self._unacknowledged_until = 0.0
        self._silent_since = math.inf

    @property
    def is_unanswered(self) -> bool:
        """Whether the browser has let a frame go unacknowledged, and has not caught up since."""
        return time.monotonic() - self._silent_since > ACKNOWLEDGE_SECONDS

    def request(self, *, more_to_come: bool = False) -> None:
        """Ask for a frame. In mid-gesture the full picture waits for a pause."""
        with self._condition:
            self._dirty, self.requests = True, self.requests + 1
            self._rest_until = time.monotonic() + REST_SECONDS if more_to_come else 0
            self._condition.notify()
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="playground-pump", daemon=True).start()

    def acknowledge(self) -> None:
        """The browser has shown the last frame."""
        with self._condition:
            self._unacknowledged_until, self._silent_since = 0, math.inf
            self._condition.notify()

    def _run(self) -> None:
        draft: bool | None = False
        while (draft := self._next_frame(after_draft=bool(draft))) is not None:
            try:
                with _turns.take():
                    # Changes that came during the wait are in this frame.
                    with self._condition:
                        draft, self._dirty = draft or self._dirty, False
                    send = self._draw(draft)
                if send:
                    self._wait_for_browser()
                    send()
            except Exception:
                _log.exception("A frame was lost")
                self.acknowledge()

    def _wait_for_browser(self) -> None:
        with self._condition:
            while (patience := self._unacknowledged_until - time.monotonic()) > 0:
                self._condition.wait(patience)
            self._unacknowledged_until = time.monotonic() + ACKNOWLEDGE_SECONDS
            self._silent_since = min(self._silent_since, time.monotonic())

    def _next_frame(self, after_draft: bool) -> bool | None:
        """Wait until a frame is due. True for a draft, False for the full one, None for none."""
        with self._condition:
            while after_draft and not self._dirty:
                # The full picture is not started until the draft is shown, which it would delay.
                if (
                    rest := max(self._rest_until, self._unacknowledged_until) - time.monotonic()
                ) <= 0:
                    break
                self._condition.wait(rest)
            draft, self._dirty = self._dirty, False
            self._running = draft or after_draft
            return draft if self._running else None
