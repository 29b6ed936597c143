"""A box of endless land, of any size, as blocks of samples that are each made alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any, Self

import numpy as np

from playground.core.arrays import Floats
from playground.core.shapes import Box
from playground.core.text import tr
from playground.generators.endless.units import CHUNK
from playground.pipeline.chunks import ChunkMaker

BLOCK = 4 * CHUNK
"""Samples across a block, but for the last of each row and column."""
MOST_BLOCKS = 65_536
SAMPLE = np.dtype([("heights", np.float32), ("water", np.bool_), ("biomes", np.int8)])
Place = tuple[int, int]
"""A block's row and column."""


@dataclass(frozen=True)
class Area:
    """The samples from a box's left and top, up to but without its right and bottom."""

    maker: ChunkMaker
    level: int
    rows: range
    columns: range

    def __post_init__(self) -> None:
        if (count := math.prod(self.counts)) > MOST_BLOCKS:
            raise ValueError(
                tr(
                    "The box has {count:,} blocks of {side}² samples, but the limit is {limit:,}. "
                    "Choose a smaller box or a higher level.",
                    count=count,
                    side=BLOCK,
                    limit=MOST_BLOCKS,
                )
            )

    @classmethod
    def of(cls, maker: ChunkMaker, box: Box, level: int) -> Self:
        left, top, right, bottom = (math.ceil(side / maker.spacing(level)) for side in box)
        return cls(
            maker, level, range(top, max(bottom, top + 1)), range(left, max(right, left + 1))
        )

    @property
    def spacing(self) -> float:
        return self.maker.spacing(self.level)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @property
    def counts(self) -> tuple[int, int]:
        """Of blocks, down and across."""
        return -(-len(self.rows) // BLOCK), -(-len(self.columns) // BLOCK)

    @property
    def coordinates(self) -> dict[str, Floats]:
        """In metres."""
        spans = {"y": self.rows, "x": self.columns}
        return {
            name: np.arange(each.start, each.stop, dtype=np.float64) * self.spacing
            for name, each in spans.items()
        }

    @property
    def attributes(self) -> dict[str, Any]:
        recipe = self.maker.recipe
        return {
            "recipe": recipe.to_json(),
            "level": self.level,
            "sea_level": recipe.water.sea_level * recipe.scale.height,
            "biome_names": list(recipe.biome_names),
        }

    def places(self) -> Iterator[Place]:
        """In strips, so that the basins that were last used serve the next blocks."""
        down, across = self.counts
        for first in range(0, across, 16):
            yield from product(range(down), range(first, min(first + 16, across)))

    def block(self, place: Place, is_tile: bool = False) -> np.ndarray:
        """A tile is always whole, and also has the first samples of the next ones."""
        spans = [
            each[at * BLOCK :] for each, at in zip((self.rows, self.columns), place, strict=True)
        ]
        rows, columns = (
            range(each[0], each[0] + BLOCK + 1) if is_tile else each[:BLOCK] for each in spans
        )
        samples = np.empty((len(rows), len(columns)), SAMPLE)
        for (row, down, own_rows), (column, across, own_columns) in product(
            _in_chunks(rows), _in_chunks(columns)
        ):
            chunk = self.maker.chunk(column * CHUNK, row * CHUNK, self.level)
            for name in SAMPLE.names or ():
                samples[name][down, across] = getattr(chunk, name)[own_rows, own_columns]
        return samples

    def dataset(self) -> Any:
        try:
            import dask.array
            import xarray
            import zarr  # noqa: F401
        except ImportError:
            raise ValueError(
                tr('This needs xarray, Dask and Zarr: in the clone, run pip install ".[areas]".')
            ) from None

        def sizes(length: int) -> tuple[int, ...]:
            return tuple(min(BLOCK, length - first) for first in range(0, length, BLOCK))

        samples = dask.array.map_blocks(  # type: ignore[no-untyped-call]
            partial(_block, self),
            chunks=tuple(map(sizes, self.shape)),
            meta=np.empty((0, 0), SAMPLE),
            dtype=SAMPLE,
        )
        fields = {name: (("y", "x"), samples[name]) for name in SAMPLE.names or ()}
        return xarray.Dataset(fields, self.coordinates, self.attributes)

    def __dask_tokenize__(self) -> object:
        return self.maker.recipe.to_json(), self.level, str(self.rows), str(self.columns)


def _block(area: Area, block_id: Place = (0, 0)) -> np.ndarray:
    return area.block(block_id)


def _in_chunks(span: range) -> Iterator[tuple[int, slice, slice]]:
    """Each chunk under a span of samples, with their shared part as each of them counts it."""
    for chunk in range(span[0] // CHUNK, max((span[-1] - 1) // CHUNK, span[0] // CHUNK) + 1):
        first, stop = max(span.start, chunk * CHUNK), min(span.stop, (chunk + 1) * CHUNK + 1)
        yield (
            chunk,
            slice(first - span.start, stop - span.start),
            slice(first - chunk * CHUNK, stop - chunk * CHUNK),
        )
