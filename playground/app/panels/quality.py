"""Charts that compare the spacing and spectrum of Poisson-disk points with random ones."""

from functools import partial
from typing import Any

import numpy as np
import panel as pn

from playground.app.state.connection import Connection
from playground.app.state.jobs import Job
from playground.app.state.store import Store
from playground.app.views.plots import quieten
from playground.core.text import tr
from playground.generators.poisson.neighbours import nearest_distances
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.poisson.spectrum import power_spectrum
from playground.recipe.model import parameters
from playground.recipe.sections.places import Forest
from playground.scene.kinds import TREES

# In radii. Spectra are averaged over several samples, or they would be all speckle.
_SIDE, _SAMPLES, _HIGHEST = 32, 12, 3
_SIZE = 190


def show_quality(store: Store, connection: Connection, place: pn.Column) -> None:
    forest = store.recipe.forest

    def work() -> None:
        connection.schedule(partial(place.param.update, objects=[_charts(forest)]))

    Job(connection, "message").start(work)


def _charts(forest: Forest) -> Any:
    # Imported late: it takes most of a second, and only this panel needs it.
    import holoviews as hv
    import holoviews.plotting.bokeh

    ours = [
        poisson_disk(_SIDE, _SIDE, 1, seed=seed, method=forest.method, tries=forest.tries)
        for seed in range(_SAMPLES)
    ]
    random = np.random.default_rng(0)
    samples = {
        parameters()["forest.method"].label_of(forest.method): ours,
        tr("plain random"): [_SIDE * random.random(each.shape) for each in ours],
    }
    size: dict[str, Any] = {
        "frame_width": _SIZE,
        "frame_height": _SIZE,
        "toolbar": None,
        "backend": "bokeh",
    }
    size["hooks"] = [lambda plot, _element: quieten(plot.state)]
    charts = []
    for (name, sets), colour in zip(samples.items(), (TREES.colour, "#8b93a1"), strict=True):
        distances = forest.radius * np.concatenate([nearest_distances(points) for points in sets])
        counts, edges = np.histogram(distances, np.linspace(0, 2 * forest.radius, 41))
        power = np.mean(
            [power_spectrum(points, _SIDE, _HIGHEST * _SIDE) for points in sets], axis=0
        )
        reach = _HIGHEST / forest.radius
        charts += [
            hv.Points(sets[0], label=name).opts(
                color=colour, size=3, xaxis=None, yaxis=None, **size
            ),
            hv.Histogram(
                (edges, 100 * counts / len(distances)), kdims=tr("metres"), vdims=tr("% of points")
            )
            .relabel(tr("Nearest neighbour"))
            .opts(color=colour, line_color=None, axiswise=True, **size),
            hv.Image(power, [tr("cycles a metre"), "down"], bounds=(-reach, -reach, reach, reach))
            .relabel(tr("Power spectrum"))
            .opts(cmap="gray", clim=(0, 2.5), yaxis=None, **size),
        ]
    layout = hv.Layout(charts).cols(3).opts(toolbar=None, shared_axes=False, backend="bokeh")
    return pn.pane.HoloViews(layout, backend="bokeh", margin=0)
