"""What is typed, clicked twice or scrolled over does what was meant, and no more."""

import playground as pg
from playground.recipe.links import to_fragment
from tests.importers.elevation.surveyed import hills, write

SMALL = pg.Recipe(
    layout={"columns": 8, "rows": 8},
    terrain={"tile_size": 16},
    features=[
        {"kind": "river", "path": [(1, 2), (7, 2)]},
        {"kind": "ridge", "path": [(1, 6), (7, 6)], "width": 60},
    ],
)


def opened(new_app, **options):
    return new_app(**options).open(to_fragment(SMALL))


def row(app, path, name):
    return app.field(path).locator("li").filter(has=app.page.locator(".title", has_text=name))


def test_a_refused_text_stays_with_its_item_until_it_is_mended_or_abandoned(open_map):
    app = open_map(SMALL)
    app.unfold("Props and resources")
    bush = row(app, "props", "bush")
    bush.locator(".title").click()
    rules, first = bush.locator("textarea"), "\n".join(SMALL.props[1].where)
    rules.fill("slope < 5")
    rules.press("Enter")
    app.expect_value("props.1.where", ("slope < 5",))
    rules.fill(first)
    rules.blur()
    app.until(lambda: app.recipe == SMALL)

    rules.fill("slop < 5")
    rules.press("Enter")
    assert "Did you mean slope?" in bush.locator(".refusal").inner_text()
    app.type("props.1.spacing", "9")
    app.type("terrain.roughness", "7")
    bush.locator("[value=up]").click()
    app.expect_value("props.0.name", "bush")
    app.press("Undo")
    app.expect_value("props.1.spacing", 9)
    assert app.settle().field("props.1.name").locator("input").input_value() == "bush"
    row(app, "props", "rock").locator(".title").click()
    assert "refused" in bush.get_attribute("class")
    assert app.field("props").locator(".refusal").count() == 0
    bush.locator(".title").click()
    assert (rules.input_value(), bush.locator(".refusal").count()) == ("slop < 5\n", 1)
    bush.get_by_role("button", name="Discard").click()
    assert (rules.input_value(), bush.locator(".refusal").count()) == (first, 0)

    roughness = app.field("terrain.roughness").locator("[type=text]")
    assert roughness.input_value() == "7"
    for text in ("7", "0.9"):
        roughness.fill(text)
        roughness.press("Escape")
        roughness.blur()
        assert roughness.input_value() == "0.5"
    assert app.settle().recipe == SMALL.with_changes({"props.1.spacing": 9})


def test_a_width_goes_to_its_own_feature_and_numbers_may_be_full_width(open_map):
    app = open_map(SMALL)
    app.use_tool("Edit")
    app.mouse.click(*app.on_plot("heightmap", 160, 128))
    width = app.field("selected.width").locator("[type=text]")
    width.fill("３３")  # noqa: RUF001
    app.mouse.click(*app.on_plot("heightmap", 160, 384))
    app.until(lambda: app.field("selected.height").is_visible() and width.input_value() == "60")
    assert [each.width for each in app.settle().recipe.features] == [33, 60]

    app.type("terrain.roughness", "０。６")  # noqa: RUF001
    app.type("seed", "98765432109876543210")
    app.expect_value("seed", seed := pg.Recipe(seed=98765432109876543210).seed)
    assert app.settle().field("seed").locator("input").input_value() == str(seed)
    assert app.recipe.terrain.roughness == 0.6

    app.press("Explore")
    form = app.page.locator("form[name=gallery]")
    form.get_by_label("First seed").fill("blue dragon")
    for text, is_valid in (("many", False), ("４０１", False), ("２", True)):  # noqa: RUF001
        form.locator("[name=count]").fill(text)
        assert form.evaluate("(form) => form.checkValidity()") == is_valid
    app.press("Draw the gallery")
    tiles, seed = app.page.locator(".found .open"), pg.Recipe(seed="blue dragon").seed
    app.until(lambda: tiles.all_inner_texts() == [f"seed {seed}", f"seed {seed + 1}"])


def test_a_double_click_acts_once_but_undo_repeats(open_map):
    app = open_map(SMALL)
    app.unfold("Biomes")
    for name in ("taiga", "desert"):
        row(app, "biomes", name).locator("[value=remove]").dblclick(delay=60)
    assert {*SMALL.biome_names} - {*app.settle().recipe.biome_names} == {"taiga", "desert"}
    app.page.get_by_label("Undo").dblclick()
    app.until(lambda: app.recipe == SMALL)

    app.press("Export", "Save picture")
    size = app.page.locator(".save-picture [name=size]").bounding_box()
    app.drag((size["x"] + 60, size["y"] + 10), (20, size["y"]), steps=2)
    assert app.page.locator(".save-picture").is_visible(), "selecting text closes no dialog"
    app.mouse.click(20, 400)

    app.use_tool("Paint")
    app.page.locator("[data-opens=presets]").dblclick()
    app.page.locator(".presets .thumbnails button").nth(1).dblclick(delay=60)
    app.expect_value("seed", 3)
    assert app.settle().recipe == pg.preset("island")


