"""Decoding image files at their full bit depth.

Pillow would cut 16 bits of colour to 8, so PNG and TIFF go through rasterio. That and OpenEXR are
imported late, since only these files need them.
"""

import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from playground.core.checks import MAX_SAMPLES
from playground.core.text import marked, tr

_PILLOW_FORMATS = ("JPEG", "BMP", "WEBP", "GIF", "PSD", "TGA")
_UNREADABLE = marked("{name} is not a whole PNG, JPEG, BMP, TIFF or EXR picture: {reason}")


def read_samples(path: Path) -> np.ndarray:
    """Shape (rows, columns, channels), in the file's own type, the right way up, with no gamma.

    The channels are grey, or red, green and blue, and then any alpha.
    """
    if not path.is_file():
        raise FileNotFoundError(tr("There is no file {path}.", path=path))
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"\x89PNG":
        return _png(path)
    if start[:2] in (b"II", b"MM"):
        return upright(_read_with_gdal(path, "GTiff"), tiff_orientation(path))
    if start[:2] in (b"P5", b"P6"):
        return _read_with_gdal(path, "PNM")
    return _exr(path) if start == b"v/1\x01" else _read_with_pillow(path)


def upright(samples: np.ndarray, orientation: int) -> np.ndarray:
    """Apply an Exif or TIFF orientation, from 1 to 8. Those from 5 up swap the axes."""
    swapped, flips = divmod(orientation - 1 if orientation in range(1, 9) else 0, 4)
    turned = samples.swapaxes(0, 1) if swapped else samples
    return turned[:: -1 if flips > 1 else 1, :: -1 if flips in (1, 2) else 1]


def tiff_orientation(path: Path) -> int:
    """Read a valid TIFF's orientation tag. GDAL hides it, and Pillow opens only some TIFFs."""
    with path.open("rb") as file:
        order = "<" if file.read(2) == b"II" else ">"

        def read(layout: str) -> tuple[int, ...]:
            return struct.unpack(order + layout, file.read(struct.calcsize(order + layout)))

        is_big = read("H") == (43,)
        start, count, entry = ("4xQ", "Q", "H10xH6x") if is_big else ("I", "H", "H6xH2x")
        file.seek(*read(start))
        tags = (read(entry) for _ in range(*read(count)))
        return next((value for tag, value in tags if tag == ExifTags.Base.Orientation), 1)


def ignore_missing_georeference() -> AbstractContextManager[None]:
    """Silence rasterio's warning that an image is not georeferenced."""
    from rasterio.errors import NotGeoreferencedWarning

    return warnings.catch_warnings(action="ignore", category=NotGeoreferencedWarning)


@contextmanager
def gdal_dataset(path: Path, driver: str, error_message: str) -> Iterator[Any]:
    """Open with GDAL. `error_message` has placeholders for the file's name and the reason."""
    import rasterio
    from rasterio.errors import RasterioError

    try:
        with ignore_missing_georeference():
            dataset = rasterio.open(path.resolve(), driver=driver)
        with dataset:
            yield dataset
    except RasterioError as error:
        reason = str(error.__cause__ or error).replace(str(path.resolve()), path.name)
        raise ValueError(tr(error_message, name=path.name, reason=reason)) from None


def colours_and_alpha(dataset: Any, is_picture: bool) -> tuple[np.ndarray, np.ndarray | None]:
    """The colour bands, or else the first. Only a picture is scaled to its type's full range."""
    kinds = [band.name for band in dataset.colorinterp]
    bands = [1, 2, 3] if kinds[:3] == ["red", "green", "blue"] else [1]
    colours = np.moveaxis(dataset.read(bands), 0, 2)
    if colours.dtype.kind == "c":
        raise ValueError(
            tr("{name} holds complex numbers, which are no heights.", name=Path(dataset.name).name)
        )
    alpha = dataset.read(kinds.index("alpha") + 1) if "alpha" in kinds else None
    if kinds[0] == "palette":
        palette = np.array(list(dataset.colormap(1).values()), np.uint8)
        looked_up = palette.take(colours[..., 0], axis=0, mode="clip")
        has_transparency = alpha is None and palette[:, 3].min() < 255
        return looked_up[..., :3], looked_up[..., 3] if has_transparency else alpha
    if kinds[:4] == ["cyan", "magenta", "yellow", "black"] and colours.dtype.kind == "u":
        white = np.iinfo(colours.dtype).max
        light = 1 - np.moveaxis(dataset.read([1, 2, 3, 4]), 0, 2) / np.float32(white)
        return (light[..., :3] * light[..., 3:] * white).round().astype(colours.dtype), alpha
    if is_picture and colours.dtype.kind == "u":
        white = np.iinfo(colours.dtype).max
        colours = _to_full_range(colours, dataset)
        alpha = None if alpha is None else _to_full_range(alpha, dataset)
        if "MINISWHITE" in dataset.tags(ns="IMAGE_STRUCTURE"):
            colours = white - colours
    return colours, alpha


