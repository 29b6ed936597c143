"""The working state while features are applied: the heights, and flags for each sample."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.shapes import lengths, perpendicular
from playground.generators.features.patches import Lattice, Patch, Samples, falloff
from playground.generators.features.traces import Trace

WHOLE_CELLS = 1.45
"""In intervals: every cell that a line touches has all its corners within this of it."""
DRY = 0.001
"""In units: how far above water dry ground is kept."""
# In units: land that is made in the sea lies this far above it, and lower land counts as sea.
_NEW_LAND, _AWASH = 0.03, 0.012
# In tiles: how far new land reaches from what it is made for.
NEW_SHORE = 2.2


class Mark(IntFlag):
    FIXED = auto()
    """Nothing later changes its height."""
    WALLED = auto()
    """Natural water keeps off it."""
    GRADED = auto()
    """Streams may cross it, but no lake covers it."""
    CLEARED = auto()
    CLEARING = auto()
    CLIFF = auto()
    BARRIER = auto()
    """A cell with such a corner cannot be crossed, unless it is all ramp."""
    RAMP = auto()
    RIVER = auto()
    OUTLET = auto()
    """Natural streams end on it."""
    DEEP = auto()
    """In a river that can only be crossed where that is drawn."""
    LAKE = auto()
    BRIDGE = auto()
    FORD = auto()


WATER = Mark.RIVER | Mark.LAKE


class Strip(NamedTuple):
    """A road, a bridge or a ford."""

    kind: str
    points: Points
    half_width: float


class FeatureCheck(NamedTuple):
    """What is needed to check that a trace came out as drawn, once all features are applied."""

    trace: Trace
    samples: Samples
    """The samples that should be level, or those along its line."""
    heights: Floats
    """The heights that they should have."""
    foot: Samples
    """The samples at the foot of a plateau's cliff."""


@dataclass(eq=False)
class Worksite:
    """Arrays have a value for each sample, in reading order. Lengths are in intervals."""

    lattice: Lattice
    land: Field
    coarse_noise: Field
    """Noise of about ± 1, with swells a tile or so wide."""
    fine_noise: Field
    """From 0 to 1, with bumps a few intervals wide."""
    sea_level: float
    size: int
    """Intervals in a tile."""
    steepness: float
    """Turns a step between neighbours into a gradient."""
    courses: list[Floats] = field(default_factory=list)
    strips: list[Strip] = field(default_factory=list)
    gates: list[Points] = field(default_factory=list)
    """The ends of a line across each ramp and crossing, where cliffs or water flank it."""
    checks: list[FeatureCheck] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.marks = np.zeros(len(self.land), np.uint16)
        self.level = np.full(len(self.land), self.sea_level, np.float32)
        self.cliffs = np.zeros((2, len(self.land)), np.float32)
        """By a cliff or a ramp's side: how far down its face each sample is, and its height."""

    def has(self, samples: Samples, marks: Mark) -> Mask:
        return np.asarray(self.marks.take(samples) & np.uint16(marks) != 0)

    def mark(self, samples: Samples, marks: Mark) -> None:
        self.marks[samples] |= np.uint16(marks)

    def unmark(self, samples: Samples, marks: Mark) -> None:
        self.marks[samples] &= ~np.uint16(marks)

    def heights_at(self, points: Points) -> Floats:
        return self.land[self.lattice.samples_at(points)].astype(np.float64)

    def pull(self, samples: Samples, target: Field | float, weights: Field) -> None:
        """Lerp the land toward the target by these weights, where it is not fixed."""
        land = self.land[samples]
        self.land[samples] = land + (target - land) * weights * ~self.has(samples, Mark.FIXED)

    def slope_reach(self, rise: float, gradient: float, tiles: tuple[float, float]) -> float:
        """The run that a slope of this gradient needs for this rise, clamped to `tiles`."""
        return float(np.clip(rise * self.steepness / gradient, *np.multiply(tiles, self.size)))

    def is_awash(self, samples: Samples) -> bool:
        return bool((self.land[samples] < self.sea_level + _AWASH).any())

    def ensure_land(self, near: Callable[[float], Patch], core: float) -> None:
        """Lift any sea bed within `core` of a shape out of the water, with a shore round it.

        `near` gives the patch within a reach of that shape.
        """
        if not self.is_awash(near(core).samples):
            return
        shore = NEW_SHORE * self.size
        patch = near(core + shore)
        samples, beyond = patch.samples, patch.distance - np.float32(core)
        noise = self.coarse_noise[samples]
        ragged = beyond + np.minimum(beyond, shore - beyond).clip(0) * noise * np.float32(0.5)
        wanted = np.float32(self.sea_level + _NEW_LAND) + np.float32(0.004) * noise
        self.land[samples] += (wanted - self.land[samples]).clip(0) * falloff(ragged, 0, shore)

    def add_gate(self, points: Points, half_width: float, is_enclosed: Mask) -> None:
        """Add a gate across the line, in the middle of its enclosed points, if it has any."""
        if len(enclosed := np.flatnonzero(is_enclosed)) and len(points) > 1:
            middle = enclosed[len(enclosed) // 2]
            normal = perpendicular(
                points[min(middle + 1, len(points) - 1)] - points[max(middle - 1, 0)]
            )
            normal *= half_width / max(float(lengths(normal)), 1e-9)
            self.gates.append(points[middle] + np.array([-normal, normal]))

    def add_check(self, trace: Trace, samples: Samples, foot: Samples | None = None) -> None:
        heights = self.land[samples].astype(np.float64)
        foot = samples[:0] if foot is None else foot
        self.checks.append(FeatureCheck(trace, samples, heights, foot))
