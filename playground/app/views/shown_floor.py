"""The floor that the dungeon's plot shows. Its unit is a cell, as a graph and as a plan."""

import zlib
from dataclasses import dataclass

import numpy as np

from playground.app.state.frame import Frame
from playground.core.arrays import Indices, Points
from playground.core.lazy import cached_property
from playground.core.shapes import Box
from playground.generators.dungeon.handout import MAX_DRAWN_ROOMS
from playground.generators.dungeon.model import Dungeon
from playground.generators.dungeon.plan import FloorPlan
from playground.generators.dungeon.site import PITCH


def subject_of(floor: Dungeon) -> int:
    """A number that tells the browser when these are other rooms."""
    return zlib.crc32(floor.rooms.data)


@dataclass(frozen=True)
class ShownFloor:
    frame: Frame

    @cached_property
    def floor(self) -> Dungeon:
        return self.frame.dungeon.floors[self.frame.floor_number]

    @property
    def is_huge(self) -> bool:
        """It is sent as one picture, since a browser draws so many shapes too slowly."""
        return len(self.floor.rooms) > MAX_DRAWN_ROOMS

    @cached_property
    def plan(self) -> FloorPlan | None:
        """None while it is shown as a graph."""
        is_wanted = self.frame.view_state.shows_plan(self.frame.recipe.dungeon)
        return self.floor.plan() if is_wanted and not self.is_huge else None

    @property
    def built(self) -> int:
        """The rooms that the replay has reached."""
        return max(round(self.frame.view_state.walked / 100 * len(self.floor.rooms)), 1)

    @cached_property
    def lit(self) -> list[int]:
        room = self.frame.view_state.room
        return self.floor.path_to(room) if room is not None and room < self.built else []

    @property
    def bounds(self) -> Box:
        first, last = self.floor.rooms.min(axis=0), self.floor.rooms.max(axis=0)
        if self.plan:
            first = np.array(self.plan.origin)
            last = first + np.array(self.plan.tiles.shape[::-1]) // PITCH - 1
        left, top, right, bottom = np.append(first - 0.5, last + 0.5).tolist()
        return left, top, right, bottom

    def in_cells(self, tiles: Indices) -> Points:
        return np.asarray((tiles + 0.5) / PITCH + self.bounds[:2])

    @cached_property
    def centres(self) -> Points:
        return self.in_cells(self.plan.centres) if self.plan else self.floor.rooms.astype(float)

    def room_at(self, x: float, y: float) -> int | None:
        """On a plan, the room whose floor is under the place; or else the one whose cell is."""
        left, top, right, bottom = self.bounds
        if self.plan and left <= x < right and top <= y < bottom:
            owner = int(self.plan.owners[int((y - top) * PITCH), int((x - left) * PITCH)])
            if owner >= 0:
                return owner
        rooms = np.flatnonzero((self.floor.rooms == (round(x), round(y))).all(axis=1))
        return int(rooms[0]) if len(rooms) else None
