"""Pictures of the map, as `pictures.js` takes them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from playground.app.state.scene import Scene
from playground.core.arrays import Picture
from playground.core.cache import remembered
from playground.images import encode_jpeg
from playground.objects.kinds import placed_key
from playground.render.canvas import Canvas
from playground.render.viewport import Viewport

Sent = dict[str, Any] | None
"""None for no picture."""
Drawn = TypeVar("Drawn")


def exact(picture: Picture, viewport: Viewport) -> Sent:
    return {"box": viewport.box, "pixels": picture}


def sent(scene: Scene, picture: Picture, viewport: Viewport, *, is_clear: bool = False) -> Sent:
    """A draft goes as a JPEG, so one that is partly clear takes the colour behind it."""
    if not scene.draft:
        return exact(picture, viewport)
    paper = scene.camera.paper if is_clear else None
    return {"box": viewport.box, "jpeg": encode_jpeg(picture, paper)}


def borrowed(
    scene: Scene, viewport: Viewport, looks: Hashable, draw: Callable[[Canvas], Drawn]
) -> Drawn | None:
    """A drawing of the things that bare land borrows, made once for a whole drag."""
    if (world := scene.placed) is None:
        return None
    hour = scene.view_state.hour
    key = looks, placed_key(world.recipe), world.other_inputs, viewport, hour
    return remembered(key, lambda: draw(Canvas(world, viewport, hour)))
