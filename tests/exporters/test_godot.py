"""Exported levels, imported and played in a real Godot 4."""

import base64
import json
import shutil
from itertools import pairwise, permutations
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import shapely
from PIL import Image
from scipy.spatial import KDTree

import playground as pg
from playground.exporters.bundle import sea_level
from playground.generators.dungeon.site import Tile
from playground.render.sun import Sun
from tests.exporters.own_art import CYAN, PINK, with_own_art
from tests.exporters.readers import godot, godot4, objects, program, read_png, run
from tests.exporters.walkable import open_ground, shortest_way

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
# A river from north to south leaves no way between the starts but across the join.
WRAPPED = pg.Recipe(
    layout={"columns": 8, "rows": 4, "wrap": True},
    scale={"height": 20},
    water={"sea_level": 0, "lakes": 0},
    features=[{"kind": "river", "path": [[4, 0], [4, 4]]}],
    players={"placed": [[1, 2], [7, 2]]},
)
LEVELS = {
    name: recipe.with_changes({"terrain.tile_size": 16, "entrances.count": entrances})
    for name, recipe, entrances in (
        # On this land nothing stands in the walker's way.
        ("default", pg.Recipe(erosion={"branching": False}), 2),
        ("crossing", pg.preset("crossing"), 0),
        (
            "archipelago",
            pg.preset("archipelago").with_changes({"players.spread": True, "players.count": 5}),
            0,
        ),
        ("wrapped", WRAPPED, 0),
        ("gltf", pg.preset("crossing"), 0),
    )
}


def placed(world, points, above=0):
    points = np.asarray(points, float)
    return np.insert(points, 1, world.elevation(points) + above, axis=-1).tolist()


def journeys(world):
    return np.array(list(permutations(world.starts, 2)))


def river_walks(world):
    """Over the first bridge, and the same way beside it."""
    start, end = world.roads.bridges[0]
    onward = (end - start) / np.hypot(*(end - start))
    for aside in (0, 24):
        (foot,) = placed(world, [start - 8 * onward + aside * onward[::-1] * (1, -1)], above=1)
        toward = np.add(foot, (onward[0], 0, onward[1])).tolist()
        yield {"from": foot, "toward": toward, "frames": 1000}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    (project / "project.godot").write_text("config_version=5\n")
    for name, recipe in LEVELS.items():
        target = "gltf" if name == "gltf" else "godot"
        pg.export(pg.generate(recipe), target, project / "levels" / name)
    pg.export(pg.generate(with_own_art()), "godot", project / "levels/own")
    pg.export(pg.generate(with_own_art()), "godot", project / "levels/apart", separate_objects=True)
    for script in ("level.gd", "shot.gd", "dungeon.gd"):
        shutil.copy(HERE / script, project)
    manual = (HERE.parents[1] / "docs/level.md").read_text("utf-8")
    (project / "unit.gd").write_text(manual.split("```gdscript\n")[1].split("```")[0])
    godot4(project, "--import")
    return project


@pytest.fixture(scope="module")
def found(project):
    worlds = {name: pg.generate(recipe) for name, recipe in LEVELS.items()}
    asked = {
        name: {"scene": "map.tscn", "journeys": placed(world, journeys(world))}
        for name, world in worlds.items()
    }
    asked["gltf"]["scene"] = "map.glb"
    # Godot reports an error if it meets its limit of polygons where there is no way.
    asked["archipelago"]["unlimited"] = True
    asked["default"] |= {"survey": True, "walks": [{"frames": 240}]}
    asked["crossing"] |= {"walks": list(river_walks(worlds["crossing"])), "follow": True}
    (project / "asked.json").write_text(json.dumps(asked))
    godot4(project, "--fixed-fps", "60", "--script", "level.gd")
    return json.loads((project / "found.json").read_text())


def test_it_imports_all_but_the_plug_ins_files(project, found):
    assert (project / "levels/default/heights.exr.import").exists()
    assert {path.parent.name for path in project.glob("levels/*/*/*.import")} == {
        "look",
        "dungeons",
    }
    assert found["default"]["layers"] == {"maps": 5, "colours": 10, "reliefs": 10}


