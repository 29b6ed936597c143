"""Chunks of endless land, as Python sees them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Mask, Points, read_only
from playground.core.checks import one_of, refusal
from playground.core.lazy import cached_property
from playground.core.shapes import Box
from playground.generators.endless import model as m
from playground.generators.endless.chunks import make_chunk
from playground.generators.endless.model import Made, Memory
from playground.generators.endless.refusals import check_endless
from playground.generators.endless.settings import most_things, settings_of
from playground.generators.endless.units import CHUNK
from playground.generators.scatter.forest import Trees, crown_radii
from playground.generators.terrain.biomes import Biomes
from playground.generators.terrain.ground import degrees_of
from playground.generators.terrain.rivers import River
from playground.recipe.model import Recipe


class Entrances(NamedTuple):
    points: Points
    seeds: NDArray[np.uint32]
    """Of their dungeons."""


@dataclass(frozen=True, eq=False, repr=False)
class Chunk:
    """257 × 257 samples of endless land. Its last row and column are its neighbours' first."""

    recipe: Recipe
    column: int
    row: int
    level: int
    spacing: float
    """Metres between samples."""
    made: Made

    @property
    def box(self) -> Box:
        """Its left, top, right and bottom in metres."""
        side = CHUNK * self.spacing
        return self.column * side, self.row * side, (self.column + 1) * side, (self.row + 1) * side

    @property
    def heights(self) -> Field:
        """In metres."""
        return read_only(self.made.fields[m.HEIGHT])

    @property
    def water(self) -> Mask:
        """Where the ground lies under the sea, a lake or a river."""
        return np.asarray(self.made.fields[m.DEPTH] > 0)

    @property
    def biomes(self) -> Biomes:
        """Each sample's place in `recipe.biomes`, or −1."""
        return np.asarray(self.made.fields[m.BIOME], np.int8)

    @property
    def cover(self) -> Field:
        """The weights of sand, grass, dry grass, rock and snow, which sum to 1."""
        return read_only(self.made.cover)

    def field(self, name: str) -> np.ndarray:
        """A value for each sample. The names are those that rules use."""
        names = [each for each in m.RULE_FIELDS if not each.startswith("to_")]
        if name not in names:
            raise refusal("name", name, one_of(names))
        values = read_only(self.made.fields[m.RULE_FIELDS.index(name)])
        return degrees_of(values) if name == "slope" else self.biomes if name == "biome" else values

    def layer(self, number: int) -> Floats:
        """The rows of its things that are in this layer."""
        return np.asarray(self.made.things[self.made.things[:, m.LAYER] == number])

    @cached_property
    def trees(self) -> Trees:
        """None above level 2."""
        rows = self.layer(m.TREES)
        species = rows[:, m.VARIANT].astype(np.uint8)
        sizes = crown_radii(self.recipe.forest)[species] * rows[:, m.SIZE]
        return Trees(rows[:, : m.LAYER], species, sizes, rows[:, m.TURN])

    @property
    def props(self) -> dict[str, Points]:
        """By name, each layer's (n, 2) positions in metres. Only level 0 has any."""
        layers = enumerate(self.recipe.props)
        return {prop.name: self.layer(number)[:, : m.LAYER] for number, prop in layers}

    @property
    def entrances(self) -> Entrances:
        """Only level 0 has any."""
        rows = self.layer(len(self.recipe.props))
        return Entrances(rows[:, : m.LAYER], rows[:, m.VARIANT].astype(np.uint32))

    @cached_property
    def rivers(self) -> tuple[River, ...]:
        """Each runs to the sea or a lake, to a point of a larger one, or into the next chunk."""
        scale = self.recipe.scale.height
        return tuple(
            River(line[:, :2], line[:, 2] / scale, 2 * line[:, 3], line[:, 2])
            for line in _joined(self.made.segments)
        )

    def __repr__(self) -> str:
        return f"<Chunk {self.column}, {self.row} of level {self.level}, seed {self.recipe.seed}>"


def _joined(segments: Floats) -> Iterator[Floats]:
    """Where two segments lead into one, the wider goes on."""
    starts, ends = (segments[:, end, :2].tolist() for end in range(2))
    starting = {tuple(point): number for number, point in enumerate(starts)}
    before = {
        starting.get(tuple(ends[number])): number
        for number in np.argsort(segments[:, 1, 3], kind="stable").tolist()
    }
    after = {first: second for second, first in before.items()}
    for source in range(len(segments)):
        if source not in before:
            chain = [source]
            while (following := after.get(chain[-1])) is not None:
                chain.append(following)
            yield np.vstack([segments[chain, 0], segments[chain[-1], 1]])


class ChunkMaker:
    """Any number of threads may use it. Each borrows a memory, with the basins kept in it."""

    def __init__(self, recipe: Recipe) -> None:
        check_endless(recipe)
        self.recipe, self.settings = recipe, settings_of(recipe)
        self._idle: list[Memory] = []

    @contextmanager
    def _memory(self) -> Iterator[Memory]:
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = Memory.allocate()
        yield memory
        self._idle.append(memory)

    def spacing(self, level: int) -> float:
        return self.settings.spacing * 2.0**level

    def chunk(self, column: int, row: int, level: int) -> Chunk:
        made = Made.allocate(most_things(self.settings, level))
        with self._memory() as memory:
            segments, things = make_chunk(self.settings, memory, column, row, level, made)
        made = made._replace(
            segments=made.segments[:segments].copy(), things=made.things[:things].copy()
        )
        return Chunk(self.recipe, column, row, level, self.spacing(level), made)

    def __reduce__(self) -> tuple[object, ...]:
        return _received, (self.recipe,)


@lru_cache(maxsize=1)
def _received(recipe: Recipe) -> ChunkMaker:
    """A worker keeps its basins from one task to the next."""
    return ChunkMaker(recipe)
