"""A picture inside a recipe: an 8-bit PNG of grey and alpha, in base64."""

import base64
import io
from functools import lru_cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import Field

from playground.recipe.parameters import readable

MAX_SIDE = 8193
MAX_CHARACTERS = 1_000_000
"""So that a link still fits in a browser's address bar."""


def pack(grey_and_alpha: NDArray[np.uint8]) -> str:
    """At its own resolution if that fits, and otherwise halved until it does."""
    image = Image.fromarray(grey_and_alpha)
    while True:
        file = io.BytesIO()
        if max(image.size) <= MAX_SIDE:
            image.save(file, "PNG")
            if len(text := base64.b64encode(file.getvalue()).decode()) <= MAX_CHARACTERS:
                return text
        image = image.reduce(2)


@lru_cache(maxsize=8)
def unpack(text: str) -> NDArray[np.uint8]:
    """Shape (rows, columns, 2). Raises `ValueError` if the text is not a packed picture."""
    try:
        image = Image.open(io.BytesIO(base64.b64decode(text, validate=True)), formats=["PNG"])
        if image.mode != "LA" or max(image.size) > MAX_SIDE:
            raise ValueError("the wrong kind of PNG")
        return np.asarray(image)
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError("not a PNG") from error


def density(text: str, invert: bool) -> NDArray[np.float32]:
    """1 on black, or on white if inverted, and 0 wherever the picture is transparent."""
    grey, alpha = np.moveaxis(unpack(text), 2, 0) / np.float32(255)
    return np.asarray((grey if invert else 1 - grey) * alpha)


EmbeddedMask = Annotated[str, Field(max_length=MAX_CHARACTERS), readable(unpack)]
