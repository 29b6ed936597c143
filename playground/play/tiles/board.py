"""The land as a tile game has it. Arrays have a value for each tile, in reading order."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points, read_only
from playground.core.lazy import cached_property
from playground.core.shapes import lengths
from playground.generators.scatter.surroundings import Fields
from playground.generators.terrain.ground import at_cells
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.tile_graph import TileGraph, graph_of
from playground.play.tiles.figures import COAST, LAKE, LAND, OCEAN, TileFigures
from playground.recipe.rules.fields import LAYER, BiomeRule, FieldRule, field_kind, is_distance

# The steps in cells from a tile's centre, nearest first, that stay inside it.
_STEPS = np.argwhere(np.ones((15, 15))).astype(np.float64) - 7
_STEPS = _STEPS[np.argsort(lengths(_STEPS), kind="stable")][:149]


@dataclass(frozen=True, eq=False)
class Board:
    figures: TileFigures
    at_sea: Mask
    """On the cells."""
    biome_names: tuple[str, ...]
    water: Indices
    biome: Indices
    height: Floats
    forest: Floats
    river_edges: Indices
    landmass: Indices
    move_cost: Floats
    is_habitable: Mask
    is_frozen: Mask
    is_mountain: Mask

    @property
    def graph(self) -> TileGraph:
        return graph_of(self.figures.tiling)

    @property
    def is_land(self) -> Mask:
        return np.asarray(self.water == LAND)

    @property
    def can_enter(self) -> Mask:
        return np.isfinite(self.move_cost)

    @property
    def has_fresh_water(self) -> Mask:
        """Land with a river along an edge, or beside a lake."""
        return np.asarray(
            self.is_land & ((self.river_edges > 0) | self.graph.beside(self.water == LAKE))
        )

    @cached_property
    def twins(self) -> np.ndarray:
        """By copy and tile."""
        return self.figures.symmetry.twin_tiles(self.figures.tiling).reshape(-1, self.graph.size)

    @cached_property
    def has_own_twins(self) -> Mask:
        """A tile on an axis or at the centre is its own twin, and one off the play has none."""
        is_apart = (self.twins[1:] != self.twins[0]).all(axis=0)
        return np.asarray(is_apart & self.figures.symmetry.in_play(self._centres))

    @property
    def _centres(self) -> Points:
        return self.figures.tiling.centres().reshape(-1, 2)

    @cached_property
    def anchors(self) -> Points:
        """In metres, where a thing stands: the centre, or the nearest cell like the tile."""
        ground = self.figures.ground
        centres = self._centres * ground.tile_width
        found, pending = centres.copy(), np.arange(len(centres))
        for step in _STEPS * ground.spacing:
            cells = ground.cells_at(spots := ground.on_map(centres[pending] + step))
            is_like = np.where(self.is_land[pending], ground.dry[cells], self.at_sea[cells])
            found[pending[is_like]], pending = spots[is_like], pending[~is_like]
            if not len(pending):
                break
        return found

    def numbers_at(self, points: Points) -> Indices:
        ground, tiling = self.figures.ground, self.figures.tiling
        rows, columns = tiling.tile_at(*(ground.on_map(points) / ground.tile_width).T)
        return rows * tiling.columns + columns

    def can_use(self) -> Mask:
        """Land that can be entered and is no mountain, and open water in reach of a unit."""
        is_open = ~(self.is_land | self.is_frozen)
        has_boats = (is_open & self.can_enter).any()
        afloat = self.can_enter if has_boats else np.isin(self.water, (LAKE, COAST))
        return np.asarray(self.is_land & self.can_enter & ~self.is_mountain | is_open & afloat)

    def usable(self, in_water: bool) -> Mask:
        """For a resource, which on a symmetric map must have its twins on other tiles."""
        return np.asarray(self.can_use() & (self.is_land | in_water) & self.has_own_twins)

    def values(self, name: str, fields: Fields) -> np.ndarray:
        """Of a field, rounded as in the table. The distance to water is counted in tiles."""
        if name.startswith(LAYER) or field_kind(name).follows_starts:
            return self._measured(name, fields)
        if name not in self._known:
            self._known[name] = read_only(self._measured(name, fields))
        return self._known[name]

    @cached_property
    def _known(self) -> dict[str, np.ndarray]:
        """The fields that no prop changes."""
        return {}

    def _measured(self, name: str, fields: Fields) -> np.ndarray:
        if name in ("biome", "height", "forest"):
            return np.asarray(getattr(self, name))
        if name == "to_sea":
            found = self._to_edge_of(
                np.isin(self.water, (COAST, OCEAN)), np.zeros_like(self.is_land)
            )
        elif name == "to_fresh_water":
            found = self._to_edge_of(self.water == LAKE, self.river_edges > 0)
        elif is_distance(name) or name == "reachable":
            found = fields.at(name, self.anchors)
        elif name == "depth":
            depths, shares = self._mean(fields.field(name)), self.figures.mean(self.at_sea).ravel()
            found = np.where(self.is_land, 0, np.maximum(depths / shares.clip(0.5), 0.01))
        else:
            found = self._mean(fields.field(name))
        return np.asarray(found[self.twins.min(axis=0)], np.float64).round(2)

    def _mean(self, samples: np.ndarray) -> Floats:
        return self.figures.mean(at_cells(samples)).ravel()

    def _to_edge_of(self, water: Mask, banks: Mask) -> Floats:
        """From each centre: half a tile on a shore or a bank, and one more for each step inland."""
        steps = self.graph.steps_from(self.graph.beside(water) | banks)
        return np.asarray((steps + 0.5) * ~water * WORKING_SIZE * self.figures.ground.spacing)

    def holds(self, rule: FieldRule, fields: Fields) -> Mask:
        if isinstance(rule, BiomeRule):
            return np.asarray(
                np.isin(self.biome, rule.numbers(self.biome_names)) != rule.is_negated
            )
        return rule.holds(self.values(rule.name, fields))
