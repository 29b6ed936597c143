"""Grows an exact number of continents, each in a domain of its own, and the islands off them."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.lazy import cached_property
from playground.core.random import Key, derive, uniform_grid
from playground.core.shapes import lengths
from playground.generators.tectonics.globe import Globe
from playground.generators.tectonics.plates import Plates
from playground.generators.terrain.tile_graph import TileGraph, graph_of
from playground.recipe.sections.land import Layout

# In tiles: the sea to each side of the row that parts two domains, and off a continent's shore.
_STRAIT, _SOUND = 1, 2
_RELAXATIONS = 10
# With the most inequality, the largest continent is this many times the smallest.
_MOST_UNEQUAL = 4
# The most of the land that is islands, and the most of its domain that a continent fills.
_MOST_ISLANDS, _FULLEST = 0.16, 0.9
# The largest island: in tiles, and as a share of the smallest continent.
_ISLAND_TILES, _ISLAND_SHARE = 9, 1 / 8


@dataclass(frozen=True, eq=False)
class Continents:
    """Arrays have a value for each tile, in reading order."""

    globe: Globe
    plates: Plates
    layout: Layout
    key: Key

    @property
    def _graph(self) -> TileGraph:
        return graph_of(self.globe.tiling)

    @property
    def _width(self) -> float:
        """Of an average domain, in tiles."""
        return math.sqrt(self._graph.size / self.layout.continents)

    @cached_property
    def _draws(self) -> Floats:
        return np.asarray(uniform_grid(derive(self.key, 4), 1, self._graph.size + 8)[0], np.float64)

    @cached_property
    def _land_area(self) -> float:
        weights = self.layout.weights
        return float(self._graph.size * (1 - weights.lowland / sum(each for _, each in weights)))

    @cached_property
    def _shares(self) -> Floats:
        """Of the land: first any continent at the centre, and then those of each copy in turn."""
        copies, count = self.globe.symmetry.copies, self.layout.continents
        central = count % copies
        ranks = np.linspace(1, 0, count // copies + central)
        # The largest and the smallest are as asked, and those between vary.
        ranks[1:-1] = np.sort(self._draws[1 : len(ranks) - 1])[::-1]
        sizes = 1 + (_MOST_UNEQUAL - 1) * self.layout.inequality * ranks
        sizes = np.concatenate([sizes[:central], np.tile(sizes[central:], copies)])
        return np.asarray(sizes / sizes.cumsum()[-1])

    @cached_property
    def _domains(self) -> tuple[Indices, Points]:
        """Each tile's domain, and their middles. Each is relaxed toward its share of the map."""
        globe, symmetry, shares = self.globe, self.globe.symmetry, self._shares
        central = len(shares) % symmetry.copies
        centre = np.array([symmetry.centre] * central).reshape(-1, 2)
        sites = globe.sites(derive(self.key, 0), len(shares) // symmetry.copies, centre)
        at = globe.warped(derive(self.key, 1), 0.7 * self._width, 0.17 * self._width)
        in_play, weights = globe.to_edge > 0, np.zeros(central + len(sites))
        twins = np.append(
            np.arange(central), np.tile(np.arange(central, len(weights)), symmetry.copies)
        )
        # The straits take about as much from a small domain as from a large one.
        areas = (0.8 * shares + 0.2 / len(shares)) * in_play.sum()
        for _ in range(_RELAXATIONS):
            middles = np.vstack([centre, symmetry.repeated(sites)])
            domains = (globe.squared_distances(at, middles) - weights[twins, None]).argmin(axis=0)
            counts = np.bincount(domains[in_play], minlength=len(shares))
            weights += 0.3 * (areas - counts)[: len(weights)]
            offsets = globe.tiling.offsets(middles[domains], globe.centres)[in_play]
            sums = np.column_stack(
                [np.bincount(domains[in_play], each, len(shares)) for each in offsets.T]
            )
            sites = sites + (0.6 * sums / counts.clip(1)[:, None])[central : len(weights)]
        return domains.astype(np.int32), middles

    @cached_property
    def _room(self) -> Floats:
        """How far each tile lies inside the ground that its domain's land may have."""
        domains, graph = self._domains[0], self._graph
        is_border = domains[graph.neighbours].max(axis=1) > domains
        edge = min(max(self.layout.margin, 0.6), self.globe.to_edge.max() / 2)
        room = np.minimum(graph.steps_from(is_border) - _STRAIT, self.globe.to_edge - edge)
        return np.asarray(room[self._twins].min(axis=0))

    @cached_property
    def _rise(self) -> Floats:
        """High where there should be land."""
        (domains, middles), globe, plates = self._domains, self.globe, self.plates
        widths = np.sqrt(self._shares * self._graph.size)[domains]
        inland = (self._room / (0.22 * widths)).clip(0, 1)
        outward = lengths(globe.tiling.offsets(middles[domains], globe.centres)) / widths
        return np.asarray(
            0.9 * globe.noise(derive(self.key, 2), self._width / 3.2, 0.58)
            + 1.3 * inland * (2 - inland)
            - 0.9 * outward
            + 0.3 * plates.buoyancy
            + 0.75 * plates.collision(1.8)
            - 0.95 * plates.rifting()
        )

    @cached_property
    def mainland(self) -> Mask:
        """Each continent spreads from the heart of its domain, over the highest tiles first."""
        graph, domains, found = self._graph, self._domains[0], np.zeros(self._graph.size, np.bool_)
        levels = np.where(self._room > 0, -self._rise, np.inf)
        central = len(self._shares) % self.globe.symmetry.copies
        originals = central + len(self._shares) // self.globe.symmetry.copies
        hearts = np.minimum(self._room, self._width / 6) + self._rise / 2
        sources = [np.where(domains == each, hearts, -np.inf).argmax() for each in range(originals)]
        # One at the centre is its own twin, so it must spread from there to be in one piece.
        sources[:central] = [
            lengths(self.globe.centres - self.globe.symmetry.centre).argmin()
        ] * central
        order = graph.flood(np.array(sources), levels)
        areas = self._shares * self._land_area * (1 - _MOST_ISLANDS * self.layout.islands)
        for number, area in enumerate(areas[:originals]):
            own = order[domains[order] == number]
            size = max(round(min(area, _FULLEST * len(own))), 1)
            firsts = self._twins.min(axis=0)[own]
            is_new = np.isin(np.arange(len(own)), np.unique(firsts, return_index=True)[1])
            counts = is_new.cumsum() * (len(self._twins) if number < central else 1)
            found[self._twins[:, own[: max(int((counts <= size).sum()), 1)]]] = True
        return found

    @cached_property
    def _twins(self) -> np.ndarray:
        """By copy and tile."""
        return self.globe.symmetry.twin_tiles(self.globe.tiling).reshape(-1, self._graph.size)

    @cached_property
    def islands(self) -> Mask:
        """Most lie in arcs, beside the boundaries where plates collide under the sea."""
        graph, mainland = self._graph, self.mainland
        is_free = (self._room > 0) & (graph.steps_from(mainland) > _SOUND)
        rise = self.plates.collision(0.9, 0.5) + 0.3 * self.globe.noise(derive(self.key, 3), 1.7)
        smallest = np.bincount(self._domains[0][mainland]).min(initial=graph.size)
        largest = min(_ISLAND_TILES, int(smallest * _ISLAND_SHARE))
        left = round(self._land_area * _MOST_ISLANDS * self.layout.islands) * (largest > 0)
        found = np.zeros(graph.size, np.bool_)
        for peak in np.argsort(-rise, kind="stable").tolist():
            if left <= 0:
                break
            if is_free[peak]:
                size = 1 + int(
                    (largest - 1) * min(max(rise[peak] + 0.3, 0), 1) * self._draws[peak] + 0.5
                )
                island = self._twins[:, self._spread(peak, size, rise, is_free)]
                found[island] = True
                is_free[island] = is_free[graph.neighbours[island]] = False
                left -= island.size
        return found

    def _spread(self, peak: int, size: int, rise: Floats, is_free: Mask) -> list[int]:
        tiles = [peak]
        while len(tiles) < size:
            shore = {*self._graph.neighbours[tiles].ravel().tolist()} - {*tiles}
            if not (free := sorted(each for each in shore if is_free[each])):
                break
            tiles.append(max(free, key=lambda each: rise[each]))
        return tiles
