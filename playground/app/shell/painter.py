"""Turns the store into frames: only the layers that changed, with progress if that is slow."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from playground.app.shell.ledger import Ledger
from playground.app.shell.progress import Progress
from playground.app.shell.pump import Pump, Step
from playground.app.shell.sharp import before_gullies, is_small
from playground.app.state.address import Address
from playground.app.state.connection import Connection
from playground.app.state.endless import frame_type
from playground.app.state.frame import Camera, Frame
from playground.app.state.memo import Memo
from playground.app.state.plan import Scope
from playground.app.state.store import Store
from playground.app.views import drafts, heightmap
from playground.app.views.figures import all_layers
from playground.core.cancelling import cancelled_by
from playground.core.compiling import compiled
from playground.core.text import tr, use_language
from playground.recipe.model import Recipe

_FINISHING = Step.FULL, Step.LATE

_log = logging.getLogger(__name__)


class Painter:
    """Keeps one screen showing one store."""

    def __init__(self, store: Store, connection: Connection, address: Address) -> None:
        self._store, self._connection, self._address = store, connection, address
        self._camera: Camera | None = None
        self._ledger, self._owes_last = Ledger(), False
        self._memo, self._progress = Memo(), Progress(connection)
        self._linked: Recipe | None = None
        self._finished: Recipe | None = None
        self._failed: Recipe | None = None
        self.unlinked: Recipe | None = None
        """It is shown in place of a link that was refused, which stays in the address bar."""
        self.shown: Frame | None = None
        """The last frame that was not bare. Its world is computed, so reading it is quick."""
        self.heard = 0
        """The number of the browser's last request."""
        self._changing, self._overtaken = threading.Lock(), threading.Event()
        self._drawing, self._has_dragged = threading.Event(), False
        self.pump = Pump(self._draw)

    def follow(self) -> None:
        if self._camera is not None:
            self._request(self._store.more_to_come)

    @contextmanager
    def answering(self, serial: int) -> Iterator[None]:
        """Handle a request in the block. A frame follows, and none shows half of its changes."""
        with self._changing:
            self.heard, requests = serial, self.pump.requests
            try:
                yield
            finally:
                if self.pump.requests == requests:
                    self.follow()

    def aim(self, camera: Camera, *, afresh: bool = False) -> None:
        """Follow the browser's view. A page that has just been rendered needs every layer."""
        moved = self._camera is not None and camera.box != self._camera.box
        self._camera = camera
        if afresh:
            self._ledger, self._linked = Ledger(), None
        self._request(moved and camera.box is not None)

    @property
    def wanted(self) -> Frame | None:
        """The full frame that is on its way, or is shown."""
        return self._frame(Step.FULL) if self._camera else None

    def forget_drafts(self) -> None:
        """A closed page lingers for some seconds, and need not hold its pictures."""
        self._memo = Memo()

    def _request(self, more_to_come: bool) -> None:
        self._overtaken.set()
        # At the end of a drag, one more draft would only delay a picture that is about to come.
        is_ending = self._has_dragged and not more_to_come and is_small(self._store.recipe)
        if is_ending:
            self._drawing.set()
        self.pump.request(more_to_come=more_to_come, first=Step.SHARP if is_ending else Step.QUICK)

    def _draw(self, step: Step) -> Callable[[], None] | None:
        with self._changing:
            frame, serial = self._frame(step), self.heard
            # With no graphics card, a full 3D frame would stall a drag that has only paused.
            is_slow = frame.view_state.in_3d and not frame.camera.has_gpu
            if is_slow and self._store.in_gesture and not frame.draft:
                return None
            self._drawing = signal = self._connection.lifetime.new_signal()
            self._has_dragged &= frame.draft
            # A change cancels any step but the quick one, or a drag would show nothing.
            self._overtaken = threading.Event() if step is Step.QUICK else signal
            # A dragged control waits for an answer, even an empty one.
            is_awaited = step is Step.FULL or (step is Step.QUICK and self.pump.more_to_come)
        with cancelled_by(signal), use_language(self._connection.language):
            is_linked = self._link(frame, serial)
            if step is Step.SHARP:
                if not (sharp := before_gullies(frame)):
                    return None
                frame = sharp
            layers, is_last = self._layers(frame, step)
            self._has_dragged |= bool(layers) and frame.draft and self.pump.more_to_come
            if layers or is_awaited or (is_last and self._owes_last):
                self._owes_last = not is_last
                detail = "draft" if frame.draft else "sharp" if step is Step.SHARP else "full"
                return partial(self._send, layers, detail, is_last, serial, is_linked)
        return None

    def _frame(self, step: Step) -> Frame:
        assert self._camera is not None
        store, shown = self._store, self.shown
        kind = frame_type(store.recipe)
        before = (
            shown.plan.settled if shown and type(shown) is kind and step is Step.QUICK else None
        )
        draft = step in (Step.QUICK, Step.DRAFT)
        return kind(
            store.recipe,
            store.view_state,
            self._camera,
            draft,
            before,
            self._memo,
            self._finished,
        )

    def _send(
        self, layers: dict[str, Any], detail: str, is_last: bool, serial: int, is_linked: bool
    ) -> None:
        try:
            self._connection.send(
                "frame",
                layers=layers,
                detail=detail,
                is_last=is_last,
                serial=serial,
                is_linked=is_linked,
            )
        except Exception:
            self._ledger = Ledger()
            raise

    def _link(self, frame: Frame, serial: int) -> bool:
        """Whether the address bar now has the frame's recipe."""
        # A recipe with a picture in it makes a long link, so it is not sent in mid-gesture.
        is_linked = self._connection.owns_page and not (self._store.in_gesture and frame.draft)
        if is_linked and frame.recipe not in (self._linked, self.unlinked):
            # Before the drawing, so that a reload need not wait for that.
            self._connection.send("address", link=self._address.link(frame.recipe), serial=serial)
            self._linked, self.unlinked = frame.recipe, None
        return is_linked

    def _layers(self, frame: Frame, step: Step) -> tuple[dict[str, Any], bool]:
        """The layers to send, and whether they are the last."""
        # Only a frame takes a report down, and the late step may have none to send.
        owes_frame = step is not Step.LATE or self._owes_last
        try:
            with self._progress.reporting() if owes_frame else nullcontext():
                found = self._changed_layers(frame, step)
        except Exception as error:
            _log.exception("A frame could not be drawn")
            cause = str(error) if isinstance(error, ValueError) else repr(error)
            text = tr("This map could not be drawn: {cause}.", cause=cause.removesuffix("."))
            undo = [tr("Undo returns to the last one.")] * self._store.can_undo
            self._connection.say(" ".join([text, *undo]))
            self._failed = frame.recipe
            return {}, step in _FINISHING
        if step is Step.FULL and self._failed is not None and self._failed is not frame.recipe:
            self._connection.say("")
            self._failed = None
        return found

    def _changed_layers(self, frame: Frame, step: Step) -> tuple[dict[str, Any], bool]:
        ledger, in_drag = self._ledger, self.pump.more_to_come
        stale = ledger.stale(all_layers(frame), frame.plan)
        due = [layer for layer in stale if ledger.is_due(layer, frame.plan, step, in_drag)]
        is_map = not frame.recipe.is_endless
        if is_map and self.shown is None and compiled.is_busy:
            self._connection.show(heightmap.first_layers(frame))
        layers = {layer.name: layer.draw() for layer in due}
        if is_map and step is Step.LATE:
            drafts.prepare(frame)
        if frame.plan.scope > Scope.LAND:
            frame.warm()
            self.shown = frame
        if step in _FINISHING:
            self._finished = frame.recipe
        ledger.record(due, frame.plan)
        return layers, step in _FINISHING and len(due) == len(stale)
