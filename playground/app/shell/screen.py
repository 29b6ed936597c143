"""One showing of the app: its parts, and what each message from the browser does."""

import json
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Any

from playground.app.editing.lists import edit_list
from playground.app.languages import best_language, translations
from playground.app.panels.downloads import Downloads
from playground.app.panels.explorer import Explorer
from playground.app.panels.playtester import Playtester
from playground.app.panels.presets import show_presets
from playground.app.panels.quality import show_quality
from playground.app.panels.thumbnails import Thumbnails
from playground.app.panels.uploads import Uploads
from playground.app.shell.control_state import control_state
from playground.app.shell.controls import Controls
from playground.app.shell.painter import Painter
from playground.app.shell.slots import Slots
from playground.app.state.address import Address
from playground.app.state.connection import Connection
from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Camera
from playground.app.state.labels import in_words
from playground.app.state.store import Store
from playground.app.tools.brush import Brush
from playground.app.tools.naming import rename
from playground.app.tools.pointer import Pointer
from playground.app.views import profile
from playground.core.shapes import Box
from playground.core.text import tr, use_language
from playground.pipeline.cut_recipes import cut_recipe, in_whole_tiles, whole_land
from playground.recipe.errors import RecipeError
from playground.recipe.presets.catalogue import preset
from playground.recipe.sections.arena import has_arena

_PINNING = "edit", "delete", "marker", "click"


def _was_just_pinned(store: Store) -> bool:
    now, *earlier = store.history()
    return any(map(has_arena, earlier[:1])) and len(now.features) > len(earlier[0].features) + 1


