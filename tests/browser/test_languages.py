"""Each page in its own language, with no English left in it."""

import io
import json
import re
import zipfile

import pytest

import playground as pg
from playground.app.languages import translations
from playground.app.state.choices import ANALYSES, QUESTIONS
from playground.recipe.links import to_fragment
from tests.browser.driving import PHONE

JAPANESE, CHINESE = translations("ja").gettext, translations("zh-Hans").gettext
RECIPE = pg.Recipe(
    layout={"columns": 10, "rows": 10},
    terrain={"tile_size": 16},
    towns={"count": 30},
    biomes=[{"name": "草原"}],
    props=[{"name": "岩", "spacing": 30}],
    skirmish={"days": 1, "matches": 4},
    dungeon={"floors": 2, "locks": 1, "by_floor": [{"floor": 2, "rooms": 14}]},
)
# Names of places are invented, and values to vary are typed as a recipe has them.
TEXTS = """(app) => {
    const [texts, walker] = [[], document.createTreeWalker(app, NodeFilter.SHOW_ELEMENT)]
    for (let each; (each = walker.nextNode()); ) {
        if (each.closest("h1, .labels, kbd, style, #languages button")) continue
        const own = [...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE)
        texts.push(...own.map((node) => node.data), each.title, each.ariaLabel, each.placeholder)
    }
    return texts.filter(Boolean)
}"""
LINE_WIDTHS = """(button) => {
    const label = document.createRange()
    label.selectNode(button.lastChild)
    return [...label.getClientRects()].map((line) => line.width)
}"""
PROSE = re.compile(
    r"\b(the|of|is|are|and|to|from|with|for|in|no|not|has|maps?|seeds?|rooms?)\b", re.I
)
IDENTIFIERS = re.compile(r"\w+(\.\w+)+|\w+(, \w+)+|\w+ [<>=≥≤]+ \S+")


def click(app, selector):
    app.page.locator(selector).first.click()
    return app.settle()


def english_in(app):
    texts = app.page.locator(".app").evaluate(TEXTS)
    return {text for text in texts if PROSE.search(IDENTIFIERS.sub("", text)) and text.isascii()}


def test_a_japanese_browser_gets_no_english(new_app):
    app = new_app(locale="ja-JP").open(to_fragment(RECIPE))
    assert app.page.inner_text(".land h2") == JAPANESE("Heightmap") != "Heightmap"
    app.mouse.move(*app.on_plot("heightmap", 300, 300))
    app.until(lambda: app.text("readout"))
    app.type("terrain.roughness", "99")
    app.page.select_option(".dungeon-floor", "all")
    found = english_in(app.settle())
    click(app, ".tabs [value=analyse]")
    for name in ANALYSES:
        found |= english_in(click(app, f".play [value={name}]"))
    click(app, ".tabs [value=explore]")
    for name in QUESTIONS:
        click(app, f".ask [value={name}]")
        if name in ("gallery", "sweep", "search", "tune"):
            for box in app.page.locator(
                f"form[name={name}] :is([name=count], [name=budget])"
            ).all():
                box.fill("3")
            click(app, f"form[name={name}] .primary")
            app.page.wait_for_timeout(300)
            app.page.wait_for_selector(".results progress", state="hidden")
        found |= english_in(app)
    assert found == set()


def test_a_preset_label_wraps_into_even_lines_on_a_phone(new_app):
    app = new_app(width=360, height=740, locale="ja-JP", **PHONE).open(to_fragment(RECIPE))
    app.page.click("[data-opens=presets]")
    widths = app.page.locator(".thumbnails [data-name=open-world]").evaluate(LINE_WIDTHS)
    assert min(widths) > max(widths) / 2


@pytest.mark.both_panels
def test_the_toolbar_changes_one_page_and_keeps_its_work(new_app):
    app, other = new_app().open(), new_app().open()
    app.type("terrain.roughness", "0.7")
    app.expect_value("terrain.roughness", 0.7)
    app.use_tool("Profile")
    app.press("Language")
    app.page.click("#languages [lang=zh-Hans]")
    app.until(lambda: app.page.inner_text("h1") == CHINESE("Map playground"))
    assert app.settle().page.get_attribute(".app", "lang") == "zh-Hans"
    assert "trees" not in app.text("tree-summary")
    assert app.page.get_attribute(".plots", "data-tool") == "profile"
    other.type("terrain.roughness", "0.7")
    assert "trees" in other.settle().text("tree-summary")

    app.keyboard.press("Control+z")
    app.expect_value("terrain.roughness", 0.5)
    app.keyboard.press("f")
    app.expect_value("forest.seed_offset", 1)
    app.settle().page.reload()
    assert app.settle().page.inner_text("h1") == CHINESE("Map playground")
    assert app.recipe.forest.seed_offset == 1


def test_files_stay_in_english(new_app):
    app = new_app(locale="zh-CN").open(to_fragment(RECIPE))
    assert app.text("notes")
    click(app, "[popovertarget=downloads]")
    click(app, "[data-opens=export]")
    with app.page.expect_download() as event:
        click(app, ".export .primary")
    with zipfile.ZipFile(io.BytesIO(event.value.path().read_bytes())) as archive:
        assert json.loads(archive.read("manifest.json"))["notes"] == pg.generate(RECIPE).notes
