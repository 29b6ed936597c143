"""Drawn rivers and lakes: their levels, their valleys and their beds."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from playground.core.arrays import Floats
from playground.core.shapes import lengths, perpendicular
from playground.generators.features.patches import Patch, falloff
from playground.generators.features.site import DRY, NEW_SHORE, WATER, Mark, Worksite
from playground.generators.features.traces import Trace
from playground.generators.terrain.waters import RIVER_MARGIN

# In units: how far water lies below its banks, and how deep a lake is.
_FREEBOARD, _LAKE_DEPTH = 0.012, 0.06
# The mean gradient of a valley's sides, and the least and most tiles that they reach.
_VALLEY, _VALLEY_TILES = 0.4, (1.25, 4)
# The gradient of a gorge through a plateau, and in intervals how wide a bank is kept dry.
_GORGE, _BANK = 2.0, 3
# In intervals: how far a lake's shore wanders outside its outline.
_SHORE = 2.5
_MAX_ROUNDS = 24


def ensure_land(site: Worksite, trace: Trace) -> None:
    """Raise land for water that is drawn in the sea, except at a river's mouth."""
    lattice, points, core = site.lattice, trace.points, _half_width(trace) + _BANK
    if trace.feature.kind == "lake":
        site.ensure_land(partial(trace.near, lattice), core)
        return
    is_inland = lattice.holds(points[-1] + np.array([(-1, -1), (1, 1)]) * site.size / 2).all()
    if is_inland and site.heights_at(points[-1]) < site.sea_level:
        points = points[trace.travelled < trace.travelled[-1] - (core + NEW_SHORE * site.size)]
    if len(points):
        site.ensure_land(partial(lattice.near_line, points, is_smooth=True), core)


def find_levels(site: Worksite, traces: Sequence[Trace]) -> list[Floats]:
    """Levels along each river, or one per lake. None rises downstream, and they match at joins."""
    levels = [_own_levels(site, trace) for trace in traces]
    if len(levels) < 2:
        return levels
    firsts = np.cumsum([0, *map(len, levels)])
    owners, pairs = np.full(len(site.land), -1), []
    for trace, first in zip(traces, firsts, strict=False):
        patch = trace.near(site.lattice, _half_width(trace) + 1)
        own = first + np.rint(patch.along).astype(np.intp) * (trace.feature.kind == "river")
        pairs.append(np.array([own, owners[patch.samples]])[:, owners[patch.samples] >= 0])
        owners[patch.samples] = own
    one, other = np.hstack(pairs)
    joint = np.concatenate(levels)
    levels = np.split(joint, firsts[1:-1])
    for _ in range(_MAX_ROUNDS):
        if (joint[one] == joint[other]).all():
            break
        np.minimum.at(joint, np.append(one, other), joint[np.append(other, one)])
        for each in levels:
            np.minimum.accumulate(each, out=each)
    return levels


def _own_levels(site: Worksite, trace: Trace) -> Floats:
    if trace.feature.kind == "lake":
        rim = trace.near(site.lattice, 2)
        heights = site.land[rim.samples[rim.distance > 0]]
        lowest = np.quantile(heights, 0.25, method="lower") if len(heights) else site.land.min()
        return np.array([max(float(lowest) - _FREEBOARD / 2, site.sea_level + 2 * DRY)])
    tangents = np.gradient(trace.points, axis=0)
    normals = perpendicular(tangents) * (trace.half_width / lengths(tangents).clip(1e-9))[:, None]
    across = site.heights_at(trace.points + np.array([-1, 0, 1])[:, None, None] * normals)
    return np.minimum.accumulate(across.min(axis=0) - _FREEBOARD).clip(site.sea_level + 2 * DRY)


def _half_width(trace: Trace) -> float:
    return trace.half_width if trace.feature.kind == "river" else _SHORE


def _surface(patch: Patch, levels: Floats) -> np.ndarray:
    if len(levels) > 1:
        return patch.between(levels)
    return np.full(len(patch.samples), levels[0], np.float32)


def open_valley(site: Worksite, trace: Trace, levels: Floats) -> None:
    """The land is scaled down toward the water, so that its own shapes remain."""
    depth = float((site.heights_at(trace.points) - levels).max())
    reach, half_width = site.slope_reach(depth, _VALLEY, _VALLEY_TILES), _half_width(trace)
    patch = trace.near(site.lattice, half_width + reach)
    patch = patch.where(site.land[patch.samples] >= site.sea_level)
    floor = _surface(patch, levels) + np.float32(_FREEBOARD) * (
        1 - falloff(patch.distance, half_width, _BANK)
    )
    site.pull(patch.samples, floor, falloff(patch.distance, half_width, reach))
    site.mark(patch.samples[patch.distance <= max(half_width - 0.3, 0.72)], Mark.OUTLET)


def cut_river(site: Worksite, trace: Trace, levels: Floats) -> None:
    """Cut the river's bed through the land and any earlier features, but not through the sea."""
    edge = trace.half_width + RIVER_MARGIN
    wall = site.slope_reach(float((site.heights_at(trace.points) - levels).max()), _GORGE, (0, 4))
    patch = trace.near(site.lattice, edge + _BANK + wall)
    is_sea = site.land[patch.samples] < site.sea_level
    patch = patch.where(~is_sea & (~site.has(patch.samples, WATER) | (patch.distance <= edge)))
    samples, beyond = patch.samples, patch.distance - np.float32(edge)
    # It falls a little toward the middle, so that streams run on into the water.
    floor = patch.between(levels) + np.float32(DRY / 2) * (patch.distance / edge).clip(max=2)
    land = np.minimum(
        site.land[samples], floor + beyond.clip(0) * np.float32(_GORGE / site.steepness)
    )
    site.land[samples] = np.where(beyond < _BANK, np.maximum(land, floor), land)
    site.mark(
        samples[beyond <= 0], Mark.FIXED | Mark.RIVER | Mark.DEEP * (not trace.feature.crossable)
    )
    site.unmark(samples[beyond <= 0], Mark.WALLED | Mark.GRADED | Mark.CLIFF)

    on_map = np.flatnonzero(site.lattice.holds(trace.points))
    if len(on_map) and not trace.is_repeat:
        course = np.column_stack([trace.points, levels, np.full(len(levels), trace.half_width)])
        site.courses.append(course[max(on_map[0] - 1, 0) : on_map[-1] + 2])


def fill_lake(site: Worksite, trace: Trace, levels: Floats) -> None:
    level, patch = np.float32(levels[0]), trace.near(site.lattice, site.size + _SHORE + _BANK)
    # Its shore wanders outward only, so that all of the outline is water.
    beyond = patch.distance - (0.1 + site.fine_noise[patch.samples] * np.float32(_SHORE))
    inside, depth = patch.samples[beyond < 0], -beyond[beyond < 0]
    bed = level - np.float32(_LAKE_DEPTH) * (depth / (depth + np.float32(site.size / 2))).clip(0.01)
    site.land[inside] = np.where(
        site.has(inside, Mark.LAKE), np.minimum(site.land[inside], bed), bed
    )
    site.level[inside] = level
    site.mark(inside, Mark.FIXED | Mark.LAKE)
    site.unmark(inside, Mark.WALLED | Mark.GRADED | Mark.CLIFF)
    is_bank = (beyond >= 0) & (beyond < _BANK) & ~site.has(patch.samples, WATER)
    bank = patch.samples[is_bank]
    site.land[bank] = np.maximum(site.land[bank], level + np.float32(DRY) * (0.2 + beyond[is_bank]))
    site.mark(bank, Mark.FIXED)
