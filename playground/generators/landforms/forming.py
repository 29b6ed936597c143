"""Calls a landform's function on each of its instances, and gathers what they do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from playground.core import checks
from playground.core.arrays import Field, read_only
from playground.core.cancelling import checkpoint
from playground.core.random import derive
from playground.core.resampling import bilinear, stretched
from playground.core.text import tr
from playground.core.threads import in_bands
from playground.generators.detail.levels import doubled_to
from playground.generators.landforms.noises import cell_distances, gradient_noise
from playground.generators.landforms.placing import Instance, positions
from playground.generators.landforms.windows import Window, enlarged
from playground.landforms.site import Form, Shift
from playground.recipe.sections.heightmaps import unpack_stamp
from playground.recipe.sections.landforms import Landform

CHANGE, AREA, KEPT, BED = range(4)
"""The planes of a patch. Only the working grid's have all four.

A river's bed is 1 at the start of its path, and ½ at the end.
"""
# In units. Beyond this, later steps would overflow.
_MOST_CHANGE = 10_000
_BLEND_LIMITS = {"raise": (0, np.inf), "cut": (-np.inf, 0)}
_SMOOTH_STAMP = 257
# In cells: the least size of noise that interpolation can follow.
_SMOOTH_NOISE = 4


class Environment(NamedTuple):
    """What is the same for all landforms. Lengths are in metres."""

    cell: float
    height_scale: float
    sea_level: float
    wind: tuple[float, float]


class HeightWindow(NamedTuple):
    """Heights in units, which fill a window of a grid that is finer by so many doublings."""

    heights: Field
    window: Window
    doublings: int = 0


class Patch(NamedTuple):
    """Those of one landform may overlap, and their planes add up."""

    window: Window
    planes: Field


@dataclass(frozen=True, eq=False)
class _Site:
    land: Field
    base: Field | float
    sea_level: float
    height_scale: float
    spacing: float
    length: float
    edge: float
    wind: tuple[float, float]
    _instance: Instance
    _window: Window
    _doublings: int

    def _at(self, shift: Shift | None) -> tuple[Field, Field]:
        x, y = positions(self._instance.frame, self._window, self.spacing)
        if shift is None:
            return x, y
        return np.add(x, shift[0], dtype=np.float32), np.add(y, shift[1], dtype=np.float32)

    def noise(
        self, size: float, stream: int = 0, octaves: int = 1, shift: Shift | None = None
    ) -> Field:
        octaves = checks.whole_number("octaves", octaves, 1, 16)
        key, cell = derive(self._instance.key, 4, stream), self.spacing * 2**self._doublings
        if shift or not self._doublings or size < _SMOOTH_NOISE * cell * 2 ** (octaves - 1):
            return gradient_noise(*self._at(shift), size, key, octaves)
        # It is so broad that the working grid holds it, and enlarging that is much quicker.
        coarse = self._window.coarser(self._doublings).grown(5)
        noise = gradient_noise(*positions(self._instance.frame, coarse, cell), size, key, octaves)
        return enlarged(noise, coarse, self._doublings, self._window)

    def cells(
        self, size: float, stream: int = 0, shift: Shift | None = None
    ) -> tuple[Field, Field]:
        return cell_distances(*self._at(shift), size, derive(self._instance.key, 5, stream))

    def sample(self, grid: Field, across: Field, down: Field) -> Field:
        grid = checks.grid("grid", grid)
        at = np.dstack([across * (grid.shape[1] - 1), down * (len(grid) - 1)])
        return bilinear(np.pad(grid, (0, 1), "edge") if 1 in grid.shape else grid, at).astype(
            np.float32
        )


def patches_of(
    step: Landform, instances: Sequence[Instance], terrain: HeightWindow, environment: Environment
) -> tuple[Patch, ...]:
    """What a landform does to this land. All its instances start from the same heights."""
    settings, sort, patches = settings_of(step), step.traits.sort, []
    # Paths that cross need their areas at every detail.
    planes = 4 if not terrain.doublings else 2 if sort == "path" and len(instances) > 1 else 1
    for instance in instances:
        checkpoint()
        window = instance.window.finer(terrain.doublings) & terrain.window
        if not window.is_empty:
            patches.append(
                _Call(step, settings, instance, terrain, environment).patch(window, planes)
            )
    if sort == "area" or len(patches) < 2:
        return tuple(patches)
    return tuple(_merged(patches, cuts_through=sort == "path"))


def settings_of(step: Landform) -> dict[str, Any]:
    """As its function takes them."""
    return {
        name: _stamp(getattr(step, name)) if kind is Field else getattr(step, name)
        for name, kind, *_ in step.traits.settings
    }


def apply(patches: Sequence[Patch], grid: Field, window: Window, plane: int = CHANGE) -> None:
    """Add one plane of each patch to a grid that fills this window."""
    for patch in patches:
        if not (part := patch.window & window).is_empty:
            grid[part.within(window)] += patch.planes[plane][part.within(patch.window)]


@lru_cache(maxsize=16)
def _stamp(value: str) -> Field:
    grid = unpack_stamp(value) if value else np.zeros((2, 2), np.float32)
    # A small one is enlarged smoothly, or its samples would show as facets.
    factor = max(_SMOOTH_STAMP // max(grid.shape), 1)
    return read_only(stretched(grid, tuple((side - 1) * factor + 1 for side in grid.shape)))


def _share(values: Field | float) -> Field:
    """From 0 to 1. NaN counts as 0."""
    return np.asarray(np.fmin(np.fmax(values, 0), 1))


def _merged(patches: list[Patch], cuts_through: bool) -> list[Patch]:
    """Where they overlap, the greatest rise and the greatest fall count, so twins never add up.

    One that `cuts_through` keeps its own area clear of what the others raise.
    """
    whole = Window.holding_all(patch.window for patch in patches)
    # Zeroed memory costs nothing until it is written.
    rise = np.zeros((len(patches[0].planes), *whole.shape), np.float32)
    fall = np.zeros(whole.shape, np.float32)
    for window, planes in patches:
        rows, columns = window.within(whole)
        np.maximum(rise[:, rows, columns], planes, out=rise[:, rows, columns])
        np.minimum(fall[rows, columns], planes[CHANGE], out=fall[rows, columns])
    excess = np.zeros(whole.shape, np.float32)
    for window, planes in patches if cuts_through else ():
        part = window.within(whole)
        above = (rise[CHANGE][part] + fall[part] - planes[CHANGE]) * planes[AREA]
        np.maximum(excess[part], above, out=excess[part])
    for window, planes in patches:
        rows, columns = window.within(whole)
        planes[:] = rise[:, rows, columns]
        planes[CHANGE] += fall[rows, columns] - excess[rows, columns]
        rise[:, rows, columns] = fall[rows, columns] = excess[rows, columns] = 0
    return patches


@dataclass(frozen=True, eq=False)
class _Call:
    step: Landform
    settings: dict[str, Any]
    instance: Instance
    terrain: HeightWindow
    environment: Environment

    def patch(self, window: Window, count: int) -> Patch:
        planes = np.zeros((count, *window.shape), np.float32)

        def band(first: int, stop: int) -> None:
            part = self._trimmed(window._replace(top=window.top + first, bottom=window.top + stop))
            if not part.is_empty:
                self._fill(part, planes[:, *part.within(window)])

        if self.step.traits.is_pointwise:
            in_bands(band, len(planes[0]), window.shape[1] // 2)
        else:
            self._fill(window, planes)
        return Patch(window, planes)

    def _trimmed(self, part: Window) -> Window:
        """Without the margins in which the instance has no weight."""
        own, doublings = self.instance.window, self.terrain.doublings
        coarse = part.coarser(doublings) & own
        weighted = Window.holding(self.instance.weight[coarse.within(own)] > 0)
        if weighted.is_empty:
            return weighted
        return weighted.moved(coarse.top, coarse.left).grown(1).finer(doublings) & part

    def _at(self, field: Field, part: Window) -> Field:
        """One of the instance's fields that is nearly linear, at the terrain's detail."""
        own, doublings = self.instance.window, self.terrain.doublings
        coarse = part.coarser(doublings).grown(1) & own
        fine = doubled_to(field[coarse.within(own)].copy(), coarse.finer(doublings).shape[0])
        return fine[part.within(coarse.finer(doublings))]

    def _weight(self, part: Window) -> Field | float:
        own = self.instance.window
        coarse = self.instance.weight[
            (part.coarser(self.terrain.doublings).grown(3) & own).within(own)
        ]
        if coarse.min() == 1:
            return 1
        return enlarged(self.instance.weight, own, self.terrain.doublings, part).clip(0, 1)

    def _coordinates(self, part: Window, spacing: float) -> tuple[Field, Field]:
        along, across = self.instance.along, self.instance.across
        if along is None or across is None:
            return positions(self.instance.frame, part, spacing)
        y = self._at(across, part)
        if self.terrain.doublings:
            # Where a path crosses itself, its left side meets its right far from the line.
            # Interpolating the signed distance there would give a false centre line.
            away = self._at(abs(across), part)
            y = np.where(away > 3 * self.environment.cell, np.copysign(away, y), y)
        return self._at(along, part), y

    def _fill(self, part: Window, planes: Field) -> None:
        step, instance, environment = self.step, self.instance, self.environment
        precision: Any = np.float32 if step.traits.is_pointwise else np.float64
        heights = self.terrain.heights[part.within(self.terrain.window)]
        land = np.multiply(heights, environment.height_scale, dtype=precision)
        land.flags.writeable = False
        base = instance.base
        if isinstance(base, np.ndarray):
            base = self._at(base, part)
        spacing = environment.cell / 2**self.terrain.doublings
        edge = max(step.edge * instance.scale, environment.cell)
        site = _Site(
            land,
            base,
            environment.sea_level,
            environment.height_scale,
            spacing,
            instance.length,
            edge,
            environment.wind,
            instance,
            part,
            self.terrain.doublings,
        )
        given = land.copy() if step.blend == "add" else np.full(land.shape, base, precision)
        x, y = (each.astype(precision, copy=False) for each in self._coordinates(part, spacing))
        with np.errstate(all="ignore"):
            form = self._called(given, x, y, site)
            weight = np.multiply(self._weight(part), _share(form.fade), dtype=precision)
            change = np.subtract(form.heights, land, dtype=precision)
            if step.blend in _BLEND_LIMITS:
                change.clip(*_BLEND_LIMITS[step.blend], out=change)
            if instance.spared is not None:
                change -= change.clip(0) * self._at(instance.spared, part)
            change *= weight * (step.strength / environment.height_scale)
        if not -_MOST_CHANGE <= change.min() <= change.max() <= _MOST_CHANGE:
            change = self._checked(change, weight)
        planes[CHANGE] = change
        if len(planes) > AREA:
            planes[AREA] = weight * _share(form.area)
        if len(planes) > KEPT:
            planes[KEPT] = planes[AREA] * _share(form.kept)
            if form.river_bed is not None:
                along = 0 if instance.along is None else self._at(instance.along, part)
                upstream = 1 - 0.5 * np.clip(along / (instance.length or 1), 0, 1)
                planes[BED] = np.logical_and(form.river_bed, planes[AREA] > 0.5) * upstream

    def _called(self, heights: Field, x: Field, y: Field, site: _Site) -> Form:
        kind, scale, shape = self.step.traits, self.instance.scale, heights.shape
        values: dict[str, Any] = {**self.settings, "site": site}
        for setting in kind.settings:
            if setting.is_length and scale != 1:
                values[setting.name] *= scale
        try:
            result = kind.function(heights, x, y, **{name: values[name] for name in kind.arguments})
        except Exception as error:
            fault = tr("The landform {name} failed: {error!r}.", name=kind.name, error=error)
            raise ValueError(fault) from error
        form = result if isinstance(result, Form) else Form(result)
        form = form._replace(heights=np.asarray(form.heights))
        shapes = {np.asarray(each).shape for each in form[1:]} - {()} | {form.heights.shape}
        if shapes != {shape} or form.heights.dtype.kind not in "biuf":
            raise ValueError(
                tr(
                    "The result of {name} has shape {shape} and type {type}, but must be numbers "
                    "and must keep the shape {wanted}.",
                    name=kind.name,
                    shape=min(shapes - {shape}, default=shape),
                    type=form.heights.dtype,
                    wanted=shape,
                )
            )
        return form

    def _checked(self, change: Field, weight: Field | float) -> Field:
        """What a function gives outside its own area does not matter."""
        # Between the working samples, the edge of that area is only interpolated.
        is_outside = np.less(weight, 1) if self.terrain.doublings else np.equal(weight, 0)
        change = np.where(is_outside & ~np.isfinite(change), 0, change)
        if not np.isfinite(change).all():
            raise ValueError(
                tr("The result of {name} holds NaN or infinity.", name=self.step.traits.name)
            )
        return np.asarray(change.clip(-_MOST_CHANGE, _MOST_CHANGE))
