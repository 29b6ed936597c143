"""The settings as one array of float64, for the kernels here and for a game's library.

It holds a header, the `Numbers`, each table's rows and columns, and then the tables.
"""

from typing import Annotated, NamedTuple, get_type_hints

import numpy as np

from playground.core.arrays import Floats
from playground.core.compiling import kernel
from playground.core.random import draw
from playground.generators.endless.views import Bytes
from playground.recipe.endless import LONGEST_REACH, MOST_LANDFORMS

MAGIC = float(np.frombuffer(b"PG LAND\n", "<f8")[0])
VERSION = 1
"""Raise it with any change to what the array holds."""
# The header. The checksum is of all that follows it.
AT_MAGIC, AT_VERSION, AT_CHECKSUM, HEADER = range(4)
LARGE = 1e11

Offset = Annotated[float, 0, 2**32]
Share = Annotated[float, 0, 1]
Height = Annotated[float, -20, 20]


class Numbers(NamedTuple):
    """In these ranges no kernel can leave its memory. `model.py` says what they mean."""

    basin_key: Annotated[float, 0, 2**48]
    layout_offset: Offset
    relief_offset: Offset
    forest_offset: Offset
    shore: Height
    roughness: Share
    amplitude: Annotated[float, 0, 3]
    latitude: Annotated[float, -90, 90]
    span: Annotated[float, -360, 360]
    rain_contrast: Annotated[float, 0, 10]
    wind_east: Annotated[float, -1, 1]
    wind_south: Annotated[float, -1, 1]
    spacing: Annotated[float, 1e-5, 1e5]
    height: Annotated[float, 1, 1e4]
    sea_level: Height
    erosion: Share
    gullies: Share
    least_flow: Annotated[float, 1, LARGE]
    lakes: Share
    moisture: Annotated[float, -2, 2]
    cooling: Annotated[float, -1e4, 1e4]
    plains: Height
    tree_line: Height
    snow_line: Height
    pine_line: Annotated[float, -21, 21]
    reach: Annotated[float, 0, LONGEST_REACH + 1]
    tree_spacing: Annotated[float, 0, LARGE]
    steepest_wood: Annotated[float, 0, np.inf]
    area_count: Annotated[float, 0, MOST_LANDFORMS]
    node_margin: Annotated[float, 8, 18]


class Tables(NamedTuple):
    types: Floats
    by_latitude: Floats
    cover: Floats
    rules: Floats
    first_rules: Floats
    woods: Floats
    layers: Floats
    forms: Floats
    steps: Floats
    grids: Floats
    shades: Floats
    sizes: Floats


RANGES = np.array(
    [each.__metadata__ for each in get_type_hints(Numbers, include_extras=True).values()],
    np.float64,
)
NUMBER_COUNT, TABLE_COUNT = len(Numbers._fields), len(Tables._fields)
FIRST_SHAPE = HEADER + NUMBER_COUNT
FIRST_TABLE = FIRST_SHAPE + 2 * TABLE_COUNT


def packed_settings(numbers: Numbers, tables: Tables) -> Floats:
    """A table that is flat counts as one column."""
    shapes = [(*each.shape, 1)[:2] for each in tables]
    head = np.array([MAGIC, VERSION, 0, *numbers, *np.ravel(shapes)])
    settings = np.concatenate([head, *(each.ravel() for each in tables)], dtype="<f8")
    settings[AT_CHECKSUM] = checksum(settings[HEADER:].view(np.uint8))
    return settings


@kernel
def checksum(content: Bytes) -> float:
    total = np.uint32(len(content))
    for each in content:
        total = draw(total, each)
    return float(total)
