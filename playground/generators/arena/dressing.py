"""What an arena places and paints: starts, flags, resources, woods and trodden ground."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.core.arrays import Points
from playground.core.shapes import lengths, on_circle, perpendicular
from playground.generators.arena.copies import Path, as_path, paths_of, spots_of
from playground.generators.arena.ground import Ground
from playground.generators.arena.layout import Barrier
from playground.generators.arena.passages import Passages
from playground.recipe.playfield import Playfield
from playground.recipe.sections.arena import CONTESTED, EXPANSION, MAIN, NATURAL

# In tiles: the radius of a base's arc of resources, and the gap between two of them.
_ARC, _RESOURCE_GAP = 0.68, 0.26
_RESOURCES = {MAIN: 8, NATURAL: 7, EXPANSION: 6, CONTESTED: 8}


@dataclass(frozen=True, eq=False)
class Dressing:
    ground: Ground
    passages: Passages

    @property
    def _field(self) -> Playfield:
        return self.ground.layout.brief.field

    def starts(self) -> Path:
        """Allies are numbered together, in order round the map."""
        images = self._field.images(self.ground.points[list(self.ground.layout.places.mains)])
        own = images[self._field.is_original(images[:, 0], 0)]
        east, south = own[:, 0].T
        turns = np.sign(south) * (1 + east / lengths(own[:, 0]))
        return as_path(self._field, own[turns.argsort()].reshape(-1, 2))

    def flags(self) -> Path:
        """At the bases and watch points, and on each side of a crossing."""
        layout, ground = self.ground.layout, self.ground
        spots = [
            ground.points[place]
            + 0.3 * self._heading(place, ground.points[layout.places.fronts[0]])
            if layout.places.is_shared[place]
            else ground.points[place]
            for place in {**layout.bases, **dict.fromkeys(layout.watch_points)}
        ]
        for way in ground.ways:
            border = layout.borders[way.number]
            if way.number in layout.network.gates:
                spots.append(
                    self.passages.ends(way)[0] if border.near == border.far else way.line[1]
                )
        return spots_of(self._field, np.array(spots))

    def _heading(self, place: int, toward: Points) -> Points:
        onward = toward - self.ground.points[place]
        return np.asarray(onward / lengths(onward))

    def resources(self) -> Path:
        """In an arc, on the side of each base that is farthest from its ways."""
        layout, ground, spots = self.ground.layout, self.ground, []
        middles = self._field.images(np.array([way.line[1] for way in ground.ways])).reshape(-1, 2)
        count = round(2 * np.pi * _ARC / _RESOURCE_GAP / 2) * 2
        for place, name in layout.bases.items():
            centre, wanted = ground.points[place], _RESOURCES[name]
            ring = centre + _ARC * on_circle((np.arange(count) + 0.5) / count)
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

    def forest_strokes(self) -> list[dict[str, Any]]:
        """Woods along some borders and off the lanes, and none on the ways."""
        layout, ground, strokes = self.ground.layout, self.ground, []
        wooded = [
            layout.borders[each] for each, kind in layout.walls.items() if kind is Barrier.WOODS
        ]
        wooded = [each for each in wooded if each.room]
        for border in wooded:
            aside = perpendicular(border.end - border.start) / lengths(border.end - border.start)
            line = border.middle + np.outer((-1, 0, 1), min(border.room, 1.2) * aside)
            strokes += self._strokes(ground.grid.bent(line), 0.5, paint="forest")
        on_lanes = {place for lane in layout.network.lanes for place in lane}
        is_jungle = layout.brief.arena.style == "lanes"
        for place in sorted(layout.network.walked - on_lanes) if is_jungle else ():
            if place >= 3 * self._field.mains:
                strokes += self._strokes(
                    ground.points[[place]], 0.62 * layout.brief.spacing, paint="forest"
                )
        for way in ground.ways:
            is_path = is_jungle and not on_lanes.issuperset(layout.borders[way.number].ends)
            strokes += self._strokes(
                way.line, 0.2 if is_path else way.width / 2 + 0.1, paint="clearing"
            )
        for place in layout.bases:
            strokes += self._strokes(ground.points[[place]], _ARC + 0.25, paint="clearing")
        return strokes

    def biome_strokes(self, biome: str) -> list[dict[str, Any]]:
        """Under the bases and the ramps."""
        ground = self.ground
        lines = [(ground.points[[place]], 0.55) for place in self.ground.layout.bases]
        for way in filter(self.passages.is_ramp, ground.ways):
            lines.append((self.passages.along(way, 5)[[1, 3]], 0.45 * way.width))
        return [each for line, radius in lines for each in self._strokes(line, radius, biome=biome)]
