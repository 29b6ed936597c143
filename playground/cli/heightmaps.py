"""The flags that say how to read the file given as --heightmap."""

import sys
import warnings
from typing import Any, Literal

from playground.importers.elevation.importing import import_heightmap
from playground.importers.elevation.reading import Encoding
from playground.recipe.model import Recipe

OPTIONS: dict[str, tuple[Any, str]] = {
    "width": (int, "The samples in a row of a RAW file that is not square."),
    "depth": (int, "The bits in a sample of a RAW file: 8, 16, or 32 for floats."),
    "byte_order": (Literal["little", "big"], "The byte order of a RAW file."),
    "flip": (bool, "The file has the south first."),
    "fill_no_data": (bool, "Give large voids the lowest height."),
    "encoding": (Encoding, "How a coloured picture holds its heights."),
    "metres_wide": (float, "The land's width from west to east, in metres."),
    "lowest": (float, "The height of the lowest ground, in metres."),
    "highest": (float, "The height of the highest ground, in metres."),
    "shore": (float, "The height of the sea, in metres."),
    "smooth_terraces": (bool, "Smooth away the steps that 8 bits of height leave."),
}
FLAGS = {name: f"--{name.replace('_', '-')}" for name in OPTIONS}


def with_land(recipe: Recipe, path: str | None, options: dict[str, Any]) -> Recipe:
    """`options` has None for each flag that was not given."""
    given = {name: value for name, value in options.items() if value is not None}
    if path is None and given:
        raise ValueError(f"{FLAGS[next(iter(given))]} needs a file to read, given as --heightmap.")
    if path is None:
        return recipe
    with warnings.catch_warnings(record=True, action="always") as notes:
        try:
            recipe = import_heightmap(path, recipe, **given)
        except ValueError as error:
            raise ValueError(_with_flags(str(error))) from None
    for note in notes:
        print(_with_flags(str(note.message)), file=sys.stderr)
    return recipe


def _with_flags(text: str) -> str:
    for option, flag in FLAGS.items():
        text = text.replace(f"`{option}`", flag)
    return text
