"""A recipe whose land is a user's own heightmap."""

from os import PathLike
from typing import Any

from numpy.typing import ArrayLike

from playground.core import checks
from playground.engines.reading import read_heightmap
from playground.recipe.heightmaps import MAX_CHARACTERS, pack
from playground.recipe.model import Recipe, parameters

_USUAL_TILES = 16


def import_heightmap(
    source: str | PathLike[str] | ArrayLike, recipe: Recipe | None = None, **options: Any
) -> Recipe:
    """The recipe, or the default one, on this land: a file for `read_heightmap`, or an array.

    It gets square tiles in the land's proportions, the detail to hold it, and no erosion.
    """
    heights = read_heightmap(source, **options) if isinstance(source, str | PathLike) else source
    heights = checks.finite_grid("heightmap", heights)
    if len(data := pack(heights)) > MAX_CHARACTERS:
        raise ValueError(
            f"This heightmap takes {len(data) / 1e6:,.0f} MB in a recipe, but the limit is "
            f"{MAX_CHARACTERS / 1e6:,.0f} MB."
        )
    rows, columns, size = _fit(*heights.shape)
    return (recipe or Recipe()).with_changes(
        {
            "heightmap.data": data,
            "terrain": {"method": "imported", "tile_size": size, "base_size": size},
            "layout": {
                "rows": rows,
                "columns": columns,
                "grid": "square",
                "wrap": False,
                "symmetry": "none",
            },
            "erosion.strength": 0,
            "smoothing.range": 0,
        }
    )


def _fit(rows: int, columns: int) -> tuple[int, int, int]:
    """Rows and columns of tiles, and a tile size: exact if possible, or else the closest."""
    down, across = max(rows - 1, 1), max(columns - 1, 1)
    choices = []
    for tiles in range(8, 257):
        counts = [max(round(tiles * side / max(down, across)), 1) for side in (down, across)]
        distortion = abs(counts[0] * across / (counts[1] * down) - 1)
        for size in parameters()["terrain.tile_size"].choices:
            if (counts[0] * size + 1) * (counts[1] * size + 1) <= checks.MAX_SAMPLES:
                is_exact = (counts[0] * size, counts[1] * size) == (down, across) and tiles <= 64
                kept = tiles * size / max(down, across)
                faults = (
                    not is_exact,
                    max(distortion, 0.003 * max(tiles / 48, 1)),
                    max(1 - kept, 0),
                    abs(tiles - _USUAL_TILES),
                    size,
                )
                choices.append((faults, (counts[0], counts[1], size)))
    return min(choices)[1]
