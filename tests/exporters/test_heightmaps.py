"""The targets that hold a heightmap, and the faults that other tools' users have met."""

import json

import numpy as np
import pytest
from scipy.interpolate import CubicHermiteSpline
from scipy.ndimage import map_coordinates

import playground as pg
from tests.exporters.readers import (
    GROUND,
    east_south_up,
    files_in,
    manifest,
    objects,
    read_png,
    typed,
)

LONG = pg.Recipe(
    layout={"columns": 14, "rows": 9, "weights": {"lowland": 10}},
    terrain={"tile_size": 32, "amplitude": 1.6},
    supply={"placed": [[7, 4]]},
)
UNTOUCHED = pg.Recipe(water={"rivers": 0, "lakes": 0, "sea_level": 0}, towns={"count": 0})


def imported(heights, **changes):
    return pg.generate(pg.import_heightmap(heights, UNTOUCHED).with_changes(changes))


def ground_at(heights, points, extent):
    at = points[:, 1::-1] / extent[::-1] * (np.array(heights.shape) - 1)
    return map_coordinates(heights, at.T, order=1, output=float, mode="nearest")


def catmull_rom(heights, shape):
    """Resized with its corners in place, by SciPy's splines with Catmull and Rom's slopes."""
    resized = heights.astype(float)
    for axis, count in enumerate(shape):
        lines = np.moveaxis(resized, axis, 0)
        slopes = np.gradient(np.pad(lines, ((1, 1), (0, 0)), "edge"), axis=0)[1:-1]
        spline = CubicHermiteSpline(np.arange(len(lines)), lines, slopes)
        resized = np.moveaxis(spline(np.linspace(0, len(lines) - 1, count)), 0, axis)
    return resized.clip(heights.min(), heights.max())


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", GROUND)
def test_a_long_map_is_whole_and_undistorted_and_everything_stands_on_it(target, tmp_path):
    world = pg.generate(LONG)
    assert set(pg.export(world, target, tmp_path)) == files_in(tmp_path)
    heights, extent = GROUND[target](tmp_path), np.array(world.recipe.extent)
    assert world.heights.max() > 1
    # Two steps of a 16-bit file, whose range may be wider than the land's.
    expected = catmull_rom(world.heights * 80, heights.shape)
    np.testing.assert_allclose(heights, expected, atol=np.ptp(expected) / 2**15)
    assert list(manifest(tmp_path)["height_range"].values()) == pytest.approx(
        [heights.min(), heights.max()], abs=1e-3
    )
    if target == "unity":
        assert typed(tmp_path, "Terrain Size")[::2] == pytest.approx(extent)
    if target == "unreal":
        assert heights.shape == (505, 505)
        assert typed(tmp_path, "Scale")[:2] * 504 / 100 == pytest.approx(extent)

    kinds, places = objects(tmp_path)
    places = east_south_up(target, places, extent[1])
    np.testing.assert_allclose(places[:, 2], ground_at(heights, places, extent), atol=0.003)
    for kind in ("tree", "house", "ruin", "entrance", "start", "resource", "flag"):
        np.testing.assert_allclose(places[kinds == kind, :2], getattr(world, f"{kind}s"), atol=1e-3)
    rivers = json.loads((tmp_path / "features.json").read_text())["rivers"]
    first = east_south_up(target, np.array(rivers[0]["points"]), extent[1])
    np.testing.assert_allclose(first[:, :2], world.rivers[0].points, atol=1e-3)
    assert pg.Recipe.load(tmp_path / "recipe.json") == LONG


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", GROUND)
def test_houses_face_their_streets_in_each_engines_own_turning(target, tmp_path):
    world = pg.generate(LONG)
    pg.export(world, target, tmp_path)
    kinds, places = objects(tmp_path)
    turn = np.radians(places[kinds == "house", 3])
    forward = {"unity": (np.sin(turn), -np.cos(turn)), "godot": (-np.sin(turn), -np.cos(turn))}
    facing = np.transpose(forward.get(target, (np.cos(turn), np.sin(turn))))
    np.testing.assert_allclose(facing, np.vstack([town.facing for town in world.towns]), atol=1e-3)


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", GROUND)
def test_a_tree_on_a_north_west_peak_stays_on_it(target, tmp_path):
    rows, columns = np.indices((129, 257))
    wood = {"paint": "forest", "radius": 0.2, "path": [[3, 2]]}
    changes = {"forest": {"coverage": 0, "max_slope": 90, "strokes": [wood]}}
    world = imported(np.exp(-(np.hypot(rows - 32, columns - 48) ** 2) / 900), **changes)
    pg.export(world, target, tmp_path)
    heights, (kinds, places) = GROUND[target](tmp_path), objects(tmp_path)
    trees = east_south_up(target, places[kinds == "tree"], 512)
    peak = np.array(np.unravel_index(heights.argmax(), heights.shape)) / heights.shape
    assert peak == pytest.approx([1 / 4, 3 / 16], abs=0.01)
    assert ground_at(heights, trees, np.array([1024, 512])).min() > 0.97 * heights.max()


