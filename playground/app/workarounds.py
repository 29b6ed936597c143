"""Every reach into a library's insides, each with its reason. Tests fail when one moves.

They change the whole process, so only the `playground` command applies them.
"""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from bokeh.server.views.ws import WSHandler
from panel import state
from panel.io.resources import LOCAL_DIST
from tornado.web import ErrorHandler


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
