"""After any edits, all that is shown is the map of the recipe, and undoing them gives the first."""

import asyncio
import logging
from contextlib import closing, suppress

import holoviews as hv
import numpy as np
import pytest

import playground as pg
from playground.app.state.endless import frame_type
from playground.app.state.store import Store
from playground.app.views.figures import all_layers
from playground.recipe.links import from_link
from tests.app.random_user import MAPS, RandomUser, small_map
from tests.app.test_layer_inputs import plain, small_3d  # noqa: F401
from tests.app.test_live_plots import NAMES, is_exact, watched

# Each is four edits and a check.
ROUNDS = 3
SLIDERS = "terrain.roughness", "water.sea_level", "forest.radius", "dungeon.rooms", "layout.rows"


@pytest.fixture(autouse=True)
def nothing_fails_on_a_thread(caplog):
    yield
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


def stale_layers(user):
    """Those that differ from a frame that is drawn in one go, from the link alone."""
    user.wait()
    recipe = from_link(user.link)
    assert recipe == user.store.recipe
    frame = frame_type(recipe)(recipe, user.store.view_state, user.camera, draft=False)
    fresh = {layer.name: plain(layer.draw()) for layer in all_layers(frame)}
    return [name for name, content in fresh.items() if plain(user.layers[name]) != content]


@pytest.mark.exhaustive
@pytest.mark.parametrize(("seed", "name"), list(enumerate(MAPS)))
def test_the_page_shows_its_address(name, seed):
    with closing(RandomUser(Store(first := small_map(name)), seed)) as user:
        for _ in range(ROUNDS):
            for _ in range(4):
                user.act()
            assert stale_layers(user) == [], user.done
        user.undo_all()
        assert stale_layers(user) == [], user.done
        assert from_link(user.link) == first


class Dashboard:
    """Sliders and plots of an app, which is also open as a whole."""

    def __init__(self, recipe, seed):
        self.app, loop = pg.Playground(recipe), asyncio.get_running_loop()
        self.sliders = self.app.widgets(*SLIDERS)
        self.shown = {name: watched(self.app.plot(name)) for name in NAMES}
        self.own = watched(self.app.plot(lambda world: hv.Points(world.houses)))
        self.user = RandomUser(
            self.app._store, seed, lambda: loop.call_soon_threadsafe(self.app._catch_up)
        )

    async def drag(self):
        dice = self.user.dice
        slider = dice.choice(self.sliders)
        for _ in range(dice.randint(1, 6)):
            value = slider.value + dice.choice([-1, 1, 2]) * slider.step
            with suppress(pg.RecipeError):
                slider.value = min(max(value, slider.start), slider.end)
            await asyncio.sleep(dice.uniform(0, 0.04))

    async def stale_parts(self):
        await asyncio.to_thread(self.user.send, "toggle", name="trees")
        await asyncio.to_thread(self.user.wait)
        async with asyncio.timeout(120):
            while self.app._plots.refresher.is_busy:
                await asyncio.sleep(0.01)
        recipe = from_link(self.user.link)
        world = pg.generate(recipe)
        assert self.app.recipe == recipe
        assert [each.value for each in self.sliders] == [recipe.value(path) for path in SLIDERS]
        np.testing.assert_array_equal(self.own[-1].array(), world.houses)
        return [name for name, each in self.shown.items() if not is_exact(each[-1], world, name)]


@pytest.mark.exhaustive
@pytest.mark.both_panels
@pytest.mark.parametrize(("seed", "name"), [(0, "wrapped hexes"), (1, "relations")])
def test_a_dashboard_and_its_app_show_one_recipe(name, seed):
    async def edit():
        board = Dashboard(first := small_map(name), seed)
        with closing(user := board.user):
            for _ in range(ROUNDS):
                for _ in range(4):
                    await (
                        board.drag() if user.dice.random() < 0.5 else asyncio.to_thread(user.act)
                    )
                assert await board.stale_parts() == [], user.done
            await asyncio.to_thread(user.undo_all)
            assert await board.stale_parts() == [], user.done
            assert board.app.recipe == first

    asyncio.run(edit())
