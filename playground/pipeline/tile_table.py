"""The map as a tile game loads it: a row for each tile."""

import numpy as np
import pandas as pd

from playground.pipeline.play import PlayStages
from playground.recipe.land import TILE_TYPES
from playground.tactics.movement import wooded
from playground.tactics.river_edges import river_edges, river_lines
from playground.tactics.tile_figures import LAND, WATERS, TileFigures
from playground.terrain.ground import at_cells


def tile_table(world: PlayStages) -> pd.DataFrame:
    recipe, ground, tiling = world.recipe, world.ground, world.recipe.layout.tiling
    figures, tile_width = TileFigures(tiling, ground), recipe.scale.tile_width
    water = figures.water(world.waters)
    rivers = river_lines(world.waters, water == LAND, tiling)
    starts = np.zeros(water.shape, np.int32)
    starts[tiling.tile_at(*world.starts.T / tile_width)] = np.arange(len(world.starts)) + 1
    places, centres = np.indices(water.shape), tiling.centres() * tile_width
    table: dict[str, np.ndarray] = {
        "column": places[1],
        "row": places[0],
        "type": np.array(TILE_TYPES)[world.tiles],
        "x": centres[..., 0],
        "y": centres[..., 1],
        "water": np.array(WATERS)[water],
        "height": (figures.mean(at_cells(ground.heights)) * world.height_scale).round(2),
        "forest": figures.mean(wooded(ground, world.forest.points, recipe.forest.radius)).round(2),
        "river_edges": river_edges(rivers, water == LAND, tiling),
        "landmass": figures.regions(water == LAND),
        "move_cost": figures.crossing_seconds(world.movement).round(2),
        "start": starts,
    }
    return pd.DataFrame({name: values.ravel() for name, values in table.items()})
