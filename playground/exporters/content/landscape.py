"""The ground as it is exported: a grid of heights, cut into chunks that share their borders."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Points
from playground.core.checks import MAX_SAMPLES
from playground.core.lazy import cached_property
from playground.core.rasterising import cover_strokes
from playground.core.resampling import stretched
from playground.core.text import tr
from playground.core.threads import banded
from playground.exporters.content.ground_layers import GroundLayers, as_levels
from playground.exporters.content.models import ModelNames
from playground.scene.instances import Instances, instances_of
from playground.scene.looks import figure_looks, land_looks
from playground.scene.placement import HeightGrid
from playground.world import World

LEVELS = 65535
MOST_FIGURES = 500_000
"""Trees and props in one scene."""
# A mesh may be off by this share of the samples' spacing, or of the height scale if that is less.
_OF_SPACING, _OF_HEIGHT = 1 / 5, 1 / 400


@dataclass(frozen=True)
class Chunk:
    suffix: str
    """For its files' names: empty if it is the only one, and otherwise its column and row."""
    cut: tuple[slice, slice]
    left: float
    top: float
    width: float
    length: float


@dataclass(frozen=True, eq=False)
class Landscape:
    """Samples need not be square: an engine that wants a square grid gets two scales."""

    world: World
    shape: tuple[int, int]
    across: int
    down: int
    """How many chunks, each way."""

    def __post_init__(self) -> None:
        if (samples := self.shape[0] * self.shape[1]) > MAX_SAMPLES:
            raise ValueError(
                tr(
                    "This export would have {samples:,} samples, but the limit is {limit:,}. "
                    "Use a lower `tile_size`, or chunks that are nearer to square.",
                    samples=samples,
                    limit=MAX_SAMPLES,
                )
            )

    def with_side(self, side: int) -> Self:
        """The same chunks, with `side` samples along each side."""
        shape = self.down * (side - 1) + 1, self.across * (side - 1) + 1
        return type(self)(self.world, shape, self.across, self.down)

    def side_among(self, sides: tuple[int, ...], engine: str) -> int:
        """The least of an engine's sizes that keeps nearly all of a chunk's detail."""
        wanted = max((self.shape[0] - 1) / self.down, (self.shape[1] - 1) / self.across)
        if fitting := [side for side in sides if side - 1 >= 0.98 * wanted]:
            return min(fitting)
        raise ValueError(
            tr(
                "{engine} takes at most {limit:,} samples a side, but this needs "
                "{wanted:,.0f}. Use more chunks, or a lower `tile_size`.",
                engine=engine,
                limit=max(sides),
                wanted=wanted + 1,
            )
        )

    @property
    def spacing(self) -> tuple[float, float]:
        """Metres between samples, eastward and southward."""
        width, length = self.world.recipe.extent
        return width / (self.shape[1] - 1), length / (self.shape[0] - 1)

    @cached_property
    def heights(self) -> Field:
        """In metres."""
        return stretched(self.world.heights, self.shape) * np.float32(self.world.height_scale)

    @cached_property
    def height_range(self) -> tuple[float, float]:
        """Of all the chunks. Level land gets a metre, since no engine takes a range of none."""
        low, high = float(self.heights.min()), float(self.heights.max())
        return low, high if high > low else low + 1

    @property
    def step(self) -> float:
        """Metres from one of the 16-bit levels to the next."""
        return (self.height_range[1] - self.height_range[0]) / LEVELS

    @property
    def mesh_error(self) -> float:
        """In metres: the most that a level's ground lies above or below any sample."""
        return min(_OF_SPACING * min(self.spacing), _OF_HEIGHT * self.world.height_scale)

    def levels(self, chunk: Chunk) -> NDArray[np.uint16]:
        return _steps_above(self.heights[chunk.cut], self.height_range[0], self.step)

    @cached_property
    def grid(self) -> HeightGrid:
        return HeightGrid(self.heights, self.spacing)

    def elevation(self, points: Points) -> Floats:
        return self.grid.elevation(points)

    @cached_property
    def model_names(self) -> ModelNames:
        return ModelNames(land_looks(self.world.recipe))

    @property
    def figure_count(self) -> int:
        return len(self.world.trees) + sum(map(len, self.world.props.values()))

    def is_figure(self, instances: Instances) -> bool:
        """Whether they are trees or props."""
        return instances.look in figure_looks(self.world.recipe)

    @cached_property
    def instances(self) -> list[Instances]:
        """All that a scene shows. It has no trees or props if they are too many."""
        found, fit = instances_of(self.world.pipeline, self.grid), self.figure_count <= MOST_FIGURES
        return [each for each in found if fit or not self.is_figure(each)]

    @cached_property
    def layers(self) -> GroundLayers:
        return GroundLayers(self.world, self.shape)

    @cached_property
    def masks(self) -> dict[str, NDArray[np.uint8]]:
        """White where there is water, where there is road, and for each of the world's masks."""
        (across, down), world = self.spacing, self.world
        roads = cover_strokes(
            np.zeros(self.shape, np.float32),
            world.pipeline.groundwork.ways,
            (-across / 2, -down / 2, across, down),
        )
        masks = {"water": world.water.astype(np.float32), "roads": roads, **world.masks}
        return {name: as_levels(stretched(mask, self.shape)) for name, mask in masks.items()}

    def chunks(self, south_first: bool = False) -> Iterator[Chunk]:
        rows, columns = (
            list(pairwise(np.linspace(0, size - 1, count + 1).round().astype(int).tolist()))
            for size, count in zip(self.shape, (self.down, self.across), strict=True)
        )
        for row, (top, bottom) in enumerate(rows[::-1] if south_first else rows):
            for column, (left, right) in enumerate(columns):
                suffix = f"_{column}_{row}" if self.across * self.down > 1 else ""
                yield self.chunk(suffix, left, top, right, bottom)

    def chunk(self, suffix: str, left: int, top: int, right: int, bottom: int) -> Chunk:
        """From its first and last samples."""
        (across, down), cut = self.spacing, (slice(top, bottom + 1), slice(left, right + 1))
        width, length = (right - left) * across, (bottom - top) * down
        return Chunk(suffix, cut, left * across, top * down, width, length)

    def describe(self, chunk: Chunk) -> dict[str, Any]:
        rows, columns = self.heights[chunk.cut].shape
        return {
            "samples": {"columns": columns, "rows": rows},
            "metres": {
                "east_of_corner": chunk.left,
                "south_of_corner": chunk.top,
                "width": chunk.width,
                "length": chunk.length,
            },
        }


@banded
def _steps_above(heights: Field, low: float, step: float) -> NDArray[np.uint16]:
    return np.asarray(((heights.astype(np.float64) - low) / step).round(), np.uint16)
