"""A dungeon's floor as the 3D view takes it, with all that a walker can do there."""

from typing import Any

import numpy as np

from playground.core.arrays import Indices
from playground.recipe.sections.embedded import MAX_VARIANTS
from playground.render.scene3d import speed_grid
from playground.render.things3d import rows_of
from playground.scene.dungeons import BuiltFloor
from playground.scene.looks import piece_looks
from playground.scene.models.pieces import TILE


def floor_of(built: BuiltFloor, entrance: int) -> dict[str, Any]:
    """Keys, locks, secret doors and torches are given as their places among the things."""
    things, looks = rows_of(built.instances()), piece_looks(built.recipe)
    slots, strides = things[:, -1] // MAX_VARIANTS, (1, built.is_open.shape[1])
    tiles = (things[:, 0:3:2] // TILE) @ strides

    def places(piece: str, on: Indices | None = None) -> list[int]:
        is_there = True if on is None else np.isin(tiles, on @ strides)
        return np.flatnonzero((slots == looks[piece].slot) & is_there).tolist()

    start, onward = built.arrival
    return {
        "entrance": entrance,
        "floor": built.floor.floor,
        "things": things.ravel(),
        "speeds": speed_grid(
            built.is_open * np.float32(built.recipe.travel.open_speed), (0, 0), TILE
        ),
        "start": built.middles(start).tolist(),
        "onward": onward.tolist(),
        "up": built.middles(built.way_up).tolist(),
        "down": built.middles(built.way_down).tolist(),
        "keys": [places("key", key[None]) for key in built.plan.keys],
        "locks": [places("lock", lock) for lock in built.locks],
        "secrets": places("secret"),
        "torches": places("torch"),
    }
