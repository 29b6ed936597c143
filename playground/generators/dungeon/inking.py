"""A plan drawn in ink, as SVG elements in which a tile is one unit."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from PIL import Image

from playground.core.arrays import Indices, Mask, Picture
from playground.core.images import render_svg
from playground.generators.dungeon.floor import Floor
from playground.generators.dungeon.hatching import hatching
from playground.generators.dungeon.looks import Look, looks_of
from playground.generators.dungeon.outlines import outlines_of
from playground.generators.dungeon.picture import (
    BOSS_COLOUR,
    LOCK_COLOUR,
    SECRET_COLOUR,
    START_COLOUR,
)
from playground.generators.dungeon.plan import FloorPlan, places_in
from playground.generators.dungeon.site import NONE, Tile

INK, PAPER, FLOOR, _SHADE = "#26221d", "#f3ecdc", "#fffdf7", "#d8d0be"
# Beyond this a browser is slow to draw the hatching, which is then too fine to see.
_MAX_HATCHED_ROOMS = 400

# Path data from a tile's middle. Doors are drawn across a way that runs north and south.
_DOOR = "m-.5-.2h1v.4h-1z"
_STAIRS = "m-.62-.6h1.24m-1.12.3h1m-.86.3h.72m-.58.3h.44m-.3.3h.16"
_RUBBLE = (
    "m-.34.1l.12-.36l.38-.06l.18.32l-.2.3l-.32.02z",
    "m-.36-.1l.3-.24l.36.14l.04.32l-.36.22l-.3-.14z",
    "m-.2-.3l.42.02l.14.36l-.3.24l-.38-.2z",
)
SYMBOLS = {
    "door": (_DOOR, FLOOR),
    "locked": ("m-.62-.34h1.24v.68h-1.24zm.62.2v.28", LOCK_COLOUR),
    "secret": ("m-.5-.5h1v1h-1zm.72.28c-.2-.2-.6 0-.22.22s0 .42-.22.22", SECRET_COLOUR),
    "up": (
        "m-.8-.8h1.6v1.6h-1.6zm.8.8m-.62.6h1.24m-1.12-.3h1m-.86-.3h.72m-.58-.3h.44m-.3-.3h.16",
        FLOOR,
    ),
    "down": (f"m-.8-.8h1.6v1.6h-1.6zm.8.8{_STAIRS}", _SHADE),
    "key": ("m-.1 0a.3.3 0 1 0 0 .01zh.8v.3m-.28 0v-.3", LOCK_COLOUR),
    "pillar": ("m.4 0a.4.4 0 1 0 0 .01z", _SHADE),
    "obstacle": (_RUBBLE[0], _SHADE),
}
_ROTATED = {
    "door": "m-.2-.5h.4v1h-.4z",
    "locked": "m-.34-.62h.68v1.24h-.68zm.34.48v.28",
    "secret": SYMBOLS["secret"][0],
}
_DOORS = {"door": Tile.DOOR, "locked": Tile.LOCKED_DOOR, "secret": Tile.SECRET_DOOR}


def inked(floor: Floor, plan: FloorPlan, rooms: int | None = None) -> str:
    """The plan without lettering, for the first `rooms` rooms. It holds none of the user's text."""
    shown = np.append(np.arange(len(plan.centres)) < (rooms or len(plan.centres)), False)
    is_dug = shown[plan.owners]
    is_pillar = _isolated(~is_dug)
    is_open = is_dug | is_pillar
    hatched = hatching(is_open) if len(plan.centres) <= _MAX_HATCHED_ROOMS else ""
    return (
        f'<defs><path id="walls" d="{_walls(plan, is_open)}"/>'
        '<clipPath id="floor"><use href="#walls"/></clipPath>'
        '<pattern id="grid" width="1" height="1" patternUnits="userSpaceOnUse">'
        f'<path d="M0 .02h1M.02 0v1" stroke="{INK}" stroke-opacity=".3" stroke-width=".04"/>'
        "</pattern></defs>"
        f'<g stroke="{INK}" stroke-linecap="round" stroke-linejoin="round">'
        f'<use href="#walls" fill="none" stroke="{_SHADE}" stroke-width="1.9"/>'
        f'<path d="{hatched}" fill="none" stroke-width=".075"/>'
        f'<use href="#walls" fill="{_SHADE}" stroke="none"/>'
        '<g clip-path="url(#floor)" stroke="none">'
        f'<use href="#walls" x=".3" y=".36" fill="{FLOOR}"/>'
        '<use href="#walls" fill="url(#grid)"/></g>'
        '<use href="#walls" fill="none" stroke-width=".27"/>'
        f'<g stroke-width=".1">{"".join(_symbols(floor, plan, is_dug, is_pillar))}</g></g>'
    )


