"""A dashboard from the playground's parts. Run it with `panel serve notebooks/dashboard.py`."""

import holoviews as hv
import numpy as np
import panel as pn

import playground as pg


def terraces(heights, spacing):
    return heights + np.sin(60 * heights) / 60


app = pg.Playground(reshape=terraces)


def lookouts(world):
    """Our own overlay: the five trees that stand highest."""
    highest = world.trees[np.argsort(world.elevation(world.trees))[-5:]]
    return hv.Points(highest).opts(marker="star", size=16, color="gold", line_color="black")


sliders = app.widgets("terrain.roughness", "water.sea_level", "forest.radius")
picture = app.plot("picture") * app.plot(lookouts)
plots = picture + app.plot("heights") + app.plot("scatter")
pn.Column(pn.Row(*sliders), plots).servable(title="Lookouts")
