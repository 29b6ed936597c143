"""TIFF, SRTM and ESRI files, which may say where they lie. rasterio reads them."""

import json
import math
import re
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from playground.core.checks import sample_count
from playground.core.decoders import colours_and_alpha, gdal_dataset, tiff_orientation, upright
from playground.core.text import marked, tr
from playground.importers.elevation import projections, units
from playground.importers.elevation.exports import with_own_scale
from playground.importers.elevation.raster import Latitudes, Raster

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
# A letter, or a thousands mark beside a decimal one.
_NOT_A_NUMBER = re.compile(r"[^\s0-9.,+e-]|[.,][0-9]*[.,]")


def read_geodata(path: Path, driver: str) -> Raster:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    if driver != "AAIGrid" or encoding == "utf-8":
        return _read(path, driver)
    # GDAL takes no byte-order mark and no UTF-16, which Windows's editors and shell write.
    with TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        copy.write_bytes(path.read_text(encoding, "replace").encode())
        for projection in filter(Path.exists, map(path.with_suffix, (".prj", ".PRJ"))):
            shutil.copyfile(projection, copy.with_suffix(".prj"))
        return _read(copy, driver)


def _read(path: Path, driver: str) -> Raster:
    with gdal_dataset(path, driver, _FAULTS[driver]) as dataset:
        sample_count(path.name, dataset.width * dataset.height)
        is_picture = dataset.transform.is_identity
        samples, alpha = colours_and_alpha(dataset, is_picture)
        if driver == "AAIGrid" and (reason := _why_misread(path, samples.size)):
            raise ValueError(tr(_FAULTS[driver], name=path.name, reason=reason))
        missing = _missing(dataset, samples.shape[2], alpha)
        if not is_picture:
            return _located(samples, missing, dataset, path)
        # Only a picture uses its orientation tag. Coordinates say where north is.
        way_up = tiff_orientation(path) if driver == "GTiff" else 1
        raster = Raster(upright(samples, way_up), upright(missing, way_up))
        return with_own_scale(raster, dataset.tags().get("TIFFTAG_IMAGEDESCRIPTION", ""))


def _why_misread(path: Path, cells: int) -> str:
    """In an ESRI grid GDAL takes any word for 0, and ignores the values that are left over."""
    count, in_header = 0, True
    with path.open(encoding="utf-8", errors="replace") as file:
        for number, line in enumerate(file, 1):
            text = line.lower().replace("nan", "0").replace("null", "0").replace("inf", "0")
            if in_header := in_header and (text[0].isalpha() or text == "\n"):
                continue
            if _NOT_A_NUMBER.search(text):
                word = next(filter(_NOT_A_NUMBER.search, text.split()))[:40]
                return tr("line {line} has {word!r}, which is no height.", line=number, word=word)
            count += len(text.split())
    if count == cells:
        return ""
    return tr("it has {count:,} values, but ncols × nrows is {cells:,}.", count=count, cells=cells)


def _missing(dataset: Any, channels: int, alpha: np.ndarray | None) -> np.ndarray:
    bands = dataset.indexes[: 1 if dataset.nodata is None else channels]
    masked = np.asarray((dataset.read_masks(bands) == 0).all(axis=0))
    # GDAL makes a mask only of an alpha band of 8 or 16 bits.
    return masked if alpha is None else masked | (alpha == 0)


def _located(samples: np.ndarray, missing: np.ndarray, dataset: Any, path: Path) -> Raster:
    transform = dataset.transform
    if max(abs(transform.b), abs(transform.d)) > 1e-3 * abs(transform.a):
        raise ValueError(
            tr(
                "The rows of {name} do not run from west to east. Turn it north up first, "
                "as gdalwarp does.",
                name=path.name,
            )
        )
    west_first = np.s_[:, :: 1 if transform.a > 0 else -1]
    raster = Raster(samples[west_first], missing[west_first], transform.e > 0, is_real=True)
    crs, steps = dataset.crs, np.abs([transform.a, transform.e])
    middle = dataset.xy(dataset.height / 2, dataset.width / 2, offset="ul")
    latitudes: Latitudes | None
    if not crs and _seems_in_degrees(dataset):
        latitudes, spacing = projections.in_degrees(
            projections.Ellipsoid(), middle[1], steps, dataset.height
        )
        raster = replace(raster, notes=(tr("It names no unit, and is taken to be in degrees."),))
        name, unit = "", 1.0
    elif crs and (angle := _unit_of(crs, "ANGLEUNIT")):
        degrees, ellipsoid = round(math.degrees(angle[1]), 12), projections.ellipsoid_of(crs)
        assert ellipsoid
        latitudes, spacing = projections.in_degrees(
            ellipsoid, middle[1] * degrees, steps * degrees, dataset.height
        )
        name, unit = "", 1.0
    else:
        name, unit = (crs and _unit_of(crs, "LENGTHUNIT")) or ("", 1.0)
        # A program that knows only a unit's name gives it the size 1.
        if unit == 1 and units.is_named(name) and not (unit := units.metres_in(name) or 0):
            raster, unit = replace(raster, unknown_grid_unit=name), 1.0
        latitudes, spacing = projections.projected(crs, middle, steps, dataset.height, unit)
    raster = replace(raster, spacing=(float(spacing[0]), float(spacing[1])), latitudes=latitudes)
    return _with_heights(raster, dataset, name, unit)


def _with_heights(raster: Raster, dataset: Any, grid_name: str, grid_unit: float) -> Raster:
    """In the band's unit or, if it names none, in the grid's."""
    name, unit = dataset.units[0], grid_unit
    if units.is_named(name):
        unit = units.metres_in(name) or _size_in(dataset.crs, name)
        raster = replace(raster, unknown_height_unit="" if unit else name)
    elif grid_unit != 1:
        note = tr("Its heights are taken to be in its map's unit, the {unit}.", unit=grid_name)
        raster = replace(raster, notes=(*raster.notes, note))
    else:
        raster = replace(raster, unknown_height_unit=raster.unknown_grid_unit)
    unit = unit or 1
    return replace(raster, to_metres=(dataset.scales[0] * unit, dataset.offsets[0] * unit))


def _unit_of(crs: Any, kind: str) -> tuple[str, float] | None:
    """The name and size of the unit of its first axis, if that is of this kind."""
    axes = crs.to_wkt(version="WKT2_2019").partition("AXIS[")[2]
    found = re.search(r'(\w+UNIT)\["([^"]*)",([^,\]]+)', axes)
    return (found[2], float(found[3])) if found and found[1] == kind else None


def _size_in(crs: Any, name: str) -> float:
    """The metres in a unit that the coordinate system defines, such as an old foot; or else 0."""
    text = crs.to_wkt(version="WKT2_2019") if crs else ""
    found = re.search(rf'LENGTHUNIT\["{re.escape(name)}",([^,\]]+)', text)
    return float(found[1]) if found and float(found[1]) != 1 else 0


def _seems_in_degrees(dataset: Any) -> bool:
    """An ESRI grid has its unit in a file of its own, which is often left behind."""
    left, bottom, right, top = dataset.bounds
    fits_the_globe = -181 <= left < right <= 361 and max(abs(bottom), abs(top)) <= 91
    return bool(fits_the_globe and (dataset.res[0] < 0.1 or right - left > 359))
