"""The shapes that a layout has on the map: its high ground, its rock, its water and its river.

Each starts as a field on a coarse grid, which is about the distance inside it, in tiles.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from playground.core.arrays import Field, Mask, Points
from playground.core.lazy import cached_property
from playground.core.shapes import lengths, subdivided
from playground.generators.arena.barriers import Barrier
from playground.generators.arena.borders import Border
from playground.generators.arena.grid import FAR, Grid, grid_of
from playground.generators.arena.layout import Layout, rng_for
from playground.generators.arena.outlines import outlines_of, shapes_in
from playground.generators.arena.spec import ARC_RADIUS, BASE_RADIUS
from playground.generators.terrain.components import label_regions

CLIFF_INSET = 0.2
"""How far a plateau's cliff stands outside its outline, on average."""
# How far its scree may reach from its outline, and how near to that a lake's outline may come.
_SCREE_REACH, _SHORE_GAP = 0.88, 0.42
# Half of the thickness of a wall of rock, of a channel, and of the river.
_ROCK, CHANNEL, RIVER = 0.36, 0.3, 0.2
# How far rock and water keep from a base. Both spread past their outlines, toward its resources.
_BASE_ROOM = ARC_RADIUS + 0.29
# How far an obstacle's rock reaches over its borders.
_OVERHANG = 0.25
# A wall tapers past the ends of its border, slowly enough to meet the cliff that is there.
_TAPER = 0.6
# Walls that are nearer than this swell each other, which rounds the corner between them.
_FILLET = 0.95
# How far open ground must be from any barrier, and the area of the least pocket that is filled.
_GAP, _LEAST_POCKET = 0.12, 0.44
# How far one copy's part of a plateau reaches into the next, so that no seam shows.
_OVERLAP = 0.6
_WALKABLE = "road", "bridge", "ford", "clearing", "ramp"


class Way(NamedTuple):
    """On the map, in the first sector."""

    number: int
    line: Points
    """A place, the border, and the other place."""
    width: float


