"""Colours and picture files."""

import io
import struct
import threading
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import resvg_py
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor
from PIL.PngImagePlugin import PngInfo, putchunk

from playground.core.arrays import Field, Picture
from playground.core.decoders import ignore_missing_georeference, read_samples

SERIF = "Georgia, 'DejaVu Serif', 'Times New Roman', serif"
INK = "#1d2330"
_PNG_SIGNATURE, _UP_FILTER = b"\x89PNG\r\n\x1a\n", 2
# PNG's number for pixels of so many channels.
_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}
# They are the whole process's, so two threads that changed them at once would undo each other.
_warning_filters = threading.Lock()


def rgba(colour: str) -> Picture:
    return np.array(ImageColor.getcolor(colour, "RGBA"), np.uint8)


def ramp(colours: Sequence[str], at: ArrayLike, stops: Sequence[float] | None = None) -> Picture:
    """RGBA along a gradient, whose colours lie evenly from 0 to 1 unless `stops` places them.

    >>> ramp(["black", "white"], 0.2)
    array([ 51,  51,  51, 255], dtype=uint8)
    """
    positions = np.linspace(0, 1, len(colours)) if stops is None else stops
    channels = np.array(list(map(rgba, colours))).T
    mixed = [np.interp(np.asarray(at, np.float64), positions, channel) for channel in channels]
    return np.stack(mixed, axis=-1).round().astype(np.uint8)


def as_hex(colour: Sequence[int]) -> str:
    """A CSS hex colour, without alpha."""
    return "#{:02x}{:02x}{:02x}".format(*colour)


def encode_png(
    pixels: Picture | NDArray[np.uint16], text: Mapping[str, object] | None = None
) -> bytes:
    """RGBA, RGB, or grey of 8 or 16 bits, with a text chunk for each item of `text`.

    Each row is stored as its difference from the one above. Pillow's encoder tries every filter on
    every row, which takes three times as long to save a few percent.
    """
    (rows, columns), channels = pixels.shape[:2], np.atleast_3d(pixels).shape[2]
    lines = np.ascontiguousarray(pixels, f">u{pixels.itemsize}").reshape(rows, -1).view(np.uint8)
    filtered = np.empty((rows, 1 + lines.shape[1]), np.uint8)
    filtered[:, 0], filtered[0, 1:] = _UP_FILTER, lines[0]
    np.subtract(lines[1:], lines[:-1], out=filtered[1:, 1:])
    chunks = PngInfo()
    depth, colour_type = 8 * pixels.itemsize, _COLOUR_TYPES[channels]
    chunks.add(b"IHDR", struct.pack(">IIBB3x", columns, rows, depth, colour_type))
    for name, value in (text or {}).items():
        chunks.add_text(name, str(value))
    chunks.add(b"IDAT", zlib.compress(filtered.data, 1))
    chunks.add(b"IEND", b"")
    (file := io.BytesIO()).write(_PNG_SIGNATURE)
    for kind, content, _ in chunks.chunks:
        putchunk(file, kind, content)
    return file.getvalue()


def encode_jpeg(picture: Picture, background: Sequence[int] | None = None) -> bytes:
    """Without chroma subsampling, which blurs thin lines. Alpha needs an RGB background."""
    size = picture.shape[1::-1]
    if background is None:
        image = Image.frombuffer("RGBX", size, picture, "raw", "RGBX", 0, 1)
    else:
        image, top = Image.new("RGB", size, tuple(background)), Image.fromarray(picture)
        image.paste(top, mask=top)
    image.save(file := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def encode_webp(picture: Picture, quality: int | None = 78) -> bytes:
    """With no `quality` it loses nothing."""
    # The quickest lossy method takes about half the time of the other, for a sixth more bytes.
    file, method = io.BytesIO(), 0 if quality else 2
    Image.fromarray(picture).save(
        file, "WEBP", quality=quality or 20, lossless=not quality, alpha_quality=70, method=method
    )
    return file.getvalue()


def decode_picture(content: bytes) -> Picture:
    with Image.open(io.BytesIO(content), formats=["PNG", "JPEG"]) as image:
        return np.asarray(image.convert("RGBA"))


def render_svg(svg: str, width: int) -> bytes:
    """As a PNG."""
    return resvg_py.svg_to_bytes(svg, width=width)


def encode_floats(field: Field, ending: str, channels: int = 1, description: str = "") -> bytes:
    """32 bits a sample, as an "exr" of one channel or three, or a "tif" with a description."""
    # The libraries are imported late, since only these files need them.
    field = np.ascontiguousarray(field, np.float32)
    if ending == "exr":
        import OpenEXR

        header = {"type": OpenEXR.scanlineimage, "compression": OpenEXR.ZIP_COMPRESSION}
        planes = dict.fromkeys("RGB" if channels == 3 else "Y", field)
        OpenEXR.File(header, planes).write(file := io.BytesIO())
        return file.getvalue()
    import rasterio

    rows, columns = field.shape
    profile = {"driver": "GTiff", "dtype": "float32", "compress": "deflate", "predictor": 3}
    with rasterio.MemoryFile() as memory:
        with _warning_filters, ignore_missing_georeference():
            dataset = memory.open(width=columns, height=rows, count=channels, **profile)
        with dataset:
            dataset.update_tags(TIFFTAG_IMAGEDESCRIPTION=description)
            dataset.write(np.broadcast_to(field, (channels, rows, columns)))
        return bytes(memory.read())


def as_fractions(samples: np.ndarray) -> Field:
    """Normalise integers to 0 to 1 over their type's range. Floats keep their values.

    So do signed integers of 32 bits or more, which would all round to one half.
    """
    kind, values = samples.dtype, samples.astype(np.float32)
    if kind.kind == "u" or (kind.kind == "i" and kind.itemsize <= 2):
        limits = np.iinfo(kind)
        return (values - np.float32(limits.min)) / np.float32(limits.max - limits.min)
    return values


def grey_of(pixels: Field) -> Field:
    if pixels.shape[2] < 3:
        return pixels[..., 0]
    red, green, blue = (pixels[..., channel] for channel in range(3))
    # Written as differences, so that white is exactly 1 and grey is exactly itself.
    return green + np.float32(0.299) * (red - green) + np.float32(0.114) * (blue - green)


def read_grey_and_alpha(path: Path) -> tuple[Field, Field]:
    """Both from 0 to 1, at the file's full depth."""
    pixels = np.nan_to_num(as_fractions(read_samples(path))).clip(0, 1)
    grey = grey_of(pixels)
    return grey, pixels[..., -1] if pixels.shape[2] in (2, 4) else np.ones_like(grey)


def read_png_text(path: Path) -> dict[str, str]:
    with Image.open(path, formats=["PNG"]) as image:
        return {str(name): text for name, text in image.info.items() if isinstance(text, str)}
