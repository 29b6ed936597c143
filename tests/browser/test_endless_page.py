"""The exported page of endless land, and the app's exports of it."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image

import playground as pg
from tests.browser.driving import App
from tests.browser.test_on_foot import level_at
from tests.browser.test_sharing import TRICK, likeness
from tests.endless.places import ENDLESS

NAMED = ENDLESS.with_changes({"name": TRICK})


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return pg.export(pg.Endless(NAMED), "html", tmp_path_factory.mktemp("page"))[0]


def likeness_to(viewer, seed):
    """Of what it shows to Python's picture of the same place."""
    page, canvas = viewer.page, viewer.page.locator("canvas[aria-busy=false]")
    canvas.wait_for()
    words = page.inner_text(".summary").replace(",", "").split()
    middle, size = np.array([words[1], words[4]], float), canvas.bounding_box()
    bar, unit = page.inner_text(".scale").replace(",", "").split()
    pixel = float(bar) * {"m": 1, "km": 1000}[unit] / page.locator(".scale").bounding_box()["width"]
    half = pixel * np.array([size["width"], size["height"]]) / 2
    land = pg.Endless(NAMED.with_changes({"seed": seed}))
    picture = land.picture(200, box=(*middle - half, *middle + half))
    return likeness(np.array(Image.open(io.BytesIO(canvas.screenshot()))), picture)


def test_it_pans_and_takes_another_seed_with_no_network(browser, path):
    assert path.stat().st_size < 3e6
    viewer = App(browser, path.as_uri(), 600, 500, offline=True)
    page = viewer.page
    page.goto(viewer.url)
    assert page.title() == page.inner_text("h1") == TRICK
    assert likeness_to(viewer, NAMED.seed) > 0.85
    before = page.inner_text(".summary")
    page.mouse.move(300, 250)
    page.mouse.wheel(0, 1500)
    viewer.drag((550, 400), (50, 150))
    assert page.inner_text(".summary") != before
    assert likeness_to(viewer, NAMED.seed) > 0.85
    page.get_by_label("Seed").fill("4000000000")
    page.keyboard.press("Enter")
    assert likeness_to(viewer, 4_000_000_000) > 0.85 > likeness_to(viewer, NAMED.seed)
    viewer.until(lambda: "seed=4000000000&at=" in page.url)
    place = page.inner_text(".summary"), page.inner_text(".scale")
    page.reload()
    assert likeness_to(viewer, 4_000_000_000) > 0.85
    assert (page.inner_text(".summary"), page.inner_text(".scale")) == place
    viewer.press("Fit")
    home = page.inner_text(".summary")
    # With this seed there is only sea at home.
    page.get_by_label("Seed").fill("2")
    page.keyboard.press("Enter")
    viewer.until(lambda: page.inner_text(".summary") != home)
    x, y = (float(each) for each in page.inner_text(".summary").replace(",", "").split()[1::3])
    shore = pg.Endless(NAMED.with_changes({"seed": 2})).chunk(int(x // 2**14), int(y // 2**14), 6)
    assert not shore.water.all()
    viewer.context.close()
    assert viewer.faults == []


def test_open_takes_it_back_and_the_app_exports_the_same(app, path):
    app.upload(path, "Open")
    app.until(lambda: app.recipe == NAMED)
    app.settle().press("Export", "For an engine")
    assert app.page.get_by_text("Unreal Engine").is_hidden()
    with zipfile.ZipFile(io.BytesIO(app.download("Download$"))) as files:
        (name,) = (each for each in files.namelist() if each.endswith("/land.tres"))
        settings = ", ".join(map(str, pg.Endless(NAMED).maker.settings.tobytes()))
        assert settings in files.read(name).decode()
    app.page.get_by_role("radio", name="Web page").check()
    assert app.download("Download$") == path.read_bytes()


def test_it_is_walked_on_the_librarys_own_ground(browser, path):
    viewer = App(browser, path.as_uri(), 600, 500, offline=True)
    viewer.page.goto(viewer.url)
    viewer.coarsen().page.get_by_label("On foot").check()
    start = viewer.walker
    viewer.hold("w", until=lambda: np.hypot(*(viewer.walker - start)[:2]) > 2)
    land = pg.Endless(NAMED)
    viewer.until(lambda: abs(viewer.walker[2] - level_at(land, *viewer.walker[:2])) < 1.3)
    assert int(viewer.page.locator("canvas.solid").get_attribute("data-triangles")) > 10_000
    # With this seed there is only sea for kilometres.
    viewer.page.get_by_label("Seed").fill("2")
    viewer.keyboard.press("Enter")
    viewer.until(lambda: np.hypot(*(viewer.walker - start)[:2]) > 1000)
    x, y, _ = viewer.walker
    chunk = pg.Endless(NAMED.with_changes({"seed": 2})).chunk(int(x // 256), int(y // 256))
    assert not chunk.water[int(y % 256), int(x % 256)]
    viewer.context.close()
    assert viewer.faults == []
