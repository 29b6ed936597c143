"""The road network: a minimum spanning tree of towns and drawn roads, without steep climbs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Indices, Mask, Points
from playground.core.shapes import relaxed
from playground.core.threads import together
from playground.generators.pathfinding import NOWHERE, STEPS, Exits, Paths, cheapest_paths
from playground.generators.scatter.climbs import Climbs
from playground.generators.symmetric_grids import image_numbers
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.ground import Ground
from playground.generators.terrain.noise import WORKING_SIZE

Join = tuple[int, int]
"""Two places: towns by their numbers, or drawn roads below 0."""

_TRIES = 6
# In tiles: how far from a link that is too steep another is looked for.
_DETOUR = 12


class Link(NamedTuple):
    cells: np.ndarray
    line: Points
    joins: list[Join]
    """What it joins, and what its twins do."""


def link_places(
    places: dict[int, Points], costs: Field, climbs: Climbs
) -> tuple[list[Link], list[Join]]:
    """The links, and what links would join if none were too steep.

    A link that is too steep is searched for again with steep steps forbidden, so that it winds or
    goes round. Where it is still too steep, that ground is closed for the next try.
    """
    ground, kept = climbs.ground, list[Link]()
    search = _Search(ground, places, costs)
    # Most maps need the gentle steps later, and the search leaves a core idle.
    found, _ = together(lambda: list(search.links(kept)), climbs.prepare)
    joins_if_level = [join for link in found for join in link.joins]
    for tries_left in reversed(range(_TRIES)):
        steep = [climbs.too_steep(link.line) for link in found]
        kept += [link for link, spots in zip(found, steep, strict=True) if not len(spots)]
        refused = [link for link, spots in zip(found, steep, strict=True) if len(spots)]
        if not (refused and tries_left):
            break
        costs = np.where(_near(refused, ground), search.costs, np.float32(np.inf))
        if search.climbs:
            costs[ground.cells_at(ground.symmetry.repeated(np.concatenate(steep)))] = np.inf
        search = _Search(ground, places, costs, climbs)
        found = list(search.links(kept))
    return kept, joins_if_level


def grouped(places: Sequence[int], joins: Sequence[Join]) -> dict[int, int]:
    """The connected components of these joins, as a label for each place."""
    groups = {place: place for place in places}
    for one, other in joins:
        merge(groups, one, other)
    return groups


def merge(groups: dict[int, int], one: int, other: int) -> bool:
    """Puts two places in one group, and says whether they were apart."""
    first, second = groups[one], groups[other]
    if first != second:
        groups.update({place: first for place, group in groups.items() if group == second})
    return first != second


def _near(links: list[Link], ground: Ground) -> Mask:
    """The cells within a detour of these links or their twins."""
    rows, columns = (np.arange(side) // WORKING_SIZE for side in ground.dry.shape)
    tiles = np.zeros((rows[-1] + 1, columns[-1] + 1 + ground.wrap), np.bool_)
    row, column = np.divmod(np.concatenate([link.cells for link in links]), len(columns))
    tiles[rows[row], columns[column]] = True
    near = (distances_to(tiles, ground.wrap) <= _DETOUR).take(columns, axis=1).take(rows, axis=0)
    if not ground.symmetry:
        return near
    return np.asarray(near.take(image_numbers(near.shape, ground.symmetry)).any(axis=0))


def _may_meet(sources: Indices) -> Mask:
    """The reached cells at the map's sides, or with another source to their east or south."""
    differs = np.ones(sources.shape, np.bool_)
    differs[:, 1:-1] = sources[:, 1:-1] != sources[:, 2:]
    for shift in range(3):
        differs[:-1, 1:-1] |= (
            sources[:-1, 1:-1] != sources[1:, shift : shift + sources.shape[1] - 2]
        )
    return np.asarray(differs & (sources != NOWHERE))


