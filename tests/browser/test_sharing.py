"""A map for someone with no Python: the exported page, and a saved picture."""

import io

import numpy as np
import pytest
from PIL import Image

import playground as pg
from tests.browser.driving import PHONE, App

TRICK = "</script><img src=x onerror=alert(1)>"
NAMED = pg.Recipe(
    name=TRICK,
    names={"given": [{"kind": "town", "number": 1, "name": TRICK}]},
    dungeon={"floors": 2},
    props=[],
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return pg.export(pg.generate(NAMED), "html", tmp_path_factory.mktemp("page"))[0]


@pytest.fixture
def viewer(browser, path):
    viewer = App(browser, path.as_uri(), 900, 700, offline=True, **PHONE)
    viewer.page.on("dialog", lambda dialog: viewer.faults.append(dialog.message))
    viewer.page.goto(viewer.url)
    viewer.page.wait_for_selector(".flat img")
    yield viewer.coarsen()
    viewer.context.close()
    assert viewer.faults == []


def box_of(viewer):
    return np.array(list(viewer.page.locator(".flat img").first.bounding_box().values()))


def likeness(one, other):
    small = (
        np.array(Image.fromarray(each[..., :3].astype(np.uint8)).resize((48, 48)))
        for each in (one, other)
    )
    return np.corrcoef([each.ravel() for each in small])[0, 1]


def test_the_page_shows_the_map_and_its_layers_and_text_stays_text(viewer, path):
    page, world = viewer.page, pg.generate(NAMED)
    assert path.stat().st_size <= 8e6
    assert page.title() == page.inner_text("h1") == page.inner_text(".labels .town") == TRICK
    for label in ("Names", "Starts and entrances"):
        page.get_by_label(label).uncheck()
    assert page.locator(".labels button").count() == 0

    def land():
        return viewer.pixels_of(page.locator(".flat img").first)

    dressed = land()
    assert likeness(dressed, world.picture(600)) > 0.97
    page.get_by_label("Trees and houses").uncheck()
    assert land().mean() > dressed.mean() + 2
    page.get_by_label("View", exact=True).select_option("slope")
    assert likeness(land(), world.picture(600, "slope")) > 0.97
    page.get_by_label("Analysis").select_option("supply")
    assert likeness(land(), world.picture(600, "slope", overlay="supply")) > 0.97
    assert "contested" in page.inner_text(".key")
    page.get_by_label("Analysis").select_option("playtest")
    assert f"wins {world.pipeline.battle.playtested.win_rates[0]:.0%}" in page.inner_text(".key")


def test_the_page_pans_and_zooms_by_mouse_touch_and_keys(viewer):
    fitted = box_of(viewer)
    viewer.drag((400, 300), (450, 280))
    np.testing.assert_allclose(box_of(viewer) - fitted, (50, -20, 0, 0), atol=1)
    viewer.keyboard.press("ArrowRight")
    np.testing.assert_allclose(box_of(viewer) - fitted, (20, -20, 0, 0), atol=1)
    before = box_of(viewer)
    viewer.touch([(350, 300), (450, 300)], [(300, 300), (500, 300)])
    np.testing.assert_allclose(box_of(viewer), 2 * before - (400, 300, 0, 0), atol=3)
    viewer.press("Fit")
    np.testing.assert_allclose(box_of(viewer), fitted, atol=1)


def test_the_page_has_the_3d_view_and_every_floor(viewer):
    page = viewer.page
    page.get_by_label("3D", exact=True).check()

    def green_share():
        red, green, blue = np.moveaxis(viewer.pixels_of(page.locator("canvas.solid")), 2, 0)
        return ((green > red + 15) & (green > blue + 15)).mean()

    viewer.until(lambda: green_share() > 0.03)
    page.get_by_label("Show").select_option(label="Dungeon 3, floor 2")
    handout = pg.generate(NAMED).dungeons[2].floors[1].handout(TRICK)
    page.locator(".flat img").evaluate("(image) => image.decode()")
    shown = viewer.pixels_of(page.locator(".flat img"))
    assert likeness(shown, np.array(Image.open(io.BytesIO(handout.png(600))))) > 0.9


def test_open_takes_the_page_back_even_as_a_browser_saves_it(viewer, app, path):
    saved = {"name": "map.html", "mimeType": "text/html", "buffer": viewer.page.content().encode()}
    assert saved["buffer"] != path.read_bytes()
    app.upload(saved, "Open")
    app.until(lambda: app.recipe == NAMED)
    app.press("Export", "For an engine")
    app.page.get_by_role("radio", name="Web page").check()
    assert app.page.get_by_label("Chunks across").is_hidden()
    assert app.download("Download$") == path.read_bytes()


def saved_picture(app, **fields):
    app.press("Export", "Save picture")
    for label, value in fields.items():
        field = app.page.locator(f".save-picture [name={label}]")
        if label == "size":
            field.fill(str(value))
        else:
            (field.select_option if label == "area" else field.set_checked)(value)
    picture = np.array(Image.open(io.BytesIO(app.download("Download$"))))
    app.keyboard.press("Escape")
    return picture


def test_a_saved_picture_is_the_view_on_screen_or_the_whole_map(open_map):
    app, world = open_map(NAMED, 1200, 520), pg.generate(NAMED)
    app.mouse.move(*app.on_plot("heightmap", 600, 400))
    app.mouse.wheel(0, -300)
    box = app.settle().view("heightmap")
    plain = saved_picture(app, size=700, names=False, legend=False, scale=False)
    np.testing.assert_array_equal(plain, world.picture(700, box=box))
    whole = saved_picture(app, area="map", names=True, legend=True, scale=True)
    np.testing.assert_array_equal(
        whole, world.picture(700, box=(0, 0, 1024, 1024), names=True, legend=True, scale=True)
    )
    app.press("3D")
    shown = app.settle().pixels_of(app.page.locator("canvas.solid"))
    solid = saved_picture(app, area="view", size=2100, legend=False)
    assert max(solid.shape) == 2100
    # On the screen a hint covers the top.
    assert likeness(*(each[len(each) // 5 :] for each in (solid, shown))) > 0.9


def test_the_page_is_walked_by_touch(viewer):
    world = pg.generate(NAMED)
    viewer.page.get_by_label("On foot").check()
    start = viewer.walker
    x, y, width, height = viewer.page.locator(".stick").bounding_box().values()
    middle = x + width / 2, y + height / 2

    def has_walked():
        viewer.touch([middle], [(middle[0], y)], steps=3)
        return np.hypot(*(viewer.walker - start)[:2]) > 1

    viewer.until(has_walked)
    viewer.until(lambda: abs(viewer.walker[2] - world.elevation(viewer.walker[None, :2])[0]) < 0.03)
    solid = viewer.page.locator("canvas.solid[data-detail=full]")
    red, green, blue = viewer.pixels_of(solid)[..., :3].transpose(2, 0, 1)
    assert blue[:40].mean() > red[:40].mean() + 20
    assert green[-150:].mean() > blue[-150:].mean() + 20
