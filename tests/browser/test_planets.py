"""Making a map into a small planet, and reading its starts."""

import playground as pg


def test_plates_are_chosen_viewed_and_played_on_tiles(open_map):
    size = {"columns": 28, "rows": 20, "grid": "hex"}
    app = open_map(
        pg.Recipe(terrain={"tile_size": 16}, layout=size, props=pg.preset("planet").props)
    )
    app.choose("layout.pattern", "plates")
    app.type("layout.continents", "2")
    app.unfold("Tiles")
    app.field("layout.by_tile").get_by_role("switch").check()
    app.expect_value("layout.by_tile", True)
    ground = app.settle().screenshot("heightmap")
    app.page.locator("select[data-bind=view]").select_option(label="Plates")
    app.page.get_by_text("plates collide").wait_for()
    assert abs(app.settle().screenshot("heightmap") - ground).mean() > 10

    app.press("Analyse")
    standings = pg.generate(app.recipe).standings
    app.page.get_by_text(f"Fairness {standings.fairness:.2f}").wait_for()
    app.page.get_by_role("columnheader", name="Yield").wait_for()
    app.page.get_by_role("cell", name=f"{standings.yields[0]:.0f}", exact=True).first.wait_for()
