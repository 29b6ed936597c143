"""Procedural game maps: a recipe goes in, a world comes out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from playground.core.threads import limit_threads
from playground.explore.catalogue import METRICS
from playground.explore.galleries import gallery
from playground.explore.metrics import measure
from playground.explore.playtesting import playtest, skirmish
from playground.explore.searching import search
from playground.explore.sensitivity import sensitivity
from playground.explore.sweeps import sweep
from playground.explore.tuning import tune
from playground.exporters.exporting import export
from playground.generators.dungeon.generation import dungeon_figures, generate_dungeon
from playground.generators.dungeon.model import Dungeon
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.terrain.diamond_square import diamond_square
from playground.generators.terrain.smoothing import smooth
from playground.importers.elevation.importing import import_heightmap
from playground.importers.elevation.reading import read_heightmap
from playground.importers.masks import embed_mask, read_mask
from playground.importers.tiled.reading import read_template
from playground.play.tactics.viewshed import viewshed
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe
from playground.recipe.presets.catalogue import preset
from playground.world import World, generate

if TYPE_CHECKING:
    from playground.app.charts import Charts
    from playground.app.playground import Playground
    from playground.app.plotting import plot

__all__ = [
    "METRICS",
    "Charts",
    "Dungeon",
    "Playground",
    "Recipe",
    "RecipeError",
    "World",
    "diamond_square",
    "dungeon_figures",
    "embed_mask",
    "export",
    "gallery",
    "generate",
    "generate_dungeon",
    "import_heightmap",
    "limit_threads",
    "measure",
    "playtest",
    "plot",
    "poisson_disk",
    "preset",
    "read_heightmap",
    "read_mask",
    "read_template",
    "search",
    "sensitivity",
    "skirmish",
    "smooth",
    "sweep",
    "tune",
    "viewshed",
]


def __getattr__(name: str) -> Any:
    # Panel and Bokeh take a second to import, which scripts should not pay for.
    if module := {"Charts": "charts", "Playground": "playground", "plot": "plotting"}.get(name):
        return getattr(import_module(f"playground.app.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
