"""Sends frames no faster than the browser shows them, and always draws the last."""

import logging
import math
import threading
import time
from collections.abc import Callable
from enum import Enum, auto

from playground.app.shell.semaphore import FairSemaphore
from playground.core.threads import CORES

# A frame that is never acknowledged, as in a hidden tab, holds the next one up this long.
ACKNOWLEDGE_SECONDS = 2.0


class Step(Enum):
    """The frames that follow a change, in order."""

    QUICK = auto()
    DRAFT = auto()
    SHARP = auto()
    FULL = auto()
    LATE = auto()


# How long a drag must pause for each. A change that is no drag skips DRAFT.
_PAUSES = {Step.DRAFT: 0.09, Step.SHARP: 0.3, Step.FULL: 0, Step.LATE: 0}

_draw_slots = FairSemaphore(CORES, seconds=0.3)
_log = logging.getLogger(__name__)


class Pump:
    """One job runs and one waits: requests made meanwhile merge into the next frame.

    `draw(step)` gives a function that sends the frame, or None if there is none, so the next is
    drawn while the browser shows the last. The thread lives only while there is work, so it keeps
    no closed page alive.
    """

    def __init__(self, draw: Callable[[Step], Callable[[], None] | None]) -> None:
        self._draw = draw
        self._condition = threading.Condition()
        self.requests, self._first = 0, Step.QUICK
        self._running = self._dirty = self.more_to_come = False
        self._requested_at = self._unacknowledged_until = 0.0
        self._silent_since = math.inf

    @property
    def is_unanswered(self) -> bool:
        """Whether the browser has let a frame go unacknowledged, and has not caught up since."""
        return time.monotonic() - self._silent_since > ACKNOWLEDGE_SECONDS

    def request(self, *, more_to_come: bool = False, first: Step = Step.QUICK) -> None:
        """Ask for frames from this step on. They wait for a pause only if more is to come."""
        with self._condition:
            self._dirty, self._first, self.requests = True, first, self.requests + 1
            self._requested_at, self.more_to_come = time.monotonic(), more_to_come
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
        step: Step | None = Step.LATE
        while step and (step := self._next_step(step)):
            try:
                with _draw_slots.take():
                    # Changes that came during the wait are in this frame.
                    with self._condition:
                        step, self._dirty = self._first if self._dirty else step, False
                        # While other pages wait, one full frame is better than two steps.
                        is_final = step is Step.QUICK and not self.more_to_come
                        if (is_final or step is Step.SHARP) and _draw_slots.is_crowded:
                            step = Step.FULL
                    send = self._draw(step)
                if send:
                    self._wait_for_browser()
                    send()
            except Exception:
                _log.exception("A frame was lost")
                self.acknowledge()

    def _wait_for_browser(self) -> None:
        with self._condition:
            while (timeout := self._unacknowledged_until - time.monotonic()) > 0:
                self._condition.wait(timeout)
            self._unacknowledged_until = time.monotonic() + ACKNOWLEDGE_SECONDS
            self._silent_since = min(self._silent_since, time.monotonic())

    def _next_step(self, last: Step) -> Step | None:
        """Wait until a frame is due, if any will be."""
        with self._condition:
            while last is not Step.LATE and not self._dirty:
                step = Step(last.value + 1)
                if step is Step.DRAFT and not self.more_to_come:
                    step = Step.SHARP
                due = self._requested_at + _PAUSES[step] * self.more_to_come
                # Wait until the last frame is shown, since drawing now would delay it. The full
                # frame is already under way.
                shown = 0 if step is Step.FULL else self._unacknowledged_until
                if (rest := max(due, shown) - time.monotonic()) <= 0:
                    return step
                self._condition.wait(rest)
            self._running = self._dirty
            return Step.QUICK if self._dirty else None