def test_it_reads_every_bit_of_the_exr_files(project, found):
    for name in ("heights", "terrain3d/height", "terrain3d/control", "hterrain/height"):
        wanted = godot(project / "levels/default", f"{name}.exr")
        assert base64.b64decode(found["default"][name]) == wanted.tobytes(), name


def test_a_ray_at_each_object_meets_the_ground_at_its_foot(project, found):
    (kinds, places), found = objects(project / "levels/default"), found["default"]
    assert len(places) > 7000
    np.testing.assert_allclose(np.array(found["ground"], float), places[:, 1], atol=0.05)
    above = np.array(found["solid"], float) - places[:, 1]
    assert above[kinds == "house"].min() > 2
    assert np.median(above[kinds == "rock"]) > 0.3 > 100 * np.median(abs(above[kinds == "bush"]))
    for kind in ("start", "entrance"):
        np.testing.assert_allclose(found[f"{kind}s"], places[kinds == kind, :3], atol=1e-3)


def test_objects_are_drawn_once_in_full_near_the_camera_and_simply_beyond(project, found):
    rows = json.loads((project / "levels/default/objects.json").read_bytes())
    eyes, drawn = np.array(found["default"]["eyes"]), found["default"]["drawn"]
    counts = np.zeros(2, int)
    for model in {row["model"] for row in rows if row["kind"] in ("tree", "house")}:
        own = [(row["x"], row["z"]) for row in rows if row["model"] == model]
        away = np.hypot(*(own - eyes[::2]).T)
        near, far = drawn[model], drawn[f"{model}-far"]
        assert (away < 45).sum() <= near <= (away < 115).sum()
        assert (away < 800).sum() <= near + far <= len(own)
        counts += near, far
    assert 0 < 10 * counts[0] < counts[1]


def test_the_walker_goes_down_a_dungeon_by_its_key_and_comes_back(project):
    world = pg.generate(with_own_art())
    top, bottom = (each.plan() for each in world.dungeons[0].floors)
    ladder, (stairs,) = tuple(top.centres[0]), np.argwhere(top.tiles == Tile.STAIRS_DOWN)[:, ::-1]
    ways = nx.grid_2d_graph(*top.tiles.shape[::-1])
    ways.remove_nodes_from([(x, y) for y, x in np.argwhere(top.tiles < Tile.FLOOR)])
    beside = next(iter(ways[ladder]))
    ways.remove_node(ladder)
    stops = beside, tuple(top.keys[0]), tuple(stairs)
    there = [tile for ends in pairwise(stops) for tile in nx.shortest_path(ways, *ends)]
    back = [*nx.shortest_path(ways, tuple(stairs), beside)[2:], ladder]
    asked = {"there": there, "below": [bottom.centres[0]], "back": back, "lock": top.locks[:1]}
    metres = {name: (2 * np.array(tiles) + 1).tolist() for name, tiles in asked.items()}
    said = godot4(project, "--fixed-fps", "60", "-s", "dungeon.gd", "--", json.dumps(metres))
    found = json.loads(said.splitlines()[-1])
    assert found["depths"] == [0, 1, 0, -1]
    assert found["is_locked"] == [True, False]
    assert found["own_enemies"] == len(top.enemies) > 0
    assert np.hypot(*(found["end"] - world.entrances[0])) < 3


def test_the_walker_lands_at_the_first_start_and_walks_on_the_ground(found):
    world, path = pg.generate(LEVELS["default"]), np.array(found["default"]["walks"][0])
    np.testing.assert_allclose(path[59, ::2], world.starts[0], atol=0.1)
    # Two seconds at 6 m/s. A little farther on, a town's wall stops it.
    nearer = -np.diff(np.hypot(*(path[[59, 179], ::2] - 512).T))
    assert 10 < nearer < 12.1
    np.testing.assert_allclose(path[59:, 1], world.elevation(path[59:, ::2]), atol=0.3)


