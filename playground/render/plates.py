"""The plates as tints over the land, with their boundaries and the way that each drifts."""

import numpy as np

from playground.core.arrays import Packed, Picture
from playground.core.images import INK, ramp, rgba
from playground.core.pixels import packed, unpacked
from playground.core.shapes import perpendicular, strokes_along
from playground.core.text import marked, tr
from playground.generators.tectonics.plates import Plates
from playground.generators.terrain.tile_graph import graph_of
from playground.pipeline.pipeline import Pipeline
from playground.render.board import tile_corners
from playground.render.canvas import Canvas
from playground.render.legends import Legend
from playground.render.lines import draw_shores
from playground.render.painting import paint_strokes
from playground.render.relief import light

_TINTS = "#e9c9a0", "#dfe0a3", "#b5d9a8", "#a5d6cf", "#b3c4ea", "#d6b9e0", "#eab6b6"
_BOUNDARIES = (
    (marked("plates collide"), "#c62f24"),
    (marked("plates slide"), "#6d6a66"),
    (marked("plates part"), "#1f66c9"),
)
# Slower plates only slide past each other.
_SLIDING = 0.08


def plate_colours(canvas: Canvas) -> Packed:
    crust, tiling = canvas.pipeline.layout.crust, canvas.recipe.layout.tiling
    numbers = crust.plates.numbers if crust else np.zeros(tiling.rows * tiling.columns, np.int32)
    tints = ramp(_TINTS, numbers * 0.381966 % 1).reshape(tiling.rows, -1, 4)
    tints = tints[tiling.tile_at(*canvas.in_tiles)]
    tints[~canvas.dry, :3] = 0.42 * tints[~canvas.dry, :3] + (62, 88, 116)
    ground = packed(tints)
    light(ground, canvas.surface, 0.4 * canvas.steepness, canvas.sun)
    draw_shores(unpacked(ground), canvas)
    if crust:
        _draw_motion(unpacked(ground), canvas, crust.plates)
    return ground


def _draw_motion(picture: Picture, canvas: Canvas, plates: Plates) -> None:
    tiling, width = canvas.recipe.layout.tiling, canvas.recipe.scale.tile_width
    half_width = max(0.09 * width, 0.8 * canvas.viewport.pixel)
    period = tiling.wrap * tiling.width * width

    def draw(lines: np.ndarray, colour: str) -> None:
        paint_strokes(
            picture, canvas.viewport, strokes_along(lines * width, half_width, period), rgba(colour)
        )

    tiles, sides = np.nonzero(plates.numbers[graph_of(tiling).neighbours] > plates.numbers[:, None])
    corners = tile_corners(tiling)
    edges = (
        tiling.centres().reshape(-1, 1, 2)[tiles]
        + corners[(sides[:, None] + (0, 1)) % len(corners)]
    )
    kinds = np.digitize(-plates.closing[tiles], (-_SLIDING, _SLIDING))
    for kind, (_, colour) in enumerate(_BOUNDARIES):
        draw(edges[kinds == kind], colour)
    shaft = plates.drifts * np.sqrt(tiling.width * tiling.height / len(plates.drifts)) / 6
    tip, barb = plates.middles + shaft, 0.35 * perpendicular(shaft)
    draw(np.stack([plates.middles - shaft, tip], axis=1), INK)
    draw(np.stack([tip - 0.6 * shaft + barb, tip, tip - 0.6 * shaft - barb], axis=1), INK)


def plate_legend(pipeline: Pipeline) -> Legend:
    if not pipeline.layout.crust:
        return Legend(swatches=[(tr("only the pattern plates has any"), _TINTS[0])])
    return Legend(swatches=[(tr(label), colour) for label, colour in _BOUNDARIES])
