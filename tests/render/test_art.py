"""The user's models and textures from above."""

import numpy as np
import pytest
from scipy.ndimage import center_of_mass

import playground as pg
from tests.art import BLUE, RED, Glb, block, model, plain, png, texture

BARE = pg.Recipe(
    layout={"columns": 6, "rows": 6, "weights": {"lowland": 15}},
    terrain={"tile_size": 16},
    towns={"radius": 30, "count": 1},
    ruins={"count": 0},
    props=[],
)
STRIPES = texture(png(np.tile([(255, 0, 255)] * 8 + [(0, 0, 255)] * 8, (16, 1, 1))))


def arrow():
    """Blue, with a red front. It is twice as deep as wide."""
    glb = Glb()
    glb.root(mesh=glb.cube(BLUE))
    glb.root(mesh=glb.cube(RED), translation=[0, 0, 1])
    return bytes(glb)


def near(land, point, reach, size=200):
    x, y = point
    return land.picture(size, box=(x - reach, y - reach, x + reach, y + reach))[..., :3].astype(int)


def pure(picture, channel):
    return (picture[..., channel] > 90) & (picture.sum(axis=2) < picture[..., channel] + 40)


def test_a_prop_has_its_size_its_heading_and_a_shadow():
    prop = {"name": "hut", "min_size": 8, "max_size": 8, "spacing": 60, "where": ["slope < 9"]}
    bare = BARE.with_changes({"forest.coverage": 0, "biomes": []})
    world = pg.generate(bare.with_changes({"props": [prop | {"model": model(arrow())}]}))
    layer = world.pipeline.groundwork.layers[0]
    inner = np.flatnonzero((abs(layer.points - 192) < 180).all(axis=1))[:3]
    assert len(inner) == 3
    for point, heading in zip(layer.points[inner], np.radians(layer.rotations[inner]), strict=True):
        picture = near(world, point, 10)
        front, back = pure(picture, 0), pure(picture, 2)
        assert [front.sum(), back.sum()] == pytest.approx([40**2] * 2, rel=0.12)
        ahead = np.subtract(center_of_mass(front), center_of_mass(back))[::-1]
        assert ahead == pytest.approx([40 * np.cos(heading), 40 * np.sin(heading)], abs=2)
    darker = picture.sum(axis=2) < 0.85 * near(pg.generate(bare), point, 10).sum(axis=2)
    # In the afternoon the sun is in the north-west.
    assert min(center_of_mass(darker & ~front & ~back)) > 108


def test_houses_and_trees_show_all_their_variants():
    both = model(block(RED), block(BLUE))
    world = pg.generate(BARE.with_changes({"art.house": both}))
    assert all(pure(near(world, world.houses.mean(axis=0), 40), at).sum() > 100 for at in (0, 2))
    assert not pure(near(pg.generate(BARE), world.houses.mean(axis=0), 40), 2).any()
    changes = {
        "species": [{"name": "fir", "model": both}],
        "biomes": [{"name": "a", "trees": ["Fir"]}],
    }
    world = pg.generate(BARE.with_changes(changes))
    assert set(world.forest.species) == {6}
    assert all(pure(world.picture(400).astype(int)[..., :3], at).sum() > 100 for at in (0, 2))


@pytest.mark.parametrize("is_endless", [False, True])
def test_a_texture_repeats_at_its_size_and_is_even_from_afar(is_endless):
    changes = {"biomes": [{"name": "all", "texture": STRIPES, "woods": 0}], "props": []}
    recipe = (pg.preset("endless") if is_endless else BARE).with_changes(changes)
    make = pg.Endless if is_endless else pg.generate
    point = (28_100, -31_200) if is_endless else pg.generate(BARE).trees[40]
    for size in (2, 5):
        picture = near(make(recipe.with_changes({"art.textures.size": size})), point, 10)
        redness = np.median(picture[..., 0] / picture[..., 2], axis=0)
        assert abs(np.fft.rfft(redness - redness.mean())).argmax() == 20 / size
    picture = near(make(recipe), point, 110, 60)
    redness = (picture[..., 0] / picture[..., 2])[picture[..., 1] < 3]
    assert len(redness) > 500
    assert 0.35 < np.quantile(redness, 0.05) < np.quantile(redness, 0.95) < 0.62


@pytest.mark.parametrize("number", range(5))
def test_a_cover_s_texture_lies_where_that_cover_does(number):
    name = ("sand", "grass", "dry_grass", "rock", "snow")[number]
    recipe = pg.Recipe(
        biomes=[], props=[], forest={"coverage": 0}, towns={"count": 0}, cover={"snow_line": 0.6}
    )
    world = pg.generate(recipe.with_changes({f"art.textures.{name}": plain(255, 0, 255)}))
    picture, share = world.picture(512).astype(int), world.cover[1::2, 1::2, number]
    is_shown = picture[..., 0] > picture[..., 1] + 40
    assert is_shown[(share > 0.8) & ~world.water[1::2, 1::2]].mean() > 0.8
    assert is_shown[share < 0.02].mean() < 0.03


def test_art_moves_nothing_and_outlives_rescaling_importing_and_cutting():
    art = {
        "art.textures.rock": STRIPES,
        "biomes.3.texture": STRIPES,
        "props.0.model": model(block()),
    }
    recipe = pg.Recipe().with_changes(art)
    assert np.array_equal(pg.generate(recipe).props["rock"], pg.generate(pg.Recipe()).props["rock"])
    cut = pg.Endless(pg.preset("endless").with_changes(art)).cut((0, 0, 20_000, 20_000))
    imported = pg.import_heightmap(
        [[0, 1], [1, 0]], recipe, metres_wide=9000, lowest=0, highest=900
    )
    for other in (recipe.rescaled(2), cut, pg.Endless(cut).recipe, imported):
        assert {path: other.value(path) for path in art} == art
    assert recipe.rescaled(2).art.textures.size == 8
