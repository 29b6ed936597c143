"""The app's Bokeh plots, empty, and the views that fill them."""

from collections.abc import Iterator

from bokeh.plotting import figure

from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Frame, Layer
from playground.app.views import (
    analysis,
    comparison,
    dungeon,
    entrances,
    floors,
    handles,
    heightmap,
    labels,
    match,
    metrics,
    profile,
    scatter,
    three_d,
)
from playground.app.views.endless import flat, solid
from playground.app.views.endless import scatter as endless_scatter
from playground.app.views.plots import link_maps, new_plot, new_ranges

_VIEWS = (
    heightmap,
    scatter,
    entrances,
    dungeon,
    floors,
    comparison,
    metrics,
    analysis,
    profile,
    handles,
    three_d,
    labels,
    match,
)
# Those after the dungeon's only clear away what a map had shown.
_ENDLESS_VIEWS = (
    *(flat, endless_scatter, solid, dungeon, floors),
    *(comparison, analysis, profile, handles, match),
)


def build_figures() -> list[figure]:
    ranges = new_ranges()
    land, placed = heightmap.build(ranges), new_plot("scatter", ranges)
    pinned = new_plot("pinned", ranges)
    profile.add_to(land, placed)
    link_maps(land, placed, pinned)
    entrances.add_to(land, placed)
    handles.add_to(land)
    analysis.add_to(land)
    return [land, placed, pinned, dungeon.build()]


def all_layers(frame: Frame) -> Iterator[Layer]:
    for view in _ENDLESS_VIEWS if isinstance(frame, EndlessFrame) else _VIEWS:
        yield from view.layers(frame)
