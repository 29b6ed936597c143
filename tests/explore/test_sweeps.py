import io
import os
import re
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from scipy import ndimage

import playground as pg
from playground.cli.commands import commands
from playground.core import cache
from playground.recipe.model import parameters
from tests.stages import stages_read

SMALL = pg.Recipe(layout={"columns": 7, "rows": 6}, terrain={"tile_size": 32}, towns={"radius": 30})
FEW_MATCHES = {"skirmish.matches": 10}


def picky(world):
    if world.recipe.seed == 2:
        raise ZeroDivisionError("no twos")
    return world.trees[:, 0].mean()


@pytest.mark.parametrize("name", ["default", "archipelago", "classic-plains", "roguelike"])
def test_metrics_agree_with_the_world_itself(name):
    world = pg.generate(pg.preset(name).with_changes(FEW_MATCHES))
    values, floor = pg.measure(world), world.dungeons[0]
    assert list(values) == [*pg.METRICS, *(f"props.{each.name}" for each in world.recipe.props)]
    assert not values.keys() & parameters().keys()
    assert all(metric.unit and metric.description for metric in pg.METRICS.values())
    assert values["terrain.water_share"] == pytest.approx(world.water.mean(), abs=0.01)
    pieces = np.bincount(
        ndimage.label(~world.pipeline.land.waters.wet, np.ones((3, 3)))[0].ravel()
    )[1:]
    assert values["terrain.landmasses"] == (pieces >= 256).sum()
    rivers = sum(np.hypot(*np.diff(river.points, axis=0).T).sum() for river in world.rivers)
    assert values["terrain.river_length"] == pytest.approx(rivers, rel=0.01)
    graph = nx.Graph(floor.links.tolist())
    assert values["dungeon.boss_distance"] == nx.eccentricity(graph, floor.start)
    assert values["dungeon.dead_ends"] == sum(doors == 1 for room, doors in graph.degree if room)
    assert values["dungeon.loop_count"] == len(nx.cycle_basis(graph))


@pytest.mark.exhaustive
@pytest.mark.parametrize("method", ["blended", "classic"])
@pytest.mark.parametrize("metrics", [None, "dungeon"])
def test_a_row_equals_its_map_once_opened(method, metrics):
    recipe = SMALL.with_changes({"terrain.method": method, "dungeon.seed_offset": 3} | FEW_MATCHES)
    axes = {"dungeon.rooms": [6, 15], "water.rivers": np.array([0.2, 0.8])}
    table = pg.sweep(recipe, [5, 2**32 - 1], axes, metrics)
    assert table[["seed", *axes]].values.tolist() == [
        [seed, rooms, rivers]
        for seed in (5, 2**32 - 1)
        for rooms in (6, 15)
        for rivers in (0.2, 0.8)
    ]
    for row in table.to_dict("records"):
        opened = pg.generate(recipe.with_changes({path: row[path] for path in ("seed", *axes)}))
        values = pg.measure(opened, metrics)
        np.testing.assert_equal({name: row[name] for name in values}, values)


def test_a_sweep_makes_only_what_its_metrics_need_and_leaves_the_live_cache():
    made = set()

    def spy(world):
        made.update(stages_read(world))
        return 0

    cache.forget_stages()
    pg.sweep(SMALL, [1], metrics=["terrain", "dungeon", spy])
    assert "land.waters" in made
    assert not {name.partition(".")[0] for name in made} & {"surface", "places", "access"}
    assert len(cache._results) == 0


def test_a_map_that_fails_is_a_row_with_its_reason():
    table = pg.sweep(SMALL, range(4), {"dungeon.locks": [1, 12]}, ["dungeon.route_length", picky])
    assert table["picky"].notna().tolist() == [True, False] * 2 + [False, False, True, False]
    assert table["error"][4] == "The metric picky failed: ZeroDivisionError('no twos')."
    assert table["error"][1::2].str.contains("can hold at most 11").all()
    assert table["dungeon.route_length"][::2].notna().all()


def test_a_metric_that_fails_spoils_no_other():
    world = pg.generate(SMALL.with_changes({"seed": 2}))
    with pytest.warns(UserWarning, match="The metric picky failed"):
        values = pg.measure(world, [picky, "dungeon.room_count"])
    assert values == pytest.approx({"picky": np.nan, "dungeon.room_count": 12}, nan_ok=True)
    with pytest.raises(ValueError, match="The metric picky failed"):
        pg.measure(world, picky)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"metrics": ["dungeon.boss_distanse"]}, "Did you mean dungeon.boss_distance"),
        ({"metrics": [lambda world: 1, lambda world: 2]}, "same name"),
        ({"axes": {"dungeon.room": [1]}}, "Did you mean dungeon.rooms"),
        ({"axes": {"dungeon.rooms": 5}}, "a list"),
        ({"axes": {"dungeon.rooms": ["many"]}}, "dungeon.rooms is 'many'"),
        ({"axes": {"dungeon.rooms": range(1, 10**9)}}, "limit is 10,000"),
        ({"seeds": range(10**30)}, "limit of 10,000,000"),
        ({"seeds": [1.5]}, "One of the seeds is 1.5"),
        ({"seeds": 100}, "such as range"),
    ],
)
def test_bad_sweeps_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        pg.sweep(SMALL, **arguments)


