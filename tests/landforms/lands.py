"""Plain land to put landforms on, so that what they do can be read off the heights."""

import numpy as np

import playground as pg

PLAIN, SEA = 60.0, 25.2
"""In metres."""
BARE = pg.Recipe(
    terrain={"amplitude": 0},
    layout={"weights": {"mountain": 0, "hill": 0, "highland": 0, "lowland": 0}},
    erosion={"strength": 0},
    water={"rivers": 0, "lakes": 0},
    forest={"coverage": 0},
    towns={"count": 0},
    ruins={"count": 0},
    props=[],
)
STAMP = pg.embed_heights(pg.diamond_square(33, seed=1))


def on_plain(*landforms, height=PLAIN, **changes):
    """A world with these landforms on level ground. Changes have __ for their dots."""
    changes = {path.replace("__", "."): value for path, value in changes.items()}
    level = {"kind": "level", "name": "plain", "height": height, "erosion": 1}
    return pg.generate(BARE.with_changes({"landforms": [level, *landforms], **changes}))


def height(world, *points):
    return world.elevation(np.array(points, float))


def ring(radius, centre=(512, 512)):
    turns = np.linspace(0, 2 * np.pi, 90)
    return np.add(centre, radius * np.column_stack([np.cos(turns), np.sin(turns)]))


def grid_of(world):
    """The x and y of each of its heights."""
    return np.indices(world.heights.shape)[::-1] * world.spacing
