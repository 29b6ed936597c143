"""The app behind a local web server."""

import errno
import os
import threading
import webbrowser
from collections.abc import Callable

from bokeh.settings import settings
from panel.io.server import get_server

from playground.app import workarounds
from playground.app.playground import Playground
from playground.core.progress import QUIET
from playground.recipe.model import Recipe

USUAL_PORT = 5006
_PORTS_TRIED = 50
_FIRST_REQUEST_SECONDS = 0.2
_EVERY_ADDRESS = ("0.0.0.0", "::")
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def serve(
    recipe: Recipe,
    address: str,
    port: int | None,
    open_browser: bool,
    when_free: Callable[[], object],
) -> None:
    """Serve until interrupted. With no port given, take the first free one from the usual one.

    `when_free` is called once a browser that was waiting has its page, and is running its scripts.
    """
    # The page shows the progress.
    os.environ[QUIET] = "1"
    workarounds.ignore_busy_state()
    workarounds.accept_own_origin()
    # Every page has the same plots, which the tests have checked.
    settings.perform_document_validation = False

    host = f"[{address}]" if ":" in address else address
    # Open to the network, the server cannot know by which name it will be reached.
    is_open = address in _EVERY_ADDRESS
    for candidate in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            server = get_server(
                lambda: Playground(recipe).page(),
                candidate,
                address,
                ["*"] if is_open else [f"localhost:{candidate}"],
                title="Map playground",
                location=False,
                verbose=False,
                unused_session_lifetime_milliseconds=8000,
                check_unused_sessions_milliseconds=2000,
            )
            break
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise OSError(f"Cannot listen on {host}:{candidate}: {error.strerror}.") from None
    else:
        raise OSError(f"Port {candidate} is in use. Choose another with --port.")
    if not is_open:
        workarounds.refuse_other_hosts(server, {host.lower(), *_LOOPBACK_NAMES})

    url = f"http://{'localhost' if is_open else host}:{candidate}/"
    print(f"The playground is at {url} (Ctrl+C stops it)", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    server.io_loop.call_later(_FIRST_REQUEST_SECONDS, when_free)
    server.run_until_shutdown()
