"""The landforms that follow a path. x is metres along it, and y metres to its right."""

from typing import Annotated

import numpy as np

from playground.core.arrays import Field
from playground.landforms.kinds import landform
from playground.landforms.settings import Slider
from playground.landforms.site import Form, Site, length_of, mixed, smoothstep

Width = Annotated[float, Slider(20, 400, "m", "From rim to rim.")]
Depth = Annotated[float, Slider(1, 150, "m", "How far its floor lies below the land.")]
Winding = Annotated[float, Slider(0, 1, "of 1", "How far it strays from its path.")]

# The gradient of a canyon's floor on level land.
_LEAST_FALL = 0.004
# Where the sea holds it up. It is so slight that a side canyon's floor meets it nearly level.
_FALL_AT_SEA_LEVEL = 0.001


def _past_the_ends(x: Field, site: Site) -> Field:
    return np.asarray(np.maximum(-x, x - site.length).clip(0))


def _in_half_widths(x: Field, y: Field, site: Site, width: float, winding: float) -> Field:
    """The distance from a line that winds about the path."""
    aside = y + winding * width * site.noise(4 * width, 0, 2)
    return length_of(aside, _past_the_ends(x, site)) * (2 / width)


@landform(sort="path", reach=5, pointwise=True, erosion=0.45)
def canyon(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    width: Width = 90,
    depth: Depth = 30,
    winding: Winding = 0.5,
    river: Annotated[bool, "A river runs down it, unless the map has no rivers."] = True,
) -> Form:
    """Stepped walls over a floor that always falls. On low ground, its rims are raised."""
    away = _in_half_widths(x, y, site, width, winding)
    lowest = site.sea_level + 0.02 * depth + _FALL_AT_SEA_LEVEL * (site.length - x).clip(0)
    floor = np.maximum(site.base - depth - _LEAST_FALL * x.clip(0), lowest)
    shoulder = smoothstep(away, 4, 1.4) * smoothstep(heights - site.sea_level, 0, 0.1 * depth)
    low = np.maximum(site.base, site.sea_level)
    lift = (floor + depth - low).clip(0) * (1 - (heights - low) * (0.7 / depth)).clip(0, 1)
    rim = heights + lift * shoulder
    # Buttresses and alcoves, which leave the floor whole.
    out = away * (1 + 0.36 * site.noise(0.7 * width, 1, 3))
    wall = 0.1 * np.square(out).clip(0, 1) + 0.2 * smoothstep(out, 0.2, 0.55)
    wall += 0.32 * smoothstep(out, 0.5, 0.62) + 0.38 * smoothstep(out, 0.88, 1)
    # The bed of the sea is left as it is.
    on_land = smoothstep(heights - site.sea_level, 0, 0.04 * depth)
    bed = (away < 0.25) & (x > 0) & (x < site.length) & (on_land > 0.99) & river
    return Form(
        mixed(mixed(heights, floor, on_land), rim, wall),
        area=smoothstep(out, 1.3, 1),
        # Humps from erosion would turn the river back, and a closed end would fill with silt.
        kept=smoothstep(away, 0.3, 0.15) * (bed | (x >= site.length)),
        river_bed=bed,
    )


def _trough(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    width: float,
    winding: float,
    floor: Field | float,
) -> Form:
    away = _in_half_widths(x, y, site, width, winding) * (1 + 0.3 * site.noise(width, 1, 3))
    side = smoothstep(away * away, 0, 1.2)
    return Form(mixed(np.minimum(floor, heights), heights, side), smoothstep(away, 1.4, 1.1))


@landform(sort="path", reach=3, pointwise=True, erosion=0.7)
def glacial_valley(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    width: Width = 170,
    depth: Depth = 25,
    winding: Winding = 0.4,
) -> Form:
    """A trough with a broad floor and steep sides."""
    return _trough(heights, x, y, site, width, winding, site.base - depth)


@landform(sort="path", reach=3, pointwise=True, erosion=0.7)
def fjord(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    width: Width = 130,
    depth: Annotated[float, Slider(1, 150, "m", "How far its floor lies below the sea.")] = 14,
    winding: Winding = 0.4,
) -> Form:
    """A trough that the sea fills from end to end, however high the land is."""
    return _trough(heights, x, y, site, width, winding, site.sea_level - depth)


@landform(sort="path", reach=2.6, pointwise=True, erosion=0.6)
def escarpment(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    width: Annotated[float, Slider(20, 600, "m", "Of the gentle slope behind its cliff.")] = 220,
    height: Annotated[float, Slider(1, 150, "m", "Of its cliff.")] = 28,
    winding: Winding = 0.5,
) -> Form:
    """A long cliff that faces to the right of its path, with a gentle slope behind."""
    run = min(height, 0.4 * width)
    out = y + winding * 0.3 * width * site.noise(0.9 * width, 0, 4)
    scree = (1 - out * (1 / (1.3 * run))).clip(0, 1)
    face = 0.55 * smoothstep(out, 0.1 * run, -0.1 * run) + 0.45 * scree * scree
    behind = smoothstep(length_of(np.minimum(out, 0), 2 * _past_the_ends(x, site)), width, 0)
    return Form(heights + height * face * behind, smoothstep(np.minimum(scree, behind), 0, 0.05))
