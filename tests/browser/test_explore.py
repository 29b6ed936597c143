"""The Explore tab."""

import io

import pandas as pd
import pytest

import playground as pg


def status(app):
    return app.page.locator(".results .status").inner_text()


def captions(app, wall=".found"):
    return app.page.locator(f"{wall} .tile .open").all_inner_texts()


def fill(app, form, **values):
    for name, value in values.items():
        field = app.page.locator(f"form[name={form}] [name={name}]")
        (field.fill if isinstance(value, int) else field.select_option)(str(value))


def test_a_search_by_two_rules(app):
    app.press("Explore", "Search", "Add a rule")
    for rule, parts in zip(
        app.page.locator("form[name=search] .rule").all(),
        (("dungeon.boss_distance", "≥", "9"), ("dungeon.dead_ends", ">", "1")),
        strict=True,
    ):
        rule.get_by_label("Metric").select_option(parts[0])
        rule.get_by_label("Comparison").select_option(parts[1])
        rule.get_by_label("Bound").fill(parts[2])
    app.press("Find seeds")
    found = pg.search(pg.Recipe(), ["dungeon.boss_distance ≥ 9", "dungeon.dead_ends > 1"], 8)
    app.until(lambda: status(app) == found.attrs["summary"] and len(captions(app)) == 8)
    assert [caption.split()[1] for caption in captions(app)] == [
        str(seed) for seed in found["seed"]
    ]


def test_a_gallery_names_a_refused_map_and_a_favourite_outlasts_the_page(app):
    app.press("Explore", "Gallery")
    for label, path, values in (
        ("Down", "layout.grid", "square, hex"),
        ("Across", "water.sea_level", "0.3, 70"),
    ):
        axis = app.page.locator(f".axis[data-axis={label.lower()}]")
        axis.locator("select").select_option(path)
        axis.locator("input").fill(values)
    app.press("Draw the gallery")
    app.until(lambda: status(app).startswith("4 maps"))
    assert "“Sea level” is 70" in captions(app)[1]
    star = app.page.locator(".found .star").nth(2)
    star.click()
    app.until(lambda: star.get_attribute("aria-pressed") == "true")
    app.page.locator(".found .open").first.click()
    app.expect_value("water.sea_level", 0.3)

    app.open().press("Explore", "Favourites")
    app.until(lambda: captions(app, ".favourites"))
    app.page.locator(".favourites .open").click()
    app.until(lambda: app.recipe == pg.Recipe(layout={"grid": "hex"}, water={"sea_level": 0.3}))


def test_the_sliders_stay_live_in_a_sweep_that_is_then_cancelled(app):
    app.press("Explore", "Sweep")
    fill(app, "sweep", count=100_000)
    app.press("Run the sweep")
    app.until(lambda: "of 100,000 maps" in status(app))
    app.type("water.sea_level", "0.4")
    app.expect_value("water.sea_level", 0.4)
    app.press("Cancel")
    app.until(lambda: status(app).startswith("Cancelled"))


@pytest.mark.both_panels
def test_a_sweep_is_overlaid_downloaded_and_brushed(app):
    app.press("Explore", "Sweep")
    fill(app, "sweep", count=500, x="dungeon.boss_distance", y="dungeon.dead_ends")
    app.press("Run the sweep")
    app.until(lambda: status(app).startswith("500 maps"))
    app.type("dungeon.rooms", "20")
    app.expect_value("dungeon.rooms", 20)
    app.page.get_by_label("Overlay the last sweep").check()
    app.press("Run the sweep")
    app.until(lambda: "in orange" in status(app))
    table = pg.sweep(app.recipe, range(500), metrics=["dungeon.boss_distance", "dungeon.dead_ends"])
    pd.testing.assert_frame_equal(
        pd.read_csv(io.BytesIO(app.download("Download CSV")), keep_default_na=False), table
    )

    charts = app.plot("sweep").locator(".bk-Figure")
    app.until(lambda: charts.count() == 3 and len(captions(app)) == 24)
    box, before = charts.first.bounding_box(), charts.nth(1).screenshot()
    app.drag(*((box["x"] + share * box["width"], box["y"] + 80) for share in (0.72, 0.93)))
    heading = app.page.locator(".found h3")
    app.until(lambda: not heading.inner_text().startswith("500") and captions(app))
    picked = int(heading.inner_text().split()[0])
    distances = table["dungeon.boss_distance"]
    assert any(
        distances.between(low, high).sum() == picked
        for low in range(11, 20)
        for high in range(low, 20)
    )
    assert all(
        int(caption.split("boss distance ")[1].split()[0]) >= 11 for caption in captions(app)
    )
    app.until(lambda: charts.nth(1).screenshot() != before)


def search_for(app, metric, bound):
    app.press("Explore", "Search")
    form = app.page.locator("form[name=search]")
    form.get_by_label("Metric of the rule").select_option(metric)
    form.get_by_label("Bound").fill(bound)
    app.press("Find seeds")


def test_a_hit_opens_as_its_caption_says_and_a_favourite_shows_its_land(app):
    app.mouse.click(*app.on_plot("heightmap", *pg.generate().entrances[1]))
    app.until(lambda: app.text("dungeon-summary").startswith("2 of 3"))
    search_for(app, "dungeon.boss_distance", "10")
    app.until(lambda: len(captions(app)) == 8)
    app.page.locator(".found .open").first.click()
    boss = captions(app)[0].split()[-1]
    assert app.settle().text("dungeon-figures").startswith(f"boss {boss} doors in")
    assert app.plot("heightmap").is_hidden()
    app.page.locator(".found .star").nth(1).click()
    app.press("Favourites")
    app.page.locator(".favourites .open").click()
    assert app.settle().plot("heightmap").is_visible()
    assert app.screenshot("heightmap").std() > 15


def test_stars_agree_with_the_favourites(app):
    def stars():
        return app.page.locator(".found .star").evaluate_all(
            "all => all.map((each) => each.ariaPressed)"
        )

    def draw():
        app.press("Explore")
        fill(app, "gallery", count=2)
        app.press("Draw the gallery")
        app.until(lambda: status(app).startswith("2 maps"))

    draw()
    app.page.locator(".found .star").last.click()
    app.until(lambda: stars() == ["false", "true"])
    app.page.reload()
    app.settle()
    draw()
    app.until(lambda: stars() == ["false", "true"])
    app.press("Favourites")
    app.page.locator(".favourites .star").click()
    app.until(lambda: stars() == ["false", "false"] and not captions(app, ".favourites"))


def test_a_refusal_leaves_the_sweep_and_cancelling_leaves_the_tally(app):
    app.press("Explore", "Sweep")
    fill(app, "sweep", count=50, x="dungeon.boss_distance", y="dungeon.dead_ends")
    app.press("Run the sweep")
    app.until(lambda: len(captions(app)) == 24)
    fill(app, "sweep", x="terrain.slope")
    app.page.get_by_label("Overlay the last sweep").check()
    app.press("Run the sweep")
    app.until(lambda: "no sweep of these metrics" in status(app))
    assert (len(captions(app)), app.plot("sweep").locator(".bk-Figure").count()) == (24, 3)
    assert app.download("Download CSV").count(b"\n") == 51

    search_for(app, "players.fairness", "1")
    app.until(lambda: "seeds matched" in status(app))
    app.press("Cancel")
    app.until(lambda: status(app).startswith("Cancelled"))
    assert "seeds matched" in status(app)
    assert app.page.locator(".found h3").inner_text() == "The nearest misses"
    assert captions(app)
