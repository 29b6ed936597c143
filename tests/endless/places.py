"""Finding places on endless land, and reading across its chunks."""

import numpy as np

import playground as pg

FIELDS = "height", "slope", "depth", "temperature", "rain", "moisture", "biome", "forest"
ENDLESS = pg.preset("endless")


def everything(chunk):
    arrays = *map(chunk.field, FIELDS), chunk.cover, chunk.trees.points, chunk.trees.sizes
    lines = (np.column_stack([each.points, each.levels, each.widths]) for each in chunk.rivers)
    return [each.tobytes() for each in (*arrays, *lines, *chunk.props.values(), *chunk.entrances)]


def place_of(point, level=0):
    return tuple(int(each // (256 << level)) for each in point)


def longest_rivers(land, column=0, row=-1):
    return sorted(land.chunk(column, row, 7).rivers, key=lambda river: -len(river.points))


def on_a_river(land, column=0, row=-1, number=0, along=0.4):
    points = longest_rivers(land, column, row)[number].points
    return points[int(along * len(points))]


def block(land, column, row, level=0, side=3):
    return [[land.chunk(column + x, row + y, level) for x in range(side)] for y in range(side)]


def joined(chunks, read):
    return np.block([[read(each)[:-1, :-1] for each in row] for row in chunks])


def follow(land, point, level):
    """The river from this point of one, through chunks that are each made alone."""
    line, made = [], {}
    while True:
        place = place_of(point, level)
        rivers = made.get(place) or made.setdefault(place, land.chunk(*place, level).rivers)
        onward = [
            np.column_stack([each.points, each.levels_in_metres, each.widths])[at:]
            for each in rivers
            for at in np.flatnonzero((each.points[:-1] == point).all(axis=1))
        ]
        if not onward:
            return np.vstack(line), len(made)
        assert len(onward) == 1, "A river forks."
        line.append(onward[0])
        point = onward[0][-1, :2]