def test_cancelling_leaves_the_rest_undone():
    started = []

    def cancel(done, count):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pg.sweep(
            SMALL,
            range(100_000),
            metrics={"one": lambda world: started.append(1) or 1},
            progress=cancel,
        )
    for thread in threading.enumerate():
        if thread.name.startswith("playground-sweep"):
            thread.join()
    assert len(started) < 2000


@pytest.mark.slow
def test_the_table_is_the_same_on_every_executor_even_if_a_worker_is_ended(capfdbinary):
    job = (
        SMALL,
        range(60),
        {"layout.grid": ["square", "hex"]},
        ["terrain.water_share", "dungeon.dead_ends"],
    )
    expected = pg.sweep(*job)
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, get_context("spawn"))):
        with executor:
            pd.testing.assert_frame_equal(
                pg.sweep(SMALL, range(8), *job[2:], executor), expected[:16]
            )

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def end_a_worker(done, count):
            if victims and done < count / 2:
                os.kill(victims.pop(), 9)

        table = pg.sweep(*job, client.get_executor(pure=False), progress=end_a_worker)
        assert not victims
        pd.testing.assert_frame_equal(table, expected)
        capfdbinary.readouterr()
        commands(
            ["sweep", "--metric", "dungeon", "--scheduler", cluster.scheduler_address],
            result_action="return_value",
        )
    printed = pd.read_csv(io.BytesIO(capfdbinary.readouterr().out), keep_default_na=False)
    pd.testing.assert_frame_equal(printed, pg.sweep(pg.Recipe(), range(100), metrics="dungeon"))


def test_sensitivity_ranks_what_matters_and_leaves_out_what_cannot():
    dungeons = pg.sensitivity(pg.Recipe(), "dungeon.boss_distance").set_index("parameter")
    assert dungeons.index[0] == "dungeon.rooms"
    assert dungeons.index.str.startswith(("dungeon.", "entrances.")).all()
    ends = {"dungeon.branching": dungeons.loc["dungeon.branching", ["low", "high"]].tolist()}
    means = (
        pg.sweep(pg.Recipe(), range(2000), ends, "dungeon")
        .groupby("dungeon.branching")["dungeon.boss_distance"]
        .mean()
    )
    assert dungeons["change"]["dungeon.branching"] == pytest.approx(means.diff().iloc[1])
    assert pg.sensitivity(SMALL, "terrain.water_share", [1])["parameter"][0] == "water.sea_level"


def test_a_gallery_is_a_grid_of_its_maps():
    axes = {"water.sea_level": [0.1, 0.9], "dungeon.locks": [0, 1, 99]}
    picture = pg.gallery(SMALL, axes=axes).picture.astype(int)
    cells = np.array(
        [
            np.array_split(row, 3, axis=1)[at].mean(axis=(0, 1))
            for row in np.array_split(picture, 2)
            for at in range(3)
        ]
    )
    assert (cells[:, 2] > cells[:, 1] + 10).tolist() == [False, False, False, True, True, False]
    with pytest.raises(ValueError, match="limit is 400"):
        pg.gallery(SMALL, range(401))


def test_variations_that_share_a_batch_give_their_own_dungeons_or_refusals():
    axes = {
        "dungeon.rooms": [3, 9, 60],
        "dungeon.bounded": [False, True],
        "dungeon.locks": [0, 4],
        "dungeon.secrets": [0, 3],
        "dungeon.seed_offset": [0, 7],
    }
    for row in pg.sweep(pg.Recipe(), range(5), axes, "dungeon").to_dict("records"):
        changes = {path: row[path] for path in ("seed", *axes)}
        if row["error"]:
            with pytest.raises(pg.RecipeError, match=re.escape(row["error"])):
                pg.Recipe().with_changes(changes)
        else:
            floor = pg.generate(pg.Recipe().with_changes(changes)).dungeons[0]
            assert (row["dungeon.route_length"], row["dungeon.loop_count"]) == (
                floor.route_length,
                floor.loops,
            )


def test_a_map_with_no_entrances_has_no_dungeon_to_measure():
    axes = {"entrances.count": [0, 1]}
    quick = pg.sweep(pg.Recipe(), [4], axes, ["dungeon.room_count"])
    assert "no dungeon" in quick["error"][0]
    mixed = pg.sweep(pg.Recipe(), [4], axes, ["dungeon.room_count", "terrain.highest"])
    for table in (quick, mixed):
        np.testing.assert_array_equal(table["dungeon.room_count"], [np.nan, 12])
    assert np.isnan(pg.measure(pg.generate(pg.Recipe(entrances={"count": 0})))["dungeon.dead_ends"])
