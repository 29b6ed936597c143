"""All floors of a dungeon at a glance, with the length and difficulty of each."""

from collections.abc import Iterator
from functools import partial

from playground.app.state.frame import Frame, Layer, Priority
from playground.core.cancelling import checkpoint
from playground.core.text import tr, trn
from playground.generators.dungeon.inking import sketched
from playground.generators.dungeon.model import Dungeon

_MOST_ROOMS = 5000


def layers(frame: Frame) -> Iterator[Layer]:
    is_shown = frame.shows_all_floors and frame.recipe.dungeon_count > 0
    inputs = is_shown and frame.dungeon_key
    priority = Priority.THROTTLED if is_shown else Priority.NOW
    if is_shown and frame.dungeon_priority is Priority.LATE:
        priority = Priority.LATE
    yield Layer(
        "floors", inputs, partial(_floors, frame, is_shown), has_draft=False, priority=priority
    )


def _floors(frame: Frame, is_shown: bool) -> dict[str, object] | None:
    if not is_shown:
        return None
    floors = frame.dungeon.floors
    if (rooms := sum(len(floor.rooms) for floor in floors)) > _MOST_ROOMS:
        text = tr(
            "These floors have {count:,} rooms, and at most {limit:,} are drawn together.",
            count=rooms,
            limit=_MOST_ROOMS,
        )
        return {"floors": [], "refusal": text}
    return {"floors": list(map(_floor, floors)), "refusal": ""}


def _floor(floor: Dungeon) -> dict[str, object]:
    checkpoint()
    plan = floor.plan()
    parts = (
        trn("{count:,} room", "{count:,} rooms", len(floor.rooms)),
        trn("{count:,} enemy", "{count:,} enemies", len(plan.enemies)),
    )
    return {
        "name": tr("Floor {number}", number=floor.floor + 1),
        "text": " · ".join(parts),
        "drawing": sketched(floor, plan),
        "size": plan.tiles.shape[::-1],
        "length": plan.steps,
        "difficulty": plan.threat,
    }
