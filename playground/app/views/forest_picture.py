"""The preview of the picture that stands in for the natural woods."""

from collections.abc import Iterator

import numpy as np

from playground.app.state.frame import Frame, Layer
from playground.core.images import encode_png
from playground.recipe.sections.masks import density

_PREVIEW_SIZE = 150


def layers(frame: Frame) -> Iterator[Layer]:
    mask, invert = frame.recipe.forest.mask, frame.recipe.forest.invert_mask
    if mask:
        yield Layer("forest.mask", (mask, invert), lambda: _preview(mask, invert), has_draft=False)


def _preview(mask: str, invert: bool) -> bytes:
    """Stretched square like the map, and black wherever trees go."""
    shades = density(mask, invert)
    rows, columns = (
        (np.arange(_PREVIEW_SIZE) + 0.5) * side // _PREVIEW_SIZE for side in shades.shape
    )
    return encode_png(
        (65535 * (1 - shades[np.ix_(rows.astype(int), columns.astype(int))])).astype(np.uint16)
    )
