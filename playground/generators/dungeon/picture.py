"""A dungeon as a picture, and the colours that every view of one shares."""

import numpy as np

from playground.core.arrays import Picture
from playground.core.images import ramp, rgba
from playground.generators.dungeon.floor import Floor

# Light to dark, so that the order reads without colour vision too.
DISTANCE_COLOURS = ("#fde8a7", "#8fd3b6", "#3f9fc4", "#5b5bb5")
START_COLOUR, BOSS_COLOUR, DOOR_COLOUR = "#12805c", "#d62f3f", "#8b93a1"
LOCK_COLOUR, SECRET_COLOUR, MARK_COLOUR = "#e0a400", "#a35fd6", "#2f6f9f"
TILE_COLOURS = (
    *("#00000000", "#566072", "#6b5b4b", "#ffffff", "#c9c4b8"),
    *("#b9783c", LOCK_COLOUR, SECRET_COLOUR, "#11151c"),
)


def room_colours(dungeon: Floor) -> Picture:
    """RGBA for each room, by its distance from the start."""
    return ramp(DISTANCE_COLOURS, dungeon.distance / max(dungeon.distance.max(), 1))


def draw_rooms(dungeon: Floor, size: int = 480) -> Picture:
    """The whole dungeon, about `size` pixels across, on a clear background."""
    cells = dungeon.rooms - dungeon.rooms.min(axis=0)
    columns, rows = cells.max(axis=0) + 1
    pitch = int(np.clip(size // max(columns, rows), 1, 56))
    wall, door = pitch // 6, max(pitch // 7, 1)
    # Axes: row of cells, pixel row within a cell, column of cells, pixel column within a cell.
    blocks = np.zeros((rows, pitch, columns, pitch, 4), np.uint8)
    x, y = cells.T
    middle = slice((pitch - door) // 2, (pitch + door) // 2)
    before, after = slice(0, pitch // 2), slice(pitch // 2, pitch)
    corridors = [(before, middle), (middle, after), (after, middle), (middle, before)]
    for bit, (down, across) in enumerate(corridors):
        has_door = dungeon.doors >> bit & 1 == 1
        blocks[y[has_door], down, x[has_door], across] = rgba(DOOR_COLOUR)
    floor = slice(wall, pitch - wall)
    blocks[y, floor, x, floor] = room_colours(dungeon)[:, None, None]

    picture = blocks.reshape(rows * pitch, columns * pitch, 4)
    down_pixels, across_pixels = np.ogrid[: rows * pitch, : columns * pitch]
    for room, colour, power in ((dungeon.start, START_COLOUR, 2), (dungeon.boss, BOSS_COLOUR, 1)):
        east = abs(across_pixels + 0.5 - (x[room] + 0.5) * pitch)
        south = abs(down_pixels + 0.5 - (y[room] + 0.5) * pitch)
        radius = max(pitch * (0.34 - 0.07 * power), 5)
        for grown, paint in ((1.5, "#ffffff"), (0, colour)):
            picture[east**power + south**power < (radius + grown) ** power] = rgba(paint)
    return picture