def test_a_finger_scrolls_over_sliders_and_still_drags_and_taps_them(new_app):
    app = opened(new_app, width=390, height=800, is_mobile=True, has_touch=True)
    app.page.locator(".drawer").tap()
    x, y = app.on_slider("terrain.roughness", 0.9)
    sidebar = app.page.locator(".sidebar")
    top = sidebar.evaluate("(each) => each.scrollTop")
    app.touch([(x, y)], [(x + 6, y - 70)], steps=12)
    app.until(lambda: sidebar.evaluate("(each) => each.scrollTop") > top)
    assert app.settle().recipe == SMALL
    assert app.field("terrain.roughness").locator("[type=range]").input_value() == "0.5"

    app.page.wait_for_timeout(500)
    app.touch([app.on_slider("terrain.roughness", 0.5)], [app.on_slider("terrain.roughness", 0.8)])
    app.expect_value("terrain.roughness", 0.8)
    app.page.touchscreen.tap(*app.on_slider("terrain.roughness", 0.2))
    app.expect_value("terrain.roughness", 0.2)


def test_a_refusal_takes_no_click_and_ends_with_its_reason(open_map):
    app = open_map(SMALL)
    app.field("terrain.roughness").locator("[type=text]").fill("7")
    heading = app.page.locator("summary", has_text="Props and resources")
    heading.hover()
    app.mouse.down()
    app.settle().mouse.up()
    app.field("terrain.roughness").locator(".refusal").wait_for()
    row(app, "props", "bush").locator(".title").click()

    app.type("props.1.name", "reed")
    assert "Two are named" in app.field("props").locator(".refusal").inner_text()
    app.field("props").locator("li").last.locator("[value=remove]").click()
    app.until(lambda: [prop.name for prop in app.recipe.props] == ["rock", "reed"])

    app.type("forest.radius", "6 m")
    app.expect_value("forest.radius", 6)
    app.type("seed", "1.5")
    app.field("seed").locator(".refusal").wait_for()
    app.page.locator("[data-send=reroll]").first.click()
    app.until(lambda: app.field("seed").locator("input").input_value() == str(app.recipe.seed))
    assert app.field("seed").locator(".refusal").count() == 0


def test_a_tap_reads_the_map(new_app):
    app = opened(new_app, width=390, height=800, is_mobile=True, has_touch=True)
    app.page.touchscreen.tap(*app.on_plot("heightmap", 300, 250))
    app.until(lambda: "height" in app.text("readout"))
    assert app.page.locator("[data-text=readout]").is_visible()


def test_a_wrong_number_stops_a_download_only_while_it_shows(open_map):
    app = open_map(SMALL)
    status = app.page.locator("dialog[open] .status")

    def refuse(label, text):
        app.until(lambda: "is ready" in status.inner_text())
        app.page.get_by_label(label).fill(text)
        app.press("Download$")
        assert status.inner_text() == ""

    app.press("Export", "For an engine")
    app.page.get_by_label("Chunks across").fill("99")
    app.page.get_by_label("Tiled").check()
    assert app.download("Download$").startswith(b"PK")
    app.page.get_by_role("radio", name="Godot").check()
    refuse("Chunks across", "98")
    app.page.locator("dialog[open] .close").click()

    app.press("Export", "Save picture")
    app.page.get_by_label("Pixels along").fill("64")
    app.download("Download$")
    refuse("Pixels along", "3")


def test_the_import_dialog_refuses_in_its_language_and_keeps_what_was_typed(new_app, tmp_path):
    app, land = opened(new_app, locale="ja-JP"), hills(shape=(17, 17))
    dialog, chooser = app.page.locator("dialog.import"), app.page.locator("input[name=any]")
    chooser.set_input_files(write(tmp_path / "a.tif", land, set_after={"units": ["cubit"]}))
    app.until(lambda: "単位「cubit」は不明です" in dialog.locator(".status").inner_text())
    for name, text in (("lowest", "0"), ("highest", "90")):
        dialog.locator(f"[name={name}]").fill(text)
        app.keyboard.press("Tab")
    app.until(dialog.locator(".primary").is_enabled)
    dialog.locator("[name=highest]").fill("tall")
    # At once, before the preview has refused it.
    dialog.locator(".primary").dispatch_event("click")
    assert dialog.is_visible()
    dialog.locator(".close").click()

    chooser.set_input_files(write(tmp_path / "b.tif", land))
    app.until(lambda: dialog.is_visible() and dialog.locator(".primary").is_enabled())
    dialog.locator(".primary").click()
    app.expect_value("terrain.method", "imported")