class Screen:
    """Joins a browser to a store, from its first request until it closes."""

    def __init__(
        self,
        store: Store,
        connection: Connection,
        slots: Slots,
        on_edit: Callable[[], None],
        set_language: Callable[[str], None],
    ) -> None:
        """The callbacks run on the event loop: after an edit, and when the language changes."""
        self._store, self._connection = store, connection
        self._on_edit, self._set_language = on_edit, set_language
        self._controls = Controls(store, connection)
        self._address, self._uploads = Address(connection), Uploads(store, connection)
        downloads = self._downloads = Downloads(store, connection)
        thumbnails = Thumbnails(store, connection, self._address)
        explorer = self._explorer = Explorer(store, connection, thumbnails, slots.sweep)
        self._playtester = Playtester(store, connection)
        self._slots, self._is_handling = slots, False
        self._painter = Painter(store, connection, self._address)
        pointer = Pointer(store, connection, lambda: self._painter.shown)
        brush = Brush(store, lambda: self._painter.shown)
        self._immediate: dict[str, Callable[..., None]] = {
            "shown": self._painter.pump.acknowledge,
            "closing": self.close,
        }
        self._handlers: dict[str, Callable[..., None]] = {
            "camera": self._set_camera,
            "speak": self._switch_language,
            "set": self._controls.set,
            "revert": self._controls.revert,
            "list": partial(edit_list, store),
            "link": self._open_link,
            "piece": self._uploads.add_piece,
            "file": self._uploads.open,
            "apply": self._uploads.apply,
            "preview": self._uploads.preview,
            "use-heightmap": self._uploads.use_heightmap,
            "drop-heightmap": self._uploads.drop_heightmap,
            "download": lambda what: downloads.save(what, self._painter.wanted),
            "export": lambda form: downloads.export(form, self._painter.wanted),
            "cancel-export": downloads.exporting.cancel,
            "picture": self._save_picture,
            "cancel-picture": downloads.picturing.cancel,
            "hover": pointer.hover,
            "click": pointer.click,
            "select": lambda box: store.look(box=box),
            "clear": self._clear,
            "paint": brush.drag,
            "unpaint": brush.clear,
            "edit": pointer.edit,
            "delete": pointer.delete,
            "undraw": pointer.editor.generate_afresh,
            "rename": partial(rename, store),
            "marker": pointer.drag_marker,
            "unplace": pointer.markers.unplace,
            "profile": pointer.profile,
            "toggle": lambda name: store.look(hidden=store.view_state.hidden ^ {name}),
            "playtest": self._playtester.start,
            "stop-playtest": self._playtester.stop,
            "ask": explorer.ask,
            "cancel": explorer.cancel,
            "sweep-csv": explorer.download,
            "open-tile": thumbnails.open,
            "favour": thumbnails.favour,
            "identify": thumbnails.identify,
            "quality": partial(show_quality, store, connection, slots.quality),
            "presets": partial(show_presets, connection),
            "preset": lambda name: store.load(preset(name)),
            "cut": self._cut,
            "uncut": self._uncut,
            "reroll": store.reroll,
            "abandon": store.abandon_gesture,
            "undo": store.undo,
            "redo": store.redo,
            "reset": store.reset,
        }

    def receive(
        self, kind: str, serial: int | None = None, shown: bool = False, **content: Any
    ) -> None:
        """Queue a message and return. A request has a `serial` number, and gets a frame in answer.

        A request can also say that the last frame is `shown`, which saves a message.
        """
        if serial is not None:
            self._connection.lifetime.begin()
        if shown:
            self._painter.pump.acknowledge()
        if kind in self._immediate:
            self._immediate[kind]()
        if self._connection.lifetime.is_open:
            self._store.submit(self._resume)
        if kind not in self._immediate:
            self._store.submit(partial(self._handle, kind, serial, content))

    def close(self) -> None:
        """Cancel this screen's work, and unsubscribe it from the store."""
        self._connection.lifetime.end()
        self._painter.forget_drafts()
        self._store.submit(partial(self._store.forget, self._follow))

    def _resume(self) -> None:
        if not self._store.is_heard_by(self._follow):
            self._store.listen(self._follow)
            if self._painter.shown:
                self._follow()

    def _follow(self) -> None:
        # A notebook may replace an output silently, so unsubscribe. Any later message resubscribes.
        if self._painter.pump.is_unanswered and not self._is_handling:
            self._store.forget(self._follow)
            return
        with use_language(self._connection.language):
            self._playtester.follow()
            self._show_controls()
            if profile.is_wanted(self._store.view_state) and not self._slots.profile.objects:
                self._connection.schedule(partial(copy_context().run, self._slots.add_profile))
        self._painter.follow()

    def _handle(self, kind: str, serial: int | None, content: dict[str, Any]) -> None:
        with use_language(self._connection.language):
            if serial is None:
                self._handlers[kind](**content)
            else:
                self._answer(kind, serial, content)

    def _answer(self, kind: str, serial: int, content: dict[str, Any]) -> None:
        with self._painter.answering(serial):
            self._is_handling, shown = True, (self._store.recipe, self._store.view_state)
            try:
                self._handlers[kind](**content)
            except ValueError as error:
                self._connection.say(in_words(error))
            finally:
                if content.get("final"):
                    self._store.end_gesture()
                self._is_handling = False
        if self._store.recipe is not shown[0]:
            self._connection.schedule(self._on_edit)
        if kind in _PINNING and not self._store.in_gesture and _was_just_pinned(self._store):
            text = tr(
                "The arena is pinned: all its features are now drawn ones. Undo brings it back."
            )
            self._connection.say(text, problem=False)
        # After the block, so that the frame is already under way.
        if (
            kind in ("set", "abandon")
            or content.get("afresh")
            or content.get("final")
            or shown != (self._store.recipe, self._store.view_state)
        ):
            self._show_controls()

    def _show_controls(self) -> None:
        if not (self._store.more_to_come or self._is_handling):
            state = json.dumps(control_state(self._store))
            self._connection.send("state", serial=self._painter.heard, json=state)

    def _set_camera(
        self,
        sizes: dict[str, list[int]],
        density: float,
        box: Box | None,
        paper: list[int],
        afresh: bool,
        has_gpu: bool = True,
    ) -> None:
        pixels = {name: (max(width, 1), max(height, 1)) for name, (width, height) in sizes.items()}
        # A list arrives, but a layer's inputs are compared as tuples.
        sides = box and (box[0], box[1], box[2], box[3])
        self._painter.aim(Camera(pixels, density, sides, tuple(paper), has_gpu), afresh=afresh)
        if afresh:
            self._follow()

    def _switch_language(self, wanted: list[str]) -> None:
        language, connection = best_language(wanted), self._connection
        if translations(language) is not connection.language:
            connection.language = translations(language)
            self._explorer.clear()
            connection.schedule(self._slots.profile.clear)
            connection.schedule(partial(self._set_language, language))

    def _save_picture(
        self, form: dict[str, Any], names: list[dict[str, Any]], upload: int | None
    ) -> None:
        if frame := self._painter.wanted:
            self._downloads.picture(frame, form, self._uploads.take(upload), names)

    def _cut(self) -> None:
        if isinstance(frame := self._painter.wanted, EndlessFrame):
            self._store.load(cut_recipe(frame.recipe, in_whole_tiles(frame.recipe, frame.box)))

    def _uncut(self) -> None:
        if (recipe := self._store.recipe).endless.cut:
            self._store.load(whole_land(recipe))
            text = tr("Endless land has nothing drawn or placed. Undo returns to the map.")
            self._connection.say(text, problem=False)

    def _clear(self) -> None:
        self._store.look(box=None, line=None, route=(), selected=None, walking=False)
        self._store.sketch(())

    def _open_link(self, link: str, first: bool, upload: int | None = None) -> None:
        try:
            recipe = self._address.recipe(link, self._uploads.take(upload))
            (self._store.start_from if first else self._store.load)(recipe)
        except RecipeError as error:
            self._connection.say(tr("The link was not opened. {error}", error=error))
            if first:
                # It may be the only copy of a map whose plug-in is not loaded.
                self._painter.unlinked = self._store.recipe
            else:
                link = self._address.link(self._store.recipe)
                self._connection.send("address", link=link, serial=0)
