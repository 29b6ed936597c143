"""The lattices of endless land. A sample of level n is 2ⁿ samples of level 0 wide."""

CHUNK = 256
"""Intervals across a chunk."""
SIDE = CHUNK + 1
NODE_LEVEL = 7
"""Drainage is worked out at this level, whose samples are called nodes."""
NODE = 1 << NODE_LEVEL
FINEST, COARSEST = -3, 16
"""Levels. Those below 0 serve only for pictures from near."""
LAST_TREE_LEVEL = 2
BASIN_PITCH = 224
"""Nodes from one basin to the next."""
BASIN_SIZE = 2 * BASIN_PITCH
"""Nodes across the square that holds a basin."""
FARTHEST = 1 << 25
"""In samples of level 0, from the origin. The finest level's indices must fit in 32 bits."""
SMALL_REACH = 6
"""In nodes. A scattered landform that reaches farther is large."""
