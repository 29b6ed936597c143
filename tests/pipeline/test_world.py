import io
from itertools import starmap

import numpy as np
import png
import pytest
from scipy.ndimage import map_coordinates
from scipy.spatial.distance import cdist

import playground as pg
from playground.recipe.errors import of_first_item
from playground.recipe.model import parameters
from tests.changes import ITEMS, another_value
from tests.digests import analyses, digest, layers, world_digest
from tests.measures import min_spacing

# Maps that are cut from endless land have tests of their own.
METHODS = [each for each in parameters()["terrain.method"].choices if each != "endless"]
LAND = pg.import_heightmap(pg.diamond_square(65, seed=3)).heightmap.data
SMALL = pg.Recipe(
    layout={"columns": 12, "rows": 9},
    terrain={"tile_size": 32},
    heightmap={"data": LAND, "highest": 0.6},
)
ANALYSED = ("travel.", "players.", "supply.", "sight.")
PLAY = (*ANALYSED, "skirmish.", "layout.by_tile")
EARLY_LAYERS = "tiles", "temperature", "biomes", "heights"
# These read only the finished land, so one method is enough for them.
PLACED = ("forest.", "towns.", "ruins.", "dungeon.", "entrances.")


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_a_parameter_changes_the_map_if_and_only_if_it_is_shown(method):
    even = dict.fromkeys(dict(SMALL.layout.weights), 20)
    recipe = SMALL.with_changes(
        {
            "terrain.method": method,
            "water.lakes": 0.9,
            "cover.snow_line": 0.5,
            "towns.radius": 30,
            "towns.count": 1,
            "towns.drawn": [[[5, 4], [6, 4], [5.5, 5]], [[6.5, 4], [7.5, 4], [7, 5]]],
            "dungeon.rooms": 40,
            "entrances.count": 1,
            "layout.weights": even,
            "forest.max_slope": 12,
            "forest.largest_crown": 1,
        }
    )
    world = pg.generate(recipe)
    before = world_digest(world)
    for path, parameter in parameters().items():
        if path.startswith((*PLAY, "name", "art.")) or (
            path.startswith(PLACED) and method != "blended"
        ):
            continue
        if (method, path) == ("classic", "layout.grid") or path == "arena.style":
            continue  # Hexes are refused there, as is an arena on so small a map, with the reason.
        other = pg.generate(recipe.with_changes({path: another_value(parameter, recipe)}))
        # Most change an early layer, and then the later ones need not be made.
        early = ((getattr(other, name), getattr(world, name)) for name in EARLY_LAYERS)
        differs = not all(starmap(np.array_equal, early)) or world_digest(other) != before
        assert differs == parameter.applies_to(recipe), path


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", [path for path in parameters() if path.startswith(ANALYSED)])
def test_a_parameter_of_play_changes_an_analysis_and_not_the_map(path):
    # Two players who are found by the estimate need no matches.
    players = {"count": 3 if path == "players.teams" else 2, "search": "estimate"}
    recipe = pg.Recipe(players=players, terrain={"tile_size": 16})
    if path == "players.spread":
        recipe = recipe.with_changes({"layout.pattern": "archipelago", "entrances.count": 0})
    value = 3 if path == "travel.chokepoint_width" else another_value(parameters()[path], recipe)
    before, changed = pg.generate(recipe), recipe.with_changes({path: value})
    digests = [digest(*analyses(world).values()) for world in (before, pg.generate(changed))]
    assert digests[0] != digests[1]
    assert world_digest(before) == world_digest(pg.generate(changed))


@pytest.mark.slow
def test_every_field_of_a_biome_or_prop_shows_and_leaves_nothing_stale():
    def everything(world):
        table = world.tile_table().to_csv() + str(list(world.props))
        return digest(*analyses(world).values(), world.picture(200)), world_digest(world), table

    fields = {each.path for whole in parameters().values() for each in whole.item_members}
    # A layer must be small before it can be made of entrances, which test_relations does.
    assert {*map(of_first_item, ITEMS), "props.0.is_entrance"} == {
        path for path in fields if path.startswith(("biomes", "props"))
    }
    recipe = SMALL.with_changes({"terrain.tile_size": 16, "players.search": "estimate"})
    before = everything(pg.generate(recipe))
    for path, value in ITEMS.items():
        changed = recipe.with_changes({path: value})
        after = everything(pg.generate(changed))
        assert after != before, path
        assert after == everything(pg.World(changed, memory={})), path


@pytest.mark.exhaustive
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"smoothing.range": 3, "erosion.strength": 1, "layout.wrap": True},
        {"layout.symmetry": "rotational", "terrain.roughness": 0.7, "water.lakes": 0.9},
    ],
    ids=["plain", "smoothed and wrapped", "symmetric and rough"],
)
def test_detail_moves_nothing_and_floods_nothing(method, changes):
    search = "estimate" if changes else "matches"
    recipe = SMALL.with_changes({"terrain.method": method, "players.search": search, **changes})
    # Each has a memory of its own, or they would agree by sharing their stages.
    worlds = [
        pg.World(recipe.with_changes({"terrain.tile_size": size}), memory={})
        for size in (64, 16, 32, 128 if changes else 256)
    ]
    for world in worlds[1:]:
        for name in ("tiles", "trees", "houses", "ruins", "entrances", "starts", "flags"):
            np.testing.assert_array_equal(getattr(world, name), getattr(worlds[0], name), name)
        np.testing.assert_equal(world.props, worlds[0].props)
        points = np.vstack([world.trees, world.houses, *world.props.values()])
        assert not world.water[tuple((points / world.spacing).round().astype(int).T[::-1])].any()
        step = world.recipe.terrain.tile_size // 16
        assert np.median(abs(world.heights[::step, ::step] - worlds[0].heights[::4, ::4])) < 1e-3


