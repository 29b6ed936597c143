"""A sweep as linked charts. Dragging over one picks out those maps in all."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh
import numpy as np
import pandas as pd
import panel as pn
import param

from playground.app.notebooks import NotebookViewer
from playground.app.refreshing import Refresher
from playground.app.views.plots import quieten
from playground.core.arrays import Floats, Mask
from playground.core.checks import one_of, refusal
from playground.core.text import tr
from playground.explore.catalogue import METRICS
from playground.explore.galleries import Subject, contact_sheet
from playground.recipe.model import Recipe, as_recipe, parameter_at
from playground.recipe.reshaping import Reshape

_COLOURS = ("#2b8cbe", "#e66101")
_BINS = 24
# Along an axis, before its words must slant to fit.
_MOST_LETTERS = 20
_SHOWN = 12
_TWO_IF_THEY_FIT = {
    "display": "grid",
    "grid-template-columns": "repeat(auto-fit, minmax(min(max(270px, 40%), 100%), 1fr))",
}

Ranges = hv.streams.Stream.define("Ranges", ranges={})


class Charts(NotebookViewer):
    """Histograms of two metrics, their density, and the first against an axis of the sweep.

    `other` is a second sweep to lay over the first, in orange. With the `recipe` that was swept,
    the first few maps picked out show below. `selected` has all their rows.
    """

    selected = param.DataFrame(
        constant=True, doc="The rows of the first table that are picked out."
    )

    def __init__(
        self,
        table: pd.DataFrame,
        other: pd.DataFrame | None = None,
        *,
        x: str | None = None,
        y: str | None = None,
        recipe: Recipe | None = None,
        reshape: Reshape | None = None,
        on_brush: Callable[[pd.DataFrame, list[str]], None] | None = None,
    ) -> None:
        super().__init__()
        self._tables = [each for each in (table, other) if each is not None]
        for each in self._tables:
            if texts := [
                name for name in each.select_dtypes(exclude=["number", "bool"]) if name in METRICS
            ]:
                raise ValueError(
                    tr("The column {texts} holds text, but must hold numbers.", texts=texts[0])
                )
        shared = [
            name
            for name in table.select_dtypes("number")
            if all(name in each for each in self._tables)
        ]
        measured = [name for name in shared if not parameter_at(name) and name != "error"]
        if not measured:
            raise ValueError(tr("There is nothing to chart: the tables have no metric in common."))
        self._x = x or measured[0]
        self._y = y or next((name for name in measured if name != self._x), self._x)
        for name, value in (("x", self._x), ("y", self._y)):
            if value not in measured:
                raise refusal(name, value, one_of(measured))
        self._axes = [name for name in table if parameter_at(name) and name != "seed"]
        self._edges = {name: self._bins(name) for name in (self._x, self._y)}
        self._brush, self._on_brush = Ranges(), on_brush
        self._recipe = None if recipe is None else as_recipe(recipe, reshape)
        # Now, since the charts are drawn later, outside the page's language.
        self._share_label = tr("% of maps")
        self._switch_labels = {"True": tr("on"), "False": tr("off")}
        self._maps = pn.pane.PNG(
            alt_text=tr("The first maps picked out"), visible=recipe is not None
        )
        self._select()
        if recipe is not None:
            # At once, so that a notebook's saved output has them.
            self._maps.object = self._draw_maps()
            maps = Refresher(self._draw_maps, lambda sheet: self._maps.param.update(object=sheet))
            self.param.watch(maps.refresh, "selected", onlychanged=False)

    @property
    def subject(self) -> Subject:
        return "dungeon" if self._x.startswith("dungeon.") else "map"

    def brush(self, ranges: dict[str, tuple[float, float]]) -> None:
        """Pick out the rows that lie within a range of each of these columns."""
        self._brush.event(ranges=ranges)
        self._select()

    def as_page(self) -> bytes:
        """The charts alone, with nothing to fetch. Brushing needs Python, so it is left out."""
        page = io.StringIO()
        self._laid_out([draw({}) for draw, _ in self._views()]).save(
            page, resources="inline", title="Sweep"
        )
        return page.getvalue().encode()

    def __panel__(self) -> pn.viewable.Viewable:
        charts = []
        for draw, columns in self._views():
            # The streams need a source that stays while the chart is drawn anew.
            pad = hv.Points([]).opts(default_tools=[], backend="bokeh")
            hv.streams.BoundsXY(source=pad, subscribers=[partial(self._dragged, columns)])
            hv.streams.Tap(source=pad, subscribers=[lambda **_: self.brush({})])
            chart = hv.DynamicMap(draw, streams=[self._brush])
            charts.append(chart * pad)
        return pn.Column(self._laid_out(charts), self._maps, sizing_mode="stretch_width", margin=0)

    def _views(self) -> list[tuple[Callable[..., Any], tuple[str, ...]]]:
        """Each chart, and the columns that a drag over it bounds."""
        views: list[tuple[Callable[..., Any], tuple[str, ...]]] = [
            (partial(self._histogram, name), (name,)) for name in self._edges
        ]
        if self._x != self._y:
            views.append((self._density, (self._x, self._y)))
        return views + [(partial(self._trend, axis), (axis, self._x)) for axis in self._axes[:1]]

    def _laid_out(self, charts: list[Any]) -> Any:
        panes = [
            pn.pane.HoloViews(
                chart, backend="bokeh", linked_axes=False, sizing_mode="stretch_width", margin=4
            )
            for chart in charts
        ]
        return pn.Column(*panes, sizing_mode="stretch_width", margin=0, styles=_TWO_IF_THEY_FIT)

    def _dragged(self, columns: tuple[str, ...], bounds: tuple[float, ...]) -> None:
        left, bottom, right, top = bounds
        self.brush(
            {
                **self._brush.ranges,
                **dict(zip(columns, ((left, right), (bottom, top)), strict=False)),
            }
        )

    def _select(self) -> None:
        with param.edit_constant(self):
            self.selected = self._tables[0][self._picked(self._tables[0])]
        if self._on_brush:
            self._on_brush(self.selected, list(self._brush.ranges))

    def _draw_maps(self) -> object:
        assert self._recipe is not None
        maps = self.selected[["seed", *self._axes]].head(_SHOWN).to_dict("records")
        return contact_sheet(self._recipe, maps, self.subject, _SHOWN // 2)

    def _picked(self, table: pd.DataFrame) -> Mask:
        picked = np.isfinite(table[self._x].to_numpy(float))
        for name, (low, high) in self._brush.ranges.items():
            if name in table:
                picked &= (self._numbers(table, name) >= low) & (self._numbers(table, name) <= high)
        return np.asarray(picked)

    def _numbers(self, table: pd.DataFrame, name: str) -> Floats:
        """Words count as their places along their axis."""
        if words := self._words(name):
            return np.asarray(
                table[name].astype(str).map({word: at for at, word in enumerate(words)}), float
            )
        return np.asarray(table[name], float)

    def _words(self, name: str) -> list[str]:
        column = self._tables[0][name]
        return [] if column.dtype.kind in "iuf" else list(column.astype(str).unique())

    def _bins(self, name: str) -> Floats:
        """Whole numbers get whole bins, or some bars would hold more of them than others."""
        values = np.concatenate([self._numbers(table, name) for table in self._tables])
        values = values[np.isfinite(values)]
        if len(values) and (values == values.round()).all():
            width = np.ptp(values) // _BINS + 1
            return np.asarray(np.arange(values.min() - 0.5, values.max() + width, width))
        return np.histogram_bin_edges(values, _BINS)

    def _histogram(self, name: str, ranges: object) -> Any:
        edges, bars = self._edges[name], []
        for table, colour in zip(self._tables, _COLOURS, strict=False):
            values = self._numbers(table, name)
            for part, alpha in (
                (values, 0.3),
                (values[self._picked(table)], 0.8 / len(self._tables)),
            ):
                shares = 100 * np.histogram(part, edges)[0] / max(len(values), 1)
                bar = hv.Histogram((edges, shares), kdims=_dimension(name), vdims=self._share_label)
                bars.append(_filled(bar, colour, alpha))
        return _styled(bars, "xbox_select")

    def _density(self, ranges: object) -> Any:
        """Each square's area is the share of maps in its bin."""
        (across, down), squares = self._edges.values(), []
        cell = np.array([across[1] - across[0], down[1] - down[0]])
        corners = [_dimension(self._x), _dimension(self._y), "right", "top"]
        for table, colour in zip(self._tables, _COLOURS, strict=False):
            x = self._numbers(table, self._x)
            y = self._numbers(table, self._y)
            picked = self._picked(table)
            every, some = (
                np.histogram2d(x[rows], y[rows], (across, down))[0]
                for rows in (slice(None), picked)
            )
            for counts, alpha in ((every, 0.3), (some, 0.85 / len(self._tables))):
                column, row = np.nonzero(counts)
                scale = np.sqrt(counts[column, row] / max(every.max(), 1)).clip(0.3)
                half = np.outer(scale, cell / 2)
                middle = np.column_stack([across[column], down[row]]) + cell / 2
                boxes = hv.Rectangles(np.hstack([middle - half, middle + half]), corners)
                squares.append(_filled(boxes, colour, alpha))
        return _styled(squares, "box_select")

    def _trend(self, axis: str, ranges: object) -> Any:
        """The median, in a band that holds eight maps of ten."""
        parts, words = [], self._words(axis)
        for table, colour in zip(self._tables, _COLOURS, strict=False):
            if axis not in table:
                continue
            picked = self._picked(table)
            groups = pd.Series(self._numbers(table, self._x)[picked]).groupby(
                self._numbers(table, axis)[picked]
            )
            low, middle, high = (groups.quantile(share) for share in (0.1, 0.5, 0.9))
            at = middle.index.to_numpy(float)
            x, y = hv.Dimension("axis", label=axis), _dimension(self._x)
            parts += [
                hv.Area((at, low, high), x, [y, "high"]).opts(
                    color=colour, alpha=0.22, line_color=None, backend="bokeh"
                ),
                hv.Curve((at, middle), x, y).opts(color=colour, backend="bokeh"),
                hv.Scatter((at, middle), x, y).opts(
                    color=colour, size=6, nonselection_alpha=1, backend="bokeh"
                ),
            ]
        ticks = [(at, self._switch_labels.get(word, word)) for at, word in enumerate(words)]
        slanted = {"xticks": ticks, "xrotation": 60 * (len("".join(words)) > _MOST_LETTERS)}
        return _styled(parts, "box_select", **(slanted if words else {}))


def _dimension(name: str) -> Any:
    """Its label is plain text, whatever the column is called."""
    label = name.replace("$$", "$ $")
    return hv.Dimension(name, label=label, unit=tr(METRICS[name].unit) if name in METRICS else None)


def _filled(element: Any, colour: str, alpha: float) -> Any:
    return element.opts(
        color=colour, alpha=alpha, line_color=None, nonselection_alpha=alpha, backend="bokeh"
    )


def _styled(parts: list[Any], tool: str, **options: Any) -> Any:
    """On the first part, whose options any overlay that holds it takes up."""
    for part in parts:
        part.opts(default_tools=[], hooks=[lambda plot, _: quieten(plot.state)], backend="bokeh")
    frame = {"responsive": True, "height": 215, "toolbar": None, "show_grid": True, "padding": 0.04}
    parts[0].opts(tools=[tool], active_tools=[tool], backend="bokeh", **frame, **options)
    return hv.Overlay(parts)
