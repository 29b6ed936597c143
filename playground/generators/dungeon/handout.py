"""A floor as a page to hand out: a title, the inked plan with its rooms numbered, and a key."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path

import numpy as np

from playground.core import checks
from playground.core.files import write_atomically
from playground.core.images import SERIF, render_svg
from playground.core.text import marked, text_width, tr, trn
from playground.generators.dungeon.floor import Floor
from playground.generators.dungeon.inking import FLOOR, INK, PAPER, inked, symbol, thing, things_on
from playground.generators.dungeon.plan import FloorPlan
from playground.generators.dungeon.site import Tile

MAX_DRAWN_ROOMS, _MAX_PIXELS = 3000, 8192
ROLE_LABELS = {
    "start": marked("Start"),
    "boss": marked("Boss"),
    "treasure": marked("Treasure"),
    "shop": marked("Shop"),
    "secret": marked("Secret"),
}
_TILE_PIXELS, _MIN_WIDTH, _MAX_NOTES = 24, 60, 60
# Lettering keeps its share of the page's width, so that it reads however large the floor.
_LINES_ACROSS = 70
_KEY_INK = f'stroke="{INK}" stroke-width=".09" stroke-linecap="round" stroke-linejoin="round"'


@dataclass(frozen=True, repr=False)
class Handout:
    """It shows as a picture in a notebook."""

    svg: str
    size: tuple[int, int]
    """In pixels."""

    def png(self, width: int | None = None) -> bytes:
        widest = _MAX_PIXELS * self.size[0] // max(self.size)
        width = self.size[0] if width is None else checks.whole_number("width", width, 16, widest)
        return render_svg(self.svg, width)

    def save(self, path: str | PathLike[str]) -> None:
        """As SVG or PNG, by the name's ending."""
        if (ending := Path(path).suffix.lower()) not in (".svg", ".png"):
            raise checks.refusal("path", str(path), tr("a name that ends in .svg or .png"))
        write_atomically(Path(path), self.png() if ending == ".png" else self.svg.encode())

    def _repr_png_(self) -> bytes:
        return self.png(min(self.size[0], 1200))


def draw_handout(floor: Floor, plan: FloorPlan, title: str) -> Handout:
    rows, columns = plan.tiles.shape
    inner = max(columns, _MIN_WIDTH)
    em = max(max(inner, rows) / _LINES_ACROSS, 1.3)
    margin, top = 3 * em, 8.5 * em
    key, key_height = _key(floor, plan, inner / em)
    width, height = inner + 2 * margin, top + rows + (key_height + 4) * em
    scale = min(_TILE_PIXELS, _MAX_PIXELS / max(width, height))
    size = int(width * scale), int(height * scale)
    title_size = min(2.6, inner / em / max(text_width(title), 1))
    return Handout(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {width:.2f} {height:.2f}" font-family="{SERIF}" fill="{INK}">'
        f'<rect x="-1" y="-1" width="{width + 2:.2f}" height="{height + 2:.2f}" fill="{PAPER}"/>'
        f'<g transform="translate({margin:.2f} {margin:.2f}) scale({em:.3f})">'
        f"{_text(title, 0, 1.6, title_size)}{_text(_summary(floor, plan), 0, 3.6, 1.1)}</g>"
        f'<g transform="translate({margin + (inner - columns) / 2:.2f} {top:.2f})">'
        f"{inked(floor, plan)}{room_numbers(floor, plan, min(1.4 * em, 3.2))}</g>"
        f'<g transform="translate({margin:.2f} {top + rows + 2 * em:.2f}) scale({em:.3f})">'
        f"{key}</g></svg>\n",
        size,
    )


def check_size(floor: Floor) -> None:
    if len(floor.rooms) > MAX_DRAWN_ROOMS:
        raise ValueError(
            tr(
                "This floor has {count:,} rooms, but a handout holds at most {limit:,}.",
                count=len(floor.rooms),
                limit=MAX_DRAWN_ROOMS,
            )
        )


