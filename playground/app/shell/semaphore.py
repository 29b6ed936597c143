"""A first-come, first-served semaphore, which limits how many pages draw at once."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class FairSemaphore:
    """More drawing threads than cores only fight over the interpreter, and starve the server's own.

    A holder that outlasts `seconds` carries on but frees its slot, so a huge map blocks nobody.
    """

    def __init__(self, slots: int, seconds: float) -> None:
        self._slots, self._seconds = slots, seconds
        self._condition = threading.Condition()
        self._queue: deque[object] = deque()
        self._ends: dict[object, float] = {}

    @property
    def is_crowded(self) -> bool:
        """Whether any page is waiting."""
        return bool(self._queue)

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._condition:
            self._queue.append(ticket := object())
            while True:
                now = time.monotonic()
                left = [end - now for end in self._ends.values() if end > now]
                if self._queue[0] is ticket and len(left) < self._slots:
                    break
                self._condition.wait(min(left, default=None))
            self._ends[self._queue.popleft()] = now + self._seconds
            self._condition.notify_all()
        try:
            yield
        finally:
            with self._condition:
                del self._ends[ticket]
                self._condition.notify_all()
