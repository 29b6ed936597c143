"""One layer that is about to be placed: the ground that it may have, and what it must avoid."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.lazy import cached_property
from playground.core.random import Key, Stream, derive, layer_seed
from playground.core.threads import banded
from playground.generators.scatter.surroundings import Fields, Layers, Surroundings, TileBoard
from playground.generators.symmetric_grids import copied
from playground.generators.terrain.biomes import needs_water
from playground.generators.terrain.brushing import paint_density
from playground.generators.terrain.ground import at_cells
from playground.generators.terrain.noise import noise
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import (
    FINE_CELLS,
    SHORES,
    BiomeRule,
    FieldRule,
    asks_for_water,
    is_distance,
)
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.props import Prop

# The share of its ground that the tightest clumps leave bare, and the density at a clump's edge.
_BARE, _EDGE_DENSITY = 0.9, 0.25


@dataclass(frozen=True, eq=False)
class Placing:
    prop: Prop
    around: Surroundings
    recipe: Recipe
    earlier: Layers

    @cached_property
    def key(self) -> Key:
        seed = layer_seed(self.recipe.seed, self.prop.seed_offset)
        return derive(seed, Stream.PROPS, self.prop.stream)

    @cached_property
    def fields(self) -> Fields:
        return self.around.fields(self.earlier)

    @property
    def tiles(self) -> TileBoard | None:
        """The board, if the map is played on tiles and this layer is a resource."""
        return self.around.tiles if self.around.tiles and self.prop.value else None

    @property
    def radius(self) -> float:
        """Of the room that one prop needs."""
        return min(max(self.prop.min_size, self.prop.max_size), self.prop.spacing) / 2

    @cached_property
    def distance_rules(self) -> list[Rule]:
        return [
            each for each in self.prop.rules if isinstance(each, Rule) and is_distance(each.name)
        ]

    @cached_property
    def fine_rules(self) -> list[Rule]:
        return self.prop.fine_rules(self.around.ground.spacing)

    @property
    def is_in_a_narrow_band(self) -> bool:
        return any(rule.band < FINE_CELLS * self.around.ground.spacing for rule in self.fine_rules)

    @cached_property
    def goes_in_water(self) -> bool:
        named = (
            self.recipe.biomes[number]
            for rule in self.prop.rules
            if isinstance(rule, BiomeRule) and not rule.is_negated
            for number in rule.numbers(self.recipe.biome_names)
        )
        return asks_for_water(self.prop.rules) or any(map(needs_water, named))

    @property
    def _goes_by_water(self) -> bool:
        return any(rule.name in SHORES for rule in self.fine_rules)

    @property
    def _goes_by_road(self) -> bool:
        return any(rule.name == "to_road" for rule in self.fine_rules)

    @cached_property
    def by_hand(self) -> Points:
        """Without their twins. On tiles, each moves to its tile's middle if the tile is free."""
        ground = self.around.ground
        points = np.reshape(self.prop.placed, (-1, 2)) * self.recipe.scale.tile_width
        points = points[ground.holds(points) & ground.symmetry.in_play(points)]
        if self.tiles is None:
            return np.asarray(points)
        numbers = np.array(list(dict.fromkeys(self.tiles.numbers_at(points).tolist())), np.intp)
        return np.asarray(self.tiles.anchors[numbers[self._has_no_resource[numbers]]])

    @cached_property
    def _has_no_resource(self) -> Mask:
        """For each tile."""
        assert self.tiles
        found = np.ones(len(self.tiles.anchors), np.bool_)
        for number, layer in self.earlier.items():
            if self.recipe.props[number].value:
                found[self.tiles.numbers_at(layer.points)] = False
        if self.around.homes:
            found[self.tiles.numbers_at(self.around.homes.starts)] = False
        return found

    @cached_property
    def avoided(self) -> tuple[Points, Floats]:
        """The things to keep clear of, and by how much."""
        around, symmetry = self.around, self.around.ground.symmetry
        discs = [(around.trees.points, around.trees.trunks + self.radius)]
        for number, layer in self.earlier.items():
            room = np.minimum(layer.sizes, self.recipe.props[number].spacing) / 2
            discs.append((layer.points, room + self.radius))
        if around.homes:
            room = np.full(len(around.homes.starts), self.recipe.players.room)
            discs.append((around.homes.starts, room + self.radius))
        by_hand = symmetry.interleaved(self.by_hand)
        own = by_hand, np.full(len(by_hand), self.prop.spacing)
        points, clearances = zip(*(discs if self.tiles is None else []), own, strict=True)
        return np.concatenate(points), np.concatenate(clearances) * symmetry.stretch

    @cached_property
    def allowed(self) -> tuple[Field, int]:
        """The density on each cell, or on each tile; and the layer's `rules_with_room`."""
        if (tiles := self.tiles) is None:
            free = self.around.free(self.radius, self.goes_in_water, self._goes_by_water)
            free |= self._goes_by_road and self.around.verges()
            return self._density(free, self._cells_where, lambda grid: grid)
        cells = self.around.ground.cells_at(tiles.anchors)
        free = tiles.usable(self.goes_in_water) & self._has_no_resource & ~self.around.taken[cells]
        return self._density(
            free, lambda rule: tiles.holds(rule, self.fields), lambda grid: grid[cells]
        )

    def _cells_where(self, rule: FieldRule) -> Mask:
        return self.fields.cells_where(rule, rule in self.fine_rules)

    def _density(
        self, free: Mask, holds: Callable[[FieldRule], Mask], from_cells: Callable[[Field], Field]
    ) -> tuple[Field, int]:
        prop, fit, rules_with_room = self.prop, free, int(free.any()) - 1
        for rule in prop.rules:
            fit = fit & (fit.any() and holds(rule))
            rules_with_room += bool(fit.any())
        density = fit.astype(np.float32)
        if prop.clumping and fit.any():
            patches = noise(derive(self.key, 0), self.recipe.layout.tiling, 0.9)
            patches = from_cells(at_cells(copied(patches, self.recipe.symmetry)))
            threshold = np.quantile(patches[fit], _BARE * prop.clumping, method="lower")
            grids = np.atleast_2d(density, patches)
            density = _clumped(*grids, threshold, np.float32(0.6 * prop.clumping)).reshape(
                fit.shape
            )
        if prop.strokes and self.tiles is None:
            density = self._painted(density) * free
        elif prop.strokes:
            density = (
                from_cells(self._painted_over(0)) + density * from_cells(self._painted_over(1))
            ).clip(0, 1) * free
        return density, rules_with_room

    def _painted(self, density: Field) -> Field:
        strokes = ((stroke.paint, stroke) for stroke in self.prop.strokes)
        paint_density(density, strokes, self.recipe.layout.symmetry_in_tiles)
        return density

    def _painted_over(self, density: float) -> Field:
        return self._painted(np.full(self.around.ground.dry.shape, density, np.float32))

    def is_in_range(self, points: Points) -> Mask:
        """Whether the rules about distances hold at these very points, or paint overrides them."""
        is_in = np.ones(len(points), np.bool_)
        for rule in self.distance_rules:
            if self.prop.exact_distances:
                is_in[is_in] = self.fields.holds_at(rule, points[is_in], rule in self.fine_rules)
            else:
                is_in &= rule.holds(self.fields.sampled(rule.name, points))
        if self.prop.strokes:
            is_in |= self._painted_over(0)[self.around.ground.cells_at(points)] > 0
        if self._goes_by_road:
            is_in[is_in] = self.fields.at("to_road", points[is_in]) >= self.radius
        if self._goes_by_water and not self.goes_in_water:
            is_in &= self.fields.is_ashore(points)
        return is_in


@banded
def _clumped(density: Field, patches: Field, threshold: np.float32, edge: np.float32) -> Field:
    depth = (patches - threshold) / edge
    return np.asarray(density * depth.clip(_EDGE_DENSITY, 1) * (depth >= 0))
