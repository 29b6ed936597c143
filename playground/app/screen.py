"""One showing of the app: its parts, and what each message from the browser does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from playground.app.address import Address
from playground.app.board import Board
from playground.app.brush import Brush
from playground.app.controls import Controls
from playground.app.downloads import Downloads
from playground.app.explorer import Explorer
from playground.app.focus import Box
from playground.app.painter import Painter
from playground.app.pointer import Pointer
from playground.app.presets import show_presets
from playground.app.quality import quality_charts
from playground.app.scene import Camera
from playground.app.store import Store
from playground.app.uploads import Uploads
from playground.app.wall import Wall
from playground.recipe.errors import RecipeError
from playground.recipe.presets import preset


class Screen:
    """Joins a board to a store."""

    def __init__(self, store: Store, board: Board) -> None:
        self._store, self.board = store, board
        self._controls = Controls(store)
        self._address, self._uploads = Address(board), Uploads(store, board)
        downloads = Downloads(store, board)
        wall = Wall(store, board, self._address)
        explorer = Explorer(store, board, wall)
        self._is_handling = False
        store.listen(self._show_controls)
        self._painter = Painter(store, board, self._address)
        pointer = Pointer(store, board, self._painter)
        board.on_message = self._handle
        self._handlers: dict[str, Callable[..., None]] = {
            "shown": self._painter.pump.acknowledge,
            "closing": board.stop_work,
            "camera": self._aim,
            "set": self._controls.set,
            "link": self._open_link,
            "piece": self._uploads.add_piece,
            "file": self._uploads.open,
            "apply": self._uploads.apply,
            "preview": self._uploads.preview,
            "use-heightmap": self._uploads.use_heightmap,
            "drop-heightmap": self._uploads.drop_heightmap,
            "remove-picture": lambda: store.edit({"forest.mask": ""}),
            "download": downloads.save,
            "export": downloads.export,
            "cancel-export": downloads.exporting.cancel,
            "hover": pointer.hover,
            "click": pointer.click,
            "select": lambda box: store.look(box=box),
            "clear": self._clear,
            "paint": Brush(store).drag,
            "unpaint": lambda: store.edit({"painting.strokes": (), "forest.strokes": ()}),
            "edit": pointer.edit,
            "undraw": pointer.editor.generate_afresh,
            "marker": pointer.drag_marker,
            "unplace": pointer.markers.unplace,
            "profile": pointer.profile,
            "toggle": lambda name: store.look(hidden=store.focus.hidden ^ {name}),
            "ask": explorer.ask,
            "cancel": explorer.cancel,
            "sweep-csv": explorer.download,
            "open-tile": wall.open,
            "favour": wall.favour,
            "identify": wall.identify,
            "quality": self._show_quality,
            "presets": partial(show_presets, board),
            "preset": lambda name: store.load(preset(name)),
            "reroll": store.reroll,
            "undo": store.undo,
            "redo": store.redo,
            "reset": store.reset,
        }

    def _handle(self, kind: str, serial: int | None = None, **content: Any) -> None:
        if serial is None:
            self._handlers[kind](**content)
            return
        with self._painter.answering(serial):
            self._is_handling, shown = True, (self._store.recipe, self._store.focus)
            try:
                self._handlers[kind](**content)
            except ValueError as error:
                self.board.say(str(error))
            finally:
                if content.get("final"):
                    self._store.end_gesture()
                self._is_handling = False
        # After the block, so that the frame is already under way.
        if (
            kind == "set"
            or content.get("afresh")
            or content.get("final")
            or shown != (self._store.recipe, self._store.focus)
        ):
            self._show_controls()

    def _show_controls(self) -> None:
        if not (self._store.more_to_come or self._is_handling):
            self.board.send("state", serial=self._painter.heard, **self._controls.state())

    def _aim(
        self, sizes: dict[str, list[int]], density: float, box: Box | None, afresh: bool
    ) -> None:
        pixels = {name: (max(width, 1), max(height, 1)) for name, (width, height) in sizes.items()}
        # A list arrives, but a layer's inputs are compared as tuples.
        sides = box and (box[0], box[1], box[2], box[3])
        self._painter.aim(Camera(pixels, density, sides), afresh=afresh)

    def _clear(self) -> None:
        self._store.look(box=None, line=None, route=())
        self._store.sketch(())

    def _show_quality(self) -> None:
        self.board.quality.objects = [quality_charts(self._store.recipe.forest)]

    def _open_link(self, link: str, first: bool, upload: int | None = None) -> None:
        try:
            recipe = self._address.recipe(link, self._uploads.take(upload))
            (self._store.start_from if first else self._store.load)(recipe)
        except RecipeError as error:
            self.board.say(f"The link was not opened. {error}")
            self.board.send("address", link=self._address.link(self._store.recipe), serial=0)
