"""The exported generators, run in Mono and Godot, must make our floors tile for tile."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import playground as pg
from playground.exporters.runtime.dungeons import rules_file
from playground.generators.dungeon.generation import build_dungeon
from playground.generators.dungeon.site import RoomShape
from tests.dungeons import random_dungeon
from tests.exporters.readers import compile_all, godot4, program, run
from tests.twins import STEPS

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
RULE_SETS, SEEDS_EACH = 168, 2


def describe(floor):
    plan = floor.plan()
    rooms = {tuple(cell): room for room, cell in enumerate(floor.rooms.tolist())}
    parts = [("floor", plan.tiles.shape[1], *plan.origin, (plan.tiles + 48).tobytes().decode())]
    for (x, y), room in rooms.items():
        through = [
            rooms[x + east, y + south] if floor.doors[room] >> side & 1 else -1
            for side, (east, south) in enumerate(STEPS)
        ]
        graph = x, y, floor.distance[room], floor.roles.get(room, "any"), *through
        shape = RoomShape[plan.shapes[room].upper()].value
        parts.append((*graph, shape, *plan.centres[room], plan.templates.get(room, "")))
    for link, key in floor.locks:
        parts.append((*sorted(floor.links[link], key=floor.distance.__getitem__), key))
    for role, places, names in (
        ("enemy", plan.enemies, plan.enemy_kinds),
        ("loot", plan.loot, plan.loot_kinds),
        ("mark", plan.marks, plan.mark_names),
        ("key", plan.keys, range(1, len(plan.keys) + 1)),
    ):
        parts += [
            (role, x, y, plan.owners[y, x], name)
            for (x, y), name in zip(places, names, strict=True)
        ]
    return "\t".join(" ".join(map(str, part)) for part in parts)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """An export with many sets of rules and a list of floors to make; and ours, described."""
    folder, random = tmp_path_factory.mktemp("runtime"), np.random.default_rng(19)
    pg.export(pg.generate(), "runtime", folder)
    asked, ours = [], []
    for number in range(RULE_SETS):
        rules = random_dungeon(random, 14 if number % 12 else 70)
        recipe = pg.Recipe(dungeon=rules, layout={"symmetry": ("none", "rotational")[number % 2]})
        sharp = rules_file("TunedRules.cs", recipe).replace(b"TunedRules", b"Rules%d" % number)
        (folder / f"Rules{number}.cs").write_bytes(sharp)
        (folder / f"rules_{number}.gd").write_bytes(rules_file("tuned_rules.gd", recipe))
        for seed in random.choice([0, 2**32 - 1, *random.integers(2**32, size=30)], SEEDS_EACH):
            entrance = int(random.integers(4))
            original = entrance - entrance % recipe.symmetry.copies
            for floor in build_dungeon(recipe.dungeon, int(seed), original).floors:
                asked.append(f"{number} {seed} {entrance} {floor.floor}\n")
                ours.append(describe(floor))
    (folder / "asked.txt").write_text("".join(asked))
    assert len(ours) >= 1000
    return folder, ours


def assert_equal(theirs, ours):
    for number, (one, other) in enumerate(zip(theirs.splitlines(), ours, strict=True)):
        assert one.split("\t")[::-1] == other.split("\t")[::-1], number


def test_the_c_sharp_makes_a_thousand_of_our_floors(cases):
    folder, ours = cases
    shutil.copy(HERE / "Floors.cs", folder)
    compile_all(folder, "-checked", "-main:Floors", "-out:Floors.exe")
    assert_equal(run(folder, "mono", "Floors.exe", "asked.txt"), ours)


def godot3(folder, *arguments):
    return run(folder, program("godot3-server"), *arguments)


@pytest.mark.parametrize(("godot", "step"), [(godot3, 5), (godot4, 1)])
def test_the_gdscript_makes_our_floors(cases, godot, step):
    """Both engines run the same scripts, so the slow one makes only every fifth floor."""
    folder, ours = cases
    asked = np.loadtxt(folder / "asked.txt", np.int64)[::step]
    (folder / "asked.gd").write_text(f"const FLOORS = {asked.tolist()}")
    shutil.copy(HERE / "floors.gd", folder)
    printed = godot(folder, "-s", "floors.gd")
    assert_equal("\n".join(re.findall("(?m)^floor .*", printed)), ours[::step])


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    pg.export(
        pg.generate(pg.preset("descent")), "runtime", folder := tmp_path_factory.mktemp("own")
    )
    return folder


def digits(seed, entrance=0, depth=0):
    world = pg.generate(pg.preset("descent").with_changes({"seed": seed}))
    return ["".join(map(str, row)) for row in world.dungeons[entrance].floors[depth].plan().tiles]


def test_the_c_sharp_example_prints_the_plan(exported):
    compile_all(exported, "-out:Example.exe")
    assert run(exported, "mono", "Example.exe", "77").split() == digits(77)
    assert run(exported, "mono", "Example.exe", "9", "2", "7").split() == digits(9, 2, 7)
    for bad in (["x"], ["-1"], ["1", "0", "10"]):
        with pytest.raises(AssertionError, match="Usage: Example"):
            run(exported, "mono", "Example.exe", *bad)


def test_the_gdscript_example_prints_the_plan(exported):
    lines = godot3(exported, "-s", "example.gd").splitlines()
    assert list(filter(str.isdigit, lines)) == digits(pg.preset("descent").seed)


def test_the_gdscript_runs_in_a_game_with_classes_of_the_same_names(exported, tmp_path):
    shutil.copytree(exported, tmp_path / "dungeons")
    source = "".join(path.read_text("utf-8") for path in exported.glob("*.gd"))
    names = {*re.findall(r"(?m)^(?:const|enum) (?!Pg)([A-Z][a-z]\w*)", source)}
    assert {"Dungeon", "Tile"} < names
    for name in names | {"Floor", "Room", "MapRoom"}:
        (tmp_path / f"{name}.gd").write_text(f"class_name {name}\n")
    (tmp_path / "project.godot").write_text("config_version=5\n")
    godot4(tmp_path, "--import")
    lines = godot4(tmp_path, "-s", "dungeons/example.gd").splitlines()
    assert list(filter(str.isdigit, lines)) == digits(pg.preset("descent").seed)
