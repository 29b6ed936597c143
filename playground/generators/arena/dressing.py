"""What an arena places and paints: starts, flags, resources, woods and trodden ground."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.core.arrays import Points
from playground.core.lazy import cached_property
from playground.core.shapes import lengths, on_circle, perpendicular
from playground.generators.arena.barriers import Barrier
from playground.generators.arena.blockout import Blockout
from playground.generators.arena.copies import Path, as_path, paths_of, spots_of
from playground.generators.arena.passages import Passages
from playground.generators.arena.spec import ARC_RADIUS
from playground.generators.features.lines import curve_through
from playground.recipe.playfield import Playfield
from playground.recipe.sections.arena import CONTESTED, EXPANSION, MAIN, NATURAL
from playground.recipe.sections.painting import BiomeStroke
from playground.recipe.sections.places import ForestStroke

# In tiles: the gap between two resources.
_RESOURCE_GAP = 0.26
# In spacings, how far jungle reaches from a place; in tiles, half the width of a lane and a path.
_JUNGLE, _LANE, _PATH = 0.8, 0.6, 0.17
# A path swings to each side by this share of its length.
_BEND = 0.07
_RESOURCES = {MAIN: 8, NATURAL: 7, EXPANSION: 6, CONTESTED: 8}


@dataclass(frozen=True, eq=False)
class Dressing:
    blockout: Blockout
    passages: Passages

    @property
    def _field(self) -> Playfield:
        return self.blockout.layout.spec.field

    @cached_property
    def starts(self) -> Path:
        """Allies are numbered together, in order round the map."""
        images = self._field.images(self.blockout.points[list(self.blockout.layout.places.mains)])
        own = images[self._field.is_original(images[:, 0], 0)]
        east, south = own[:, 0].T
        turns = np.sign(south) * (1 + east / lengths(own[:, 0]))
        return as_path(self._field, own[turns.argsort()].reshape(-1, 2))

    @cached_property
    def flags(self) -> Path:
        """At the bases and watch points, and on each side of a crossing."""
        layout, blockout = self.blockout.layout, self.blockout
        spots = [
            blockout.points[place]
            + 0.3 * self._heading(place, blockout.points[layout.places.fronts[0]])
            if layout.places.is_shared[place]
            else blockout.points[place]
            for place in {**layout.bases, **dict.fromkeys(layout.watch_points)}
        ]
        for way in blockout.ways:
            border = layout.borders[way.number]
            if way.number in layout.network.gates:
                spots.append(
                    self.passages.ends(way)[0] if border.near == border.far else way.line[1]
                )
        return spots_of(self._field, np.array(spots))

    def _heading(self, place: int, toward: Points) -> Points:
        onward = toward - self.blockout.points[place]
        return np.asarray(onward / lengths(onward))

    @cached_property
    def resources(self) -> Path:
        """In an arc, on the side of each base that is farthest from its ways."""
        layout, blockout, spots = self.blockout.layout, self.blockout, []
        middles = self._field.images(np.array([way.line[1] for way in blockout.ways])).reshape(
            -1, 2
        )
        count = round(2 * np.pi * ARC_RADIUS / _RESOURCE_GAP / 2) * 2
        for place, name in layout.bases.items():
            centre, wanted = blockout.points[place], _RESOURCES[name]
            ring = centre + ARC_RADIUS * on_circle((np.arange(count) + 0.5) / count)
            room = lengths(ring[:, None] - middles).min(axis=1).clip(max=1.7) + 0.02 * lengths(ring)
            arcs = (np.arange(count)[:, None] + np.arange(wanted)) % count
            arc = ring[arcs[(room[arcs].sum(axis=1) + 3 * room[arcs].min(axis=1)).argmax()]]
            spots += list(self._without_clashes(arc) if layout.places.is_shared[place] else arc)
        return spots_of(self._field, np.array(spots))

    def _without_clashes(self, arc: Points) -> Points:
        """A base that sectors share gets its arc from each of them."""
        kept = np.empty((0, 2))
        for point in arc:
            others = np.vstack([self._field.images(point)[1:], *self._field.images(kept)])
            if lengths(others - point).min() > 0.8 * _RESOURCE_GAP:
                kept = np.vstack([kept, point])
        return kept

    def _strokes(self, points: Points, radius: float, **paint: str) -> list[dict[str, Any]]:
        return [
            {"radius": round(radius, 3), "path": each, **paint}
            for each in paths_of(self._field, points)
        ]

    @cached_property
    def forest_strokes(self) -> tuple[ForestStroke, ...]:
        """Woods along some borders and off the lanes, and none on the ways."""
        layout, blockout, strokes = self.blockout.layout, self.blockout, []
        wooded = [
            layout.borders[each] for each, kind in layout.walls.items() if kind is Barrier.WOODS
        ]
        wooded = [each for each in wooded if each.room]
        for border in wooded:
            aside = perpendicular(border.end - border.start) / lengths(border.end - border.start)
            line = border.middle + np.outer((-1, 0, 1), min(border.room, 1.2) * aside)
            strokes += self._strokes(blockout.grid.bent(line), 0.5, paint="forest")
        if layout.spec.arena.style == "lanes":
            strokes += self._jungle()
        else:
            for way in blockout.ways:
                strokes += self._strokes(way.line, way.width / 2 + 0.1, paint="clearing")
        for place in layout.bases:
            strokes += self._strokes(blockout.points[[place]], ARC_RADIUS + 0.25, paint="clearing")
        return tuple(ForestStroke(**each) for each in strokes)

    def _jungle(self) -> Iterator[dict[str, Any]]:
        """Woods on all but the homes, with wide lanes and winding paths cut through them."""
        layout, blockout = self.blockout.layout, self.blockout
        for place in sorted(layout.network.walked - layout.places.mains_and_naturals):
            radius = _JUNGLE * layout.spec.spacing
            yield from self._strokes(blockout.points[[place]], radius, paint="forest")
        for road in self.passages.roads:
            yield from self._strokes(curve_through(road, 0.6), _LANE, paint="clearing")
        on_lanes = {*layout.places.mains_and_naturals}.union(*layout.network.lanes)
        for way in blockout.ways:
            if not on_lanes.issuperset(layout.borders[way.number].ends):
                start, middle, end = way.line
                bend = _BEND * perpendicular(end - start)
                path = [start, (start + middle) / 2 + bend, middle, (middle + end) / 2 - bend, end]
                yield from self._strokes(curve_through(path, 0.3), _PATH, paint="clearing")

    @cached_property
    def biome_strokes(self) -> tuple[BiomeStroke, ...]:
        """Under the bases and the ramps."""
        blockout, biome = self.blockout, self.blockout.layout.spec.arena.base_biome
        lines = [(blockout.points[[place]], 0.55) for place in blockout.layout.bases]
        for way in filter(self.passages.is_ramp, blockout.ways):
            lines.append((self.passages.along(way, 5)[[1, 3]], 0.45 * way.width))
        strokes = (each for line in lines if biome for each in self._strokes(*line, biome=biome))
        return tuple(BiomeStroke(**each) for each in strokes)
