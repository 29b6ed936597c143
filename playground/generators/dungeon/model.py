"""The dungeon that users hold."""

from collections.abc import Callable, Iterator
from typing import Any

from playground.core.arrays import Picture
from playground.core.images import encode_png
from playground.core.text import tr
from playground.generators.dungeon.floor import Floor
from playground.generators.dungeon.handout import MAX_DRAWN_ROOMS, Handout, check_size, draw_handout
from playground.generators.dungeon.inking import sketch_picture
from playground.generators.dungeon.picture import draw_rooms
from playground.generators.dungeon.plan import FloorPlan, draw_plan


class Dungeon(Floor):
    """One floor, which leads to those below it and can be drawn."""

    def plan(self) -> FloorPlan:
        """This floor as a map of tiles."""
        return draw_plan(self)

    def handout(self, title: str = "") -> Handout:
        """The plan as an inked page, to show or to save as SVG or PNG."""
        check_size(self)
        return draw_handout(self, self.plan(), title or tr("Dungeon"))

    def picture(self, size: int = 480) -> Picture:
        """RGBA, about so many pixels across: its walls, or its graph if its rooms are plain."""
        if self.rules.is_plain or len(self.rooms) > MAX_DRAWN_ROOMS:
            return draw_rooms(self, size)
        return sketch_picture(self, self.plan(), size)

    def to_dict(self, gather: Callable[[Iterator[Any]], Any] = list) -> dict[str, Any]:
        """Plain values, ready for JSON. A floor with templates also lists those and their marks."""
        if not self.rules.templates:
            return super().to_dict(gather)
        plan = self.plan()
        marks = [
            {"name": name, "room": int(plan.owners[row, column]), "column": column, "row": row}
            for (column, row), name in zip(plan.marks.tolist(), plan.mark_names, strict=True)
        ]
        templates = [{"room": room, "name": name} for room, name in plan.templates.items()]
        return super().to_dict(gather) | {"templates": templates, "marks": marks}

    def __repr__(self) -> str:
        rooms, boss = len(self.rooms), self.distance[self.boss]
        return f"<Dungeon of {rooms:,} rooms, the boss {boss:,} doors from the start>"

    def _repr_png_(self) -> bytes:
        return encode_png(self.picture())
