"""Maps that are cut from endless land."""

import numpy as np
import pytest
from scipy.spatial import KDTree

import playground as pg
from playground.pipeline.cuts import cut_inputs
from playground.recipe.links import to_fragment
from playground.recipe.model import parameters
from tests.changes import another_value
from tests.digests import world_digest
from tests.endless.places import ENDLESS, block, everything, joined

# Lakes, a river and mountains.
BOX = 31_744, -31_744, 32_768, -30_720
BARE = {"towns.count": 0, "ruins.count": 0, "props": []}


def test_it_has_the_same_ground_water_biomes_and_woods(land):
    world, chunks = pg.generate(land.cut(BOX).with_changes(BARE)), block(land, 124, -124, side=4)
    heights, water = (joined(chunks, read) for read in (lambda c: c.heights, lambda c: c.water))
    error = abs(world.heights[:-1, :-1] * ENDLESS.scale.height - heights)
    assert world.recipe.extent == (1024, 1024)
    assert np.quantile(error, 0.999) < 0.01
    # A few samples of a bank are moved to hold the river, which a map draws by its own rule.
    assert error.max() < 2
    assert 0.05 < water.mean() < 0.3
    assert (world.water[:-1, :-1] == water).mean() > 0.999
    assert (world.biomes[:-1, :-1] == joined(chunks, lambda c: c.biomes)[::4, ::4]).mean() > 0.97
    trees = np.vstack([each.trees.points for row in chunks for each in row]) - BOX[:2]
    assert (KDTree(trees).query(world.trees)[0] < 10).mean() > 0.9


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "box", [BOX, (26_000.5, -34_000.25, 29_100, -32_000), (0, -64_000, 50_000, -30_000)]
)
def test_any_box_keeps_its_heights_and_its_rivers(land, box):
    world = pg.generate(land.cut(box).with_changes(BARE))
    level = round(np.log2(world.spacing))
    assert world.recipe.extent[0] == pytest.approx(box[2] - box[0])
    assert world.recipe.extent[1] == pytest.approx(
        box[3] - box[1], abs=world.recipe.scale.tile_width / 2
    )
    first = [int(side // (256 << level)) for side in box[:2]]
    chunks = [
        each
        for row in block(land, *first, level, 9)
        for each in row
        if each.box[0] < box[2] and each.box[1] < box[3]
    ]
    rivers = [each for chunk in chunks for each in chunk.rivers]
    given = np.vstack([np.column_stack([each.points - box[:2], each.levels]) for each in rivers])
    own = np.vstack([np.column_stack([each.points, each.levels])[1:-1] for each in world.rivers])
    own = own[
        ((own[:, :2] > 0) & (own[:, :2] < np.subtract(world.recipe.extent, 1e-6))).all(axis=1)
    ]
    away, nearest = KDTree(given[:, :2]).query(own[:, :2])
    assert len(own) > 50
    assert away.max() < 1e-6
    np.testing.assert_allclose(own[:, 2], given[nearest, 2], atol=1e-6)
    inside = chunks[len(chunks) // 2 + 1 if len(chunks) > 30 else 0]
    points = (np.mgrid[:257:16, :257:16].T * inside.spacing + inside.box[:2] - box[:2]).reshape(
        -1, 2
    )
    is_on = ((points >= 0) & (points <= world.recipe.extent)).all(axis=1)
    error = world.elevation(points[is_on]) - inside.heights[::16, ::16].ravel()[is_on]
    assert np.median(abs(error)) < 0.05 * inside.spacing


def test_towns_drawing_and_the_analyses_work_on_it(land):
    plateau = {"kind": "plateau", "height": 25, "path": [[2, 11], [5, 11], [5, 14], [2, 14]]}
    recipe = land.cut((27_648, -31_744, 28_672, -30_720))
    world, drawn = pg.generate(recipe), pg.generate(recipe.with_changes({"features": [plateau]}))
    assert len(world.houses) > 20
    assert len(world.starts) == 2
    assert len(pg.playtest(world, 4)) == 4
    top = [(180, 760), (270, 760), (180, 850), (270, 850)]
    assert np.ptp(drawn.elevation(top)) < 2 < 10 < np.ptp(world.elevation(top))
    assert pg.Recipe.from_json(recipe.to_json()) == recipe
    assert len(to_fragment(recipe)) < 10_000


def test_the_land_s_landforms_stay_and_one_can_be_put_on_it():
    land = pg.Endless(ENDLESS.with_changes({"landforms": [{"kind": "crater", "count": 9}]}))
    recipe = land.cut((27_648, -31_744, 28_672, -30_720)).with_changes(BARE)
    world, chunks = pg.generate(recipe), block(land, 108, -124, side=4)
    area = joined(chunks, lambda each: each.field("landforms.crater"))[::4, ::4]
    assert area.mean() > 0.02
    assert np.array_equal(world.field("landforms.crater")[:-1, :-1], area)
    cone = {"kind": "volcano", "at": [8, 8], "height": 150}
    raised = pg.generate(recipe.with_changes({"landforms": [*recipe.landforms, cone]}))
    assert (raised.heights - world.heights).max() * ENDLESS.scale.height > 100
    assert abs(raised.heights - world.heights)[:150].max() < 1e-4


def test_the_land_comes_back_from_a_wide_cut_that_was_drawn_on(land):
    lake = {"kind": "lake", "path": [[1, 1], [3, 1], [2, 3]]}
    changes = {
        "features": [lake],
        "landforms": [{"kind": "mesa"}],
        "props.0.prefer": "highest height",
    }
    back = pg.Endless(land.cut((0, 0, 20_000, 7_000)).with_changes(changes))
    assert everything(back.chunk(125, -122)) == everything(land.chunk(125, -122))
    assert np.mean(back.checked_box(None)[::2]) == 10_000


def test_too_wide_a_box_is_refused(land):
    with pytest.raises(ValueError, match="but this is 900,000 m across"):
        land.cut((0, 0, 900_000, 900_000))


@pytest.mark.slow
def test_a_parameter_of_the_land_that_is_hidden_changes_nothing_and_none_leaves_it_stale(land):
    # It lies in one basin, which each change must make again.
    recipe = land.cut((20_480, -42_240, 20_736, -41_984))
    before, hidden = world_digest(pg.generate(recipe)), recipe
    for path, parameter in parameters().items():
        if path.startswith(("terrain.", "endless.", "layout.", "erosion.", "water.", "climate.")):
            change = {path: another_value(parameter, recipe)}
            try:
                other = recipe.with_changes(change)
            except pg.RecipeError:
                continue
            if path == "endless.cut":  # Whole land would refuse some of the other changes.
                assert world_digest(pg.World(other, memory={})) == before
            elif not parameter.applies_to(recipe):
                hidden = hidden.with_changes(change)
            # With another key the cut is made again, and so cannot be stale.
            elif cut_inputs(other) == cut_inputs(recipe):
                found = world_digest(pg.generate(other))
                assert found != before or found == world_digest(pg.World(other, memory={})), path
    assert world_digest(pg.World(hidden, memory={})) == before
