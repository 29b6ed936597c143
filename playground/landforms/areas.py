"""The landforms that cover an area. x and y are metres east and south, unless it is turned."""

from typing import Annotated, Literal

import numpy as np

from playground.core.arrays import Field
from playground.landforms.kinds import landform
from playground.landforms.settings import Slider
from playground.landforms.site import Form, Shift, Site, mixed, smoothstep

# The share of a dune that faces the wind. The rest is its slip face.
_WINDWARD = 0.74


def _warp(site: Site, size: float, distance: float) -> Shift | None:
    return (distance * site.noise(size, 8), distance * site.noise(size, 9)) if distance else None


@landform(pointwise=True, erosion=0, dryness=1)
def dunes(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    height: Annotated[float, Slider(0.5, 40, "m", "From trough to crest.")] = 6,
    size: Annotated[float, Slider(15, 200, "m", "From one crest to the next.")] = 52,
) -> Form:
    """Winding crests across the wind, gentle to windward and steep in the lee."""
    east, south = site.wind
    phase = x * (east / size) + y * (south / size)
    phase += 0.9 * site.noise(6 * size) + 0.42 * site.noise(2.2 * size, 1)
    part = phase - np.floor(phase)
    up, down = part * (1 / _WINDWARD), (1 - part) * (1 / (1 - _WINDWARD))
    crest = np.minimum(up * up * (1.8 - 0.8 * up), down * (0.5 + 0.5 * down))
    crest *= (0.75 + 0.7 * site.noise(2.6 * size, 2)).clip(0, 1.15)
    ashore = smoothstep(site.land - site.sea_level, 0, 0.3 * height)
    return Form(heights + height * crest, ashore)


@landform(pointwise=True, erosion=0.4)
def karst(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    height: Annotated[float, Slider(1, 120, "m", "Of the tallest towers.")] = 32,
    size: Annotated[float, Slider(20, 300, "m", "From one tower to the next.")] = 80,
) -> Field:
    """Steep towers of limestone, with level ground between them."""
    nearest, next_nearest = site.cells(size, 0, _warp(site, 0.8 * size, 0.1 * size))
    stature = (0.65 + 0.6 * site.noise(2.2 * size, 1)).clip(0.1, 1)
    dome = (1 - np.square(nearest / (0.26 + 0.26 * stature))).clip(0)
    tower = smoothstep(dome, 0, 1.25) * smoothstep(next_nearest - nearest, 0, 0.3)
    return np.asarray(heights + (1.12 * height) * stature * tower)


@landform(pointwise=True, erosion=0.35)
def terraces(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    height: Annotated[float, Slider(0.5, 30, "m", "Of one step.")] = 4,
    riser: Annotated[float, Slider(0.05, 1, "of 1", "The share of a step that is steep.")] = 0.3,
) -> Field:
    """Level steps along the contours."""
    steps = (site.land - site.sea_level) * (1 / height)
    below = np.floor(steps)
    stepped = below + smoothstep(steps - below, 0.5 - riser / 2, 0.5 + riser / 2)
    # The shore stays where it is, and the treads keep a little slope to drain by.
    stepped = mixed(steps, stepped, 0.94 * smoothstep(steps, 0.2, 0.6))
    return np.asarray(site.land + height * (stepped - steps))


@landform(pointwise=True)
def noise(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    style: Annotated[
        Literal["rolling", "ridged", "cellular"], "Round hills, sharp ridges, or walled hollows."
    ] = "rolling",
    height: Annotated[float, Slider(0.5, 100, "m", "From its hollows to its tops.")] = 16,
    size: Annotated[float, Slider(20, 600, "m", "From one top to the next.")] = 200,
    warp: Annotated[float, Slider(0, 1, "of 1", "How far other noise twists it.")] = 0.3,
) -> Field:
    """Hills, ridges or cells."""
    shift = _warp(site, size, 0.4 * warp * size)
    if style == "rolling":
        shape = 0.5 + 0.85 * site.noise(size, 0, 3, shift)
    elif style == "ridged":
        ridge = (1 - 1.3 * abs(site.noise(2 * size, 0, 1, shift))).clip(0)
        shape = ridge * ridge * (0.85 + 0.25 * site.noise(0.6 * size, 1, 2, shift))
    else:
        shape = 1.3 * site.cells(size, 0, shift)[0]
    return np.asarray(heights + height * shape)


@landform(pointwise=True, blend="replace", erosion=0)
def level(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    height: Annotated[float, Slider(-40, 160, "m", "The height that the ground is given.")] = 34,
) -> Field:
    """Ground at one height. If it is added, the land keeps its relief about that height."""
    return np.asarray(heights - site.base + height)


@landform(pointwise=True, edge=12)
def mask(heights: Field, x: Field, y: Field, site: Site) -> Field:
    """It changes no heights. Paint it, draw it or upload it, and name it in rules."""
    return site.land
