"""Travel from tile to tile, across their edges."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Field, Indices, Points
from playground.generators.pathfinding import MAX_COST
from playground.generators.terrain.noise import WORKING_SIZE
from playground.play.tactics.movement import Movement, Route
from playground.play.tiles.board import Board


@dataclass(frozen=True, eq=False)
class TileMovement(Movement):
    """A step takes the mean of its two tiles' `move_cost`. Each cell has its tile's values."""

    board: Board

    @classmethod
    def over(cls, by_cell: Movement, board: Board) -> Self:
        # The table rounds to hundredths, so a very quick tile may read 0.
        seconds = board.move_cost.clip(1e-3)
        quickest = float(seconds.min(initial=1e9))
        costs = np.where(board.can_enter, (seconds / quickest).clip(1, MAX_COST), np.inf)
        tiles = board.figures.tile_of_cell
        return cls(
            ground=by_cell.ground,
            costs=costs.astype(np.float32)[tiles],
            step=quickest / WORKING_SIZE,
            habitable=board.is_habitable[tiles],
            at_sea=~board.is_land[tiles],
            board=board,
        )

    def times_from(self, cells: Indices) -> Field:
        tiles = self.board.figures.tile_of_cell
        totals = self.board.graph.cheapest(tiles.take(cells), self.board.move_cost).totals
        return np.asarray(totals.astype(np.float32).take(tiles))

    def route(self, start: Points, end: Points) -> Route | None:
        board, ground = self.board, self.ground
        first, last = board.numbers_at(np.array([start, end])).tolist()
        search = board.graph.cheapest(np.array([first]), board.move_cost)
        if not math.isfinite(search.totals[last] + board.move_cost[last]):
            return None
        points = (
            board.graph.tiling.centres().reshape(-1, 2)[search.path_to(last)] * ground.tile_width
        )
        if ground.wrap:
            points[:, 0] = np.unwrap(points[:, 0], period=ground.period)
        return Route(points, float(search.totals[last]))
