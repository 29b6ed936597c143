"""The map as a tile game loads it: a few facts for each tile."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from playground.core.arrays import Floats, Indices, Points
from playground.core.shapes import lengths
from playground.core.stages import stage
from playground.generators.terrain.ground import at_cells
from playground.pipeline.battles import BattleStages
from playground.pipeline.play import PlayStages
from playground.play.tactics.movement import wooded
from playground.play.tactics.river_edges import river_edges, river_lines
from playground.play.tactics.tile_figures import LAND, WATERS, TileFigures
from playground.recipe.sections.land import TILE_TYPES

NO_RESOURCE, PLAIN_RESOURCE = -1, -2


@dataclass(frozen=True, eq=False)
class TileFacts:
    """Each is rows × columns, and is as the table's column of its name, but in numbers."""

    water: Indices
    biome: Indices
    height: Floats
    forest: Floats
    river_edges: Indices
    resource: Indices
    """A place among the recipe's props, or `NO_RESOURCE` or `PLAIN_RESOURCE`."""
    landmass: Indices
    move_cost: Floats
    start: Indices


class TileStages(BattleStages):
    @stage(PlayStages.ground)
    def _tile_water(self) -> Indices:
        return TileFigures(self.recipe.layout.tiling, self.ground).water(self.waters)

    def tiles_of(self, points: Points) -> tuple[Indices, Indices]:
        """The row and column of the tile that holds each thing, as the table has it.

        What is ashore in a tile of water goes to the land beside it, and the reverse.
        """
        tiling, symmetry = self.recipe.layout.tiling, self.recipe.layout.symmetry_in_tiles
        at = np.asarray(points, np.float64).reshape(-1, 2) / self.recipe.scale.tile_width
        # Uneven, so that it also leaves the slanted edges of hexes.
        at += symmetry.tie_breaks(at) * np.array([1, 3])
        rows, columns = tiling.tile_at(*at.T)
        is_land = self._tile_water == LAND
        is_ashore = ~self.ground.at_sea(self.waters)[
            self.ground.cells_at(at * self.ground.tile_width)
        ]
        for number in np.flatnonzero(is_land[rows, columns] != is_ashore):
            beside = tiling.within(int(rows[number]), int(columns[number]), 1)
            if alike := [tile for tile in beside if is_land[tile] == is_ashore[number]]:
                away = tiling.offsets(at[number], tiling.centre(*np.transpose(alike)))
                rows[number], columns[number] = alike[lengths(away).argmin()]
        return rows, columns

    @stage(PlayStages.starts, PlayStages.plain_resources)
    def tile_facts(self) -> TileFacts:
        recipe, ground, tiling = self.recipe, self.ground, self.recipe.layout.tiling
        figures, water = TileFigures(tiling, ground), self._tile_water
        is_land, symmetry = water == LAND, recipe.layout.symmetry_in_tiles
        rivers = river_lines(self.waters, symmetry)
        surface = np.maximum(self.waters.heights, self.waters.level)
        starts = np.zeros(water.shape, np.int32)
        starts[self.tiles_of(self.starts)] = np.arange(len(self.starts)) + 1
        resources = np.full(water.shape, NO_RESOURCE, np.int32)
        resources[self.tiles_of(self.plain_resources)] = PLAIN_RESOURCE
        for value, number in sorted((prop.value, at) for at, prop in enumerate(recipe.props)):
            if value:
                resources[self.tiles_of(self.prop_layers[number].points)] = number
        return TileFacts(
            water=water,
            biome=figures.biome(self.biomes, self.waters, is_land),
            height=(figures.mean(at_cells(ground.heights)) * self.height_scale).round(2),
            forest=figures.mean(wooded(ground, self.forest.points, recipe.forest.radius)).round(2),
            river_edges=river_edges(rivers, is_land, surface, tiling, symmetry),
            resource=resources,
            landmass=figures.regions(is_land),
            move_cost=figures.crossing_seconds(self.movement).round(2),
            start=starts,
        )

    def tile_table(self) -> pd.DataFrame:
        """A row for each tile, in reading order, with its water, biome, rivers and more."""
        recipe, facts = self.recipe, self.tile_facts
        rows, columns = np.indices(facts.water.shape)
        centres = recipe.layout.tiling.centres() * recipe.scale.tile_width
        table = {
            "column": columns,
            "row": rows,
            "type": np.array(TILE_TYPES)[self.tiles],
            "x": centres[..., 0],
            "y": centres[..., 1],
            **vars(facts),
        }
        for column, names in (
            ("water", WATERS),
            ("biome", (*recipe.biome_names, "")),
            ("resource", (*(prop.name for prop in recipe.props), "resource", "")),
        ):
            table[column] = np.array(names)[table[column]]
        return pd.DataFrame({name: values.ravel() for name, values in table.items()})
