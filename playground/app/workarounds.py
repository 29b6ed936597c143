"""Where the app's Python reaches into Panel and Bokeh, and why. Tests fail when one moves."""

import builtins
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import panel
from bokeh.models import UIElement
from bokeh.server.views.ws import WSHandler
from panel import state
from panel.custom import JSComponent
from panel.io import document as document_io
from panel.io.notebook import load_notebook, patch_inline_stylesheets
from panel.io.resources import LOCAL_DIST
from tornado.web import ErrorHandler


class Component(JSComponent):  # type: ignore[misc]
    """One that hears of its removal, and works through ipywidgets, as in VS Code."""

    def removed(self) -> None:
        raise NotImplementedError

    def get_root(self, doc: Any = None, comm: Any = None, preprocess: bool = True) -> Any:
        """Through ipywidgets Panel fetches its stylesheets, even when told to put all inline."""
        root = super().get_root(doc, comm, preprocess)
        if panel.config.inline and not (doc and doc.session_context):
            for model in root.select({"type": UIElement}):
                patch_inline_stylesheets(model)
        return root

    def _send_msg(self, data: Any) -> None:
        """Through ipywidgets a model is shown in another document than the one Panel sends to."""
        for ref, (model, _) in self._models.copy().items():
            if (view := state._views.get(ref)) and model.document not in (None, view[2]):
                state._views[ref] = (*view[:2], model.document, view[3])
        super()._send_msg(data)

    def _cleanup(self, root: Any = None) -> None:
        """Panel has no public word for a page that has gone, or an output that was cleared."""
        super()._cleanup(root)
        if not self._models:
            self.removed()


def call_in_page(document: Any, callback: Callable[[], object]) -> None:
    """From any thread. Bokeh can lose a callback that is added while Panel is sending a message."""

    def add() -> None:
        if document.session_context:
            document.add_next_tick_callback(callback)

    if session := document.session_context:  # A page that has gone has none.
        session.server_context.application_context.io_loop.add_callback(add)


def _send_every_queued_message() -> None:
    """Panel 1.9 queues a message while the socket is busy, and starts a task to send it.

    The first such task to end clears a flag, and the others then give up. Their messages would wait
    for the page's next change, so the last frame of a drag might never be shown.
    """
    send, queues = document_io._dispatch_msgs, document_io._WRITE_MSGS

    async def send_queued(document: Any) -> None:
        if document in queues:
            document_io._WRITE_BLOCK[document] = True
        await send(document)

    document_io._dispatch_msgs = send_queued


# Every part needs it, on any server. Later versions have another queue, which has no such fault.
if hasattr(document_io, "_WRITE_MSGS"):
    _send_every_queued_message()


@contextmanager
def listing_models_if_changed(document: Any) -> Iterator[None]:
    """HoloViews has Bokeh list all of a document's models again after each plot that it updates.

    That takes as long as the update. Here it happens once, and only if a model came or went.
    """
    if document is None:
        yield
        return
    models, roots, changes = document.models, list(document.roots), list[None]()
    models.invalidate, models.recompute = lambda: changes.append(None), lambda: None
    try:
        yield
    finally:
        vars(models).pop("invalidate", None)
        vars(models).pop("recompute", None)
        if changes or roots != document.roots:
            models.invalidate()


def report_sooner(widget: Any) -> None:
    """Panel 1.9 holds a widget's change for 50 ms, which is half the time that a frame may take."""
    widget._debounce = min(widget._debounce, 25)


def ignore_busy_state() -> None:
    """Panel flips one process-wide flag around every event, and every open page redraws for it."""
    state._add_busy_event = state._remove_busy_event = lambda *_args, **_kwargs: None


def send_without_delay() -> None:
    """By default the end of a frame waits on the socket for an acknowledgement of its start."""
    prepare = WSHandler.open

    def open_socket(self: WSHandler) -> Any:
        self.set_nodelay(True)
        return prepare(self)

    WSHandler.open = open_socket


def accept_own_origin() -> None:
    """Bokeh takes a list of origins, which can hold neither IPv6 nor a port that is forwarded."""
    is_listed = WSHandler.check_origin

    def check_origin(self: WSHandler, origin: str) -> bool:
        is_own = urlsplit(origin).netloc.lower() == self.request.host.lower()
        return bool(is_own or is_listed(self, origin))

    WSHandler.check_origin = check_origin


def refuse_other_hosts(server: Any, names: Iterable[str]) -> None:
    """A foreign site can point its own name at this machine, and so pass any check of origin."""
    others = f"(?!(?:{'|'.join(map(re.escape, names))})$).*"
    server._tornado.add_handlers(others, [(".*", ErrorHandler, {"status_code": 403})])


def serve_own_stylesheets(document: Any) -> None:
    """Panel sets this only as it sends a page. A session made again for a late socket has none."""
    document.template_variables["dist_url"] = LOCAL_DIST


def load_scripts(holoviews: Any = None) -> None:
    """Put Bokeh's and Panel's scripts in the running cell's output, if there is one.

    Panel puts them only in a kernel's first output, which is lost if that cell is run again. They
    are inline, so that nothing is fetched. HoloViews, if it is given, is set up to show its plots.
    """
    shell: Any = getattr(builtins, "get_ipython", lambda: None)()
    if hasattr(shell, "kernel"):
        _load_scripts_in(shell, shell.execution_count)
        if holoviews and not holoviews.extension._loaded:
            holoviews.extension("bokeh", inline=True, logo=False)


@lru_cache(maxsize=1)
def _load_scripts_in(shell: Any, _cell: int) -> None:
    shell.display_pub.register_hook(_without_head_start)
    try:
        if panel.extension._loaded:
            load_notebook(inline=True)
        else:
            panel.extension(inline=True)
    finally:
        shell.display_pub.unregister_hook(_without_head_start)


def _without_head_start(message: dict[str, Any]) -> dict[str, Any]:
    """Panel's loader first waits 100 ms, and an ipywidget that is shown meanwhile fails."""
    data = message["content"].get("data", {})
    for kind, script in data.items():
        if isinstance(script, str):
            data[kind] = script.replace(
                "setTimeout(load_or_wait, 100)\n}(window)", "load_or_wait()}(window)"
            )
    return message