def sketched(floor: Floor, plan: FloorPlan) -> str:
    """The walls, with dots for the start and the boss, for a thumbnail."""
    walls = _walls(plan, plan.owners != NONE)
    centres = plan.centres[[floor.start, floor.boss]].tolist()
    dots = (
        f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r="2.4" fill="{colour}"/>'
        for (x, y), colour in zip(centres, (START_COLOUR, BOSS_COLOUR), strict=True)
    )
    return f'<path d="{walls}" fill="{FLOOR}" stroke="{INK}" stroke-width=".7"/>{"".join(dots)}'


def sketch_picture(floor: Floor, plan: FloorPlan, size: int) -> Picture:
    rows, columns = plan.tiles.shape
    page = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {columns} {rows}">'
        f'<rect width="100%" height="100%" rx="3" fill="{_SHADE}"/>{sketched(floor, plan)}</svg>'
    )
    png = render_svg(page, max(size * columns // max(rows, columns), 1))
    return np.array(Image.open(io.BytesIO(png)))


def symbol(name: str, places: Iterable[Iterable[float]], colour: str = "", data: str = "") -> str:
    """One path with a symbol on each of these tiles."""
    data = data or SYMBOLS[name][0]
    copies = "".join(f"M{x + 0.5:g} {y + 0.5:g}{data}" for x, y in places)
    return copies and f'<path class="{name}" d="{copies}" fill="{colour or SYMBOLS[name][1]}"/>'


def thing(role: str, look: Look, places: Sequence[Iterable[float]]) -> str:
    """An enemy, some loot or a mark on each of these tiles."""
    inside = look.inside and symbol("inside", places, "none", look.inside)
    return symbol(role, places, look.colour, look.body) + inside


def things_on(floor: Floor, plan: FloorPlan) -> Iterator[tuple[str, str, Look, Indices]]:
    """Each kind that it has: its role, name, look and places."""
    for (role, name), look in looks_of(floor.rules).items():
        places, names = (plan.marks, plan.mark_names) if role == "mark" else plan.spawned(role)
        if name in names:
            yield role, name, look, places[np.array(names, object) == name]


def _isolated(mask: Mask) -> Mask:
    """The tiles of the mask with none of their eight neighbours in it."""
    padded = np.pad(mask, 1, constant_values=True).astype(np.uint8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(mask & (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] == 1))


def _walls(plan: FloorPlan, is_open: Mask) -> str:
    points, starts = outlines_of(plan, is_open)
    pairs = [f"{x:g} {y:g}" for x, y in points.round(2).tolist()]
    return "".join(f"M{' '.join(pairs[a:b])}z" for a, b in pairwise([*starts, len(pairs)]))


def _symbols(floor: Floor, plan: FloorPlan, is_dug: Mask, is_pillar: Mask) -> Iterator[str]:
    def where(mask: Mask) -> list[list[int]]:
        return list(places_in(mask).tolist())

    def dug(places: Indices) -> list[list[int]]:
        return list(places[is_dug[places[:, 1], places[:, 0]]].tolist())

    tiles = np.where(is_dug, plan.tiles, Tile.ROCK)
    # A cave's mouth is left open, unless it is locked or hidden.
    is_mouth = (np.array(plan.shapes) == "cave")[plan.owners] & (tiles == Tile.DOOR)
    # North of a door in an east or west wall is that wall, or more of the door.
    north = np.roll(plan.tiles, 1, axis=0)
    is_rotated = (north < Tile.FLOOR) | (north == plan.tiles)
    for name, tile in _DOORS.items():
        is_door = (tiles == tile) & ~is_mouth
        yield symbol(name, where(is_door & ~is_rotated))
        yield symbol(name, where(is_door & is_rotated), data=_ROTATED[name])
    yield symbol("pillar", where(is_pillar))
    obstacles = where(tiles == Tile.OBSTACLE)
    for number, data in enumerate(_RUBBLE):
        alike = (place for place in obstacles if sum(place) % len(_RUBBLE) == number)
        yield symbol("obstacle", alike, data=data)
    yield symbol("up", dug(plan.centres[:1]))
    yield symbol("down", where(tiles == Tile.STAIRS_DOWN))
    for role, _, look, places in things_on(floor, plan):
        yield thing(role, look, dug(places))
    # Each is a path of its own, which a walk can pick up.
    yield from (symbol("key", [key]) for key in dug(plan.keys))
