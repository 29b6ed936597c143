"""Endless land in 3D: the box that the flat map shows, which the browser moves as it orbits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Layer
from playground.app.views import three_d
from playground.core.shapes import Box
from playground.generators.dungeon.generation import build_dungeon
from playground.recipe.sections.art import textures_of
from playground.render.endless.canvas import EndlessCanvas, draft_level, level_for
from playground.render.endless.flat import lit_ground, paint_figures
from playground.render.endless.solid import (
    endless_geometry,
    endless_maps,
    endless_mesh,
    endless_speeds,
    near_things,
)
from playground.render.scene3d import light_of, on_samples, shaded
from playground.render.sun import Sun
from playground.render.viewport import Viewport

# Along the box's longer side, as a draft and in full.
_TEXTURE = 340, 1100
# At a coarser level there are too many trees to stand up, and the texture shows them.
_LAST_STANDING = 1
# In samples: how far a walker sees, and the steps in which that box follows.
_HORIZON, _HORIZON_STEP = 2048, 512
# The pixels across it that decide its level.
_HORIZON_DETAIL = 512


def layers(frame: EndlessFrame) -> Iterator[Layer]:
    yield from three_d.mode_layers(frame)
    if not (view_state := frame.view_state).in_3d:
        return
    yield from three_d.art_layers(frame)
    shape = frame.land_key, _box(frame), view_state.on_foot
    looks = shape, view_state.hour, textures_of(frame.recipe), frame.recipe.art.textures.size
    version = {"version": str(hash(looks))}
    yield Layer("3d-shape", shape, lambda: _shape(frame))
    yield Layer("3d-light", looks, lambda: _light(frame) | version)
    near = three_d.is_close(frame) and (view_state.focus, looks)
    yield three_d.near_layer(frame, near, lambda: _near(frame) | version)
    rules = frame.recipe.dungeon
    yield from three_d.floor_layers(frame, rules, lambda seed: build_dungeon(rules, seed, 0))


def _box(frame: EndlessFrame) -> Box:
    if not (frame.view_state.on_foot and (focus := frame.view_state.focus)):
        return frame.box
    spacing = frame.maker.spacing(0)
    middle = (np.add(focus[:2], focus[2:]) / 2 / spacing / _HORIZON_STEP).round() * _HORIZON_STEP
    return frame.maker.on_plane(
        (np.append(middle - _HORIZON, middle + _HORIZON) * spacing).tolist()
    )


def _canvas(frame: EndlessFrame) -> EndlessCanvas:
    maker, box = frame.maker, _box(frame)
    viewport = Viewport.of(box, _TEXTURE[not frame.draft])
    if frame.draft:
        return EndlessCanvas(maker, viewport, draft_level(maker, box), True, False)
    judged = Viewport.of(box, _HORIZON_DETAIL) if frame.view_state.on_foot else viewport
    return EndlessCanvas(maker, viewport, level_for(maker, judged), True)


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
    return {"texture": shaded(picture, shade), **light_of(sun)}


def _near(frame: EndlessFrame) -> dict[str, Any]:
    assert frame.view_state.focus
    maker, origin = frame.maker, _box(frame)[:2]
    cells, pixels, texels = three_d.CLOSE_DETAIL[not frame.draft]
    grid = on_samples(maker.on_plane(frame.view_state.focus), maker.spacing(0), cells)
    level = max(level_for(maker, grid), 0)
    canvas = EndlessCanvas(maker, Viewport.of(grid.box, texels), level, True, not frame.draft)
    lit = replace(canvas, viewport=Viewport.of(grid.box, pixels))
    entrances = canvas.land.entrances
    return {
        "box": (np.array(grid.box) - origin * 2).tolist(),
        "mesh": endless_mesh(canvas, grid),
        "texture": shaded(*lit_ground(lit, Sun.at(frame.view_state.hour))),
        "things": near_things(canvas, origin).ravel(),
        "maps": endless_maps(canvas),
        "speeds": endless_speeds(canvas, origin),
        "entrances": np.column_stack([entrances.points - origin, entrances.seeds]).tolist(),
        "is_draft": frame.draft,
    }
