"""A recipe whose land is a user's own heightmap."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Literal

from numpy.typing import ArrayLike

from playground.core import checks
from playground.core.progress import announced
from playground.core.text import tr
from playground.importers.elevation.files import RawLayout
from playground.importers.elevation.fitting import Dimensions
from playground.importers.elevation.land import Land, read_land
from playground.importers.elevation.reading import Encoding
from playground.importers.elevation.refitting import before_import, fitted
from playground.recipe.model import Recipe
from playground.recipe.sections.heightmaps import MAX_CHARACTERS, pack


@announced("Importing the heightmap")
def import_heightmap(
    source: str | PathLike[str] | ArrayLike,
    recipe: Recipe | None = None,
    *,
    width: int | None = None,
    depth: int | None = None,
    byte_order: Literal["little", "big"] = "little",
    flip: bool | None = None,
    fill_no_data: bool = False,
    encoding: Encoding | None = None,
    metres_wide: float | None = None,
    lowest: float | None = None,
    highest: float | None = None,
    shore: float | None = None,
    smooth_terraces: bool = False,
) -> Recipe:
    """The recipe, or the default one, on this land: an elevation file, an export or an array.

    The land has the size, heights and shore that its file gives, or that `metres_wide`, `lowest`,
    `highest` and `shore` do, all in metres. Small voids are filled from their surroundings. The
    other options are as for `read_heightmap`. Whatever had to be assumed comes as a warning.
    """
    recipe, is_file = recipe or Recipe(), isinstance(source, str | PathLike)
    if isinstance(source, str | PathLike):
        layout = RawLayout(width, depth, byte_order)
        land = read_land(Path(source), layout, flip, fill_no_data, encoding)
    else:
        land = Land(checks.finite_grid("heightmap", source)[:: -1 if flip else 1], Dimensions())
    land = land.measured(before_import(recipe), metres_wide, lowest, highest, shore)
    for note in land.notes + (land.terrace_notes if is_file and not smooth_terraces else []):
        warnings.warn(note, stacklevel=3)
    return on_land(recipe, land.smoothed() if smooth_terraces else land)


def on_land(recipe: Recipe, land: Land) -> Recipe:
    """The recipe with this land, and no erosion, smoothing, road cuttings or arena to hide it."""
    if len(data := pack(land.heights)) > MAX_CHARACTERS:
        raise ValueError(
            tr(
                "This heightmap takes {data:,.0f} MB in a recipe, but the limit is "
                "{limit:,.0f} MB.",
                data=len(data) / 1e6,
                limit=MAX_CHARACTERS / 1e6,
            )
        )
    changes = {"heightmap.data": data, "erosion.strength": 0, "smoothing.range": 0}
    changes["towns.grading"] = 0
    recipe = recipe.with_changes({"arena.style": "none"})
    return fitted(recipe, land.heights.shape, land.dimensions, changes)
