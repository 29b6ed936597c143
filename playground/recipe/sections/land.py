"""The sections for the tiles: their grid, their types, and their size in metres."""

import math
from typing import Any, Literal, Self

from pydantic import model_validator

from playground.core.checks import one_of
from playground.core.symmetry import Kind, Symmetry
from playground.core.text import marked, tr
from playground.core.tiling import Tiling
from playground.recipe.parameters import (
    AnyRecipe,
    Section,
    fraction,
    memoised,
    parameter,
    percent,
    seed_offset,
)
from playground.recipe.sections.symmetries import MOST_TILES, check_fit

TILE_TYPES = (
    marked("mountain"),
    marked("hill"),
    marked("highland"),
    marked("plain"),
    marked("lowland"),
)
MOUNTAIN, HILL, HIGHLAND, PLAIN, LOWLAND = range(5)
PLAIN_HEIGHT = 0.35
_MOST_CONTINENTS, _TILES_A_CONTINENT = 8, 32

Pattern = Literal["continents", "island", "archipelago", "plates", "weighted", "basin"]


def _is_tiled(recipe: AnyRecipe) -> Any:
    return recipe.terrain.has_tile_types


def _has_random_tiles(recipe: AnyRecipe) -> Any:
    return _is_tiled(recipe) and recipe.layout.pattern != "basin"


def _has_weights(recipe: AnyRecipe) -> Any:
    return _has_random_tiles(recipe) or recipe.terrain.method == "endless"


def _has_plates(recipe: AnyRecipe) -> Any:
    return _is_tiled(recipe) and recipe.layout.pattern == "plates"


def _weight(default: float, name: str) -> Any:
    description = f"The share of {name} tiles, relative to the other weights."
    return percent(default, name.capitalize(), description, step=1)


class Weights(Section):
    mountain: float = _weight(9.0, "mountain")
    hill: float = _weight(10.0, "hill")
    highland: float = _weight(10.0, "highland")
    plain: float = _weight(33.0, "plain")
    lowland: float = _weight(38.0, "lowland")

    @model_validator(mode="after")
    def _has_a_type(self) -> Self:
        if not any(dict(self).values()):
            raise ValueError(tr("layout.weights are all 0, but at least one must be above 0."))
        return self


class Layout(Section):
    pattern: Pattern = parameter(
        "continents",
        "Pattern",
        "How tile types are laid out: clustered as in geography, by drifting plates, drawn one by "
        "one by weight, or as a plain ringed by hills and mountains.",
        common=True,
        when=_is_tiled,
    )
    grid: Literal["square", "hex"] = parameter(
        "square",
        "Grid",
        "The tiles' shape.",
        common=True,
    )
    by_tile: bool = parameter(
        False,
        "Played on tiles",
        "As in a tile game: each resource and start has a tile, and travel goes from tile to tile.",
    )
    wrap: bool = parameter(False, "Wrap east to west", "Join the map's east edge to its west.")
    symmetry: Kind = parameter(
        "none",
        "Symmetry",
        "Make the map from two, three, four or six copies of one part, mirrored or turned. All "
        "that is placed comes once in each copy, so counts are rounded up.",
    )
    columns: int = parameter(
        16,
        "Columns",
        "Tiles from west to east.",
        unit="tiles",
        low=1,
        high=MOST_TILES,
        slider_high=64,
    )
    rows: int = parameter(
        16,
        "Rows",
        "Tiles from north to south.",
        unit="tiles",
        low=1,
        high=MOST_TILES,
        slider_high=64,
    )
    margin: float = parameter(
        0.0,
        "Sea margin",
        "About how far the land stays from the map's edge, if there is enough lowland.",
        unit="tiles",
        low=0,
        high=64,
        step=0.5,
        slider_high=8,
        when=lambda recipe: _has_random_tiles(recipe) and recipe.layout.pattern != "weighted",
    )
    island_variety: float = fraction(
        0.7,
        "Island variety",
        "How much the islands differ in size. Higher values give a few large ones among many "
        "small ones.",
        when=lambda recipe: _is_tiled(recipe) and recipe.layout.pattern == "archipelago",
    )
    continents: int = parameter(
        3,
        "Continents",
        "Exactly this many large landmasses, with ocean between them.",
        unit="continents",
        low=1,
        high=_MOST_CONTINENTS,
        common=True,
        when=_has_plates,
    )
    inequality: float = fraction(
        0.4,
        "Unequal continents",
        "At 0 all are the same size, and at 1 the largest is four times the smallest.",
        when=_has_plates,
    )
    islands: float = fraction(
        0.3, "Small islands", "At 1, about a sixth of the land is islands.", when=_has_plates
    )
    seed_offset: int = seed_offset("tiles", when=_has_weights)
    weights: Weights = parameter(
        Weights(),
        "Tile weights",
        "How common each tile type is.",
        when=_has_weights,
    )

    @property
    @memoised
    def tiling(self) -> Tiling:
        return Tiling(self.columns, self.rows, self.grid == "hex", self.wrap)

    @property
    @memoised
    def symmetry_in_tiles(self) -> Symmetry:
        return Symmetry.of(self.symmetry, self.tiling)

    @model_validator(mode="after")
    def _has_its_symmetry(self) -> Self:
        grid = {name: getattr(self, name) for name in ("grid", "wrap", "columns", "rows")}
        check_fit(self.symmetry, grid)
        if self.by_tile and self.grid == "square" and not self.symmetry_in_tiles.is_exact:
            raise ValueError(
                tr(
                    "Square tiles have no twins under {symmetry!r}, so layout.by_tile needs "
                    "layout.grid 'hex'.",
                    symmetry=self.symmetry,
                )
            )
        return self

    @model_validator(mode="after")
    def _holds_its_continents(self) -> Self:
        if self.pattern != "plates":
            return self
        symmetry = self.symmetry_in_tiles
        area = min(self.columns * self.rows, math.pi * symmetry.radius**2)
        fits = [
            count
            for count in range(1, _MOST_CONTINENTS + 1)
            if count % symmetry.copies < 2 and (count == 1 or count * _TILES_A_CONTINENT <= area)
        ]
        if self.continents not in fits:
            raise ValueError(
                tr(
                    "layout.continents must be {allowed} on this map. Each needs {tiles} tiles "
                    "with its ocean, and a twin in each copy unless it lies at the centre.",
                    allowed=one_of(fits),
                    tiles=_TILES_A_CONTINENT,
                )
            )
        return self


class Scale(Section):
    tile_width: float = parameter(
        64.0,
        "Tile width",
        "A tile's width on the ground. In the app it scales the whole map, as Recipe.rescaled "
        "does: heights, trees, towns and every other length follow it.",
        unit="m",
        low=1,
        high=10_000,
        step=1,
        slider_high=256,
    )
    height: float = parameter(
        80.0,
        "Height scale",
        "Metres per unit of height.",
        unit="m",
        scales_as="height",
        low=1,
        high=10_000,
        step=1,
        slider_high=400,
    )
