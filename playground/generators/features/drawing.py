"""Applies all features to the land, kind by kind, and keeps what later stages need."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Mask, Points
from playground.core.cancelling import checkpoint
from playground.core.random import Stream, derive
from playground.core.symmetry import Symmetry
from playground.core.tiling import Tiling
from playground.generators.features import platforms, waters, ways
from playground.generators.features.patches import Lattice
from playground.generators.features.ridges import raise_crags, raise_crest
from playground.generators.features.sculpting import Sculpted
from playground.generators.features.site import WATER, FeatureCheck, Mark, Strip, Worksite
from playground.generators.features.traces import Trace, traces_of
from playground.generators.symmetric_grids import snapped
from playground.generators.terrain.drainage import fill_depressions
from playground.generators.terrain.ground import any_corner, every_corner
from playground.generators.terrain.noise import WORKING_SIZE, noise
from playground.generators.terrain.smoothing import add_seam, drop_seam, soften
from playground.generators.terrain.waters import WaterConstraints
from playground.recipe.model import Recipe

# In units: ground that was lowered is kept as a hollow if it lies this far below its brim.
_HOLLOW = 0.002
# In tiles.
_DRAFT_REACH = 1.5


class Passage(NamedTuple):
    """On the cells of the working grid."""

    cliffs: Mask
    closed: Mask
    """The cliffs, and the rivers away from their crossings."""
    bridged: Mask
    forded: Mask
    cleared: Mask
    """Nothing stands there."""
    clearings: Mask


@dataclass(frozen=True, eq=False)
class Drawing:
    land: Field
    marks: NDArray[np.uint16]
    plan: WaterConstraints | None = None
    """None if nothing is drawn or dug."""
    cliffs: Field | None = None
    """Shape (rows, columns, 2): see `Worksite.cliffs`."""
    strips: tuple[Strip, ...] = ()
    gates: tuple[Points, ...] = ()
    checks: tuple[FeatureCheck, ...] = ()

    def has(self, marks: Mark) -> Mask:
        return np.asarray(self.marks & np.uint16(marks) != 0)

    def passage(self) -> Passage:
        if self.plan is None:
            nowhere = np.zeros(np.subtract(self.land.shape, 1), np.bool_)
            return Passage(nowhere, nowhere, nowhere, nowhere, nowhere, nowhere)
        ramps, bridged, forded = (
            every_corner(self.has(mark)) for mark in (Mark.RAMP, Mark.BRIDGE, Mark.FORD)
        )
        cliffs = any_corner(self.has(Mark.BARRIER)) & ~ramps
        deep = any_corner(self.has(Mark.DEEP) & ~self.has(Mark.LAKE)) & ~(bridged | forded)
        cleared = any_corner(self.has(Mark.CLEARED))
        clearings = every_corner(self.has(Mark.CLEARING))
        return Passage(cliffs, cliffs | deep, bridged, forded, cleared, clearings & ~ramps)


def edge_noises(tiling: Tiling, seed: int, size: int) -> tuple[Field, Field]:
    """The coarse and the fine noise that roughen the edges of features."""
    coarse, fine = (
        noise(derive(seed, Stream.FEATURES, use), tiling, roughness, size=size)
        for use, roughness in enumerate((0.72, 1.25))
    )
    return coarse, (0.5 + 0.24 * soften(fine, tiling.wrap)).clip(0, 1)


def draw_features(
    sculpted: Sculpted, noises: tuple[Field, Field], recipe: Recipe, size: int
) -> Drawing:
    """On a grid of `size` intervals a tile."""
    symmetry, wrap = recipe.layout.symmetry_in_tiles, recipe.layout.wrap
    land = drop_seam(sculpted.land, wrap).copy()
    steepness = recipe.scale.height * size / recipe.scale.tile_width
    coarse, fine = (drop_seam(each, wrap).ravel() for each in noises)
    lattice, sea_level = Lattice(land.shape, wrap), recipe.water.sea_level
    site = Worksite(lattice, land.ravel(), coarse, fine, sea_level, size, steepness)
    traces = list(traces_of(recipe, size))
    if size < WORKING_SIZE and symmetry.is_exact and not wrap:
        in_samples = symmetry.scaled(size)
        traces = [each for each in traces if _shows_in_draft(each, in_samples, size)]
    _apply_features(site, traces, drop_seam(sculpted.dug, wrap).ravel())

    def finished(values: np.ndarray) -> np.ndarray:
        return snapped(add_seam(values.reshape(land.shape), wrap), symmetry)

    marked = Drawing(finished(site.land), finished(site.marks))
    site.cliffs[1, site.marks & np.uint16(WATER) != 0] = 0
    cliffs = np.dstack(list(map(finished, site.cliffs)))
    masks = Mark.OUTLET, Mark.WALLED, Mark.FIXED | Mark.WALLED, Mark.GRADED
    plan = WaterConstraints(finished(site.level), tuple(site.courses), *map(marked.has, masks))
    strips, gates, checks = tuple(site.strips), tuple(site.gates), tuple(site.checks)
    return Drawing(marked.land, marked.marks, plan, cliffs, strips, gates, checks)


def _shows_in_draft(trace: Trace, symmetry: Symmetry, size: int) -> bool:
    """Only one part of a symmetric map is kept, so what lies far from that can be left out."""
    reach = trace.half_width + _DRAFT_REACH * size
    inside = (trace.points - symmetry.centre) @ np.reshape(symmetry.edges, (-1, 2)).T
    return trace.feature.kind == "river" or bool((inside.max(axis=0) > -reach).all())


def _apply_features(site: Worksite, traces: list[Trace], dug: Mask) -> None:
    """Each kind in turn, and within a kind in the recipe's order."""

    def of(*kinds: str) -> list[Trace]:
        checkpoint()
        return [trace for kind in kinds for trace in traces if trace.feature.kind == kind]

    wet = of("river", "lake")
    if site.is_awash(np.arange(len(site.land))):
        for trace in of("plateau", "clearing", "ramp", "road"):
            platforms.ensure_land(site, trace)
        for trace in of("bridge", "ford"):
            ways.ensure_land(site, trace)
        for trace in wet:
            waters.ensure_land(site, trace)
    levels = dict(zip(wet, waters.find_levels(site, wet), strict=True))
    for trace in wet:
        waters.open_valley(site, trace, levels[trace])

    follows_land = any(not trace.base for trace in of("plateau", "clearing", "road"))
    filled = _filled(site) if dug.any() or follows_land else site.land
    site.mark(np.flatnonzero(dug & (filled - site.land > _HOLLOW)), Mark.OUTLET)
    for trace in of("plateau"):
        platforms.raise_plateau(site, trace, filled)
    for trace in of("clearing"):
        platforms.level_clearing(site, trace, filled)
    for trace in of("ridge"):
        if trace.feature.impassable:
            raise_crest(site, trace)
    for trace in of("ramp"):
        platforms.lay_ramp(site, trace)
    for trace in of("road"):
        ways.grade_road(site, trace, filled)
    if crags := of("crag"):
        raise_crags(site, crags)

    for trace in of("river"):
        waters.cut_river(site, trace, levels[trace])
    for trace in of("lake"):
        waters.fill_lake(site, trace, levels[trace])
    for trace in of("road"):
        ways.bridge_road(site, trace)
    for trace in of("bridge", "ford"):
        ways.lay_crossing(site, trace)


def _filled(site: Worksite) -> Field:
    """The land with its depressions filled."""
    shape = site.lattice.rows, site.lattice.columns
    outlets = (site.land < site.sea_level) | (site.marks & np.uint16(Mark.OUTLET) != 0)
    land, wrap = site.land.reshape(shape), site.lattice.wrap
    return fill_depressions(land, outlets.reshape(shape), wrap).ravel()
