"""The plots that follow an app's recipe: as drafts during a drag, and then exactly."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

import holoviews as hv
import panel as pn

from playground.app.dashboard.elements import Range
from playground.app.dashboard.plotting import Plot, chosen_plot
from playground.app.refreshing import Refresher
from playground.app.state.frame import Camera, Frame
from playground.app.state.memo import Memo
from playground.app.state.plan import Scope, Settled
from playground.app.state.view_state import ViewState
from playground.app.workarounds import listing_models_if_changed
from playground.world import World

_CAMERA = Camera({"heightmap": (400, 400)})


class _Drawing(NamedTuple):
    inputs: Hashable = None
    ranges: dict[str, Range] | None = None
    element: Any = None
    is_draft: bool = False


class LivePlots:
    """They are drawn together on a thread, from one map, while the last drawings stay up."""

    def __init__(self, app: Any) -> None:
        """`app` has a `recipe` parameter and a `world`."""
        self.app, self._plots = app, list[_LivePlot]()
        self._memo, self._before = Memo(), _settled(app.world)
        self.refresher = Refresher(self._draw, _show, self._draft)
        app.param.watch(self._follow, "recipe")

    def add(self, name: str | Callable[..., Any], **options: Any) -> Any:
        self._plots.append(plot := _LivePlot(self, chosen_plot(name), options))
        return plot.element

    async def _follow(self, event: Any) -> None:
        if event.old.extent != event.new.extent:
            for plot in self._plots:
                plot.forget_zoom()
        await self.refresher.refresh()

    def _draw(self) -> list["_LivePlot"]:
        world = self.app.world
        for plot in self._plots:
            # One that fails must not hold up the others. It fails again when it is shown.
            with suppress(Exception):
                plot.draw(world)
        self._before = _settled(world)
        return self._plots

    def _draft(self) -> list["_LivePlot"]:
        world = self.app.world
        frame = Frame(world.recipe, ViewState(), _CAMERA, True, self._before, self._memo)
        for plot in self._plots:
            with suppress(Exception):
                plot.draft(frame)
        if frame.plan.scope > Scope.LAND:
            self._before = frame.plan.settled
        return self._plots


def _settled(world: World) -> Settled:
    return Settled(world.recipe, world, world)


def _show(plots: Iterable["_LivePlot"]) -> None:
    with pn.io.hold(), listing_models_if_changed(pn.state.curdoc), ExitStack() as each:
        for plot in plots:
            each.callback(plot.show)


class _LivePlot:
    def __init__(self, group: LivePlots, chosen: Plot, options: dict[str, Any]) -> None:
        self._group, self._chosen, self._options = group, chosen, options
        self._ranges: dict[str, Range] = {}
        self._last, self._is_new = _Drawing(), False
        self._changes, self._zoom = hv.streams.Counter(), hv.streams.RangeXY()
        streams = [self._changes] + [self._zoom] * chosen.follows_zoom
        self.element = hv.DynamicMap(hv.Callable(self._current, memoize=False), streams=streams)

    def forget_zoom(self) -> None:
        """The browser reports only the zooms that the user makes."""
        self._zoom.update(x_range=None, y_range=None)
        self._ranges = dict.fromkeys(self._ranges)

    def draw(self, world: World) -> Any:
        inputs, ranges, last = self._chosen.inputs(world.recipe), self._ranges, self._last
        if last.is_draft or (last.inputs, last.ranges) != (inputs, ranges):
            try:
                element = self._chosen.draw(world, **ranges, **self._options)
            except Exception:
                self._last, self._is_new = _Drawing(element=last.element), True
                raise
            is_first, last = last.element is None, _Drawing(inputs, ranges, element)
            self._last = last
            self._is_new |= not is_first
        return last.element

    def draft(self, frame: Frame) -> None:
        inputs, ranges = self._chosen.inputs(frame.recipe), self._ranges
        if self._chosen.draft and (self._last.inputs, self._last.ranges) != (inputs, ranges):
            element = self._chosen.draft(frame, **ranges, **self._options)
            self._last, self._is_new = _Drawing(inputs, ranges, element, is_draft=True), True

    def show(self) -> None:
        if self._is_new:
            self._is_new = False
            self._changes.event()

    def _current(self, counter: int = 0, **ranges: Range) -> Any:
        self._ranges, last = ranges, self._last
        if self._group.refresher.is_busy and last.ranges == ranges:
            return last.element
        return self.draw(self._group.app.world)
