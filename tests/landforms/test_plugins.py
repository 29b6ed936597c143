"""Users' own landforms and metrics."""

import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Annotated, Literal

import numpy as np
import pytest

import playground as pg
from playground.app.shell.control_state import control_state
from playground.recipe.model import parameter_at
from tests.app.rigs import Rig
from tests.landforms.lands import BARE, PLAIN, grid_of, height, on_plain

pytestmark = pytest.mark.usefixtures("own_kinds")

SMALL = BARE.with_changes({"layout.columns": 4, "layout.rows": 4, "terrain.tile_size": 32})
PLUGIN = """
import playground as pg

@pg.landform
def lift(heights, x, y, metres: float = 10.0):
    return heights + metres

@pg.metric(unit="m")
def top(world):
    return float(world.heights_in_metres.max())
"""


def with_one(kind, **settings):
    return SMALL.with_changes({"landforms": [{"kind": kind, **settings}]})


@pytest.mark.slow
def test_a_function_becomes_a_kind_with_checked_settings_and_sliders():
    @pg.landform
    def ripples(
        heights,
        x,
        y,
        size: float = 20.0,
        tall: Annotated[float, pg.Slider(1, 9, "m", "From trough to crest.")] = 2,
        waves=1,
        along: Literal["x", "y"] = "x",
        upside_down: bool = False,
    ):
        heights += tall * np.sin(waves * {"x": x, "y": y}[along] / size) * (1 - 2 * upside_down)
        return heights

    world = on_plain({"kind": "ripples", "size": 30, "along": "y"})
    assert world.heights_in_metres == pytest.approx(
        PLAIN + 2 * np.sin(grid_of(world)[1] / 30), abs=0.01
    )
    stored = json.loads(world.recipe.to_json())["landforms"][1]
    assert (stored["kind"], stored["size"], stored["waves"]) == ("ripples", 30, 1)
    size, tall = (parameter_at(f"landforms.1.{name}", world.recipe) for name in ("size", "tall"))
    assert (size.is_slider, size.slider_ends, tall.slider_ends) == (True, (0, 80), (1, 9))
    for name, value in {"size": "big", "waves": 1.5, "along": "z", "tall": np.nan}.items():
        with pytest.raises(pg.RecipeError, match=f"landforms.1.{name} is"):
            world.recipe.with_changes({f"landforms.1.{name}": value})


def test_a_place_and_a_path_have_their_own_coordinates():
    @pg.landform(sort="place", edge=0)
    def wedge(heights, x, y, radius: float = 100):
        return heights + x / 10 + np.sqrt(radius**2 - x * x - y * y) * 0

    @pg.landform(sort="path", edge=0)
    def bank(heights, x, y):
        return heights + x / 100 + y / 10

    world = on_plain({"kind": "wedge", "at": [4, 4], "angle": 90})
    assert height(world, (256, 306), (306, 256), (256, 400)) - PLAIN == pytest.approx(
        [5, 0, 0], abs=0.01
    )
    world = on_plain({"kind": "bank", "path": [[2, 8], [14, 8]], "width": 80})
    assert height(world, (328, 512), (328, 532), (328, 600)) - PLAIN == pytest.approx(
        [2, 4, 0], abs=0.01
    )


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda heights: heights, "first three arguments"),
        (lambda heights, x, y, size: heights, "size needs a default"),
        (lambda heights, x, y, sizes=(1, 2): heights, "sizes must be a float"),
        (lambda heights, x, y, strength=1.0: heights, "strength is taken"),
    ],
)
def test_a_function_that_cannot_be_one_is_refused(function, message):
    with pytest.raises(ValueError, match=f"'odd' cannot be a landform.*{message}"):
        pg.landform(name="odd")(function)


def test_a_built_in_name_cannot_be_taken():
    with pytest.raises(ValueError, match="built-in one has that name"):
        pg.landform(name="volcano")(lambda heights, x, y: heights)
    with pytest.raises(ValueError, match="no group such as terrain"):
        pg.metric(name="terrain")(len)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda heights, x, y: 1 / 0, "The landform odd failed: ZeroDivisionError"),
        (lambda heights, x, y: np.sqrt(x - 9), "The result of odd holds NaN"),
        (lambda heights, x, y: None, "The result of odd has shape"),
    ],
)
def test_a_fault_in_it_is_named_and_leaves_the_app_alive(function, message):
    pg.landform(name="odd")(function)
    with pytest.raises(ValueError, match=message):
        pg.generate(with_one("odd")).heights  # noqa: B018
    rig = Rig(SMALL)
    rig.look_at_it()
    rig.send("list", path="landforms", action="add", of_kind="odd")
    rig.wait_for(lambda sent: message in str(sent.get("layers")))
    rig.send("set", name="seed", value=9, final=True)
    rig.send("set", name="landforms.0.enabled", value=False, final=True)
    rig.wait_for(lambda sent: sent["kind"] == "frame" and "land" in sent["layers"])


