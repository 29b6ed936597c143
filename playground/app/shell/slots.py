"""The places on the page for charts that are made only when they are first needed."""

from dataclasses import dataclass, field
from functools import partial

import panel as pn

from playground.app.views import profile

_column = partial(pn.Column, margin=0)


@dataclass(frozen=True)
class Slots:
    quality: pn.Column = field(default_factory=_column)
    sweep: pn.Column = field(default_factory=partial(_column, sizing_mode="stretch_width"))
    profile: pn.Column = field(default_factory=partial(_column, sizing_mode="stretch_both"))

    def add_profile(self) -> None:
        if not self.profile.objects:
            chart = profile.build_chart()
            self.profile.append(pn.pane.Bokeh(chart, sizing_mode="stretch_both", margin=0))
