"""Where a landform lies: an instance for each place that it is scattered to, and for each twin."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Floats, Points
from playground.core.random import Key, derive, uniform_at, uniform_grid
from playground.core.resampling import bilinear
from playground.core.shapes import arc_lengths, lengths, on_circle
from playground.core.symmetry import Symmetry
from playground.generators.features.lines import curve_through
from playground.generators.features.patches import Lattice
from playground.generators.landforms.holding import feathered
from playground.generators.landforms.windows import Window
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.symmetric_grids import seam_shares
from playground.generators.terrain.smoothing import blur, smooth
from playground.landforms.site import length_of, smoothstep
from playground.recipe.sections.landforms import (
    AreaLandform,
    Landform,
    PathLandform,
    PlacedLandform,
)
from playground.recipe.sections.places import MAXIMAL_DENSITY

# In tiles: how far to each side of a seam an area's copies fade into each other.
_SEAM = 0.6
# In cells: ground that is measured beyond a path's reach, for interpolation to read.
_MARGIN = 4
# Points spread evenly over a disc of radius 1, for a mean height.
_DISC = on_circle(np.linspace(0, 18, 48)) * np.sqrt(np.linspace(0.01, 0.99, 48))[:, None]
# While too few places fit, their spacing shrinks by this factor.
_CLOSER = 0.8


@dataclass(frozen=True, eq=False)
class Instance:
    """Its fields fill its window of the working grid. Lengths and heights are in metres."""

    window: Window
    frame: Floats
    """Shape (2, 3): it takes the map's (x, y, 1) to the instance's own x and y."""
    weight: Field
    base: Field | float
    key: Key
    scale: float = 1
    """Its lengths, over those that the recipe gives."""
    along: Field | None = None
    across: Field | None = None
    """On a path, these two take the place of x and y."""
    length: float = 0
    spared: Field | None = None
    """From 0 to 1: ground that it may lower, but not raise."""


class Placement(NamedTuple):
    instances: tuple[Instance, ...]
    spots: int
    """How many places a placed landform found, twins included. 0 for a path or an area."""


def positions(frame: Floats, window: Window, spacing: float) -> tuple[Field, Field]:
    """The x and y of a window's samples, in a frame."""
    east = np.arange(window.left, window.right) * spacing
    south = np.arange(window.top, window.bottom)[:, None] * spacing
    x, y = ((a * east).astype(np.float32) + (b * south + c).astype(np.float32) for a, b, c in frame)
    return x, y


