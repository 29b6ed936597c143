"""The map as a tile game loads it: a few facts for each tile."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from playground.core.arrays import Floats, Indices, Points
from playground.core.shapes import lengths
from playground.core.stages import stage
from playground.generators.terrain.ground import at_cells
from playground.pipeline.access import AccessStages
from playground.pipeline.land import LandStages
from playground.pipeline.landforms import LandformStages
from playground.pipeline.part import Part
from playground.pipeline.play import PlayStages
from playground.pipeline.resources import ResourceStages, resource_kinds
from playground.pipeline.surface import SurfaceStages
from playground.play.tactics.river_edges import river_edges, river_lines
from playground.play.tactics.tile_figures import LAND, WATERS, TileFigures
from playground.recipe.sections.land import TILE_TYPES

if TYPE_CHECKING:
    import pandas as pd

NO_RESOURCE = -1


@dataclass(frozen=True, eq=False)
class TileFacts:
    """Each is rows × columns, and is as the table's column of its name, but in numbers."""

    water: Indices
    biome: Indices
    height: Floats
    forest: Floats
    river_edges: Indices
    resource: Indices
    """A place among `resource_kinds`, or `NO_RESOURCE`."""
    landmass: Indices
    move_cost: Floats
    start: Indices


@dataclass(frozen=True, eq=False)
class TileStages(Part):
    landforms: LandformStages
    land: LandStages
    surface: SurfaceStages
    access: AccessStages
    resources: ResourceStages
    play: PlayStages

    @stage(SurfaceStages.ground)
    def _water(self) -> Indices:
        return TileFigures(self.recipe.layout.tiling, self.surface.ground).water(self.land.waters)

    def tiles_of(self, points: Points) -> tuple[Indices, Indices]:
        """The row and column of the tile that holds each thing, as the table has it.

        What is ashore in a tile of water goes to the land beside it, and the reverse.
        """
        tiling, symmetry = self.recipe.layout.tiling, self.recipe.layout.symmetry_in_tiles
        at = np.asarray(points, np.float64).reshape(-1, 2) / self.recipe.scale.tile_width
        # Uneven, so that it also leaves the slanted edges of hexes.
        at += symmetry.tie_breaks(at, (1, 3))
        rows, columns = tiling.tile_at(*at.T)
        is_land = self._water == LAND
        is_ashore = ~self.surface.at_sea()[
            self.surface.ground.cells_at(at * self.surface.ground.tile_width)
        ]
        # Stretched hexes' edges are not quite each other's twins, so the nearest is found again.
        for number in np.flatnonzero(
            (is_land[rows, columns] != is_ashore) | (symmetry.stretch != 1)
        ):
            beside = tiling.within(int(rows[number]), int(columns[number]), 1)
            if alike := [tile for tile in beside if is_land[tile] == is_ashore[number]]:
                away = tiling.offsets(at[number], tiling.centre(*np.transpose(alike)))
                rows[number], columns[number] = alike[
                    lengths(away / (1, symmetry.stretch)).argmin()
                ]
        return rows, columns

    @stage(PlayStages.starts)
    def facts(self) -> TileFacts:
        ground, tiling = self.surface.ground, self.recipe.layout.tiling
        figures, water = TileFigures(tiling, ground), self._water
        is_land, symmetry = water == LAND, figures.symmetry
        rivers = river_lines(self.land.waters, symmetry)
        surface = np.maximum(self.land.waters.heights, self.land.waters.level)
        starts = np.zeros(water.shape, np.int32)
        starts[self.tiles_of(self.play.starts)] = np.arange(len(self.play.starts)) + 1
        resources = np.full(water.shape, NO_RESOURCE, np.int32)
        for number, layer in sorted(enumerate(self.resources.layers), key=lambda at: at[1].value):
            resources[self.tiles_of(layer.points)] = number
        return TileFacts(
            water=water,
            biome=figures.biome(self.land.biomes, self.land.waters, is_land),
            height=(figures.mean(at_cells(ground.heights)) * self.height_scale).round(2),
            forest=figures.mean(self.access.wooded()).round(2),
            river_edges=river_edges(rivers, is_land, surface, tiling, symmetry),
            resource=resources,
            landmass=figures.regions(is_land),
            move_cost=figures.crossing_seconds(self.access.movement).round(2),
            start=starts,
        )

    def data_frame(self) -> "pd.DataFrame":
        """A row for each tile, in reading order, with its water, biome, rivers and more."""
        import pandas as pd

        recipe, facts = self.recipe, self.facts
        rows, columns = np.indices(facts.water.shape)
        centres = recipe.layout.tiling.centres() * recipe.scale.tile_width
        table = {
            "column": columns,
            "row": rows,
            "type": np.array(TILE_TYPES)[self.landforms.tiles],
            "x": centres[..., 0],
            "y": centres[..., 1],
            **vars(facts),
        }
        for column, names in (
            ("water", WATERS),
            ("biome", (*recipe.biome_names, "")),
            ("resource", (*(kind.name for kind in resource_kinds(recipe)), "")),
        ):
            table[column] = np.array(names)[table[column]]
        return pd.DataFrame({name: values.ravel() for name, values in table.items()})
