"""Roads between towns, by least cost over the land."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points, runs_of
from playground.core.shapes import lengths, nearest_strokes, polygon_distances, strokes_along
from playground.core.threads import banded
from playground.generators.features.drawing import Passage
from playground.generators.features.site import Strip
from playground.generators.pathfinding import NOWHERE
from playground.generators.scatter.climbs import Climbs
from playground.generators.scatter.links import link_places
from playground.generators.scatter.sites import spots_over
from playground.generators.symmetric_grids import in_every_copy
from playground.generators.terrain.ground import Ground, any_corner
from playground.generators.terrain.rivers import HALF_WIDTH, X, Y
from playground.generators.terrain.waters import Waters
from playground.recipe.sections.settlements import Towns

_EASY_GRADIENT, _MAX_SLOPE_COST = 0.12, 30
_BRIDGE_COST, _RUIN_COST = 10, 60

_Spans = tuple[Floats, Floats | float]
"""The ends of some bridges or fords, and their width."""


@dataclass(frozen=True, eq=False)
class Roads:
    lines: tuple[Points, ...]
    """The drawn ones last. On a wrapped map x runs on past the edge where one crosses the join."""
    joins: tuple[tuple[int, int], ...]
    """The two towns of each line. An end that is at no town has a number below 0."""
    widths: tuple[float, ...]
    drawn_count: int
    strokes: Floats
    bridges: Floats
    """Shape (n, 2, 2): each one's ends."""
    bridge_widths: Floats
    fords: Floats
    ford_widths: Floats
    squares: tuple[Points | None, ...]
    """Where each town's roads meet, or None if it has no dry ground."""
    joins_if_level: tuple[tuple[int, int], ...]
    """What roads would join if none were too steep."""

    @property
    def generated(self) -> tuple[Points, ...]:
        """The lines that were not drawn."""
        return self.lines[: len(self.lines) - self.drawn_count]


