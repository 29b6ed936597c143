"""A mouse that reports at its own pace. Playwright's waits for the page after every move."""

import json
import time
from contextlib import closing
from urllib.request import urlopen

import numpy as np
from websocket import create_connection

from tests.browser.driving import CHROMIUM
from tests.serving import free_port

MOVES_A_SECOND = 60
PORT = free_port()


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=CHROMIUM, args=[f"--remote-debugging-port={PORT}"]
    )


def glide(points, seconds):
    """Along a path on the one open page, with the button already down. It lets go at the end."""
    targets = json.load(urlopen(f"http://127.0.0.1:{PORT}/json"))
    (address,) = (each["webSocketDebuggerUrl"] for each in targets if each["type"] == "page")
    times = np.linspace(0, seconds, len(points))
    with closing(create_connection(address, suppress_origin=True)) as socket:
        start = time.perf_counter()
        moves = [*np.arange(0, seconds, 1 / MOVES_A_SECOND), seconds]
        events = [*((at, "mouseMoved") for at in moves), (seconds, "mouseReleased")]
        for number, (at, kind) in enumerate(events):
            time.sleep(max(start + at - time.perf_counter(), 0))
            x, y = (np.interp(at, times, axis) for axis in np.transpose(points))
            event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": 1}
            message = {"id": number, "method": "Input.dispatchMouseEvent", "params": event}
            socket.send(json.dumps(message))
        while json.loads(socket.recv()).get("id") != number:
            pass
