"""Keeps a part up to date without holding up the event loop."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import panel as pn

Result = TypeVar("Result")


class Refresher(Generic[Result]):
    """Computes on a thread, and shows the result in its turn. Requests made meanwhile merge."""

    def __init__(self, compute: Callable[[], Result], show: Callable[[Result], object]) -> None:
        self._compute, self._show = compute, show
        self.is_busy = self._is_stale = False

    async def refresh(self, _event: object = None) -> None:
        """A watcher for a parameter. With no event loop, as in a script, it runs at once."""
        self._is_stale = True
        if self.is_busy:
            return
        self.is_busy = True
        try:
            while self._is_stale:
                self._is_stale = False
                try:
                    result = await asyncio.to_thread(self._compute)
                except Exception:
                    # A value that was passed on the way must not keep the last from being shown.
                    if not self._is_stale:
                        raise
                else:
                    # Under the page's lock. Later Bokehs handle the browser's changes on other
                    # threads, and without it an old value could be sent back to a dragged slider.
                    pn.state.execute(partial(self._show, result), schedule=True)
        finally:
            self.is_busy = False
