"""The parts that a dashboard is built from."""

import asyncio
import threading

import holoviews as hv
import networkx as nx
import numpy as np
import panel as pn
import pytest
from bokeh.application import Application
from bokeh.models import Plot
from bokeh.server.contexts import ApplicationContext
from panel.io.state import set_curdoc
from tornado.ioloop import IOLoop

import playground as pg
from playground.app.refreshing import Refresher
from playground.recipe.model import parameters
from tests.changes import another_value
from tests.pipeline.test_reshaping import SMALL, strait

pytestmark = pytest.mark.both_panels
WORLD = pg.generate(SMALL)


def test_the_recipe_can_be_watched_bound_and_piped():
    app, heard = pg.Playground(SMALL, reshape=strait), []
    app.param.watch(lambda event: heard.append(event.new.seed), "recipe")
    bound, piped = pn.bind(lambda recipe: recipe.seed, app.param.recipe), app.param.recipe.rx().seed
    app.recipe = SMALL.with_changes({"seed": 9})
    assert (heard, bound(), piped.rx.value, app.world.recipe.seed) == ([9], 9, 9, 9)
    assert app.world.at(250, 100).under_water
    with pytest.raises(ValueError, match="must be an instance of Recipe"):
        app.recipe = "island"


def test_the_height_can_be_set_before_or_after_it_is_shown():
    app = pg.Playground(height=500)
    component = app.__panel__()
    assert component.height == 500
    app.height = 900
    assert component.height == 900


@pytest.mark.slow
def test_every_field_has_a_widget_that_works_both_ways():
    app = pg.Playground()
    for path, parameter in parameters().items():
        (widget,) = app.widgets(path)
        before, value = (
            widget.value,
            "Isle" if path == "name" else another_value(parameter, pg.Recipe()),
        )
        widget.value = list(value) if isinstance(value, tuple) else value
        assert isinstance(widget, pn.widgets.Widget)
        assert app.recipe == pg.Recipe().with_changes({path: value}), path
        app.recipe = pg.Recipe()
        assert widget.value == before, path


def test_a_widget_stretches_and_a_refused_value_is_named_and_taken_back():
    app = pg.Playground(pg.Recipe(layout={"symmetry": "mirror"}))
    count, radius = app.widgets("players.count", "forest.radius")
    with pytest.raises(pg.RecipeError):
        count.value = 3
    assert count.value == app.recipe.players.count == 2
    assert "copies has as many starts" in count.label
    app.recipe = app.recipe.with_changes({"forest.radius": 90})
    assert (radius.end, radius.value, "pairs" in count.label) == (90, 90, False)
    assert len(app.widgets("water")) == len(dict(SMALL.water))
    with pytest.raises(pg.RecipeError, match=r"Did you mean forest\.radius"):
        app.widgets("forest.raduis")


def test_a_stretched_slider_keeps_its_ends_while_it_is_dragged():
    app = pg.Playground(pg.Recipe(forest={"radius": 90}))
    (radius,) = app.widgets("forest.radius")
    radius.value = 80
    assert (app.recipe.forest.radius, radius.end) == (80, 90)


def test_heights_and_points_are_in_metres_with_north_up():
    heights, scatter = pg.plot(WORLD, "heights"), pg.plot(WORLD, "scatter")
    assert (type(heights), type(scatter)) == (hv.Image, hv.Points)
    for x, y in ((0, 0), (100, 30), (512, 384)):
        assert heights[x, y] == pytest.approx(WORLD.at(x, y).height, abs=0.001)
    np.testing.assert_array_equal(scatter.select(kind="tree").array(["x", "y"]), WORLD.trees)
    mine = hv.Points(WORLD.starts)
    for overlay in (heights * mine, mine * scatter, pg.plot(WORLD) * mine):
        figure = hv.render(overlay)
        assert figure.y_range.start > figure.y_range.end
        assert "HoverTool" in {type(tool).__name__ for tool in figure.tools}


def test_the_dungeon_is_its_graph_and_may_be_empty():
    graph = pg.plot(WORLD, "dungeon", entrance=1)
    distances = nx.shortest_path_length(nx.Graph(graph.array([0, 1]).tolist()), 0)
    assert dict(graph.nodes.array(["room", "distance"]).tolist()) == distances
    assert len(distances) == len(WORLD.dungeons[1].rooms)
    for recipe in (pg.Recipe(entrances={"count": 0}), pg.Recipe(dungeon={"rooms": 1})):
        hv.render(alone := pg.plot(pg.generate(recipe), "dungeon"))
        assert len(alone.nodes) == min(recipe.entrances.count, 1)


def test_a_box_of_the_picture_is_that_part_of_the_whole():
    whole, part = WORLD.picture(128, "grey"), WORLD.picture(50, "grey", box=(100, 48, 300, 148))
    np.testing.assert_allclose(part, whole[12:37, 25:75], atol=1)
    for box in ((0, 0, 600, 10), (9, 9, 9, 20), (1, 2, 3), "all"):
        with pytest.raises(ValueError, match="within 512 × 384 m"):
            WORLD.picture(box=box)


