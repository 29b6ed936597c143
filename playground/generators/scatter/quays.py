"""A quay for a town that lies by the sea or a lake."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.shapes import lengths, on_circle, perpendicular
from playground.generators.terrain.ground import Ground

# In house spacings: the longest lane down to the water, and the lengths of the wharf and the pier.
_LANE, _WHARF, _PIER = 7.0, 2.4, 2.0
_HALF_WIDTHS = (0.32, 0.17)
_BEARINGS, _STEPS, _MAX_STARTS = 24, 36, 48


class Quay(NamedTuple):
    lane: Points
    """Its two ends: on a street, and on the shore."""
    decks: Floats
    """Two strokes: the wharf along the shore, and the pier out from it."""


def find_quay(
    ground: Ground, walkable: Mask, open_water: Mask, starts: Points, spacing: float
) -> Quay | None:
    """Cast rays from the starts, and build where the shortest meets water with room for a pier."""
    starts = starts[:: len(starts) // _MAX_STARTS + 1]
    reach = spacing * (_LANE + 1)
    (top, bottom), (left, right) = ground.cells_at(
        np.array([starts.min(axis=0) - reach, starts.max(axis=0) + reach])
    )
    if not open_water[top : bottom + 1, left : right + 1].any():
        return None
    bearings, steps = on_circle(np.arange(_BEARINGS) / _BEARINGS), np.linspace(0, _LANE, _STEPS)
    # Tiled, because NumPy is slow to broadcast along an axis of two.
    offsets = spacing * steps[:, None] * bearings[:, None]
    rays = np.tile(starts, _BEARINGS * _STEPS).reshape(-1, *offsets.shape) + offsets
    stops = walkable[ground.cells_at(rays)].argmin(axis=-1)
    shores = starts[:, None] + spacing * steps[stops, None] * bearings
    piers = shores[:, :, None] + spacing * np.linspace(0, 2 * _PIER, 8)[:, None] * bearings[:, None]
    is_on_map = ((piers > 0) & (piers < ground.extent)).all(axis=(-2, -1))
    fits = (stops > 1) & is_on_map & open_water[ground.cells_at(piers)].all(axis=-1)
    if not fits.any():
        return None
    best = np.unravel_index(np.where(fits, stops, _STEPS).argmin(), fits.shape)
    start, shore, out = starts[best[0]], shores[best], bearings[best[1]]
    landing = rays[best][stops[best] - 1]
    # The first cell with any water in it is half land.
    middle = shore + out * min(ground.spacing / 2, float(lengths(shore - landing)) + 0.3 * spacing)
    aside = perpendicular(out) * _WHARF / 2 * spacing
    ends = np.array([[middle - aside, middle + aside], [landing, middle + out * _PIER * spacing]])
    widths = np.repeat(_HALF_WIDTHS, 2).reshape(2, 2) * spacing
    return Quay(np.array([start, landing]), np.dstack([ends, widths]))
