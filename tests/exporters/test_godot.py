"""Exported levels, imported and played in a real Godot 4."""

import json
import shutil
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

import playground as pg
from tests.exporters.readers import godot4, objects, program, read_png, run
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
    # On this land nothing stands in the walker's way.
    "default": pg.Recipe(erosion={"branching": False}),
    "crossing": pg.preset("crossing"),
    "badlands": pg.preset("badlands"),
    "archipelago": pg.preset("archipelago").with_changes(
        {"players.spread": True, "players.count": 5}
    ),
    "wrapped": WRAPPED,
    "gltf": pg.preset("crossing"),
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
        detail = None if name in ("default", "crossing") else 16
        pg.export(pg.generate(recipe), target, project / "levels" / name, tile_size=detail)
    for script in ("level.gd", "shot.gd"):
        shutil.copy(HERE / script, project)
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
    assert not list(project.glob("levels/*/*/*.import"))
    assert found["default"]["picture"] == 2048


def test_a_ray_at_each_object_meets_the_ground_at_its_foot(project, found):
    (kinds, places), found = objects(project / "levels/default"), found["default"]
    assert len(places) > 7000
    np.testing.assert_allclose(np.array(found["ground"], float), places[:, 1], atol=0.05)
    above = np.array(found["solid"], float) - places[:, 1]
    assert above[kinds == "house"].min() > 2
    assert np.median(above[kinds == "rock"]) > 0.3 > 100 * np.median(abs(above[kinds == "bush"]))
    for kind in ("start", "entrance"):
        np.testing.assert_allclose(found[f"{kind}s"], places[kinds == kind, :3], atol=1e-3)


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
    world = pg.generate(WRAPPED)
    assert world.route(*world.starts).points[:, 0].min() < 0
    path = np.array(found["wrapped"]["paths"][0])[:, ::2]
    np.testing.assert_allclose(path[-1], world.starts[1], atol=1)
    assert abs(np.diff(path[:, 0])).max() > world.recipe.extent[0] - 2 * world.ground.spacing


def test_an_agent_takes_a_body_from_start_to_start(found):
    world = pg.generate(LEVELS["crossing"])
    assert found["crossing"]["followed"] == pytest.approx(placed(world, world.starts)[1], abs=1.1)


def test_an_agent_may_search_the_whole_mesh(found):
    assert found["default"]["search_limit"] == 0


def test_the_compatibility_renderer_shows_the_grounds_colours_and_a_grain(project):
    world = pg.generate(LEVELS["crossing"])
    (eyes,), (foot,) = placed(world, world.starts[:1], 1.7), placed(world, world.starts[:1] + 0.1)
    window = "--rendering-method", "gl_compatibility", "--resolution", "160x120"
    shot = "levels/crossing/map.tscn", "shot.png", *(str(each)[1:-1] for each in (eyes, foot))
    command = "godot4", *window, "--audio-driver", "Dummy", "-s", "shot.gd", "--", *shot
    run(project, program("xvfb-run"), "-a", *command)
    seen = np.array(Image.open(project / "shot.png").convert("RGB"), float)
    own = Image.open(next(project.glob("levels/crossing/map_ground*.jpg")))
    colour = own.getpixel(tuple(world.starts[0] / world.recipe.extent * own.size))
    np.testing.assert_allclose(seen.mean(axis=(0, 1)), colour, rtol=0.12)
    assert abs(seen[:, 4:] - seen[:, :-4]).mean() > 1
