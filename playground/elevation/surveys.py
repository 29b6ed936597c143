"""TIFF, SRTM and ESRI files, which may say where on Earth they lie. rasterio reads them."""

import math
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from playground.core.checks import sample_count
from playground.core.text import marked, tr
from playground.elevation.exports import with_own_scale
from playground.elevation.raster import UNKNOWN_LATITUDE, Raster

# Only these, since other drivers can open further files and URLs.
DRIVERS = {".tif": "GTiff", ".tiff": "GTiff", ".hgt": "SRTMHGT", ".asc": "AAIGrid"}
_FAULTS = {
    "GTiff": marked("{name} is not a whole TIFF: {reason}"),
    "SRTMHGT": marked(
        "{name} is not a whole SRTM tile, which has a name like N44W072.hgt and 1,201 or 3,601 "
        "samples a side: {reason}"
    ),
    "AAIGrid": marked("{name} is not a whole ESRI grid: {reason}"),
}
_METRES_IN = {
    "m": 1,
    "met": 1,
    "ft": 0.3048,
    "fo": 0.3048,
    "fee": 0.3048,
    "us": 1200 / 3937,
    "cm": 0.01,
}
_EQUATORIAL_RADIUS, _ECCENTRICITY_SQUARED = 6_378_137, 0.00669438
# A projection's own metres are kept unless they are further than this from those on the ground.
_TRUE_ENOUGH = 0.01


def read_survey(path: Path) -> Raster:
    # Imported late, since only these files need it.
    import rasterio
    from rasterio.errors import NotGeoreferencedWarning, RasterioError

    driver = DRIVERS[path.suffix.lower()]
    try:
        with warnings.catch_warnings(action="ignore", category=NotGeoreferencedWarning):
            dataset = rasterio.open(path.resolve(), driver=driver)
        with dataset:
            sample_count(path.name, dataset.width * dataset.height)
            raster = _samples(dataset)
            if dataset.transform.is_identity:
                return with_own_scale(raster, dataset.tags().get("TIFFTAG_IMAGEDESCRIPTION", ""))
            return _located(raster, dataset, path)
    except RasterioError as error:
        reason = str(error.__cause__ or error).replace(str(path.resolve()), path.name)
        raise ValueError(tr(_FAULTS[driver], name=path.name, reason=reason)) from None


def _samples(dataset: Any) -> Raster:
    """The first band, unless the bands are a picture's colours."""
    colours = [band.name for band in dataset.colorinterp]
    bands = [1, 2, 3] if colours[:3] == ["red", "green", "blue"] else [1]
    samples = np.moveaxis(dataset.read(bands), 0, 2)
    if samples.dtype.kind == "c":
        raise ValueError(
            tr("{name} holds complex numbers, which are no heights.", name=Path(dataset.name).name)
        )
    if colours[0] == "palette":
        palette = dataset.colormap(1)
        table = np.array([palette[index][:3] for index in range(len(palette))], np.uint8)
        samples = table[samples[..., 0]]
    elif samples.dtype.kind == "u" and dataset.transform.is_identity:
        samples = _as_it_looks(samples, dataset)
    if "alpha" in colours:  # GDAL makes a mask only of an alpha band of 8 or 16 bits.
        missing = (dataset.read(colours.index("alpha") + 1) == 0) | (dataset.read_masks(1) == 0)
    elif dataset.nodata is not None and colours[0] != "palette":
        missing = (dataset.read_masks(bands) == 0).all(axis=0)
    else:
        missing = dataset.read_masks(1) == 0
    return Raster(samples, missing)


def _as_it_looks(levels: np.ndarray, dataset: Any) -> np.ndarray:
    """A picture may use fewer bits than its type has, or take 0 for white."""
    white = np.iinfo(levels.dtype).max
    if bits := dataset.tags(1, ns="IMAGE_STRUCTURE").get("NBITS"):
        levels = (levels * (white / (2 ** int(bits) - 1))).round().astype(levels.dtype)
    return white - levels if "MINISWHITE" in dataset.tags(ns="IMAGE_STRUCTURE") else levels