def test_the_picture_follows_the_zoom_and_the_recipe():
    app = pg.Playground(SMALL)
    picture = app.plot("picture", view="grey", size=100)
    picture.event(x_range=(400, 700), y_range=(100, -20))
    before = picture[()]
    app.recipe = SMALL.with_changes({"seed": 9})
    shown, expected = picture[()], app.world.picture(100, "grey", box=(400, 0, 512, 100))
    assert shown is not before
    assert shown.bounds.lbrt() == (400, 0, 512, 100)
    # Its rows come by increasing y, as the picture's do.
    np.testing.assert_array_equal(shown.dimension_values("R", flat=False), expected[..., 0])


@pytest.mark.parametrize("beside", [pn.Row, lambda *plots: pn.panel(hv.Layout(plots))])
def test_a_histogram_of_the_users_own_fits_each_map_and_leaves_the_maps_axes_alone(beside):
    def heights(world):
        return hv.Histogram(np.histogram(world.heights_in_metres)).opts(title="own")

    app = pg.Playground(SMALL)
    figures = beside(app.plot("picture"), app.plot(heights)).get_root().select({"type": Plot})
    picture, chart = sorted(figures, key=lambda each: each.title.text == "own")
    for height in (20, 300):
        app.recipe = SMALL.with_changes({"scale.height": height})
        metres = app.world.heights_in_metres.astype(float)
        ends = pytest.approx((metres.min(), metres.max()), abs=0.15 * np.ptp(metres))
        assert (chart.x_range.start, chart.x_range.end) == ends
        assert picture.x_range.end == SMALL.extent[0]


def test_a_plots_function_that_returns_no_element_is_refused():
    with pytest.raises(ValueError, match="is 3, but must be a HoloViews element"):
        pg.Playground(SMALL).plot(lambda world: 3)[()]


@pytest.mark.parametrize("name", ["picture", "heights", "scatter", "dungeon"])
def test_a_plots_frame_follows_the_size_of_what_it_shows_and_else_keeps_its_zoom(name):
    def shown(app, overlay):
        plot = app.plot(name) * hv.Points([]) if overlay else app.plot(name)
        return pn.pane.HoloViews(plot).get_root().select_one({"type": Plot})

    def frame(figure):
        ends = "start", "end", "reset_start", "reset_end"
        ranges = [getattr(each, end) for each in (figure.x_range, figure.y_range) for end in ends]
        return figure.frame_width, figure.frame_height, ranges

    app = pg.Playground(SMALL)
    figures = [shown(app, overlay) for overlay in (False, True)]
    figures[0].x_range.end = 1
    app.recipe = SMALL.with_changes({"water.sea_level": 0.4})
    assert figures[0].x_range.end == 1
    for changes in ({"layout.rows": 12, "dungeon.rooms": 80}, {"scale.tile_width": 100}):
        app.recipe = app.recipe.with_changes(changes)
        afresh = frame(shown(pg.Playground(app.recipe), overlay=False))
        assert [frame(figure) for figure in figures] == [afresh, afresh]


def test_a_zoomed_picture_is_whole_again_on_a_map_of_another_size():
    app = pg.Playground(SMALL)
    picture = app.plot("picture", size=50)
    picture.event(x_range=(100, 200), y_range=(100, 200))
    app.recipe = SMALL.with_changes({"layout.rows": 12})
    assert picture[()].bounds.lbrt() == (0, 0, 512, 768)


def test_a_failure_on_the_way_does_not_keep_the_last_value_from_being_shown():
    values, shown = [0, 4], []
    refresher = Refresher(lambda: 1 / values.pop(0), shown.append)

    async def drag():
        await asyncio.gather(refresher.refresh(), refresher.refresh())

    asyncio.run(drag())
    assert shown == [0.25]


def test_on_a_server_a_result_is_shown_under_the_pages_lock():
    async def serve():
        loop = asyncio.get_running_loop()
        is_locked = loop.create_future()

        def show(_result):
            # Bokeh has this list only while the lock is held.
            loop.call_soon_threadsafe(is_locked.set_result, session._pending_writes is not None)

        context = ApplicationContext(Application(), io_loop=IOLoop.current())
        session = await context.create_session_if_needed("page")
        with set_curdoc(session.document):
            await Refresher(int, show).refresh()
        return await asyncio.wait_for(is_locked, 60)

    assert asyncio.run(serve())


def test_a_plot_follows_off_the_event_loop_and_skips_to_the_newest_recipe():
    threads, shown = [], []

    def spy(heights, _spacing):
        threads.append(threading.current_thread())
        return heights

    app = pg.Playground(SMALL, reshape=spy)
    heights = app.plot("heights")
    heights[()], threads.clear()
    heights.streams[0].add_subscriber(lambda **_: shown.append(heights[()].data["height"]))

    async def drag():
        for seed in range(20, 30):
            app.recipe = SMALL.with_changes({"seed": seed})
        async with asyncio.timeout(60):
            while not shown:
                await asyncio.sleep(0.01)

    asyncio.run(drag())
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()
    np.testing.assert_array_equal(shown[-1], pg.plot(app.world, "heights").data["height"])


def test_the_maps_picked_out_of_a_sweep_can_be_watched():
    charts, heard = pg.Charts(table := pg.sweep(SMALL, range(200), metrics="dungeon")), []
    charts.param.watch(lambda event: heard.append(len(event.new)), "selected")
    charts.brush({"dungeon.boss_distance": (8, 99)})
    assert heard == [(table["dungeon.boss_distance"] >= 8).sum()]