def test_editing_one_recomputes_only_those_after_it():
    calls = []

    @pg.landform
    def counted(heights, x, y, number: int = 0, rise: float = 1):
        calls.append(number)
        return heights + rise

    recipe = SMALL.with_changes({"landforms": [{"kind": "counted", "number": n} for n in range(3)]})
    pg.generate(recipe).heights  # noqa: B018
    assert set(calls) == {0, 1, 2}
    calls.clear()
    pg.generate(recipe.with_changes({"landforms.1.rise": 2})).heights  # noqa: B018
    assert set(calls) == {1, 2}


def test_a_placed_one_is_given_only_its_own_ground():
    sizes = []

    @pg.landform(sort="place")
    def knoll(heights, x, y, radius: float = 40):
        sizes.append(heights.size)
        return heights + 1

    large = {"layout__columns": 64, "layout__rows": 64, "terrain__tile_size": 16}
    on_plain({"kind": "knoll"}, **large).heights  # noqa: B018
    assert sizes == [21 * 21]


def test_a_new_definition_redraws_the_app_and_keeps_the_values_that_still_fit():
    @pg.landform
    def lift(heights, x, y, metres: float = 10, gone: float = 1):
        return heights + metres

    app = pg.Playground(with_one("lift", metres=20))
    before, rig = app.world, Rig(app.recipe)
    lower = before.heights_in_metres
    rig.look_at_it()

    @pg.landform
    def lift(heights, x, y, metres: float = 10, times: float = 2):  # noqa: F811
        return heights + metres * times

    rig.wait_for(lambda sent: sent["kind"] == "frame" and "land" in sent["layers"])
    for world in (app.world, rig.store.world, pg.generate(before.recipe)):
        assert world.heights_in_metres == pytest.approx(lower + 20, abs=1e-3)
    assert not rig.store.can_undo


def test_a_metric_serves_in_measures_rules_and_the_app():
    @pg.metric(unit="m")
    def top(world):
        """The highest ground."""
        return world.heights_in_metres.max()

    @pg.metric
    def broken(world):
        return {}["key"]

    recipe = with_one("volcano", radius=100)
    assert pg.measure(pg.generate(recipe), "top") == {"top": top(pg.generate(recipe))}
    assert pg.search(recipe, "top > 0.1 km", 2)["top"].min() > 100
    assert "The metric broken failed: KeyError" in pg.sweep(recipe, [1], None, "broken")["error"][0]
    rig = Rig(recipe, tab="explore", question="metrics")
    assert ("top", "m") in control_state(rig.store)["metrics"]
    rig.look_at_it(False)
    rows = rig.wait_for(lambda sent: "metrics" in sent.get("layers", ()))["layers"]["metrics"]
    texts = {name: text for name, _, _, text in rows}
    assert (texts["top"], texts["broken"][:24]) == (
        "The highest ground.",
        "The metric broken failed",
    )


def dask_pool():
    from distributed import Client

    return Client(n_workers=1, threads_per_worker=1, dashboard_address=None, host="127.0.0.1")


@pytest.mark.slow
@pytest.mark.parametrize("pool", [lambda: ProcessPoolExecutor(1, get_context("spawn")), dask_pool])
def test_a_notebooks_functions_reach_other_processes(pool):
    def swept(executor=None):
        # Only an axis names the kind, so the recipe itself does not bring it.
        axes = {"landforms": [[{"kind": "lift", "metres": metres}] for metres in (5, 15)]}
        return pg.sweep(SMALL, [1], axes, "top", executor)["top"].tolist()

    with pool() as workers:
        executor = workers.get_executor() if pool is dask_pool else workers
        results = []
        for source in (PLUGIN, PLUGIN.replace("+ metres", "+ 2 * metres")):
            exec(source, {"__name__": "__main__"})
            results.append(swept(executor))
            assert results[-1] == swept()
    assert np.diff(results).ravel() == pytest.approx([10, 20], abs=0.01)


def command(*arguments, **environment):
    line = [sys.executable, "-m", "playground", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, env=os.environ | environment)


@pytest.mark.slow
def test_they_load_from_a_file_or_an_entry_point_and_never_from_a_recipe(tmp_path):
    (plugin := tmp_path / "lift.py").write_text(PLUGIN + "\nprint('loaded')")
    values = json.loads(SMALL.to_json()) | {"landforms": [{"kind": "lift", "metres": 500}]}
    (recipe := tmp_path / "map.json").write_text(json.dumps(values))
    path = os.pathsep.join([str(tmp_path), *sys.path])
    measuring = "measure", recipe, "--metric", "top"

    refused = command(*measuring, PYTHONPATH=path)
    assert "no kind of landform 'lift'" in refused.stderr
    assert (refused.returncode, refused.stdout) == (1, "")
    by_file = command(*measuring, "--plugin", plugin).stdout
    assert "top" in by_file
    assert "53" in by_file

    (package := tmp_path / "lifts-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: lifts\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[playground.plugins]\nbad = nowhere\nlifts = lift\n")
    installed = command(*measuring, PYTHONPATH=path)
    assert installed.stdout == by_file
    assert "The plug-in bad was not loaded" in installed.stderr
    script = [sys.executable, "-c", f"import playground as pg; pg.Recipe.load({str(recipe)!r})"]
    subprocess.run(script, check=True, env=os.environ | {"PYTHONPATH": path}, capture_output=True)