def _summary(floor: Floor, plan: FloorPlan) -> str:
    parts = (
        tr("Floor {number} of {count}", number=floor.floor + 1, count=floor.rules.floors),
        trn("{count:,} room", "{count:,} rooms", len(floor.rooms)),
        trn("{count:,} step to the boss", "{count:,} steps to the boss", plan.steps),
    )
    return " · ".join(parts)


def room_numbers(floor: Floor, plan: FloorPlan, size: float, rooms: int | None = None) -> str:
    """From 1. Where something stands on a room's centre, its number goes above that."""
    things = np.vstack([plan.keys, plan.loot, plan.marks, plan.centres[[floor.start, floor.boss]]])
    taken = set(map(tuple, things.tolist()))
    numbers = []
    for room, (x, y) in enumerate(plan.centres[:rooms].tolist()):
        is_taken = any((x + east, y) in taken for east in (-1, 0, 1))
        above = 0.9 + size / 2 if is_taken else 0
        numbers.append(
            f'<text x="{x + 0.5}" y="{y + 0.5 - above:.2f}" dy=".36em">{room + 1}</text>'
        )
    return (
        f'<g class="numbers" font-size="{size:.2f}" font-weight="bold" text-anchor="middle" '
        f'fill="{INK}" stroke="{FLOOR}" stroke-width="{size / 4:.2f}" stroke-linejoin="round" '
        f'paint-order="stroke">{"".join(numbers)}</g>'
    )


def _key(floor: Floor, plan: FloorPlan, width: float) -> tuple[str, float]:
    """The notes on rooms and then the symbols, in lines of this width; and their height."""
    parts, y = [], 0.0
    for entries in (_notes(floor, plan), _legend(floor, plan)):
        x, y = 0.0, y + 2.2
        for drawn, text in entries:
            indent = 1.8 * bool(drawn)
            if x and x + indent + text_width(text) > width:
                x, y = 0, y + 1.9
            if drawn:
                place = f"translate({x:.2f} {y - 0.85:.2f})"
                parts.append(f'<g transform="{place}" {_KEY_INK}>{drawn}</g>')
            parts.append(_text(text, x + indent, y, 1))
            x += indent + text_width(text) + 1.6
    return "".join(parts), y


def _notes(floor: Floor, plan: FloorPlan) -> Iterator[tuple[str, str]]:
    notes = {room: [tr(ROLE_LABELS[role])] for room, role in floor.roles.items()}
    for room, name in plan.templates.items():
        notes.setdefault(room, []).append(name)
    for number, room in enumerate(floor.locks[:, 1].tolist(), 1):
        notes.setdefault(room, []).append(tr("Key {number}", number=number))
    for room in sorted(list(notes)[:_MAX_NOTES]):
        yield "", f"{room + 1}. {', '.join(notes[room])}"


def _legend(floor: Floor, plan: FloorPlan) -> Iterator[tuple[str, str]]:
    """The symbols that this floor has, and their meanings."""
    for name, label, is_there in (
        ("up", tr("stairs up"), True),
        ("down", tr("stairs down"), floor.below),
        ("door", tr("door"), len(floor.links) and set(plan.shapes) != {"cave"}),
        ("locked", tr("locked door"), len(plan.locks)),
        ("key", tr("key"), len(plan.keys)),
        ("secret", tr("secret door"), (plan.tiles == Tile.SECRET_DOOR).any()),
        ("obstacle", tr("obstacle"), (plan.tiles == Tile.OBSTACLE).any()),
    ):
        if is_there:
            yield symbol(name, [(0, 0)]), label
    for role, name, look, places in things_on(floor, plan):
        yield thing(role, look, [(0, 0)]), name if role == "mark" else f"{name} × {len(places):,}"


def _text(text: str, x: float, y: float, size: float) -> str:
    # XML has no way to write a control character.
    words = escape("".join(letter if letter.isprintable() else " " for letter in text))
    return f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}">{words}</text>'