def _located(raster: Raster, dataset: Any, path: Path) -> Raster:
    transform, crs, notes = dataset.transform, dataset.crs, []
    if max(abs(transform.b), abs(transform.d)) > 1e-3 * abs(transform.a):
        raise ValueError(
            tr(
                "The rows of {name} do not run from west to east. Turn it north up first, "
                "as gdalwarp does.",
                name=path.name,
            )
        )
    steps, unit = np.abs([transform.a, transform.e]), 1.0
    middle = dataset.xy(dataset.height / 2, dataset.width / 2, offset="ul")
    if crs.is_geographic if crs else _seems_in_degrees(dataset):
        latitude, spacing = middle[1], steps * _metres_in_a_degree(middle[1])
        notes += [tr("It names no unit, and is taken to be in degrees.")] * (not crs)
    else:
        unit = crs.linear_units_factor[1] if crs and crs.is_projected else 1.0
        latitude, spacing = _on_the_ground(crs, middle, steps, steps * unit)

    named = (dataset.units[0] or "").strip().lower()
    height_unit = next(
        (size for start, size in _METRES_IN.items() if named.startswith(start)), None
    )
    if height_unit is None and unit != 1:
        notes.append(
            tr("Its heights are taken to be in its map's unit, the {unit}.", unit=crs.linear_units)
        )
    height_unit = height_unit or unit
    west_first = slice(None, None, 1 if transform.a > 0 else -1)
    assert raster.missing is not None
    return replace(
        raster,
        samples=raster.samples[:, west_first],
        missing=raster.missing[:, west_first],
        south_first=transform.e > 0,
        spacing=(float(spacing[0]), float(spacing[1])),
        to_metres=(dataset.scales[0] * height_unit, dataset.offsets[0] * height_unit),
        latitude=latitude,
        notes=tuple(notes),
    )


def _seems_in_degrees(dataset: Any) -> bool:
    """An ESRI grid has its unit in a file of its own, which is often left behind."""
    left, bottom, right, top = dataset.bounds
    fits_the_globe = -181 <= left < right <= 361 and max(abs(bottom), abs(top)) <= 91
    return bool(fits_the_globe and (dataset.res[0] < 0.1 or right - left > 359))


def _metres_in_a_degree(latitude: float) -> np.ndarray:
    """Eastward and southward, on the WGS 84 ellipsoid."""
    angle = math.radians(latitude)
    squash = 1 - _ECCENTRICITY_SQUARED * math.sin(angle) ** 2
    radii = math.cos(angle) / squash**0.5, (1 - _ECCENTRICITY_SQUARED) / squash**1.5
    # Rounding hides the last bits of the sine, which differ between machines.
    return (np.radians(radii) * _EQUATORIAL_RADIUS).round(3)


def _on_the_ground(
    crs: Any, middle: tuple[float, float], steps: np.ndarray, nominal: np.ndarray
) -> tuple[float, np.ndarray]:
    """The latitude, and the true spacing: Mercator's metres, for one, shrink toward the poles."""
    from rasterio.warp import transform

    x, y = np.add(middle, [(0, 0), (steps[0], 0), (0, steps[1])]).T
    try:
        places = np.transpose(transform(crs, "EPSG:4326", x, y))
    # It has a grid of its own, or lies on another planet. GDAL's classes of error are private.
    except Exception:
        return UNKNOWN_LATITUDE, nominal
    moves = (places[1:] - places[0] + 180) % 360 - 180
    true = np.hypot(*(moves * _metres_in_a_degree(places[0, 1])).T).round(4)
    is_off = abs(true / nominal - 1).max() > _TRUE_ENOUGH and abs(places[0, 1]) < 88
    return float(places[0, 1]), true if is_off else nominal
