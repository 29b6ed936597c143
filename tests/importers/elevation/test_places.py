"""A survey's units, its planet, and the climate of the place."""

import numpy as np
import pytest
from rasterio.transform import Affine
from rasterio.warp import transform

import playground as pg
from playground.app.panels.import_dialog import ImportDialog
from playground.app.state.connection import Connection
from playground.generators.terrain.cover import COVERS
from tests.importers.elevation.surveyed import hills, metres, write

LAND = hills(shape=(65, 65))
SNOW = [each.name for each in COVERS].index("snow")


def span_of(recipe):
    return np.multiply([recipe.heightmap.lowest, recipe.heightmap.highest], recipe.scale.height)


def in_unit(path, name, size=1, **profile):
    return write(path, LAND / size, set_after={"units": [name]}, **profile)


def local(name, size):
    return f'LOCAL_CS["site",UNIT["{name}",{size}],AXIS["X",EAST],AXIS["Y",NORTH]]'


def at(latitude, step=0.001, crs="EPSG:4326", samples=65):
    return {"crs": crs, "transform": Affine(step, 0, 8, 0, -step, latitude + step * samples / 2)}


@pytest.mark.parametrize(
    ("size", "names"),
    [
        (0.001, ["mm", "Millimeters"]),
        (0.01, ["cm", "centimetre"]),
        (0.1, ["dm", "decimetres", "décimètre"]),
        (
            1,
            [
                "m",
                "Meter",
                "mètre",
                "Me\u0300tres",
                "metres above sea level",
                "m a.s.l.",
                "unknown",
            ],
        ),
        (1000, ["km", "kilometre"]),
        (0.3048, ["ft", "Feet", "international foot"]),
        (1200 / 3937, ["US survey foot", "Foot_US", "us-ft", "ftUS"]),
        (1.8288, ["fathoms"]),
    ],
    ids=str,
)
def test_heights_are_read_in_the_unit_that_they_name(size, names, tmp_path):
    for name in names:
        recipe = pg.import_heightmap(in_unit(tmp_path / "a.tif", name, size))
        np.testing.assert_allclose(span_of(recipe), (200, 2000), rtol=5e-7, err_msg=name)


@pytest.mark.parametrize(("code", "size"), [(6360, 1200 / 3937), (5754, 0.3048007491)])
def test_or_in_that_of_their_datum(code, size, tmp_path):
    path = write(tmp_path / "a.tif", LAND / size, crs=f"EPSG:32632+{code}")
    recipe = pg.import_heightmap(path)
    np.testing.assert_allclose(span_of(recipe), (200, 2000), rtol=5e-7)
    assert recipe.extent == (1920, 1920)


@pytest.mark.parametrize("name", ["metric mile", "mGal", "furlong", "m/s"])
def test_an_unknown_unit_of_height_needs_the_scale(name, tmp_path):
    path = in_unit(tmp_path / "a.tif", name)
    for partial in ({}, {"highest": 90}, {"metres_wide": 500}):
        with pytest.raises(ValueError, match=f"200 to 2000 in “{name}”.*`lowest` and `highest`"):
            pg.import_heightmap(path, **partial)
    np.testing.assert_allclose(span_of(pg.import_heightmap(path, lowest=5, highest=90)), (5, 90))
    np.testing.assert_array_equal(pg.read_heightmap(path), LAND)


@pytest.mark.parametrize("driver", ["GTiff", "AAIGrid"])
@pytest.mark.parametrize(("name", "size"), [("foot", 0.3048), ("Furlong", 201.168)])
def test_a_local_grid_is_read_in_its_own_unit(name, size, driver, tmp_path):
    path = tmp_path / ("a.tif" if driver == "GTiff" else "a.asc")
    grid = {"crs": local(name, size), "transform": Affine(30 / size, 0, 900, 0, -30 / size, 900)}
    with pytest.warns(UserWarning, match="heights are taken to be in its map's unit"):
        recipe = pg.import_heightmap(write(path, LAND / size, driver=driver, **grid))
    np.testing.assert_allclose(recipe.extent, 1920, rtol=1e-6)
    np.testing.assert_allclose(span_of(recipe), (200, 2000), rtol=1e-6)


def test_the_dialog_asks_for_the_scale_of_a_grid_in_an_unknown_unit(tmp_path):
    path = write(tmp_path / "a.asc", LAND, driver="AAIGrid", crs=local("pace", 1))
    with pytest.raises(ValueError, match=r"grid is in “pace”.*`metres_wide`.*`lowest`"):
        pg.import_heightmap(path)
    scale = {"metres_wide": 800, "lowest": 0, "highest": 90}
    assert pg.import_heightmap(path, **scale).extent == (800, 800)

    path, sent = in_unit(tmp_path / "a.tif", "pace"), []
    transport = type("Transport", (), {"deliver": staticmethod(sent.append)})
    dialog = ImportDialog(Connection(transport), path.name, path.read_bytes())
    form = dict.fromkeys(["width", "depth", "flip", "encoding", "shore", *scale])
    form |= {"byte_order": "little", "fill_no_data": False, "smooth_terraces": False}
    with pytest.raises(ValueError, match="pace"):
        dialog.preview(form, pg.Recipe())
    assert sent[-1]["layers"]["import-form"]["asked"] == ["lowest", "highest"]
    assert dialog.imported(form | scale, pg.Recipe()) == pg.import_heightmap(path, **scale)


