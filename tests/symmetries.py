"""Where twins should be, worked out apart from the package."""

import numpy as np

TURNS = {"rotational": 2, "rotational-3": 3, "rotational-4": 4, "rotational-6": 6}


def grid_twins(kind, grid):
    """The grid as each transform but the first leaves it."""
    return {
        "none": [],
        "mirror": [grid[:, ::-1]],
        "rotational": [grid[::-1, ::-1]],
        "diagonal": [grid.swapaxes(0, 1)],
        "mirror-both": [grid[::-1], grid[::-1, ::-1], grid[:, ::-1]],
        "rotational-4": [np.rot90(grid, turns) for turns in (1, 2, 3)],
    }[kind]


def centre(recipe):
    """Three and six copies of hexes turn about the middle tile."""
    layout, middle = recipe.layout, np.divide(recipe.extent, 2)
    if layout.grid == "hex" and TURNS.get(layout.symmetry, 1) % 3 == 0:
        return layout.tiling.centre(layout.rows // 2, layout.columns // 2) * recipe.scale.tile_width
    return middle


def twins(recipe, points):
    """Shape (copies − 1, n, 2)."""
    kind, offsets = recipe.layout.symmetry, np.reshape(points, (-1, 2)) - centre(recipe)
    if kind not in TURNS:
        signs = {"mirror": [(-1, 1)], "mirror-both": [(1, -1), (-1, -1), (-1, 1)]}
        moved = (
            offsets * np.array(signs[kind])[:, None] if kind in signs else offsets[None, :, ::-1]
        )
        return centre(recipe) + moved
    tall = 7 / 8 / np.sin(np.pi / 3) if recipe.layout.grid == "hex" else 1
    turns = np.exp(2j * np.pi * np.arange(1, TURNS[kind]) / TURNS[kind])
    moved = (offsets[:, 0] + 1j * offsets[:, 1] / tall) * turns[:, None]
    return centre(recipe) + np.dstack([moved.real, moved.imag * tall])
