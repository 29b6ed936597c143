"""From the path of any elevation file, or of a whole export, to its raster."""

import tempfile
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from playground.core.checks import MAX_SAMPLES, sample_count
from playground.core.decoders import read_samples
from playground.core.images import read_png_text
from playground.core.text import tr
from playground.importers.elevation import exports
from playground.importers.elevation.geodata import DRIVERS, read_geodata
from playground.importers.elevation.raster import Raster
from playground.importers.elevation.raw import RAW_ENDINGS, read_array, read_raw
from playground.recipe.io.files import true_ending

ENDINGS = (*RAW_ENDINGS, *DRIVERS, ".npy", ".png", ".exr", ".jpg", ".jpeg", ".webp", ".zip")
# As three channels of floats.
_LARGEST_UNPACKED = 12 * MAX_SAMPLES
_SIGNATURE_BYTES = 64


@dataclass(frozen=True)
class RawLayout:
    """The layout of a RAW file, which has no header to give it."""

    width: int | None = None
    depth: int | None = None
    byte_order: str = "little"


def read_file(path: Path, layout: RawLayout) -> Raster:
    """Reads one file by what it holds, whatever its name, and ignores any manifest beside it."""
    if not path.is_file():
        raise FileNotFoundError(tr("There is no file {path}.", path=path))
    if (ending := _ending_of(path)) in RAW_ENDINGS:
        return Raster(read_raw(path, layout.width, layout.depth, layout.byte_order))
    if ending == ".npy":
        return Raster(read_array(path))
    if ending in DRIVERS:
        return read_geodata(path, DRIVERS[ending])
    raster = _without_alpha(read_samples(path))
    return exports.with_own_scale(raster, read_png_text(path)) if ending == ".png" else raster


def read_source(path: Path, layout: RawLayout) -> Raster:
    """A file, with what a manifest beside it says; or an export's folder, manifest or zip."""
    if path.is_file() and _ending_of(path) == ".zip":
        with tempfile.TemporaryDirectory() as folder:
            return _read_unpacked(_unpacked(path, Path(folder)), layout)
    return _read_unpacked(path, layout)


def _read_unpacked(path: Path, layout: RawLayout) -> Raster:
    if path.is_dir() or (path.name == exports.MANIFEST and path.is_file()):
        return _read_export(path if path.is_dir() else path.parent, path.name)
    manifest = exports.manifest_in(path.parent)
    if manifest and (chunk := manifest.chunk(path.name)):
        layout = replace(layout, width=layout.width or chunk.columns)
        return manifest.scaled(read_file(path, layout), chunk)
    return read_file(path, layout)


def _ending_of(path: Path) -> str:
    with path.open("rb") as file:
        return true_ending(path.name, file.read(_SIGNATURE_BYTES))


def _without_alpha(samples: np.ndarray) -> Raster:
    """Transparent pixels have no data if they were blanked. Otherwise their heights still count."""
    if samples.shape[2] not in (2, 4):
        return Raster(samples)
    colours, is_clear = samples[..., :-1], samples[..., -1] == 0
    hidden = colours[is_clear]
    is_blanked = len(hidden) > 0 and not is_clear.all() and (hidden == hidden[0]).all()
    return Raster(colours, is_clear if is_blanked else None)


def _read_export(folder: Path, name: str) -> Raster:
    if not ((manifest := exports.manifest_in(folder)) and manifest.chunks):
        raise ValueError(
            tr("{name} is not a unity, unreal, godot or data export with its manifest.", name=name)
        )
    rasters, count = {}, 0
    for chunk in manifest.chunks:
        rasters[chunk] = _read_unpacked(folder / chunk.file, RawLayout())
        rows, columns, _ = rasters[chunk].samples.shape
        sample_count(name, count := count + (rows - 1) * (columns - 1))
    return exports.stitched(rasters)


def _unpacked(path: Path, folder: Path) -> Path:
    """An export's ground, or the one elevation file that the zip holds, as SRTM tiles come."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {
                Path(each.filename).name: each
                for each in archive.infolist()
                if not (each.is_dir() or Path(each.filename).name.startswith("."))
            }
            if sum(each.file_size for each in members.values()) > _LARGEST_UNPACKED:
                raise ValueError(
                    tr(
                        "{name} unpacks to more than the limit, {limit} MB.",
                        name=path.name,
                        limit=_LARGEST_UNPACKED >> 20,
                    )
                )
            if is_export := exports.MANIFEST in members:
                names = [name for name in members if name.startswith(("heights", exports.MANIFEST))]
            else:
                names = _one_elevation_file(list(members), path)
            for name in names:
                (folder / name).write_bytes(archive.read(members[name]))
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(
            tr("{name} is not a whole zip file: {error}.", name=path.name, error=error)
        ) from None
    return folder / (exports.MANIFEST if is_export else names[0])


def _one_elevation_file(names: list[str], path: Path) -> list[str]:
    """The elevation file's name, followed by those of any files that give its projection."""
    found = [name for name in names if Path(name).suffix.lower() in set(ENDINGS) - {".zip"}]
    found = [name for name in found if Path(name).suffix.lower() in DRIVERS] or found
    if len(found) != 1:
        raise ValueError(
            tr(
                "{name} holds {count} elevation files. Unpack it, and choose one.",
                name=path.name,
                count=len(found),
            )
        )
    return found + [name for name in names if Path(name).suffix.lower() in (".prj", ".tfw")]
