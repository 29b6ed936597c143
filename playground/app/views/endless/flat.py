"""Endless land from above. Two coarser pictures lie behind it, and fill in as the view moves."""

import math
from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Layer, Priority
from playground.app.state.plan import Scope
from playground.app.views.pictures import Sent, sent
from playground.core.images import encode_jpeg
from playground.core.text import tr
from playground.generators.endless.units import COARSEST, NODE_LEVEL
from playground.pipeline.mosaics import chunk_at
from playground.recipe.labels import item_label
from playground.render.endless.canvas import EndlessCanvas
from playground.render.endless.flat import top_down
from playground.render.sun import Sun
from playground.render.viewport import Viewport

# How many levels coarser than the land the nearer picture behind it is, and the farther at least.
_NEARER, _FARTHER = 2, 4
# In samples: they move in steps of this, so most frames of a pan leave them as they are.
_STEP = 64
# A coarser level needs so many basins that a pan must not wait for it.
_LAST_QUICK_LEVEL = 5
# A picture is replaced by a draft once a zoom has stretched it this much.
_MOST_STRETCH = 3


def layers(frame: EndlessFrame) -> Iterator[Layer]:
    in_view = frame.land_key, frame.box, frame.view_state.in_3d
    yield Layer("notes", in_view, lambda: _note(frame), needs=Scope.FULL)
    yield Layer("labels", None, list, has_draft=False)
    yield Layer("land-legend", None, lambda: {"colours": [], "ticks": []}, has_draft=False)
    yield Layer("land-summary", (frame.box, frame.level), lambda: _summary(frame), has_draft=False)
    if frame.view_state.in_3d:
        return
    looks = frame.land_key, frame.view_state.hour
    if is_redrawn := not (frame.draft and _last_will_do(frame, looks)):
        yield Layer("land", (looks, frame.framing("heightmap")), lambda: _land(frame, looks))
    nearer = frame.level + _NEARER
    farther = min(max(frame.level + _FARTHER, NODE_LEVEL + 1), COARSEST)
    for name, level, views in (("overview", farther, 5), ("around", min(nearer, COARSEST), 2)):
        viewport = _around(frame, level, views)
        yield Layer(
            name,
            (looks, viewport),
            partial(_behind, frame, viewport, level),
            has_draft=False,
            needs=Scope.DRAFT if _LAST_QUICK_LEVEL < level <= NODE_LEVEL else Scope.LAND,
            priority=Priority.LATE if is_redrawn else Priority.NOW,
        )


def _last_will_do(frame: EndlessFrame, looks: Hashable) -> bool:
    """In a pan or a zoom the last picture is still true, and sharper than a draft would be."""
    last_looks, last_box = frame.memo.last("land") or (None, frame.box)
    stretch = (last_box[2] - last_box[0]) / (frame.box[2] - frame.box[0])
    return last_looks == looks and last_box != frame.box and stretch < _MOST_STRETCH


def _land(frame: EndlessFrame, looks: Hashable) -> Sent:
    viewport = frame.viewport("heightmap")
    picture = top_down(frame.land_under(viewport), Sun.at(frame.view_state.hour))
    frame.memo.keep("land", (looks, frame.box))
    return sent(frame, picture, viewport)


def _around(frame: EndlessFrame, level: int, views: float) -> Viewport:
    """A pixel for each sample, over a square about so many views wide."""
    (low, high), spacing = np.reshape(frame.box, (2, 2)), frame.maker.spacing(level)
    step = _STEP * spacing
    half = math.ceil(round(views * max(high - low) / 2 / step, 6) + 0.5) * step
    middle = np.round((low + high) / 2 / step) * step
    box = frame.maker.on_plane(np.append(middle - half, middle + half).tolist())
    return Viewport.of(box, round((box[2] - box[0]) / spacing))


def _behind(frame: EndlessFrame, viewport: Viewport, level: int) -> Sent:
    canvas = EndlessCanvas(frame.maker, viewport, level, is_cached=True)
    return {
        "box": viewport.box,
        "jpeg": encode_jpeg(top_down(canvas, Sun.at(frame.view_state.hour)), None),
    }


def _note(frame: EndlessFrame) -> str:
    if frame.view_state.in_3d or frame.land_under(Viewport.of(frame.box, 128)).dry_share:
        return ""
    return tr("There is no land in view. Zoom out to find some.")


def _summary(frame: EndlessFrame) -> str:
    left, top, right, bottom = frame.box
    unit, size = ("km", 1000) if right - left >= 3000 else ("m", 1)
    spacing = tr("samples {metres:,g} m apart", metres=frame.maker.spacing(max(frame.level, 0)))
    return f"{(right - left) / size:,.0f} × {(bottom - top) / size:,.0f} {unit} · {spacing}"


def describe(frame: EndlessFrame, x: float, y: float) -> str:
    """The readout for a position, from the level that is shown. It is empty off the land."""
    left, top, right, bottom = frame.box
    if not (left <= x <= right and top <= y <= bottom):
        return ""
    chunk = chunk_at(frame.maker, (x, y), max(frame.level, 0))
    at = round(y / chunk.spacing) - chunk.top, round(x / chunk.spacing) - chunk.left
    biome = (*frame.recipe.biome_names, "")[chunk.biomes[at]]
    parts = (
        f"x {x:,.1f} m, y {y:,.1f} m",
        tr("height {metres:,.1f} m", metres=chunk.heights[at]),
        tr("slope {degrees:.0f}°", degrees=chunk.field("slope")[at]),
        tr("under water") if chunk.water[at] else item_label("biomes", biome),
        f"{chunk.field('temperature')[at]:.1f} °C",
    )
    return " · ".join(filter(None, parts))
