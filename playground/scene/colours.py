"""The objects' colours in a picture from above, where each has a shade of its own."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.images import rgba
from playground.scene.objects import Objects, Shape


def figure_colours(shape: Shape, objects: Objects) -> Floats:
    """Of trees or of props. The shade follows the random heading."""
    colours = np.array([rgba(look.colour)[:3] for look in objects.looks])[objects.variants]
    variation = objects.headings[:, None] / 360 - 0.5
    if shape is Shape.TREE:
        return np.asarray(colours + variation * (34, 24, 6))
    return np.asarray(colours * (1 + 0.2 * variation))
