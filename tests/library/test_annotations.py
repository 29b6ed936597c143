"""Names, a legend and a scale on a picture."""

import numpy as np
import pytest
from PIL import Image

import playground as pg
from playground.cli.commands import commands
from playground.render import canvas

ODD = '<b>&"岩"</text>'
RECIPE = pg.Recipe(
    layout={"columns": 12, "rows": 8},
    terrain={"tile_size": 16},
    names={"given": [{"kind": "town", "number": 1, "name": ODD}]},
    biomes=[{"name": ODD, "where": ["height > 30"], "colour": "red"}],
)


def changed(**options):
    world = pg.generate(RECIPE)
    return (world.picture(1500, **options) != world.picture(1500)).any(axis=2)


def test_each_name_is_written_by_its_place_and_nowhere_else():
    places = np.array([each.position for each in pg.generate(RECIPE).names]) * 1500 / 768
    away = np.hypot(*(np.argwhere(changed(names=True))[:, None, ::-1] - places).T)
    assert away.min(axis=1).max() < 100
    assert away.min(axis=0).max() < 230


def test_the_scale_bar_is_as_long_as_it_says():
    picture = pg.generate(RECIPE).picture(1500, scale=True)
    is_ink = changed(scale=True) & (picture[..., :3].max(axis=2) < 70)
    # 100 m is the longest round length within a fifth of 768 m.
    assert is_ink.sum(axis=1).max() == pytest.approx(100 * 1500 / 768, abs=3)


def test_the_legend_has_the_maps_colours():
    picture = pg.generate(RECIPE).picture(1500, legend=True)[changed(legend=True)]
    assert (picture == (255, 0, 0, 255)).all(axis=1).sum() > 150


@pytest.mark.parametrize("view", ["ground", "contours", "board", "biome"])
def test_a_picture_drawn_in_squares_has_no_seams(view, monkeypatch):
    def draw():
        return (
            pg.generate(RECIPE).picture(700, view, box=(50, 50, 500, 400))[2:-2, 2:-2].astype(int)
        )

    whole = draw()
    monkeypatch.setattr(canvas, "_SQUARE", 256)
    assert abs(draw() - whole).max() <= 2


def test_the_command_saves_the_librarys_picture_and_replaces_nothing(tmp_path):
    RECIPE.save(recipe := tmp_path / "map.json")
    flags = "--size 400 --view elevation --box 0 0 300 200 --no-legend --out"
    command = ["picture", str(recipe), *flags.split(), str(out := tmp_path / "map.png")]
    commands(command, result_action="return_value")
    np.testing.assert_array_equal(
        Image.open(out),
        pg.generate(RECIPE).picture(400, "elevation", box=(0, 0, 300, 200), names=True, scale=True),
    )
    with pytest.raises(FileExistsError):
        commands(command, result_action="return_value")


def test_a_page_that_is_not_ours_is_refused_in_words():
    with pytest.raises(pg.RecipeError, match="This page holds no recipe"):
        pg.Recipe.from_json("\ufeff<!doctype html><p>Hello")