def _to_full_range(levels: np.ndarray, dataset: Any) -> np.ndarray:
    """A picture may use fewer bits than its type has."""
    if not (bits := dataset.tags(1, ns="IMAGE_STRUCTURE").get("NBITS")):
        return levels
    white, most = np.iinfo(levels.dtype).max, 2 ** int(bits) - 1
    return np.asarray((np.minimum(levels, most) * (white / most)).round(), levels.dtype)


@contextmanager
def _gdal_picture(path: Path, driver: str) -> Iterator[Any]:
    import rasterio

    # GDAL would read sidecar files, and its whole-image shortcut misses a truncated PNG.
    options = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_PNG_WHOLE_IMAGE_OPTIM": "NO"}
    with rasterio.Env(**options), gdal_dataset(path, driver, _UNREADABLE) as dataset:
        _check_size(path, dataset.width * dataset.height)
        yield dataset


def _samples_of(dataset: Any) -> np.ndarray:
    colours, alpha = colours_and_alpha(dataset, is_picture=True)
    return colours if alpha is None else np.dstack([colours, alpha])


def _read_with_gdal(path: Path, driver: str) -> np.ndarray:
    with _gdal_picture(path, driver) as dataset:
        return _samples_of(dataset)


def _png(path: Path) -> np.ndarray:
    import rasterio

    with _gdal_picture(path, "PNG") as dataset, _pillow_image(path, ("PNG",)) as image:
        samples, version = _samples_of(dataset), re.findall(r"\d+", rasterio.__gdal_version__)
        # Before 3.10.1, which older Macs cannot get, GDAL leaves interlaced PNGs big-endian.
        if image.info.get("interlace") and tuple(map(int, version)) < (3, 10, 1):
            samples = samples.byteswap()
        # A PNG may have a colour key: one colour that is transparent.
        if dataset.nodata is not None and samples.shape[2] % 2:
            key = _to_full_range(np.array(dataset.nodatavals, samples.dtype), dataset)
            white = samples.dtype.type(np.iinfo(samples.dtype).max)
            samples = np.dstack([samples, (samples != key).any(axis=2) * white])
        return upright(samples, _exif_orientation(image))


def _read_with_pillow(path: Path) -> np.ndarray:
    with _pillow_image(path, _PILLOW_FORMATS) as image:
        _check_size(path, image.width * image.height)
        mode = "L" if Image.getmodebase(image.mode) == "L" else "RGB"
        pixels = np.asarray(image.convert(mode + "A" * image.has_transparency_data))
        return upright(np.atleast_3d(pixels), _exif_orientation(image))


@contextmanager
def _pillow_image(path: Path, formats: tuple[str, ...]) -> Iterator[Image.Image]:
    try:
        with Image.open(path, formats=formats) as image:
            yield image
    except UnidentifiedImageError:
        raise _unreadable(path, tr("it is some other kind of file.")) from None
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        # rasterio's errors have their reason in their cause.
        raise _unreadable(path, error.__cause__ or error) from None


def _exif_orientation(image: Image.Image) -> int:
    """Viewers use Exif's orientation and not XMP's. Damaged tags leave the picture as it is."""
    image.info = {name: value for name, value in image.info.items() if "xmp" not in str(name)}
    try:
        # A PNG's own `getexif` would decode the whole picture again.
        return int(Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, struct.error):
        return 1


def _exr(path: Path) -> np.ndarray:
    """The RGB channels of an EXR's first layer, or else the channel that stands for grey."""
    headers = _exr_parts(path, header_only=True)
    for part in headers:
        if part.type().name.startswith("deep"):
            raise _unreadable(path, tr("it is a volume."))
        first, last = np.array(part.header["dataWindow"], np.int64)
        _check_size(path, int((last - first + 1).prod()))
    # A part that cannot be read is left out, with no error.
    parts = _exr_parts(path, header_only=False)
    if not (parts and headers and parts[0].name() == headers[0].name()):
        raise _unreadable(path, tr("it is cut off or damaged."))
    channels = parts[0].channels
    layer = min(name.rpartition(".")[0] for name in channels)
    planes = {
        name.rpartition(".")[2].upper(): channel.pixels
        for name, channel in channels.items()
        if name.rpartition(".")[0] == layer
    }
    grey = min(planes, key=lambda name: (name not in ("R", "Y"), name == "A", name))
    names = ["R", "G", "B"] if {*"RGB"} <= planes.keys() else [grey]
    return np.dstack([planes[name] for name in names + ["A"] * ("A" in planes.keys() - {grey})])


def _exr_parts(path: Path, header_only: bool) -> list[Any]:
    import OpenEXR

    try:
        with path.open("rb") as file:
            return list(OpenEXR.File(file, separate_channels=True, header_only=header_only).parts)
    except RuntimeError:
        return []


def _check_size(path: Path, size: int) -> None:
    if size > MAX_SAMPLES:
        raise ValueError(
            tr(
                "{name} has {size:,} pixels, but the limit is {limit:,}.",
                name=path.name,
                size=size,
                limit=MAX_SAMPLES,
            )
        )


def _unreadable(path: Path, reason: object) -> ValueError:
    return ValueError(tr(_UNREADABLE, name=path.name, reason=reason))
