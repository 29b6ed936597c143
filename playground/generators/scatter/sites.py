"""Where towns stand, and the levelling of their ground."""

from itertools import chain

import numpy as np

from playground.core.arrays import Field, Mask, Points
from playground.core.random import Key, Stream, derive, uniform_grid
from playground.core.rasterising import cover_polygons
from playground.core.shapes import lengths, on_circle
from playground.generators.terrain.ground import Ground
from playground.generators.terrain.smoothing import blur, smooth
from playground.recipe.sections.settlements import Towns

_CANDIDATES = 1500
_CORNERS = 9
_FLAT = 12.0
_MIN_FITNESS = 0.62
# In radii: the least that a corner reaches, and how much more it may. Mixed towns take turns.
_REACH = 0.8, 0.45
_MIXED_REACHES = (1.05, 0.2), (0.68, 0.35), (0.45, 0.25), (0.68, 0.35), (0.45, 0.25)


def town_outlines(ground: Ground, towns: Towns, seed: int) -> tuple[Points, ...]:
    """The drawn towns, then as many of the generated ones as there are flat, dry sites for."""
    drawn = [np.array(outline) * ground.tile_width for outline in towns.drawn]
    outlines = drawn + _generated(ground, towns, drawn, derive(seed, Stream.TOWNS))
    return tuple(chain(*zip(*map(ground.symmetry.images, outlines), strict=True)))


def spots_over(outline: Points) -> Points:
    """An even grid of points over an outline's bounding box."""
    shares = (np.argwhere(np.ones((24, 24))) + 0.5) / 24
    return np.asarray(outline.min(axis=0) + shares * np.ptp(outline, axis=0))


def _generated(ground: Ground, towns: Towns, drawn: list[Points], key: Key) -> list[Points]:
    extent, symmetry = np.array(ground.extent), ground.symmetry
    room = symmetry.corner - 2.6 * towns.radius
    if towns.count == 0 or (room <= 0).any():
        return []

    draws = uniform_grid(key, _CANDIDATES, 3).astype(np.float64)
    sites = 1.3 * towns.radius + draws[:, :2] * room
    cells = ground.cells_at(sites)
    flat = (ground.dry & ground.no_steeper_than(_FLAT)).astype(np.float32)
    fitness = smooth(flat, round(0.8 * towns.radius / ground.spacing))[cells] * flat[cells]
    fitness *= symmetry.depth(sites) > 1.29 * towns.radius
    # Mostly random, so that a town stays put while sliders reshape the land.
    suitability = np.where(
        fitness >= _MIN_FITNESS, draws[:, 2] + 1.5 * np.minimum(fitness, 0.85), -np.inf
    )
    spread = 0.75 * np.sqrt(extent.prod() * flat.mean() / (towns.count + len(drawn)))
    nearest = np.full(_CANDIDATES, np.inf)
    for outline in chain(*map(symmetry.images, drawn)):
        middle = outline.mean(axis=0)
        nearest = np.minimum(nearest, lengths(sites - middle) - lengths(outline - middle).max())
    outlines = []
    for number in range(symmetry.originals(towns.count)):
        isolation = 3 * np.minimum(nearest / (spread + 1e-9), 1)
        score = np.where(nearest > 1.5 * towns.radius, suitability + isolation, -np.inf)
        site = int(score.argmax())
        if score[site] == -np.inf:
            break
        reach = _MIXED_REACHES[number % len(_MIXED_REACHES)] if towns.plan == "mixed" else _REACH
        outlines.append(
            _outline(ground, sites[site], towns.radius, reach, derive(key, _CANDIDATES + site))
        )
        for middle in symmetry.repeated(sites[site, None]):
            nearest = np.minimum(nearest, lengths(sites - middle) - 1.25 * towns.radius)
    return outlines


def _outline(
    ground: Ground, site: Points, radius: float, reach: tuple[float, float], key: Key
) -> Points:
    """An uneven ring whose corners draw back from water and steep ground."""
    turns, reaches = uniform_grid(key, 2, _CORNERS).astype(np.float64)
    spokes = (
        on_circle((np.arange(_CORNERS) + 0.6 * turns) / _CORNERS)
        * (radius * (reach[0] + reach[1] * reaches))[:, None]
    )
    tries = site + np.linspace(1, 0.3, 8)[:, None, None] * spokes
    is_fit = (ground.dry & ground.no_steeper_than(2 * _FLAT))[ground.cells_at(tries)]
    is_fit[-1] = True
    return np.asarray(tries[is_fit.argmax(axis=0), np.arange(_CORNERS)])


def level_towns(
    heights: Field, fixed: Mask, outlines: tuple[Points, ...], spacing: float, strength: float
) -> tuple[Field, Field]:
    """Flatten each town toward its mean height. Returns the heights, and the weights used.

    The weight fades out around the town, and before it reaches any sample that is `fixed`.
    """
    levelled, pull = heights.copy(), np.zeros_like(heights)
    for outline in outlines if strength else ():
        first = np.maximum(outline.min(axis=0) / spacing - 9, 0).astype(int)
        stop = np.maximum(outline.max(axis=0) / spacing + 10, 0).astype(int)
        near = np.s_[first[1] : stop[1], first[0] : stop[0]]
        left, top = (first - 0.5) * spacing
        inside = cover_polygons(
            np.zeros_like(pull[near]), outline[None], (left, top, spacing, spacing), 3 * spacing
        )
        land = (inside > 0) & ~fixed[near]
        if not land.any():
            continue
        fade = np.clip(1 - 5 * blur(fixed[near].astype(np.float32), 2, False), 0, 1)
        weight = blur(inside, 2, False).clip(0, 1) * fade * ~fixed[near] * np.float32(strength)
        levelled[near] += weight * (
            np.float32(heights[near][land].mean(dtype=np.float64)) - levelled[near]
        )
        pull[near] = np.maximum(pull[near], weight)
    return levelled, pull
