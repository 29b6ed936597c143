"""Endless land in 3D: the box that the flat map shows, which the browser moves as it orbits."""

from collections.abc import Iterator
from typing import Any

from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Layer
from playground.app.views import three_d
from playground.render.endless.canvas import EndlessCanvas, level_for
from playground.render.endless.flat import lit_ground, paint_figures
from playground.render.endless.solid import endless_geometry
from playground.render.sun import Sun
from playground.render.viewport import Viewport

# Along the box's longer side, as a draft and in full.
_TEXTURE = 340, 1100
# At a coarser level there are too many trees to stand up, and the texture shows them.
_LAST_STANDING = 1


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
    canvas, is_rough = _canvas(frame), three_d.is_rough(frame)
    has_figures = canvas.level <= _LAST_STANDING and not is_rough
    geometry = endless_geometry(canvas, three_d.mesh_samples(frame), has_figures)
    return geometry | {"is_rough": is_rough}


def _light(frame: EndlessFrame) -> dict[str, Any]:
    canvas, sun = _canvas(frame), Sun.at(frame.view_state.hour)
    picture, shade = lit_ground(canvas, sun)
    if canvas.level > _LAST_STANDING:
        paint_figures(picture, canvas, shade, sun)
    return three_d.light_of(picture, shade, sun)
