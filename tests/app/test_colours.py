"""Colours that are told apart by hue alone stay apart without full colour vision."""

import numpy as np
import pytest
from PIL import ImageColor
from scipy.spatial.distance import pdist

import playground as pg
from playground.app.views.plots import HIGHLIGHT
from playground.app.views.scatter import legend_entries
from playground.generators.dungeon.picture import DISTANCE_COLOURS
from playground.render.players import TEAM_COLOURS
from playground.render.styles import TILE_COLOURS

# On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
VISIONS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
PALETTES = {
    "players": TEAM_COLOURS,
    "scatter": (*(colour for *_, colour in legend_entries(pg.Recipe(props=[]))), HIGHLIGHT),
    "tiles": TILE_COLOURS,
    "distances": DISTANCE_COLOURS,
}


def as_seen(colours, vision):
    """In CIELAB."""
    linear = (np.array([ImageColor.getrgb(colour) for colour in colours]) / 255) ** 2.2
    x, y, z = np.cbrt(TO_XYZ @ (np.array(VISIONS[vision]) @ linear.T).clip(0, 1))
    return np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("palette", PALETTES)
def test_no_two_colours_look_alike(palette, vision):
    assert pdist(as_seen(PALETTES[palette], vision)).min() > 12
