"""The map as a tile game loads it: a few facts for each tile."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.shapes import lengths
from playground.core.stages import stage
from playground.pipeline.battles import BattleStages
from playground.pipeline.play import PlayStages
from playground.recipe.land import TILE_TYPES
from playground.tactics.movement import wooded
from playground.tactics.river_edges import river_edges, river_lines
from playground.tactics.tile_figures import LAND, WATERS, TileFigures
from playground.terrain.ground import at_cells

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
    def _tiles_of(self, points: Points, is_land: Mask) -> tuple[Indices, Indices]:
        """What is ashore in a tile of water goes to the land beside it, and the reverse."""
        tiling, at = self.recipe.layout.tiling, points / self.recipe.scale.tile_width
        rows, columns = tiling.tile_at(*at.T)
        is_ashore = ~self.movement.at_sea[self.ground.cells_at(points)]
        for number in np.flatnonzero(is_land[rows, columns] != is_ashore):
            beside = tiling.within(int(rows[number]), int(columns[number]), 1)
            if alike := [tile for tile in beside if is_land[tile] == is_ashore[number]]:
                away = tiling.offsets(at[number], tiling.centre(*np.transpose(alike)))
                rows[number], columns[number] = alike[lengths(away).argmin()]
        return rows, columns

    @stage(PlayStages.starts, PlayStages.plain_resources)
    def tile_facts(self) -> TileFacts:
        recipe, ground, tiling = self.recipe, self.ground, self.recipe.layout.tiling
        figures = TileFigures(tiling, ground)
        water = figures.water(self.waters)
        is_land = water == LAND
        starts = np.zeros(water.shape, np.int32)
        starts[self._tiles_of(self.starts, is_land)] = np.arange(len(self.starts)) + 1
        resources = np.full(water.shape, NO_RESOURCE, np.int32)
        resources[self._tiles_of(self.plain_resources, is_land)] = PLAIN_RESOURCE
        for value, number in sorted((prop.value, at) for at, prop in enumerate(recipe.props)):
            if value:
                resources[self._tiles_of(self.prop_layers[number].points, is_land)] = number
        return TileFacts(
            water=water,
            biome=figures.biome(self.biomes, self.waters, is_land),
            height=(figures.mean(at_cells(ground.heights)) * self.height_scale).round(2),
            forest=figures.mean(wooded(ground, self.forest.points, recipe.forest.radius)).round(2),
            river_edges=river_edges(river_lines(self.waters, is_land, tiling), is_land, tiling),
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
