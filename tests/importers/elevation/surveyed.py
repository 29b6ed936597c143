"""Elevation files written by GDAL."""

import numpy as np
import rasterio
from rasterio.transform import Affine

import playground as pg

UTM = {"crs": "EPSG:32632", "transform": Affine(30, 0, 500_000, 0, -30, 5_100_000)}


def hills(lowest=200, highest=2000, shape=(257, 257)):
    land = pg.diamond_square(513, seed=5, roughness=0.48)[: shape[0], : shape[1]]
    return (lowest + (highest - lowest) * (land - land.min()) / np.ptp(land)).astype(np.float32)


def write(path, bands, mask=None, set_after=None, **profile):
    bands = bands[None] if bands.ndim == 2 else bands
    count, rows, columns = bands.shape
    profile = {"driver": "GTiff", **UTM, **profile}
    with rasterio.open(
        path, "w", width=columns, height=rows, count=count, dtype=bands.dtype, **profile
    ) as file:
        for name, value in (set_after or {}).items():
            setattr(file, name, value)
        file.write(bands)
        if mask is not None:
            file.write_mask(mask)
    return path


def metres(recipe):
    return pg.generate(recipe).heights * recipe.scale.height


def sea_share(recipe):
    return (pg.generate(recipe).heights < recipe.water.sea_level).mean()
