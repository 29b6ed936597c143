"""Plateaus, clearings and ramps: ground of an exact height."""

from functools import partial

import numpy as np

from playground.core.arrays import Field
from playground.generators.features.patches import Patch, Samples, falloff
from playground.generators.features.site import WHOLE_CELLS, Mark, Worksite
from playground.generators.features.traces import Trace
from playground.generators.terrain.ground import gradient_of

# A cliff's gradient, and its least and greatest width in intervals.
_CLIFF, _CLIFF_WIDTHS = 2.2, (1, 3.5)
# The share of a cliff's height that is scree, and the scree's width in intervals.
_SCREE, _SCREE_WIDTH = 0.14, 3.5
# In intervals: how far noise moves a cliff's edge outward, and the margin that streams keep.
_WANDER, _WALL = 4.0, 3
# The apron round level ground: its mean gradient, and the least and most tiles that it reaches.
_APRON, _APRON_TILES = 0.45, (0.75, 3)
# The apron keeps some of the land's shape, or streams would cross it in straight lines.
_FLATTENED = 0.92
# In intervals: a ramp's side that is lower than this is no cliff.
_LOW_SIDE = 0.25
# In cells. A cliff that rises by the slope limit over this run is too steep to climb everywhere.
_SURE_CLIFF = 4.2


def sure_cliff(cell: float, max_slope: float) -> float:
    """The least height of a cliff that is steeper than the slope limit all round."""
    return _SURE_CLIFF * cell * float(gradient_of(min(max_slope, 80)))


def ensure_land(site: Worksite, trace: Trace) -> None:
    """Raise dry land for the feature, if it lies in the sea."""
    is_outline = trace.feature.traits.is_outline
    core = _WALL + (WHOLE_CELLS + _WANDER + _SCREE_WIDTH if is_outline else trace.half_width)
    site.ensure_land(partial(trace.near, site.lattice), core)


def raise_plateau(site: Worksite, trace: Trace, filled: Field) -> None:
    """`filled` is the land with its hollows full, so that no lake will lie above the foot."""
    # A plateau with a base may stand on another, so its cliff may be much lower than its height.
    width = WHOLE_CELLS if trace.base else _face_width(site, trace.height)
    rim = WHOLE_CELLS + _WANDER + width + _SCREE_WIDTH
    patch = trace.near(site.lattice, rim + _WALL)
    if not len(patch.samples):
        return
    top = _top_level(site, trace, patch, filled)
    _spread_apron(site, trace, patch, top - np.float32(trace.height), rim)

    wander = site.fine_noise[patch.samples] * np.float32(_WANDER)
    samples, beyond = patch.samples, patch.distance - wander - np.float32(WHOLE_CELLS)
    scree = (1 - beyond / np.float32(width + _SCREE_WIDTH)).clip(0, 1)
    # Where the edge wanders quickly outward, the face would spread into a walkable slope.
    down, is_by_edge = beyond / np.float32(width), abs(beyond) < width + WHOLE_CELLS
    down[is_by_edge] /= site.lattice.slopes(samples, beyond, is_by_edge).clip(0.25, 1)
    share = (1 - _SCREE) * (1 - down).clip(0, 1) + _SCREE * scree * scree
    # A plateau covers a lower one, and leaves a higher one as it is.
    land, is_top = site.land[samples], beyond <= 0
    is_hidden = site.has(samples, Mark.FIXED) & (land > top)
    site.land[samples] = np.where(
        is_hidden, land, np.where(is_top, top, land + (top - land) * share)
    )
    is_near = (beyond > -2 * _WALL) & (beyond < width + 2 * _WALL) & ~is_hidden
    is_by_face = (beyond > -_WALL) & (beyond < width + _WALL)
    site.cliffs[0, samples[is_near]] = down[is_near]
    site.cliffs[1, samples[is_near]] = ((top - land) * (1 - _SCREE) * is_by_face)[is_near]
    on_top = samples[is_top & ~is_hidden]
    is_face = ~is_top & (beyond < width + 1.5) & (site.land[samples] < top)
    site.unmark(on_top, Mark.CLIFF | Mark.BARRIER | Mark.CLEARED)
    site.mark(samples[is_face], Mark.CLIFF | Mark.CLEARED)
    site.mark(_next_to_top(site, samples[is_face], top), Mark.BARRIER)
    site.mark(samples[scree > 0], Mark.FIXED)
    site.mark(samples[beyond < width + _SCREE_WIDTH + _WALL], Mark.WALLED)
    foot = samples[(scree == 0) & (site.land[samples] < top - trace.height / 2)]
    site.add_check(trace, samples[(patch.distance <= 0) & ~is_hidden], foot)


def _face_width(site: Worksite, height: float) -> float:
    return float(np.clip(height * site.steepness / _CLIFF, *_CLIFF_WIDTHS))