@pytest.mark.parametrize(
    ("crs", "shape", "degrees"),
    [
        ("ESRI:104903", "+R=1737400", 1),
        ("ESRI:104905", "+a=3396190 +b=3376200", 1),
        ("IAU_2015:49900", "+R=3396190", 1),
        ("EPSG:4807", "+ellps=clrk80ign", 0.9),
    ],
    ids=["Moon", "Mars", "Mars as a sphere", "grads"],
)
def test_angles_are_measured_on_the_grids_own_ellipsoid(crs, shape, degrees, tmp_path):
    recipe = pg.import_heightmap(write(tmp_path / "a.tif", LAND, **at(40, crs=crs)))
    middle, half = 40 * degrees, 0.032 * degrees
    ends = [-half, half, 0, 0], [middle, middle, middle - half, middle + half]
    x, y = transform(f"+proj=longlat {shape}", f"+proj=aeqd +lat_0={middle} {shape}", *ends)
    np.testing.assert_allclose(recipe.extent, (x[1] - x[0], y[3] - y[2]), rtol=0.004)
    assert recipe.climate.latitude == middle


def test_so_is_a_projection_of_another_world(tmp_path):
    north = 1_737_400 * np.pi / 3
    grid = {"crs": "+proj=eqc +R=1737400", "transform": Affine(100, 0, 0, 0, -100, north + 3250)}
    recipe = pg.import_heightmap(write(tmp_path / "a.tif", LAND, **grid))
    np.testing.assert_allclose(recipe.extent, (3200, 6400), rtol=0.001)
    assert recipe.climate.latitude == 60


def test_a_place_gets_its_own_latitudes_and_the_next_import_does_not(tmp_path):
    own = pg.Recipe(climate={"latitude": 24, "span": 10})
    south = pg.import_heightmap(write(tmp_path / "a.tif", LAND, **at(-33.5, step=0.01)), own)
    assert (south.climate.latitude, south.climate.span) == (-33.5, 0.64)
    alps = pg.import_heightmap(write(tmp_path / "b.tif", LAND), south)
    assert (alps.climate.latitude, alps.climate.span) == (46.04, 0.02)
    nowhere = write(tmp_path / "c.tif", LAND, crs=local("metre", 1))
    for source in (LAND, nowhere):
        climate = pg.import_heightmap(source, south).climate
        assert (climate.latitude, climate.span) == (24, 10)


@pytest.mark.parametrize(
    ("latitude", "biome"), [(27, "desert"), (65, "tundra"), (79, "ice"), (-78, "ice")]
)
def test_a_harsh_place_keeps_its_look_and_has_starts_and_towns(latitude, biome, tmp_path):
    step = Affine(0.0006 / np.cos(np.radians(latitude)), 0, 15, 0, -0.0006, latitude)
    path = write(tmp_path / "a.tif", hills(1, 200, (65, 65)), crs="EPSG:4326", transform=step)
    world = pg.generate(recipe := pg.import_heightmap(path))
    assert world.tile_table().biome.mode()[0] == biome
    assert world.movement.habitable.mean() > 0.5
    assert (recipe.towns.field_reach > 0) == (biome == "desert")
    assert (len(world.starts), len(world.pipeline.surface.outlines)) == (
        recipe.players.count,
        recipe.towns.count,
    )


def test_the_next_import_closes_the_biomes_that_a_harsh_place_opened(tmp_path):
    def closed(recipe):
        return {biome.name for biome in recipe.biomes if not biome.habitable}

    alps, usual = write(tmp_path / "alps.tif", LAND), closed(pg.Recipe())
    north = write(tmp_path / "north.tif", LAND, **at(79))
    assert closed(pg.import_heightmap(alps)) == usual
    cold = pg.Recipe.from_json(pg.import_heightmap(north).to_json())
    assert closed(cold) == usual - {"ice", "tundra"}
    assert pg.import_heightmap(alps, cold) == pg.import_heightmap(alps)
    assert pg.import_heightmap(LAND, cold) == pg.import_heightmap(LAND)
    edited = cold.with_changes({"biomes": [each for each in cold.biomes if each.name != "ice"]})
    assert closed(pg.import_heightmap(LAND, edited)) == usual - {"ice"}
    arctic = pg.preset("arctic")
    assert pg.import_heightmap(alps, pg.import_heightmap(north, arctic)).biomes == arctic.biomes


def test_the_latitude_moves_the_snow_line_once_and_leaves_it_as_cold(tmp_path):
    ramp = np.tile(np.linspace(10, 6000, 257, dtype=np.float32), (257, 1))
    below_the_line = []
    for latitude, line in [(0, 4900), (-46, 2900), (62, 1500)]:
        path = write(tmp_path / "a.tif", ramp, **at(latitude, 0.003, samples=257))
        world = pg.generate(recipe := pg.import_heightmap(path))
        bare = (world.cover[..., SNOW] < 0.5).mean()
        below_the_line.append(line - np.quantile(metres(recipe), bare))
        at_the_line = abs(world.field("height") - line) < 50
        assert np.median(world.temperature[at_the_line]) == pytest.approx(-3, abs=1.5)
    # Snow lies lower on so gentle a slope, and the edge of it fades over this many metres.
    assert np.ptp(below_the_line) < 0.05 * recipe.scale.height


def test_a_whole_planet_has_no_snow_on_its_temperate_lowlands(tmp_path):
    heights = np.full((91, 181), 200, np.float32)
    heights[45, 90] = 5800
    globe = {"crs": "EPSG:4326", "transform": Affine(2, 0, -181, 0, -2, 91)}
    with pytest.warns(UserWarning, match="scaled down"):
        recipe = pg.import_heightmap(write(tmp_path / "a.tif", heights, **globe))
    assert (recipe.climate.latitude, recipe.climate.span) == (0, 180)
    snow = pg.generate(recipe).cover[..., SNOW].mean(axis=1)
    latitudes = abs(np.linspace(90, -90, len(snow)))
    assert snow[latitudes < 52].max() < 0.1
    assert snow[latitudes > 75].min() > 0.9
