"""Chunks joined into one that covers a box, and the entrances that lie in a box."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from playground.core.arrays import Field, Floats, Points
from playground.core.resampling import resampled
from playground.core.shapes import Box, lengths
from playground.core.threads import CORES, in_parallel
from playground.generators.endless import model as m
from playground.generators.endless.form_settings import spacing_for
from playground.generators.endless.model import Made
from playground.generators.endless.units import CHUNK
from playground.pipeline.chunks import Chunk, ChunkMaker

MARGIN = 6
"""In samples: room for interpolation, and for a river's segment that starts outside."""


def mosaic(
    maker: ChunkMaker,
    box: Box,
    level: int,
    fields: Sequence[int] | None = None,
    *,
    is_cached: bool = False,
    is_aligned: bool = True,
) -> Chunk:
    """It has only these fields, and no cover.

    Chunks that are not aligned start at the box's corner. So fewer cover it, but only it.
    """
    spacing, make = maker.spacing(level), maker.cached_chunk if is_cached else maker.chunk
    left, top = (math.floor(side / spacing) - MARGIN for side in box[:2])
    right, bottom = (math.ceil(side / spacing) + MARGIN for side in box[2:])
    count = m.FIELD_COUNT + maker.area_count
    # Memory that is never written costs nothing.
    joined = np.zeros((count, bottom - top + 1, right - left + 1), np.float32)

    def paste(corner: tuple[int, ...]) -> tuple[Floats, Floats]:
        made = make(corner[1], corner[0], level).made
        down, across = corner[0] - top, corner[1] - left
        part = joined[:, max(down, 0) : down + CHUNK + 1, max(across, 0) : across + CHUNK + 1]
        own = made.fields[:, max(-down, 0) :, max(-across, 0) :]
        for field in range(count) if fields is None else fields:
            part[field] = own[field, : part.shape[1], : part.shape[2]]
        at = made.things[:, : m.LAYER] / spacing
        is_inside = ((at >= (left, top)) & (at < (right, bottom))).all(axis=1)
        return made.segments, made.things[is_inside]

    starts = (
        range(first - first % CHUNK * is_aligned, last, CHUNK)
        for first, last in ((top, bottom), (left, right))
    )
    segments, things = map(
        np.concatenate, zip(*in_parallel(paste, [*product(*starts)]), strict=True)
    )
    made = Made(joined, np.empty((5, 0, 0), np.float32), segments, things)
    return Chunk(maker.recipe, left, top, level, spacing, made)


def smooth_at(chunk: Chunk, samples: Field, x: Floats, y: Floats) -> Field:
    """Values that it has for each sample, at these columns and rows of positions in metres."""
    return resampled(samples, x / chunk.spacing - chunk.left, y / chunk.spacing - chunk.top)


def nearest_at(chunk: Chunk, samples: np.ndarray, x: Floats, y: Floats) -> np.ndarray:
    columns, rows = (
        np.rint(at / chunk.spacing).astype(np.intp) - first
        for at, first in ((x, chunk.left), (y, chunk.top))
    )
    return samples.take(rows, 0, mode="clip").take(columns, 1, mode="clip")


def chunk_at(maker: ChunkMaker, point: Sequence[float], level: int) -> Chunk:
    left, top = (math.floor(each / maker.spacing(level) / CHUNK) * CHUNK for each in point)
    return maker.cached_chunk(left, top, level)


def entrances_near(maker: ChunkMaker, middle: Points, tries: int) -> Iterator[tuple[Points, int]]:
    """Each one's position and seed, among so many of the nearest spots. Each spot costs a chunk."""
    if not (count := maker.recipe.entrances.count):
        return
    reach = spacing_for(count, maker.recipe) * math.sqrt(tries)
    spots = maker.entrance_spots(np.append(middle - reach, middle + reach), 8 * tries + 64)
    spots = spots[lengths(spots - middle).argsort()[:tries]]
    for first in range(0, len(spots), CORES):
        batch = spots[first : first + CORES]
        chunks = in_parallel(lambda spot: chunk_at(maker, spot, 0), batch.tolist())
        for spot, chunk in zip(batch, chunks, strict=True):
            points, seeds = chunk.entrances
            for seed in seeds[(points == spot).all(axis=1)]:
                yield spot, int(seed)
