"""Pictures that say nothing of their size."""

import numpy as np
import pytest
from PIL import Image
from rasterio.env import GDALVersion

import playground as pg
from tests.importers.elevation.surveyed import hills, metres, sea_share, write

LAND = hills(-120, 1800)
CODES = {"terrarium": (LAND + 32768) * 256, "terrain-rgb": (LAND + 10_000) * 10}


def save(path, pixels):
    Image.fromarray(pixels).save(path, lossless=True)
    return path


@pytest.mark.parametrize("name", ["tile.png", "tile.webp"])
@pytest.mark.parametrize("encoding", CODES)
def test_a_colour_code_is_read_once_it_is_named(encoding, name, tmp_path):
    code = CODES[encoding].round().astype(int)
    path = save(tmp_path / name, np.dstack([code >> 16, code >> 8, code]).astype(np.uint8))
    with pytest.raises(ValueError, match=r"in colour.*terrarium.*terrain-rgb.*grey"):
        pg.read_heightmap(path)
    np.testing.assert_allclose(pg.read_heightmap(path, encoding=encoding), LAND, atol=0.06)
    recipe = pg.import_heightmap(path, encoding=encoding, metres_wide=5000)
    np.testing.assert_allclose(metres(recipe), LAND, atol=0.06)
    assert recipe.extent == (5000, 5000)
    brightness = np.array(Image.open(path).convert("L")) / 255
    np.testing.assert_allclose(pg.read_heightmap(path, encoding="grey"), brightness, atol=0.003)
    with pytest.warns(UserWarning, match="does not say how wide"):
        pg.import_heightmap(path, encoding=encoding)


def test_a_grey_picture_with_a_small_coloured_mark_is_still_grey(tmp_path):
    pixels = np.dstack([hills(0, 255).astype(np.uint8)] * 3)
    pixels[:4, :8] = 255, 0, 0
    heights = pg.read_heightmap(save(tmp_path / "a.jpg", pixels))
    np.testing.assert_allclose(heights[32:], pixels[32:, :, 0] / 255, atol=0.06)


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "LA"])
def test_a_plain_tiff_is_read_as_it_looks(mode, tmp_path):
    Image.fromarray(hills(0, 255).astype(np.uint8)).convert(mode).save(path := tmp_path / "a.tif")
    expected = np.array(Image.open(path).convert("L")) / 255
    # The GDAL that older Macs get reads Pillow's palettes one level too dark.
    levels_off = mode == "P" and not GDALVersion.runtime().at_least("3.10")
    np.testing.assert_allclose(pg.read_heightmap(path), expected, atol=levels_off / 255 + 1e-6)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize("profile", [{"photometric": "miniswhite"}, {"nbits": 4}], ids=str)
def test_so_is_one_that_is_inverted_or_shallow(profile, tmp_path):
    levels = hills(0, 15).astype(np.uint8)
    path = write(tmp_path / "a.tif", levels, crs=None, transform=None, **profile)
    expected = np.array(Image.open(path).convert("L")) / 255
    np.testing.assert_allclose(pg.read_heightmap(path), expected, atol=1e-6)


def test_the_user_gives_the_scale_and_the_shore(tmp_path):
    path = save(tmp_path / "a.png", hills(0, 65535, (129, 257)).round().astype(np.uint16))
    truth = hills(-50, 700, (129, 257))
    recipe = pg.import_heightmap(path, metres_wide=3200, lowest=-50, highest=700, shore=250)
    assert recipe.extent == (3200, 1600)
    bare = recipe.with_changes({"water": {"rivers": 0, "lakes": 0}, "towns.levelling": 0})
    np.testing.assert_allclose(metres(bare), truth, atol=0.02)
    assert sea_share(bare) == pytest.approx((truth < 250).mean(), abs=0.001)
    with pytest.raises(ValueError, match="`lowest` is 9 m, which is above `highest`"):
        pg.import_heightmap(path, lowest=9, highest=3)
    with pytest.raises(ValueError, match="metres_wide"):
        pg.import_heightmap(path, metres_wide=0)


def test_terraces_are_named_and_smoothing_brings_back_the_slopes(tmp_path):
    y, x = np.mgrid[:513, :513] / 512
    truth = np.sin(3 * x) * np.cos(2 * y) + 0.3 * np.sin(7 * x * y)
    truth = 100 * (truth - truth.min()) / np.ptp(truth)
    path = save(tmp_path / "a.png", truth.round().astype(np.uint8))
    bare = pg.Recipe(water={"rivers": 0, "lakes": 0}, towns={"levelling": 0})
    with pytest.warns(UserWarning, match="terraces"):
        stepped = metres(pg.import_heightmap(path, bare, lowest=0, highest=100))
    smooth = metres(pg.import_heightmap(path, bare, lowest=0, highest=100, smooth_terraces=True))
    before, after = (abs(np.diff(each - truth)).mean() for each in (stepped, smooth))
    assert after < before / 10
    assert abs(smooth - truth).max() < 1.5
