"""Colours and picture files."""

import io
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import resvg_py
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor
from PIL.PngImagePlugin import PngInfo

from playground.core.arrays import Field, Picture
from playground.core.checks import MAX_SAMPLES
from playground.core.text import tr

SERIF = "Georgia, 'DejaVu Serif', 'Times New Roman', serif"
INK = "#1d2330"


def rgba(colour: str) -> Picture:
    return np.array(ImageColor.getcolor(colour, "RGBA"), np.uint8)


def ramp(colours: Sequence[str], at: ArrayLike, stops: Sequence[float] | None = None) -> Picture:
    """RGBA along a gradient, whose colours lie evenly from 0 to 1 unless `stops` places them.

    >>> ramp(["black", "white"], 0.2)
    array([ 51,  51,  51, 255], dtype=uint8)
    """
    places = np.linspace(0, 1, len(colours)) if stops is None else stops
    channels = np.array(list(map(rgba, colours))).T
    mixed = [np.interp(np.asarray(at, np.float64), places, channel) for channel in channels]
    return np.stack(mixed, axis=-1).round().astype(np.uint8)


def as_hex(colour: Sequence[int]) -> str:
    """RGB as CSS has it. Any alpha is left out."""
    return "#{:02x}{:02x}{:02x}".format(*colour)


def encode_png(
    pixels: Picture | NDArray[np.uint16], notes: Mapping[str, object] | None = None
) -> bytes:
    """RGBA, or grey of 8 or 16 bits, with a text chunk for each note."""
    chunks = PngInfo()
    for name, value in (notes or {}).items():
        chunks.add_text(name, str(value))
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3, pnginfo=chunks)
    return file.getvalue()


def encode_jpeg(picture: Picture, background: Sequence[int] | None = None) -> bytes:
    """With full colour, as thin lines need. A see-through picture needs an RGB background."""
    size = picture.shape[1::-1]
    if background is None:
        image = Image.frombuffer("RGBX", size, picture, "raw", "RGBX", 0, 1)
    else:
        image, top = Image.new("RGB", size, tuple(background)), Image.fromarray(picture)
        image.paste(top, mask=top)
    image.save(file := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def encode_webp(picture: Picture) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "WEBP", quality=78, alpha_quality=70, method=2)
    return file.getvalue()


def decode_png(content: bytes) -> Picture:
    with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
        return np.asarray(image.convert("RGBA"))


def render_svg(svg: str, width: int) -> bytes:
    """As a PNG."""
    return resvg_py.svg_to_bytes(svg, width=width)


def encode_floats(field: Field, ending: str, channels: int = 1, description: str = "") -> bytes:
    """32 bits a sample, as an "exr" or a "tif"."""
    import OpenImageIO as oiio  # noqa: N813

    image = oiio.ImageBuf(field[..., None].repeat(channels, axis=2))
    # Or the file would carry the time, and differ from the last export of the same map.
    image.specmod().attribute("DateTime", "2000:01:01 00:00:00")
    if description:
        image.specmod().attribute("ImageDescription", description)
    with tempfile.TemporaryDirectory() as folder:
        if not image.write(str(path := Path(folder) / f"heights.{ending}"), oiio.FLOAT):
            raise OSError(image.geterror())
        return path.read_bytes()


def read_samples(path: Path) -> np.ndarray:
    """Shape (rows, columns, channels), in the file's own type, the right way up, with no gamma."""
    # Imported late, since only picture files need it.
    import OpenImageIO as oiio  # noqa: N813

    if not path.is_file():
        raise FileNotFoundError(tr("There is no file {path}.", path=path))
    config = oiio.ImageSpec()
    config.attribute("oiio:UnassociatedAlpha", 1)
    if (reader := oiio.ImageInput.open(str(path), config)) is None:
        raise _unreadable(path, oiio.geterror())
    with closing(reader):
        spec = reader.spec()
        if (size := spec.width * spec.height * spec.depth) > MAX_SAMPLES:
            raise ValueError(
                tr(
                    "{name} has {size:,} pixels, but the limit is {limit:,}.",
                    name=path.name,
                    size=size,
                    limit=MAX_SAMPLES,
                )
            )
        samples = reader.read_image(0, 0, 0, min(spec.nchannels, 4), spec.format)
        if samples is None or reader.has_error:
            raise _unreadable(path, reader.geterror())
        if samples.ndim != 3:
            raise _unreadable(path, tr("it is a volume."))
        # Exif numbers the eight ways up: 5 to 8 swap the axes.
        swapped, flips = divmod((spec.get_int_attribute("Orientation", 1) - 1) % 8, 4)
    upright = samples.swapaxes(0, 1) if swapped else samples
    return np.asarray(upright[:: -1 if flips > 1 else 1, :: -1 if flips in (1, 2) else 1])


def as_fractions(samples: np.ndarray) -> Field:
    """Integers from 0 to 1 over their type's range, and floats as they are.

    So are signed integers of 32 bits or more, whose levels would all round to one half.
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


def read_notes(path: Path) -> dict[str, str]:
    """A PNG's text chunks."""
    with Image.open(path, formats=["PNG"]) as image:
        return {str(name): text for name, text in image.info.items() if isinstance(text, str)}


def _unreadable(path: Path, error: str) -> ValueError:
    reason = error.partition("\n")[0].replace(str(path), path.name)
    reason = tr("it is some other kind of file.") if "format reader" in reason else reason
    return ValueError(
        tr(
            "{name} is not a whole PNG, JPEG, BMP, TIFF or EXR picture: {reason}",
            name=path.name,
            reason=reason,
        )
    )
