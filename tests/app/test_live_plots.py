"""A dashboard's plots show drafts in a drag, and end exact."""

import asyncio

import numpy as np
import pytest

import playground as pg
from playground.core.cache import forget_stages

pytestmark = pytest.mark.both_panels
NAMES = "picture", "heights", "scatter", "dungeon"


def values(element):
    return [element.dimension_values(each) for each in element.dimensions()]


def is_exact(element, world, name, **options):
    exact = pg.plot(world, name, **options)
    pairs = zip(values(element), values(exact[()] if name == "picture" else exact), strict=True)
    return all(np.array_equal(*pair) for pair in pairs)


def watched(plot):
    """Each element that it shows."""
    shown = [plot[()]]
    plot.streams[0].add_subscriber(lambda **_: shown.append(plot[()]))
    return shown


def drag(app, path, steps, is_far_enough):
    """To and fro until the plots have answered, and then to the last step."""

    async def run():
        refresher = app._plots.refresher
        async with asyncio.timeout(120):
            while not is_far_enough():
                for value in steps:
                    app.recipe = app.recipe.with_changes({path: value})
                    await asyncio.sleep(0.01)
            while refresher.is_busy:
                await asyncio.sleep(0.01)

    forget_stages()
    asyncio.run(run())


@pytest.mark.parametrize(
    ("path", "steps", "changed"),
    [
        ("water.sea_level", np.linspace(0.34, 0.4, 20), ["picture", "heights", "scatter"]),
        ("forest.radius", np.linspace(5, 7, 20), ["picture", "scatter"]),
    ],
)
def test_a_drag_shows_drafts_and_ends_exact(path, steps, changed):
    app = pg.Playground()
    shown = {name: watched(app.plot(name)) for name in NAMES}
    drag(app, path, steps.tolist(), lambda: len(shown["picture"]) > 2)
    for name, elements in shown.items():
        assert is_exact(elements[-1], app.world, name)
        if name in changed:
            assert len(values(elements[-2])[0]) < len(values(elements[-1])[0]) / 2
        else:
            assert len(elements) == 1


def test_what_a_draft_leaves_out_is_there_at_the_end():
    app, options = pg.Playground(), {"view": "grey", "overlay": "starts", "legend": True}
    shown = watched(app.plot("picture", **options))
    drag(app, "terrain.roughness", np.linspace(0.3, 0.4, 20).tolist(), lambda: len(shown) > 2)
    assert (shown[-2]["R"] == shown[-2]["B"]).all()
    assert is_exact(shown[-1], app.world, "picture", **options)


def test_a_script_gets_no_drafts_and_a_plot_that_fails_stops_no_other():
    app = pg.Playground()
    broken, shown = app.plot("picture", view="gray"), watched(app.plot("heights"))
    for seed in (1, 2):
        app.recipe = pg.Recipe(seed=seed)
        assert is_exact(shown[seed], app.world, "heights")
    with pytest.raises(ValueError, match="gray"):
        broken[()]
