"""Where the ramps, crossings and roads of a layout run."""

from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from playground.core.arrays import Points
from playground.core.lazy import cached_property
from playground.core.shapes import lengths
from playground.generators.arena.blockout import CHANNEL, Blockout, Way
from playground.generators.arena.layout import Layout, rng_for
from playground.generators.arena.spec import BASE_RADIUS
from playground.recipe.playfield import Playfield

# In tiles: how far a ramp reaches from its border, up and down.
_RAMP_ENDS = 0.5, 0.68
_BASE_EDGE = BASE_RADIUS + 0.02


@dataclass(frozen=True, eq=False)
class Passages:
    blockout: Blockout

    @property
    def layout(self) -> Layout:
        return self.blockout.layout

    @property
    def _field(self) -> Playfield:
        return self.layout.spec.field

    def ends(self, way: Way) -> Points:
        """Of its ramp or its crossing, from the near place to the far one."""
        places = self.layout.borders[way.number].ends
        near, far = self.layout.levels[list(places)]
        reaches = (CHANNEL + 0.25,) * 2 if near == far else _RAMP_ENDS[:: 1 if near > far else -1]
        onward = (way.line[2] - way.line[0]) / lengths(way.line[2] - way.line[0])
        ends = way.line[1] + np.outer((-reaches[0], reaches[1]), onward)
        # A ramp that comes near a base goes on to its edge, and so meets it at its own height.
        low = int(near > far)
        base = way.line[2 * low]
        is_near = lengths(ends[low] - base) < BASE_RADIUS + way.width / 2 + 0.3
        if near != far and places[low] in self.layout.bases and is_near:
            outward = (way.line[1] - base) / lengths(way.line[1] - base)
            ends[low] = base + _BASE_EDGE * outward
            ends[1 - low] = way.line[1] + _RAMP_ENDS[0] * outward
        # Its top stops at the edge of a base, which must stay level.
        top = way.line[2 - 2 * low]
        share = lengths(ends[1 - low] - top) / _BASE_EDGE
        if near != far and places[1 - low] in self.layout.bases and share < 1:
            ends[1 - low] = top + (ends[1 - low] - top) / share
        return np.asarray(ends)

    def along(self, way: Way, count: int) -> Points:
        start, end = self.ends(way)
        return np.asarray(np.linspace(start, end, count))

    def is_ramp(self, way: Way) -> bool:
        near, far = self.layout.levels[list(self.layout.borders[way.number].ends)]
        return bool(near != far)

    def is_ford(self, way: Way) -> bool:
        crosses_river = self.layout.has_river and way.number in self.layout.network.gates
        return crosses_river and rng_for(self.layout.spec, 4, way.number).chance(0.4)

    @cached_property
    def _along_ramps(self) -> Points:
        """By ramp, in all sectors."""
        ends = np.array([self.ends(way) for way in self.blockout.ways if self.is_ramp(way)])
        lines = np.linspace(ends[:, 0], ends[:, 1], 7, axis=1)
        return self._field.images(lines).reshape(-1, 7, 2)

    def room_for_ramp(self, ends: Points) -> float:
        """The width at which it would cover the middle of another."""
        gaps = lengths(self._along_ramps[:, :, None] - np.linspace(ends[0], ends[1], 7)).min(
            axis=(1, 2)
        )
        return max(2 * (float(gaps[gaps > 1e-3].min(initial=np.inf)) - 0.13), 0.2)

    @cached_property
    def roads(self) -> list[Points]:
        """From each main along its lanes."""
        layout, lines = self.layout, {}
        for way in self.blockout.ways:
            border = layout.borders[way.number]
            lines[border.sector, border.near, border.far] = line = self.along(way, 3)
            if not border.sector:
                lines[0, border.far, border.near] = line[::-1]
        exits: dict[int, Points] = {}
        for way in (way for way in self.blockout.ways if way.number in layout.network.gates):
            border, ends = layout.borders[way.number], self.ends(way)
            # A road would bridge a ford.
            kept, back = 2 - self.is_ford(way), self._field.matrices[border.sector]
            near, far = (np.array([end, way.line[1]])[:kept] for end in ends)
            exits |= {border.near: near, border.far: (far[:, :, None] * back).sum(axis=1)}
        roads, paved, spots = [], set[tuple[int, int]](), self.blockout.points.copy()
        for lane in layout.network.lanes:
            # The last step leaves the sector.
            steps = [
                *pairwise([lane[0] - 2, lane[0] - 1, *lane]),
                *[(lane[-1], -1)] * (lane[-1] in exits),
            ]
            runs = groupby(steps, lambda step: step in paved or step[::-1] in paved)
            for run in [list(run) for is_paved, run in runs if not is_paved]:
                road = [spots[run[0][0]].copy()]
                for start, end in run:
                    line = exits[start] if end < 0 else lines[0, start, end]
                    # The first road through a place cuts the corner there, and later ones join it.
                    if len(road) > 1 and all(start not in step for step in paved):
                        road[-1] = spots[start] = (road[-2] + 2 * road[-1] + line[0]) / 4
                    road += [*line, *[spots[end].copy()] * (end >= 0)]
                paved.update(run)
                roads.append(np.array(road))
        return roads
