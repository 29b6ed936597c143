"""A landform's fine detail: what it has between the working samples, that interpolation misses.

Most of a form is smooth, and interpolation misses nothing there. So only the rest is made again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Mask
from playground.core.threads import BAND_SAMPLES, in_parallel
from playground.generators.landforms.forming import (
    AREA,
    Environment,
    HeightWindow,
    Patch,
    apply,
    patches_of,
)
from playground.generators.landforms.placing import Instance
from playground.generators.landforms.windows import Window, enlarged
from playground.generators.terrain.noise import low_pass
from playground.generators.terrain.smoothing import smooth
from playground.recipe.sections.landforms import Landform

# In cells: how far filtering and interpolation read, and how far a crease rings.
_MARGIN, _RINGING = 8, 2
# A form is sharp where it zigzags by this share of a cell's width.
_SHARP = 0.001
# In cells: an instance that may fall between samples, and a gap that is worth skipping.
_SMALL, _GAP = 12, 24


@dataclass(frozen=True, eq=False)
class Refining:
    environment: Environment
    wrap: bool
    is_filtered: bool
    """Whether the working grid goes through `low_pass` before it is enlarged."""
    skips_smooth_ground: bool

    def patches(
        self,
        step: Landform,
        instances: Sequence[Instance],
        coarse: Sequence[Patch],
        land: Field,
        detail: HeightWindow,
    ) -> tuple[Patch, ...]:
        """What a landform adds to the `detail` so far. `coarse` is what it did to this `land`."""
        seen = detail.window.coarser(detail.doublings)
        reached = Window.holding_all(patch.window for patch in coarse) & seen.grown(_MARGIN)
        if reached.is_empty:
            return ()
        window, whole = reached.grown(_MARGIN), Window.of(land)
        window &= whole._replace(left=window.left, right=window.right) if self.wrap else whole
        before, change, area = self._cut_out(land, coarse, window)
        is_needed = self._needed(step, instances, change, area, window)
        if self.is_filtered:
            before, change = low_pass(before, wrap=False), low_pass(change, wrap=False)

        def refine(part: Window) -> Patch:
            heights = enlarged(before, window, detail.doublings, part)
            heights = heights + detail.heights[part.within(detail.window)]
            finer = HeightWindow(heights, part, detail.doublings)
            missed = enlarged(-change, window, detail.doublings, part).copy()
            apply(patches_of(step, instances, finer, self.environment), missed, part)
            return Patch(part, missed[None])

        parts = (
            Window(*(side << detail.doublings for side in each)) & detail.window
            for each in (
                _strips(is_needed, window, detail.doublings)
                if step.traits.is_pointwise
                else [reached]
            )
        )
        return tuple(in_parallel(refine, [part for part in parts if not part.is_empty]))

    def _cut_out(self, land: Field, coarse: Sequence[Patch], window: Window) -> list[Field]:
        """The land, its change and its area in a window, which may run past a wrap."""
        whole = Window.of(land)
        is_past = window != window & whole
        inside = window._replace(left=0, right=whole.right) if is_past else window
        change, area = np.zeros((2, *inside.shape), np.float32)
        apply(coarse, change, inside)
        apply(coarse, area, inside, AREA)
        fields = [land[inside.within(whole)], change, area]
        columns = np.arange(window.left, window.right) % (whole.right - 1)
        return [each.take(columns, axis=1) for each in fields] if is_past else fields

    def _needed(
        self,
        step: Landform,
        instances: Sequence[Instance],
        change: Field,
        area: Field,
        window: Window,
    ) -> Mask:
        is_needed = abs(change - low_pass(change, wrap=False)) > (
            _SHARP * self.environment.cell / self.environment.height_scale
        )
        # Any other blend also replaces the detail that was there.
        if step.blend != "add" or not self.skips_smooth_ground:
            is_needed |= (area > 0) | (change != 0)
        for instance in instances:
            if (
                max(instance.window.shape) < _SMALL
                and not (own := instance.window & window).is_empty
            ):
                is_needed[own.within(window)] = True
        return np.asarray(smooth(is_needed, _RINGING) > 0.01)


def _strips(is_needed: Mask, window: Window, doublings: int) -> Iterator[Window]:
    """Windows that do not overlap, and hold all the needed samples but few others."""
    height = max(min(BAND_SAMPLES // (is_needed.shape[1] << 2 * doublings), 2 * _GAP), 4)
    for top in range(0, len(is_needed), height):
        columns = np.flatnonzero(is_needed[top : top + height].any(axis=0))
        for run in np.split(columns, np.flatnonzero(np.diff(columns) > _GAP) + 1):
            if len(run):
                part = Window.holding(is_needed[top : top + height, run[0] : run[-1] + 1])
                yield part.moved(window.top + top, window.left + int(run[0]))