@dataclass(frozen=True, eq=False)
class Blockout:
    layout: Layout
    size: int
    """Of its grid."""

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.layout.spec.field, rng_for(self.layout.spec, 2).key(), self.size)

    @cached_property
    def points(self) -> Points:
        """The first sector's places on the map."""
        return self.grid.bent(self.layout.places.points)

    @cached_property
    def ways(self) -> list[Way]:
        numbers = sorted(self.layout.network.ways)
        borders = [self.layout.borders[number] for number in numbers]
        lines = self.grid.bent(np.array([(each.start, each.middle, each.end) for each in borders]))
        return list(map(Way, numbers, lines, map(self._width, borders)))

    def _width(self, border: Border) -> float:
        choke, first = self.layout.spec.choke, min(border.ends)
        if first in self.layout.places.mains:
            return max(0.55 * choke, 0.22)
        if first - 1 in self.layout.places.mains:
            # The cells along its sides are closed.
            return choke + 0.04
        return min(1.15 * choke, max(2 * (border.room - 0.22), 0.5))

    def plateaus(self, level: int) -> Iterator[Points]:
        return self._outlines(self._high_ground[level - 1], cuts_rings=True)

    def lakes(self) -> Iterator[Points]:
        return self._outlines(self._water)

    def crags(self) -> Iterator[Points]:
        rock = self._rock
        pockets = self.grid.smoothed(self._pockets(rock), 0.33) - np.float32(0.12)
        pockets = np.minimum.reduce([2 * pockets, self._room_for_rock, self._to_drawn])
        return self._outlines(np.maximum(rock, pockets))

    @cached_property
    def river(self) -> Points | None:
        """The first sector's stretch of it, from beyond the rim to the centre."""
        if not self.layout.has_river:
            return None
        _, sectors, numbers = self.layout.places.everywhere
        is_shared = self.layout.places.is_shared[numbers]
        inside = self._nearest((sectors > 0) & ~is_shared) - self._nearest(
            (sectors == 0) & ~is_shared
        )
        lines: list[Points] = contour_generator(z=self.grid.smoothed(inside, 0.5)).lines(0)  # type: ignore[assignment]
        line = self.grid.in_tiles(max(lines, key=len))
        line = np.vstack([line[: lengths(line).argmin()], (0, 0)])
        if (field := self.layout.spec.field).symmetry.wrap:
            # It would come back in at the other edge.
            line = line[field.clearance(line) > -0.5]
        return subdivided(line, 0.7)

    @cached_property
    def _has_rim(self) -> bool:
        """Whether any of the map lies outside the playfield."""
        field = self.layout.spec.field
        return bool(field.area < 0.99 * field.symmetry.width * field.symmetry.height)

    @property
    def _has_moat(self) -> bool:
        return (
            self.layout.spec.arena.style == "islands" and self.layout.spec.field.symmetry.is_exact
        )

    @cached_property
    def _distances(self) -> Field:
        """From each place of every sector."""
        (x, y), points = self.grid.straightened, self.layout.places.everywhere[0].astype(np.float32)
        east, south = x - points[:, 0, None, None], y - points[:, 1, None, None]
        east *= east
        south *= south
        east += south
        return np.asarray(np.sqrt(east, out=east))

    def _nearest(self, chosen: Mask) -> Field:
        found = np.full(self.grid.shape, FAR)
        for place in np.flatnonzero(chosen):
            np.minimum(found, self._distances[place], out=found)
        return found

    def _inside(self, chosen: Mask) -> Field:
        """Of the regions of these places of the first sector, and their twins."""
        chosen = chosen[self.layout.places.everywhere[2]]
        return (self._nearest(~chosen) - self._nearest(chosen)) * np.float32(0.5)

    def _holding(self, barrier: Barrier) -> Mask:
        obstacles = self.layout.obstacles
        return np.array([obstacles.get(place) is barrier for place in range(len(self.points))])

    @property
    def _rounding(self) -> float:
        """The radius of an obstacle's corners. A larger region needs rounder ones."""
        return 0.23 * self.layout.spec.spacing

    def _filled(self, barrier: Barrier) -> Field:
        return self.grid.smoothed(self._inside(self._holding(barrier)), self._rounding)

    def _walls(self, barrier: Barrier) -> Field:
        """0 along the borders that have it, and less away from them."""
        layout, total = self.layout, np.zeros(self.grid.shape, np.float32)
        ends = [layout.borders[each][3:5] for each, kind in layout.walls.items() if kind is barrier]
        images = layout.spec.field.images(np.reshape(ends, (-1, 2, 2))).reshape(-1, 2, 1, 2)
        pairs = np.sort(lengths(images - layout.places.everywhere[0]).argmin(axis=2))
        for pair in sorted({*map(tuple, pairs.tolist())}):
            one, other = (self._distances[place] for place in pair)
            past_its_end = np.minimum(one, other) - self._to_nearest
            away = abs(one - other) + np.float32(_TAPER) * past_its_end
            total += np.maximum(_FILLET - away / 2, 0) ** 2
        return np.asarray(np.sqrt(total) - np.float32(_FILLET))

    @cached_property
    def _to_nearest(self) -> Field:
        return np.asarray(self._distances.min(axis=0))

    def _beside(self, ways: Iterable[Way]) -> Field:
        return self.grid.away_from(((way.line, way.width / 2) for way in ways), 0.6)

    @cached_property
    def _beside_ways(self) -> Field:
        return self._beside(self.ways)

    def _to_bases(self, places: Iterable[int]) -> Field:
        return self.grid.away_from(((self.points[[place, place]], 0) for place in places), 1.8)

    @cached_property
    def _to_river(self) -> Field:
        return self.grid.away_from([] if self.river is None else [(self.river, 0)], 1.4)

    @cached_property
    def _to_drawn(self) -> Field:
        return self.layout.spec.to_drawn(self.grid.points).astype(np.float32)

    @cached_property
    def _high_ground(self) -> list[Field]:
        """For each level. It keeps its scree off the bases below, and holds its own."""
        layout, fields = self.layout, []
        free = np.minimum(self._to_river - RIVER - 0.6, self._to_drawn - _SCREE_REACH)
        for level in range(1, layout.spec.arena.levels + 1):
            field = (
                self.grid.smoothed(self._inside(layout.levels >= level), 0.33)
                - CLIFF_INSET
                + 0.12 * self.grid.lumps
            )
            on, below = (
                [each for each in layout.bases if (layout.levels[each] >= level) == is_on]
                for is_on in (True, False)
            )
            field = np.maximum(field, BASE_RADIUS + 0.1 - self._to_bases(on))
            field = np.minimum(field, self._to_bases(below) - BASE_RADIUS - _SCREE_REACH)
            fields.append(
                np.minimum.reduce(
                    [field, free, self.grid.clearance + 0.6 * (not self._has_rim)]
                ).astype(np.float32)
            )
        return fields

    @cached_property
    def _room_for_rock(self) -> Field:
        return np.asarray(
            np.minimum.reduce(
                [
                    self._beside_ways - 0.07,
                    self._to_bases(self.layout.bases) - _BASE_ROOM,
                    0.1 - self._water,
                    self._to_river - RIVER,
                ]
            )
        )

    @property
    def _rock(self) -> Field:
        lumps, has_rim = self.grid.lumps, self._has_rim and not self._has_moat
        thickness = _ROCK + 0.1 * (0.5 - self.layout.spec.arena.openness) + 0.2 * lumps
        rock = np.maximum.reduce(
            [
                self._filled(Barrier.ROCK) + _OVERHANG + 0.3 * (lumps + 0.45),
                self._walls(Barrier.ROCK) + thickness,
                np.where(has_rim, 0.15 + 0.5 * lumps - self.grid.clearance, -FAR),
            ]
        )
        limits = [self.grid.smoothed(rock, 0.17), self._room_for_rock, self._to_drawn - 0.3]
        return np.asarray(np.minimum.reduce(limits))

    def _pockets(self, rock: Field) -> Mask:
        """The open ground that no way leads to. A narrow gap counts as closed."""
        drawn = self.layout.spec.to_drawn(self.grid.points, but=_WALKABLE)
        room = np.minimum.reduce([-rock, -self._water, self._to_river - RIVER, drawn])
        gaps = [room - _GAP / 2, *(abs(each + CLIFF_INSET) for each in self._high_ground)]
        is_inside = self.grid.clearance > 0
        regions = label_regions(is_inside & (np.minimum.reduce(gaps) > _GAP), False)
        is_reached = np.bincount(regions[self._beside_ways < 0], minlength=regions.max() + 1) > 0
        is_reached[0] = False
        is_near = self.grid.smoothed(is_reached[regions], 0.17) > 0.01
        pockets = label_regions(is_inside & (room > 0) & ~is_near, False)
        areas = np.bincount(pockets.ravel()) / self.size**2
        return np.asarray((areas >= _LEAST_POCKET)[pockets] & (pockets > 0))

    @cached_property
    def _water(self) -> Field:
        layout = self.layout
        # A lake runs up to the cliffs beside it, or its beach would be ground that no one reaches.
        is_flooded = (layout.levels > 0) | self._holding(Barrier.WATER)
        lakes = np.minimum(
            self.grid.smoothed(self._inside(is_flooded), self._rounding) - 0.1,
            self._filled(Barrier.WATER) + 0.6,
        )
        water = np.maximum(
            lakes + 0.25 + 0.35 * self.grid.lumps,
            self._walls(Barrier.WATER) + CHANNEL + 0.2 * self.grid.lumps,
        )
        if self._has_moat:
            water = np.maximum(water, 0.25 + 0.4 * self.grid.lumps - self.grid.clearance)
        dry = [way for way in self.ways if layout.walls.get(way.number) is not Barrier.WATER]
        water = np.minimum.reduce(
            [
                self.grid.smoothed(water, 0.17),
                self._beside(dry) - 0.2,
                self._to_bases(layout.bases) - _BASE_ROOM,
                -self._high_ground[0] - _SHORE_GAP,
                layout.spec.to_drawn(self.grid.points, but=("lake", "river")) - 0.5,
            ]
        )
        return np.asarray(water, np.float32)

    def _outlines(self, field: Field, cuts_rings: bool = False) -> Iterator[Points]:
        """Of the shapes that the map's own symmetry will not make.

        A shape round the centre is its own twin. If every copy drew the whole of such a plateau,
        their scree would pile up into a slope, so `cuts_rings` keeps only the first copy's part.
        """
        playfield = self.layout.spec.field
        size = playfield.symmetry.width, playfield.symmetry.height

        def is_on_map(outline: Points) -> bool:
            corners = playfield.to_map(outline)
            return bool(((corners.max(axis=0) > 0.1) & (corners.min(axis=0) + 0.1 < size)).all())

        def is_original(centroids: Points) -> Mask:
            points = self.grid.in_tiles(centroids)
            # A grid cannot turn by a third, so there a ring's centroid misses the centre.
            is_ring = (lengths(points) < _OVERLAP) & (not playfield.symmetry.is_exact)
            return playfield.is_original(points, 0.1) | is_ring

        if not playfield.symmetry.is_exact:
            # Only within a circle is the grid the same in every copy.
            circle = self.grid.points[-1, -1, 0] - lengths(self.grid.points)
            field = np.minimum(field, circle.astype(np.float32))
        for own, corner in shapes_in(field, is_original):
            points = self.grid.in_tiles(np.dstack([*np.indices(own.shape)[::-1]]) + corner)
            is_ring = lengths(points[own > 0].mean(axis=0)) < _OVERLAP
            if cuts_rings and is_ring and playfield.symmetry.copies > 2:
                depth = playfield.symmetry.depth(playfield.to_map(points))
                np.minimum(own, depth + _OVERLAP, out=own)
            yield from filter(is_on_map, map(self.grid.in_tiles, outlines_of(own, corner)))
