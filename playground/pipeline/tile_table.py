"""The map as a tile game loads it: a few facts for each tile."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from playground.core.arrays import Floats, Indices, Mask
from playground.core.stages import stage
from playground.pipeline.board import BoardStages, biome_yields
from playground.pipeline.landforms import LandformStages
from playground.pipeline.part import Part
from playground.pipeline.play import PlayStages
from playground.pipeline.relations import RelationStages
from playground.pipeline.resources import resource_kinds
from playground.play.tiles.figures import WATERS
from playground.recipe.sections.land import TILE_TYPES

if TYPE_CHECKING:
    import pandas as pd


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
    fresh_water: Mask
    tile_yield: Indices
    bonus: Indices


@dataclass(frozen=True, eq=False)
class TileStages(Part):
    landforms: LandformStages
    board: BoardStages
    play: PlayStages
    relations: RelationStages

    @stage(BoardStages.board, PlayStages.starts, RelationStages.resources, biome_yields)
    def facts(self) -> TileFacts:
        board, shape, relations = self.board.board, self.board.water.shape, self.relations
        starts, bonuses = np.zeros((2, *shape), np.int32)
        starts[self.board.tiles_of(self.play.starts)] = np.arange(len(self.play.starts)) + 1
        for bonus in relations.bonuses:
            bonuses.flat[board.twins[:, bonus.tile]] = (
                bonus.player + 1 + np.arange(len(board.twins))
            )
        own = "water", "biome", "height", "forest", "river_edges", "landmass", "move_cost"
        facts: dict[str, np.ndarray] = {name: getattr(board, name) for name in own} | {
            "resource": relations.early.by_tile(relations.resources),
            "start": starts,
            "fresh_water": board.has_fresh_water,
            "tile_yield": relations.early.yields_with(relations.resources),
            "bonus": bonuses,
        }
        return TileFacts(**{name: values.reshape(shape) for name, values in facts.items()})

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
        judged = (name for prop in recipe.props if prop.value for name in prop.fields)
        for name in sorted({*judged} - {*table}) if recipe.layout.by_tile else ():
            table[name] = self.board.board.values(name, self.relations.fields)
        return pd.DataFrame({name: values.ravel() for name, values in table.items()})
