"""What the kernels are given: a recipe as plain numbers, and the memory to work in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask
from playground.core.random import Key

# A chunk's first fields are the recipe's `RULE_FIELDS`. A slope is held as a gradient.
HEIGHT, SLOPE, DEPTH, TEMPERATURE, RAIN, MOISTURE, TO_SEA, TO_FRESH, BIOME, FOREST = range(10)
# Its other fields. The areas of any landforms come after them.
STILL_LEVEL, RIVER_LEVEL, TO_BANK, WARMTH, GULLY_DEPTH, SUITABILITY, FIELD_COUNT = range(10, 17)

# The columns of a node. Its donor is the largest that drains into it.
GROUND, SURFACE, FLOW, PHASE, EAST, SOUTH, RECEIVER, DONOR, NODE_COLUMNS = range(9)
NO_STEP = 4
"""A step to a neighbour is its place among the 3 × 3 nodes, in reading order."""
# The columns of a thing. Its layer is `TREES`, or else a place in `Settings.layers`.
X, Y, LAYER, SIZE, TURN, VARIANT, THING_COLUMNS = range(7)
TREES = -1
# The first columns of `Settings.layers` and of `Settings.forms`. An area has no spacing.
SEED_OFFSET, STREAM, RULES, SPACING = range(4)
# A layer's other columns.
CLUMPING, SMALLEST, LARGEST, IN_WATER, LAYER_COLUMNS = range(4, 9)
# A form's. It ends with the rows that hold its program's results.
RADIUS, REACH, SMALLEST_SCALE, IS_LARGE, COSINE, SINE, PLANE, BLEND, STRENGTH, EDGE = range(4, 14)
EROSION, DRYNESS, SHELTERING, FIRST_STEP, STOP_STEP, FIRST_GRID, RESULTS = range(14, 21)
FORM_COLUMNS = RESULTS + 4
# The columns of `Settings.woods`.
THRESHOLD, DENSITY, SPECIES_COUNT, FIRST_SPECIES = range(4)


class Shapes(NamedTuple):
    """The settings of the land before it is eroded. Heights are in units."""

    layout_key: Key
    relief_key: Key
    shore: float
    """The value of the continents' noise at which land begins."""
    types: Floats
    """From plain to mountain: a value of the ranges' noise, and the base and relief there."""
    roughness: float
    amplitude: float


class Weather(NamedTuple):
    key: Key
    latitude: float
    span: float
    rain_contrast: float
    wind: tuple[float, float]
    by_latitude: Floats
    """For each degree: how much warmer it is than a temperate map, and its rain."""


class Settings(NamedTuple):
    seed: Key
    terrain_seed: Key
    basin_key: int
    """Equal for two settings that give the same basins."""
    shapes: Shapes
    weather: Weather
    spacing: float
    """Metres between samples of level 0."""
    height: float
    """Metres in a unit."""
    sea_level: float
    erosion: float
    gullies: float
    least_flow: float
    """In nodes of ordinary rain: what makes a river."""
    lakes: float
    moisture: float
    cooling: float
    plains: float
    tree_line: float
    snow_line: float
    cover: Floats
    reach: int
    """In samples of level 0: the farthest that any rule measures to water."""
    rules: Floats
    """Rows of a field, a sign and a bound."""
    first_rules: Floats
    """Where each group begins, and where the last ends. The biomes' come first."""
    woods: Floats
    """A row for each biome, and a last one for ground that has none."""
    forest_key: Key
    tree_spacing: float
    steepest_wood: float
    pine_line: float
    layers: Floats
    """The props, and last the entrances."""
    forms: Floats
    """The landforms."""
    steps: Floats
    grids: Floats
    """Of all their programs."""
    area_count: int
    node_margin: int
    """In nodes: anything farther outside a window leaves it alone."""
    shades: Floats
    """The biomes' colours, packed."""
    sizes: Floats
    """For each species and then each layer: a thing's width and height, over its size."""


class Basins(NamedTuple):
    """The basins that were last used."""

    places: NDArray[np.int64]
    """For each: its column, its row, its settings' key, and when it was last used, or else 0."""
    nodes: Field
    has_node: Mask


class Memory(NamedTuple):
    """All that one thread works in. Only the first two are kept from one chunk to the next."""

    basins: Basins
    pattern: Floats
    """The cells of `spots.py`."""
    windows: NDArray[np.int64]
    nodes: Field
    carried: Field
    """The fields that pass from each level to the next."""
    forms: Field
    areas: Field
    values: Floats
    """Those of a landform's program."""
    floats: Field
    wholes: Indices
    longs: NDArray[np.int64]
    unsigned: NDArray[np.uint32]
    shorts: NDArray[np.uint16]
    octets: NDArray[np.uint8]


class Made(NamedTuple):
    """Room for a chunk."""

    fields: Field
    cover: Field
    segments: Floats
    """Of rivers. Each end has x, y, level and half width, all in metres."""
    things: Floats
