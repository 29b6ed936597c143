"""The add-on, walked on in a real Godot 4."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import playground as pg
from tests.endless.places import place_of
from tests.exporters.readers import godot4, program, run

pytestmark = pytest.mark.slow

HOSTS = Path(__file__).with_name("hosts")
LAND = pg.Endless()
METRES = 5000


def far_inland():
    """Over 20,000 km out, where a float32 is good to only 2 m."""
    coarse = LAND.chunk(85, -80, 10)
    row, column = np.argwhere(ndimage.binary_erosion(~coarse.water, iterations=8))[0]
    return coarse.box[:2] + coarse.spacing * np.array([column, row]) + 100.3


def ground_at(points):
    chunks = {place: LAND.chunk(*place) for place in set(map(place_of, points))}
    pairs = ((chunks[place_of(each)], each) for each in points)
    return np.ravel(
        [
            ndimage.map_coordinates(chunk.heights, (point - chunk.box[:2])[::-1, None], order=1)
            for chunk, point in pairs
        ]
    )


@pytest.fixture(scope="module")
def project(folder):
    godot4(folder / "godot", "--import")
    return folder / "godot"


@pytest.fixture(scope="module")
def found(project):
    given = map(str, (METRES, *far_inland()))
    said = godot4(project, "--fixed-fps", "60", "-s", HOSTS / "walk.gd", "--", *given)
    return json.loads(said.splitlines()[-1])


@pytest.fixture(scope="module")
def bare_scene(project):
    said = godot4(project, "--fixed-fps", "60", "-s", HOSTS / "targets.gd")
    return json.loads(said.splitlines()[-1])


def test_the_walker_starts_on_open_ground_at_home_and_the_keys_move_it(found):
    start, home = np.array(found["start"]), np.reshape(LAND.checked_box(None), (2, 2))
    assert ((home[0] < start[:2]) & (start[:2] < home[1])).all()
    assert start[2] == pytest.approx(ground_at(start[None, :2])[0], abs=0.2)
    chunk, sample = LAND.chunk(*place_of(start[:2])), tuple(start[1::-1].round().astype(int) % 256)
    assert (chunk.water[sample], chunk.field("forest")[sample]) == (0, 0)
    assert found["walked"] == pytest.approx(3, abs=0.5)


def test_for_five_kilometres_the_true_ground_is_always_under_it(found):
    track = np.array(found["track"])
    walker, hit, in_scene = track[:, 2:].T
    ground = ground_at(track[:, :2])
    assert np.ptp(track[:, 0]) > METRES - 10
    assert (walker > ground - 0.2).all()
    # Now and then the ray meets a trunk or a boulder.
    assert (hit > ground - 0.2).all()
    assert (abs(hit - ground) < 0.05).mean() > 0.9
    assert abs(in_scene).max() < 1100
    assert found["shifts"] >= 4


def test_its_memory_and_its_nodes_stay_flat(found):
    for counts in (found["memory"], found["nodes"]):
        early, late = np.array_split(counts, 2)
        assert late.max() < 1.2 * early.max()


def test_an_entrance_is_python_s_and_gives_its_dungeon(found):
    for x, y, seed in found["entrances"]:
        points, seeds = LAND.chunk(*place_of((x, y))).entrances
        np.testing.assert_allclose(points[seeds == seed], [(x, y)], rtol=0, atol=1e-3)
    assert found["tiles"] == LAND.dungeon(found["entrances"][0][2]).plan().tiles.ravel().tolist()


def test_a_scene_has_one_sun_whether_or_not_it_brings_its_own(found, bare_scene):
    assert found["suns"] == bare_scene["suns"] == 1


def test_a_target_may_come_late_change_and_go(bare_scene):
    found = bare_scene
    assert found["heights_while_waiting"] == [7]
    assert found["above_ground"] == pytest.approx([1, 1], abs=0.01)
    assert found["are_let_go"] == [True, True]
    assert found["depth"] == pytest.approx(LAND.chunk(20, 20).field("depth")[0, 0], abs=0.01)
    assert found["child_moved"] == found["shift"] != 0


def test_from_above_its_levels_leave_no_crack(project):
    window = "--rendering-method", "gl_compatibility", "--resolution", "320x200"
    view = "view.png", *map(str, (*far_inland(), 700, 30, -55)), "magenta"
    command = "godot4", *window, "--audio-driver", "Dummy", "-s", HOSTS / "view.gd", "--", *view
    run(project, program("xvfb-run"), "-a", *command)
    seen = np.array(Image.open(project / "view.png").convert("RGB"), float)
    assert abs(seen - (255, 0, 255)).max(axis=2).min() > 60
    assert seen.std(axis=(0, 1)).min() > 8
