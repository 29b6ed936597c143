"""Files that say where on Earth they lie."""

import zipfile

import numpy as np
import pytest
import rasterio
from rasterio.enums import ColorInterp
from rasterio.transform import Affine
from rasterio.warp import transform

import playground as pg
from tests.importers.elevation.surveyed import hills, metres, sea_share, write

LAND = hills()
STEP = 1 / 3600
IN_DEGREES = {"crs": "EPSG:4326", "transform": Affine(STEP, 0, 8, 0, -STEP, 50)}


def size_by_proj(path):
    """Between the outer samples, through the middle, in a projection that is true there."""
    with rasterio.open(path) as file:
        rows, columns = file.shape
        across = [(rows // 2, 0), (rows // 2, columns - 1)]
        down = [(0, columns // 2), (rows - 1, columns // 2)]
        x, y = np.transpose([file.xy(*each) for each in across + down])
        (east,), (north,) = transform(file.crs, "EPSG:4326", [x.mean()], [y.mean()])
        local = f"+proj=aeqd +lat_0={north} +lon_0={east} +datum=WGS84"
        places = np.transpose(transform(file.crs, local, x, y))
    return np.hypot(*(places[1::2] - places[::2]).T)


@pytest.mark.parametrize(
    "profile",
    [
        {},
        {"compress": "zstd", "predictor": 3, "tiled": True},
        {"compress": "lerc"},
        {"compress": "lzma"},
        {"bigtiff": "yes", "endianness": "big"},
        {"driver": "COG"},
    ],
    ids=str,
)
def test_a_geotiff_comes_in_its_own_metres(profile, tmp_path):
    recipe = pg.import_heightmap(write(tmp_path / "a #1 (5%)!.TIF", LAND, **profile))
    assert recipe.extent == (7680, 7680)
    np.testing.assert_allclose(metres(recipe), LAND, atol=0.01)


@pytest.mark.parametrize(
    "profile",
    [
        IN_DEGREES,
        {"crs": "EPSG:4326", "transform": Affine(STEP, 0, 179.98, 0, -STEP, -70)},
        {"crs": "EPSG:3857", "transform": Affine(38, 0, 1e6, 0, -38, 8.4e6)},
        {"crs": "EPSG:32632", "transform": Affine(10, 0, 500_000, 0, -25, 5e6)},
    ],
    ids=["50 north", "date line", "Mercator", "oblong cells"],
)
def test_land_has_its_size_on_the_ground(profile, tmp_path):
    path = write(tmp_path / "a.tif", LAND, **profile)
    np.testing.assert_allclose(pg.import_heightmap(path).extent, size_by_proj(path), rtol=0.005)


@pytest.mark.parametrize(("east", "north"), [(1, -1), (-1, 1), (-1, -1)])
def test_north_is_up_and_east_is_right_however_the_file_is_stored(east, north, tmp_path):
    stored = Affine(30 * east, 0, 500_000, 0, -30 * north, 5e6)
    path = write(tmp_path / "a.tif", LAND[::north, ::east], transform=stored)
    np.testing.assert_allclose(metres(pg.import_heightmap(path)), LAND, atol=0.01)


def test_a_turned_raster_is_refused(tmp_path):
    path = write(tmp_path / "a.tif", LAND, transform=Affine(28, 10, 0, 10, -28, 0))
    with pytest.raises(ValueError, match="do not run from west to east"):
        pg.import_heightmap(path)


def test_feet_and_scaled_levels_become_metres(tmp_path):
    in_feet = {"crs": "EPSG:2227", "transform": Affine(100, 0, 6e6, 0, -100, 2e6)}
    with pytest.warns(UserWarning, match="US survey foot"):
        recipe = pg.import_heightmap(write(tmp_path / "a.tif", LAND * 3937 / 1200, **in_feet))
    assert recipe.extent[0] == pytest.approx(256 * 30.48, rel=1e-5)
    np.testing.assert_allclose(metres(recipe), LAND, atol=0.01)
    levels = ((LAND - 100) * 10).round().astype(np.uint16)
    path = write(tmp_path / "b.tif", levels, set_after={"scales": [0.1], "offsets": [100]})
    np.testing.assert_allclose(metres(pg.import_heightmap(path)), LAND, atol=0.06)


@pytest.mark.parametrize(("sea", "kind"), [(-5, np.float32), (0, np.float32), (0, np.int16)])
def test_a_coastal_plain_is_dry_and_its_sea_is_wet(sea, kind, tmp_path):
    is_sea = np.broadcast_to(np.arange(257) < 100, (257, 257))
    heights = np.where(is_sea, sea, hills(1, 20)).astype(kind)
    recipe = pg.import_heightmap(write(tmp_path / "a.tif", heights))
    np.testing.assert_array_equal(pg.generate(recipe).pipeline.land.waters.wet, is_sea)


def test_land_too_large_is_scaled_evenly_and_keeps_its_shore(tmp_path):
    heights = hills(-8000, 5000, (129, 257))
    whole = {"crs": "EPSG:4326", "transform": Affine(0.25, 0, 0, 0, -0.25, 16)}
    path = write(tmp_path / "a.tif", heights, **whole)
    with pytest.warns(UserWarning, match="scaled down evenly"):
        recipe = pg.import_heightmap(path)
    factors = [*recipe.extent / size_by_proj(path), np.ptp(metres(recipe)) / 13_000]
    assert max(factors) == pytest.approx(min(factors), rel=0.015)
    assert sea_share(recipe) == pytest.approx((heights < 0).mean(), abs=0.005)


def test_an_srtm_tile_is_signed_and_furnished_to_suit_its_size(tmp_path):
    heights = (pg.diamond_square(2049, seed=3)[:1201, :1201] * 1500).round().astype(np.int16)
    heights -= np.int16(np.quantile(heights, 0.2))
    heights[600:603, 500:504] = -32768
    heights.astype(">i2").tofile(path := tmp_path / "N46E007.hgt")
    with rasterio.open(path) as file:
        by_gdal = file.read(1, masked=True)
    assert by_gdal.min() < 0
    read = pg.read_heightmap(path, fill_no_data=True)
    np.testing.assert_array_equal(read, by_gdal.filled(by_gdal.min()))

    with zipfile.ZipFile(tmp_path / "tile.zip", "w") as archive:
        archive.write(path, path.name)
    recipe = pg.import_heightmap(path)
    assert recipe == pg.import_heightmap(tmp_path / "tile.zip")
    assert recipe == pg.import_heightmap((tmp_path / "tile.zip").rename(tmp_path / "download"))
    np.testing.assert_allclose(recipe.extent, size_by_proj(path), rtol=0.005)
    world = pg.generate(recipe)
    assert 2000 < len(world.trees) < 100_000
    assert sum(len(town.houses) > 5 for town in world.towns) > 1
    assert world.standings.connected


@pytest.mark.parametrize("place", [{}, IN_DEGREES], ids=["metres", "degrees"])
def test_an_esri_grid_is_read_with_or_without_its_projection(place, tmp_path):
    heights = hills(-40, 300).round(2)
    heights[5, 5] = -9999
    path = write(tmp_path / "a.asc", heights, driver="AAIGrid", nodata=-9999, **place)
    size = size_by_proj(path)
    np.testing.assert_allclose(pg.import_heightmap(path).extent, size, rtol=0.005)
    heights[5, 5] = -40
    np.testing.assert_array_equal(pg.read_heightmap(path, fill_no_data=True), heights)
    (tmp_path / "a.prj").unlink()
    if place:
        with pytest.warns(UserWarning, match="taken to be in degrees"):
            alone = pg.import_heightmap(path)
    else:
        alone = pg.import_heightmap(path)
    np.testing.assert_allclose(alone.extent, size, rtol=0.005)


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", ".asc"), ("utf-16", ".txt")])
def test_an_esri_grid_saved_on_windows_is_the_same_grid(encoding, ending, tmp_path):
    heights = hills(-40, 300).round(2)
    clean = write(tmp_path / "a.asc", heights, driver="AAIGrid", **IN_DEGREES)
    expected = pg.import_heightmap(clean)
    text = clean.read_text()
    (saved := clean.with_suffix(ending)).write_text(text, encoding, newline="\r\n")
    assert pg.import_heightmap(saved) == expected


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("1 2\nn/a 4", "line 7 has 'n/a'"),
        ("1 2\n\u22123 4", "line 7 has '\u22123'"),
        ("1,200.5 2\n3 4", "line 6 has '1,200.5'"),
        ("1 2 3\n4 5 6", "it has 6 values, but ncols × nrows is 4"),
    ],
)
def test_an_esri_grid_that_gdal_would_misread_is_refused(rows, reason, tmp_path):
    header = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n"
    (path := tmp_path / "dem.txt").write_text(f"{header}nan 2e1\n-3 4.5\n")
    assert pg.read_heightmap(path, fill_no_data=True).tolist() == [[-3, 20], [-3, 4.5]]
    path.write_text(header + rows, "utf-8")
    with pytest.raises(ValueError, match=reason):
        pg.read_heightmap(path)


def holed(path, how, hole):
    is_known = np.ones(LAND.shape, bool)
    is_known[hole] = False
    levels = (LAND * is_known).round().astype(np.uint16)
    if how == "alpha":
        bands = np.stack([levels, is_known * np.uint16(65535)])
        return write(path, bands, set_after={"colorinterp": [ColorInterp.gray, ColorInterp.alpha]})
    if how == "nan":
        return write(path, np.where(is_known, LAND, np.nan))
    return write(path, levels, **({"mask": is_known} if how == "mask" else {"nodata": 0}))


@pytest.mark.parametrize("how", ["value", "nan", "mask", "alpha"])
def test_a_small_void_is_filled_from_around_it_and_a_large_one_is_named(how, tmp_path):
    ground = metres(pg.import_heightmap(holed(tmp_path / "a.tif", how, np.s_[90:96, 50:58])))
    assert abs(ground - LAND).max() < np.ptp(LAND[89:97, 49:59]) / 2
    path = holed(tmp_path / "b.tif", how, np.s_[:100, :80])
    with pytest.raises(ValueError, match=r"no data in 8,000 of .*`fill_no_data`"):
        pg.import_heightmap(path)
    ground = metres(pg.import_heightmap(path, fill_no_data=True))
    np.testing.assert_allclose(ground[100:], LAND[100:], atol=0.6)
    np.testing.assert_allclose(ground[:100, :80], ground.min(), atol=0.01)


@pytest.mark.parametrize("name", ["a.tif", "a.asc", "N46E007.hgt", "a.zip"])
def test_a_cut_off_survey_is_named(name, tmp_path):
    if (path := tmp_path / name).suffix in (".tif", ".asc"):
        write(path, LAND, driver="GTiff" if name == "a.tif" else "AAIGrid")
    else:
        path.write_bytes(bytes(2 * 1201**2))
    for content in (path.read_bytes()[: path.stat().st_size * 2 // 3], b"some notes\n", b""):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=f"{name} is not a whole"):
            pg.import_heightmap(path)


def test_a_survey_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "a.asc"
    path.write_text("ncols 9000\nnrows 9000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n")
    with pytest.raises(ValueError, match="81,000,000 samples, but the limit"):
        pg.import_heightmap(path)