@pytest.mark.parametrize(
    ("section", "moved"),
    [
        ("forest", {"trees", "species", "sizes", "props"}),
        ("entrances", {"entrances"}),
        ("dungeon", {"dungeon", "furniture"}),
    ],
)
def test_a_layer_rerolls_alone(section, moved):
    # With room at its door, an entrance would make way for the new trees.
    recipe = SMALL.with_changes({"entrances.room": 0})
    before = layers(pg.generate(recipe))
    after = layers(pg.generate(recipe.with_changes({f"{section}.seed_offset": 1})))
    assert {
        name.split()[0] for name in before if not np.array_equal(before[name], after[name])
    } == moved


@pytest.mark.exhaustive
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(5))
def test_trees_and_entrances_stand_on_fit_ground(method, seed):
    changes = {"terrain.roughness": 0.4 + seed / 10, "forest.radius": 4, "forest.max_slope": 15}
    world = pg.generate(SMALL.with_changes({"seed": seed, "terrain.method": method, **changes}))
    assert len(world.trees) > 20
    assert min_spacing(world.trees) >= 4
    assert len(world.entrances) == len(world.dungeons) == 3
    for points in (world.trees, world.entrances):
        samples = (points / world.spacing).T[::-1]
        ground = map_coordinates(world.heights, samples, order=1, output=float)
        np.testing.assert_allclose(world.elevation(points), ground * world.height_scale)
        assert (ground > world.recipe.water.sea_level).all()
        assert not world.water[tuple(samples.round().astype(int))].any()

    # The slope of a working cell is that of the plane through its corners.
    corners = world.ground.heights.astype(float) * world.height_scale
    column, row = (world.trees // 4).astype(int).T
    four = np.array([corners[row + y, column + x] for y, x in np.ndindex(2, 2)])
    plane = np.linalg.lstsq([[4 * x, 4 * y, 1] for y, x in np.ndindex(2, 2)], four)[0]
    assert 13 < np.degrees(np.arctan(np.hypot(*plane[:2]))).max() <= 15.001


@pytest.mark.parametrize("symmetry", ["none", "mirror"])
def test_an_entrance_steps_aside_from_trees_and_props(symmetry):
    def gaps(world):
        points = np.vstack([world.trees, *world.props.values()])
        widths = np.concatenate([0.6 * world.forest.sizes, *(p.sizes for p in world.prop_layers)])
        return (cdist(world.entrances, points) - widths / 2).min(axis=1)

    changes = {"entrances.count": 12, "forest.coverage": 0.7, "layout.symmetry": symmetry}
    world = pg.generate(SMALL.with_changes(changes))
    crowded = pg.generate(world.recipe.with_changes({"entrances.room": 0}))
    assert gaps(crowded).min() < 2
    assert gaps(world).min() > 2.5
    moves = np.hypot(*(world.entrances - crowded.entrances).T)
    assert moves.max() < 13
    assert (moves[gaps(crowded) >= 3] == 0).all()
    assert world.reachable[world.ground.cells_at(world.entrances)].all()


def test_a_drowned_map_has_no_trees_but_still_an_entrance_for_each_dungeon():
    world = pg.generate(
        SMALL.with_changes({"terrain.amplitude": 0.1, "water.sea_level": 1, "entrances.count": 64})
    )
    assert world.water.all()
    assert world.trees.shape == (0, 2)
    assert len(np.unique(world.entrances, axis=0)) == 64


def test_layers_are_shared_and_so_cannot_be_written():
    first, second = pg.generate(SMALL), pg.generate(SMALL.with_changes({"forest.radius": 7}))
    assert first.heights is second.heights
    assert not any(
        array.flags.writeable
        for array in (first.heights, first.water, first.trees, first.dungeons[0].rooms)
    )


def test_the_picture_has_water_where_the_world_has():
    world = pg.generate(pg.preset("island").with_changes({"forest.coverage": 0}))
    red, green, blue, _ = np.moveaxis(world.picture(256).astype(int), 2, 0)
    is_blue = (blue > green) & (green > red + 30)
    water = world.water[2::4, 2::4]
    assert (is_blue & water).sum() > 0.85 * (is_blue | water).sum()


@pytest.mark.parametrize("rooms", [None, 1, 12, 50_000])
def test_worlds_and_dungeons_show_as_pictures(rooms):
    thing = pg.generate_dungeon(rooms) if rooms else pg.generate(SMALL)
    width, height, pixels, _ = png.Reader(io.BytesIO(thing._repr_png_())).read_flat()
    assert max(width, height) <= 1200
    assert len(np.unique(np.reshape(pixels, (-1, 4)), axis=0)) >= 3
