"""What makes a river look like one: gravel on its banks, ripples, and white water."""

import math
from functools import partial

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Packed
from playground.core.compiling import inlined, kernel
from playground.core.fading import ramp
from playground.core.pixels import as_channel, channel
from playground.core.random import draw
from playground.core.threads import in_bands
from playground.generators.terrain.rivers import HALF_WIDTH, X, Y
from playground.render.canvas import Canvas
from playground.render.river_curves import FALL, MOUTH, TRAVELLED
from playground.render.river_field import BANK, NEAR
from playground.render.texture import value_noise

_GRAVEL, _MUD, _FOAM = (184, 172, 140), (104, 98, 72), (234, 250, 252)
# Gradients: water begins to break at the first, and is a cascade at the second.
_RIFFLE, _CASCADE = 0.035, 0.3


def paint_banks(ground: Packed, canvas: Canvas) -> None:
    """The bed and its banks, before the water covers them. They show only from near."""
    field = canvas.river_field
    if field.bars is not None:
        paint_gravel(ground, field.beyond, field.bars, _frame(canvas))


def paint_gravel(ground: Packed, beyond: Field, bars: Field, frame: Floats) -> None:
    """The fields are as a `RiverField` has them, and the frame is in cells."""
    in_bands(partial(_bank_rows, ground, beyond, bars, frame), *ground.shape)


def paint_current(ground: Packed, canvas: Canvas) -> None:
    """Ripples and foam, over the water."""
    field = canvas.river_field
    fields, has_streaks = (field.beyond, field.pieces, field.nearest), field.bars is not None
    band = partial(_current_rows, ground, *fields, has_streaks, _frame(canvas))
    in_bands(band, *ground.shape)


def _frame(canvas: Canvas) -> Floats:
    """In cells."""
    return np.asarray(np.divide(canvas.viewport.frame, canvas.pipeline.cell_width))


@inlined
def _noise(stream: int, x: float, y: float, pixel: float) -> float:
    """From −½ to ½, changing over about 1. It fades out where a pixel is too wide to show it."""
    if pixel >= 0.7:
        return 0.0
    key, line = np.uint32(stream), math.floor(y)
    down = y - line
    above, below = value_noise(draw(key, line), x), value_noise(draw(key, line + 1), x)
    return (above + (below - above) * down * down * (3 - 2 * down)) * min(2 - pixel / 0.35, 1)


@inlined
def _place(piece: Field, x: float, y: float) -> tuple[float, float]:
    """How far along the piece a point lies, from 0 to 1 beside it, and how far to its right."""
    run, rise = piece[1, X] - piece[0, X], piece[1, Y] - piece[0, Y]
    east, south, square = x - piece[0, X], y - piece[0, Y], run * run + rise * rise + 1e-12
    return (east * run + south * rise) / square, (south * run - east * rise) / math.sqrt(square)


@inlined
def _at(piece: Field, column: int, along: float) -> float:
    return float(piece[0, column] + (piece[1, column] - piece[0, column]) * min(max(along, 0), 1))


@inlined
def _painted(
    pixel: np.uint32, colour: tuple[int, int, int], tone: float, cover: float
) -> np.uint32:
    """The pixel, covered by a colour and then lightened or darkened."""
    result = np.uint32(pixel & np.uint32(0xFF000000))
    for place in range(3):
        own = channel(pixel, 8 * place)
        result |= as_channel(np.float32((own + (colour[place] - own) * cover) * tone), 8 * place)
    return result


