"""The borders between neighbouring places, across which a way could lead."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Points
from playground.core.shapes import lengths, perpendicular
from playground.generators.arena.places import Places

# In spacings: the regions of places that are farther apart do not touch, inland and by the rim.
_NEIGHBOURS, _RIM_NEIGHBOURS = 2.1, 3.0
# In spacings, the longest way; in tiles, the least that its border must reach to each side of it.
_LONGEST, _LEAST_ROOM = 1.65, 0.48
_PASSABLE = ("road", "bridge", "ford", "clearing", "river")


class Border(NamedTuple):
    near: int
    """A place of the first sector."""
    far: int
    sector: int
    """The far place's."""
    start: Points
    end: Points
    room: float
    """How far it reaches to each side of the line between the places. 0 if no way fits."""

    @property
    def middle(self) -> Points:
        return (self.start + self.end) / 2

    @property
    def ends(self) -> tuple[int, int]:
        return self.near, self.far


def find_borders(places: Places) -> list[Border]:
    """One for each set of twins."""
    spec, (points, sectors, numbers) = places.spec, places.everywhere
    apart = lengths(places.points[:, None] - points) / spec.spacing
    by_rim = spec.field.clearance(points) < spec.spacing
    reach = np.where(by_rim[: len(apart), None] & by_rim, _RIM_NEIGHBOURS, _NEIGHBOURS)
    near, far = np.nonzero((apart < reach) & (apart > 0.5))
    starts, ends = places.points[near], points[far]
    middles, halves = (starts + ends) / 2, lengths(ends - starts) / 2

    # Along the border, the distance at which a third place is as near as these two.
    offsets = points - middles[:, None]
    aside = abs((offsets * perpendicular(ends - starts)[:, None]).sum(axis=2)) / (
        2 * halves[:, None]
    )
    reaches = ((offsets * offsets).sum(axis=2) - (halves * halves)[:, None]) / (2 * aside + 1e-9)
    reaches[np.arange(len(near)), near] = reaches[np.arange(len(near)), far] = np.inf
    rooms = np.minimum(reaches.min(axis=1), spec.field.clearance(middles))
    lines = np.linspace(starts, ends, 7)
    is_clear = spec.to_drawn(lines, but=_PASSABLE).min(axis=0) > 0.5
    # Many places share the centre's borders, so they lie farther from it.
    is_short = (apart[near, far] < _LONGEST) | (np.minimum(lengths(starts), lengths(ends)) == 0)
    rooms *= (rooms > _LEAST_ROOM) & is_short & is_clear

    # Twins have the same images, and those inside the first sector stand for theirs.
    images = spec.field.images(middles).round(5) + 0.0
    found: dict[object, Border] = {}
    for each in np.argsort(sectors[far] > 0, kind="stable").tolist():
        pair = int(near[each]), int(numbers[far[each]])
        key = min(map(tuple, images[:, each].tolist())), frozenset(pair)
        border = Border(
            *pair, int(sectors[far[each]]), starts[each], ends[each], float(rooms[each])
        )
        found.setdefault(key, border)
    return list(found.values())
