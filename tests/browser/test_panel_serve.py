"""The app and its parts under `panel serve`."""

from contextlib import ExitStack
from pathlib import Path

import pytest

import playground as pg
from tests.browser.driving import PHONE, eventually
from tests.serving import answers, panel_serving

pytestmark = pytest.mark.both_panels

DASHBOARD = Path(__file__).parents[2] / "notebooks/dashboard.py"
FIGURES = """() => [...Bokeh.documents[0].all_models].filter((each) => each.type === "Figure")"""
VIEWS = f"""() => ({FIGURES})().map(({{x_range, y_range}}) =>
    [x_range.start, y_range.end, x_range.end, y_range.start])"""
PICTURE_WIDTH = f"""() => ({FIGURES})().flatMap((each) => each.renderers)
    .find((each) => each.glyph.type === "ImageRGBA").data_source.data.dw[0]"""


@pytest.fixture
def served(new_app):
    with ExitStack() as stack:

        def serve(script, **options):
            url = stack.enter_context(panel_serving(script))
            app = new_app(url + script.stem, **options)
            eventually(lambda: answers(url + "liveness"), app.page)
            return app

        yield serve


def test_the_app_is_a_whole_page_with_its_address_keys_and_files(served, tmp_path):
    (script := tmp_path / "maps.py").write_text(
        "import playground as pg\npg.Playground().servable()"
    )
    app = served(script, width=970, **PHONE).open()
    assert app.page.evaluate("innerWidth") == 970
    assert app.page.locator(".app").bounding_box()["height"] == 900
    app.type("seed", "9")
    app.expect_value("seed", 9)
    app.keyboard.press("f")
    app.expect_value("forest.seed_offset", 1)
    app.settle().page.reload()
    expected = pg.Recipe(seed=9, forest={"seed_offset": 1})
    assert pg.Recipe.from_json(app.settle().download("Save")) == expected


def test_the_dashboards_plots_zoom_together_and_keep_their_zoom(served):
    app = served(DASHBOARD, width=1600)
    app.page.goto(app.url)
    plots = app.page.locator(".bk-Figure")
    app.until(lambda: plots.count() == 3)
    plots.first.hover()
    app.mouse.wheel(0, -600)
    app.until(lambda: app.page.evaluate(PICTURE_WIDTH) < 800)
    views = app.page.evaluate(VIEWS)
    assert views == [views[0]] * 3

    app.mouse.move(0, 0)
    before = app.pixels_of(plots.first)
    app.page.locator(".noUi-target").nth(1).click(position={"x": 150, "y": 3})
    app.until(lambda: abs(app.pixels_of(plots.first) - before).mean() > 10)
    assert app.page.evaluate(VIEWS) == views
