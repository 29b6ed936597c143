"""How long a screen is open, and so how long its work may go on."""

import threading
from weakref import WeakSet


class Lifetime:
    """It can begin again, as when a notebook is reloaded and shows its last output."""

    def __init__(self) -> None:
        self.is_open = False
        self._signals: WeakSet[threading.Event] = WeakSet()
        self._lock = threading.Lock()

    def new_signal(self) -> threading.Event:
        """For cancelling a piece of work. It is also set when the screen closes."""
        with self._lock:
            self._signals.add(signal := threading.Event())
            if not self.is_open:
                signal.set()
        return signal

    def begin(self) -> None:
        self.is_open = True

    def end(self) -> None:
        with self._lock:
            self.is_open = False
            for signal in self._signals:
                signal.set()
