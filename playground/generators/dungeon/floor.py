"""One floor of a dungeon, as a graph of rooms."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices
from playground.core.tables import rows_of
from playground.recipe.sections.dungeon.section import DungeonRules


@dataclass(frozen=True, eq=False, repr=False)
class Floor:
    """Rooms on a grid, in the order built, with a door wherever two are linked."""

    rules: DungeonRules
    seed: int
    """Gives this floor's layout again, with the same rules."""
    floor: int
    """Its number, from 0 at the entrance."""
    below: Self | None
    """The floor that the boss room leads down to."""
    rooms: Indices
    """(n, 2) cells, x east and y south of the start."""
    links: Indices
    """(m, 2) pairs of room indices."""
    doors: NDArray[np.uint8]
    """(n,) bits: north 1, east 2, south 4, west 8."""
    distance: Indices
    """(n,) doors passed on the shortest way from the start."""
    start: int
    boss: int
    locks: Indices
    """(k, 2): a locked link's index and its key's room, in the order that they are met."""
    treasure: Indices
    shops: Indices
    secrets: Indices
    route_length: int
    """Doors passed on the shortest way to the boss that collects every key."""

    @property
    def floors(self) -> tuple[Self, ...]:
        """This floor and all below it."""
        return (self, *self.below.floors) if self.below else (self,)

    @property
    def difficulty(self) -> Floats:
        """(n,) from 0 at the first floor's start to 1 at the last one's boss."""
        return np.asarray(
            (self.floor + self.distance / max(self.distance[self.boss], 1)) / self.rules.floors
        )

    @property
    def dead_ends(self) -> Indices:
        """The rooms with one door, the start aside."""
        return np.flatnonzero(np.bitwise_count(self.doors[1:]) == 1).astype(np.int32) + 1

    @property
    def loops(self) -> int:
        """How many links could go with every room still reached."""
        return len(self.links) - len(self.rooms) + 1

    @property
    def farthest_in_a_line(self) -> int:
        """The room that |x| + |y| would pick for the boss; the boss's own, if it is as far."""
        away = abs(self.rooms).sum(axis=1)
        return self.boss if away[self.boss] == away.max() else int(away.argmax())

    @property
    def roles(self) -> dict[int, str]:
        """What each special room is."""
        kinds = {"treasure": self.treasure, "shop": self.shops, "secret": self.secrets}
        special = {room: role for role, rooms in kinds.items() for room in rooms.tolist()}
        return {self.start: "start", self.boss: "boss", **special}

    def sides_toward(self, rooms: Indices, neighbours: Indices) -> Indices:
        """For each room, the side on which its neighbour lies."""
        east, south = (self.rooms[neighbours] - self.rooms[rooms]).T
        return np.asarray(np.where(east, 2 - east, 1 + south))

    def path_to(self, room: int) -> list[int]:
        """The rooms on a shortest way from the start to this one, both included."""
        pairs = np.concatenate([self.links, self.links[:, ::-1]])
        nearer, farther = pairs[self.distance[pairs[:, 0]] < self.distance[pairs[:, 1]]].T
        # Of several paths back, the first of north, east, south and west, as the locks take it.
        sides = self.sides_toward(farther, nearer)
        previous = np.zeros(len(self.rooms), np.int32)
        for side in (3, 2, 1, 0):
            previous[farther[sides == side]] = nearer[sides == side]
        path = [range(len(self.rooms))[room]]
        while path[-1] != self.start:
            path.append(int(previous[path[-1]]))
        return path[::-1]

    def to_dict(self, gather: Callable[[Iterator[Any]], Any] = list) -> dict[str, Any]:
        """Plain values, ready for JSON. With `gather=iter` the rooms and links come when read."""
        return {
            "seed": self.seed,
            "start": self.start,
            "boss": self.boss,
            "rooms": gather(self._room_entries()),
            "links": gather(link for (link,) in rows_of(self.links)),
            "locks": [{"link": link, "key_room": room} for link, room in self.locks.tolist()],
            **{name: getattr(self, name).tolist() for name in ("treasure", "shops", "secrets")},
            "below": self.below and self.below.to_dict(gather),
        }

    def _room_entries(self) -> Iterator[dict[str, float]]:
        columns = *self.rooms.T, self.doors, self.distance, self.difficulty
        for x, y, doors, distance, difficulty in rows_of(*columns):
            yield {"x": x, "y": y, "doors": doors, "distance": distance, "difficulty": difficulty}
