"""A dashboard of one slider and three plots. The address gives its seed."""

import panel as pn

import playground as pg
from tests.benchmarks.empty_app import serve


def page():
    seed = int(pn.state.session_args["seed"][0])
    app = pg.Playground(pg.Recipe(seed=seed, terrain={"roughness": 0}))
    plots = app.plot("picture") + app.plot("heights") + app.plot("scatter")
    return pn.Column(app.widgets("terrain.roughness"), plots)


if __name__ == "__main__":
    serve(page)
