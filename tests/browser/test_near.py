"""Names, pins, and the land from near."""

from itertools import combinations

import numpy as np
import shapely

import playground as pg
from playground.recipe.links import to_fragment
from tests.browser.driving import FEW_OBJECTS

QUICK = pg.Recipe(terrain={"tile_size": 16})


def shown(app, kinds=":not(.pin)"):
    """Each label's box, by its text."""
    boxes = (
        app.settle()
        .page.locator(f".labels button{kinds}:visible")
        .evaluate_all("all => all.map(each => [each.textContent, each.getBoundingClientRect()])")
    )
    return {text: shapely.box(b["left"], b["top"], b["right"], b["bottom"]) for text, b in boxes}


def test_names_keep_apart_follow_a_zoom_and_can_be_hidden(open_map):
    recipe = QUICK.with_changes({"layout": {"columns": 36, "rows": 36}, "towns.count": 30})
    app, names = open_map(recipe), pg.generate(recipe).names
    boxes = shown(app)
    assert 15 < len(boxes) < len(names)
    assert not any(one.intersection(other).area for one, other in combinations(boxes.values(), 2))
    app.mouse.move(*app.on_plot("heightmap", *names[0].position))
    app.mouse.wheel(0, -300)
    app.until(lambda: len(shown(app)) < len(boxes))
    at = shapely.Point(app.on_plot("heightmap", *names[0].position))
    assert shown(app)[names[0].name].distance(at) < 20
    app.press("Names")
    assert shown(app) == {}


def test_a_name_is_changed_stays_text_and_is_given_back(open_map):
    app, old = open_map(QUICK), pg.generate(QUICK).names[0].name
    app.use_tool("Edit")
    app.press("Rename")
    app.settle().press(old)
    app.keyboard.type("<i>Fort</i> R\n")
    app.until(lambda: "<i>Fort</i> R" in shown(app) and app.recipe.names.given)
    assert app.recipe.seed == QUICK.seed
    app.keyboard.press("Enter")
    app.keyboard.type("Never")
    app.keyboard.press("Escape")
    app.page.reload()
    app.settle().use_tool("Edit")
    app.press("Rename")
    app.settle().page.get_by_text("<i>Fort</i> R").dblclick()
    app.keyboard.type(" \n")
    app.until(lambda: old in shown(app))


def test_3d_has_pins_and_gets_finer_land_from_near(new_app):
    def sharpness():
        picture = app.pixels_of(app.plot("heightmap"))[150:-100, 150:-150, 1].astype(float)
        return abs(np.diff(picture, n=2, axis=1)).mean()

    bare = {"layout.weights.mountain": 100, "forest.coverage": 0, "props": [], "ruins.count": 0}
    app = new_app().open(to_fragment(pg.Recipe().with_changes(bare)))
    app.press("3D")
    app.until(lambda: set(shown(app, ".pin")) == {"1", "2", "3"})
    app.page.clock.install()
    app.page.clock.pause_at(4_000_000_000)
    app.mouse.move(700, 400)
    for _ in range(8):
        app.mouse.wheel(0, -200)
        app.page.clock.run_for(20)
    soft = sharpness()
    app.page.clock.resume()
    app.until(lambda: sharpness() > 1.5 * soft)


def test_3d_opens_on_the_part_that_was_zoomed_into_and_zooms_toward_the_pointer(open_map):
    app = open_map(FEW_OBJECTS).coarsen()
    app.mouse.move(*app.on_plot("heightmap", *pg.generate(FEW_OBJECTS).entrances[2]))
    for _ in range(8):
        app.mouse.wheel(0, -120)
    app.settle().press("3D")
    app.until(lambda: set(shown(app, ".pin")) == {"3"})
    app.page.locator(".in-3d").get_by_role("button", name="Fit").first.click()
    app.until(lambda: set(shown(app, ".pin")) == {"1", "2", "3"})
    pin = shown(app, ".pin")["1"].centroid
    app.mouse.move(pin.x, pin.y + 22)
    for _ in range(6):
        app.mouse.wheel(0, -200)
    app.until(lambda: set(shown(app, ".pin")) == {"1"})
