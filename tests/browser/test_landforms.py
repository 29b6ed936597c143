"""Landforms in the sidebar, on the map and in the Explore tab."""

import numpy as np
from PIL import Image

import playground as pg


def test_one_is_added_set_dragged_and_swept(open_map, tmp_path):
    app = open_map(pg.Recipe(terrain={"tile_size": 32}))
    app.unfold("Landforms")
    adding, before = app.field("landforms").locator("select.add"), app.screenshot("heightmap")
    adding.select_option(label="volcano")
    app.type("landforms.0.height", "140")
    app.expect_value("landforms.0.height", 140)
    assert abs(app.settle().screenshot("heightmap") - before).mean() > 3

    adding.select_option(label="stamp")
    app.field("landforms.1.heights").wait_for()
    Image.fromarray(np.eye(9, dtype=np.uint16) * 9999).save(tmp_path / "ridge.png")
    app.upload(tmp_path / "ridge.png", "Upload a file")
    app.expect_value("landforms.1.heights", pg.embed_heights(tmp_path / "ridge.png"))
    app.field("landforms.1.heights").locator("img").wait_for()
    app.field("landforms.1.enabled").get_by_role("switch").uncheck()
    app.expect_value("landforms.1.enabled", False)

    # Taking hold of one on the map opens its settings.
    app.use_tool("Edit")
    app.drag(app.on_plot("heightmap", 512, 512), app.on_plot("heightmap", 256, 640))
    app.until(lambda: np.allclose(app.recipe.landforms[0].at or 0, (4, 10), atol=0.05))
    app.field("landforms.0.crater").wait_for()

    app.press("Explore", "Gallery")
    axis = app.page.locator("form[name=gallery] .axis").first
    axis.locator("select").select_option(label="volcano › Crater")
    assert axis.locator("input").input_value().startswith("0.07, 0.21")

    # The axis keeps to its landform when another is put before that.
    axis.locator("select").select_option(label="volcano › Radius")
    app.field("landforms").get_by_role("button", name="Move down").first.click()
    app.until(lambda: axis.locator("select").input_value() == "landforms.1.radius")
