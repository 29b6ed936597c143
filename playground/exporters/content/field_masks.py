"""Each field as a grey picture of the working grid, with what its levels mean."""

from typing import Any

import numpy as np

from playground.core.files import Content
from playground.core.images import encode_png
from playground.exporters.content.landscape import LEVELS
from playground.recipe.rules.fields import field_kind
from playground.world import World

NO_BIOME_LEVEL = 255


def field_mask(world: World, name: str) -> Content:
    values = world.field(name)
    if name == "biome":
        return encode_png(values.view(np.uint8))
    black, white = _ends(values)
    levels = (np.minimum(values.astype(np.float64), white) - black) * (LEVELS / (white - black))
    return encode_png(levels.round().astype(np.uint16))


def describe_field(world: World, name: str) -> dict[str, Any]:
    if name == "biome":
        return {"levels": dict(enumerate(world.recipe.biome_names)) | {NO_BIOME_LEVEL: None}}
    black, white = _ends(world.field(name))
    return {"black": black, "white": white, "unit": field_kind(name).unit}


def _ends(values: np.ndarray) -> tuple[float, float]:
    """A distance to something that the map lacks is white all over."""
    low, high = float(values.min()), float(values.max())
    if low == np.inf:
        return 0, float(np.finfo(np.float32).max)
    return low, high if high > low else low + 1
