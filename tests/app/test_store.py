import pytest

import playground as pg
from playground.app.state.store import Store


def drag(store, path, *values):
    for value in values:
        store.edit({path: value}, gesture=path)
    store.end_gesture()


def test_each_drag_is_one_undo_step_and_one_that_returns_is_none():
    store = Store(pg.Recipe())
    drag(store, "terrain.roughness", 0.55, 0.6)
    drag(store, "terrain.roughness", 0.65, 0.7)
    drag(store, "terrain.roughness", 0.9, 0.7)
    seen = []
    while store.can_undo:
        store.undo()
        seen.append(store.recipe.terrain.roughness)
    assert seen == [0.6, 0.5]
    store.redo()
    assert store.recipe.terrain.roughness == 0.6


def test_a_drag_that_is_abandoned_or_returns_keeps_the_redo_steps():
    store = Store(pg.Recipe())
    drag(store, "terrain.roughness", 0.6)
    store.undo()
    drag(store, "terrain.roughness", 0.9, 0.5)
    store.edit({"seed": 4}, gesture="seed")
    store.abandon_gesture()
    assert (store.recipe, store.can_undo) == (pg.Recipe(), False)
    store.redo()
    assert store.recipe == pg.Recipe(terrain={"roughness": 0.6})


def test_an_edit_drops_the_redo_steps_and_a_refused_one_drops_nothing():
    store = Store(pg.Recipe())
    store.reroll()
    store.undo()
    with pytest.raises(pg.RecipeError):
        store.edit({"seed": 0.5})
    assert (store.recipe, store.can_redo) == (pg.Recipe(), True)
    store.reroll("forest")
    assert not store.can_redo


def test_reset_can_be_undone():
    store = Store(pg.Recipe(seed=5))
    store.edit({"seed": 6})
    store.reset()
    assert store.recipe.seed == 5
    store.undo()
    assert store.recipe.seed == 6


def test_corners_are_undone_in_their_turn_and_a_finished_town_is_one_step():
    store, corners = Store(pg.Recipe()), ((1, 1), (2, 2), (1, 3))

    def after(*steps):
        return [step() or (len(store.view_state.sketch), store.recipe.seed) for step in steps]

    store.sketch(corners[:1])
    store.edit({"seed": 6})
    store.sketch(corners[:2])
    assert after(*[store.undo] * 3) == [(1, 6), (1, 4), (0, 4)]
    assert after(*[store.redo] * 3) == [(1, 4), (1, 6), (2, 6)]
    assert after(store.reset, store.undo) == [(0, 4), (2, 6)]
    store.finish_sketch({"towns.drawn": [corners]})
    assert after(store.undo, store.undo) == [(0, 6), (0, 4)]
    assert not store.can_undo


def test_a_slow_change_keeps_the_edits_made_meanwhile():
    store = Store(before := pg.Recipe())
    store.edit(edits := {"forest.radius": 9, "erosion.strength": 0.2})
    store.merge(before, imported := pg.import_heightmap([[0, 1], [1, 0]], before))
    assert store.recipe == imported.with_changes(edits)
