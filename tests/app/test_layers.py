import pytest

import playground as pg
from playground.app.state.frame import Camera, Frame
from playground.app.state.view_state import ViewState
from playground.app.views.figures import all_layers
from tests.stages import stages_read

CAMERA = Camera(dict.fromkeys(("heightmap", "scatter", "dungeon"), (60, 60)))


def analyses_made(view_state):
    frame = Frame(pg.Recipe(), view_state, CAMERA, draft=True)
    for layer in all_layers(frame):
        layer.draw()
    return {name for name in stages_read(frame.world) if name.startswith(("play.", "resources."))}


def test_an_overlay_that_is_off_costs_nothing():
    assert analyses_made(ViewState(in_3d=True)) == analyses_made(ViewState()) == set()
    made = analyses_made(ViewState(tab="analyse", analysis="control"))
    assert "play.control" in made
    assert not made & {"play.chokepoints", "play.supply", "sight.skyline"}


def test_the_hectares_of_a_small_map_are_not_rounded_away():
    view_state = ViewState(tab="analyse", analysis="starts")
    frame = Frame(pg.Recipe().rescaled(1 / 16), view_state, CAMERA, draft=False)
    report = next(each for each in all_layers(frame) if each.name == "report").draw()
    *players, _ratios = report["rows"]
    standings = frame.world.standings
    for column, areas in ((2, standings.land), (5, standings.territory)):
        # Two significant digits.
        assert [float(row[column]) for row in players] == pytest.approx(areas.tolist(), rel=0.05)


def test_the_3d_view_is_draped():
    def texture(view_state):
        layers = all_layers(Frame(pg.Recipe(), view_state, CAMERA, True))
        return (
            next(each for each in layers if each.name == "3d-light").draw()["texture"].astype(int)
        )

    assert (
        abs(texture(ViewState(in_3d=True, tab="analyse")) - texture(ViewState(in_3d=True))).mean()
        > 20
    )
