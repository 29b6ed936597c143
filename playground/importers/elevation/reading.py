"""From a raster's samples to heights: colours decoded, north first, and voids marked."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np

from playground.core import checks
from playground.core.arrays import Field, Mask
from playground.core.images import as_fractions, grey_of
from playground.core.progress import announced
from playground.core.text import tr
from playground.importers.elevation.files import RawLayout, read_file
from playground.importers.elevation.raster import Raster

Encoding = Literal["grey", "terrarium", "terrain-rgb"]

# What 24 bits of red, green and blue are multiplied by for metres, and what is then added.
_COLOUR_CODES = {"terrarium": (1 / 256, -32768), "terrain-rgb": (0.1, -10_000)}
# A picture is coloured if, in this share of its pixels, channels differ by this share of its range.
_COLOURED_PIXELS, _COLOURED_SPREAD = 0.01, 0.03
# What elevation models write where they have no height.
_NO_DATA = (-9999, -32767, -32768, -99999)


@dataclass(frozen=True, eq=False)
class Decoded:
    """A raster of one channel, with its north first."""

    raster: Raster
    heights: Field
    """Integers from 0 to 1 over their type's range, and floats as they are."""
    missing: Mask


@announced("Reading the heightmap")
def read_heightmap(
    path: str | PathLike[str],
    *,
    width: int | None = None,
    depth: int | None = None,
    byte_order: Literal["little", "big"] = "little",
    flip: bool | None = None,
    fill_no_data: bool = False,
    encoding: Encoding | None = None,
) -> Field:
    """A PNG, TIFF, EXR, JPEG, RAW, .npy, .hgt or .asc file as float32, with its north first.

    Integers map to 0…1 by their type's range, and floats stay as they are. SRTM, ESRI and
    colour-coded files give metres. A RAW is taken to be square unless `width` says otherwise, and
    16 bits deep unless `depth` is 8, or 32 for floats. `flip` is for a file that has the south
    first and does not say so, as Unity's have. Cells with no data are refused, or with
    `fill_no_data` take the lowest height. A coloured picture needs an `encoding`.
    """
    path = Path(path)
    land = decode(read_file(path, RawLayout(width, depth, byte_order)), path.name, encoding, flip)
    heights = land.raster.samples[..., 0] if path.suffix.lower() == ".hgt" else land.heights
    if land.missing.any():
        if not fill_no_data:
            raise no_data_refusal(path.name, land.missing)
        heights = np.where(land.missing, heights[~land.missing].min(), heights)
    return np.array(heights, np.float32, order="C")


def decode(raster: Raster, name: str, encoding: str | None, flip: bool | None) -> Decoded:
    """`name` is the file's, for messages."""
    if encoding not in (None, "grey", *_COLOUR_CODES):
        raise checks.refusal("encoding", encoding, tr("grey, terrarium or terrain-rgb"))
    if encoding in _COLOUR_CODES:
        raster = _from_colour_code(raster, name, encoding)
    samples = raster.samples
    if samples.shape[2] > 2 and not samples[..., 1:3].any():
        samples = samples[..., :1]  # Some tools write heights in red alone.
    missing = _no_data(samples[..., 0], raster.missing)
    with np.errstate(invalid="ignore", over="ignore"):
        channels = as_fractions(samples)
        heights = grey_of(channels)
    missing |= ~np.isfinite(heights)
    if missing.all():
        raise ValueError(
            tr("{name} holds no heights: every cell is marked as having no data.", name=name)
        )
    if samples.shape[2] > 2 and _is_coloured(channels[~missing]):
        if encoding is None:
            raise ValueError(
                tr(
                    "{name} is in colour, which could mean heights in several ways. Set "
                    "`encoding` to terrarium (Mapzen and AWS tiles), terrain-rgb (Mapbox and "
                    "MapTiler) or grey (its brightness).",
                    name=name,
                )
            )
        raster = replace(raster, to_metres=None)
    rows = slice(None, None, -1 if (raster.south_first if flip is None else flip) else 1)
    return Decoded(replace(raster, samples=samples[rows, :, :1]), heights[rows], missing[rows])


def no_data_refusal(name: str, missing: Mask) -> ValueError:
    return ValueError(
        tr(
            "{name} has no data in {count:,} of its {size:,} cells. To give them the "
            "lowest height, use `fill_no_data`.",
            name=name,
            count=missing.sum(),
            size=missing.size,
        )
    )


def _from_colour_code(raster: Raster, name: str, encoding: str) -> Raster:
    if raster.samples.shape[2] < 3 or raster.samples.dtype != np.uint8:
        raise ValueError(
            tr(
                "{name} is not 8-bit colour, so its `encoding` cannot be {encoding}.",
                name=name,
                encoding=encoding,
            )
        )
    gain, offset = _COLOUR_CODES[encoding]
    metres = raster.samples[..., :3] @ np.array([65536, 256, 1], np.int32) * gain + offset
    return replace(
        raster,
        samples=metres.astype(np.float32)[..., None],
        to_metres=(1, 0),
        is_real=True,
        unknown_height_unit="",
    )


def _is_coloured(pixels: Field) -> bool:
    """JPEG's noise, or a small coloured mark, leaves a picture grey."""
    red, green, blue = pixels[:, 0], pixels[:, 1], pixels[:, 2]
    spread = np.maximum(abs(red - green), abs(blue - green))
    return bool((spread > _COLOURED_SPREAD * np.ptp(pixels)).mean() > _COLOURED_PIXELS)


def _no_data(samples: np.ndarray, marked: Mask | None) -> Mask:
    """What the file marks, and the usual marks where they lie far below all else."""
    missing: Mask = np.zeros(samples.shape, np.bool_) if marked is None else marked.copy()
    if samples.dtype.kind == "f":
        missing |= ~(abs(samples) <= min(1e30, float(np.finfo(samples.dtype).max)))
    if samples.dtype.kind not in "if" or missing.all():
        return missing
    known = samples[~missing]
    if (lowest := float(known.min())) in _NO_DATA and (rest := known[known > lowest]).size:
        gap, span = float(rest.min()) - lowest, float(rest.max()) - float(rest.min())
        missing |= (samples == lowest) & (gap > max(1000, span * (1.1 if lowest < -9999 else 0)))
    return missing
