"""Drawn roads, bridges and fords."""

from functools import partial

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points, runs_of
from playground.core.shapes import lengths
from playground.generators.features.patches import Samples, falloff
from playground.generators.features.platforms import cell_reach
from playground.generators.features.site import WATER, Mark, Strip, Worksite
from playground.generators.features.traces import Trace

STEEPEST_ROAD = 0.14
"""A road's greatest gradient, unless it must meet drawn level ground."""
# The mean gradient of a cutting's or a bank's sides, and the least and most tiles that they reach.
_SIDES, _SIDE_TILES = 0.6, (0.25, 2)
# In intervals: how far a crossing runs on over dry ground, and a road's smoothing radius.
_ABUTMENT, _SMOOTHING = 2, 4
# In tiles: how far a crossing that ends in drawn water is lengthened to find the bank.
_LONGEST_STRETCH = 4


def ensure_land(site: Worksite, trace: Trace) -> None:
    """Give each end of a crossing dry land."""
    core = cell_reach(trace) + _ABUTMENT
    for end in trace.points[[0, -1], None]:
        site.ensure_land(partial(site.lattice.near_line, end), core)


def grade_road(site: Worksite, trace: Trace, filled: Field) -> None:
    """Cut and fill to a profile halfway between the land's upper and lower envelopes."""
    samples = site.lattice.samples_at(trace.points)
    is_fixed, land = site.has(samples, Mark.FIXED), site.land[samples].astype(np.float64)
    around = np.pad(np.where(is_fixed, land, np.maximum(land, filled[samples])), _SMOOTHING, "edge")
    totals = np.append(0, around.cumsum())
    smoothed = (totals[2 * _SMOOTHING + 1 :] - totals[: len(land)]) / (2 * _SMOOTHING + 1)
    climbs = trace.travelled * STEEPEST_ROAD / site.steepness
    heights = (_upper_envelope(smoothed, climbs) - _upper_envelope(-smoothed, climbs)) / 2
    # It meets level ground and ramps at their own heights.
    is_met = is_fixed & ~site.has(samples, Mark.CLIFF)
    least, most = (
        sign * _upper_envelope(np.where(is_met, sign * land, -np.inf), climbs) for sign in (1, -1)
    )
    _grade(site, trace.points, cell_reach(trace), np.clip(heights, least, most))
    site.strips.append(Strip("road", trace.points, trace.half_width))
    site.add_check(trace, samples)


def _upper_envelope(heights: Floats, climbs: Floats) -> Floats:
    """The lowest profile that is nowhere below the heights, nor steeper than the climbs."""
    onward = np.maximum.accumulate(heights + climbs) - climbs
    return np.maximum(onward, np.maximum.accumulate((heights - climbs)[::-1])[::-1] + climbs)


def _grade(site: Worksite, points: Points, edge: float, heights: Floats) -> None:
    cut_depth = float(abs(site.heights_at(points) - heights).max())
    reach = site.slope_reach(cut_depth, _SIDES, _SIDE_TILES)
    patch = site.lattice.near_line(points, edge + reach, is_smooth=True)
    is_core = patch.distance <= edge
    # Its sides leave an earlier road as it is.
    weights = falloff(patch.distance, edge, reach) * (
        is_core | ~site.has(patch.samples, Mark.GRADED)
    )
    site.pull(patch.samples, patch.between(heights), weights)
    site.mark(patch.samples[is_core & ~site.has(patch.samples, WATER)], Mark.GRADED)


def bridge_road(site: Worksite, trace: Trace) -> None:
    """Add a bridge wherever the road meets drawn water."""
    samples = site.lattice.samples_at(trace.points)
    is_wet = (
        np.convolve(site.has(samples, WATER), np.ones(2 * _ABUTMENT + 1))[_ABUTMENT:-_ABUTMENT] > 0
    )
    for first, stop in runs_of(is_wet):
        _add_crossing(site, "bridge", trace.points[first:stop], trace)


def lay_crossing(site: Worksite, trace: Trace) -> None:
    points = _extended_to_bank(site, _extended_to_bank(site, trace.points)[::-1])[::-1]
    samples = site.lattice.samples_at(points)
    deck = np.linspace(site.land[samples[0]], site.land[samples[-1]], len(points), dtype=np.float64)
    is_dry = _is_dry(site, samples)
    # Each bank is cut or filled to meet it, up to the water.
    for bank in (slice(is_dry.argmin()), slice(len(points) - is_dry[::-1].argmin(), None)):
        if len(points[bank]) > 1:
            _grade(site, points[bank], cell_reach(trace), deck[bank])
    _add_crossing(site, trace.feature.kind, points, trace)
    site.add_check(trace, samples)


def _extended_to_bank(site: Worksite, points: Points) -> Points:
    """The line, lengthened if it ends in drawn water or right beside it."""
    onward = (points[-1] - points[-2]) / lengths(points[-1] - points[-2])
    further = points[-1] + np.arange(-_ABUTMENT, _LONGEST_STRETCH * site.size)[:, None] * onward
    is_dry = ~site.has(site.lattice.samples_at(further), WATER)
    is_bank = np.convolve(is_dry, np.ones(_ABUTMENT + 1), "valid") > _ABUTMENT
    return np.vstack([points, further[_ABUTMENT + 1 :][: is_bank.argmax()]])


def _add_crossing(site: Worksite, kind: str, points: Points, trace: Trace) -> None:
    samples = site.lattice.near_line(points, cell_reach(trace)).samples
    site.mark(samples, Mark.CLEARED | (Mark.BRIDGE if kind == "bridge" else Mark.FORD))
    site.strips.append(Strip(kind, points, trace.half_width))
    site.add_gate(points, trace.half_width, ~_is_dry(site, site.lattice.samples_at(points)))


def _is_dry(site: Worksite, samples: Samples) -> Mask:
    return np.asarray(~site.has(samples, WATER) & (site.land[samples] > site.sea_level))
