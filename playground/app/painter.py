"""Turns the store into frames: only the layers that changed, with progress if that is slow."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from playground.app import (
    compare_view,
    dungeon_view,
    editor,
    entrances,
    forest_picture,
    heightmap_view,
    metrics_view,
    play_view,
    profile_view,
    scatter_view,
    view_3d,
)
from playground.app.address import Address
from playground.app.board import Board
from playground.app.pump import Pump
from playground.app.scene import Camera, Scene
from playground.app.store import Store
from playground.core.cancelling import cancelled_by
from playground.core.compiling import compiled
from playground.recipe.model import Recipe

VIEWS = (
    heightmap_view,
    scatter_view,
    entrances,
    forest_picture,
    dungeon_view,
    compare_view,
    metrics_view,
    play_view,
    profile_view,
    editor,
    view_3d,
)
_PROGRESS_SECONDS = 0.3

_log = logging.getLogger(__name__)


class Painter:
    """Keeps one board showing one store."""

    def __init__(self, store: Store, board: Board, address: Address) -> None:
        self._store, self._board, self._address = store, board, address
        self._camera: Camera | None = None
        self._sent: dict[str, tuple[Hashable, bool]] = {}
        self._linked: Recipe | None = None
        self.shown: Scene | None = None
        """The last frame's scene. Its world is already computed, so reading it is quick."""
        self.heard = 0
        """The number of the browser's last request."""
        self._changing, self._overtaken = threading.Lock(), threading.Event()
        self.pump = Pump(self._draw)
        store.listen(self._follow)

    def _follow(self) -> None:
        if self._camera is not None:
            self._request(self._store.more_to_come)

    @contextmanager
    def answering(self, serial: int) -> Iterator[None]:
        """A frame follows the block, and none shows only part of what the block changes."""
        with self._changing:
            self.heard, requests = serial, self.pump.requests
            try:
                yield
            finally:
                if self.pump.requests == requests:
                    self._follow()

    def aim(self, camera: Camera, *, afresh: bool = False) -> None:
        """Follow the browser's view. A board that has just been rendered needs every layer."""
        moved = self._camera is not None and camera.box != self._camera.box
        self._camera = camera
        if afresh:
            self._sent, self._linked = {}, None
        self._request(moved and camera.box is not None)

    def _request(self, more_to_come: bool) -> None:
        self._overtaken.set()
        self.pump.request(more_to_come=more_to_come)

    def _draw(self, draft: bool) -> Callable[[], None] | None:
        assert self._camera is not None
        with self._changing:
            scene = Scene(self._store.recipe, self._store.focus, self._camera, draft)
            serial, signal = self.heard, self._board.new_signal()
            # A change overtakes a full picture. Drafts finish, or a drag would show none.
            self._overtaken = threading.Event() if draft else signal
        with cancelled_by(signal):
            return partial(self._send, draft=draft, serial=serial, **self._frame(scene, serial))
        return None

    def _send(self, **frame: Any) -> None:
        try:
            self._board.send("frame", **frame)
        except Exception:
            self._sent = {}
            raise

    def _frame(self, scene: Scene, serial: int) -> dict[str, Any]:
        # A recipe with a picture in it makes a long link, so it is not sent in mid-gesture.
        is_linked = self._board.owns_page and not (self._store.in_gesture and scene.draft)
        if is_linked and scene.recipe != self._linked:
            # Before the drawing, so that a reload need not wait for that.
            self._board.send("address", link=self._address.link(scene.recipe), serial=serial)
            self._linked = scene.recipe
        try:
            with self._reporting_progress():
                layers = self._changed_layers(scene)
        except Exception as error:
            _log.exception("A frame could not be drawn")
            self._board.say(
                f"This map could not be drawn: {error!r}. Undo returns to the last one."
            )
            layers = {}
        return {"layers": layers, "is_linked": is_linked}

    def _changed_layers(self, scene: Scene) -> dict[str, Any]:
        sent, draft = self._sent, scene.draft
        stale = [
            layer
            for view in VIEWS
            for layer in view.layers(scene)
            if sent.get(layer.name) not in ((layer.inputs, False), (layer.inputs, draft))
        ]
        if self.shown is None and compiled.is_busy:
            self._board.show(heightmap_view.bare_land(scene))
        layers = {layer.name: layer.draw() for layer in stale}
        # Clicks and the pointer are answered from these.
        scene.world.tiles, scene.world.water, scene.world.entrances  # noqa: B018
        self.shown = scene
        sent.update({layer.name: (layer.inputs, draft and layer.has_draft) for layer in stale})
        return layers

    @contextmanager
    def _reporting_progress(self) -> Iterator[None]:
        done = threading.Event()

        def report() -> None:
            while not done.wait(_PROGRESS_SECONDS):
                text = "Building the map…"
                if compiled.is_busy:
                    text = f"Compiling the generators, first run only: step {compiled.started}"
                self._board.send("progress", text=text)

        reporter = threading.Thread(target=report, name="playground-progress", daemon=True)
        reporter.start()
        try:
            yield
        finally:
            done.set()
            reporter.join()
