"""Where a georeferenced grid lies, and how large its cells are on the ground of its own planet."""

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.importers.elevation.raster import Latitudes

# A projection's own metres are kept unless they are further than this from those on the ground.
_SCALE_TOLERANCE = 0.01


@dataclass(frozen=True)
class Ellipsoid:
    """WGS 84, unless it is given."""

    radius: float = 6_378_137
    """At the equator, in metres."""
    flattening: float = 1 / 298.257223563

    def metres_in_a_degree(self, latitude: float) -> np.ndarray:
        """Eastward and southward."""
        angle, eccentricity_squared = math.radians(latitude), 1 - (1 - self.flattening) ** 2
        squash = 1 - eccentricity_squared * math.sin(angle) ** 2
        radii = math.cos(angle) / squash**0.5, (1 - eccentricity_squared) / squash**1.5
        # Rounding hides the last bits of the sine, which differ between machines.
        return (np.radians(radii) * self.radius).round(3)


def ellipsoid_of(crs: Any) -> Ellipsoid | None:
    """A local grid, as of a mine or a building site, has none."""
    # Its radius, the inverse of its flattening or 0 for a sphere, and the metres in its unit.
    pattern = r'ELLIPSOID\["[^"]*",([^,]+),([^,]+),LENGTHUNIT\["[^"]*",([^,\]]+)'
    if not (found := re.search(pattern, crs.to_wkt(version="WKT2_2019"))):
        return None
    radius, inverse, unit = map(float, found.groups())
    return Ellipsoid(radius * unit, inverse and 1 / inverse)


def in_degrees(
    ellipsoid: Ellipsoid, latitude: float, steps: np.ndarray, rows: int
) -> tuple[Latitudes, np.ndarray]:
    """The latitudes, and the metres between samples, of a grid whose steps are in degrees."""
    spacing = steps * ellipsoid.metres_in_a_degree(latitude)
    return Latitudes(float(latitude), float(steps[1]) * (rows - 1)), spacing


def projected(
    crs: Any, middle: tuple[float, float], steps: np.ndarray, rows: int, unit: float
) -> tuple[Latitudes | None, np.ndarray]:
    """The latitudes, and the true spacing: Mercator's metres, for one, shrink toward the poles."""
    from rasterio.warp import transform

    nominal = steps * unit
    if not (ellipsoid := crs and ellipsoid_of(crs)):
        return None, nominal
    half = steps[1] * (rows - 1) / 2
    x, y = np.add(middle, [(0, 0), (steps[0], 0), (0, steps[1]), (0, half), (0, -half)]).T
    globe = f"+proj=longlat +a={ellipsoid.radius} +f={ellipsoid.flattening}"
    try:
        places = np.transpose(transform(crs, globe, x, y))
    # It lies outside its projection. GDAL's classes of error are private.
    except Exception:
        return None, nominal
    if not np.isfinite(places).all():
        return None, nominal
    latitude, moves = float(places[0, 1]), (places[1:3] - places[0] + 180) % 360 - 180
    true = np.hypot(*(moves * ellipsoid.metres_in_a_degree(latitude)).T).round(4)
    is_off = abs(true / nominal - 1).max() > _SCALE_TOLERANCE and abs(latitude) < 88
    return Latitudes(latitude, float(abs(places[3, 1] - places[4, 1]))), true if is_off else nominal