@dataclass(frozen=True, eq=False)
class Placer:
    heights: Field
    """The land so far, on the working grid, in units."""
    height_scale: float
    tile_width: float
    symmetry: Symmetry
    """In metres."""
    allowed: Field | None
    key: Key
    spared: Field | None
    """Ground that a path may not raise."""

    def place(self, step: Landform) -> Placement:
        if isinstance(step, PlacedLandform):
            return self._at_places(step)
        if isinstance(step, PathLandform):
            return Placement(tuple(self._along_path(step)), 0)
        assert isinstance(step, AreaLandform)
        return Placement(tuple(self._over_area(step)), 0)

    @property
    def _cell(self) -> float:
        return self.symmetry.width / (len(self.heights[0]) - 1)

    def _held(self, step: Landform) -> Field | None:
        edge, wrap = step.edge / self._cell, self.symmetry.wrap
        return None if self.allowed is None else feathered(self.allowed, edge, wrap)

    def _metres_at(self, points: Points) -> Floats:
        return bilinear(self.heights, self.symmetry.on_map(points) / self._cell) * self.height_scale

    def _to_copy(self, copy: int) -> Floats:
        """A symmetry's transform, as a matrix for (x, y, 1)."""
        matrix = np.eye(3)
        matrix[:2, :2] = self.symmetry.matrices[copy]
        matrix[:2, 2] = self.symmetry.image(copy, 0, 0)
        return matrix

    def _twins(self, points: Points, reach: float) -> Iterator[tuple[Window, Points, Floats, int]]:
        """Each image of some points that comes within reach of the map, past a wrap too.

        With it come its window, the transform back to the points, and the number of its copy.
        """
        symmetry, whole = self.symmetry, Window.of(self.heights)
        for copy, image in enumerate(symmetry.images(points)):
            back = self._to_copy(int(symmetry.products[copy].argmin()))
            shifts = [0.0]
            if symmetry.wrap:
                nearest = -(image[:, 0].mean() // symmetry.width)
                shifts = [(nearest + laps) * symmetry.width for laps in (0, -1, 1)]
            for shift in shifts:
                shifted = image + np.array([shift, 0])
                window = Window.around(shifted / self._cell, reach / self._cell) & whole
                if min(window.shape) > 1:
                    yield window, shifted, _matmul(back, _translation(-shift, 0)), copy

    def _at_places(self, step: PlacedLandform) -> Placement:
        """The allowed ground only chooses a scattered landform's centres, and does not clip it."""
        held, instances = None if step.count else self._held(step), []
        spots = list(self._scattered(step) if step.count else self._single(step))
        for centre, scale, degrees, key in spots:
            radius = step.radius * scale
            reach = max(radius * step.traits.reach, self._cell)
            edge = max(min(step.edge * scale, reach / 2), self._cell / 2)
            base = round(float(self._metres_at(centre + radius * _DISC).mean()), 6)
            own = _matmul(_rotation(degrees), _translation(*-centre))
            for window, _, back, _ in self._twins(centre[None], reach * self.symmetry.stretch):
                frame = _matmul(own, back)[:2]
                away = length_of(*positions(frame, window, self._cell))
                weight = _within(smoothstep(away, reach, reach - edge), held, window)
                instances.append(Instance(window, frame, weight, base, key, scale))
        return Placement(tuple(instances), len(spots) * self.symmetry.copies)

    def _single(self, step: PlacedLandform) -> Iterator[tuple[Points, float, float, Key]]:
        at = np.multiply(step.at, self.tile_width) if step.at else np.array(self.symmetry.centre)
        yield at, 1, step.angle, self.key

    def _scattered(self, step: PlacedLandform) -> Iterator[tuple[Points, float, float, Key]]:
        """Sizes follow a power law, as craters do: a quarter as many are twice as large."""
        wanted, smallest = self.symmetry.originals(step.count), 1 - step.variety
        spots = self._spots(wanted, max(step.radius * smallest, 2 * self._cell))
        turns = uniform_grid(derive(self.key, 2), 1, wanted)[0].tolist()
        for number, spot in enumerate(spots):
            share = number / max(wanted - 1, 1)
            scale = 1 / math.sqrt(1 + share * (1 / (smallest * smallest) - 1))
            yield spot, scale, step.angle + 360 * turns[number], derive(self.key, 3, number)

    def _spots(self, wanted: int, closest: float) -> Points:
        """As far apart as they can be. The spacing falls in steps, so they stay put in a drag."""
        symmetry, allowed = self.symmetry, self.allowed
        area = symmetry.width * symmetry.height / symmetry.copies
        room = area * (1 if allowed is None else float(allowed.mean(dtype=np.float64)))
        spacing = 0.95 * math.sqrt(MAXIMAL_DENSITY * area / wanted)
        while spacing > closest and MAXIMAL_DENSITY * room < wanted * (spacing / 2) ** 2:
            spacing *= _CLOSER
        while True:
            spacing = round(max(spacing, closest), 6)
            wrap = symmetry.wrap and spacing <= symmetry.width
            spots = poisson_disk(
                symmetry.width,
                symmetry.height,
                spacing,
                seed=int(self.key),
                mask=allowed,
                wrap=wrap,
            )
            spots = symmetry.spaced(spots, spacing)
            if allowed is not None:
                columns, rows = (spots / self._cell).round().astype(np.intp).T
                spots = spots[allowed[rows, columns] > 0]
            if len(spots) >= wanted or spacing <= round(closest, 6):
                draws = uniform_at(derive(self.key, 1), spots * (8 / spacing))
                return np.asarray(spots[np.argsort(draws, kind="stable")[:wanted]])
            spacing *= _CLOSER

    def _along_path(self, step: PathLandform) -> Iterator[Instance]:
        cell, held, whole = self._cell, self._held(step), Window.of(self.heights)
        tiles = self.symmetry.scaled(1 / self.tile_width)
        path = np.array(step.path_on(tiles.width, tiles.height)) * self.tile_width
        reach = max(step.width / 2 * step.traits.reach, cell)
        line = curve_through(path, interval := max(cell, reach / 24))
        travelled, edge = arc_lengths(line), max(min(step.edge, reach / 2), cell / 2)
        profile = smooth(self._metres_at(line)[None], min(int(step.width / interval), 1000))[0]
        profile = np.minimum.accumulate(profile).astype(np.float64)
        for window, image, back, copy in self._twins(line, reach + _MARGIN * cell):
            points = image / cell - (window.left, window.top)
            along, across, base, away = _measured(
                points, window, reach / cell, travelled / cell, profile
            )
            along, across = along * cell, across * (-cell if self.symmetry.reflects[copy] else cell)
            weight = _within(smoothstep(away * cell, reach, reach - edge), held, window)
            spared = None if self.spared is None else self.spared[window.within(whole)].copy()
            yield Instance(
                window, back[:2], weight, base, self.key, 1, along, across, travelled[-1], spared
            )

    def _over_area(self, step: AreaLandform) -> Iterator[Instance]:
        """The instances add up, and fade into each other at seams and at a wrap's join."""
        whole, symmetry, held = Window.of(self.heights), self.symmetry, self._held(step)
        held = np.ones(whole.shape, np.float32) if held is None else held
        if not (total := held.sum(dtype=np.float64)):
            return
        base = round(
            float((self.heights * held).sum(dtype=np.float64) / total) * self.height_scale, 6
        )
        band, shares = _SEAM * self.tile_width, [np.float32(1)]
        if symmetry:
            twins = seam_shares(
                np.dstack([*np.indices(whole.shape, np.float64)[::-1]]) * self._cell, symmetry, band
            )
            shares = [*np.array([1 - twins.sum(axis=0), *twins], np.float32).round(6)]
        for (copy, share), lap in product(enumerate(shares), range(1 + symmetry.wrap)):
            frame, weight = self._to_copy(copy), held * share
            if symmetry.wrap:
                x, _ = positions(frame[:2], whole, self._cell)
                beyond = smoothstep(x, max(symmetry.width - 2 * band, 0), symmetry.width)
                weight = weight * (beyond if lap else 1 - beyond)
            frame = _matmul(_rotation(step.angle), _translation(-lap * symmetry.width, 0), frame)
            if (weight > 0).any():
                window = Window.holding(weight > 0).grown(1) & whole
                yield Instance(window, frame[:2], weight[window.within(whole)], base, self.key)


def everywhere(heights: Field) -> Instance:
    """All of the map at once, with no regard for symmetry or a wrap."""
    weight = np.broadcast_to(np.float32(1), heights.shape)
    return Instance(Window.of(heights), np.eye(3)[:2], weight, 0, np.uint32(0))


def _within(weight: Field, held: Field | None, window: Window) -> Field:
    return weight if held is None else weight * held[window.within(Window.of(held))]


def _measured(
    points: Points, window: Window, reach: float, travelled: Floats, profile: Floats
) -> tuple[Field, ...]:
    """Each sample's way along a line and to its right, the profile there, and its distance.

    For the first two, the line is extended straight past its ends.
    """
    patch = Lattice(window.shape, wrap=False).near_line(points, reach + _MARGIN)
    rows, columns = np.divmod(patch.samples, window.shape[1])
    east, south = columns - patch.between(points[:, 0]), rows - patch.between(points[:, 1])
    tangents = np.gradient(points, axis=0)
    tangents /= np.maximum(lengths(tangents), 1e-9)[:, None]
    run, rise = patch.between(tangents[:, 0]), patch.between(tangents[:, 1])
    is_past = (patch.along <= 0) | (patch.along >= len(points) - 1)
    right = run * south - rise * east
    fields = np.zeros((5, *window.shape), np.float32)
    along, across, base, away, is_near = fields
    across[:] = away[:] = reach + _MARGIN
    along.flat[patch.samples] = patch.between(travelled) + is_past * (run * east + rise * south)
    across.flat[patch.samples] = np.where(is_past, right, np.copysign(patch.distance, right))
    away.flat[patch.samples], is_near.flat[patch.samples] = patch.distance, 1
    base.flat[patch.samples] = patch.between(profile)
    # Inside a bend the nearest point jumps, which would leave a step.
    spread = max(int(reach / 10), 1)
    base[:] = blur(base, spread, False) / np.maximum(blur(is_near, spread, False), 1e-3)
    return along, across, base, away


def _translation(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)


def _rotation(degrees: float) -> Floats:
    """Into the frame of something that is turned clockwise."""
    cosine, sine = on_circle(np.array(degrees / 360))
    return np.array([[cosine, sine, 0], [-sine, cosine, 0], [0, 0, 1]])


def _matmul(first: Floats, *others: Floats) -> Floats:
    """`@` may round differently on another machine."""
    return (first[:, :, None] * _matmul(*others)).sum(axis=1) if others else first
