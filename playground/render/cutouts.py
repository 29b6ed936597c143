"""A world's scenery, lifted off its land so that a quick draft can lay it over other land."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Field, Picture
from playground.render import scenery
from playground.render.canvas import Canvas
from playground.render.painting import lay_over
from playground.render.relief import unpacked
from playground.render.styles import cover_colours, flood_and_light


@dataclass(frozen=True, eq=False)
class Cutout:
    flat: Picture
    shadows: Field
    standing: Picture

    @classmethod
    def of(cls, canvas: Canvas) -> Self:
        flat, standing = canvas.viewport.clear_picture(), canvas.viewport.clear_picture()
        scenery.paint_flat_things(flat, canvas)
        scenery.paint_standing_things(standing, canvas)
        return cls(flat, scenery.cast_shadows(canvas), standing)


def ground_under(cutout: Cutout | None, canvas: Canvas) -> Picture:
    """The ground cover, with as much of the cutout as falls on dry land."""
    ground = cover_colours(canvas)
    picture = unpacked(ground)
    if cutout is None:
        flood_and_light(ground, canvas, np.zeros_like(canvas.heights))
    else:
        lay_over(picture, cutout.flat, canvas.dry)
        flood_and_light(ground, canvas, cutout.shadows * canvas.dry)
        lay_over(picture, cutout.standing, canvas.dry)
    return picture
