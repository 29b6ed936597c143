from concurrent.futures import ThreadPoolExecutor

import pytest

import playground as pg
from playground.cli.commands import commands
from playground.recipe.model import differing

SMALL = pg.Recipe(terrain={"tile_size": 16}, layout={"columns": 8, "rows": 8})
WET = "55% <= terrain.water_share <= 57%"


def water(recipe):
    return pg.measure(pg.generate(recipe), "terrain.water_share")["terrain.water_share"]


def test_the_rules_hold_and_only_what_is_needed_moves():
    rules = ["34% <= terrain.water_share <= 36%", "terrain.landmasses == 2"]
    vary = ["water.sea_level", "layout.weights.lowland", "terrain.roughness"]
    assert pg.measure(pg.generate(SMALL), "terrain")["terrain.landmasses"] != 2
    tuned = pg.tune(SMALL, rules, vary)
    figures = pg.measure(pg.generate(tuned), "terrain")
    assert 0.34 <= figures["terrain.water_share"] <= 0.36
    assert figures["terrain.landmasses"] == 2
    assert set(differing(SMALL, tuned)) <= set(vary)
    assert differing(SMALL, pg.tune(SMALL, WET, ["water.sea_level", "forest.radius"])) == [
        "water.sea_level"
    ]


def test_it_goes_no_farther_than_it_must_and_leaves_a_good_recipe_alone():
    share = water(SMALL)
    assert pg.tune(SMALL, f"terrain.water_share <= {share + 0.01}") == SMALL
    tuned = pg.tune(SMALL, f"terrain.water_share >= {share + 0.1}", vary="water.sea_level")
    lower = tuned.with_changes({"water.sea_level": tuned.water.sea_level - 0.004})
    assert water(lower) < share + 0.1 <= water(tuned)


def test_for_most_seeds():
    tuned = pg.tune(
        SMALL, "dungeon.boss_distance >= 9", vary="dungeon.rooms", seeds=range(200), share=0.9
    )

    def share(rooms):
        return (pg.dungeon_figures(rooms, range(200))["boss_distance"] >= 9).mean()

    assert share(tuned.dungeon.rooms) >= 0.9 > share(tuned.dungeon.rooms - 3)
    assert tuned.seed == SMALL.seed


def test_an_executor_changes_nothing_and_a_users_metric_can_be_a_rule():
    def trees(world):
        return len(world.trees)

    arguments = SMALL, [WET, "trees <= 300"], ["water.sea_level", "forest.coverage"]
    with ThreadPoolExecutor(3) as executor:
        tuned = pg.tune(*arguments, metrics=[trees], executor=executor)
    assert tuned == pg.tune(*arguments, metrics=[trees])
    assert len(pg.generate(tuned).trees) <= 300


def test_a_failure_gives_the_closest_recipe_and_the_rule_in_the_way():
    told = []
    with pytest.warns(UserWarning, match="dungeon.loop_count >= 500 is in the way"):
        closest = pg.tune(
            SMALL,
            ["dungeon.room_count >= 20", "dungeon.loop_count >= 500"],
            vary="dungeon.rooms",
            budget=40,
            progress=lambda done, count: told.append((done, count)),
        )
    assert closest.dungeon.rooms > 60
    assert told == sorted(told)
    assert told[-1] == (40, 40)
    # With nothing left to try it stops short of its budget.
    with pytest.warns(UserWarning, match="No change came closer"):
        pg.tune(SMALL, "dungeon.room_count >= 99", vary="dungeon.locks", budget=10**6)


def test_a_rule_in_the_way_of_many_seeds_is_quoted_at_a_value_that_breaks_it():
    distances = sorted(pg.dungeon_figures(SMALL.dungeon.rooms, range(10))["boss_distance"])
    bound, met = distances[4], sum(each >= distances[4] for each in distances)
    assert distances[2] < bound
    with pytest.warns(UserWarning, match=f"at {distances[2]}. Seeds that meet them: {met} of 10"):
        pg.tune(SMALL, f"dungeon.boss_distance >= {bound}", "dungeon", seeds=range(10), budget=10)


def test_an_exception_from_progress_cancels():
    def stop(done, _count):
        if done > 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pg.tune(SMALL, "terrain.landmasses >= 99", progress=stop)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"vary": ["water.sea_levl"]}, "Did you mean water.sea_level"),
        ({"vary": ["layout.grid"]}, "must be a slider"),
        ({"vary": ["dungeon"]}, "None of the sliders"),
        ({"vary": []}, "None of the sliders"),
        ({"rules": []}, "at least one rule"),
        ({"rules": "terrain.water_share == 35%"}, "Give it a range"),
        ({"seeds": range(9), "budget": 8}, "budget is 8"),
        ({"share": 80}, "share is 80"),
    ],
)
def test_bad_arguments_are_named(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        pg.tune(SMALL, **{"rules": WET, **arguments})


def test_the_command_saves_the_recipe_and_fails_with_the_closest(tmp_path, capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ended:
            commands(["tune", str(tmp_path / "small.json"), *words])
        return ended.value.code

    SMALL.save(tmp_path / "small.json")
    out = tmp_path / "tuned.json"
    assert run("--rule", WET, "--vary", "water", "--out", str(out)) == 0
    assert 0.55 <= water(pg.Recipe.load(out)) <= 0.57
    with pytest.raises(FileExistsError):
        commands(["tune", "--rule", WET, "--out", str(out)])
    capsys.readouterr()
    assert run("--rule", "dungeon.room_count >= 500", "--budget", "30") == 1
    printed = capsys.readouterr()
    assert pg.Recipe.from_json(printed.out).dungeon.rooms > 12
    assert "is in the way" in printed.err
