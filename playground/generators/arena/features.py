"""Turns a layout into the features that a user could have drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from playground.core.arrays import Points
from playground.core.lazy import cached_property
from playground.core.shapes import on_circle
from playground.generators.arena.barriers import Barrier
from playground.generators.arena.blockout import RIVER, Blockout, Way
from playground.generators.arena.copies import as_path, paths_of
from playground.generators.arena.dressing import Dressing
from playground.generators.arena.passages import Passages
from playground.generators.arena.spec import BASE_RADIUS
from playground.recipe.playfield import Playfield
from playground.recipe.sections.features import Feature

# In tiles: a road's width, a bridge's share of a choke's, and a watch point's radius.
_ROAD, _BRIDGE, _WATCH_POINT = 0.085, 0.68, 0.2


@dataclass(frozen=True, eq=False)
class ArenaFeatures:
    blockout: Blockout
    passages: Passages
    floor: float
    """In metres: the height of the lowest level."""
    step: float
    """From one level to the next."""

    @property
    def _field(self) -> Playfield:
        return self.blockout.layout.spec.field

    def _drawn(
        self, kind: str, points: Points, width: float = 0, **values: Any
    ) -> Iterator[Feature]:
        values |= {"width": round(width * self.blockout.layout.spec.tile_width, 2)} if width else {}
        return (Feature(kind=kind, path=path, **values) for path in paths_of(self._field, points))  # type: ignore[arg-type]

    @cached_property
    def dressing(self) -> Dressing:
        return Dressing(self.blockout, self.passages)

    @cached_property
    def relief(self) -> tuple[Feature, ...]:
        """The plateaus, rock, water and ramps."""
        return tuple(self._relief())

    @cached_property
    def fittings(self) -> tuple[Feature, ...]:
        """The clearings, crossings and roads."""
        return tuple(self._fittings())

    def _relief(self) -> Iterator[Feature]:
        layout, blockout = self.blockout.layout, self.blockout
        shapes: list[tuple[Iterator[Points], dict[str, Any]]] = [
            (
                blockout.plateaus(level),
                {"kind": "plateau", "base": self.floor, "height": level * self.step},
            )
            for level in range(1, layout.spec.arena.levels + 1)
        ]
        shapes += [(blockout.crags(), {"kind": "crag", "height": 2.4 * self.step})]
        for outlines, values in [*shapes, (blockout.lakes(), {"kind": "lake"})]:
            yield from (Feature(path=as_path(self._field, each), **values) for each in outlines)  # type: ignore[arg-type]
        if (river := blockout.river) is not None:
            river = np.vstack([river, -river[-2::-1]]) if self._field.sectors == 2 else river
            yield from self._drawn("river", river, 2 * RIVER)
        for way in filter(self.passages.is_ramp, blockout.ways):
            ends = self.passages.ends(way)
            yield from self._drawn("ramp", ends, min(way.width, self.passages.room_for_ramp(ends)))

    def _fittings(self) -> Iterator[Feature]:
        layout, blockout, ring = self.blockout.layout, self.blockout, on_circle(np.arange(10) / 10)
        for place, name in layout.bases.items():
            yield from self._drawn(
                "clearing", blockout.points[place] + BASE_RADIUS * ring, name=name
            )
        for place in layout.watch_points:
            outline = blockout.points[place] + _WATCH_POINT * ring[::2]
            yield from self._drawn("clearing", outline, name="watch point")
        for way in blockout.ways:
            yield from self._crossings(way)
        for road in self.passages.roads:
            yield from self._drawn("road", road, _ROAD)

    def _crossings(self, way: Way) -> Iterator[Feature]:
        layout, ends = self.blockout.layout, self.passages.ends(way)
        bridge = min(way.width, _BRIDGE * layout.spec.choke)
        crosses_river = layout.has_river and layout.borders[way.number].sector
        if self.passages.is_ford(way):
            yield from self._drawn("ford", ends, way.width)
        elif crosses_river or layout.walls.get(way.number) is Barrier.WATER:
            yield from self._drawn("bridge", ends, bridge)
        for start, end in pairwise(way.line):
            for at in layout.spec.crossings(start, end):
                yield from self._drawn("bridge", at + np.outer((-0.1, 0.1), end - start), bridge)