@dataclass(frozen=True, eq=False)
class _Search:
    ground: Ground
    places: dict[int, Points]
    costs: Field
    climbs: Climbs | None = None
    """If given, steep steps are forbidden."""

    def links(self, built: list[Link]) -> Iterator[Link]:
        """The links that complete a minimum spanning tree, by Kruskal's algorithm."""
        ground, places, names = self.ground, self.places, list(self.places)
        if len(places) < 2:
            return
        exits = self.climbs.gentle_steps if self.climbs else None
        sources = ground.numbers_at(np.vstack([*places.values()]))
        paths = cheapest_paths(self.costs, sources, ground.wrap, exits)
        # All the points of a drawn road are one source.
        counts = [len(each) for each in places.values()]
        owners = np.arange(len(names), dtype=np.int32).repeat(counts)
        owners = np.append(owners, np.int32(NOWHERE))
        groups, joined = grouped(names, [join for link in built for join in link.joins]), set()
        for one, other in self._meetings(paths, owners, exits):
            if not merge(groups, *(names[owners[paths.source.item(at)]] for at in (one, other))):
                continue
            cells = np.array(paths.path_from(one)[::-1] + paths.path_from(other))
            ends = ground.symmetry.repeated(ground.middles(cells[[0, -1]])[None])
            joins = [(names[a], names[b]) for a, b in owners[paths.source[ground.cells_at(ends)]]]
            # Drawn roads that touch need no link.
            if frozenset(joins[0]) not in joined and (len(cells) > 2 or max(joins[0]) >= 0):
                joined |= set(map(frozenset, joins))
                yield Link(cells, self._smoothed(ground.middles(cells)), joins)

    def _meetings(self, paths: Paths, owners: Indices, exits: Exits | None) -> list[list[int]]:
        """For each two places, the cheapest pair of neighbouring cells that are reached from them.

        They come in order of cost. One search from all places at once is enough for the spanning
        tree (Mehlhorn, 1988).
        """
        costs, sources, (rows, columns) = self.costs, paths.source, self.costs.shape
        row, column = np.divmod(np.flatnonzero(_may_meet(sources)), columns)
        found = []
        for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
            below, beside = np.minimum(row + down, rows - 1), (column + across) % columns
            here, there = owners[sources[row, column]], owners[sources[below, beside]]
            keep = (here != there) & (there != NOWHERE) & (row + down < rows)
            keep &= self.ground.wrap | (column + across == beside)
            keep &= np.isfinite(np.minimum(costs[row, beside], costs[below, column]))
            if exits is not None:
                keep &= exits[row, column] & (1 << STEPS.index((down, across))) > 0
            one, other = (row * columns + column)[keep], (below * columns + beside)[keep]
            half = np.sqrt(0.5) if down and across else 0.5
            step = (costs.take(one) + costs.take(other)) * half
            total = paths.cost_at(one) + paths.cost_at(other) + step
            found.append((other, one, total, here[keep] * np.int64(len(owners)) + there[keep]))
        other, one, total, pair = map(np.concatenate, zip(*found, strict=True))
        order = np.lexsort((other, one, total))
        order = order[np.sort(np.unique(pair[order], return_index=True)[1])]
        return list(np.column_stack([one, other])[order[total[order] < np.inf]].tolist())

    def _smoothed(self, line: Points) -> Points:
        """Smooth out the grid's steps, except where the line would be blocked or too steep."""
        ground = self.ground
        if ground.wrap:
            line[:, 0] = np.unwrap(line[:, 0], period=ground.period)
        for _ in range(5):
            smoothed = relaxed(line)
            is_free = np.isfinite(self.costs[ground.cells_at(ground.on_map(smoothed))])
            # A point that stays can make its neighbour's step steep in turn.
            while self.climbs:
                is_gentle = self.climbs.is_gentle(np.where(is_free[:, None], smoothed, line))
                if is_gentle[is_free].all():
                    break
                is_free &= is_gentle
            line[is_free] = smoothed[is_free]
        return line
