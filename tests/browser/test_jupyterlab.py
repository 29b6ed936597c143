"""The app in a notebook."""

import os
import subprocess
import sys

import nbformat
import pytest

from tests.browser.driving import eventually
from tests.serving import answers, free_port

pytestmark = pytest.mark.both_panels

# With few objects, which the 3D view is slow to draw with no graphics card.
SHOW = """import playground as pg
app = pg.Playground(pg.Recipe(seed=5, forest={"radius": 25}, props=[]))
app"""
EDIT = (
    "print('rooms:', len(app.world.dungeons[0].rooms), app.recipe.terrain.roughness)\n"
    "app.recipe = app.recipe.with_changes({'entrances.count': 7})"
)
AS_IN_VS_CODE = "import os\nos.environ['VSCODE_PID'] = '1'"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("lab"), free_port()
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    environment = os.environ | {name: str(folder / name) for name in names}
    options = [
        f"--port={port}",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--IdentityProvider.token=test",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        yield f"http://127.0.0.1:{port}/", folder
        process.terminate()


@pytest.fixture
def notebook(new_app, lab, tmp_path):
    """Opens a new one with these cells."""
    url, folder = lab

    def open_with(*cells):
        content = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(content, folder / f"{tmp_path.name}.ipynb")
        app = new_app(url, width=1600, height=1200)
        eventually(lambda: answers(url + "api"), app.page)
        app.page.goto(f"{url}lab/workspaces/{tmp_path.name}/tree/{tmp_path.name}.ipynb?token=test")
        app.page.get_by_text("| Idle").wait_for()
        return app

    return open_with


def command(app, name):
    app.page.evaluate("async (name) => void await jupyterapp.commands.execute(name)", name)


def run_cell(app, number):
    app.page.locator(".jp-InputPrompt").nth(number).click()
    command(app, "notebook:run-cell")


def enter_rooms(app, count):
    """With Enter alone, and no move of the focus."""
    box = app.settle().field("dungeon.rooms").locator("[type=text]")
    box.click()
    app.keyboard.type(f"{count}\n")
    app.until(lambda: f"{count} rooms" in app.text("dungeon-summary"))


def assert_live(app):
    run_cell(app, 0)
    before = app.settle().screenshot("heightmap")
    assert before.std() > 20
    app.drag(app.on_slider("terrain.roughness", 0.5), app.on_slider("terrain.roughness", 0.8))
    app.until(lambda: abs(app.settle().screenshot("heightmap") - before).mean() > 3)
    enter_rooms(app, 23)
    run_cell(app, 1)
    app.page.get_by_text("rooms: 23 0.8").wait_for()
    app.until(lambda: "1 of 7" in app.text("dungeon-summary"))
    assert "#" not in app.page.url
    flat = app.screenshot("heightmap")
    app.press("3D")
    app.until(lambda: abs(app.settle().screenshot("heightmap") - flat).mean() > 10)
    assert app.screenshot("heightmap").std() > 20


def test_the_app_and_the_cells_follow_each_other_through_ipywidgets(notebook):
    run_cell(app := notebook(SHOW, EDIT, AS_IN_VS_CODE), 2)
    assert_live(app)


def test_they_do_so_through_comms_and_outlive_a_second_run_and_a_reload(notebook):
    assert_live(app := notebook(SHOW, EDIT))
    run_cell(app, 0)
    app.until(lambda: "1 of 3" in app.text("dungeon-summary"))
    app.settle()
    command(app, "docmanager:save")
    app.page.reload()
    app.page.locator(".plots").wait_for()
    app.page.get_by_text("| Idle").wait_for()
    command(app, "notebook:run-all-cells")
    app.until(lambda: "1 of 7" in app.text("dungeon-summary"))
    enter_rooms(app, 23)


def test_parts_show_with_no_setup_and_move_with_the_app(notebook):
    app = notebook(
        SHOW, 'app.widgets("dungeon.rooms")', 'app.plot("dungeon")', "pg.plot(app.world)"
    )
    app.page.set_viewport_size({"width": 1600, "height": 2400})
    command(app, "notebook:run-all-cells")
    graph, picture = (app.page.locator(".jp-Cell").nth(at).locator(".bk-Figure") for at in (2, 3))
    app.until(lambda: app.pixels_of(picture).std() > 20)
    before = app.pixels_of(graph)
    app.page.locator(".noUi-handle").press("ArrowRight")
    app.until(lambda: "13 rooms" in app.text("dungeon-summary"))
    enter_rooms(app, 23)
    app.until(lambda: app.page.locator(".noUi-handle").get_attribute("aria-valuenow") == "23.0")
    app.until(lambda: abs(app.pixels_of(graph) - before).mean() > 3)
    # HoloViews itself asks for these when it shows a plot alone.
    app.faults[:] = [fault for fault in app.faults if ".css" not in fault]
