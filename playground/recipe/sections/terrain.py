"""The sections that say how the heights are made."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playground.recipe.parameters import (
    HEIGHT_UNIT,
    AnyRecipe,
    Condition,
    Section,
    parameter,
    seed_offset,
)

TileSize = Literal[16, 32, 64, 128, 256, 512, 1024]


def _is_classic(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method == "classic"


def _is_blended(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method == "blended"


def _has_base_and_relief(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method in ("blended", "endless")


def _is_generated(recipe: AnyRecipe) -> Any:
    return recipe.terrain.method != "imported"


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
        when=lambda recipe: recipe.terrain.has_tile_types or _has_base_and_relief(recipe),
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
