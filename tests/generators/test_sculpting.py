"""The brushes that change heights."""

import numpy as np
import pytest

import playground as pg

IMPORTED = {
    "data": pg.import_heightmap(pg.diamond_square(513, seed=3, roughness=0.7)).heightmap.data,
    "lowest": 0.4,
}
every_method = pytest.mark.parametrize("method", ["blended", "classic", "imported"])


def heights(method, *strokes, **changes):
    recipe = pg.Recipe(
        terrain={"method": method}, heightmap=IMPORTED, towns={"count": 0}, water={"rivers": 0}
    )
    # Gullies are cut afresh in whatever ground there is.
    changes["erosion.gullies"] = 0
    strokes = [{"radius": 1.5, "path": [[5, 5]], **each} for each in strokes]
    return 80 * pg.generate(recipe.with_changes({"painting.heights": strokes, **changes})).heights


@every_method
@pytest.mark.parametrize(("paint", "sign"), [("raise", 1), ("lower", -1)])
def test_ground_moves_by_the_height_asked_and_only_under_the_brush(method, paint, sign):
    changes = {"water.lakes": 0}
    change = heights(method, {"paint": paint, "height": 3}, **changes) - heights(method, **changes)
    assert change[320, 320] == pytest.approx(3 * sign, abs=0.05)
    assert abs(change[:200]).max() == abs(change[:, 440:]).max() == 0


def test_a_pit_is_not_silted_up():
    pit = {"paint": "lower", "height": 2, "radius": 0.5, "path": [[7, 11]]}
    plain = {"layout.weights": {"mountain": 0, "hill": 0, "highland": 0, "lowland": 0}}
    assert heights("blended", pit, **plain)[704, 448] < heights("blended", **plain)[704, 448] - 1.8


@every_method
def test_smoothing_and_flattening_take_the_fine_detail_too(method):
    def roughness(ground):
        return abs(np.diff(ground[295:345, 295:345], 2)).mean()

    before, changes = heights(method), {"water.lakes": 0}
    assert roughness(heights(method, {"paint": "smooth"}, **changes)) < 0.4 * roughness(before)
    flat = heights(method, {"paint": "flatten", "path": [[5, 5], [7, 5]]}, **changes)
    assert np.ptp(flat[300:340, 300:460]) < 0.01
    assert flat[320, 400] == pytest.approx(heights(method, **changes)[320, 320], abs=0.01)


def test_strokes_wrap_and_come_in_pairs_that_act_as_one_where_they_overlap():
    stroke = {"paint": "raise", "height": 9, "path": [[0.2, 5], [8, 5]]}
    layout = {"layout": {"wrap": True, "symmetry": "mirror"}, "water.lakes": 0}
    change = heights("blended", stroke, **layout) - heights("blended", **layout)
    assert (change == change[:, ::-1]).all()
    assert change[320, [100, 512, 900]] == pytest.approx(9, abs=0.1)
    assert change[320, 0] > 8
