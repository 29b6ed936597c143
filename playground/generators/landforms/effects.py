"""What later stages take from landforms besides heights: areas, erodibility and springs."""

from collections.abc import Iterable, Sequence

import numpy as np

from playground.core.arrays import Field, Mask
from playground.generators.landforms.forming import AREA, BED, CHANGE, KEPT, Patch, apply
from playground.generators.landforms.windows import Window
from playground.generators.terrain.components import label_regions
from playground.recipe.sections.landforms import Landform

# In samples: how far a spring keeps from the map's edge, and how many of a bed's lie above it.
# Nearer to either, it might drain backward.
_RIM, _HEAD = 3, 40
# Below this erodibility, hollows are not filled.
_KEEPS_HOLLOWS = 0.3


def _plane(patches: Sequence[Patch], plane: int, window: Window) -> Field:
    total = np.zeros(window.shape, np.float32)
    apply(patches, total, window, plane)
    return total.clip(0, 1, out=total)


def area_of(landforms: Iterable[Sequence[Patch]], shape: tuple[int, ...]) -> Field:
    """From 0 to 1: where any of them lies."""
    area = np.zeros(shape, np.float32)
    for patches in filter(None, landforms):
        window = Window.holding_all(patch.window for patch in patches)
        part = area[window.within(Window.of(area))]
        np.maximum(part, _plane(patches, AREA, window), out=part)
    return area


def erodibility_of(
    landforms: Iterable[tuple[Landform, Sequence[Patch]]], shape: tuple[int, ...]
) -> Field | None:
    """Where landforms overlap, the later one decides. None if all of it is 1."""
    field = np.ones(shape, np.float32)
    for step, patches in landforms:
        if any(patch.planes[CHANGE].any() for patch in patches):
            window = Window.holding_all(patch.window for patch in patches)
            area, kept = (_plane(patches, plane, window) for plane in (AREA, KEPT))
            part = field[window.within(Window.of(field))]
            part += (step.erosion * (area - kept) - part * area) * min(step.strength, 1)
    return field.clip(0, 1) if field.min() < 1 else None


def dry_ground(patches: Sequence[Patch], erodibility: Field) -> Mask:
    """Where a hollow holds no lake and is not silted up. A river's bed is left to fill."""
    beds = _plane(patches, BED, Window.of(erodibility))
    return np.asarray((erodibility < _KEEPS_HOLLOWS) & (beds == 0))


def springs_of(patches: Sequence[Patch], heights: Field, wrap: bool) -> Mask | None:
    """One near the head of each stretch of a river's bed: along its path, or else by height."""
    if not (beds := [patch for patch in patches if patch.planes[BED].any()]):
        return None
    upstream = _plane(beds, BED, Window.of(heights))
    is_bed = upstream > 0
    is_bed[:_RIM] = is_bed[-_RIM:] = False
    if not wrap:
        is_bed[:, :_RIM] = is_bed[:, -_RIM:] = False
    samples = np.flatnonzero(is_bed)
    samples = samples[np.lexsort((-heights.take(samples), -upstream.take(samples)))]
    labels = label_regions(is_bed, wrap).take(samples)
    by_stretch = samples[np.argsort(labels, kind="stable")]
    _, sizes = np.unique(labels, return_counts=True)
    springs = np.zeros(heights.shape, np.bool_)
    springs.flat[by_stretch[(sizes.cumsum() - sizes)[sizes > _HEAD] + _HEAD]] = True
    return springs
