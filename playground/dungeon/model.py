"""The dungeon that users hold."""

from playground.dungeon.floor import Floor
from playground.dungeon.picture import draw_rooms
from playground.dungeon.plan import FloorPlan, draw_plan
from playground.images import encode_png


class Dungeon(Floor):
    """One floor, which leads to those below it and can be drawn."""

    def plan(self) -> FloorPlan:
        """This floor as a map of tiles."""
        return draw_plan(self)

    def __repr__(self) -> str:
        rooms, boss = len(self.rooms), self.distance[self.boss]
        return f"<Dungeon of {rooms:,} rooms, the boss {boss:,} doors from the start>"

    def _repr_png_(self) -> bytes:
        return encode_png(draw_rooms(self))
