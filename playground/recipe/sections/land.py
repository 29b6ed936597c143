"""The sections that shape the land."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from playground.core.checks import one_of
from playground.core.symmetry import Kind, Symmetry
from playground.core.text import marked, tr
from playground.core.tiling import Tiling
from playground.recipe.parameters import (
    HEIGHT_UNIT,
    AnyRecipe,
    Condition,
    Section,
    fraction,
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
TileSize = Literal[16, 32, 64, 128, 256, 512, 1024]


def _is_tiled(recipe: AnyRecipe) -> Any:
    return recipe.terrain.has_tile_types


def _is_generated(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method != "imported"


def _has_random_tiles(recipe: AnyRecipe) -> Any:
    return _is_tiled(recipe) and recipe.layout.pattern != "basin"


def _has_weights(recipe: AnyRecipe) -> Any:
    return _has_random_tiles(recipe) or recipe.terrain.method == "endless"


def _has_plates(recipe: AnyRecipe) -> Any:
    return _is_tiled(recipe) and recipe.layout.pattern == "plates"


def _is_classic(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method == "classic"


def _is_blended(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method == "blended"


def _has_base_and_relief(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method in ("blended", "endless")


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
    def tiling(self) -> Tiling:
        return Tiling(self.columns, self.rows, self.grid == "hex", self.wrap)

    @property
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


def _height(
    title: str, description: str, low: float, high: float, when: Condition = _is_classic
) -> Any:
    return parameter(
        0.0, title, description, unit=HEIGHT_UNIT, low=low, high=high, step=0.005, when=when
    )


def _factor(title: str, description: str) -> Any:
    return parameter(0.5, title, description, unit="×", low=0, high=1, step=0.01, when=_is_classic)


class TileType(Section):
    base: float = _height(
        "Base", "The height about which the ground varies.", 0, 2, _has_base_and_relief
    )
    relief: float = _height(
        "Relief", "How far the ground strays from its base.", 0, 1, _has_base_and_relief
    )
    centre: float = _height("Centre", "The height at the middle of the tile.", 0, 2)
    quarter: float = _height("Quarter points", "The height halfway to each corner.", 0, 2)
    offset_low: float = _height("Lowest offset", "The most that a sample moves down.", -1, 1)
    offset_high: float = _height("Highest offset", "The most that a sample moves up.", -1, 1)
    factor: float = _factor("Factor", "The share of the offsets that is kept at each finer level.")
    border_low: float = _height(
        "Lowest border offset", "The most that a sample on the tile's edge moves down.", -1, 1
    )
    border_high: float = _height(
        "Highest border offset", "The most that a sample on the tile's edge moves up.", -1, 1
    )
    border_factor: float = _factor(
        "Border factor", "The share of the border offsets that is kept at each finer level."
    )


_TABLE = {
    "mountain": (0.72, 0.290, 0.90, 0.70, -0.30, 0.60, 0.5, -0.10, 0.00, 0.5),
    "hill": (0.49, 0.110, 0.70, 0.50, -0.20, 0.50, 0.5, -0.10, 0.00, 0.5),
    "highland": (0.41, 0.035, 0.40, 0.40, 0.00, 0.15, 0.4, 0.00, 0.10, 0.4),
    "plain": (0.35, 0.015, 0.35, 0.35, -0.02, 0.02, 0.5, -0.03, 0.03, 0.5),
    "lowland": (0.255, 0.02, 0.30, 0.30, -0.05, 0.02, 0.5, -0.03, 0.03, 0.5),
}


def _tile_type(name: str) -> Any:
    default = TileType(**dict(zip(TileType.model_fields, _TABLE[name], strict=True)))
    return parameter(default, name.capitalize(), f"The numbers of a {name} tile.")


class TileTypes(Section):
    mountain: TileType = _tile_type("mountain")
    hill: TileType = _tile_type("hill")
    highland: TileType = _tile_type("highland")
    plain: TileType = _tile_type("plain")
    lowland: TileType = _tile_type("lowland")


class Terrain(Section):
    method: Literal["blended", "classic", "fractal", "imported", "endless"] = parameter(
        "blended",
        "Method",
        "Blended runs diamond-square through all the tiles, classic in each tile alone, and "
        "fractal once over the whole map with no tile types. Imported uses your own heightmap. "
        "Endless makes land with no edge.",
        common=True,
    )
    roughness: float = parameter(
        0.5,
        "Roughness",
        "The share of its random displacement that diamond-square keeps at each finer level.",
        unit="×",
        low=0,
        high=1,
        step=0.01,
        common=True,
        when=_is_generated,
    )
    amplitude: float = parameter(
        1.0,
        "Amplitude",
        "Scales every random displacement.",
        unit="×",
        low=0,
        high=3,
        step=0.01,
        common=True,
        when=_is_generated,
    )
    tile_size: TileSize = parameter(
        64,
        "Tile size",
        "The level of detail: how many intervals between samples there are across one tile.",
        unit="intervals",
    )
    base_size: TileSize = parameter(
        64,
        "Base size",
        "The tile size at which the land is made and its shores are decided. Other tile sizes "
        "drop samples from that land or add to it.",
        unit="intervals",
        when=lambda recipe: not _is_blended(recipe),
    )
    schedule: tuple[Annotated[int, Field(ge=0, le=32)], ...] = parameter(
        (4, 4, 4, 4, 2, 1),
        "Schedule",
        "For each number, the classic method runs diamond-square (Set) and then a blur of that "
        "radius (Smooth). A single 0 runs diamond-square once with no blur.",
        unit="/64 tile",
        allowed="a list of 1 to 16 whole numbers from 0 to 32",
        count=(1, 16),
        when=_is_classic,
    )
    seed_offset: int = seed_offset("relief")
    types: TileTypes = parameter(
        TileTypes(),
        "Tile types",
        "The heights and the relief of each tile type.",
        when=lambda recipe: _is_tiled(recipe) or _has_base_and_relief(recipe),
    )

    @property
    def has_tile_types(self) -> bool:
        return self.method in ("blended", "classic")


class Smoothing(Section):
    range: int = parameter(
        0,
        "Smoothing",
        "The radius of the box blur that is applied to the heights last.",
        unit="/64 tile",
        low=0,
        high=64,
        slider_high=32,
        common=True,
    )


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
