"""Keeps a part up to date without holding up the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import panel as pn

from playground.core.cancelling import cancelled_by

Result = TypeVar("Result")

# Panel does not say when a page has caught up, so drafts are sent no more often than this.
_DRAFT_SECONDS = 1 / 16
# Nor does a widget always say when a drag has ended.
_PAUSE_SECONDS = 0.3


class Refresher(Generic[Result]):
    """Computes on a thread, and shows the result in its turn. Requests made meanwhile merge.

    With a `draft`, a request made meanwhile cancels the work, and drafts follow until they pause.
    """

    def __init__(
        self,
        compute: Callable[[], Result],
        show: Callable[[Result], object],
        draft: Callable[[], Result] | None = None,
    ) -> None:
        self._compute, self._show, self._draft = compute, show, draft
        self.is_busy = False
        self._stale, self._requested_at = threading.Event(), 0.0

    async def refresh(self, _event: object = None) -> None:
        """A watcher for a parameter. With no event loop, as in a script, it runs at once."""
        self._stale.set()
        self._requested_at = time.monotonic()
        if self.is_busy:
            return
        self.is_busy = True
        try:
            if self._draft:
                await asyncio.sleep(0)  # Changes that are made together are no drag.
            while self._stale.is_set():
                await self._run(self._compute, can_cancel=self._draft is not None)
                if self._draft and self._stale.is_set():
                    await self._follow_drag(self._draft)
                    self._stale.set()
        finally:
            self.is_busy = False

    async def _follow_drag(self, draft: Callable[[], Result]) -> None:
        while self._stale.is_set() or time.monotonic() < self._requested_at + _PAUSE_SECONDS:
            due = time.monotonic() + _DRAFT_SECONDS
            if self._stale.is_set():
                # Only the exact result can say whether the last value fails.
                await asyncio.gather(self._run(draft), return_exceptions=True)
            if (rest := due - time.monotonic()) > 0:
                await asyncio.sleep(rest)

    async def _run(self, compute: Callable[[], Result], can_cancel: bool = False) -> None:
        self._stale, results = threading.Event(), []
        with cancelled_by(self._stale if can_cancel else threading.Event()):
            try:
                results.append(await asyncio.to_thread(compute))
            except Exception:
                # A value that was passed on the way must not keep the last from being shown.
                if not self._stale.is_set():
                    raise
        if results:
            # Under the page's lock. Later Bokehs handle the browser's changes on other threads,
            # and without it an old value could be sent back to a dragged slider.
            pn.state.execute(partial(self._show, results[0]), schedule=True)
