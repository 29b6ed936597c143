import struct
import zlib

import numpy as np
import OpenEXR
import png
import pytest
from PIL import Image, ImageOps

import playground as pg
from playground.core.images import encode_floats, read_grey_and_alpha
from tests.importers.elevation.surveyed import write

LEVELS = np.random.default_rng(0).integers(0, 65536, (24, 40)).astype(np.uint16)
METRES = (LEVELS / 20 - 400).astype(np.float32)
BYTES, HALVES = (LEVELS >> 8).astype(np.uint8), METRES.astype(np.float16)


def write_png(path, levels, mode):
    planes = len(mode.partition(";")[0])
    png.from_array(levels.repeat(planes, axis=1).tolist(), mode).save(str(path))


def write_exr(path, channels):
    OpenEXR.File({"type": OpenEXR.scanlineimage}, channels).write(str(path))


WRITERS = {
    "grey.png": (lambda path: write_png(path, LEVELS, "L;16"), LEVELS / 65535),
    "colour.png": (lambda path: write_png(path, LEVELS, "RGB;16"), LEVELS / 65535),
    "alpha.png": (lambda path: write_png(path, LEVELS, "LA;16"), LEVELS / 65535),
    "shallow.PNG": (lambda path: write_png(path, LEVELS >> 8, "L;8"), (LEVELS >> 8) / 255),
    "whole.tif": (lambda path: Image.fromarray(LEVELS).save(path), LEVELS / 65535),
    "float.tiff": (lambda path: Image.fromarray(METRES).save(path, compression="tiff_lzw"), METRES),
    "grey.exr": (lambda path: write_exr(path, {"Y": METRES}), METRES),
    "red.exr": (
        lambda path: write_exr(path, {"R": METRES, "G": 0 * METRES, "B": 0 * METRES}),
        METRES,
    ),
    "depth.exr": (lambda path: write_exr(path, {"Z": METRES}), METRES),
    "half.exr": (lambda path: write_exr(path, {"Y": HALVES, "A": 0 * HALVES + 1}), HALVES),
    "layers.exr": (
        lambda path: write_exr(
            path, {f"View.Combined.{each}": METRES for each in "RGB"} | {"View.Depth.Z": -METRES}
        ),
        METRES,
    ),
    "高さ.exr": (lambda path: path.write_bytes(encode_floats(METRES, "exr", 3)), METRES),
    "grey.pgm": (lambda path: Image.fromarray(LEVELS).save(path), LEVELS / 65535),
    "grey.webp": (lambda path: Image.fromarray(BYTES).save(path, lossless=True), BYTES / 255),
    "float.npy": (lambda path: np.save(path, np.asfortranarray(METRES, ">f8")), METRES),
    "signed.npy": (lambda path: np.save(path, (LEVELS - 32768).astype(np.int16)), LEVELS / 65535),
    "höhe.r16": (lambda path: LEVELS[:, :24].astype("<u2").tofile(path), LEVELS[:, :24] / 65535),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_level_is_kept_through_the_file_and_the_recipe(name, tmp_path):
    write, expected = WRITERS[name]
    write(tmp_path / name)
    heights = pg.read_heightmap(tmp_path / name)
    assert heights.dtype == np.float32
    np.testing.assert_array_equal(heights, expected.astype(np.float32))
    pg.import_heightmap(tmp_path / name).save(tmp_path / "map.json")
    assert pg.Recipe.load(tmp_path / "map.json") == pg.import_heightmap(heights)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif", "big.tif", "motorola.tif"])
def test_a_picture_is_read_the_way_up_that_it_says(name, tmp_path):
    levels = LEVELS.astype(">u2") if name == "motorola.tif" else BYTES
    for orientation in range(1, 9):
        (exif := Image.Exif())[274] = orientation
        options = {"quality": 100, "lossless": True, "big_tiff": name == "big.tif"}
        Image.fromarray(levels).save(path := tmp_path / name, exif=exif, **options)
        (plain := Image.fromarray(BYTES)).getexif()[274] = orientation
        expected = np.array(ImageOps.exif_transpose(plain)) / 255
        np.testing.assert_allclose(pg.read_heightmap(path), expected, atol=0.01)
        np.testing.assert_allclose(1 - pg.read_mask(path), expected, atol=0.01)


def test_voids_turn_with_the_picture_and_a_survey_goes_by_its_coordinates(tmp_path):
    (holed := METRES.copy())[0, 0] = -500
    tags = {274: 3, 42113: "-500"}
    Image.fromarray(holed).save(path := tmp_path / "a.tif", tiffinfo=tags)
    heights = pg.read_heightmap(path, fill_no_data=True)
    assert (heights[0, 0], heights[-1, -1]) == (METRES[-1, -1], METRES.min())
    located = {274: 3, 33550: (30.0, 30.0, 0.0), 33922: (0.0, 0.0, 0.0, 500.0, 900.0, 0.0)}
    Image.fromarray(METRES).save(path, tiffinfo=located)
    np.testing.assert_array_equal(pg.read_heightmap(path), METRES)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_deep_ink_is_read_as_it_looks(tmp_path):
    inks = np.stack([0 * LEVELS] * 3 + [65535 - LEVELS])
    write(path := tmp_path / "a.tif", inks, photometric="cmyk", crs=None, transform=None)
    np.testing.assert_allclose(pg.read_heightmap(path), LEVELS / 65535, atol=1e-6)


@pytest.mark.parametrize(("bits", "key"), [(1, 1), (4, 9), (16, 700), (16, (700, 700, 700))])
def test_a_colour_key_is_transparent_and_a_file_beside_changes_nothing(bits, key, tmp_path):
    level = np.max(key)
    row = np.repeat([0, level], np.size(key)).tolist()
    with (path := tmp_path / "a.png").open("wb") as file:
        png.Writer(2, 1, greyscale=np.size(key) == 1, bitdepth=bits, transparent=key).write(
            file, [row]
        )
    band = '<PAMRasterBand band="1"><NoDataValue>0</NoDataValue></PAMRasterBand>'
    (tmp_path / "a.png.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
    assert read_grey_and_alpha(path)[1].tolist() == [[1, 0]]


def test_what_a_raw_cannot_say_is_an_option(tmp_path):
    LEVELS[::-1].astype(">u2").tofile(path := tmp_path / "land.raw")
    with pytest.raises(ValueError, match="1,920 bytes, which is not a square of 16-bit"):
        pg.read_heightmap(path)
    np.testing.assert_allclose(
        pg.read_heightmap(path, width=40, byte_order="big", flip=True), LEVELS / 65535, atol=1e-7
    )
    assert pg.read_heightmap(path, width=48, depth=8).shape == (40, 48)
    with pytest.raises(ValueError, match="whole rows of 7"):
        pg.read_heightmap(path, width=7)


@pytest.mark.parametrize(
    ("mark", "tags"), [(np.nan, {}), (-9999, {}), (-3.4e38, {}), (-500, {42113: "-500"})]
)
def test_cells_with_no_data_are_named_or_filled(mark, tags, tmp_path):
    holed = METRES.copy()
    holed[:2, :3] = mark
    Image.fromarray(holed).save(path := tmp_path / "dem.tif", tiffinfo=tags)
    with pytest.raises(ValueError, match="no data in 6 of its 960 cells"):
        pg.read_heightmap(path)
    holed[:2, :3] = np.inf
    holed[:2, :3] = holed.min()
    np.testing.assert_array_equal(pg.read_heightmap(path, fill_no_data=True), holed)


@pytest.mark.parametrize("name", ["grey.png", "whole.tif", "grey.exr", "float.npy", "höhe.r16"])
def test_a_cut_off_file_or_the_wrong_kind_is_named(name, tmp_path):
    WRITERS[name][0](path := tmp_path / name)
    for content in (path.read_bytes()[: path.stat().st_size * 2 // 3], b"some notes\n", b""):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=f"{name}(?!.*previous exception)"):
            pg.read_heightmap(path)


def test_the_size_is_checked_before_decoding(tmp_path):
    write_png(path := tmp_path / "huge.png", LEVELS, "L;16")
    content = bytearray(path.read_bytes())
    content[16:24] = struct.pack(">II", 9000, 9000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    path.write_bytes(content + bytes(500_000))
    with pytest.raises(ValueError, match="81,000,000 pixels, but the limit"):
        pg.read_heightmap(path)


@pytest.mark.parametrize(
    "shape", [(257, 257), (512, 512), (700, 1000), (129, 1025), (333, 77), (2, 2)]
)
def test_imported_land_keeps_its_proportions_and_its_detail(shape):
    recipe = pg.import_heightmap(np.zeros(shape))
    width, height = recipe.extent
    assert width / height == pytest.approx((shape[1] - 1) / (shape[0] - 1), rel=0.004)
    assert (np.array(pg.generate(recipe).heights.shape) >= shape).all()


def test_everything_runs_on_imported_land():
    land = pg.diamond_square(513, seed=5, roughness=0.48)
    recipe = pg.import_heightmap(land).with_changes({"heightmap.highest": 0.6})
    world = pg.generate(recipe)
    assert min(map(len, (world.rivers, world.trees, world.houses, world.starts))) > 1
    bare = {"water": {"rivers": 0, "lakes": 0}, "towns.levelling": 0}
    expected = 0.29 + 0.31 * (land - land.min()) / np.ptp(land)
    np.testing.assert_allclose(pg.generate(recipe.with_changes(bare)).heights, expected, atol=1e-6)
    joined = pg.generate(
        recipe.with_changes({**bare, "layout.wrap": True, "smoothing.range": 4})
    ).heights
    assert (
        abs(joined[:, 1] - joined[:, -2]).max() < 0.1 * abs(expected[:, 1] - expected[:, -2]).max()
    )


def test_a_damaged_heightmap_in_a_recipe_is_refused():
    data = pg.import_heightmap(METRES).heightmap.data
    for damaged in (data[:-8], data[:40] + "A" * 8 + data[48:], "////" + data[4:], "?"):
        with pytest.raises(pg.RecipeError, match=r"heightmap\.data"):
            pg.Recipe(heightmap={"data": damaged})
    with pytest.raises(pg.RecipeError, match="needs a heightmap"):
        pg.Recipe(terrain={"method": "imported"})


@pytest.mark.parametrize(("kind", "name"), [("JPEG", "a.png"), ("TIFF", "a.png"), ("PNG", "a.tif")])
def test_a_picture_with_the_wrong_ending_is_read_by_what_it_holds(kind, name, tmp_path):
    Image.new("L", (8, 8), 51).save(tmp_path / name, kind)
    assert pg.read_heightmap(tmp_path / name) == pytest.approx(0.2)
