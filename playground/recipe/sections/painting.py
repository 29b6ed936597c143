"""What the user has painted. It is kept in tiles, so it outlasts a reroll or a change of detail."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from playground.core.text import tr
from playground.recipe.parameters import Hints, Section, parameter
from playground.recipe.sections.lists import (
    MAX_STROKE_POINTS,
    MAX_STROKES,
    BrushStroke,
)

MAX_REACH = 8

Place = Annotated[int, Field(ge=0, le=255)]
Paint = Literal["mountain", "hill", "highland", "plain", "lowland", "erase"]


class Stroke(Section):
    paint: Paint
    reach: int = Field(0, ge=0, le=MAX_REACH)
    """How many tiles the brush covers on each side of the one that it is over."""
    path: tuple[tuple[Place, Place], ...] = Field(min_length=1)
    """The (column, row) of each tile that it passed over."""


class BiomeStroke(BrushStroke):
    biome: str = Field(max_length=100)
    """A biome's name, or nothing for the eraser."""


class SculptStroke(BrushStroke):
    paint: Literal["raise", "lower", "smooth", "flatten"]
    height: Annotated[float, Hints("m", "height", high=10_000)] = Field(5.0, gt=0, le=10_000)
    """How far it raises or lowers the ground."""


class Painting(Section):
    strokes: tuple[Stroke, ...] = parameter(
        (),
        "Tile strokes",
        "Tile types painted over the pattern, in order.",
        allowed="a list of strokes, each with a paint (a tile type or erase), a reach from 0 to "
        f"{MAX_REACH} tiles and a path of [column, row] pairs from 0 to 255",
        drawn=True,
        when=lambda recipe: recipe.terrain.has_tile_types,
    )
    biomes: tuple[BiomeStroke, ...] = parameter(
        (),
        "Biome strokes",
        "Biomes painted over their rules, in order.",
        allowed=f"a list of up to {MAX_STROKES:,} strokes, each with a biome (its name, or empty "
        "to erase), a radius and a path of [x, y] points, in tile widths",
        count=(0, MAX_STROKES),
        drawn=True,
    )
    heights: tuple[SculptStroke, ...] = parameter(
        (),
        "Height strokes",
        "Ground that is raised, lowered, smoothed or flattened after erosion, in order.",
        allowed=f"a list of up to {MAX_STROKES:,} strokes, each with a paint (raise, lower, smooth "
        "or flatten), a height in metres, and a radius and a path of [x, y] points in tile widths",
        count=(0, MAX_STROKES),
        drawn=True,
    )

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        tiles = sum(len(stroke.path) for stroke in self.strokes)
        if tiles > MAX_STROKE_POINTS:
            raise ValueError(
                tr(
                    "painting.strokes cross {tiles:,} tiles, but the limit is {limit:,}.",
                    tiles=tiles,
                    limit=MAX_STROKE_POINTS,
                )
            )
        return self
