"""The hatching outside a plan's walls: a patch of parallel strokes for each tile, as by a pen."""

from functools import cache

import numpy as np

from playground.core.arrays import Mask, Points
from playground.core.random import Key, uniform_grid

_PERIOD = 9
"""Tiles after which the patches repeat."""
_JITTER, _STROKE_GAP, _PATCH_GAP = 0.6, 0.3, 0.05
_OUTER_SHARE = 0.3


def hatching(is_open: Mask) -> str:
    """SVG path data. The patches thin out in the second tile from a wall."""
    near = _dilated(is_open)
    beside = [np.roll(near, step, axis) for axis in (0, 1) for step in (-1, 1)]
    outer = np.any(beside, axis=0) & (uniform_grid(Key(0), *is_open.shape) < _OUTER_SHARE)
    # The floor's own rim too, since a rounded wall lays some of that bare.
    places = np.argwhere((near | outer) & _dilated(~is_open)).tolist()
    patches = _patches()
    return "".join(f"M{x} {y}{patches[y % _PERIOD][x % _PERIOD]}" for y, x in places)


def _dilated(mask: Mask) -> Mask:
    """Dilate by one tile, diagonals included."""
    padded = np.pad(mask, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return np.asarray(rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:])


@cache
def _patches() -> list[list[str]]:
    """Each fills the Voronoi cell of a point in its tile, and starts from that tile's corner."""
    east, south, turns = (uniform_grid(Key(use), _PERIOD, _PERIOD) for use in (1, 2, 3))
    points = 0.5 + _JITTER * (np.dstack([east, south]) - 0.5)
    around = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])

    def patch(x: int, y: int) -> str:
        others = around + points[(y + around[:, 1]) % _PERIOD, (x + around[:, 0]) % _PERIOD]
        # Neighbours differ by a good angle, or they would read as one patch.
        angle = np.pi * ((x + 2 * y) / 3 + 0.3 * turns[y, x])
        return _strokes(points[y, x], others - points[y, x], angle)

    return [[patch(x, y) for x in range(_PERIOD)] for y in range(_PERIOD)]


def _strokes(centre: Points, others: Points, angle: float) -> str:
    along, aside = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    lengths, slopes = np.hypot(*others.T), others @ along
    pen, data = np.zeros(2), ""
    for offset in _STROKE_GAP * np.arange(-2, 3):
        ends = (lengths * (lengths / 2 - _PATCH_GAP) - offset * others @ aside) / slopes
        first, last = ends[slopes < 0].max(), ends[slopes > 0].min()
        if last - first > _STROKE_GAP / 2:
            start, stroke = centre + offset * aside + first * along, (last - first) * along
            data += "m{:.2f} {:.2f}l{:.2f} {:.2f}".format(*(start - pen), *stroke)
            pen = start + stroke
    return data.replace("0.", ".")
