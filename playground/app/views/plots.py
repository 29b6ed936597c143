"""The bare Bokeh plots on which the views draw.

Views use `add_glyph`. A figure's `scatter` and the like make five glyphs each, which slows a page.
"""

from collections.abc import Sequence
from typing import Any

from bokeh.models import (
    BoxSelectTool,
    ColumnDataSource,
    NoOverlap,
    PanTool,
    Quad,
    Range1d,
    Text,
    WheelZoomTool,
)
from bokeh.plotting import figure

from playground.app.state.frame import Columns

HIGHLIGHT = "#ff7a1a"
_QUIET = "#7d8796"
_CLOSEST_VIEW = 1.0


def source(name: str, *columns: str) -> ColumnDataSource:
    """A data source that the browser fills, from the layer of the same name."""
    return ColumnDataSource({column: [] for column in columns}, name=name, syncable=False)


def as_columns(rows: Sequence[Sequence[Any]], *names: str) -> Columns:
    return {name: [row[index] for row in rows] for index, name in enumerate(names)}


def new_ranges() -> dict[str, Any]:
    """x east and y south. The browser moves them, and reports the view at its own pace."""
    options: dict[str, Any] = {"min_interval": _CLOSEST_VIEW, "syncable": False}
    return {"x_range": Range1d(0, 1, **options), "y_range": Range1d(1, 0, **options)}


def new_plot(name: str, ranges: dict[str, Any]) -> figure:
    """A plot that is all frame, which pans and zooms."""
    zoom = WheelZoomTool(speed=1 / 400)
    return figure(
        name=name,
        tools=[PanTool(), zoom],
        active_scroll=zoom,
        toolbar_location=None,
        x_axis_type=None,
        y_axis_type=None,
        min_border=0,
        sizing_mode="stretch_both",
        background_fill_color=None,
        border_fill_color=None,
        outline_line_width=0,
        lod_threshold=None,
        **ranges,
    )


def label(text: str, colour: str, size: str = "11px", style: str = "bold") -> Text:
    """Centred on x and y. `text` names a column, and `colour` and `size` may."""
    return Text(
        text=text, anchor="center", text_color=colour, text_font_size=size, text_font_style=style
    )


def link_maps(*plots: figure) -> None:
    """Give plots that share their ranges a box to select with."""
    outline = source("selection", "left", "top", "right", "bottom")
    for plot in plots:
        dashes = Quad(fill_color=None, line_color=HIGHLIGHT, line_width=1.5, line_dash="dashed")
        plot.add_glyph(outline, dashes)
        box = BoxSelectTool(renderers=[], continuous=True, syncable=False)
        box.overlay.update(
            fill_color=HIGHLIGHT, fill_alpha=0.12, line_color=HIGHLIGHT, syncable=False
        )
        plot.add_tools(box)


def quieten(chart: figure) -> None:
    """Style a chart so that it reads on a light page and on a dark one."""
    chart.update(
        background_fill_alpha=0,
        border_fill_alpha=0,
        outline_line_width=0,
        output_backend="canvas",
        toolbar_location=None,
    )
    chart.title.update(text_color=_QUIET, text_font_size="12px")
    for grid in chart.grid:
        grid.update(grid_line_color=_QUIET, grid_line_alpha=0.2)
    for axis in chart.axis:
        axis.update(
            axis_line_color=None,
            major_label_policy=NoOverlap(min_distance=8),
            minor_tick_line_color=None,
            major_tick_line_color=None,
            major_label_text_color=_QUIET,
            axis_label_text_color=_QUIET,
            axis_label_text_font_size="11px",
            axis_label_text_font_style="normal",
            axis_label_standoff=0,
        )
