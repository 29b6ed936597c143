"""Names, a legend and a scale on a picture."""

import numpy as np
import pytest
from PIL import Image

import playground as pg
from playground.cli.commands import commands
from playground.render import annotations, canvas

ODD = '<b>&"岩"</text>'
# The height of the largest lettering, in pixels of a picture that is 1500 wide.
LINE = 24
RECIPE = pg.Recipe(
    layout={"columns": 12, "rows": 8},
    terrain={"tile_size": 16},
    names={"given": [{"kind": "town", "number": 1, "name": ODD}]},
    biomes=[{"name": ODD, "where": ["height > 30"], "colour": "red"}],
)


def changed(**options):
    world = pg.generate(RECIPE)
    return (world.picture(1500, **options) != world.picture(1500)).any(axis=2)


def ink_of(monkeypatch, *numbers):
    """The (x, y) of the pixels that change when only the names of these numbers are written."""
    write = annotations._names

    def write_some(names, *rest):
        names = list(names)
        return write(names and [names[number] for number in numbers], *rest)

    with monkeypatch.context() as patch:
        patch.setattr(annotations, "_names", write_some)
        return np.argwhere(changed(names=True))[:, ::-1]


def test_each_name_is_centred_within_a_line_of_its_place_or_moved_in_from_the_rim(monkeypatch):
    names = pg.generate(RECIPE).names
    assert {"town", "river", "range"} <= {each.kind for each in names}
    for number, name in enumerate(names):
        ink = ink_of(monkeypatch, number)
        half = np.ptp(ink, axis=0) / 2
        place = np.clip(np.multiply(name.position, 1500 / 768), half, (1500, 1000) - half)
        assert np.hypot(*(ink.min(axis=0) + half - place)) < LINE, name


def test_a_name_whose_place_is_taken_steps_aside_by_a_line_or_two(monkeypatch):
    first, both = ink_of(monkeypatch, 0), ink_of(monkeypatch, 0, 0)
    assert len(both) == pytest.approx(2 * len(first), rel=0.05), "neither covers the other"
    assert np.hypot(*(np.ptp(both, axis=0) - np.ptp(first, axis=0))) < 2 * LINE


def test_the_scale_bar_is_as_long_as_it_says():
    picture = pg.generate(RECIPE).picture(1500, scale=True)
    is_ink = changed(scale=True) & (picture[..., :3].max(axis=2) < 70)
    # 100 m is the longest round length within a fifth of 768 m.
    assert is_ink.sum(axis=1).max() == pytest.approx(100 * 1500 / 768, abs=3)


def test_the_legend_has_the_maps_colours():
    picture = pg.generate(RECIPE).picture(1500, legend=True)[changed(legend=True)]
    assert (picture == (255, 0, 0, 255)).all(axis=1).sum() > 150


@pytest.mark.parametrize("view", ["ground", "contours", "board", "biome"])
def test_a_picture_drawn_in_blocks_has_no_seams(view, monkeypatch):
    def draw():
        return (
            pg.generate(RECIPE).picture(700, view, box=(50, 50, 500, 400))[2:-2, 2:-2].astype(int)
        )

    whole = draw()
    monkeypatch.setattr(canvas, "_BLOCK", 256)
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
