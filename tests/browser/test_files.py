"""Exporting, and importing a heightmap."""

import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import playground as pg
from tests import art
from tests.importers.elevation.surveyed import hills, write


def status(app):
    return app.page.locator("dialog[open] .status").inner_text()


@pytest.mark.both_panels
def test_the_zip_has_the_librarys_files(app, tmp_path):
    app.unfold("About")
    app.type("name", "../<b>Île</b>")
    app.expect_value("name", "../<b>Île</b>")
    app.press("Export", "For an engine")
    app.page.get_by_label("glTF").check()
    app.page.get_by_label("Chunks across").fill("2")
    app.page.get_by_label("Detail").select_option("512")
    app.press("Download$")
    app.until(lambda: "the limit for glTF" in status(app))
    app.page.get_by_label("Keep each object apart").check()

    app.page.get_by_role("radio", name="Godot").check()
    app.page.get_by_label("Detail").select_option("32")
    with app.page.expect_download() as event:
        app.press("Download$")
    assert event.value.suggested_filename == "b-Île-b-4-godot.zip"
    options = {"tile_size": 32, "chunks": (2, 1), "separate_objects": True}
    paths = pg.export(pg.generate(app.recipe), "godot", tmp_path, **options)
    with zipfile.ZipFile(event.value.path()) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in paths
        }


def test_the_table_of_tiles_is_the_librarys(app):
    table = pd.read_csv(io.BytesIO(app.download("Export", "Table of tiles")))
    expected = pg.generate(pg.Recipe()).tile_table()
    assert list(table.columns) == list(expected.columns)
    assert table.biome.tolist() == expected.biome.tolist()


def test_a_large_heightmap_is_previewed_imported_and_kept_through_a_reload(app, new_app, tmp_path):
    land = pg.diamond_square(4097, seed=3, roughness=0.45)
    levels = (65535 * (land - land.min()) / np.ptp(land)).astype(">u2")
    levels.tofile(tmp_path / "peaks.raw")
    (tmp_path / "cut.png").write_bytes(b"\x89PNG\r\n\x1a\n")

    app.upload(tmp_path / "cut.png", "Open")
    app.until(lambda: "cut.png is not a whole PNG" in status(app))
    assert app.page.get_by_role("button", name="Use this land").is_disabled()
    app.keyboard.press("Escape")
    assert app.settle().recipe == pg.Recipe()

    app.upload(tmp_path / "peaks.raw", "Open")
    app.until(lambda: "4,097 × 4,097" in status(app))
    preview = app.page.locator(".import img")
    noise = preview.get_attribute("src")
    app.page.get_by_label("Byte order").select_option("big")
    app.until(lambda: preview.get_attribute("src") != noise)
    app.press("Use this land")
    app.until(lambda: "this browser keeps it" in app.message)
    app.until(lambda: "&kept=" in app.page.url)
    app.page.reload()
    app.until(lambda: "4097 × 4097" in app.text("land-summary"))
    saved = pg.Recipe.from_json(app.download("Save"))
    assert saved == pg.import_heightmap(levels / np.float32(65535))
    assert (
        "stayed in the browser that made it"
        in new_app().open(app.page.evaluate("location.hash")).message
    )


def test_a_survey_needs_no_answers(app, tmp_path):
    app.upload(survey := write(tmp_path / "alps.tif", hills()), "Open")
    app.until(lambda: "7,680 m × 7,680 m, from 200 to 2,000 m, 0% sea" in status(app))
    assert app.page.get_by_label("Width, in metres").is_hidden()
    app.press("Use this land")
    app.until(lambda: "&kept=" in app.page.url)
    assert pg.Recipe.from_json(app.download("Save")) == pg.import_heightmap(survey)


def test_the_dialog_asks_for_what_a_picture_does_not_say(app, tmp_path):
    def enter(label, text):
        app.page.locator(".import").get_by_label(label).fill(text)
        app.keyboard.press("Tab")

    levels = hills(0, 60).astype(np.uint8)
    Image.fromarray(np.dstack([levels, levels, levels // 2])).save(path := tmp_path / "tint.png")
    app.upload(path, "Open")
    app.until(lambda: "Set “Colours mean” to" in status(app))
    app.page.get_by_label("Colours mean").select_option("grey")
    app.until(lambda: "will show as terraces" in status(app))
    app.page.get_by_label("Smooth the terraces").check()
    for label, text in (("Width, in", "2000"), ("Lowest ground", "-30"), ("Highest ground", "270")):
        enter(label, text)
    app.until(lambda: "2,000 m × 2,000 m, from -30 to 270 m" in status(app))
    app.page.get_by_label("Drag the shore").fill("122.5")
    app.until(lambda: abs(sea_share_in(status(app)) - (levels <= 30).mean()) < 0.03)
    app.press("Use this land")
    app.until(lambda: "2,000" in app.text("land-summary"))
    given = {"metres_wide": 2000, "lowest": -30, "highest": 270, "shore": 122.5}
    expected = pg.import_heightmap(path, encoding="grey", smooth_terraces=True, **given)
    assert pg.Recipe.from_json(app.download("Save")) == expected


def sea_share_in(text):
    return int(re.search(r"(\d+)% sea", text)[1]) / 100


def test_uploaded_art_shows_and_outlives_a_reload(new_app, tmp_path):
    def upload(name, *contents):
        paths = [tmp_path / f"{name}{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        with app.page.expect_file_chooser() as chooser:
            app.field(name).locator("[data-main]").click()
        chooser.value.set_files(paths)
        app.field(name).locator("img").wait_for()

    app = new_app().open()
    before, houses = app.screenshot("heightmap"), (art.block(image=art.noise(400)), art.block())
    app.unfold("Your art")
    upload("art.house", *houses)
    app.unfold("Ground textures")
    upload("art.textures.grass", picture := art.png([[(255, 0, 255)]]))
    app.until(lambda: "." in app.page.url.partition("&kept=")[2])
    app.until(lambda: abs(app.settle().screenshot("heightmap") - before).mean() > 5)
    app.page.reload()
    own = {"house": art.model(*houses), "textures": {"grass": art.texture(picture)}}
    assert pg.Recipe.from_json(app.settle().download("Save")) == pg.Recipe(art=own)
    app.page.locator("details").evaluate_all("(all) => all.forEach((each) => { each.open = true })")
    app.field("art.house").get_by_role("button", name="Remove").click()
    app.until(lambda: "&kept=" not in app.page.url)
    assert app.recipe.art.textures.grass