def build_roads(
    ground: Ground,
    waters: Waters,
    outlines: tuple[Points, ...],
    ruined: Mask,
    passage: Passage,
    strips: Sequence[Strip],
    height_scale: float,
    towns: Towns,
) -> Roads:
    """The cheapest network that joins all towns and drawn roads that it can without a steep climb.

    Only rivers are bridged, unless a crossing is drawn.
    """
    crossed = passage.bridged | passage.forded
    by_river = any_corner(waters.by_river) & ~crossed
    costs = _costs(ground.gradient, by_river, ruined)
    costs[~in_every_copy(~ground.at_sea(waters), ground.symmetry)] = np.inf
    costs[crossed], costs[passage.closed] = 1, np.inf

    symmetry, open_ground = ground.symmetry, replace(ground, dry=ground.dry & np.isfinite(costs))
    squares = tuple(
        _square(open_ground, each) for each in outlines[: len(outlines) // symmetry.copies]
    )
    squares = tuple(
        None if each is None else symmetry.images(each)[copy]
        for copy in range(symmetry.copies)
        for each in squares
    )
    drawn = [strip for strip in strips if strip.kind == "road"]
    drawn_lines = [strip.points * ground.spacing for strip in drawn]

    def spans(line: Points, cells: np.ndarray) -> Floats:
        return np.asarray(line[runs_of(by_river.flat[cells]) - (0, 1)])

    lines, joins = [], []
    bridges: list[_Spans] = []
    places = _places(ground, costs, squares, drawn_lines)
    climbs = Climbs(ground, waters, height_scale, crossed, towns.road_scale)
    links, joins_if_level = link_places(places, costs, climbs)
    for cells, line, ends in links:
        lines += list(symmetry.repeated(line[None]))
        joins += ends
        bridges.append((symmetry.repeated(spans(line, cells)), towns.road_width))
    widths = [towns.road_width] * len(lines) + [
        2 * each.half_width * ground.spacing for each in drawn
    ]
    strokes = [strokes_along(lines, towns.road_width / 2, ground.period)]
    for line, width in zip(drawn_lines, widths[len(lines) :], strict=True):
        strokes.append(strokes_along([line], width / 2, ground.period))
        bridges.append((spans(line, ground.numbers_at(ground.on_map(line))), width))
    found, found_widths = _concatenated(bridges)
    is_bridge = _over_water(found, towns.road_width / 2, waters, ground)
    bridges = [(found[is_bridge], found_widths[is_bridge])]
    return Roads(
        (*lines, *drawn_lines),
        (*joins, *[(NOWHERE, NOWHERE)] * len(drawn)),
        tuple(widths),
        len(drawn),
        np.concatenate(strokes),
        *_concatenated([*bridges, *_crossings("bridge", strips, ground.spacing)]),
        *_concatenated(_crossings("ford", strips, ground.spacing)),
        squares,
        tuple(joins_if_level),
    )


@banded
def _costs(gradient: Field, by_river: Mask, ruined: Mask) -> Field:
    steepness = np.minimum(np.square(gradient / np.float32(_EASY_GRADIENT)), _MAX_SLOPE_COST)
    return np.asarray(
        1 + steepness + np.float32(_BRIDGE_COST) * by_river + np.float32(_RUIN_COST) * ruined
    )


def path_costs(ground: Ground, is_open: Mask, is_built: Mask) -> Field:
    """A footpath fords rivers, and keeps off what is built or farmed."""
    return np.where(is_open, _costs(ground.gradient, ~ground.dry, is_built), np.float32(np.inf))


def _places(
    ground: Ground, costs: Field, squares: tuple[Points | None, ...], drawn: list[Points]
) -> dict[int, Points]:
    """Where links may end: at each town by its number, and along each drawn road below 0."""
    places = {town: square[None] for town, square in enumerate(squares) if square is not None}
    for number, line in enumerate(drawn if places else (), 1):
        line = ground.on_map(line)
        places[-number] = line[ground.holds(line) & np.isfinite(costs[ground.cells_at(line)])]
    return places


def _crossings(kind: str, strips: Sequence[Strip], spacing: float) -> list[_Spans]:
    """Each one's straight pieces, and its width."""
    found: list[_Spans] = []
    for strip in (strip for strip in strips if strip.kind == kind):
        corners = _simplified(strip.points) * spacing
        spans = np.stack([corners[:-1], corners[1:]], axis=1)
        found.append((spans[np.ptp(spans, axis=1).any(axis=1)], 2 * strip.half_width * spacing))
    return found


def _simplified(line: Points) -> Points:
    """The fewest of its points that keep it within half a cell (Douglas and Peucker, 1973)."""
    chord = line[-1] - line[0]
    along = ((line - line[0]) * chord).sum(axis=1) / max((chord * chord).sum(), 1e-12)
    aside = lengths(line - line[0] - along.clip(0, 1)[:, None] * chord)
    if aside.max() <= 0.5:
        return line[[0, -1]]
    farthest = int(aside.argmax())
    return np.vstack([_simplified(line[: farthest + 1])[:-1], _simplified(line[farthest:])])


def _concatenated(groups: list[_Spans]) -> tuple[Floats, Floats]:
    """All the groups' spans, and the width of each."""
    spans = np.concatenate([np.empty((0, 2, 2)), *(each for each, _ in groups)])
    return spans, np.concatenate([[], *(np.full(len(each), width) for each, width in groups)])


def _square(ground: Ground, outline: Points) -> Points | None:
    """The middle of the dry cell that lies deepest inside the outline."""
    spots = spots_over(outline)
    depth = -polygon_distances(spots, outline)
    on_map = ((spots >= 0) & (spots < ground.extent)).all(axis=1)
    depth[~(on_map & ground.dry[ground.cells_at(spots)])] = -1
    middle = (spots[depth.argmax()] // ground.spacing + 0.5) * ground.spacing
    return middle if depth.max() > 0 else None


def _over_water(spans: Floats, half_width: float, waters: Waters, ground: Ground) -> Mask:
    """Which spans cross a river, and do not merely brush its bank."""
    along = ground.on_map(np.linspace(spans[:, 0], spans[:, 1], 9, axis=1)) / ground.spacing
    rivers = waters.segments[..., [X, Y, HALF_WIDTH]].astype(np.float64)
    beyond, _ = nearest_strokes(along.reshape(-1, 2), rivers, half_width / ground.spacing)
    return np.asarray(
        beyond.reshape(-1, 9).min(axis=1, initial=np.inf) < half_width / ground.spacing
    )
