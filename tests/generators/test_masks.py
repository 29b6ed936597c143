import numpy as np
import png
import pytest
import shapely
from PIL import Image

import playground as pg
from playground.core.rasterising import raise_under
from playground.core.shapes import strokes_along
from playground.recipe.links import from_link, to_fragment
from playground.recipe.sections import masks

BARE = pg.preset("stipple")


def write_png(path, samples, **options):
    rows, columns = samples.shape[:2]
    with path.open("wb") as file:
        png.Writer(columns, rows, **options).write(file, samples.reshape(rows, -1).tolist())


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize(
    ("bits", "planes"),
    [(1, 1), (2, 1), (4, 1), *((bits, planes) for bits in (8, 16) for planes in (1, 2, 3, 4))],
)
def test_png_of_any_depth_reads_in_full(tmp_path, bits, planes, interlace):
    samples = np.random.default_rng(bits).integers(0, 2**bits, (13, 29, planes))
    options = {"greyscale": planes < 3, "alpha": planes % 2 == 0, "bitdepth": bits}
    write_png(tmp_path / "маска 1.png", samples, interlace=interlace, gamma=0.45, **options)
    shades = samples / (2**bits - 1)
    grey = shades[..., 0] if planes < 3 else shades[..., :3] @ (0.299, 0.587, 0.114)
    mask = pg.read_mask(tmp_path / "маска 1.png")
    assert mask.dtype == np.float32
    np.testing.assert_allclose(
        mask, (1 - grey) * (shades[..., -1] if options["alpha"] else 1), atol=1e-6
    )


def test_palettes_and_colour_keys_can_be_transparent(tmp_path):
    palette = [(0, 0, 0, 0), (0, 0, 0, 255), (255, 255, 255, 255), (51, 51, 51, 255)]
    write_png(tmp_path / "palette.png", np.array([[0, 1, 2, 3]]), palette=palette, bitdepth=2)
    write_png(tmp_path / "key.png", np.array([[10, 0, 255, 51]]), greyscale=True, transparent=10)
    for name in ("palette.png", "key.png"):
        np.testing.assert_allclose(pg.read_mask(tmp_path / name), [[0, 1, 0, 0.8]], atol=1e-6)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.jpg", "L"),
        ("a.jpg", "RGB"),
        ("a.jpg", "CMYK"),
        ("a.bmp", "RGB"),
        ("a.bmp", "P"),
        ("a.bmp", "1"),
        ("a.tif", "L"),
        ("a.tif", "RGBA"),
        ("a.tif", "1"),
        ("a.tif", "CMYK"),
    ],
)
def test_other_formats_read_the_right_way_up_whatever_their_name(tmp_path, name, mode):
    expected = np.zeros((32, 48))
    expected[:16, :8] = 1
    Image.fromarray((255 - 255 * expected).astype(np.uint8)).convert(mode).save(tmp_path / name)
    np.testing.assert_allclose(pg.read_mask(tmp_path / name), expected, atol=0.02)
    np.testing.assert_allclose(
        pg.read_mask((tmp_path / name).rename(tmp_path / "a.png")), expected, atol=0.02
    )


def test_a_photo_taken_sideways_is_turned_upright(tmp_path):
    pixels = np.full((16, 32), 255, np.uint8)
    pixels[:, :16] = 0
    tags = Image.Exif()
    tags[0x0112] = 6
    Image.fromarray(pixels).save(tmp_path / "a.jpg", exif=tags)
    np.testing.assert_allclose(
        pg.read_mask(tmp_path / "a.jpg"), np.rot90(1 - pixels / 255, -1), atol=0.02
    )


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.bmp", "a.tif"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_cut_off_file_is_refused(tmp_path, name, kept):
    path = tmp_path / name
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 200), np.uint8)).save(path)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(ValueError, match=f"{name} is not a whole"):
        pg.read_mask(path)


def test_too_many_pixels_are_refused_before_decoding(tmp_path):
    Image.new("1", (9000, 9000)).save(tmp_path / "a.png")
    with pytest.raises(ValueError, match="limit is 70,000,000"):
        pg.read_mask(tmp_path / "a.png")


@pytest.mark.parametrize("method", ["maximal", "bridson"])
@pytest.mark.parametrize("invert", [False, True])
def test_a_grey_ramp_gives_a_monotone_density_and_transparency_none(tmp_path, method, invert):
    samples = np.dstack(np.broadcast_arrays(np.arange(256), [[255], [0]]))
    write_png(tmp_path / "ramp.png", samples, greyscale=True, alpha=True)
    forest = {
        "mask": pg.embed_mask(tmp_path / "ramp.png"),
        "invert_mask": invert,
        "radius": 3,
        "method": method,
    }
    recipe = BARE.with_changes({"forest": forest})
    x, y = pg.generate(from_link(to_fragment(recipe))).trees.T
    counts = np.histogram(x, 10, (0, 1024))[0][:: 1 if invert else -1]
    assert (np.diff(counts) > 0).all()
    assert counts / counts[-1] == pytest.approx(np.arange(0.5, 10) / 9.5, abs=0.05)
    assert y.max() < 512


def test_a_picture_keeps_its_resolution_unless_it_is_too_heavy_for_a_link():
    speck = np.zeros((3000, 2000))
    speck[1234, 567] = 1
    trees = pg.generate(BARE.with_changes({"forest.mask": pg.embed_mask(speck)})).trees
    assert (trees / 1024 * (2000, 3000)).astype(int).tolist() == [[567, 1234]]
    noise = pg.embed_mask(np.random.default_rng(0).random((1200, 1200)))
    assert masks.unpack(noise).shape == (600, 600, 2)


@pytest.mark.parametrize("text", ["/etc/hosts", "aGVsbG8=", BARE.forest.mask[:400]], ids=range(3))
def test_a_recipe_takes_nothing_but_a_packed_picture(text):
    with pytest.raises(pg.RecipeError, match=r"forest\.mask is .* embed_mask"):
        pg.Recipe(forest={"mask": text})


@pytest.mark.parametrize("seed", range(4))
def test_a_wide_stroke_takes_the_pixels_that_shapely_finds_in_it(seed):
    random, (y, x) = np.random.default_rng(seed), np.mgrid[:40, :60] + 0.5
    for ends in random.uniform(-20, 80, (60, 2, 2)):
        ends[1] = np.where(random.random(2) < 0.2, ends[0], ends[1])
        half_width, field = random.uniform(0.2, 25), np.zeros((40, 60), np.float32)
        raise_under(field, strokes_along([ends], half_width), (0, 0, 1, 0.7), 0.5)
        distances = shapely.distance(shapely.LineString(ends), shapely.points(x, 0.7 * y))
        np.testing.assert_array_equal(field, 0.5 * (distances < half_width))


@pytest.mark.parametrize("paint", ["forest", "clearing"])
def test_the_eraser_brings_the_natural_woods_back(paint):
    stroke = {"radius": 1.5, "path": [[3, 11], [9, 10.5]]}
    natural, painted, erased = (
        pg.generate(
            pg.Recipe(forest={"strokes": [stroke | {"paint": each} for each in paints]})
        ).trees
        for paints in ([], [paint], [paint, "erase"])
    )
    assert len(painted) != len(natural)
    np.testing.assert_array_equal(erased, natural)