@pytest.mark.parametrize("target", ["unity", "godot", "data"])
def test_chunks_share_their_borders_and_one_height_range(target, tmp_path):
    rough = np.random.default_rng(0).random((129, 129))
    world = imported(rough * np.where(np.arange(129) < 50, 1, 0.02))
    pg.export(world, target, tmp_path, chunks=2)
    chunks = sorted(
        manifest(tmp_path)["chunks"],
        key=lambda each: (each["metres"]["south_of_corner"], each["metres"]["east_of_corner"]),
    )
    north_west, north_east, south_west, south_east = (
        GROUND[target](tmp_path, each["file"]) for each in chunks
    )
    assert north_west.shape == south_east.shape == (65, 65)
    assert (north_west[:, -1] == north_east[:, 0]).all()
    assert (north_west[-1] == south_west[0]).all()
    assert np.ptp(north_east) < 0.05 * np.ptp(north_west)


@pytest.mark.parametrize("target", GROUND)
def test_a_ramp_has_no_terraces(target, tmp_path):
    pg.export(imported(np.tile(np.arange(1025), (65, 1))), target, tmp_path)
    row = GROUND[target](tmp_path)[3]
    assert len(np.unique(row)) == len(row) == (1009 if target == "unreal" else 1025)


def test_a_heightmap_of_512_goes_to_unity_as_513(tmp_path):
    pg.export(imported(pg.diamond_square(513)[1:, 1:]), "unity", tmp_path)
    assert (tmp_path / "heights.raw").stat().st_size == 526_338


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", ["unity", "godot", "unreal"])
def test_weights_sum_to_one_and_alpha_is_only_ever_a_layer(target, tmp_path):
    def weights(world):
        pg.export(world, target, tmp_path, overwrite=True)
        names = [f"weight_{name}" for name in ("sand", "grass", "dry_grass", "rock", "snow")]
        return np.dstack(
            [
                read_png(tmp_path / f"{name}.png")[0]
                for name in (names if target == "unreal" else ["splat0", "splat1"])
            ]
        )

    world = pg.generate(LONG.with_changes({"biomes": []}))
    mixed, extent = weights(world), np.array(LONG.extent)
    assert (mixed.sum(axis=2) == 255).all()
    for layer in range(5):
        exported, own = (
            ground_at(each[..., layer], world.resources, extent)
            for each in (mixed / 255, world.cover)
        )
        assert abs(exported - own).mean() < 0.02
    beach = imported(
        np.zeros((33, 33)), **{"water.sea_level": 0.289, "cover.moisture": 0, "biomes": []}
    )
    assert (weights(beach)[..., :4] == (255, 0, 0, 0)).all()


@pytest.mark.parametrize("target", ["unity", "unreal", "godot"])
def test_a_biome_with_a_covers_name_is_a_layer_of_its_own(target, tmp_path):
    biomes = [{"name": name, "where": ["height > 30"]} for name in ("Snow", "snow 2", "dry_grass")]
    small = pg.Recipe(layout={"columns": 3, "rows": 3}, terrain={"tile_size": 16}, biomes=biomes)
    pg.export(pg.generate(small), target, tmp_path)
    assert manifest(tmp_path)["layers"][4:] == ["snow", "Snow 3", "snow 2", "dry_grass"]
    steps = " ".join((tmp_path / "README.txt").read_text().split())
    file = "weight_Snow_3.png" if target == "unreal" else "splat1 green"
    assert f"Snow 3 ({file})" in steps
    assert len({path.as_posix().casefold() for path in files_in(tmp_path)}) == len(
        files_in(tmp_path)
    )


def test_more_detail_is_the_same_land(tmp_path):
    world = pg.generate(LONG)
    pg.export(world, "godot", tmp_path, tile_size=64)
    finer = GROUND["godot"](tmp_path)
    assert finer.shape == (577, 897)
    expected = pg.generate(LONG.with_changes({"terrain.tile_size": 64})).heights
    np.testing.assert_allclose(finer, 80 * expected, atol=1e-4)
    # Finer gullies change it, but less than a slip of one fine sample in any direction would.
    own, *slipped = (
        abs(np.roll(finer, by, (0, 1))[2:-2:2, 2:-2:2] - 80 * world.heights[1:-1, 1:-1]).mean()
        for by in ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))
    )
    assert own < min(slipped)
    kinds, places = objects(tmp_path)
    np.testing.assert_allclose(places[kinds == "tree", ::2][:, :2], world.trees, atol=1e-3)


def test_the_data_bundle_has_every_layer(tmp_path):
    world = pg.generate(LONG.with_changes({"dungeon": {"locks": 2, "floors": 2}}))
    pg.export(world, "data", tmp_path)

    def table(name):
        return np.genfromtxt(tmp_path / f"{name}.csv", delimiter=",", names=True, dtype=None)

    with np.load(tmp_path / "world.npz") as arrays:
        assert all(
            (arrays[name] == getattr(world, name)).all() for name in ("heights", "water", "trees")
        )
    assert (table("tiles")["type"] == "lowland").sum() == (world.tiles == 4).sum()
    assert len(table("rivers")) == sum(len(river.points) for river in world.rivers)
    assert len(table("roads")) == sum(map(len, world.roads.lines))
    assert (table("rooms")["role"] == "boss").sum() == 6
    assert (table("links")["key_room"] >= 0).sum() == 12
    saved = json.loads((tmp_path / "dungeons.json").read_text())[1]
    assert saved["below"]["links"] == world.dungeons[1].below.links.tolist()
    assert read_png(tmp_path / "picture.png")[0].shape == (658, 1024, 4)
