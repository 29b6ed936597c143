"""The app's Bokeh plots, empty, and the views that fill them."""

from collections.abc import Iterator

from bokeh.plotting import figure

from playground.app.state.frame import Frame, Layer
from playground.app.views import (
    analysis,
    comparison,
    dungeon,
    entrances,
    floors,
    forest_picture,
    handles,
    heightmap,
    labels,
    match,
    metrics,
    profile,
    scatter,
    three_d,
)
from playground.app.views.plots import link_maps, new_plot, new_ranges

_VIEWS = (
    heightmap,
    scatter,
    entrances,
    forest_picture,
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


def build_figures() -> list[figure]:
    ranges = new_ranges()
    maps = heightmap.build(ranges), new_plot("scatter", ranges)
    pinned = new_plot("pinned", ranges)
    profile.add_to(*maps)
    link_maps(*maps, pinned)
    entrances.add_to(*maps)
    handles.add_to(maps[0])
    analysis.add_to(maps[0])
    return [*maps, pinned, dungeon.build()]


def all_layers(frame: Frame) -> Iterator[Layer]:
    for view in _VIEWS:
        yield from view.layers(frame)
