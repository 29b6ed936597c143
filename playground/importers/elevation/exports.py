"""The scale of our own exports: from a file's notes, or from the manifest beside it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from playground.core import checks
from playground.core.text import tr
from playground.importers.elevation.raster import FARTHEST, Raster
from playground.recipe.model import Recipe

MANIFEST = "manifest.json"


def with_own_scale(raster: Raster, notes: Mapping[str, str] | str) -> Raster:
    """`notes` are a PNG's text chunks, or a TIFF's description. Other programs' are ignored."""
    try:
        given = json.loads(notes) if isinstance(notes, str) else notes
        spacing = checks.length("spacing", float(given["spacing_metres"]))
        low, high = (_metres(given.get(name, 0)) for name in ("black_metres", "white_metres"))
        shore = _metres(given["sea_metres"]) if "sea_metres" in given else None
    except (ValueError, KeyError, TypeError):
        return raster
    scaled = replace(raster, spacing=(spacing, spacing), to_metres=_to_metres(raster, low, high))
    if shore is not None:
        return replace(scaled, shore=shore)
    usual = Recipe().water.sea_level * Recipe().scale.height
    note = tr(
        "It gives no sea level, so the usual one is taken: {usual:g} m. Set another with `shore`.",
        usual=usual,
    )
    return replace(scaled, shore=usual, notes=(note,))


def _metres(value: Any) -> float:
    return checks.number("height", float(value), -FARTHEST, FARTHEST)


def _to_metres(raster: Raster, low: float, high: float) -> tuple[float, float]:
    """Float samples are in metres. Integer samples span the range from low to high."""
    kind = raster.samples.dtype
    return ((high - low) / np.iinfo(kind).max, low) if kind.kind == "u" else (1, 0)


@dataclass(frozen=True)
class Chunk:
    """One chunk of an export's ground."""

    file: str
    columns: int
    corner: tuple[float, float]
    """Metres east and south of the map's north-west corner."""
    size: tuple[float, float]


@dataclass(frozen=True)
class Manifest:
    chunks: tuple[Chunk, ...]
    south_first: bool
    height_range: tuple[float, float]
    shore: float

    def chunk(self, name: str) -> Chunk | None:
        """The `data` target has each chunk as a PNG and as a TIFF."""
        stem = Path(name).stem
        return next((each for each in self.chunks if Path(each.file).stem == stem), None)

    def scaled(self, raster: Raster, chunk: Chunk) -> Raster:
        rows, columns, _ = raster.samples.shape
        return replace(
            raster,
            south_first=self.south_first,
            spacing=(chunk.size[0] / max(columns - 1, 1), chunk.size[1] / max(rows - 1, 1)),
            to_metres=_to_metres(raster, *self.height_range),
            shore=self.shore,
            notes=(),
        )


def parse_manifest(content: bytes) -> Manifest | None:
    """None if it is not one of ours, or its target has no heightmap."""
    try:
        values = json.loads(content)
        chunks = tuple(
            Chunk(
                Path(each["file"]).name,
                int(each["samples"]["columns"]),
                (
                    _metres(each["metres"]["east_of_corner"]),
                    _metres(each["metres"]["south_of_corner"]),
                ),
                (
                    checks.length("width", each["metres"]["width"]),
                    checks.length("length", each["metres"]["length"]),
                ),
            )
            for each in values["chunks"]
        )
        low, high = (_metres(values["height_range"][name]) for name in ("lowest", "highest"))
        return Manifest(
            chunks, values["first_row"] == "south", (low, high), _metres(values["sea_level"])
        )
    except (ValueError, KeyError, TypeError):
        return None


def manifest_in(folder: Path) -> Manifest | None:
    path = folder / MANIFEST
    return parse_manifest(path.read_bytes()) if path.is_file() else None


def stitched(rasters: Mapping[Chunk, Raster]) -> Raster:
    """Neighbouring chunks share their border samples, except for Unreal's tiles."""
    chunks = sorted(rasters, key=lambda each: each.corner[::-1])
    first, strips = chunks[0], []
    ends = np.add(first.corner, first.size)
    shared = int(any(np.isclose(each.corner, ends, rtol=1e-9).any() for each in chunks))
    for _, row in groupby(chunks, key=lambda each: each.corner[1]):
        parts = [rasters[each].samples[:: -1 if rasters[each].south_first else 1] for each in row]
        strips.append(np.hstack([parts[0], *(part[:, shared:] for part in parts[1:])]))
    samples = np.vstack([strips[0], *(strip[shared:] for strip in strips[1:])])
    return replace(rasters[first], samples=samples, missing=None, south_first=False)
