"""The whole app as one Panel component, which only passes messages."""

import asyncio
import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import panel as pn
import param
from panel.custom import Child

from playground import web
from playground.app.languages import requested_language, translations
from playground.app.panels.uploads import LARGEST_FILES
from playground.app.shell.descriptions import descriptions
from playground.app.shell.markup import markup
from playground.app.shell.outbox import Outbox
from playground.app.shell.screen import Screen
from playground.app.shell.slots import Slots
from playground.app.state.connection import Connection
from playground.app.state.store import Store
from playground.app.views.figures import build_figures
from playground.app.workarounds import Component, call_in_page
from playground.core.text import use_language

_STYLES = (
    "shell",
    "controls",
    "plots",
    "on_foot",
    "labels",
    "dungeon",
    "play",
    "explore",
    "dialogs",
    "endless",
    "narrow",
)


class AppComponent(Component):
    """A frame is one message, so all plots change together, in a notebook as on a page."""

    heightmap = Child()
    scatter = Child()
    dungeon = Child()
    pinned = Child()
    profile = Child()
    quality = Child()
    sweep = Child()
    markup = param.String()
    controls = param.String(doc="As JSON, which is quicker than Bokeh's own encoding.")
    owns_page = param.Boolean(doc="Whether the address bar and the keyboard belong to the app.")
    largest_files = param.Dict(LARGEST_FILES)

    _esm = f'export {{ render }} from "{web.PREFIX}app.js"'
    _importmap = web.import_map("app.js")
    _stylesheets = [web.stylesheet(*_STYLES)]  # noqa: RUF012

    def __init__(self, store: Store, on_edit: Callable[[], None], **params: Any) -> None:
        """`on_edit` is called on the event loop after the browser has changed the recipe."""
        panes = {
            str(plot.name): pn.pane.Bokeh(plot, sizing_mode="stretch_both", margin=0)
            for plot in build_figures()
        }
        super().__init__(
            margin=0,
            **_worded(language := requested_language()),
            **vars(slots := Slots()),
            **panes,
            **params,
        )
        self._page: Any = None
        self._loop: asyncio.AbstractEventLoop
        self._outbox = Outbox(self._call_soon)
        connection = Connection(self, owns_page=self.owns_page, language=translations(language))
        self._screen = Screen(store, connection, slots, on_edit, self._reword)

    def _reword(self, language: str) -> None:
        """The browser builds the page again when its markup changes."""
        self.param.update(_worded(language))

    def deliver(self, message: dict[str, Any]) -> None:
        """Sent straight from a thread, one message could overtake another."""
        self.schedule(partial(self._send_msg, message))

    def schedule(self, callback: Callable[[], object]) -> None:
        self._outbox.add(callback)

    def _call_soon(self, callback: Callable[[], object]) -> None:
        if self._page is None:
            self._loop.call_soon_threadsafe(callback)
        else:
            call_in_page(self._page, callback)

    def removed(self) -> None:
        self._screen.close()

    def _handle_msg(self, data: dict[str, Any]) -> None:
        if (document := pn.state.curdoc) and document.session_context:
            self._page = document
        else:
            self._loop = asyncio.get_running_loop()
        self._screen.receive(**data)


@cache
def _worded(language: str) -> dict[str, str]:
    with use_language(translations(language)):
        return {"controls": json.dumps(descriptions()), "markup": markup(language)}
