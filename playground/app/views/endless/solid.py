"""Endless land in 3D: the box that the flat map shows, which the browser moves as it orbits."""

from collections.abc import Iterator
from typing import Any

from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Layer
from playground.app.views import three_d
from playground.render.endless.canvas import EndlessCanvas, level_for
from playground.render.endless.flat import lit_ground
from playground.render.endless.solid import endless_geometry
from playground.render.sun import Sun
from playground.render.viewport import Viewport

# Along the box's longer side, as a draft and in full.
_TEXTURE = 340, 1100


def layers(frame: EndlessFrame) -> Iterator[Layer]:
    yield from three_d.mode_layers(frame)
    if frame.view_state.in_3d:
        shape = frame.land_key, frame.box
        yield Layer("3d-shape", shape, lambda: _shape(frame))
        yield Layer("3d-light", (shape, frame.view_state.hour), lambda: _light(frame))
        yield Layer("3d-near", None, lambda: None, has_draft=False)


def _canvas(frame: EndlessFrame) -> EndlessCanvas:
    viewport = Viewport.of(frame.box, _TEXTURE[not frame.draft])
    return frame.land_under(viewport, level_for(frame.maker, viewport))


def _shape(frame: EndlessFrame) -> dict[str, Any]:
    is_rough = three_d.is_rough(frame)
    geometry = endless_geometry(_canvas(frame), three_d.mesh_samples(frame), not is_rough)
    return geometry | {"is_rough": is_rough}


def _light(frame: EndlessFrame) -> dict[str, Any]:
    sun = Sun.at(frame.view_state.hour)
    return three_d.light_of(*lit_ground(_canvas(frame), sun), sun)
