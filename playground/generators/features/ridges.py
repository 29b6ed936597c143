"""Drawn ranges and crags. A range rises before erosion, and gets any crest of cliffs after it."""

from collections.abc import Iterable, Sequence

import numpy as np

from playground.core.arrays import Field
from playground.generators.features.patches import Lattice
from playground.generators.features.site import Mark, Worksite
from playground.generators.features.traces import Trace
from playground.generators.terrain.smoothing import add_seam, blur, drop_seam

# A crest's gradient, and in intervals its least half width.
_CREST, _CREST_WIDTH = 1.3, 2.0
# A crag's gradient at its foot, and in intervals how far that wanders outside its outline.
_CRAG, _CRAG_WANDER = 2.6, 1.6
# In tiles: how far inside its outline a crag goes on rising.
_CRAG_FLANK = 2.3
# In intervals: lower rock is still the ground round it, and higher rock hides that ground's shape.
_LOW_ROCK, _BURIED = 0.3, 5


def raise_ridges(land: Field, traces: Iterable[Trace], coarse_noise: Field, wrap: bool) -> Field:
    """Where two ridges overlap, the higher one counts."""
    rise = np.zeros_like(drop_seam(land, wrap))
    coarse_noise = drop_seam(coarse_noise, wrap).ravel()
    lattice = Lattice(rise.shape, wrap)
    for trace in traces:
        half_width = max(trace.half_width, 1)
        patch = trace.near(lattice, 1.4 * half_width)
        noise = coarse_noise[patch.samples].clip(-1.4, 1.4)
        # Spurs reach out where the noise is high, and peaks stand where it crosses zero.
        nearness = (1 - patch.distance / (np.float32(half_width) * (1.05 + 0.22 * noise))).clip(0)
        own = np.float32(trace.height) * nearness * np.sqrt(nearness) * (1.14 - 0.24 * abs(noise))
        rise.flat[patch.samples] = np.maximum(rise.flat[patch.samples], own)
    return land + add_seam(rise, wrap)


def raise_crest(site: Worksite, trace: Trace) -> None:
    patch = site.lattice.near_line(trace.points, 2 * _CREST_WIDTH)
    width = (1 + site.fine_noise[patch.samples]) * np.float32(_CREST_WIDTH)
    is_crest = (patch.distance < width) & ~site.has(patch.samples, Mark.FIXED)
    rise = (width - patch.distance) * np.float32(_CREST / site.steepness)
    site.land[patch.samples[is_crest]] += rise[is_crest]
    site.mark(patch.samples[is_crest], Mark.FIXED | Mark.CLIFF | Mark.CLEARED)
    site.mark(patch.samples[patch.distance <= 1], Mark.BARRIER)


def raise_crags(site: Worksite, traces: Sequence[Trace]) -> None:
    """Where two overlap, the higher one counts. They leave ramps and clearings as they are."""
    rise, swells = np.zeros_like(site.land), _blurred(site, site.coarse_noise, 0.25)
    for trace in traces:
        patch = trace.near(site.lattice, _CRAG_FLANK * site.size)
        patch = patch.where(~site.has(patch.samples, Mark.RAMP | Mark.CLEARING))
        fine, coarse = site.fine_noise[patch.samples], swells[patch.samples]
        depth = (fine * np.float32(_CRAG_WANDER) - patch.distance).clip(0)
        cliff = depth / (depth + np.float32(0.5 * trace.height * site.steepness / _CRAG))
        flank = (depth / np.float32(_CRAG_FLANK * site.size)).clip(0, 1)
        # Crests run where the noise crosses zero, so that a wide crag has no flat top.
        peaks = flank * (4.1 - 1.3 * flank + 2.4 * flank * (0.5 - abs(coarse).clip(max=1.2)))
        own = np.float32(trace.height) * (0.36 * cliff + peaks)
        rise[patch.samples] = np.maximum(rise[patch.samples], own)
        site.mark(patch.samples[patch.distance < -0.5], Mark.BARRIER)
    # The rock buries any cliff under it.
    buried = (rise * np.float32(site.steepness / _BURIED)).clip(0, 1)
    site.land += rise + (_blurred(site, site.land, 0.2) - site.land) * buried
    on_rock = np.flatnonzero(rise * site.steepness > _LOW_ROCK)
    site.cliffs[1, rise > 0] = 0
    # Gullies may then cut it.
    site.unmark(on_rock, Mark.FIXED | Mark.WALLED)
    site.mark(on_rock, Mark.CLIFF | Mark.CLEARED)


def _blurred(site: Worksite, values: Field, tiles: float) -> Field:
    wrap, grid = site.lattice.wrap, values.reshape(site.lattice.rows, -1)
    reach = max(round(tiles * site.size), 1)
    return drop_seam(blur(add_seam(grid, wrap), reach, wrap), wrap).ravel()
