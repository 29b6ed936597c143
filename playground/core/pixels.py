"""RGBA packed into one uint32 a pixel, which kernels read and write faster than four bytes."""

import numpy as np

from playground.core.arrays import Packed, Picture
from playground.core.compiling import inlined


def packed(picture: Picture) -> Packed:
    return picture.view(np.uint32)[..., 0]


def unpacked(pixels: Packed) -> Picture:
    return pixels[..., None].view(np.uint8)


@inlined
def channel(pixel: np.uint32, shift: int) -> np.float32:
    return np.float32(np.int32(np.uint32(pixel >> np.uint32(shift)) & np.uint32(255)))


@inlined
def as_channel(value: np.float32, shift: int) -> np.uint32:
    return np.uint32(np.uint32(np.int32(min(value, np.float32(255)))) << np.uint32(shift))