def test_the_walker_crosses_the_river_by_the_bridge_alone(found):
    world = pg.generate(LEVELS["crossing"])
    start, end = world.roads.bridges[0]
    over, beside = (np.array(path) for path in found["crossing"]["walks"])
    assert (over[-1, ::2] - end) @ (end - start) > 0
    assert (over[:, 1] > world.elevation(over[:, ::2]) + 1).any()
    ground = open_ground(world.movement.passable, world.ground.spacing)
    assert shapely.distance(ground, shapely.points(beside[:, ::2])).max() < world.ground.spacing / 2
    assert ground.boundary.distance(shapely.Point(beside[-1, ::2])) < world.ground.spacing / 2


@pytest.mark.parametrize("name", [name for name in LEVELS if name != "wrapped"])
def test_paths_go_where_our_routes_do_and_are_short(project, found, name):
    world = pg.generate(LEVELS[name])
    walkable = read_png(project / "levels" / name / "walkable.png")[0] > 0
    ground, arrivals = open_ground(walkable, world.ground.spacing).buffer(0.02), []
    for (start, end), path in zip(journeys(world), found[name]["paths"], strict=True):
        line = shapely.LineString(np.array(path)[:, ::2])
        assert ground.covers(line)
        arrivals.append(np.hypot(*np.subtract(line.coords[-1], end)) < 1)
        assert arrivals[-1] == (world.route(start, end) is not None)
        if arrivals[-1]:
            assert line.length < 1.15 * shortest_way(walkable, world.ground.spacing, start, end)
    assert any(arrivals)
    assert all(arrivals) == (name != "archipelago")


def test_a_path_crosses_a_wrapped_maps_join(found):
    world = pg.generate(LEVELS["wrapped"])
    assert world.route(*world.starts).points[:, 0].min() < 0
    path = np.array(found["wrapped"]["paths"][0])[:, ::2]
    np.testing.assert_allclose(path[-1], world.starts[1], atol=1)
    assert abs(np.diff(path[:, 0])).max() > world.recipe.extent[0] - 2 * world.ground.spacing


def test_a_click_sends_the_manuals_unit_from_start_to_start(found):
    world = pg.generate(LEVELS["crossing"])
    assert found["crossing"]["followed"] == pytest.approx(placed(world, world.starts)[1], abs=1.1)


def test_an_agent_may_search_the_whole_mesh(found):
    assert found["default"]["search_limit"] == 0


@pytest.mark.parametrize("level", ["own", "apart"])
def test_it_draws_the_users_art_in_the_light_of_the_hour(project, level):
    world, window = pg.generate(with_own_art()), ("--resolution", "160x120")
    # Level, open ground, and a prop of the user's seen from above.
    points = np.mgrid[40:280:8, 40:280:8].reshape(2, -1).T.astype(float)
    around = world.elevation(points[:, None] + [(3, 0), (-3, 0), (0, 3), (0, -3)])
    things = KDTree(objects(project / "levels/own")[1][:, [0, 2]])
    is_open = (things.query(points)[0] > 12) & (around.min(axis=1) > sea_level(world) + 2)
    spot, prop = points[is_open][np.ptp(around[is_open], axis=1).argmin()], world.props["oak"][0]
    height = next(
        row["height"]
        for row in json.loads((project / "levels/own/objects.json").read_bytes())
        if row["kind"] == "oak"
    )
    shots = {"noon": (spot, 4, 12), "night": (spot, 4, 23), "prop": (prop, 1.6 * height, 12)}
    given = [
        each
        for name, (at, above, hour) in shots.items()
        for each in (
            f"{name}.png",
            str(placed(world, [at], above)[0])[1:-1],
            str(placed(world, [at + 0.02])[0])[1:-1],
            str(hour),
        )
    ]
    command = "godot4", "--rendering-method", "gl_compatibility", *window, "--audio-driver", "Dummy"
    scene = f"levels/{level}/map.tscn"
    run(project, program("xvfb-run"), "-a", *command, "-s", "shot.gd", "--", scene, *given)
    for name, (*_, hour) in shots.items():
        seen = np.array(Image.open(project / f"{name}.png").convert("RGB"), float)
        pink, cyan = Sun.at(hour).lit(np.array([PINK, CYAN]), np.array([0, 0, 1]), np.zeros(()))
        if name == "prop":
            np.testing.assert_allclose(seen[60, 80], pink, atol=25)
        else:
            for colour in (pink, cyan):
                assert (abs(seen - colour).max(axis=2) < 20).mean() > 0.2, name
