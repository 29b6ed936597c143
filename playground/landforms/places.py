"""The landforms that stand at a place. x and y are metres from their centres."""

from typing import Annotated

import numpy as np

from playground.core.arrays import Field
from playground.landforms.kinds import landform
from playground.landforms.settings import Heights, Slider
from playground.landforms.site import Form, Site, length_of, mixed, smoothstep

Radius = Annotated[float, Slider(10, 500, "m", "From its centre to its edge.")]
Height = Annotated[float, Slider(1, 200, "m", "How far it rises above the land round it.")]
Irregularity = Annotated[float, Slider(0, 1, "of 1", "How far noise bends its outline.")]


def _in_radii(x: Field, y: Field, site: Site, radius: float, bend: float, octaves: int) -> Field:
    """The distance from the centre, which noise changes by up to about this share."""
    noise = site.noise(1.6 * radius, 0, octaves)
    return np.asarray(length_of(x, y) * (1 / radius) * (1 + bend * noise))


@landform(sort="place", reach=1.25, pointwise=True)
def volcano(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    radius: Radius = 220,
    height: Height = 90,
    crater: Annotated[float, Slider(0, 0.7, "of 1", "Its crater's share of the radius.")] = 0.18,
    irregularity: Irregularity = 0.5,
) -> Form:
    """A cone that steepens toward its summit, with a crater."""
    away = _in_radii(x, y, site, radius, 0.22 * irregularity, 3)
    up = ((1 - away) * (1 / (1 - crater))).clip(0)
    cone = height * up * np.sqrt(up) * (0.7 + 0.3 * up)
    lumps = site.noise(0.2 * radius, 1, 3) * irregularity
    ribs = lumps * (0.06 * height) * up * (1.15 - up)
    wall = (away * (1 + 0.45 * lumps) * (1 / max(crater, 1e-3)) - 0.4).clip(0) * (1 / 0.6)
    depth = min(0.5 * crater * radius, 0.9 * height)
    bowl = height + depth * (wall * (0.4 + 0.6 * wall) - 1)
    # The cone buries the old land, so that the rim is level.
    ground = mixed(heights, site.base, smoothstep(up, 0.1, 0.9))
    is_summit = smoothstep(away, 1.7 * crater + 1e-3, 1.05 * crater)
    return Form(ground + np.minimum(cone + ribs, bowl), smoothstep(away, 1.1, 0.9), kept=is_summit)


@landform(sort="place", reach=2, pointwise=True, erosion=0)
def crater(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    radius: Annotated[float, Slider(5, 400, "m", "From its centre to its rim.")] = 90,
    depth: Annotated[float, Slider(0, 100, "m", "How far its floor lies below the land.")] = 18,
    rim: Annotated[float, Slider(0, 50, "m", "How far its rim rises above the land.")] = 9,
    irregularity: Irregularity = 0.3,
) -> Form:
    """A bowl with a sharp rim, in a blanket of what was thrown out."""
    away = _in_radii(x, y, site, radius, 0.14 * irregularity, 3)
    wall = (away - 0.3).clip(0) * (1 / 0.7)
    bowl = (depth + rim) * wall * wall - depth
    near = ((1.85 - away) * (1 / 0.85)).clip(0)
    blanket = rim * near * near * (0.3 + 0.7 * near * near)
    ground = mixed(heights, site.base, 0.85 * smoothstep(away, 1.4, 0.7))
    return Form(ground + np.minimum(bowl, blanket), area=smoothstep(away, 1.35, 1.1))


@landform(sort="place", reach=2, pointwise=True, erosion=0.35)
def mesa(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    radius: Annotated[float, Slider(10, 400, "m", "From its centre to its cliffs.")] = 100,
    height: Height = 35,
    irregularity: Irregularity = 0.6,
) -> Form:
    """A level top, ringed by cliffs over a slope of scree."""
    away = _in_radii(x, y, site, radius, 0.42 * irregularity, 4)
    run = min(height / radius, 0.45)
    cliff = smoothstep(away, 1 + 0.1 * run, 1 - 0.1 * run)
    scree = (1 - (away - 1) * (1 / (1.3 * run))).clip(0, 1)
    rise = 0.5 * (cliff + scree * scree)
    bumps = 0.02 * height * site.noise(radius, 1) * cliff
    top = np.asarray(mixed(heights, site.base + height, rise) + bumps)
    return Form(top, smoothstep(scree, 0, 0.2))


@landform(sort="place", reach=2.1, pointwise=True, blend="replace", erosion=0)
def atoll(
    heights: Field,
    x: Field,
    y: Field,
    site: Site,
    radius: Annotated[float, Slider(20, 500, "m", "From its centre to its islets.")] = 140,
    height: Annotated[float, Slider(0.5, 20, "m", "How far its islets rise above the sea.")] = 3,
    depth: Annotated[float, Slider(0.5, 30, "m", "The depth of its lagoon.")] = 2.5,
    irregularity: Irregularity = 0.6,
) -> Form:
    """A ring of low islets on a reef, round a shallow lagoon."""
    away = _in_radii(x, y, site, radius, 0.3 * irregularity, 2)
    lagoon, outside = smoothstep(away, 0.9, 0.45), smoothstep(away, 1.16, 1.5)
    floor = site.sea_level - depth * (0.12 + 0.88 * lagoon + 3 * outside)
    ring = smoothstep(abs(away - 1), 0.17, 0) * smoothstep(
        site.noise(0.6 * radius, 1, 2), -0.4, 0.25
    )
    return Form(mixed(floor, site.sea_level + height, ring), smoothstep(away, 1.75, 1.4))


@landform(sort="place", reach=1.5, pointwise=True, edge=60, erosion=0.5)
def stamp(
    land: Field,
    x: Field,
    y: Field,
    site: Site,
    heights: Heights,
    radius: Annotated[float, Slider(10, 500, "m", "Half of its longer side.")] = 150,
    height: Annotated[
        float, Slider(-100, 200, "m", "From its lowest ground to its highest. Below 0 it digs.")
    ] = 60,
) -> Form:
    """Your own heightmap."""
    down, across = (radius * side / max(heights.shape) for side in heights.shape)
    shape = site.sample(heights, 0.5 + x * (0.5 / across), 0.5 + y * (0.5 / down))
    inside = np.minimum(across - abs(x), down - abs(y))
    return Form(land + height * shape, smoothstep(inside, 0, min(site.edge, across, down)))