def _next_to_top(site: Worksite, face: Samples, top: np.float32) -> Samples:
    """The samples of the cliff's face that touch the top, which form an unbroken ring."""
    return face.compress((site.land[site.lattice.around(face)] == top).any(axis=(0, 1)))


def level_clearing(site: Worksite, trace: Trace, filled: Field) -> None:
    patch = trace.near(site.lattice, WHOLE_CELLS + _WALL)
    inside = patch.samples[patch.distance <= WHOLE_CELLS]
    if not len(inside):
        return
    if (level := _overlapped_level(site, inside)) is None:
        level = _median_height(site, inside, filled)
    _spread_apron(site, trace, patch, level, WHOLE_CELLS + _WALL)
    site.land[inside[~site.has(inside, Mark.FIXED)]] = level
    site.mark(inside, Mark.FIXED | Mark.CLEARED | Mark.CLEARING)
    site.mark(patch.samples, Mark.WALLED)
    site.add_check(trace, patch.samples[patch.distance <= 0])


def _median_height(site: Worksite, samples: Samples, filled: Field) -> np.float32:
    return _median(np.where(site.has(samples, Mark.FIXED), site.land[samples], filled[samples]))


def _overlapped_level(site: Worksite, inside: Samples) -> np.float32 | None:
    flat = inside[site.has(inside, Mark.FIXED) & ~site.has(inside, Mark.CLIFF)]
    return _median(site.land[flat]) if len(flat) else None


def _top_level(site: Worksite, trace: Trace, patch: Patch, filled: Field) -> np.float32:
    """A plateau merges with an overlapping one of the same height, unless it stands on top."""
    if trace.base:
        return np.float32(trace.base + trace.height)
    around = patch.samples[patch.distance > WHOLE_CELLS]
    base = _median_height(site, around if len(around) else patch.samples, filled)
    overlapped = _overlapped_level(site, patch.samples[patch.distance <= 0])
    if overlapped is not None and overlapped != base:
        alike = (each.heights[:1] for each in site.checks if each.trace.height == trace.height)
        if any(overlapped in heights for heights in alike):
            return overlapped
    return base + np.float32(trace.height)


def _median(heights: Field) -> np.float32:
    return np.float32(np.partition(heights, len(heights) // 2)[len(heights) // 2])


def _spread_apron(site: Worksite, trace: Trace, near: Patch, level: np.float32, rim: float) -> None:
    """Slope the surrounding land toward this level."""
    around = near.samples[near.distance > 0]
    rise = float(abs(site.land[around] - level).max(initial=0))
    reach = site.slope_reach(rise, _APRON, _APRON_TILES)
    patch = trace.near(site.lattice, rim + reach)
    site.pull(
        patch.samples, float(level), np.float32(_FLATTENED) * falloff(patch.distance, rim, reach)
    )


def cell_reach(trace: Trace) -> float:
    """The distance from its line that takes in all corners of the cells whose centres it covers."""
    return max(trace.half_width + 0.71, WHOLE_CELLS)


def lay_ramp(site: Worksite, trace: Trace) -> None:
    ends = site.heights_at(trace.points[[0, -1]])
    edge = cell_reach(trace)
    travelled = trace.travelled
    landing = 0.75 * site.size
    for point, height in zip(trace.points[[0, -1]], ends, strict=True):
        patch = site.lattice.near_line(point[None], edge + landing)
        site.pull(patch.samples, float(height), falloff(patch.distance, edge, landing))
    heights = ends[0] + (ends[1] - ends[0]) * travelled / travelled[-1]
    width = _face_width(site, float(abs(site.heights_at(trace.points) - heights).max()))
    patch = site.lattice.near_line(trace.points, edge + width + _WALL)
    # Its sides leave an earlier ramp as it is.
    patch = patch.where((patch.distance <= edge) | ~site.has(patch.samples, Mark.RAMP))
    samples, beyond = patch.samples, patch.distance - np.float32(edge)
    rise = patch.between(heights) - site.land[samples]
    site.land[samples] += rise * (1 - beyond / np.float32(width)).clip(0, 1)
    site.cliffs[:, samples] = beyond / width, rise * (beyond < width + WHOLE_CELLS)
    is_side = (beyond > 0) & (beyond < width + 1)
    site.mark(samples[is_side & (abs(rise) * site.steepness > _LOW_SIDE)], Mark.FIXED | Mark.CLIFF)
    site.mark(samples[beyond <= 0], Mark.FIXED | Mark.RAMP)
    site.mark(samples[beyond <= 1], Mark.CLEARED)
    site.mark(samples, Mark.WALLED)
    line = site.lattice.samples_at(trace.points)
    site.add_gate(trace.points, trace.half_width, site.has(line, Mark.BARRIER))
    site.add_check(trace, line)