@kernel
def _bank_rows(
    ground: Packed, beyond: Field, bars: Field, frame: Floats, first: int, stop: int
) -> None:
    """From the land inward: damp ground, gravel, and a dark wet line at the water's edge."""
    left, top, pixel, down = frame
    showing, blur = 1 - ramp(pixel, 0.6 * NEAR, NEAR), 0.04 + pixel / 2
    for row in range(first, stop):
        for column in range(ground.shape[1]):
            away, bar = beyond[row, column] * pixel, bars[row, column]
            if away >= 0.99 * BANK or bar <= 0:
                continue
            x, y = left + (column + 0.5) * pixel, top + (row + 0.5) * down
            broad = _noise(0, 0.7 * x + 0.4 * y, 0.7 * y - 0.4 * x, 0.8 * pixel)
            grain = _noise(1, 4 * x + 3 * y, 4 * y - 3 * x, 5 * pixel)
            pebbles = _noise(2, 12 * x - 9 * y, 12 * y + 9 * x, 15 * pixel)
            strength = showing * min(bar / 0.04, 1)
            damp = strength * (1 - ramp(away, 0, BANK))
            colour = _painted(ground[row, column], _MUD, 1 - 0.1 * damp, 0.2 * damp)
            width = bar * (1.1 + 0.9 * broad) + 0.12 * broad + 0.1 * grain + 0.07 * pebbles
            gravel = strength * (1 - ramp(away - min(width, 0.8 * BANK), -blur, blur))
            tone = 1 + gravel * (0.3 * pebbles + 0.14 * grain)
            colour = _painted(colour, _GRAVEL, tone, 0.85 * gravel)
            wet = strength * (1 - ramp(abs(away), 0, 0.05 + blur))
            ground[row, column] = _painted(colour, _MUD, 1.0, 0.55 * wet)


@kernel
def _current_rows(
    ground: Packed,
    beyond: Field,
    pieces: Field,
    nearest: Indices,
    has_streaks: bool,
    frame: Floats,
    first: int,
    stop: int,
) -> None:
    """The noise is laid out along the river, so that its streaks follow the bends."""
    left, top, pixel, down = frame
    blur = pixel if has_streaks else max(pixel, NEAR)
    for row in range(first, stop):
        for column in range(ground.shape[1]):
            if beyond[row, column] >= 0.5:
                continue
            piece = pieces[nearest[row, column]]
            if not has_streaks and piece[0, FALL] <= _RIFFLE:
                continue
            x, y = left + (column + 0.5) * pixel, top + (row + 0.5) * down
            along, aside = _place(piece, x, y)
            half_width, travelled = _at(piece, HALF_WIDTH, along), _at(piece, TRAVELLED, along)
            flowing = 1 - ramp(_at(piece, MOUTH, along), 0.3, 0.95)
            flowing *= ramp(0.5 - beyond[row, column], 0, 1 + 0.25 * min(half_width, 1.0) / pixel)
            swirl = _noise(3, 1.2 * x + 0.9 * y, 1.2 * y - 0.9 * x, 1.5 * blur)
            aside += 0.22 * swirl
            swell = _noise(7, 0.16 * travelled, 0.9 * aside, 3.5 * blur) * min(half_width / 3, 1)
            streaks = _noise(4, 0.9 * travelled, 5 * aside, 5 * blur)
            threads = _noise(5, 3 * travelled, 15 * aside, 15 * blur)
            fall = math.sqrt(min(max(_at(piece, FALL, along) - _RIFFLE, 0) / _CASCADE, 1))
            foam = 0.0
            if fall:
                spray = _noise(6, 12 * x + 9 * y, 12 * y - 9 * x, 15 * blur)
                churn = 0.62 * fall + 0.5 * swirl + 0.55 * streaks + 0.5 * threads + 0.3 * spray
                # Where the streaks are too fine to see, their mean is a paler water.
                soft = 0.22 + min(2 * blur, 0.3)
                foam = ramp(churn, 0.5 - soft, 0.5 + soft) * min(4 * fall, 1)
            tone = 1 + flowing * (0.11 * streaks + 0.07 * threads + 0.13 * swell) * (1 - foam)
            ground[row, column] = _painted(ground[row, column], _FOAM, tone, 0.92 * foam * flowing)
