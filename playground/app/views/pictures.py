"""Pictures of the map, as `map/pictures.js` takes them."""

from typing import Any

from playground.app.state.frame import Frame
from playground.core.arrays import Picture
from playground.core.images import encode_jpeg
from playground.render.viewport import Viewport

Sent = dict[str, Any] | None
"""None for no picture."""


def exact(picture: Picture, viewport: Viewport) -> Sent:
    return {"box": viewport.box, "pixels": picture}


def sent(frame: Frame, picture: Picture, viewport: Viewport, *, is_clear: bool = False) -> Sent:
    """Until it is final it goes as a JPEG, so one that is partly clear takes the paper's colour."""
    if not (frame.draft or frame.is_passing):
        return exact(picture, viewport)
    paper = frame.camera.paper if is_clear else None
    return {"box": viewport.box, "jpeg": encode_jpeg(picture, paper)}
