"""The section for the method `endless`: how things are counted on it, and the map cut from it."""

from typing import Any

from playground.recipe.parameters import AnyRecipe, Section, metres, parameter

SAMPLES_A_TILE = 64
"""In the finest chunks."""


def _is_cut(recipe: AnyRecipe) -> Any:
    return recipe.endless.cut


def _edge(title: str, description: str) -> Any:
    ends = {"low": -1e10, "high": 1e10}
    return metres(0.0, title, description, (-50_000, 50_000), 64, when=_is_cut, **ends)


class EndlessLand(Section):
    region: int = parameter(
        16,
        "Region",
        "Counts of entrances, props and scattered landforms are for each square this wide.",
        unit="tiles",
        low=4,
        high=4096,
        slider_high=256,
    )
    cut: bool = parameter(
        False,
        "Cut out a map",
        "Make a map with edges from one part of the land. In the app, Use this area does so.",
    )
    x: float = _edge("West edge", "Where the map lies on the land.")
    y: float = _edge("North edge", "Where the map lies on the land.")
    zoom: float = parameter(
        1.0,
        "Land in a tile",
        "How many of the endless land's tiles lie across one of the map's.",
        unit="×",
        low=1 / 64,
        high=1024,
        step=0.25,
        slider_low=0.25,
        slider_high=16,
        when=_is_cut,
    )

    def tile_width(self, of_map: float) -> float:
        """Of the land, in metres. Rounding gives back the width that a cut started from."""
        return float(f"{of_map / self.zoom:.12g}")
