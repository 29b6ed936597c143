"""The land summed up tile by tile, and the resources that go by those sums."""

from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.shapes import lengths
from playground.core.stages import stage
from playground.generators.scatter.props import Placed, place_round
from playground.generators.scatter.surroundings import Surroundings
from playground.generators.terrain.biomes import by_biome
from playground.generators.terrain.ground import at_cells
from playground.pipeline.land import LandStages
from playground.pipeline.landforms import LandformStages
from playground.pipeline.part import Part, is_by_tile, only_if
from playground.pipeline.places import PlaceStages
from playground.pipeline.props import PropStages, placement
from playground.pipeline.surface import SurfaceStages
from playground.pipeline.travel import TravelStages
from playground.play.tiles.board import Board
from playground.play.tiles.figures import LAND, TileFigures
from playground.play.tiles.river_edges import river_edges, river_lines
from playground.recipe.model import Recipe
from playground.recipe.relations import Round
from playground.recipe.sections.biomes import USUAL_YIELD
from playground.recipe.sections.land import MOUNTAIN

early_placement = placement(Round.ON_TILES)


def biome_yields(recipe: Recipe) -> tuple[int, ...]:
    return tuple(biome.tile_yield for biome in recipe.biomes)


@dataclass(frozen=True, eq=False)
class BoardStages(Part):
    landforms: LandformStages
    land: LandStages
    surface: SurfaceStages
    places: PlaceStages
    props: PropStages
    travel: TravelStages

    @stage(SurfaceStages.ground)
    def figures(self) -> TileFigures:
        return TileFigures(self.recipe.layout.tiling, self.surface.ground)

    @stage(figures)
    def water(self) -> Indices:
        """Rows × columns."""
        return self.figures.water(self.land.waters)

    def tiles_of(self, points: Points) -> tuple[Indices, Indices]:
        """The row and column of the tile that holds each thing, as the table has it.

        What is ashore in a tile of water goes to the land beside it, and the reverse.
        """
        tiling, symmetry = self.recipe.layout.tiling, self.recipe.layout.symmetry_in_tiles
        at = np.asarray(points, np.float64).reshape(-1, 2) / self.recipe.scale.tile_width
        # Uneven, so that it also leaves the slanted edges of hexes.
        at += symmetry.tie_breaks(at, (1, 3))
        rows, columns = tiling.tile_at(*at.T)
        if self.recipe.layout.by_tile:
            return rows, columns
        is_land = self.water == LAND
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

    @stage(TravelStages.by_cell, LandformStages.tiles, "biome_names")
    def board(self) -> Board:
        figures, waters, biomes = self.figures, self.land.waters, self.recipe.biomes
        is_land, surface = self.water == LAND, np.maximum(waters.heights, waters.level)
        rivers = river_lines(waters, figures.symmetry)
        biome = figures.biome(self.land.biomes, waters, is_land)
        by_tile: dict[str, np.ndarray] = {
            "water": self.water,
            "biome": biome,
            "height": (figures.mean(at_cells(figures.ground.heights)) * self.height_scale).round(2),
            "forest": figures.mean(self.travel.wooded).round(2),
            "river_edges": river_edges(rivers, is_land, surface, figures.tiling, figures.symmetry),
            "landmass": figures.regions(is_land),
            "move_cost": self._move_costs(is_land).round(2),
            "is_habitable": by_biome([each.habitable for each in biomes], True)[biome],
            "is_mountain": self.landforms.tiles == MOUNTAIN,
            "is_frozen": by_biome([each.frozen for each in biomes], False)[biome],
        }
        flat = {name: values.ravel() for name, values in by_tile.items()}
        return Board(figures, self.surface.at_sea(), self.recipe.biome_names, **flat)

    def _move_costs(self, is_land: Mask) -> Floats:
        """A tile game has no way over a mountain but a road, and no way onto water but a boat."""
        figures, movement = self.figures, self.travel.by_cell
        if not self.recipe.layout.by_tile:
            return figures.crossing_seconds(movement)
        is_like = movement.at_sea != is_land.ravel()[figures.tile_of_cell]
        seconds = figures.crossing_seconds(movement, is_like)
        seconds[is_land & (self.landforms.tiles == MOUNTAIN)] = np.inf
        if len(strokes := self.places.roads.strokes):
            on_road = self.surface.ground.touched_by([strokes]) & movement.passable
            by_road = figures.crossing_seconds(movement, on_road)
            seconds = np.where(is_land, np.minimum(seconds, by_road), seconds)
        return seconds

    def bare_yields(self) -> Indices:
        """Of each tile, without its resource."""
        yields = np.array([*biome_yields(self.recipe), USUAL_YIELD], np.int32)
        return np.asarray(yields[self.board.biome] * self.board.can_use())

    @property
    def surroundings(self) -> Surroundings:
        return replace(
            self.props.surroundings, tiles=self.board if self.recipe.layout.by_tile else None
        )

    @stage(PropStages.placed, early_placement, only_if(is_by_tile, board))
    def placed(self) -> Placed:
        """All the props that the starts do not decide."""
        if not self.recipe.layout.by_tile:
            return self.props.placed
        return place_round(Round.ON_TILES, self.surroundings, self.recipe, self.props.placed)
