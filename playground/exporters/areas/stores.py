"""The formats. Each keeps blocks in a folder of parts, and makes its files from them at last."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import rasterio
import rasterio.shutil
from rasterio.transform import Affine

from playground.core.images import encode_png
from playground.pipeline.areas import BLOCK, SAMPLE, Area, Place

_LAYERS = {"heights": "Float32", "water": "Byte", "biomes": "Int8"}
_GDAL_CACHE_MEGABYTES = 256


@dataclass(frozen=True)
class Store:
    area: Area
    parts: Path
    is_tiled: ClassVar[bool] = False

    def names(self) -> Iterator[str]:
        """Of what `finish` leaves among the parts."""
        raise NotImplementedError

    def begin(self) -> None:
        """Before the first block."""

    def put(self, place: Place, samples: np.ndarray) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """After the last block."""


class Zarr(Store):
    def names(self) -> Iterator[str]:
        yield "land.zarr"

    def begin(self) -> None:
        self.area.dataset().to_zarr(
            self.parts / "land.zarr", mode="w", compute=False, consolidated=False
        )

    def put(self, place: Place, samples: np.ndarray) -> None:
        import zarr

        for name in SAMPLE.names or ():
            zarr.open_array(self.parts / "land.zarr" / name, mode="r+").blocks[place] = samples[
                name
            ]


class GeoTiff(Store):
    """Cloud-optimised. North is up, so its y is the land's with the sign changed."""

    def names(self) -> Iterator[str]:
        return (f"{name}.tif" for name in _LAYERS)

    def _transform(self, place: Place) -> Affine:
        area, spacing = self.area, self.area.spacing
        x, y = area.columns[place[1] * BLOCK] - 0.5, area.rows[place[0] * BLOCK] - 0.5
        return Affine(spacing, 0, x * spacing, 0, -spacing, -y * spacing)

    def put(self, place: Place, samples: np.ndarray) -> None:
        for name in _LAYERS:
            values = samples[name].astype(np.uint8) if name == "water" else samples[name]
            with rasterio.open(
                self.parts / _part(name, place, "tif"),
                "w",
                height=len(values),
                width=values.shape[1],
                count=1,
                dtype=values.dtype,
                transform=self._transform(place),
                tiled=True,
                compress="zstd",
                zstd_level=1,
            ) as file:
                file.write(values, 1)

    def finish(self) -> None:
        with rasterio.Env(GDAL_CACHEMAX=_GDAL_CACHE_MEGABYTES):
            for name, kind in _LAYERS.items():
                (mosaic := self.parts / f"{name}.vrt").write_bytes(self._mosaic(name, kind))
                rasterio.shutil.copy(
                    mosaic,
                    self.parts / f"{name}.tif",
                    driver="COG",
                    compress="deflate",
                    predictor="yes",
                    bigtiff="if_safer",
                    resampling="average" if name == "heights" else "nearest",
                    num_threads="all_cpus",
                )

    def _mosaic(self, name: str, kind: str) -> bytes:
        """A GDAL virtual raster of one layer's parts."""
        rows, columns = self.area.shape
        root = Element("VRTDataset", rasterXSize=str(columns), rasterYSize=str(rows))
        SubElement(root, "GeoTransform").text = ", ".join(
            map(str, self._transform((0, 0)).to_gdal())
        )
        band = SubElement(root, "VRTRasterBand", dataType=kind, band="1")
        for place in self.area.places():
            top, left = place[0] * BLOCK, place[1] * BLOCK
            size = {"xSize": str(min(BLOCK, columns - left)), "ySize": str(min(BLOCK, rows - top))}
            source = SubElement(band, "SimpleSource")
            SubElement(source, "SourceFilename", relativeToVRT="1").text = _part(name, place, "tif")
            SubElement(source, "SourceBand").text = "1"
            SubElement(source, "SrcRect", size, xOff="0", yOff="0")
            SubElement(source, "DstRect", size, xOff=str(left), yOff=str(top))
        return bytes(tostring(root))


class Tiles(Store):
    """PNGs of 1025² that share their borders. Their heights have one range, found at the end."""

    is_tiled = True

    def names(self) -> Iterator[str]:
        yield from (*_LAYERS, "tiles.json")

    def begin(self) -> None:
        for name in _LAYERS:
            (self.parts / name).mkdir(exist_ok=True)

    def put(self, place: Place, samples: np.ndarray) -> None:
        np.save(self.parts / _part("heights", place, "npy"), samples["heights"])
        greys = {
            "water": samples["water"] * np.uint8(255),
            "biomes": samples["biomes"].astype(np.uint8),
        }
        for name, grey in greys.items():
            (self.parts / name / _part(name, place, "png")).write_bytes(encode_png(grey))

    def finish(self) -> None:
        area = self.area
        sources = {place: self.parts / _part("heights", place, "npy") for place in area.places()}
        ends = np.array([(each.min(), each.max()) for each in map(np.load, sources.values())])
        lowest, highest = float(np.floor(ends.min())), float(np.floor(ends.max())) + 1
        for place, source in sources.items():
            steps = (np.load(source).astype(np.float64) - lowest) * (65535 / (highest - lowest))
            path = self.parts / "heights" / _part("heights", place, "png")
            path.write_bytes(encode_png(steps.round().astype(np.uint16)))
        manifest = area.attributes | {
            "recipe": json.loads(area.attributes["recipe"]),
            "left": area.columns[0] * area.spacing,
            "top": area.rows[0] * area.spacing,
            "spacing": area.spacing,
            "tile_width": BLOCK * area.spacing,
            "rows": area.counts[0],
            "columns": area.counts[1],
            "lowest": lowest,
            "highest": highest,
        }
        (self.parts / "tiles.json").write_text(json.dumps(manifest, indent=2), "utf-8")


def _part(name: str, place: Place, suffix: str) -> str:
    """Unreal finds the tiles of a landscape by names of this form."""
    return f"{name}_x{place[1]}_y{place[0]}.{suffix}"


STORES: dict[str, type[Store]] = {"zarr": Zarr, "geotiff": GeoTiff, "tiles": Tiles}
