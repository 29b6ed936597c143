"""Thin lines over a picture: contours, shores and the tile grid."""

import math

import numpy as np

from playground.core.arrays import Picture
from playground.core.images import rgba
from playground.generators.terrain.ground import gradients
from playground.recipe.model import Recipe
from playground.render.canvas import Canvas
from playground.render.painting import paint_cover


def contour_interval(recipe: Recipe) -> float:
    """A round number of metres that gives about a dozen lines from the sea to the peaks."""
    wanted = recipe.scale.height / 20
    power = 10.0 ** math.floor(math.log10(wanted))
    return min((power * factor for factor in (1, 2, 5, 10)), key=lambda step: abs(step - wanted))


def draw_contours(picture: Picture, canvas: Canvas) -> None:
    recipe = canvas.recipe
    steps = canvas.heights * np.float32(recipe.scale.height / contour_interval(recipe))
    nearest, per_pixel = np.round(steps), gradients(steps, 1, wrap=False) + np.float32(1e-9)
    is_bold = nearest.astype(np.int32) % 5 == 0
    cover = (np.where(is_bold, 1.15, 0.8) - abs(steps - nearest) / per_pixel).clip(0, 1)
    # Where the fine lines crowd closer than can be seen, they fade.
    paint_cover(
        picture, cover * np.where(is_bold, 0.9, (0.85 - per_pixel).clip(0, 0.7)), rgba("#7d5428")
    )


def draw_shores(picture: Picture, canvas: Canvas) -> None:
    """Outlines the sea and the lakes, and draws the rivers."""
    above = canvas.heights - canvas.water_level
    from_shore = abs(above) / (gradients(canvas.heights, 1, False) + 1e-9)
    cover = np.maximum(1 - from_shore, 0.7 * (0.5 - canvas.rivers).clip(0, 1) * (above > 0))
    paint_cover(picture, 0.7 * cover, rgba("#182c48"))


def draw_grid(picture: Picture, canvas: Canvas) -> None:
    """A tile's edge lies halfway between its centre and a neighbour's."""
    tiling = canvas.recipe.layout.tiling
    x, y = (at.astype(np.float32) for at in canvas.in_tiles)
    east = abs(x % 1 - 0.5)
    if tiling.is_hex:
        # By symmetry, fold everything into the quarter between an even row's centre and an odd's.
        pitch = tiling.row_pitch
        south = abs((y - tiling.first_row + pitch) % (2 * pitch) - pitch)
        slanted = (0.5 * (east - 0.25) + pitch * (south - pitch / 2)) / math.hypot(0.5, pitch)
        to_edge = np.minimum(abs(slanted), np.where(slanted < 0, 0.5 - east, east))
    else:
        to_edge = 0.5 - np.maximum(east, abs(y % 1 - 0.5))
    pixels = canvas.recipe.scale.tile_width / canvas.viewport.pixel
    paint_cover(
        picture, (1 - to_edge * pixels).clip(0, 1) * min(pixels / 40, 0.45), rgba("#141a24")
    )
