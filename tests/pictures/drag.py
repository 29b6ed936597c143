"""The README's moving picture: the frames that the browser paints during drags, at their pace."""

import base64
import io
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from tests.pictures.files import PICTURES

WIDTH, HEIGHT, SCALE = 1280, 760, 0.75
# Each slider, and the shares of its length by which it is dragged from where it stands.
DRAGS = (("water.sea_level", (0.22, -0.1, 0)), ("terrain.roughness", (0.25, 0)))
SHORTEST_FRAME_SECONDS = 0.08
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


def _handle(app, path):
    rail = app.field(path).locator("[type=range]")
    return rail.evaluate("(rail) => (rail.value - rail.min) / (rail.max - rail.min)")


def _drag(app, pointer, path, shares):
    start = _handle(app, path)
    stops = [app.on_slider(path, start + share) for share in (0, *shares)]
    app.mouse.move(*stops[0])
    app.mouse.down()
    for ends in pairwise(stops):
        for pointer[:] in np.linspace(*ends, 15):
            app.mouse.move(*pointer)
            app.page.wait_for_timeout(20)
    app.mouse.up()
    app.settle().page.wait_for_timeout(500)


def _with_pointer(jpeg, pointer):
    """A screencast has no pointer."""
    picture = Image.open(io.BytesIO(base64.b64decode(jpeg)))
    ImageDraw.Draw(picture).polygon((ARROW + pointer).ravel().tolist(), "black", "white")
    return picture.resize((round(WIDTH * SCALE), round(HEIGHT * SCALE)), Image.LANCZOS)


def photograph_a_drag(studio):
    app = studio.show("default", WIDTH, HEIGHT)
    devtools, frames = app.context.new_cdp_session(app.page), []
    pointer = np.array(app.on_slider(DRAGS[0][0], _handle(app, DRAGS[0][0])))

    def keep(frame):
        devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})
        frames.append((frame["metadata"]["timestamp"], frame["data"], pointer.copy()))

    devtools.on("Page.screencastFrame", keep)
    devtools.send("Page.startScreencast", {"quality": 95})
    for path, shares in DRAGS:
        _drag(app, pointer, path, shares)
    devtools.send("Page.stopScreencast")

    # The last of each short spell, so that the finished map is never the one left out.
    kept = list({frame[0] // SHORTEST_FRAME_SECONDS: frame for frame in frames}.values())
    first, *others = (_with_pointer(*frame[1:]) for frame in kept)
    seconds = [*np.diff([frame[0] for frame in kept]), 2]
    first.save(
        PICTURES / "drag.webp",
        append_images=others,
        save_all=True,
        duration=[round(1000 * each) for each in seconds],
        quality=60,
        # Every frame is whole, since the encoder's differences leave ghosts of land in the sea.
        kmax=1,
    )
