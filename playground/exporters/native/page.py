"""One HTML file that makes endless land in the browser, and holds its recipe."""

import base64
from typing import Any

import numpy as np

from playground import web
from playground.core.pixels import unpacked
from playground.exporters.formats.packing import packed
from playground.exporters.native.building import KIT, library
from playground.exporters.native.platforms import WEB
from playground.exporters.targets.web_scene import packed_materials, packed_models
from playground.generators.endless.units import FARTHEST
from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import home_of
from playground.play.tactics.movement import cell_speeds
from playground.recipe.io.reading import embedded
from playground.recipe.sections.play import Travel
from playground.render.relief import SEA
from playground.render.scene3d import light_of, speed_grid
from playground.render.sun import AFTERNOON, Sun
from playground.scene.kinds import ENTRANCES
from playground.scene.looks import figure_looks
from playground.scene.materials import biome_table, weight_maps

# How many times closer and farther than the first view a zoom may go.
_ZOOMS = 60, 200
# The table of speeds has so many slopes up to a right angle, and so many densities of the woods.
_SLOPES, _WOODS = 360, 16


def page(maker: ChunkMaker) -> bytes:
    recipe = maker.recipe
    # A worker has no import map.
    bindings = _script_url((KIT / "land.mjs").read_text("utf-8"))
    worker = (KIT / "page" / "worker.mjs").read_text("utf-8").replace("../land.mjs", bindings)
    worker = worker.replace(
        "./surroundings.mjs", _script_url((KIT / "page" / "surroundings.mjs").read_text("utf-8"))
    )
    content = {
        "wasm": library(WEB),
        "settings": maker.settings.tobytes(),
        "worker": _script_url(worker),
        "looks": {
            "sun": Sun.at(AFTERNOON).uniforms.tolist(),
            "sea": unpacked(SEA.table())[::4].tolist(),
            "colours": [each.colour for each in figure_looks(recipe)],
            "entrance": ENTRANCES.colour,
            "models": [(each.number_of(0), each.count) for each in figure_looks(recipe)],
            "biomeTable": biome_table(recipe),
            "weightMaps": weight_maps(recipe),
            "speeds": _speed_table(recipe.travel),
        },
        "solid": {
            "models": packed_models(figure_looks(recipe)),
            "materials": packed_materials(recipe),
            "light": light_of(Sun.at(AFTERNOON)),
        },
        "home": {"bounds": home_of(recipe), "subject": "land", "zooms": _ZOOMS},
        "spacing": maker.spacing(0),
        "reach": FARTHEST * maker.spacing(0),
    }
    return (
        web.TEMPLATES.get_template("endless_viewer.html")
        .render(
            recipe=recipe,
            styles=web.stylesheet("shell", "controls", "plots", "on_foot", "viewer"),
            import_map=web.import_map("endless_viewer.js"),
            entry=f"{web.PREFIX}endless_viewer.js",
            embedded=embedded(recipe.to_json()),
            content=packed(content),
        )
        .encode()
    )


def _speed_table(travel: Travel) -> dict[str, Any]:
    """The travel model, by slope, in a row for each density of the woods, a river and the sea."""
    rows, slopes = np.indices((_WOODS + 2, _SLOPES), np.float32)
    never = np.zeros(rows.shape, np.bool_)
    speeds = cell_speeds(
        gradient=np.tan((slopes + 0.5) * np.float32(np.pi / 2 / _SLOPES)),
        woods=np.where(rows < _WOODS, rows / (_WOODS - 1), 0).astype(np.float32),
        factor=np.ones_like(rows),
        frozen=never,
        in_river=rows == _WOODS,
        on_way=never,
        at_sea=rows > _WOODS,
        travel=travel,
    )
    grid = speed_grid(speeds, (0, 0), 1)
    return {"table": grid["cells"].tolist(), "step": grid["step"]}


def _script_url(source: str) -> str:
    return f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
